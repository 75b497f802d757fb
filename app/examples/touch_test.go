package examples

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/scene/transfer"
)

// A component that writes to itself without scene.Touch still plays correctly, but a rewind, Stop or a network
// rollback leaves the write behind. These tests undo each step's records, and expect exactly the state before the step.

// stateOf copies the state of every component: each stored field, and whatever else it hashes or sends to other machines.
func stateOf(s *scene.Scene) map[string]string {
	state, context := map[string]string{}, s.Context()
	for e := range s.Entities() {
		for _, c := range e.Components() {
			prefix := fmt.Sprintf("%s (id %d): %s.", e.Name(), e.ID(), c.Type().Name)
			for _, f := range c.Type().Fields {
				if !f.Computed {
					var w wire.Writer
					wire.Put(&w, f.Get(reflect.ValueOf(c), context))
					state[prefix+f.Name] = string(w.Bytes)
				}
			}
			if hasher, ok := c.(play.StateHasher); ok {
				state[prefix+"HashState()"] = fmt.Sprint(hasher.HashState())
			}
			if serializer, ok := c.(transfer.StateSerializer); ok {
				var w wire.Writer
				serializer.WriteState(&w)
				state[prefix+"WriteState()"] = string(w.Bytes)
			}
		}
	}
	return state
}

// unrecordedWrite compares a scene with an earlier state, and names the first field that differs.
func unrecordedWrite(s *scene.Scene, before map[string]string, when string) error {
	now := stateOf(s)
	if maps.Equal(now, before) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if now[name] != before[name] {
			return fmt.Errorf("%s was written %s without scene.Touch before the write", name, when)
		}
	}
	return fmt.Errorf("a component was added %s with no record", when)
}

// playAndCheck plays some steps with random input, and returns the first write that was not recorded.
func playAndCheck(t *testing.T, g *play.Game, steps int) error {
	s, r := g.Scene(), rand.New(rand.NewPCG(1, 1))
	beforePlay := stateOf(s)
	if err := g.Start(); err != nil {
		t.Fatal(err)
	}
	for step := range steps {
		if actions := g.Project().Settings.Controls; step%4 == 0 {
			wt.OK(t, g.Hold(actions[r.IntN(len(actions))].Name, actions[r.IntN(4)].Name))
			g.PointAt(fixed.V(r.Float64()*16, -r.Float64()*12))
		}
		g.Checkpoint().Commit() // This makes a keyframe, so the log will hold only the next step.
		before := stateOf(s)
		wt.OK(t, g.Step(1))
		s.Changes.Undo(s.Changes.Log())
		s.Clock--
		if err := unrecordedWrite(s, before, fmt.Sprint("in step ", step+1)); err != nil {
			return err
		}
		s.Changes.Redo(s.Changes.Log())
		s.Clock++
	}
	wt.OK(t, g.Stop(false))
	return unrecordedWrite(s, beforePlay, "as play started")
}

func TestExamplesRecordEveryWrite(t *testing.T) {
	for _, example := range All {
		t.Run(example.Name, func(t *testing.T) { wt.OK(t, playAndCheck(t, open(t, example.Name).Game, 60)) })
	}
}

// sceneWith puts a component on an entity in a small level, next to something that moves and can be hurt.
func sceneWith(t *testing.T, component string) (*editor.Editor, scene.Component) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["1111111", "1.....1", "1.....1", "1111111"]}}, "children": [
		{"name": "Subject", "position": [2.5, -1.5]},
		{"name": "Other", "position": [3.5, -1.5], "components": {"Body": {"Velocity": [-2, 0]}, "Collider": {}, "Health": {}}}]}`)
	return ed, wt.Must(ed.Scene.Find("Subject").AddComponent(component, field.Value{}))
}

func TestEveryComponentRecordsEveryWrite(t *testing.T) {
	for _, kind := range scene.Types() {
		t.Run(kind.Name, func(t *testing.T) {
			ed, c := sceneWith(t, kind.Name)
			for _, f := range kind.Fields {
				if f.Kind == field.EntityKind && !f.ReadOnly {
					_ = scene.Set(c, f.Name, field.TextOf("Other")) // A field that needs another kind of entity stays empty.
				}
			}
			wt.OK(t, playAndCheck(t, ed.Game, 40))
		})
	}
}

// Forgetful is a component that can be told to forget scene.Touch in several ways.
type Forgetful struct {
	scene.Base

	Fault string     `help:"The mistake to make."`
	Count int        `is:"unsaved" help:"Goes up in each step."`
	Rows  field.Rows `default:"a" help:"A slice, which snapshots share."`
}

var _ = scene.Register[Forgetful]("", "Writes without Touch.")

func (f *Forgetful) Start(*play.Game) error {
	if f.Fault == "at the start" {
		f.Count++
	}
	return nil
}

func (f *Forgetful) Update(g *play.Game) error {
	if f.Fault == "too late" {
		f.Count++
	}
	if f.Fault != "once" || g.Time.Steps() != 3 {
		scene.Touch(f)
	}
	f.Count++
	if f.Fault == "in a shared slice" {
		f.Rows[0] += "a"
	}
	return nil
}

func TestAWriteWithoutTouchIsCaught(t *testing.T) {
	for fault, says := range map[string]string{
		"once":              "Subject (id 2): Forgetful.Count was written in step 3 without scene.Touch",
		"too late":          "Forgetful.Count was written in step 1",
		"in a shared slice": "Forgetful.Rows was written in step 1",
		"at the start":      "Forgetful.Count was written as play started",
	} {
		ed, c := sceneWith(t, "Forgetful")
		wt.Set(t, c, "Fault", fmt.Sprintf("%q", fault))
		wt.Set(t, c, "Rows", `["b"]`)
		wt.Fails(t, playAndCheck(t, ed.Game, 5), says)
	}
}
