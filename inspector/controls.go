package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// picker is the state of whichever popup is open.
type picker struct {
	search  string
	color   [4]float32
	tileset int
	swatch  int
	// entities caches the result of the search in searched, for the scene's structure version in structure.
	entities  []*scene.Entity
	searched  string
	structure uint64
}

// controls holds the function that draws each kind of field, apart from check boxes and plain numbers.
var controls = map[field.Kind]func(p *Panel, s *boundField, width float32){
	field.PairKind:     (*Panel).pair,
	field.TextKind:     (*Panel).text,
	field.ChoiceKind:   (*Panel).choice,
	field.ColorKind:    (*Panel).color,
	field.ColorsKind:   (*Panel).colors,
	field.FileKind:     (*Panel).file,
	field.TileKind:     (*Panel).tile,
	field.TileListKind: (*Panel).tileList,
	field.RunsKind:     (*Panel).runs,
	field.EntityKind:   (*Panel).entityReference,
	field.RowsKind:     (*Panel).rows,
}

// control draws the control for a field's kind.
func (p *Panel) control(s *boundField, width float32) {
	switch {
	case s.draw != nil:
		s.draw(width)
	case s.Kind == field.BoolKind:
		if ui.Checkbox(s.value.Bool, s.isMixed()) {
			p.commit(s, field.BoolOf(s.isMixed() || !s.value.Bool))
		}
		ui.Observe(s.Label + " value")
	case s.Kind == field.IntKind || s.Kind == field.NumberKind:
		p.number(s, "value", s.value.Number, width, func(v field.Value) field.Value { return v })
	default:
		if draw := controls[s.Kind]; draw != nil {
			draw(p, s, width)
			break
		}
		ui.RowText(ui.DimInk, ui.Shortened(s.value.Describe(), width))
	}
	if refusal := p.draftOf(s, "", false); refusal != nil {
		s.errs = append(s.errs, refusal.err)
	}
}

// dropDown is a box that shows a choice and opens the popup "list".
func dropDown(icon ui.Icon, ink ui.Color, text string, width float32) {
	if imgui.ButtonV("##open", ui.V(width, 0)) {
		imgui.OpenPopupStr("list")
	}
	at := ui.V(imgui.ItemRectMin().X+ui.Px(7), ui.ItemCenter().Y)
	if icon != "" {
		icon.Draw(at.Add(ui.PxV(7, 0)), ui.Px(14), ui.DimInk)
		at.X += ui.Px(19)
	}
	right := imgui.ItemRectMax().X
	ui.DrawText(at, ink, ui.Shortened(text, right-at.X-ui.Px(20)))
	ui.DownIcon.Draw(ui.V(right-ui.Px(12), at.Y), ui.Px(14), ui.DimInk)
}

func (p *Panel) choice(s *boundField, width float32) {
	current, corner := slices.Index(s.Options, s.value.Text), imgui.CursorScreenPos()
	if s.isMixed() {
		current = -1
	}
	if i := ui.Combo(s.Label+" value", ui.Map(s.Options, optionLabel), current, width); i >= 0 {
		p.commit(s, field.TextOf(s.Options[i]))
	}
	if s.isMixed() {
		ui.DrawText(corner.Add(ui.V(ui.Px(7), imgui.FrameHeight()/2)), ui.DimInk, mixedHint)
	}
}

// optionLabel spaces a name such as RightDown, and leaves one such as B–E or RPG alone.
func optionLabel(option string) string {
	if option == strings.ToUpper(option) || strings.Contains(option, " ") {
		return option
	}
	return field.Label(option)
}

