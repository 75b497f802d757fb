package editor_test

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
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var mapShapes = tilemap.Square.Options()

// emptyLevel is a map of 8×8 cells and 16 pixels to a cell, with no object layer, seen at 400%.
func emptyLevel(t testing.TB, shape string) *editor.Editor {
	dir := t.TempDir()
	wt.Image(t, dir, "a.png", 32, 16)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Columns": 2, "Rows": 1, "Shape": "`+shape+`",
		"Tiles": ["00000000", "0", "0", "0", "0", "0", "0", "0"]}}}`)
	ed.SceneView.Resize(image.Pt(800, 600))
	wt.OK(t, ed.SceneView.SetZoom(4))
	return ed
}

func describeObject(ed *editor.Editor) string {
	o := scene.Get[*mapobject.MapObject](ed.Selected())
	return fmt.Sprint(o.Entity().Parent().Name(), "/", o.Entity().Name(), wt.Must(ed.Objects.PixelsOf(o.Entity())), o.Size, o.Points)
}

func clickEach(t *testing.T, ed *editor.Editor, points ...fixed.Vec) {
	t.Helper()
	for _, point := range points {
		wt.Drag(t, ed, paint.Pointer{}, point)
	}
}

func TestEachToolDrawsOneUndoStepIntoANewLayer(t *testing.T) {
	a, b, c := fixed.V(1.2, -1.1), fixed.V(3.6, -2.3), fixed.V(1.1, -3.9)
	for _, row := range []struct {
		tool   paint.Tool
		snap   mapobject.Snap
		drags  [][]fixed.Vec
		object string
	}{
		{paint.DrawRectangle, mapobject.SnapToCell, [][]fixed.Vec{{b, a}}, "Rectangle{16 16} {48 32} []"},
		{paint.DrawRectangle, mapobject.SnapToHalfCell, [][]fixed.Vec{{a, b}}, "Rectangle{16 16} {40 24} []"},
		{paint.DrawEllipse, mapobject.SnapToPixel, [][]fixed.Vec{{a, b}}, "Ellipse{19 18} {39 19} []"},
		{paint.DrawEllipse, mapobject.SnapToPixel, [][]fixed.Vec{{a}}, "Ellipse{16 16} {16 16} []"},
		{paint.DrawPoint, mapobject.SnapToCell, [][]fixed.Vec{{a}}, "Point{24 24} {0 0} []"},
		{paint.DrawText, mapobject.SnapToCell, [][]fixed.Vec{{a}}, "Text{16 16} {42 20} []"},
		{paint.DrawPolygon, mapobject.SnapToCell, [][]fixed.Vec{{a}, {b}, {a}, {c}, {a}}, "Polygon{16 16} {0 0} [{0 0} {48 16} {0 48}]"},
		{paint.DrawPolyline, mapobject.SnapToHalfCell, [][]fixed.Vec{{a}, {b}, {b}}, "Polyline{16 16} {0 0} [{0 0} {40 24}]"},
	} {
		ed := emptyLevel(t, "Square")
		before := wt.Text(ed.Scene)
		ed.SceneView.SetTool(row.tool)
		ed.Objects.SetSnap(row.snap)
		for _, points := range row.drags {
			wt.Drag(t, ed, paint.Pointer{}, points...)
		}
		wt.Equal(t, describeObject(ed), "Objects/"+row.object)
		ed.Undo()
		wt.Equal(t, wt.Text(ed.Scene), before)
	}
}

func TestAnUnfinishedShapeCanBeCorrectedOrDropped(t *testing.T) {
	ed := emptyLevel(t, "Square")
	v := ed.SceneView
	v.SetTool(paint.DrawPolyline)
	clickEach(t, ed, fixed.V(1, -1), fixed.V(2, -2))
	v.Escape()
	wt.Equal(t, v.Painter.Unfinished() || ed.Modified(), false)
	clickEach(t, ed, fixed.V(1, -1), fixed.V(2, -1), fixed.V(5, -5))
	wt.OK(t, v.Painter.TakeBackPoint())
	wt.OK(t, v.Painter.RightClick(paint.Pointer{}))
	wt.Equal(t, describeObject(ed), "Objects/Polyline{16 16} {0 0} [{0 0} {16 0}]")
	_, err := ed.Objects.DrawPolygon([]fixed.Vec{{}, fixed.V(1, 0)})
	wt.Fails(t, err, "at least three points")
}

func TestObjectsGoIntoTheSelectedLayerOrTheMapUnderThem(t *testing.T) {
	ed := wt.Open(t, `{"name": "West", "components": {"Tilemap": {"Tiles": ["00"]}}, "children": [
			{"name": "Low", "components": {"ObjectLayer": {}}}, {"name": "High", "components": {"ObjectLayer": {}}}]},
		{"name": "East", "position": [4, 0], "components": {"Tilemap": {"Tiles": ["00"]}}}`)
	layerAt := func(x float64) string {
		layer := wt.Must(ed.Objects.DrawPoint(fixed.V(x, -.5))).Parent()
		return layer.Parent().Name() + "/" + layer.Name()
	}
	wt.Equal(t, layerAt(.5), "West/High")
	ed.Select(ed.Scene.Find("Low"))
	wt.Equal(t, []string{layerAt(.5), layerAt(3), layerAt(4.5), layerAt(5.5)}, []string{"West/Low", "West/Low", "East/Objects", "East/Objects"})
}

func TestObjectsSnapToTheCellsOfEveryShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	for _, shape := range mapShapes {
		ed := emptyLevel(t, shape)
		m := ed.Tilemap()
		inside := func(cell image.Point) fixed.Vec {
			return m.CellCenter(cell).Add(fixed.V(random.Float64()/10-.05, random.Float64()/10-.05))
		}
		for range 10 {
			from, to := image.Pt(random.IntN(8), random.IntN(4)), image.Pt(random.IntN(8), 4+random.IntN(4))
			wt.Equal(t, wt.Must(ed.Objects.DrawPoint(inside(from))).Position(), m.CellCenter(from))
			wt.OK(t, ed.Delete())
			box := wt.Must(ed.Objects.DrawRectangle(inside(from), inside(from)))
			x, y := m.CellCenter(from).Floats()
			wt.Near(t, mapobject.LinkPoint(box), x, y, .001)
			ed.Select(nil)
			ed.SceneView.SetTool(paint.Select)
			wt.Drag(t, ed, paint.Pointer{}, inside(from), inside(to))
			x, y = m.CellCenter(to).Floats()
			wt.Near(t, mapobject.LinkPoint(box), x, y, .001)
			wt.OK(t, ed.Delete())
		}
	}
}

// sameCorners reports whether two outlines have nearly the same corners, in any order.
func sameCorners(a, b []fixed.Vec) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(p fixed.Vec) bool {
		return !slices.ContainsFunc(b, func(q fixed.Vec) bool { return p.Sub(q).Longest() < fixed.One/200 })
	})
}

func TestRotatingAndFlippingMoveEveryCornerAsAWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 7))
	point := func() fixed.Vec { return fixed.V(random.Float64()*6, -random.Float64()*6) }
	for _, shape := range []string{"Square", "Isometric", "Hex"} {
		ed := emptyLevel(t, shape)
		o := ed.Objects
		o.SetSnap(mapobject.SnapToPixel)
		tile := wt.Must(o.DrawPoint(point()))
		wt.OK(t, scene.Get[*mapobject.MapObject](tile).SetTile(1))
		all := []*scene.Entity{tile, wt.Must(o.DrawRectangle(point(), point())), wt.Must(o.DrawPolygon([]fixed.Vec{point(), point(), point()})), wt.Must(o.DrawText(point(), field.Rows{"Hi"}))}
		ed.SetSelection(all)
		corners := func() (corners []fixed.Vec) {
			for _, e := range all {
				corners = append(corners, scene.Get[*mapobject.MapObject](e).Outline()...)
			}
			return corners
		}
		for step := range 9 {
			want := corners()
			middle := fixed.Around(want...).Center()
			for i, corner := range want {
				from := corner.Sub(middle)
				want[i] = middle.Add([]fixed.Vec{{X: -from.X, Y: from.Y}, {X: from.Y, Y: -from.X}, {X: from.X, Y: -from.Y}}[step%3])
			}
			if step%3 == 1 {
				wt.OK(t, o.Rotate(fixed.FromInt(90)))
			} else {
				wt.OK(t, o.Flip(step%3 == 2))
			}
			if !sameCorners(corners(), want) {
				t.Fatalf("%s, step %d: the corners are %v, not %v", shape, step, corners(), want)
			}
		}
		wt.Equal(t, scene.Get[*mapobject.MapObject](tile).FlipX, true)
		ed.Select(ed.Scene.Find("Level"))
		wt.Fails(t, o.Flip(false), "a tilemap cannot")
	}
}

func TestAligning(t *testing.T) {
	for side, want := range []string{"{1 -1} {1 -3}", "{2.5 -1} {2 -3}", "{4 -1} {3 -3}", "{1 -1} {3 -1}", "{1 -2.5} {3 -2}", "{1 -4} {3 -3}"} {
		ed := emptyLevel(t, "Square")
		small := wt.Must(ed.Objects.DrawRectangle(fixed.V(1.5, -1.5), fixed.V(1.5, -1.5)))
		large := wt.Must(ed.Objects.DrawRectangle(fixed.V(3.5, -3.5), fixed.V(4.5, -4.5)))
		ed.SetSelection([]*scene.Entity{small, large})
		wt.OK(t, ed.Objects.Align(editor.Side(side)))
		wt.Equal(t, fmt.Sprint(small.Position(), large.Position()), want)
		ed.Select(small)
		wt.OK(t, ed.Objects.Align(editor.RightSide))
		wt.Equal(t, small.Position().X, fixed.FromInt(7))
	}
}

func TestLinkingTakesTwoClicksOrOneDrag(t *testing.T) {
	ed := emptyLevel(t, "Square")
	a, b, c := fixed.V(1.5, -1.5), fixed.V(3.5, -1.5), fixed.V(5.5, -1.5)
	for _, at := range []fixed.Vec{a, b, c} {
		wt.Must(ed.Objects.DrawPoint(at))
	}
	arrows := func() (all []string) {
		for _, arrow := range ed.Objects.Marks().Arrows {
			all = append(all, arrow.Source.Name()+" > "+arrow.Target.Name())
		}
		return all
	}
	ed.SceneView.SetTool(paint.Link)
	clickEach(t, ed, a, fixed.V(7, -7), b) // A miss does not give up.
	wt.Drag(t, ed, paint.Pointer{}, b, c)
	wt.Equal(t, arrows(), []string{"Point > Point 2", "Point 2 > Point 3"})

	ed.SceneView.SetTool(paint.Brush)
	from := ed.Scene.Find("Point")
	ed.Select(from)
	ed.SceneView.Painter.PickTarget(paint.PropertyRequest(from, "key"))
	clickEach(t, ed, c)
	wt.Equal(t, arrows(), []string{"Point > Point 2", "Point > Point 3", "Point 2 > Point 3"})
	wt.Equal(t, ed.SceneView.Painter.Unfinished(), false)
	ed.Undo()
	ed.Undo()
	wt.Equal(t, arrows(), []string{"Point > Point 2"})
}

func TestShiftLinksBothWaysInOneStep(t *testing.T) {
	ed := emptyLevel(t, "Square")
	a, b := fixed.V(1.5, -1.5), fixed.V(3.5, -1.5)
	wt.Must(ed.Objects.DrawPoint(a))
	wt.Must(ed.Objects.DrawPoint(b))
	ed.SceneView.SetTool(paint.Link)
	wt.Drag(t, ed, paint.Pointer{Shift: true}, a, b)
	arrows := ed.Objects.Marks().Arrows
	wt.Equal(t, len(arrows), 2)
	wt.Equal(t, arrows[0].Source.Name(), arrows[1].Target.Name())
	ed.Undo()
	wt.Equal(t, len(ed.Objects.Marks().Arrows), 0)
}

func TestASmallObjectMovesByItsMiddleAndResizesByItsCorner(t *testing.T) {
	for from, size := range map[fixed.Vec]fixed.Vec{fixed.V(1.625, -1.625): fixed.V(16, 16), fixed.V(2, -2): fixed.V(48, 48)} {
		ed := emptyLevel(t, "Square")
		wt.OK(t, ed.SceneView.SetZoom(1))
		box := scene.Get[*mapobject.MapObject](wt.Must(ed.Objects.DrawRectangle(fixed.V(1.25, -1.25), fixed.V(1.75, -1.75))))
		ed.SceneView.SetTool(paint.Select)
		wt.Drag(t, ed, paint.Pointer{}, from, from.Add(fixed.V(2, -2)))
		wt.Equal(t, box.Size, size)
	}
}

func TestSelectTakesAnObjectInAnotherLevelAtOnce(t *testing.T) {
	ed := wt.Must(editor.New(t.TempDir()))
	ed.SceneView.Resize(image.Pt(800, 600))
	wt.OK(t, ed.NewWorld())
	village := wt.Must(ed.World.AddLevel("village", 4, 4, &fixed.Vec{}))
	wt.Must(ed.World.AddLevel("cave", 4, 4, new(fixed.V(4, 0))))
	wt.Must(ed.Objects.DrawRectangle(fixed.V(5, -1), fixed.V(6, -2)))
	wt.OK(t, ed.World.EditLevel(village))
	picksLevel := func(x, y float64) bool { return ed.World.OtherLevelAt(fixed.V(x, y)) != nil }
	ed.SceneView.SetTool(paint.Select)
	wt.Equal(t, [2]bool{picksLevel(5.5, -1.5), picksLevel(7.5, -3.5)}, [2]bool{false, true})
	ed.SceneView.SetTool(paint.Brush)
	wt.Equal(t, picksLevel(5.5, -1.5), true)
}
