package body_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/scene/keyframe"
	"tilewright/world/tile"
)

// crowd is a walled map, a tenth of it scattered walls, and bodies that go up to eight tiles a second each way.
func crowd(t testing.TB, side, count int, mapFields, collider, fields string) *editor.Editor {
	ed, r := wt.Open(t, level(mapFields)), rand.New(rand.NewPCG(1, 1))
	m, cells, row, bodies := ed.Tilemap(), tile.NewGrid(image.Pt(side, side)), make([]tile.Cell, side), field.ListOf()
	for y := range side {
		for x := range row {
			row[x] = tile.Empty
			if min(x, y) == 0 || max(x, y) == side-1 || r.IntN(10) == 0 {
				row[x] = tile.Of(1, tile.AsDrawn)
			}
		}
		cells.Write(image.Pt(0, y), row)
	}
	m.InitCells(cells)
	for taken := map[image.Point]bool{}; len(taken) < count; {
		if cell := image.Pt(r.IntN(side), r.IntN(side)); cells.At(cell) == tile.Empty && !taken[cell] {
			at := m.CellCenter(cell)
			taken[cell], bodies.Items = true, append(bodies.Items, wt.JSON(fmt.Sprintf(
				`{"name": "B", "position": [%v, %v], "components": {"Collider": {"Size": [0.5, 0.5], "Radius": 0.25, "Shape": %q}, "Body": {"Velocity": [%.3f, %.3f], %s}}}`,
				at.X, at.Y, collider, r.Float64()*16-8, r.Float64()*16-8, fields)))
		}
	}
	wt.Must(ed.Scene.Build(nil, bodies, scene.Source{}))
	return ed
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	ed := crowd(t, 32, 20, "", "Box", `"Bounce": 1`)
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(250))
	wt.Equal(t, testing.AllocsPerRun(100, func() { _ = ed.Game.Step(1) }), 0)
}

func TestAKeyframeAllocatesNothingForEachBody(t *testing.T) {
	const bodies = 500
	ed := crowd(t, 64, bodies, "", "Box", `"Bounce": 1`)
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(250))
	compactor := keyframe.NewCompactor(ed.Scene.Changes)
	if made := testing.AllocsPerRun(1, func() { compactor.Take(); _ = ed.Game.Step(1) }); made > bodies/10 {
		t.Errorf("a keyframe and the step after it made %v allocations", made)
	}
}

func timeSteps(b *testing.B, ed *editor.Editor) (milliseconds float64) {
	wt.OK(b, ed.Game.Start())
	wt.OK(b, ed.Game.Step(30))
	b.ReportAllocs()
	for b.Loop() {
		wt.OK(b, ed.Game.Step(1))
	}
	return b.Elapsed().Seconds() * 1000 / float64(b.N)
}

func BenchmarkBodies(b *testing.B) {
	for _, c := range []struct {
		name, level, collider, body string
		side, count                 int
	}{
		{"Boxes", "", "Box", `"Bounce": 1`, 1024, 10_000},
		{"Circles", "", "Circle", `"Bounce": 1`, 1024, 10_000},
		{"Falling", "", "Box", `"Gravity": 40`, 1024, 10_000},
		{"Diamonds", `"Shape": "Isometric"`, "Box", `"Bounce": 1`, 1024, 10_000},
		{"Hexagons", `"Shape": "Hex"`, "Box", `"Bounce": 1`, 1024, 10_000},
		{"TenTimes", "", "Box", `"Bounce": 1`, 3200, 100_000},
	} {
		b.Run(c.name, func(b *testing.B) { timeSteps(b, crowd(b, c.side, c.count, c.level, c.collider, c.body)) })
	}
}

// BenchmarkAgainstBox2D plays the same walls and bodies in LÖVE, if that is installed.
func BenchmarkAgainstBox2D(b *testing.B) {
	if _, err := exec.LookPath("love"); err != nil {
		if os.Getenv("CI") == "true" {
			b.Fatal(err)
		}
		b.Skip("needs love")
	}
	ed := crowd(b, 1024, 10_000, "", "Box", `"Bounce": 1`)
	out, m := new(strings.Builder), ed.Tilemap()
	for y := range m.Height() {
		for x := 0; x < 1024; x++ { // Walls side by side are one fixture.
			start := x
			for m.GetTile(image.Pt(x, y)) != tile.None {
				x++
			}
			if x > start {
				fmt.Fprintln(out, "wall", float64(start+x)/2, -float64(y)-.5, x-start, 1)
			}
		}
	}
	for _, one := range scene.All[*body.Body](ed.Scene) {
		fmt.Fprintln(out, "body", one.Entity().Position().X, one.Entity().Position().Y, one.Velocity.X, one.Velocity.Y)
	}
	path := string(wt.Write(b, b.TempDir(), "world.txt", out.String()))
	theirs := wt.Must(strconv.ParseFloat(strings.TrimSpace(string(wt.Must(exec.Command("love", "testdata/box2d", path).Output()))), 64))
	ours := timeSteps(b, ed)
	b.ReportMetric(theirs, "box2d-ms")
	b.ReportMetric(theirs/ours, "times-faster")
}

func BenchmarkRaycast(b *testing.B) {
	ed, r := crowd(b, 1024, 10_000, "", "Box", `"Bounce": 1`), rand.New(rand.NewPCG(2, 2))
	for physics := body.PhysicsOf(ed.Scene); b.Loop(); {
		wt.Must(physics.Raycast(fixed.V(r.Float64()*1024, -r.Float64()*1024), fixed.V(r.Float64()-.5, r.Float64()-.5), 100*fixed.One, nil))
	}
}

func BenchmarkMoveAndRaycast(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			ed := crowd(b, 1024, count, "", "Box", `"Bounce": 1`)
			wt.OK(b, ed.Game.Start())
			physics, all := body.PhysicsOf(ed.Scene), scene.All[*body.Body](ed.Scene)
			for i := 0; b.Loop(); i++ {
				e := all[i%count].Entity()
				e.SetPosition(e.Position().Add(fixed.Vec{X: 1}))
				wt.Must(physics.Raycast(e.Position(), fixed.V(1, 0), 3*fixed.One, nil))
			}
		})
	}
}