func (p *Panel) entityReference(s *boundField, width float32) {
	set := func(e *scene.Entity) {
		v := field.Value{}
		if e != nil {
			v = field.NumberOf(e.ID())
		}
		p.commit(s, v)
	}
	width -= ui.IconButtonWidth()
	if s.isMixed() {
		dropDown("", ui.DimInk, mixedHint, width)
	} else if target := p.Editor.Scene.Entity(scene.ID(s.value.Number)); target != nil {
		dropDown(ui.IconOfEntity(target), ui.Ink, target.Name(), width)
	} else {
		dropDown("", ui.DimInk, "None", width)
	}
	ui.Tooltip("Click to choose an entity, or drag one here from the Hierarchy.", "")
	if dropped, ok := p.DropTarget(0, func(d ui.Dragged) bool { return d.Entity.Alive() && d.Entity.Scene() == p.Editor.Scene }); ok {
		set(dropped.Entity)
	}
	ui.Dropdown("list", func() {
		ui.SearchList(&p.picker.search, p.matchEntities, func(e *scene.Entity) (ui.Icon, string) {
			if e == nil {
				return ui.CloseIcon, "None"
			}
			return ui.IconOfEntity(e), e.Name()
		}, set)
	})
	imgui.SameLineV(0, 0)
	p.pickButton(s.Label, set)
}

// pickButton draws the button after which a click in the Scene view chooses the entity for a field.
func (p *Panel) pickButton(label string, set func(*scene.Entity)) {
	painter := p.Editor.SceneView.Painter
	request := painter.TargetRequest()
	waiting := request != nil && request.From == p.entity && request.Field == label
	if ui.IconButton("pick "+label, ui.LinkIcon, waiting, "Click here, then click the target in the Scene view.") {
		if waiting {
			painter.Cancel()
		} else {
			painter.PickTarget(paint.TargetRequest{From: p.entity, Field: label, Set: func(e *scene.Entity) error { set(e); return nil }})
		}
	}
}

// matchEntities returns the entities whose names match the search. With an empty search, the list starts with nil,
// which stands for no entity.
func (p *Panel) matchEntities() []*scene.Entity {
	k, s := &p.picker, p.Editor.Scene
	if k.structure != s.Structure() || k.searched != k.search {
		k.structure, k.searched, k.entities = s.Structure(), k.search, nil
		if k.search == "" {
			k.entities = append(k.entities, nil)
		}
		for e := range s.Entities() {
			if ui.Matches(e.Name(), k.search) {
				k.entities = append(k.entities, e)
			}
		}
	}
	return k.entities
}

func (p *Panel) file(s *boundField, width float32) {
	open := p.Editor.Scene
	path, _ := open.Context().Resolve(s.value.Text) // Only a confined context fails.
	isImage := slices.Contains(s.Extensions, field.ImageExtensions[0])
	imgui.BeginGroup()
	if imgui.ButtonV("##pick", ui.V(ui.IconButtonWidth(), 0)) {
		p.PickFile("Choose "+s.Label, s.Extensions, func(picked field.Path) {
			if open == p.Editor.Scene && (s.component == nil || isAttached(s.component)) {
				p.commit(s, field.TextOf(string(picked)))
			}
		})
	}
	p.thumbnail(path, isImage && !s.isMixed())
	imgui.SameLineV(0, ui.Px(3))
	width -= ui.IconButtonWidth() + ui.Px(3)
	if path != "" {
		width -= ui.IconButtonWidth()
	}
	p.textBox(s, "value", s.value.Text, width, field.TextOf)
	ui.Tooltip("Type a path relative to the scene's folder, or drag a file here from the Project panel.", "")
	if path != "" {
		imgui.SameLineV(0, 0)
		if path.Is(field.SoundExtensions...) { // With both buttons there would be no room for the name.
			p.PreviewButton(path)
		} else if ui.IconButton("clear", ui.CloseIcon, false, "Clears the field.") {
			p.commit(s, field.TextOf(""))
		}
	}
	imgui.EndGroup()
	if dropped, ok := p.DropTarget(0, func(d ui.Dragged) bool {
		return d.File != "" && (len(s.Extensions) == 0 || d.File.Is(s.Extensions...))
	}); ok {
		p.commit(s, field.TextOf(string(dropped.File)))
	}
	if isImage && path != "" && isUncut(s.component, path) {
		imgui.Indent()
		ui.SmallWrapped(.93, ui.DimInk, "Set Columns and Rows to cut it into tiles.")
		ui.Observe("uncut hint")
		imgui.Unindent()
	}
}

