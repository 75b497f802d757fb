package inspector

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
)

// Form lets another panel use the Inspector's controls, for values that are not a component's fields.
type Form struct {
	panel   Panel
	subject string
}

// Draw draws a form's contents. What was half typed is dropped when the subject changes.
func (f *Form) Draw(c *ui.Context, subject string, contents func()) {
	p := &f.panel
	if p.drafts == nil || subject != f.subject {
		*f = Form{*New(), subject}
		p.drafts, p.lines = map[string]*draft{}, map[string]int{}
	}
	p.Context = c
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(4))
	contents()
	imgui.PopStyleVar()
	if !imgui.IsAnyItemActive() && !ui.PopupOpen() {
		p.edit = edit{}
	}
}

// Row draws a labeled control for a value. A right-click on the label offers the field's Default.
func (f *Form) Row(spec *field.Field, value field.Value, set func(field.Value) error) {
	s := &boundField{Field: spec, key: spec.Name, value: value, set: set, tiles: f.panel.Editor.Types.TileMap()}
	f.panel.row(s, false, func() {
		if ui.MenuItem("Reset", "", "Resets the setting to its default.", true) {
			f.panel.commit(s, spec.Default)
		}
	})
}

// Name draws a line whose text is used on Enter or when it is left. Errors shows why a text was refused.
func (f *Form) Name(key, name, hint, help string, width float32, use func(string) error) {
	f.panel.nameBox(key, name, hint, help, width, use)
}

// Errors draws the reasons for what was refused in the controls since the last call.
func (f *Form) Errors() { f.panel.showErrors() }

// Default draws the control for the default of a class's field at an index.
func (f *Form) Default(defaults mapobject.PropertyEditor, index int, width float32) {
	for slot := range defaults.Slots() {
		if slot.Path[0] == index {
			s := propertyRows{Panel: &f.panel, PropertyEditor: defaults}.bind(slot)
			imgui.PushIDStr(s.key)
			f.panel.control(s, width)
			imgui.PopID()
			f.panel.errs = append(f.panel.errs, s.errs...)
			return
		}
	}
}

// Inside draws the rows for the members, items or points in the default of a class's field at an index.
func (f *Form) Inside(defaults mapobject.PropertyEditor, index int) {
	rows := propertyRows{Panel: &f.panel, PropertyEditor: defaults}
	for slot := range defaults.Slots() {
		if slot.Path[0] != index {
			continue
		}
		if s := rows.bind(slot); !f.panel.folded[s.key] {
			rows.points(s, slot)
			rows.draw(func(inside types.Slot) bool { return inside.Path[0] == index && len(inside.Path) > 1 })
		}
		return
	}
}

// AddField draws a button that asks for a name and a type, and passes them to add.
func (f *Form) AddField(width float32, add func(types.Field) error) {
	if added, chosen := f.panel.typeChooser("Add Field", "Adds a property to every object of this class.", width); chosen {
		f.panel.closeChooser(add(added))
	}
}

// Type draws a box that shows a field's type, and passes another that is chosen to change.
func (f *Form) Type(current types.Field, width float32, change func(types.Field) error) {
	p := &f.panel
	dropDown("", ui.Ink, typeLabel(current), width)
	ui.Observe(current.Name + " type")
	ui.Tooltip(typeLabel(current)+". Click to choose another type.", "")
	if imgui.IsItemActivated() {
		p.chooser = chooser{list: current.Item != nil}
	}
	ui.Dropdown("list", func() {
		if next, chosen := p.typeList(); chosen {
			p.chooser.err = change(next)
			if p.chooser.err == nil {
				imgui.CloseCurrentPopup()
			}
		}
		if p.chooser.err != nil {
			ui.Notice(ui.Danger, p.chooser.err.Error())
		}
	})
}
