package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

// parts draws a control for each part of the open step.
func (l stepList) parts(step *sequence.Step, place sequence.Place) {
	parts := step.Parts()
	if len(parts) == 0 {
		ui.SmallWrapped(.93, ui.DimInk, step.Kind.Help())
	}
	for _, part := range parts {
		s := l.bind(step, place, part)
		if l.stepsView.fresh && s.Kind == field.TextKind && part.Names != sequence.NamesEntity {
			imgui.SetKeyboardFocusHere()
		}
		l.stepsView.fresh = false
		if part.Names == sequence.NamesWords && part == parts[0] {
			l.words(s)
			continue
		}
		l.row(s, false, func() {
			if ui.MenuItem("Reset", "", "Resets the setting to its default.", true) {
				l.commit(s, part.Default)
			}
		})
	}
	imgui.Dummy(ui.PxV(0, 1))
}

func (l stepList) bind(step *sequence.Step, place sequence.Place, part *sequence.Part) *boundField {
	context := l.sequence.Scene().Context()
	s := &boundField{
		Field: part.Field, key: fmt.Sprint("Steps", place, part.Name), value: step.Get(part, context),
		likely: l.sequence.Likely(step, part),
		set: func(v field.Value) error {
			return l.change(place, step.Kind, func(s *sequence.Step) error { return s.Set(part, v, context) })
		},
	}
	switch {
	case part.Names == sequence.NamesEntity:
		s.draw = func(width float32) { l.entityName(s, width) }
	case part.Kind == field.DataKind:
		l.bindConstant(s, step)
	}
	return s
}

// words draws the box for what is said, across the whole list.
func (l stepList) words(s *boundField) {
	width := max(imgui.ContentRegionAvail().X, ui.Px(70))
	l.typed(s, "words", s.value.Text, field.TextOf, func(text *string) bool {
		wrapped := imgui.CalcTextSizeV(*text+" ", false, width-ui.Px(32)).Y
		height := min(max(wrapped, 2*imgui.TextLineHeight()), 10*imgui.TextLineHeight()) + imgui.FrameHeight() - imgui.TextLineHeight()
		return imgui.InputTextMultiline("##words", text, ui.V(width, height+ui.Px(1)), imgui.InputTextFlagsWordWrap, nil)
	})
	ui.Tooltip(s.Help, "")
	s.showErrors()
}

// bindConstant picks the control for a value: that of the field which it is for, or else a box that takes anything.
func (l stepList) bindConstant(s *boundField, step *sequence.Step) {
	shown := *s.Field
	s.Field = &shown
	if target := l.sequence.FieldOf(step); target != nil {
		shown.Kind, shown.Options, shown.Step = target.Kind, target.Options, target.Step
		if _, err := target.Parse(s.value, l.sequence.Scene().Context()); err == nil && s.value.Shape == target.Default.Shape {
			return
		}
	}
	store := s.set
	shown.Kind, s.value = field.TextKind, field.TextOf(sequence.ConstantText(s.value))
	s.set = func(v field.Value) error {
		if v.Shape == field.TextShape {
			v = sequence.ParseConstant(v.Text)
		}
		return store(v)
	}
}

// entityName draws the box that chooses a step's entity: a role, or any entity by its name.
func (l stepList) entityName(s *boundField, width float32) {
	set := func(name sequence.EntityName) { l.commit(s, field.TextOf(string(name))) }
	pick := func(e *scene.Entity) {
		if e == l.sequence.Entity() {
			set(sequence.This)
		} else if e != nil {
			set(sequence.EntityName(e.Name()))
		}
	}
	line := func(name sequence.EntityName) (ui.Icon, string) {
		if e := l.Editor.Scene.Find(string(name)); e != nil && name != "" {
			return ui.IconOfEntity(e), e.Name()
		}
		return ui.EntityIcon, name.Label()
	}
	if current := sequence.EntityName(s.value.Text); current == "" {
		dropDown("", ui.DimInk, current.Label(), width-ui.IconButtonWidth())
	} else {
		dropDown("", ui.Ink, current.Label(), width-ui.IconButtonWidth())
	}
	ui.Observe(s.Label + " value")
	ui.Tooltip("Click to choose an entity, or drag one here from the Hierarchy.", "")
	if dropped, ok := l.DropTarget(0, func(d ui.Dragged) bool { return d.Entity.Alive() && d.Entity.Scene() == l.Editor.Scene }); ok {
		pick(dropped.Entity)
	}
	ui.Dropdown("list", func() { ui.SearchList(&l.picker.search, l.matchNames, line, set) })
	imgui.SameLineV(0, 0)
	l.pickButton(s.Label, pick)
}

