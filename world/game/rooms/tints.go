package rooms

import (
	"image"
	"math"
	"slices"

	"tilewright/physics/tiles"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// colors go round the hues by the golden angle, so that rooms with near ids look unlike.
var colors = func() (all []field.Color) {
	const count, goldenAngle, opacity = 89, 2.39996, 96
	for i := range count {
		part := func(third float64) uint8 {
			return uint8(150 + 105*math.Cos(goldenAngle*float64(i)+third*2*math.Pi/3))
		}
		all = append(all, field.Color{R: part(0), G: part(1), B: part(2), A: opacity})
	}
	return all
}()

// tints is a layer of cells in which each cell of a closed room holds the index of that room's colour.
type tints struct {
	display.Layer
	// mapAppearance is the appearance of the map from which the layer's own was made.
	mapAppearance *display.Appearance
	chunks        []tinted
}

// tinted records what a chunk of the layer was last filled from.
type tinted struct {
	plan   *plan
	layout *layout
	// byLabel gives the cell to write for each label of the layout.
	byLabel []tile.Cell
}

// TintName implements stage.FloorTinter.
func (*WallRooms) TintName() string { return "Rooms" }

// TintedMap implements stage.FloorTinter.
func (w *WallRooms) TintedMap() *tilemap.Tilemap {
	if !w.Show || !w.Entity().Shown() {
		return nil
	}
	return w.Map()
}

// Tints is the layer that Show draws over the map. It is up to date only within the given box of cells.
func (w *WallRooms) Tints(cells image.Rectangle) display.Layer {
	x, t := w.tintedRooms(), &w.cache.tints
	if look := w.Map().Appearance(); t.mapAppearance != look {
		t.mapAppearance, t.Appearance = look, look.Swatches(colors)
	}
	if t.Cells == nil || t.Cells.Size() != x.plan.size {
		t.Cells, t.chunks = tile.NewGrid(x.plan.size), make([]tinted, len(x.chunks))
	}
	x.plan.eachChunkUnder(cells, func(i int) {
		if t.chunks[i].plan != x.plan {
			t.fill(x, i)
		}
	})
	return t.Layer
}

// tintedRooms is the index whose ids choose the colours. Outside play it has the ids that a game would start with,
// because those that were kept through edits are not saved.
func (w *WallRooms) tintedRooms() *index {
	if w.Scene().Recording() {
		return w.latest()
	}
	w.cache.game.update(w, nil)
	return &w.cache.game.index
}

// fill writes one chunk of the layer, unless its colours are already right.
func (t *tints) fill(x *index, i int) {
	c := &x.chunks[i]
	now, was := tinted{x.plan, c.layout, make([]tile.Cell, 1+len(c.ids))}, t.chunks[i]
	for n, id := range c.ids {
		if x.rooms[id].isClosed() {
			now.byLabel[n+1] = tile.Of(int(id)%len(colors), tile.AsDrawn)
		}
	}
	t.chunks[i] = now
	if now.layout == was.layout && slices.Equal(now.byLabel, was.byLabel) {
		return
	}
	box := tiles.ChunkBox(x.plan.key(i)).Intersect(t.Cells.Bounds())
	var row [chunkSide]tile.Cell
	for y := range box.Dy() {
		for n, label := range c.labels[y*chunkSide:][:chunkSide] {
			row[n] = now.byLabel[label]
		}
		t.Cells.Write(box.Min.Add(image.Pt(0, y)), row[:box.Dx()])
	}
}
