package conveyor_test

import (
	"image"
	"testing"
	"time"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

var everything = fixed.Box{Min: fixed.V(-99, -99), Max: fixed.V(99, 99)}

func drawn(f factory, area fixed.Box) []*stage.Item {
	return new(stage.Sorter).Sort(f.Scene(), area, func(*tilemap.Tilemap) bool { return false })
}

func figures(f factory) (list []stage.Drawable) {
	f.Drawables(everything, func(drawable stage.Drawable, _ fixed.Num) { list = append(list, drawable) })
	return list
}

func TestItemsTakeTheirColorsAndImages(t *testing.T) {
	f := build(t, four+`, "ShowBelts": false, "ItemColor": "#010203", "Items": "0 0 Deck 17|1 0 Decking|2 0 Report|3 0 Deck Red"`)
	wt.Image(t, f.Scene().Dir, "deck.png", 8, 16)
	wt.Set(t, f.Conveyor, "ItemImages", `["Deck: deck.png, Report: #FFA300", "", "Deck Red : #F00"]`)
	list := figures(f)
	var tints []string
	for _, drawable := range list {
		tints = append(tints, drawable.Tint.String())
	}
	wt.Equal(t, tints, []string{"#FFFFFF", "#010203", "#FFA300", "#FF0000"})
	wt.Equal(t, list[0].Box, fixed.Centered(fixed.V(.5, -.5), fixed.V(.25, .5)))
}

func TestABadImageRowIsMarkedAndKept(t *testing.T) {
	f := build(t, four+`, "ShowBelts": false, "Items": "0 0 Box"`)
	typed := []string{"Deck", "", "box : #f00,Ore: #123", "Report: #GG", "Lid: art/gone.png"}
	wt.OK(t, scene.Set(f.Conveyor, "ItemImages", field.TextsOf(typed)))
	wt.Equal(t, scene.Value(f.Conveyor, f.Type().Field("ItemImages")), field.TextsOf(typed))
	wt.Equal(t, figures(f)[0].Tint.String(), "#FF0000")
	var lines []string
	for _, cause := range causes(f.Conveyor) {
		lines = append(lines, cause[:len("ItemImages: line 1")])
	}
	wt.Equal(t, lines, []string{"ItemImages: line 1", "ItemImages: line 4", "ItemImages: line 5"})
	elsewhere := f.Scene().Context()
	elsewhere.Dir += "/art"
	wt.Equal(t, f.ItemImages.Encode(elsewhere), field.TextsOf(append(typed[:4:4], "Lid: gone.png")))
}

func TestItemsOnDiamondsDoNotOverlap(t *testing.T) {
	f := build(t, `"ShowBelts": false, "Spacing": 0.5, "Belts": "0 0 right|1 0 right", "Items": "0 0 A|0.5 0 B"`)
	wt.Set(t, f.Tilemap(), "Shape", `"Isometric"`)
	list := figures(f)
	wt.Equal(t, list[0].Box.Max.X, list[1].Box.Min.X)
}

func TestTunnelsHideItems(t *testing.T) {
	f := build(t, `"ShowBelts": false, "Spacing": 0.25, "Belts": "1 0 down|1 1 right under|1 2 down", "Items": "1 1 Over|1 1 Under"`)
	wt.Equal(t, len(figures(f)), 1)
	wt.Equal(t, f.ItemsAt(at(1, 1)), []string{"Over"})
	f.step(30)
	wt.Equal(t, len(figures(f)), 2)
}

func TestItemsGlideBetweenStepsAndRoundCorners(t *testing.T) {
	f := build(t, `"ShowBelts": false, "Speed": 3, "Belts": "0 0 right|1 0 down|1 1 down", "Items": "0 0 A"`)
	f.step(0)
	wt.Must(f.ed.Game.Advance(3 * time.Second / 144)) // Nothing moves before the first step.
	last := figures(f)[0].Box.Center()
	for frame := 3; frame < 94; frame++ { // At 144 Hz, a 48th of a cell each.
		wt.Must(f.ed.Game.Advance(time.Second / 144))
		now := figures(f)[0].Box.Center()
		if move := now.Sub(last).Length(); move < fixed.One/70 || move > fixed.One/47 {
			t.Fatalf("frame %d moved it %v", frame, move)
		}
		last = now
		if frame == 47 && now.Sub(fixed.V(1.375, -.625)).Length() > fixed.One/500 {
			t.Fatalf("halfway round the corner it is at %v", now)
		}
	}
}

func TestSortByYPutsItemsAmongTheWorkers(t *testing.T) {
	f := build(t, `"ShowBelts": false, "Belts": "0 0 down|0 2 down", "Items": "0 0 A|0 2 B"`,
		machine("Worker", 0, 1, `"Sprite": {}`), machine("Eye", 0, 0, `"Camera": {"SortByY": true}`))
	for _, c := range []struct {
		on   string
		want []string
	}{{"false", []string{"Level", "Level", "Level", "Worker"}}, {"true", []string{"Level", "Level", "Worker", "Level"}}} {
		wt.Set(t, f.Conveyor, "SortByY", c.on)
		var names []string
		for _, item := range drawn(f, everything) {
			names = append(names, item.Entity.Name())
		}
		wt.Equal(t, names, c.want)
	}
}

func TestOnlyWhatIsInViewIsDrawnAndOverTheLayers(t *testing.T) {
	f := build(t, `"Items": "1 0 A|900 0 B"`)
	wt.OK(t, f.LayPath([]image.Point{{0, 0}, {999, 0}}, image.Point{}, 0))
	layer := wt.Must(f.Tilemap().AddLayer())
	list := drawn(f, fixed.Box{Min: fixed.V(.1, -.9), Max: fixed.V(2.9, -.1)})
	wt.Equal(t, len(list), 2+3+1)
	wt.Equal(t, list[1].Map == layer, true)
}

func TestArrowsAndBeltTilesStepWithEachCell(t *testing.T) {
	f := build(t, `"MovingArrows": true, "BeltTiles": "Art", "Belts": "0 0 right|1 0 right 2|2 0 right 0.5"`,
		`{"name": "Art", "components": {"Tilemap": {"PlaceholderColors": ["#000"], "AnimatedTiles": "0-3", "Tiles": ["000"]}}}`)
	art := wt.On[*tilemap.Tilemap](f.ed, "Art")
	shown := func() []int { return []int{art.ShownTile(at(0, 0)), art.ShownTile(at(1, 0)), art.ShownTile(at(2, 0))} }
	still := figures(f)
	f.step(15)
	wt.Equal(t, shown(), []int{1, 2, 0})
	moved := figures(f)
	wt.Equal(t, []bool{moved[0].Picture == still[0].Picture, moved[1].Picture == still[1].Picture}, []bool{false, true})
	f.step(30)
	wt.Set(t, f.Conveyor, "Running", "false")
	f.step(20)
	wt.Equal(t, shown(), []int{3, 2, 1})
}