func isAttached(c scene.Component) bool {
	return c.Entity().Alive() && c.Entity().Component(c.Type()) == c
}

// thumbnail draws a file on the last item, and larger in its tooltip.
func (p *Panel) thumbnail(path field.Path, isImage bool) {
	if isImage && path != "" {
		if picture, err := p.Editor.Scene.Art.Image(path); err == nil {
			p.Pictures.Fit(picture, imgui.ItemRectMin().Add(ui.PxV(2, 2)), imgui.ItemRectMax().Sub(ui.PxV(2, 2)), ui.White)
			if imgui.BeginItemTooltip() {
				imgui.Dummy(ui.PxV(192, 192))
				p.Pictures.Fit(picture, imgui.ItemRectMin(), imgui.ItemRectMax(), ui.White)
				ui.Dim(sizeText(picture.Size) + " pixels. Click to change.")
				imgui.EndTooltip()
			}
			return
		}
	}
	ui.FolderIcon.Draw(ui.ItemCenter(), ui.Px(15), ui.DimInk)
	ui.Tooltip("Chooses one of the project's files.", "")
}

// isUncut reports whether an image is a tilemap's tileset that has neither Columns and Rows nor a tileset file to
// slice it.
func isUncut(c scene.Component, path field.Path) bool {
	if m, ok := c.(*tilemap.Tilemap); !ok || m.Columns != 0 && m.Rows != 0 {
		return false
	}
	library := c.Entity().Scene().Art
	_, err := library.Image(path)
	return err == nil && library.Entry(path).Tileset == nil
}

// rows draws a multi-line text box with one row on each line. Long rows move the box below the label.
func (p *Panel) rows(s *boundField, width float32) {
	if s.cells != nil {
		p.cellText(s, width)
		return
	}
	if s.hiddenRows > 0 {
		p.rowCount(s, width)
		return
	}
	if s.isMixed() { // Typing would drop every entity's own rows at the first key.
		ui.RowText(ui.DimInk, mixedHint)
		ui.Tooltip("The selected entities have different values. To edit them together, first right-click the label and give them all the same value.", "")
		return
	}
	rows, _ := s.value.AsRows() // It was encoded from rows.
	ui.PushFont(ui.Mono, .93)
	defer imgui.PopFont()
	if slices.ContainsFunc(rows, func(row string) bool { return ui.TextSize(row).X > width-ui.Px(16) }) {
		imgui.NewLine()
		width = imgui.ContentRegionAvail().X
	}
	p.typed(s, "value", strings.Join(rows, "\n"), field.TextOf, func(text *string) bool {
		const mostLines = 10
		lines := strings.Count(*text, "\n") + 1
		if isTyping("value") {
			p.listed = s.key
		}
		if p.Editor.Game.Playing() || imgui.IsAnyMouseDown() || imgui.IsMouseReleased(imgui.MouseButtonLeft) {
			lines = max(lines, p.lines[s.key]) // Otherwise the fields below would move under the pointer.
		}
		p.lines[s.key] = lines
		height := imgui.FrameHeight() + imgui.TextLineHeight()*float32(min(lines, mostLines)-1)
		return ui.InputLines("##value", text, ui.V(width, height+ui.Px(1)))
	})
}

// hiddenRowCount returns the number of rows in a field that is too long to show unless the user asks, or 0.
func (p *Panel) hiddenRowCount(s *boundField) int {
	const mostShown = 2000
	counter, counts := s.component.(scene.RowCounter)
	if !counts || p.listed == s.key {
		return 0
	}
	if count := counter.RowCount(s.Field); count > mostShown {
		return count
	}
	return 0
}

func (p *Panel) rowCount(s *boundField, width float32) {
	if imgui.ButtonV(fmt.Sprintf("Show %d rows###rows", s.hiddenRows), ui.V(width, 0)) {
		p.listed = s.key
	}
	ui.Observe("Show " + s.Label + " rows")
	ui.Tooltip("Showing this many rows slows the editor down.", "")
}
