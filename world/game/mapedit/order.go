package mapedit

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"
	"unicode/utf8"

	"tilewright/world/field/wire"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Limits on one edit, set above real use.
const (
	// MaxCells is the most cells, over all layers, that one edit or undo step changes.
	MaxCells = 1 << 21

	maxLayers    = 256
	maxLayerName = 1024
	maxOrder     = 30000
	// maxDistance is the furthest that a cell can be from Origin.
	maxDistance = 2 * tile.MaxSide
)

// edit is a change to the map. Its cells are counted from Origin, so it holds however the map grows meanwhile.
type edit struct {
	// grow is a box of cells that the map grows to hold first. Afterwards the map shrinks towards trim, unless that is
	// empty.
	grow, trim image.Rectangle
	layers     []layerEdit
	collisions []collisionChange
	// guarded is true for an undo or a redo. It changes only the cells and tiles that still have their "was" value.
	guarded bool
	// undoableByOthers is the box in which painting a cell with the tile that it already holds makes a claim. It is
	// not sent.
	undoableByOthers image.Rectangle
}

// layerAction is what an edit does to a layer itself.
type layerAction uint8

const (
	// keepLayer creates the layer only if it is missing and gets a tile.
	keepLayer layerAction = iota
	createLayer
	// dropLayer removes the layer if players added it and it ends up empty.
	dropLayer
)

type layerEdit struct {
	layerKey
	order  int
	action layerAction
	runs   []run
}

// run paints a strip of cells in a row with one tile. In a guarded edit, was is the tile that they must hold.
type run struct {
	tile.Strip
	was tile.Cell
}

func (d *edit) empty() bool {
	return d.grow.Empty() && d.trim.Empty() && len(d.layers)+len(d.collisions) == 0
}

func (d *edit) cells() (count int) {
	for _, l := range d.layers {
		for _, r := range l.runs {
			count += r.Count
		}
	}
	return count
}

// paintedBounds is the box round the cells that get a tile.
func (l *layerEdit) paintedBounds() (box image.Rectangle) {
	for _, r := range l.runs {
		if r.Cell != tile.Empty {
			box = box.Union(r.Box())
		}
	}
	return box
}

// orderKind is what an order asks for.
type orderKind uint8

const (
	editOrder orderKind = iota
	undoOrder
	redoOrder
	// cancelOrder undoes one stroke, with no redo.
	cancelOrder
)

// order is what a player sends to every machine: an edit, an undo, a redo or a cancel.
type order struct {
	kind orderKind
	// stroke is the same for the orders that make one undo step.
	stroke int
	edit
}

// noStroke is the stroke of an order that is an undo step by itself.
const noStroke = 0

func pack(c tile.Cell) int   { return (c.Tile()+1)*tile.TurnCount + int(c.Turn()) }
func unpack(n int) tile.Cell { return tile.Of(n/tile.TurnCount-1, tile.Turn(n%tile.TurnCount)) }

const lastPacked = (tile.Count+1)*tile.TurnCount - 1

func put(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendVarint(data, int64(n))
	}
	return data
}

func (o order) encode() []byte { return o.appendTo(put(nil, int(o.kind), o.stroke)) }

