package editor_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// placingGuards is an emptyLevel with the class Guard in hand.
func placingGuards(t testing.TB, shape string) *editor.Editor {
	ed := emptyLevel(t, shape)
	wt.OK(t, ed.Types.DefineClass("Guard", field.Rows{"friend: object", "boss: object", "route: path", "post: point", "hp: int = 3"}))
	wt.OK(t, ed.Objects.SetClass("Guard"))
	ed.SceneView.SetTool(paint.PlaceObject)
	return ed
}

func propertyOf(e *scene.Entity, name string) string {
	_, found := scene.Get[*mapobject.Properties](e).All().Find(name)
	return found.Value
}

func TestOneClickPlacesAnObjectWhereItsGhostIs(t *testing.T) {
	for _, shape := range mapShapes {
		for _, tile := range []int{-1, 1} {
			ed := placingGuards(t, shape)
			wt.OK(t, ed.Types.SetTile("Guard", tile))
			center := ed.Tilemap().CellCenter(image.Pt(2, 3))
			at, cellSize := center.Add(fixed.V(.1, -.05)), ed.Tilemap().Geometry().CellSize()
			ghost := ed.SceneView.Painter.Sketch(paint.Pointer{At: at})
			clickEach(t, ed, at)
			o := scene.Get[*mapobject.MapObject](ed.Selected())
			wt.Equal(t, o.Outline(), ghost.Outline)
			wt.Equal(t, len(ghost.Drawables) == 1, tile >= 0)
			wt.Equal(t, o.Class == "Guard" && o.Contains(center), true)
			if tile < 0 && shape != "Oblique" { // With no size of its own, a shape fills the box round an upright cell.
				wt.Equal(t, fixed.Around(o.Outline()...).Size(), cellSize)
			}
		}
	}
}

func TestThePlaceToolMovesItsOwnKindAndDeletesWithShift(t *testing.T) {
	ed := placingGuards(t, "Square")
	a, b := fixed.V(1.5, -1.5), fixed.V(4.5, -2.5)
	clickEach(t, ed, a, a)
	wt.Drag(t, ed, paint.Pointer{}, a, b)
	wt.Equal(t, describeObject(ed), "Objects/Guard{64 32} {16 16} []")
	wt.Drag(t, ed, paint.Pointer{Shift: true}, b)
	wt.Equal(t, ed.History()[1:], []string{"Add Guard", "Move Guard", "Delete Guard"})

	wt.OK(t, ed.Types.SetMost("Guard", 1))
	wt.Must(ed.Objects.Place(a))
	_, err := ed.Objects.Place(b)
	wt.Fails(t, err, "at most 1")
	wt.Fails(t, ed.Objects.SetClass("Guarrd"), "Guard")
}

func TestAPrefabIsPlacedOnACellsCenter(t *testing.T) {
	ed := emptyLevel(t, "Hex")
	center, prefab := ed.Tilemap().CellCenter(image.Pt(1, 1)), field.Path(ed.Scene.Dir+"/Bat"+scene.PrefabExtension)
	wt.OK(t, wt.Must(ed.Create.Sprite("", nil)).MakePrefab(prefab))
	wt.OK(t, ed.Objects.SetPrefab(prefab))
	e := wt.Must(ed.Objects.Place(center.Add(fixed.V(.2, .1))))
	wt.Equal(t, fmt.Sprint(e.Parent().Name(), e.Position(), e.Prefab()), fmt.Sprint("Objects", center, prefab))
}

func TestLinksFillInOrderAndAListGrows(t *testing.T) {
	ed := placingGuards(t, "Square")
	wt.OK(t, ed.Types.AddField("Guard", "squad: list object"))
	var all []*scene.Entity
	for x := range 5 {
		all = append(all, wt.Must(ed.Objects.Place(fixed.V(float64(x)+.5, -.5))))
	}
	for _, target := range append(all[1:], all[4]) {
		wt.OK(t, ed.Objects.Link(all[0], target, ""))
	}
	get := func(name string) string {
		return scene.Get[*mapobject.Properties](all[0]).Get(name, field.Value{}).Text
	}
	wt.Equal(t, []string{get("friend"), get("boss"), get("squad.0"), get("squad.1"), get("squad.2")}, []string{"Guard 2", "Guard 3", "Guard 4", "Guard 5", ""})
	wt.Fails(t, ed.Objects.Link(all[0], all[1], "hp"), "cannot hold a link")
}

