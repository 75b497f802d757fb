// Package inspector draws the Inspector (Panel), which shows and edits the selected entities. It learns about
// components only from the field registry; an Extra adds tabs or settings to one type of component. Each row edits a
// boundField.
package inspector

import (
	"errors"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

// Panel is the Inspector.
type Panel struct {
	*ui.Context
	// Extras add to what the registry shows of some kinds of component.
	Extras map[*scene.Type]Extra
	// tabs holds the tab shown for each kind that has any: 0 is Settings.
	tabs map[*scene.Type]int
	// folded holds the components and groups that are shut, by name, whichever entity is shown.
	folded map[string]bool
	// unfolded holds the collections in a Script's State that are open, since those start shut.
	unfolded map[string]bool
	// idParity alternates between 0 and 1 when the selection changes. It is part of every ImGui id, so that typing
	// does not carry over to the next entity.
	idParity int32
	// copiedStep is the step of a Sequence that Paste adds, or nil.
	copiedStep *sequence.Step
	selectionState
}

// selectionState is the state that is reset when the selection changes.
type selectionState struct {
	// entity is the entity that was selected last, and count is the number selected.
	entity *scene.Entity
	count  int
	multiSelection
	edit      edit
	drafts    map[string]*draft
	texts     map[string]*cellText
	drag      numberDrag
	picker    picker
	chooser   chooser
	stepsView stepsState
	// errs waits to be drawn by showErrors.
	errs []error
	// listed is the key of the field whose rows are shown however many there are, because the user asked for them or
	// is typing in them.
	listed string
	// lines is how tall each box of rows was in the last frame.
	lines map[string]int
	// lastTypes holds the entity's component types in the last frame. revealing is a newly added type to scroll to.
	lastTypes []*scene.Type
	revealing *scene.Type
	// clicked is the type of the component that the user last clicked in, or nil.
	clicked *scene.Type
}

// New makes the panel.
func New() *Panel {
	return &Panel{tabs: map[*scene.Type]int{}, unfolded: map[string]bool{}, folded: map[string]bool{"Tilemap/Cells": true, "Properties/As Text": true, "MapProperties/As Text": true}}
}

// Draw implements ui.Panel.
func (p *Panel) Draw(c *ui.Context) {
	p.Context = c
	e := c.Editor.Selected()
	if count := len(c.Editor.Selection()); e != p.entity || count != p.count {
		had := p.lastTypes
		p.selectionState, p.idParity = selectionState{entity: e, count: count, drafts: map[string]*draft{}, texts: map[string]*cellText{}, lines: map[string]int{}}, 1-p.idParity
		if e == nil || !slices.Equal(had, typesOf(e)) { // Between entities with the same components, the scroll position is kept.
			imgui.SetScrollYFloat(0)
		}
	}
	if e == nil {
		ui.EmptyState(ui.SelectIcon, "Nothing is selected", "Click an entity in the Hierarchy", "or in the Scene view.")
		return
	}
	p.revealAddedComponent(e)
	imgui.PushIDInt(p.idParity)
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(4))
	if p.count > 1 {
		p.drawMultiSelection(e)
	} else {
		p.drawEntityHeader(e)
		for _, component := range inShownOrder(e) {
			p.component(component)
		}
		p.loadWarnings(e)
	}
	p.addComponent(e)
	imgui.PopStyleVar()
	imgui.PopID()
	if !imgui.IsAnyItemActive() && !ui.PopupOpen() {
		p.edit = edit{}
	}
}

// revealAddedComponent expands and scrolls to a component that has just been added, whether by the user, a script or
// redo.
func (p *Panel) revealAddedComponent(e *scene.Entity) {
	has := typesOf(e)
	if i := slices.IndexFunc(has, func(t *scene.Type) bool { return !slices.Contains(p.lastTypes, t) }); i >= 0 && p.lastTypes != nil {
		p.revealing = has[i]
		delete(p.folded, has[i].Name)
	}
	p.lastTypes = has
}