func (d *edit) appendTo(data []byte) []byte {
	for _, box := range []image.Rectangle{d.grow, d.trim} {
		data = put(data, box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	}
	data = put(data, len(d.layers))
	for _, l := range d.layers {
		data = append(put(data, len(l.name)), l.name...)
		data = put(data, int(l.kind), l.nth, l.order, int(l.action), len(l.runs))
		var end image.Point
		for _, r := range l.runs {
			data = put(data, r.At.X-end.X, r.At.Y-end.Y, r.Count, pack(r.Cell))
			if d.guarded {
				data = put(data, pack(r.was))
			}
			end = r.At.Add(image.Pt(r.Count, 0))
		}
	}
	data = put(data, len(d.collisions))
	for _, c := range d.collisions {
		data = put(data, c.tile, int(c.was), int(c.now))
	}
	return data
}

// readCount reads how many items follow. Each item takes at least leastBytes of the data, so a false count
// cannot ask for more memory than the data could fill.
func readCount(r *wire.Reader, most, leastBytes int) int {
	n := r.Int(0, most)
	if !r.Check(n*leastBytes <= r.Remaining()) {
		return 0
	}
	return n
}

func readBox(r *wire.Reader) image.Rectangle {
	corner := image.Pt(r.Int(-maxDistance, maxDistance), r.Int(-maxDistance, maxDistance))
	return image.Rect(0, 0, r.Int(0, maxDistance), r.Int(0, maxDistance)).Add(corner)
}

var errBadOrder = errors.New("not an order for a map editor")

func decodeOrder(data []byte) (order, error) {
	r := wire.NewReader(data, 0)
	o := order{kind: orderKind(r.Int(0, int(cancelOrder))), stroke: r.Int(0, 1<<30)}
	return o, o.read(r)
}

// read fills in the edit from the rest of the data, which may come from another machine.
func (d *edit) read(r *wire.Reader) error {
	d.grow, d.trim = readBox(r), readBox(r)
	cells := 0
	for range readCount(r, maxLayers, 1) {
		name := r.Bytes(readCount(r, maxLayerName, 1))
		r.Check(utf8.Valid(name))
		l := layerEdit{
			layerKey: layerKey{string(name), tilemap.LayerType(r.Int(0, int(tilemap.FogOfWar))), r.Int(0, maxLayers)},
			order:    r.Int(-maxOrder, maxOrder), action: layerAction(r.Int(0, int(dropLayer))),
		}
		r.Check(!slices.ContainsFunc(d.layers, func(earlier layerEdit) bool { return earlier.layerKey == l.layerKey }))
		var end image.Point
		l.runs = make([]run, readCount(r, MaxCells, 4))
		for i := range l.runs {
			at := end.Add(image.Pt(r.Int(-maxDistance-end.X, maxDistance-end.X), r.Int(-maxDistance-end.Y, maxDistance-end.Y)))
			l.runs[i].Strip = tile.Strip{At: at, Count: r.Int(1, tile.MaxSide), Cell: unpack(r.Int(0, lastPacked))}
			if d.guarded {
				l.runs[i].was = unpack(r.Int(0, lastPacked))
			}
			end = at.Add(image.Pt(l.runs[i].Count, 0))
			cells += l.runs[i].Count
		}
		d.layers = append(d.layers, l)
	}
	for range readCount(r, tile.Count, 3) {
		d.collisions = append(d.collisions, collisionChange{r.Int(0, tile.Count-1), Collision(r.Int(0, int(SlopeDown))), Collision(r.Int(0, int(SlopeDown)))})
	}
	if r.End() != nil || cells > MaxCells {
		return errBadOrder
	}
	return nil
}

// phases splits an edit that trims the map in two: first the erasing and trimming, then the rest. That way the map
// never has to hold its old cells and its new cells at once.
func (d edit) phases() []edit {
	if d.trim.Empty() {
		return []edit{d}
	}
	clearing := edit{trim: d.trim}
	rest := edit{grow: d.grow, collisions: d.collisions}
	for _, l := range d.layers {
		erased, painted := l, l
		erased.runs = slices.DeleteFunc(slices.Clone(l.runs), func(r run) bool { return r.Cell != tile.Empty })
		painted.runs = slices.DeleteFunc(slices.Clone(l.runs), func(r run) bool { return r.Cell == tile.Empty })
		if l.action != createLayer {
			clearing.layers = append(clearing.layers, erased)
		}
		if l.action != dropLayer {
			rest.layers = append(rest.layers, painted)
		}
	}
	return []edit{clearing, rest}
}

// split cuts an edit into smaller edits that each fit in a number of bytes, and together do the same.
func (d edit) split(bytes int) []edit {
	if len(d.appendTo(nil)) <= bytes {
		return []edit{d}
	}
	first, second := edit{grow: d.grow}, edit{trim: d.trim}
	switch half := len(d.layers) / 2; {
	case len(d.layers) == 0:
		first.collisions, second.collisions = d.collisions[:len(d.collisions)/2], d.collisions[len(d.collisions)/2:]
	case len(d.collisions) > 0:
		first.collisions, second.layers = d.collisions, d.layers
	case half > 0:
		first.layers, second.layers = d.layers[:half], d.layers[half:]
	default:
		top, bottom := d.layers[0], d.layers[0]
		top.runs, bottom.runs = top.runs[:len(top.runs)/2], top.runs[len(top.runs)/2:]
		first.layers, second.layers = []layerEdit{top}, []layerEdit{bottom}
	}
	return append(first.split(bytes), second.split(bytes)...)
}
