package mapobject_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapobject"
)

// selected is an object at the origin, on a map of 16 pixels to a unit, seen at 64 screen pixels to one.
func selected(t *testing.T, shape, fields string) (*editor.Editor, *mapobject.MapObject) {
	dir := t.TempDir()
	wt.Image(t, dir, "a.png", 32, 16)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Columns": 2, "Rows": 1, "Shape": "`+shape+`"}},
		"children": [{"name": "It", "components": {"MapObject": {`+fields+`}}}]}`)
	ed.Select(ed.Scene.Find("It"))
	ed.SceneView.Resize(image.Pt(800, 600))
	wt.OK(t, ed.SceneView.SetZoom(4))
	return ed, wt.On[*mapobject.MapObject](ed, "It")
}

func handleAt(t *testing.T, ed *editor.Editor, at fixed.Vec) mapobject.Handle {
	t.Helper()
	handles := ed.SceneView.Painter.Handles()
	i := slices.IndexFunc(handles, func(g mapobject.Handle) bool { return g.At.Sub(at).Longest() < fixed.One/100 })
	if i < 0 {
		t.Fatalf("no handle at %v in %v", at, handles)
	}
	return handles[i]
}

func TestDraggingAHandleIsOneStepThatEscapeTakesBack(t *testing.T) {
	const box, triangle = `"Size": [32, 16]`, `"Shape": "Polygon", "Points": ["0, 0", "32, 0", "32, 32"]`
	for name, c := range map[string]struct {
		fields     string
		from, to   fixed.Vec
		snap, even bool
		want       string
	}{
		"far corner":   {box, fixed.V(2, -1), fixed.V(3.01, -2), false, false, "{0 0} {48 32} [] 0"},
		"near corner":  {box, fixed.V(0, 0), fixed.V(-1, 1), false, false, "{-1 1} {48 32} [] 0"},
		"side":         {box, fixed.V(2, -.5), fixed.V(3, 9), false, false, "{0 0} {48 16} [] 0"},
		"past the far": {box, fixed.V(2, -.5), fixed.V(-3, 0), false, false, "{0 0} {1 16} [] 0"},
		"evenly":       {box, fixed.V(2, -1), fixed.V(4, -1), false, true, "{0 0} {64 32} [] 0"},
		"snapped":      {box, fixed.V(2, -1), fixed.V(2.6, -1.9), true, false, "{0 0} {40 32} [] 0"},
		"no size":      {`"Size": [0, 0]`, fixed.V(0, 0), fixed.V(1, -1), false, false, "{0 0} {16 16} [] 0"},
		"tile":         {`"Shape": "Tile", "Tileset": "a.png", "Size": [0, 0]`, fixed.V(1, 1), fixed.V(2, 3), false, false, "{0 0} {32 48} [] 0"},
		"turn":         {box, fixed.V(1, -1.375), fixed.V(-5, -.6), false, true, "{1.5 0.5} {32 16} [] 90"},
		"point":        {triangle, fixed.V(2, 0), fixed.V(3, 1), false, false, "{0 0} {0 0} [{0 0} {48 -16} {32 32}] 0"},
		"new point":    {triangle, fixed.V(1, -1), fixed.V(0, -2), false, false, "{0 0} {0 0} [{0 0} {32 0} {32 32} {0 32}] 0"},
	} {
		t.Run(name, func(t *testing.T) {
			ed, o := selected(t, "Square", c.fields)
			before := wt.Text(ed.Scene)
			ed.Objects.SetSnap(mapobject.SnapToPixel)
			painter, to := ed.SceneView.Painter, paint.Pointer{At: c.to, Ctrl: c.snap, Shift: c.even}
			drag := func() {
				wt.OK(t, painter.Press(paint.Pointer{At: handleAt(t, ed, c.from).At}))
				wt.OK(t, painter.Move(paint.Pointer{At: fixed.V(7, 7)}))
				wt.OK(t, painter.Move(to))
				wt.Equal(t, fmt.Sprint(o.Entity().Position(), o.Size, o.Points, o.Rotation), c.want)
			}
			drag()
			wt.OK(t, painter.Release(to))
			ed.Undo()
			wt.Equal(t, wt.Text(ed.Scene), before)
			for range 2 { // And again during play.
				drag()
				ed.SceneView.Escape()
				wt.OK(t, painter.Move(to))
				wt.Equal(t, wt.Text(ed.Scene), before)
				if !ed.Game.Playing() {
					wt.OK(t, ed.Game.Start())
				}
			}
		})
	}
}

func TestACornerFollowsThePointerAndTheFarOneStays(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, shape := range []string{"Square", "Isometric"} {
		for _, fields := range []string{`"Shape": "Ellipse", "Pivot": [0.5, 1]`, `"Shape": "Text"`, `"Shape": "Tile", "Tileset": "a.png", "FlipDiagonal": true`} {
			_, o := selected(t, shape, fields+`, "Size": [64, 48]`)
			for range 10 {
				wt.Set(t, o, "Rotation", fmt.Sprint(random.IntN(360)))
				handles := o.Handles(fixed.One / 64)
				corner := random.IntN(4)
				to := handles[corner].At.Add(handles[corner].At.Sub(handles[3-corner].At).Scale(fixed.One / 8))
				wt.OK(t, handles[corner].StartDrag(o.Entity()).To(to, false))
				after := o.Handles(fixed.One / 64)
				if after[corner].At.Sub(to).Longest() > fixed.One/8 || after[3-corner].At.Sub(handles[3-corner].At).Longest() > fixed.One/1000 {
					t.Fatalf("%s, %s: corner %d of %v went to %v, not %v", shape, fields, corner, handles[:4], after[:4], to)
				}
			}
		}
	}
}

func TestAPolygonKeepsThreePointsAndATinyObjectHasNoHandles(t *testing.T) {
	ed, o := selected(t, "Square", `"Shape": "Polygon", "Points": ["0, 0", "32, 0", "32, 32", "0, 32"]`)
	wt.OK(t, handleAt(t, ed, fixed.V(2, 0)).RemovePoint(o.Entity()))
	wt.Equal(t, fmt.Sprint(o.Points), "[{0 0} {32 32} {0 32}]")
	wt.Fails(t, handleAt(t, ed, fixed.V(0, 0)).RemovePoint(o.Entity()), "at least three")
	wt.Equal(t, len(o.Handles(2*fixed.One)), 0)
}
