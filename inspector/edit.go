package inspector

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/tilemap"
)

// boundField is a field with its value in this frame and the function that sets it.
type boundField struct {
	*field.Field
	// component is nil for the entity's own settings.
	component scene.Component
	key       string
	value     field.Value
	cells     *cellText
	// hiddenRows is the number of rows in a field that is too long to read into value, or 0.
	hiddenRows int
	set        func(field.Value) error
	errs       []error
	// draw, if set, takes the place of the control for the field's kind.
	draw func(width float32)
	// likely holds values to offer for a text that is not a component's field.
	likely []string
	// tiles, if set, is the map whose tiles a tile field holds.
	tiles *tilemap.Tilemap
	// overrideHelp, if set, says what the mark on a changed value means.
	overrideHelp string
	// multiple is true when several entities are selected. Then value is the last entity's value, and set changes all
	// of them. mixed says whether they differ in x and in y; for other kinds of field, only its first element matters.
	// remember records every entity's value and returns a function that restores them.
	multiple bool
	mixed    [2]bool
	remember func() (restore func() error)
}

func (s *boundField) isMixed() bool { return s.mixed[0] || s.mixed[1] }

// mixedAt reports whether the selected entities differ in the value that one of the field's boxes shows.
func (s *boundField) mixedAt(box string) bool {
	return box == "y" && s.mixed[1] || box != "y" && s.mixed[0]
}

func (s *boundField) limits() string {
	if numeric := s.Kind == field.IntKind || s.Kind == field.NumberKind || s.Kind == field.PairKind; !numeric {
		return ""
	}
	return strings.TrimSuffix("Drag or type a number, "+s.Range(), ", ")
}

func (s *boundField) showErrors() {
	for _, err := range s.errs {
		ui.Notice(ui.Danger, strings.TrimPrefix(err.Error(), s.Name+": "))
	}
}

// edit is a drag or a run of typing, which is one undo step.
type edit struct {
	key     string
	gesture *history.Gesture
	before  field.Value
	// restore undoes the edit during play, when there are no undo steps to cancel.
	restore func() error
}

// preview sets a value in place of the current edit's last value. A value that is refused leaves the field as it was
// before the edit.
func (p *Panel) preview(s *boundField, v field.Value) error {
	if p.edit.key != s.key {
		p.edit = edit{s.key, p.Editor.Scene.History.Begin("Set " + s.Label), s.value, nil}
		if before := s.value; p.Editor.Game.Playing() && s.multiple {
			p.edit.restore = s.remember()
		} else if p.Editor.Game.Playing() {
			p.edit.restore = func() error { return s.set(before) }
		}
	}
	defer delete(p.mixed, s.Field)
	err := p.edit.gesture.Replace(func() error { return s.set(v) })
	if err != nil {
		p.cancelEdit(s)
	}
	return err
}

func (p *Panel) cancelEdit(s *boundField) {
	if p.edit.key != s.key {
		return
	}
	p.edit.gesture.Cancel()
	if p.edit.restore != nil {
		p.Report(p.edit.restore())
	}
	s.value = p.edit.before
}

// commit sets a value at once, in place of anything half typed. If it is refused, the reason stays under the field.
func (p *Panel) commit(s *boundField, v field.Value) {
	for key := range p.drafts {
		if strings.HasPrefix(key, s.key+"/") {
			delete(p.drafts, key)
		}
	}
	delete(p.mixed, s.Field)
	if err := s.set(v); err != nil {
		p.drafts[s.key+"/"] = &draft{err: err, fieldValue: s.value}
	}
	p.Wake()
}

// draft holds a text box's text while the user types, and afterwards for as long as the text is invalid.
type draft struct {
	text string
	err  error
	// fieldValue is the field's value when the draft was made. The draft is dropped once the value changes.
	fieldValue field.Value
}

// draftOf returns the draft in one of a field's boxes, or nil. With an empty box name, it returns the error from a
// refused click.
func (p *Panel) draftOf(s *boundField, box string, typing bool) *draft {
	key := s.key + "/" + box
	if d := p.drafts[key]; d != nil && !typing && (d.err == nil || !d.fieldValue.Equal(s.value)) {
		delete(p.drafts, key)
	}
	return p.drafts[key]
}

func isTyping(box string) bool { return imgui.InternalActiveID() == imgui.IDStr("##"+box) }

// textBox is a line to type a value in.
func (p *Panel) textBox(s *boundField, box, text string, width float32, read func(string) field.Value) {
	p.typed(s, box, text, read, func(text *string) bool {
		hint, flags := s.Zero, imgui.InputTextFlagsAutoSelectAll
		if s.Kind == field.FileKind || s.Kind == field.TileListKind || s.Kind == field.RunsKind {
			hint = "None"
		}
		if s.mixedAt(box) {
			hint = mixedHint
		}
		if s.Kind == field.FileKind {
			flags |= imgui.InputTextFlagsElideLeft
		}
		imgui.SetNextItemWidth(width)
		return ui.InputText("##"+box, hint, text, flags)
	})
}

// typed draws a text input whose changes apply as they are typed, and outlines it in red while the text is invalid.
// Esc cancels the typing.
func (p *Panel) typed(s *boundField, box, text string, read func(string) field.Value, input func(*string) bool) {
	key, wasTyping := s.key+"/"+box, isTyping(box)
	d := p.draftOf(s, box, wasTyping)
	if d != nil {
		text = d.text
	} else if s.mixedAt(box) {
		text = ""
	}
	changed := input(&text)
	ui.Observe(s.Label + " " + box)
	if imgui.IsItemActivated() {
		p.edit = edit{}
	}
	switch {
	case wasTyping && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false):
		p.cancelEdit(s)
		delete(p.drafts, key)
		return
	case changed && (wasTyping || isTyping(box)): // ImGui repeats the last change after a box is left.
		d = &draft{text: text, err: p.preview(s, read(text))}
		d.fieldValue, p.drafts[key] = s.value, d
	}
	if d != nil && d.err != nil {
		s.errs = append(s.errs, d.err)
		ui.OutlineItem(ui.Danger)
	} else if isTyping(box) {
		ui.OutlineItem(ui.Accent)
	}
}
