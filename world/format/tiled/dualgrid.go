package tiled

import (
	"image"
	"slices"
	"strconv"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// A dual grid's pieces lie where four cells meet. They are written as a further layer, one cell larger each way and
// moved half a cell up and left, or as several where pieces overlap. The painted layer's metadata has a hash of each of
// those. As long as none has been changed in Tiled, opening the map drops them and restores the painted cells.

// cornerCells gives, for each pass after the first of a display.Layer, the cell that has that corner at its top left.
var cornerCells = [...]image.Point{{1, 1}, {0, 1}, {1, 0}, {0, 0}}

// dualGrids returns the pieces that a layer shows between its cells, from the bottom up.
func dualGrids(still *display.Layer) (levels []*tile.Grid) {
	var reader display.Reader
	size := still.Cells.Size()
	for pass := 1; pass < still.Passes(); pass++ {
		for y := range size.Y {
			for x, piece := range reader.Read(still, grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: size.X}, pass) {
				if piece == tile.Empty {
					continue
				}
				at := image.Pt(x, y).Add(cornerCells[pass-1])
				free := slices.IndexFunc(levels, func(level *tile.Grid) bool { return level.At(at) == tile.Empty })
				if free < 0 {
					free, levels = len(levels), append(levels, tile.NewGrid(size.Add(image.Pt(1, 1))))
				}
				levels[free].Write(at, []tile.Cell{tile.Plain(piece.Tile())})
			}
		}
	}
	return levels
}

// addDualLayers adds a layer for each level of pieces, just above the painted layer.
func (w *writer) addDualLayers(m *node, under paintedLayer, levels []*tile.Grid) {
	const topLeft = 3
	shift := w.look.Box(tile.Plain(0).AtCorner(topLeft)).Min.Sub(w.look.Box(tile.Plain(0)).Min)
	var layers []*node
	for i, cells := range levels {
		n, name := newLayer(tileLayer), under.node.get("name")+" dual grid"
		if i > 0 {
			name += " " + strconv.Itoa(i+1)
		}
		n.set("name", name)
		n.setPair("width", "height", cells.Size())
		for _, shared := range []string{"visible", "locked", "opacity", "tintcolor", "mode", "parallaxx", "parallaxy"} {
			n.change(shared, "", under.node.get(shared))
		}
		n.setNumber("offsetx", offsetOf(under.node).x+float64(shift.X), 0)
		n.setNumber("offsety", offsetOf(under.node).y+float64(shift.Y), 0)
		w.madeLayers[n], layers = name, append(layers, n)
		w.painted = append(w.painted, paintedLayer{node: n, layer: under.layer, cells: cells, dualOf: under.node})
	}
	eachLayer(m, pixels{}, func(layer, parent *node, _ pixels) {
		if layer == under.node {
			parent.children = slices.Insert(parent.children, slices.Index(parent.children, layer)+1, layers...)
		}
	})
}

// markDualLayers lists each dual layer, by id, in the metadata of its painted layer.
func (w *writer) markDualLayers() {
	for _, p := range w.painted {
		if p.dualOf == nil {
			continue
		}
		sum, row := uint64(0), make([]tile.Cell, p.cells.Size().X)
		for y := range p.cells.Size().Y {
			p.cells.ReadRow(y, row)
			for x, cell := range row {
				if cell != tile.Empty {
					set, _ := w.look.TilesetOf(cell.Tile())
					sum += tile.MixCell(uint64(cell.Tile()-set.First), image.Pt(x, y).Add(w.origin))
				}
			}
		}
		metadata := w.metadataOf(p.dualOf)
		*metadata = metadata.With(dualKey, metadata.Get(dualKey).With(p.node.get("id"), hashOf(sum)))
	}
}

// hashOfPieces hashes a layer's cells as markDualLayers does. It is null if they cannot be read.
func (r *reader) hashOfPieces(layer *node) field.Value {
	var unpack unpacker
	defer unpack.close()
	sum := uint64(0)
	for block, box := range blocks(layer) {
		source, err := unpack.open(layer.child("data"), block.body)
		if err != nil || checkBox(block, box.Inset(1)) != nil {
			return field.Value{}
		}
		gids, last, index := make([]uint32, box.Dx()), uint32(0), 0
		for y := box.Min.Y; y < box.Max.Y; y++ {
			if source.read(gids) != nil {
				return field.Value{}
			}
			for x, gid := range gids {
				if gid == 0 {
					continue
				}
				if gid != last {
					_, index = tilesetWith(r.tilesetNodes, gid)
					last = gid
				}
				sum += tile.MixCell(uint64(index)+uint64(gid&^gidMask), image.Pt(box.Min.X+x, y))
			}
		}
	}
	return hashOf(sum)
}

// dropDualLayers removes the dual layers of each painted layer, if they are all as they were written.
func (r *reader) dropDualLayers() {
	byID := indexBy(tileLayersIn(r.root), func(n *node) string { return n.get("id") })
	dropped := map[*node]bool{}
	for layer := range r.root.allLayers {
		hashes := r.metadata[layer].Get(dualKey)
		changed := func(id string) bool { return byID[id] == nil || !r.hashOfPieces(byID[id]).Equal(hashes.Get(id)) }
		if len(hashes.Keys) == 0 || slices.ContainsFunc(hashes.Keys, changed) {
			continue
		}
		r.hasDualGrid[layer] = true
		for _, id := range hashes.Keys {
			dropped[byID[id]] = true
		}
	}
	eachLayer(r.root, pixels{}, func(layer, parent *node, _ pixels) {
		if dropped[layer] {
			r.dropMadeLayer(parent, layer, layer.get("name"))
		}
	})
}
