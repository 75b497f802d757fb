package conveyor_test

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

var (
	at                    = image.Pt
	right, down, left, up = at(1, 0), at(0, -1), at(-1, 0), at(0, 1)
)

type factory struct {
	testing.TB
	*conveyor.Conveyor
	ed *editor.Editor
}

// build opens a map with a conveyor that has some fields, given as JSON, and further entities.
// In the fields, | parts rows.
func build(t testing.TB, fields string, entities ...string) factory {
	t.Helper()
	level := `{"name": "Level", "components": {"Tilemap": {"Tiles": ["........", "........"]}, "Conveyor": {` + strings.ReplaceAll(fields, "|", `\n`) + `}}}`
	ed := wt.Open(t, strings.Join(append([]string{level}, entities...), ","))
	return factory{t, wt.On[*conveyor.Conveyor](ed, "Level"), ed}
}

func (f factory) step(n int) {
	f.Helper()
	if !f.ed.Game.Playing() {
		wt.OK(f, f.ed.Game.Start())
	}
	wt.OK(f, f.ed.Game.Step(n))
}

func (f factory) put(x, y int, item string) bool { return wt.Must(f.Put(at(x, y), item)) }

func (f factory) wantItems(rows ...string) {
	f.Helper()
	wt.Equal(f, []string(f.Items()), rows)
}

func (f factory) wantBelts(rows ...string) {
	f.Helper()
	wt.Equal(f, []string(f.Belts()), rows)
}

func (f factory) port(name string) *conveyor.ConveyorPort {
	return wt.On[*conveyor.ConveyorPort](f.ed, name)
}

func (f factory) store(name string) *logic.Inventory { return wt.On[*logic.Inventory](f.ed, name) }

// hear gathers an event's items.
func hear(c scene.Component, event string) *[]string {
	heard := new([]string)
	scene.Watch(c, c.Type().Field(event), func(_ scene.Component, item field.Value) error {
		*heard = append(*heard, item.Text)
		return nil
	})
	return heard
}

// machine stands on a cell.
func machine(name string, x, y int, components string) string {
	middle := fixed.V(float64(x)+.5, -float64(y)-.5)
	return `{"name": "` + name + `", "position": [` + middle.X.String() + `,` + middle.Y.String() + `], "components": {` + components + `}}`
}

func causes(c scene.Component) (list []string) {
	for _, p := range scene.Problems(c) {
		list = append(list, p.Field+": "+p.Cause)
	}
	return list
}