func typesOf(e *scene.Entity) []*scene.Type {
	return ui.Map(e.Components(), scene.Component.Type)
}

var nameField = &field.Field{Name: "Name", Label: "Name", Kind: field.TextKind}

func (p *Panel) drawEntityHeader(e *scene.Entity) {
	if ui.Checkbox(e.Enabled(), false) {
		e.SetEnabled(!e.Enabled())
	}
	ui.Tooltip("Turns the entity on or off. An entity that is off is not drawn and does nothing in the game.", "")
	imgui.SameLineV(0, ui.Px(2))
	name := &boundField{Field: nameField, key: "Name", value: field.TextOf(e.Name()), set: func(v field.Value) error {
		if strings.TrimSpace(v.Text) == "" {
			return errors.New("an entity needs a name")
		}
		return sequence.Rename(e, v.Text)
	}}
	ui.PushFont(ui.Strong, 1)
	p.textBox(name, "name", e.Name(), imgui.ContentRegionAvail().X, field.TextOf)
	imgui.PopFont()
	ui.Tooltip("The entity's name.", p.Actions.Named("Rename").Shortcut())
	name.showErrors()

	if layer, isLayer := editor.LayerOf(e); isLayer {
		p.layerRows(layer)
		p.position(e)
		p.offerProperties(layer)
	} else {
		p.position(e)
	}
	if root := e.PrefabRoot(); root != nil {
		ui.PrefabIcon.Inline(ui.Accent)
		imgui.SameLine()
		ui.Dim(ui.Shortened(e.Scene().Context().Relative(root.Prefab()), imgui.ContentRegionAvail().X))
		ui.Tooltip("The prefab that this comes from. Fields that differ from it are marked; right-click one to revert it.", "")
	}
}

func (p *Panel) loadWarnings(e *scene.Entity) {
	found := e.LoadWarnings()
	if len(found) == 0 {
		return
	}
	imgui.Dummy(ui.PxV(0, 2))
	imgui.Separator()
	for _, err := range found {
		ui.Notice(ui.Caution, err.Error())
	}
	ui.Wrapped(ui.DimInk, "Anything that Tilewright does not understand is kept, and is saved unchanged.")
}

func (p *Panel) addComponent(e *scene.Entity) {
	imgui.Dummy(ui.PxV(0, 4))
	if ui.Button("Add Component", ui.V(imgui.ContentRegionAvail().X, imgui.FrameHeight()+ui.Px(4)), "Adds a component, which gives the entity a look or a behavior.") {
		imgui.OpenPopupStr("add")
	}
	ui.Dropdown("add", func() {
		t, chosen := ui.SearchRows(&p.picker.search, ui.PxV(270, 340), func() []*scene.Type { return p.addableTypes(e) }, typeRow)
		if chosen {
			p.RunTask("Adding "+field.Label(t.Name), func() error { return p.Editor.AddToSelection(t.Name) })
			imgui.CloseCurrentPopup()
		}
	})
}

// addableTypes lists the components that a selected entity lacks and that match the search, by name or by category.
func (p *Panel) addableTypes(e *scene.Entity) []*scene.Type {
	types := slices.DeleteFunc(slices.Concat(ui.Categories()...), func(t *scene.Type) bool {
		allHave := e.Component(t) != nil && (p.count == 1 || slices.Contains(p.types, t))
		return allHave || !ui.Matches(field.Label(t.Name)+" "+t.Name+" "+t.Category, p.picker.search)
	})
	return ui.BestFirst(types, p.picker.search, func(t *scene.Type) string { return t.Name })
}

func typeRow(t *scene.Type, current bool) bool {
	clicked := ui.Row("", ui.IconOfType(t), field.Label(t.Name), current, 0)
	ui.DrawText(ui.V(imgui.ItemRectMax().X-ui.TextSize(t.Category).X-ui.Px(8), ui.ItemCenter().Y), ui.DimInk, t.Category)
	ui.Tooltip(t.Help, "")
	return clicked
}
