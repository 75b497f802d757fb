package mapedit_test

import (
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
	"tilewright/world/game/rules"
	"tilewright/world/play"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func varints(numbers ...int) (data []byte) {
	for _, n := range numbers {
		data = binary.AppendVarint(data, int64(n))
	}
	return data
}

// painting spells out an order for one layer, or with "" for the map. A run is its way from the last one's end, a length and a cell.
func painting(layer string, kind tilemap.LayerType, runs ...[4]int) []byte {
	data := append(varints(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, len(layer)), layer...)
	data = append(data, varints(int(kind), min(len(layer), 1), 0, 0, len(runs))...)
	for _, r := range runs {
		data = append(data, varints(r[:]...)...)
	}
	return append(data, varints(0)...)
}

const tile3 = (3 + 1) * tile.TurnCount

const guarded = `{"name": "Level", "components": {
	"Tilemap": {"Image": "tiles.png", "Collision": "Tileset", "Tiles": ["0000", "0000", "0000"]},
	"MapEditor": {"MaxSize": [6, 6], "MaxNewLayers": 1, "LockedLayers": "Layer 1", "AllowCollisions": false}},
	"children": [{"name": "Layer 1", "components": {"Tilemap": {"Tiles": ["1"]}}}, {"name": "Fog", "components": {"Tilemap": {"LayerType": "FogOfWar", "Tiles": ["2"]}}}]},
	{"name": "Other", "components": {"Tilemap": {"Tiles": ["5"]}}}`

func (g game) send(data []byte) error {
	return g.Game.Send(play.Order{To: g.editor().Entity().ID(), Data: data})
}

func TestABadOrderIsIgnored(t *testing.T) {
	g, good := openScene(t, guarded), painting("", 0, [4]int{1, 1, 2, tile3})
	before := g.picture()
	for name, data := range map[string][]byte{
		"empty":            nil,
		"cut short":        good[:len(good)-1],
		"too long":         append(slices.Clone(good), 0),
		"no such verb":     append(varints(9), good[1:]...),
		"no such tile":     painting("", 0, [4]int{1, 1, 2, 1 << 20}),
		"no length":        painting("", 0, [4]int{1, 1, 2, tile3}, [4]int{0, 0, -1, tile3}),
		"far away":         painting("", 0, [4]int{1 << 40, 1, 2, tile3}),
		"too many cells":   painting("", 0, slices.Repeat([][4]int{{-tile.MaxSide, 0, tile.MaxSide, 0}, {-tile.MaxSide, 0, tile.MaxSide, tile3}}, mapedit.MaxCells/tile.MaxSide)...),
		"a huge count":     varints(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, mapedit.MaxCells),
		"a name not UTF-8": painting("\xff", 0, [4]int{1, 1, 2, tile3}),
		"a locked layer":   painting("Layer 1", 0, [4]int{0, 0, 9, tile3}),
		"fog":              painting("Fog", tilemap.FogOfWar, [4]int{0, 0, 1, 0}),
		"a collision":      varints(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, int(mapedit.Block)),
		"a smaller map":    varints(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0),
	} {
		g.did(g.send(data))
		if g.picture() != before || g.editor().CanUndo() {
			t.Fatalf("%s changed the map to\n%s", name, g.picture())
		}
	}
	g.did(g.send(good))
	g.want("Level", "0000 0330 0000")
}

func TestNoOrderGetsPastTheLimitsOrFailsAStep(t *testing.T) {
	g, random := openScene(t, guarded), rand.New(rand.NewPCG(7, 8))
	seeds := [][]byte{
		painting("", 0, [4]int{-3, 1, 20, tile3}, [4]int{-20, 3, 5, 0}), painting("Other", 1, [4]int{0, -2, 2, tile3}), painting("Layer 1", 0, [4]int{0, 0, 4, 0}),
		varints(0, 1, -9, -9, 30, 30, 0, 0, 2, 2, 0, 0), varints(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), varints(2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	}
	locked, other := wt.On[*tilemap.Tilemap](g.Editor, "Layer 1"), wt.On[*tilemap.Tilemap](g.Editor, "Other")
	first, pictures := g.level().CellCenter(image.Point{}), map[string]bool{}
	for range 3000 {
		data := slices.Clone(seeds[random.IntN(len(seeds))])
		for range random.IntN(3) {
			data[random.IntN(len(data))] = byte(random.IntN(1 << random.IntN(9)))
		}
		g.did(g.send(data))
		m, cell := g.level(), g.level().CellAt(first)
		if size := m.Size(); max(size.X, size.Y) > 6 || !image.Rect(0, 0, 4, 3).Add(cell).In(image.Rectangle{Max: size}) || len(m.Layers()) > 4 ||
			locked.Cells().Used() != image.Rect(0, 0, 1, 1).Add(cell) || locked.GetTile(cell) != 1 || !slices.Equal(other.Tiles(), []string{"5"}) {
			t.Fatalf("%v made\n%s", data, g.picture())
		}
		pictures[g.picture()] = true
	}
	if len(pictures) < 50 {
		t.Errorf("the orders made only %d maps", len(pictures))
	}
	last := g.Game.Hash()
	wt.OK(t, g.Game.Seek(1))
	wt.OK(t, g.Game.Seek(3000))
	wt.Equal(t, g.Game.Hash(), last)
}

func TestAPlayersRateOfChangeIsBounded(t *testing.T) {
	g := open(t, "", "")
	flood := func(cell int) []byte {
		return painting("", 0, slices.Insert(slices.Repeat([][4]int{{-tile.MaxSide, 0, tile.MaxSide, cell}}, mapedit.MaxCells/tile.MaxSide-1), 0, [4]int{0, 0, tile.MaxSide, cell})...)
	}
	g.did(g.send(flood(0)), g.send(flood(tile3)), g.send(flood(0)))
	wt.Equal(t, g.level().GetTile(image.Point{}), 3)
	wt.Fails(t, g.editor().PaintRect(0, 0, 9, 9, 1, 0, nil), "too many cells")
	wt.OK(t, g.Game.Step(mapedit.MaxCells>>16))
	g.did(g.send(flood(0)))
	wt.Equal(t, g.level().GetTile(image.Point{}), tile.None)
}

func TestANewLayerKeepsOffALockedOnesName(t *testing.T) {
	g := openScene(t, guarded)
	g.did(g.editor().Paint(image.Pt(1, 0), 2, 0, nil))
	wt.Equal(t, g.editor().Layers(), []string{"Level", "Layer 2"})
	g.want("Layer 2", ".2.. .... ....")
}

func TestRulesDressWhatPlayersPaint(t *testing.T) {
	home(t)
	dressed := func() game {
		g := open(t, "", "")
		wt.OK(t, g.Game.Stop(false))
		r := wt.Must(rules.AddLayer(g.level()))
		wt.Must(r.AddRule("", wt.JSON(`{"Pattern": ["? ? ?", "? . ?", "? 1 ?"], "Tiles": "7"}`)))
		wt.Must(r.AddRule("", wt.JSON(`{"Pattern": ["."], "Tiles": "6"}`)))
		wt.OK(t, g.Game.Start())
		return g
	}
	g, later := dressed(), dressed()
	e, before := g.editor(), g.picture()
	wt.Equal(t, e.Layers(), []string{"Level", "Props"})
	g.did(g.paint(-1, 1, 1, "Level"), e.Save("Dressed", false))
	g.want("Dressing", "7.... ..... 6....")
	later.did(later.editor().Load("Dressed"))
	wt.Equal(t, later.picture(), g.picture())
	g.did(e.Undo(), g.send(painting("Dressing", 0, [4]int{0, 0, 1, tile3})))
	wt.Equal(t, g.picture(), before)
	wt.Equal(t, strings.Count(before, "Dressing"), 1)
}