func TestAPathIsDrawnByClicksAndReshapedByHandles(t *testing.T) {
	ed := placingGuards(t, "Square")
	guard, painter := wt.Must(ed.Objects.Place(fixed.V(1.5, -1.5))), ed.SceneView.Painter
	painter.DrawRoute(guard, "route")
	clickEach(t, ed, fixed.V(3.4, -1.4), fixed.V(3.6, -5.6), fixed.V(3.6, -5.6))
	painter.DrawRoute(guard, "post")
	clickEach(t, ed, fixed.V(.5, -6.5))
	wt.Equal(t, painter.Unfinished(), false)
	wt.Equal(t, []string{propertyOf(guard, "route"), propertyOf(guard, "post")}, []string{"40, 8; 40, 72", "-8, 88"})

	ed.SceneView.SetTool(paint.Select)
	wt.Drag(t, ed, paint.Pointer{}, fixed.V(3.5, -3.5), fixed.V(6.3, -3.3))
	wt.Drag(t, ed, paint.Pointer{}, fixed.V(3.5, -5.5), fixed.V(2.3, -5.3))
	wt.OK(t, painter.RightClick(paint.Pointer{At: fixed.V(3.5, -1.5)}))
	wt.Equal(t, propertyOf(guard, "route"), "88, 40; 24, 72")
	wt.Equal(t, ed.Objects.Marks().Paths[0].Points, []fixed.Vec{fixed.V(1.5, -1.5), fixed.V(6.5, -3.5), fixed.V(2.5, -5.5)})
	wt.OK(t, ed.Objects.Flip(false))
	wt.Equal(t, propertyOf(guard, "route"), "-72, 40; -8, 72")
	ed.Undo()
	wt.Equal(t, propertyOf(guard, "route"), "88, 40; 24, 72")
}

func TestDrawingAPathShowsItsNextLine(t *testing.T) {
	ed := placingGuards(t, "Square")
	guard, painter := wt.Must(ed.Objects.Place(fixed.V(1.5, -1.5))), ed.SceneView.Painter
	painter.DrawRoute(guard, "route")
	wt.Equal(t, painter.Sketch(paint.Pointer{At: fixed.V(3.4, -1.4)}).Outline, []fixed.Vec{fixed.V(1.5, -1.5), fixed.V(3.5, -1.5)})
	clickEach(t, ed, fixed.V(3.4, -1.4))
	wt.Equal(t, painter.Sketch(paint.Pointer{At: fixed.V(3.6, -5.6)}).Outline, []fixed.Vec{fixed.V(3.5, -1.5), fixed.V(3.5, -5.5)})
}

func TestPixelPositionsAreThoseOfTheSavedFile(t *testing.T) {
	for _, shape := range mapShapes {
		ed := placingGuards(t, shape)
		guard := wt.Must(ed.Objects.Place(fixed.V(1.5, -1.5)))
		wt.OK(t, ed.Objects.MoveToPixels(guard, fixed.V(37, 21)))
		wt.Equal(t, wt.Must(ed.Objects.PixelsOf(guard)), fixed.V(37, 21))
		file := ed.Scene.Dir + "/m.tmx"
		wt.OK(t, ed.Save(field.Path(file)))
		if text := string(wt.Must(ed.Scene.Loader.FS.ReadText(file))); !strings.Contains(text, `x="37" y="21"`) {
			t.Errorf("%s: the file has another position:\n%s", shape, text)
		}
	}
}