// matchNames lists the roles and the entities that match the search. It ends with the search itself, which may name an
// entity that is carried in from another scene.
func (l stepList) matchNames() []sequence.EntityName {
	names := slices.DeleteFunc([]sequence.EntityName{sequence.This, sequence.Player, ""}, func(role sequence.EntityName) bool {
		return !ui.Matches(role.Label(), l.picker.search)
	})
	for _, e := range l.matchEntities() {
		if e != nil {
			names = append(names, sequence.EntityName(e.Name()))
		}
	}
	if len(names) == 0 {
		names = append(names, sequence.EntityName(strings.TrimSpace(l.picker.search)))
	}
	return names
}

var groupInks = map[string]ui.Color{
	"Talk": ui.Accent, "Logic": ui.Caution, "Player": ui.Danger, "Entities": ui.Success, "Sound and Screen": 0xC79BF2FF, "Game": 0x6FD3DEFF,
}

var stepIcons = map[sequence.Kind]ui.Icon{
	sequence.Say:       ui.SpeechIcon,
	sequence.Choose:    "f 2 3 5.5 5 2 7;l 7.5 5 14 5;l 7.5 11 14 11;d 3.5 11 1",
	sequence.If:        "p 8 2 14 8 8 14 2 8",
	sequence.Set:       "l 3 6 13 6;l 3 10 13 10",
	sequence.Wait:      "o 8 8 5.8;l 8 4.5 8 8 10.8 9.5",
	sequence.Send:      "p 2 4 14 4 14 12.5 2 12.5;l 2 4 8 9 14 4",
	sequence.Call:      ui.ScriptIcon,
	sequence.Stop:      ui.StopIcon,
	sequence.Give:      "l 2.5 9 2.5 13.5 13.5 13.5 13.5 9;l 8 2 8 10;l 5 7 8 10 11 7",
	sequence.Take:      "l 2.5 9 2.5 13.5 13.5 13.5 13.5 9;l 8 2.5 8 10.5;l 5 5.5 8 2.5 11 5.5",
	sequence.Heal:      "d 5.2 6 3.2;d 10.8 6 3.2;f 2.4 7.6 13.6 7.6 8 14",
	sequence.Hurt:      "l 9.5 1.5 4.5 8.5 11.5 7.5 6.5 14.5",
	sequence.Move:      "l 2 8 13.5 8;l 9.5 4 13.5 8 9.5 12",
	sequence.Face:      ui.TurnIcon,
	sequence.Show:      ui.EyeIcon,
	sequence.Hide:      ui.ShutEyeIcon,
	sequence.Remove:    ui.CloseIcon,
	sequence.Spawn:     ui.PlusIcon,
	sequence.Switch:    "p 4.5 4.5 11.5 4.5 14 6.5 14 9.5 11.5 11.5 4.5 11.5 2 9.5 2 6.5;d 10.5 8 2",
	sequence.SetField:  "l 2 5 14 5;l 2 11 14 11;d 5.5 5 2;d 10.5 11 2",
	sequence.Sound:     "f 2 6 5 6 5 10 2 10;f 5 6 9 2.5 9 13.5 5 10;l 11.5 5 13 8 11.5 11",
	sequence.Music:     "d 4.5 12 2.2;d 11.5 10.5 2.2;l 6.2 12 6.2 3.8 13.2 2.3 13.2 10.5",
	sequence.Fade:      "p 2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5;f 13.5 2.5 13.5 13.5 2.5 13.5",
	sequence.GoToScene: "l 8 3 13.5 3 13.5 13 8 13;l 2 8 10 8;l 7 5 10 8 7 11",
	sequence.Save:      "p 2.5 2.5 11 2.5 13.5 5 13.5 13.5 2.5 13.5;f 5 9 11 9 11 13.5 5 13.5;l 5 5.5 9.5 5.5",
	sequence.Continue:  ui.PlayIcon,
	sequence.Restart:   "f 13 3 13 13 5.5 8;f 3 3 5 3 5 13 3 13",
	sequence.Quit:      "l 5 4 2.8 7 3.2 11 6 13.5 10 13.5 12.8 11 13.2 7 11 4;l 8 2 8 8",
}
