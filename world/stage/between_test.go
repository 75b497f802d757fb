package stage_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

const frameAt144 = time.Second / 144

func drawnOf(ed *editor.Editor, name string) (items []*stage.Item) {
	for _, item := range new(stage.Sorter).Sort(ed.Scene, fixed.Centered(fixed.Vec{}, fixed.V(999, 999)), nil) {
		if item.Entity.Name() == name {
			items = append(items, item)
		}
	}
	return items
}

const chase = `{"name": "Runner", "components": {"Sprite": {}, "Tween": {"MoveBy": [60, 0], "TurnBy": 900, "Seconds": 10, "Ease": "Linear"}},
		"children": [{"name": "Hat", "position": [0, 1], "components": {"Sprite": {}}}]},
	{"name": "Eye", "components": {"Camera": {"Follow": "Runner", "WholePixelZoom": false}}},
	{"name": "Mark", "position": [90, 5], "components": {"Health": {}, "Collider": {}}},
	{"name": "Gun", "position": [0, 5], "components": {"Turret": {"Target": "Mark", "Interval": 0.05, "Range": 100, "ShotSpeed": 6}}}`

func TestEachFrameMovesThingsEquallyFar(t *testing.T) {
	for name, x := range map[string]func(*editor.Editor) float64{
		"an entity": func(ed *editor.Editor) float64 { return drawnOf(ed, "Runner")[0].Box.Center().X.Float() },
		"its child": func(ed *editor.Editor) float64 { return drawnOf(ed, "Hat")[0].Box.Center().X.Float() },
		"a shot":    func(ed *editor.Editor) float64 { return drawnOf(ed, "Gun")[0].Box.Center().X.Float() },
		"a camera": func(ed *editor.Editor) float64 {
			return stage.WindowViewport(ed.Scene, image.Pt(320000, 180000)).View.Box().Center().X.Float()
		},
		"a rotation": func(ed *editor.Editor) float64 {
			axes := drawnOf(ed, "Runner")[0].Axes
			return math.Atan2(float64(axes.RightY), float64(axes.RightX)) * 180 / math.Pi / 15
		},
	} {
		for _, speed := range []float64{1, .1} {
			ed := wt.Open(t, chase)
			wt.OK(t, ed.Game.Start())
			wt.OK(t, ed.Game.Step(10))
			wt.Must(ed.Game.Advance(time.Second / 50))
			wt.OK(t, ed.Game.Time.SetScale(speed))
			for frame := range 100 {
				before := x(ed)
				wt.Must(ed.Game.Advance(frameAt144))
				if moved := x(ed) - before; math.Abs(moved-6*speed/144) > .0003 {
					t.Fatalf("at speed %v, %s moves %v in frame %d", speed, name, moved, frame)
				}
			}
		}
	}
}

func TestDrawingBetweenStepsChangesNoHash(t *testing.T) {
	drawn, stepped := wt.Open(t, chase), wt.Open(t, chase)
	wt.OK(t, drawn.Game.Start())
	wt.OK(t, stepped.Game.Start())
	for range 200 {
		wt.OK(t, stepped.Game.Step(wt.Must(drawn.Game.Advance(frameAt144))))
		drawnOf(drawn, "Runner")
		wt.Equal(t, drawn.Game.Hash(), stepped.Game.Hash())
	}
	wt.OK(t, drawn.Game.Rewind(7))
	wt.Equal(t, drawn.Scene.Find("Hat").DrawnPosition(), drawn.Scene.Find("Hat").Position())
}

func TestAJumpIsNeverDrawnPartOfTheWay(t *testing.T) {
	for act, jumps := range map[string]bool{
		`e.Position = (0.5, 0)`:                        false,
		`e.Position = (1, 0)`:                          true,
		`e.Teleport((0.5, 0))`:                         true,
		`e.Parent = Find("Cart")`:                      true,
		`Game.Load("next.scene.json", at = "Arrival")`: true,
	} {
		dir := t.TempDir()
		wt.Write(t, dir, "next.scene.json", `{"entities": [{"name": "Arrival", "position": [0.5, 0]}]}`)
		wt.Write(t, dir, "it.star", "def Update(self):\n    e = Find(\"It\")\n    if Time.Steps == 3:\n        "+act+"\n")
		ed := wt.OpenIn(t, dir, `{"name": "Cart", "position": [0.5, 0]}, {"name": "It", "components": {"Carried": {}, "Script": {"File": "it.star"}}}`)
		wt.OK(t, ed.Game.Start())
		e, between := ed.Scene.Find("It"), false
		for range 200 {
			wt.Must(ed.Game.Advance(frameAt144))
			between = between || e.DrawnPosition() != e.Position()
		}
		if between == jumps || e.LocalPosition().X == 0 && e.Parent() == nil {
			t.Errorf("after %s it is at %v, and was drawn part of the way: %v", act, e.Position(), between)
		}
	}
}

func TestASpriteIsPickedWhereItIsTurnedAndScaledTo(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 50 {
		degrees, wide, tall, pivot := random.IntN(720)-360, float64(random.IntN(9))-3.5, float64(random.IntN(9))-3.5, float64(random.IntN(5))/4
		ed := wt.Open(t, fmt.Sprintf(`{"name": "It", "position": [1, 2], "components": {"Sprite": {"Rotation": %d, "Scale": [%v, %v], "Pivot": [%v, 1]}}}`, degrees, wide, tall, pivot))
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		for range 50 {
			across, up := 2*random.Float64()-.5, 2*random.Float64()-.5
			x, y := (across-pivot)*wide, up*tall
			picked := stage.ViewContext{}.Pick(ed.Scene, fixed.V(1+x*cos+y*sin, 2+y*cos-x*sin))
			wt.Equal(t, picked != nil, min(across, up) > 0 && max(across, up) < 1)
		}
	}
}

func TestTheEditorRotatesAndFlipsASpritesPicture(t *testing.T) {
	ed := wt.Open(t, `{"name": "It", "components": {"Sprite": {"Rotation": 20, "Scale": [3, 1], "Pivot": [0, 1]}}}`)
	ed.Select(ed.Scene.Find("It"))
	// edge goes along the top of the picture as the artist drew it, from left to right.
	edge := func() fixed.Vec {
		drawable := wt.On[*stage.Sprite](ed, "It").Drawable(fixed.Vec{})
		corners := drawable.Corners()
		if drawable.FlipX {
			return corners[0].Sub(corners[1])
		}
		return corners[1].Sub(corners[0])
	}
	x, y := edge().Floats()
	wt.OK(t, ed.Objects.Rotate(90*fixed.One))
	wt.Near(t, edge(), y, -x, 1e-4)
	wt.OK(t, ed.Objects.Flip(false))
	wt.Near(t, edge(), -y, -x, 1e-4)
	wt.OK(t, ed.Objects.Flip(true))
	wt.Near(t, edge(), -y, x, 1e-4)
	for range 3 {
		ed.Undo()
	}
	wt.Equal(t, scene.Get[*stage.Sprite](ed.Scene.Find("It")).Rotation, 20*fixed.One)
}
