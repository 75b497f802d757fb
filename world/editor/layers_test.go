package editor_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
)

const mixedLayers = `{"name": "Level", "components": {"Tilemap": {"Tiles": ["....", "...."]}}, "children": [
	{"name": "Roofs", "components": {"Tilemap": {"Order": 5}}},
	{"name": "Group", "children": [
		{"name": "Things", "components": {"ObjectLayer": {}}, "children": [{"name": "Box", "position": [1, -1], "components": {"Sprite": {}}}]},
		{"name": "Walls", "components": {"Tilemap": {}}}]},
	{"name": "Sky", "components": {"ImageLayer": {"Order": -3}}}]}`

func TestMovedLayersEndUpWhereTheyWerePutAndUndo(t *testing.T) {
	ed, random := wt.Open(t, mixedLayers), rand.New(rand.NewPCG(1, 2))
	first := ed.Art.Layers()
	wt.Equal(t, first[0].Name()+first[1].Name()+first[2].Name()+first[4].Name(), "SkyLevelThingsRoofs")
	for range 200 {
		want := ed.Art.Layers()
		from, to := random.IntN(len(want)), random.IntN(len(want))
		moved := want[from]
		want = slices.Insert(slices.Delete(want, from, from+1), to, moved)
		wt.OK(t, ed.Art.MoveLayer(moved, to))
		if !slices.Equal(ed.Art.Layers(), want) {
			t.Fatalf("%s did not go from %d to %d", moved.Name(), from, to)
		}
	}
	for ed.Undo() {
	}
	wt.Equal(t, slices.Equal(ed.Art.Layers(), first), true)
}

func TestEveryKindOfLayerHidesLocksAndFades(t *testing.T) {
	ed := wt.Open(t, mixedLayers)
	for _, e := range ed.Art.Layers() {
		layer := func() editor.Layer { l, _ := editor.LayerOf(e); return l }
		for percent := range 101 {
			wt.OK(t, layer().SetOpacity(percent))
			wt.Equal(t, layer().Opacity(), percent)
		}
		for _, on := range []bool{false, true} {
			wt.OK(t, layer().SetShown(on))
			wt.OK(t, layer().SetLocked(!on))
			wt.Equal(t, [2]bool{layer().Shown(), layer().Locked()}, [2]bool{on, !on})
		}
	}
}

func TestWhatIsOnALockedObjectLayerCannotBeSelectedOrAddedTo(t *testing.T) {
	ed := wt.Open(t, mixedLayers)
	things, _ := editor.LayerOf(ed.Scene.Find("Things"))
	for _, locked := range []bool{false, true} {
		wt.OK(t, things.SetLocked(locked))
		ed.SceneView.SelectEntitiesIn(fixed.V(.9, -.9), fixed.V(1.1, -1.1), false)
		wt.Equal(t, ed.Selected() == nil, locked)
		_, err := ed.Objects.DrawPoint(fixed.V(3, -1))
		wt.Equal(t, err != nil, locked)
	}
}
