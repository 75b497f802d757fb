package brush

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/line"
	"tilewright/world/scene/history"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Stroke is one drag of the Brush tool. It paints as the pointer moves, and all that it paints is one undo step.
type Stroke struct {
	brush *Brush
	step  *history.Gesture
	// start and last are the cells where the stroke began and where it has got to. They move when the map grows.
	start, last image.Point
	// erased holds the cells that the Smart Brush has already taken a tile from.
	erased *cellSet
	// moved is true once the pointer has left the first cell.
	moved bool
	// painted is true once some of the stroke has been inside the selection.
	painted bool
}

// BeginStroke starts a stroke and paints its first cell. It returns no stroke if that fails.
func (b *Brush) BeginStroke(at Pointer) (*Stroke, error) {
	at = b.Aligned(at)
	step := at.Map.Scene().History.Begin(undoLabel("Brush", at.Erase))
	s := &Stroke{brush: b, step: step, start: at.Cell(), last: at.Cell(), erased: setOf()}
	if err := s.paint(at, s.batches(at, []image.Point{s.start})); err != nil {
		return nil, err
	}
	return s, nil
}

// InRange says whether two cells are near enough to be on one map.
func InRange(a, b image.Point) bool {
	return a.Sub(b).In(image.Rect(1-tile.MaxSide, 1-tile.MaxSide, tile.MaxSide, tile.MaxSide))
}

// Move paints every cell on the way to the pointer.
func (s *Stroke) Move(at Pointer) error {
	at = s.brush.Aligned(at)
	from, to := s.last, at.Cell()
	if to == from || !InRange(from, to) {
		return nil
	}
	s.last, s.moved = to, true
	return s.paint(at, s.batches(at, grid.Trace(at.Map.Geometry(), from, to)))
}

// End finishes the stroke. It fails if cells are selected and the stroke never touched them.
func (s *Stroke) End(at Pointer) error {
	b := s.brush
	defer b.nextSeed()
	if !s.moved && b.byEdges(at) { // A road is painted from cell to cell, so a click has painted nothing yet.
		if err := s.paint(at, [][]image.Point{{s.start}}); err != nil {
			return err
		}
	}
	if !s.painted && b.Selected(at.Map) != nil {
		return errOutside
	}
	return nil
}

// Cancel takes back all that the stroke has painted.
func (s *Stroke) Cancel() { s.step.Cancel() }

// PaintStroke paints a whole stroke through some cells. With Corners, each cell stands for its top left corner.
func (b *Brush) PaintStroke(m *tilemap.Tilemap, cells []image.Point, erase bool) error {
	b.prepare(m)
	var path []Pointer
	for i, cell := range cells {
		if err := line.CheckLength(cells[max(i-1, 0)], cell); err != nil {
			return err
		}
		at := Pointer{Map: m, At: m.CellCenter(cell), Erase: erase}
		at.onCorner = b.onCorners(at)
		path = append(path, at)
	}
	return m.Scene().Do(undoLabel("Brush", erase), func() error {
		if len(path) == 0 {
			return nil
		}
		stroke, err := b.BeginStroke(path[0])
		if err != nil {
			return err
		}
		for _, at := range path {
			if err := stroke.Move(at); err != nil {
				return err
			}
		}
		return stroke.End(path[len(path)-1])
	})
}

// batches splits the cells that the pointer passed into groups, each of which is painted as one Edit.
func (s *Stroke) batches(at Pointer, cells []image.Point) [][]image.Point {
	b := s.brush
	switch {
	case b.byEdges(at):
		return links(b.geometry, cells)
	case b.stampsWhole():
		cells = slices.CompactFunc(cells, func(x, y image.Point) bool { return b.stampBox(x, s.start) == b.stampBox(y, s.start) })
	case b.terrain == "" || b.size() > 1 || at.onCorner:
		return slices.Collect(slices.Chunk(cells, 2*tile.ChunkSide))
	}
	return slices.Collect(slices.Chunk(cells, 1))
}

