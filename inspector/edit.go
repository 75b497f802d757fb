package inspector

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// boundField is one value as it stands in this frame, and the way to change it.
type boundField struct {
	*field.Field
	// component is nil for the entity's own settings.
	component scene.Component
	key       string
	value     field.Value
	cells     *cellText
	// hiddenRows counts the rows that were too many to put in value.
	hiddenRows int
	set        func(field.Value) error
	errs       []error
	// With several entities selected, value is the last one's and set reaches them all. mixed says where they
	// differ: in x and in y, or for any other kind at all. remember gives a way to put each one's value back.
	multiple bool
	mixed    [2]bool
	remember func() (restore func() error)
}

func (s *boundField) isMixed() bool { return s.mixed[0] || s.mixed[1] }

// mixedAt says whether the entities differ in what one of the slot's boxes shows.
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
	// restore takes it back during play, which has no undo steps to drop.
	restore func() error
}

// preview shows a value in place of the edit's last. A bad one leaves the field as it was before the edit.
func (p *Panel) preview(s *boundField, v field.Value) error {
	if p.edit.key != s.key {
		p.edit = edit{s.key, p.entity.Scene().History.Begin("Set " + s.Label), s.value, nil}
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

// draft is what is in a text box while it is typed in, and after that for as long as it is bad.
type draft struct {
	text string
	err  error
	// fieldValue is the value that it failed to replace. Once that changes, the draft is dropped.
	fieldValue field.Value
}

// draftOf finds a slot's draft in one of its boxes, or with "" the refusal of a click.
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
		return imgui.InputTextWithHint("##"+box, hint, text, flags, nil)
	})
}

// typed makes what is typed in a box live, and marks the box while that is bad. Esc takes the typing back.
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
		outline(ui.Danger)
	} else if isTyping(box) {
		outline(ui.Accent)
	}
}

func outline(color ui.Color) {
	imgui.WindowDrawList().AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), color.U32(), ui.Px(4), 0, ui.Px(1))
}