func TestPixelPositionsFollowTheFileWhenTheMapGrows(t *testing.T) {
	ed := wt.Must(editor.New(t.TempDir()))
	file := wt.Write(t, ed.Scene.Dir, "m.tmx", `<map width="1" height="1" tilewidth="16" tileheight="16"><layer name="Level" width="1" height="1"><data encoding="csv">0</data></layer>
		<objectgroup name="Things" offsetx="5" offsety="0"><object id="1" name="It" x="3" y="4"/></objectgroup></map>`)
	wt.OK(t, ed.Open(file))
	wt.Equal(t, wt.Must(ed.Objects.PixelsOf(ed.Scene.Find("It"))), fixed.V(3, 4))
	wt.Must(ed.Tilemap().Grow(image.Rect(-2, 0, 0, 1)))
	wt.OK(t, ed.Save(""))
	wt.Equal(t, strings.Contains(string(wt.Must(ed.Scene.Loader.FS.ReadText(string(file)))), `x="35" y="4"`), true)
	wt.Equal(t, wt.Must(ed.Objects.PixelsOf(ed.Scene.Find("It"))), fixed.V(35, 4))
}

func TestLinkingAndFindingReachAcrossLevelsAndDepths(t *testing.T) {
	ed := wt.Must(editor.New(t.TempDir()))
	ed.SceneView.Resize(image.Pt(800, 600))
	wt.OK(t, ed.NewWorld())
	wt.OK(t, ed.Types.DefineClass("Door", field.Rows{"to: object"}))
	wt.OK(t, ed.Objects.SetClass("Door"))
	at := fixed.V(1.5, -1.5)
	wt.Must(ed.World.AddLevel("village", 4, 4, &fixed.Vec{}))
	ed.World.ShowDepth(-1)
	wt.Must(ed.World.AddLevel("cave", 4, 4, &fixed.Vec{}))
	wt.Must(ed.Objects.Place(at)).SetName("Way Out")
	ed.World.ShowDepth(0)
	wt.Must(ed.Objects.Place(at)).SetName("Way In")
	wt.Equal(t, len(ed.Objects.Marks().Names), 1)

	ed.SceneView.SetTool(paint.Link)
	for _, depth := range []int{0, -1} {
		ed.World.ShowDepth(depth)
		ed.World.Stream(fixed.Centered(at, at), time.Minute)
		clickEach(t, ed, at)
	}
	file := field.Path(ed.Scene.Dir + "/game.world")
	wt.OK(t, ed.Save(file))
	wt.OK(t, ed.Open(file))
	found := wt.Must(ed.Objects.Find("Door"))
	wt.Equal(t, []string{found[0].Level, found[1].Level}, []string{"village", "cave"})
	door := wt.Must(ed.Objects.GoTo(found[0]))
	wt.Equal(t, scene.Get[*mapobject.Properties](door).Get("to", field.Value{}).Text, "Way Out")
	wt.Must(ed.Objects.GoTo(found[1]))
	wt.Equal(t, ed.World.Depth(), -1)
}

// BenchmarkObjectMarks measures one frame of dragging an object among many, without the drawing.
func BenchmarkObjectMarks(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			objects := make([]string, count)
			for i := range objects {
				objects[i] = fmt.Sprintf(`{"name": "Guard", "id": %d, "position": [%d, %d], "components": {"MapObject": {}, "Properties": {"Rows": ["friend: object = %d"]}}}`,
					i+1, i%100, -i/100, (i+1)%count+1)
			}
			ed := wt.Open(b, `{"name": "Objects", "components": {"ObjectLayer": {}}, "children": [`+strings.Join(objects, ",")+`]}`)
			ed.SceneView.SetTool(paint.Select)
			at := paint.Pointer{At: fixed.V(.5, -.5)}
			wt.OK(b, ed.SceneView.Painter.Press(at))
			for b.Loop() {
				at.At.X += fixed.One
				wt.OK(b, ed.SceneView.Painter.Move(at))
				wt.Equal(b, len(ed.Objects.Marks().Arrows), count)
			}
		})
	}
}