// paint adds some batches of cells to the stroke's undo step: all of them, or after an error none.
func (s *Stroke) paint(at Pointer, batches [][]image.Point) error {
	var grown image.Point // This is how far the map's growth has moved its cells so far.
	err := s.step.Add(func() error {
		for _, cells := range batches {
			for i := range cells {
				cells[i] = cells[i].Add(grown)
			}
			edit := s.brush.strokeEdit(at, s.start.Add(grown), cells...)
			s.painted = s.painted || edit.hasCells()
			shift, err := edit.apply(s.erased)
			if err != nil {
				return err
			}
			grown = grown.Add(shift)
		}
		return nil
	})
	if err == nil {
		s.start, s.last = s.start.Add(grown), s.last.Add(grown)
	}
	return err
}

// strokeEdit returns the edit for some cells of a stroke that began at start. A whole stamp goes on the first cell only.
func (b *Brush) strokeEdit(at Pointer, start image.Point, cells ...image.Point) Edit {
	if b.byEdges(at) {
		return b.newEdit(at, pathShape, b.repeated(at, setOf(cells...), start), start)
	}
	if !b.stampsWhole() {
		return b.newEdit(at, pathShape, b.repeated(at, b.CellsUnder(cells), start), start)
	}
	corner := b.stampBox(cells[0], start).Min
	ops := b.perLayer(at, func(_ int, stamp placedStamp) paintOp {
		laid := stamp.moved(b.geometry, corner, tile.AsDrawn)
		op := paintOp{area: tile.Box(laid.box()), stamp: laid.Stamp, anchor: laid.corner}
		if laid.Size != stamp.Size { // On shifted rows the stamp no longer fills its box.
			covered := setOf()
			for _, t := range stamp.tilesAt(b.geometry, corner, tile.AsDrawn) {
				covered.add(t.at)
			}
			op.area = covered
		}
		return op
	})
	return b.newEdit(at, pathShape, ops, start)
}

// byEdges says whether a stroke paints the links between cells, as it does for a road, and not the cells.
func (b *Brush) byEdges(at Pointer) bool {
	t := b.terrainFor(at)
	return t != nil && t.ByEdges()
}

// stampBox is the box that the stamp covers when a stroke that began at start is over a cell. The first stamp is
// centered on start, and the others go side by side with it, so that they never smear.
func (b *Brush) stampBox(cell, start image.Point) image.Rectangle {
	box := image.Rectangle{Max: b.stamp.Size}
	first := start.Sub(box.Max.Sub(image.Pt(1, 1)).Div(2))
	return box.Add(cell.Sub(cell.Sub(first).Mod(box)))
}

// PreviewStroke shows what a stroke would paint under the pointer. The stroke is nil before the press.
func (b *Brush) PreviewStroke(at Pointer, stroke *Stroke) *Preview {
	cell := at.Cell()
	view, start := CellPreview(at), cell
	if stroke != nil {
		start = stroke.start
	}
	if stroke == nil || b.terrainFor(at) == nil { // A terrain's stroke already shows its own pieces.
		view = b.strokeEdit(at, start, cell).Preview()
	}
	switch {
	case at.onCorner:
		view.Outline, view.Points = image.Rectangle{}, []fixed.Vec{at.Map.CellCenter(cell).Add(toCorner(b.geometry))}
	case b.stampsWhole():
		if box := b.stampBox(cell, start); b.stamp.moved(b.geometry, box.Min, tile.AsDrawn).box() == box {
			view.Outline = box
		}
	case b.size() > 1 && !b.byEdges(at):
		view.Outline, view.OutlinedArea = image.Rectangle{}, b.CellsUnder([]image.Point{cell})
	}
	return view
}

// links lists the pairs of neighboring cells along a stroke. A diagonal step becomes two straight steps.
func links(g grid.Geometry, cells []image.Point) (pairs [][]image.Point) {
	for i := 1; i < len(cells); i++ {
		from, to := cells[i-1], cells[i]
		if step := grid.Step(g, from, to); step.X != 0 && step.Y != 0 {
			corner := grid.Stepped(g, from, image.Pt(step.X, 0))
			pairs = append(pairs, []image.Point{from, corner})
			from = corner
		}
		pairs = append(pairs, []image.Point{from, to})
	}
	return pairs
}
