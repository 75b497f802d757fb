package tiled

import (
	"bytes"
	"cmp"
	"image"
	"slices"

	"tilewright/world/format/reprint"
	"tilewright/world/panics"
	"tilewright/world/tile"
)

// cells encodes the cells of every tile layer, reusing the old file's text where it can.
func (w *writer) cells(m *node, numbers *gidEncoder) {
	encoders, infinite := make([]encoder, len(w.painted)), m.flag("infinite", false)
	usual := element("data", "encoding", "csv")
	if i := slices.IndexFunc(w.painted, func(p paintedLayer) bool { return p.node.child("data") != nil }); i >= 0 {
		usual = w.painted[i].node.child("data").clone()
	}
	var oldLayers []*node
	if w.old != nil {
		oldLayers = tileLayersIn(w.old.root)
	}
	layers, before := tileLayersIn(m), map[*node]*node{}
	for i, was := range reprint.PairUp(oldLayers, layers, elementKey) {
		if was >= 0 {
			before[layers[i]] = oldLayers[was]
		}
	}
	side := chunkSize(m, oldLayers)
	oneLine := w.old != nil && !bytes.Contains(bytes.TrimSpace(w.old.Text), []byte("\n"))
	panics.Parallel(len(encoders), len(encoders), func(_, i int) {
		n, size := w.painted[i].node, w.root.Size()
		if w.painted[i].dualOf != nil {
			size = n.size()
		}
		if n.child("data") == nil {
			n.add(usual.clone())
		}
		e, old := &encoders[i], before[n]
		*e = encoder{gidEncoder: numbers, cells: w.painted[i].cells, data: n.child("data"), json: !isXML(w.path), origin: w.origin}
		defer e.unpack.close()
		e.spacing = e.spacingAmong(append([]*node{old}, oldLayers...), oneLine)
		if !e.encodesLike(old) {
			old = nil
		}
		if !infinite && n.size() != size || !n.has("width") {
			n.setPair("width", "height", m.size())
		}
		switch box := (image.Rectangle{Max: size}); {
		case infinite:
			e.chunks(side, old.child("data").findAll("chunk"))
		case old != nil && old.size() == size:
			e.data.body = e.patchBlock(old.child("data").body, box)
		default:
			e.data.body = e.block(box)
		}
	})
	for i, e := range encoders {
		if len(e.turns) > 0 {
			w.unseen.add("the turns that Tiled lacks on this shape of map, in the cells", w.painted[i].node.get("name"))
		}
		addUnlessEmpty(w.metadataOf(w.painted[i].node), turnsKey, numbersOf(e.turns...))
	}
}

func tileLayersIn(m *node) []*node {
	return slices.DeleteFunc(slices.Collect(m.allLayers), func(n *node) bool { return n.tag != tileLayer })
}

// chunkSize returns the chunk size from the map's settings, or else that of its old chunks, or else Tiled's default.
func chunkSize(m *node, oldLayers []*node) image.Point {
	samples := []*node{m.child("editorsettings").child("chunksize")}
	for _, layer := range oldLayers {
		samples = append(samples, layer.child("data").child("chunk"))
	}
	for _, sample := range samples {
		if sample.size().In(image.Rect(4, 4, 1025, 1025)) {
			return sample.size()
		}
	}
	return image.Pt(chunkSide, chunkSide)
}

// encodesLike says whether a layer, which may be nil, has the same encoding and compression as the layer being
// written.
func (e *encoder) encodesLike(layer *node) bool {
	data := layer.child("data")
	return data != nil && data.get("encoding") == e.data.get("encoding") && data.get("compression") == e.data.get("compression")
}

// spacingAmong returns the spacing of the first of some layers that is encoded like the layer being written, or a
// default.
func (e *encoder) spacingAmong(layers []*node, oneLine bool) spacing {
	for _, layer := range layers {
		if !e.encodesLike(layer) {
			continue
		}
		for block, box := range blocks(layer) {
			return spacingOf(block.body, e.data.get("encoding"), box.Dx())
		}
	}
	if oneLine {
		return spacing{comma: ",", rowEnd: ","}
	}
	return usualSpacing(e.data.get("encoding"), e.json)
}

// chunks writes an infinite map's cells. It fills the chunks that the layer had, whatever their size and order, and
// adds new chunks for the tiles outside those.
func (e *encoder) chunks(side image.Point, old []*node) {
	add := func(box image.Rectangle, text []byte) {
		chunk := element("chunk")
		chunk.setPair("x", "y", box.Min)
		chunk.setPair("width", "height", box.Size())
		chunk.body = text
		e.data.add(chunk)
	}
	grid := wholeChunks(image.Rectangle{Max: e.cells.Size()}.Add(e.origin), side)
	old = slices.DeleteFunc(old, func(chunk *node) bool { return boxOf(chunk).Empty() || !boxOf(chunk).In(grid) })
	added := e.newChunks(side, old)
	for _, chunk := range old {
		box := boxOf(chunk)
		for len(added) > 0 && cmp.Or(added[0].Min.Y-box.Min.Y, added[0].Min.X-box.Min.X) < 0 {
			add(added[0], e.block(added[0]))
			added = added[1:]
		}
		add(box, e.patchBlock(chunk.body, box))
	}
	for _, box := range added {
		add(box, e.block(box))
	}
}

func boxOf(chunk *node) image.Rectangle {
	return image.Rectangle{Max: chunk.size()}.Add(chunk.pair("x", "y"))
}

// eachChunk yields, row by row, the chunks that a box touches.
func eachChunk(box image.Rectangle, side image.Point) func(func(image.Rectangle) bool) {
	all := wholeChunks(box, side)
	return func(yield func(image.Rectangle) bool) {
		for y := all.Min.Y; y < all.Max.Y; y += side.Y {
			for x := all.Min.X; x < all.Max.X; x += side.X {
				if !yield(image.Rectangle{Max: side}.Add(image.Pt(x, y))) {
					return
				}
			}
		}
	}
}

// newChunks lists the chunks that are needed for tiles outside all the old chunks.
func (e *encoder) newChunks(side image.Point, old []*node) (boxes []image.Rectangle) {
	covering := map[image.Rectangle][]image.Rectangle{}
	for _, chunk := range old {
		for box := range eachChunk(boxOf(chunk), side) {
			covering[box] = append(covering[box], boxOf(chunk))
		}
	}
	for box := range eachChunk(e.cells.Used().Add(e.origin), side) {
		if !slices.ContainsFunc(covering[box], box.In) && e.hasTiles(box, covering[box]) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// hasTiles says whether a box has any tile that is outside all of some other boxes.
func (e *encoder) hasTiles(box image.Rectangle, except []image.Rectangle) bool {
	if e.cells.Blank(box.Sub(e.origin)) {
		return false
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x, cell := range e.read(box, y) {
			if cell != tile.Empty && !slices.ContainsFunc(except, image.Pt(box.Min.X+x, y).In) {
				return true
			}
		}
	}
	return false
}
