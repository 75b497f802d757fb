package editor

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/editor/worlds"
	"tilewright/world/game/level"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// LevelDrag is a drag in the World view. It moves a level, moves some of its edges, or draws the box of a new one.
type LevelDrag struct {
	world *World
	// Level is nil for a new level.
	Level *level.Level
	// edges is -1 for the left or top edge, 1 for the right or bottom, and 0 for neither. With none, the level moves.
	edges image.Point
	from  fixed.Vec
	was   fixed.Box
	move  *history.Gesture

	// Box is where the level would be if the drag ended now, and Cells is its cells, counted as they are at present.
	Box   fixed.Box
	Cells image.Rectangle
}

// BeginDrag starts a drag at a point, on a level or, with nil, on empty ground.
func (w *World) BeginDrag(l *level.Level, edges image.Point, from fixed.Vec) *LevelDrag {
	d := &LevelDrag{world: w, Level: l, edges: edges, from: from, was: fixed.Around(from), move: w.editor.Scene.History.Begin("Move Level")}
	if l != nil {
		d.was = l.Box()
	}
	d.Box = d.was
	return d
}

// Moves reports whether the drag moves a whole level.
func (d *LevelDrag) Moves() bool {
	return d.Level != nil && (d.edges == image.Point{} || d.Level.Map() == nil)
}

// To follows the pointer to a point. Edges snap to whole cells, and to those of other levels that are within reach.
func (d *LevelDrag) To(point fixed.Vec, reach fixed.Num) error {
	by := point.Sub(d.from)
	switch {
	case d.Level == nil:
		cell := d.world.cellSize()
		d.Box = fixed.Around(d.from.Add(d.snap(fixed.Around(d.from), reach)), point.Add(d.snap(fixed.Around(point), reach)))
		d.Cells.Max = image.Pt(nearestWhole(d.Box.Size().X.Div(cell.X)), nearestWhole(d.Box.Size().Y.Div(cell.Y)))
	case d.Moves():
		box := d.was.Moved(by)
		if box = box.Moved(d.snap(box, reach)); box != d.Box {
			d.Box = box
			return d.move.Replace(func() error { return d.world.MoveLevel(d.Level.Entity(), topLeft(box)) })
		}
	default:
		d.resize(by, reach)
	}
	return nil
}

func (d *LevelDrag) resize(by fixed.Vec, reach fixed.Num) {
	m, corner := d.Level.Map(), topLeft(d.was)
	if d.edges.X > 0 {
		corner.X = d.was.Max.X
	}
	if d.edges.Y > 0 {
		corner.Y = d.was.Min.Y
	}
	to := corner.Add(by)
	along := m.GridAt(to.Add(d.snap(fixed.Around(to), reach))).Sub(m.GridAt(corner))
	shift, size := image.Pt(nearestWhole(along.X), nearestWhole(along.Y)), m.Size()
	d.Cells = image.Rectangle{Max: size}
	moveEdge := func(edge, by, count int, first, end *int) {
		if edge < 0 {
			*first = min(by, count-1)
		} else if edge > 0 {
			*end = max(count+by, 1)
		}
	}
	moveEdge(d.edges.X, shift.X, size.X, &d.Cells.Min.X, &d.Cells.Max.X)
	moveEdge(d.edges.Y, shift.Y, size.Y, &d.Cells.Min.Y, &d.Cells.Max.Y)
	d.Cells.Min = m.Edges().Aligned(d.Cells.Min)
	d.Box = fixed.Around(m.Outline(d.Cells)...)
}

// snap returns how far to move a box so that an edge meets that of a nearby level, or else so that it lies on whole cells.
func (d *LevelDrag) snap(box fixed.Box, reach fixed.Num) fixed.Vec {
	var xs, ys []fixed.Num
	for _, other := range level.Touching(d.world.editor.Scene, box.Grown(reach), d.world.Depth()) {
		if near := other.Box(); other != d.Level {
			xs = append(xs, near.Min.X-box.Min.X, near.Min.X-box.Max.X, near.Max.X-box.Min.X, near.Max.X-box.Max.X)
			ys = append(ys, near.Min.Y-box.Min.Y, near.Min.Y-box.Max.Y, near.Max.Y-box.Min.Y, near.Max.Y-box.Max.Y)
		}
	}
	along := func(gaps []fixed.Num, at, cell fixed.Num) fixed.Num {
		if gaps = slices.DeleteFunc(gaps, func(gap fixed.Num) bool { return gap.Abs() > reach }); len(gaps) > 0 {
			return slices.MinFunc(gaps, func(a, b fixed.Num) int { return cmp.Compare(a.Abs(), b.Abs()) })
		}
		return cell*fixed.Num(nearestWhole(at.Div(cell))) - at
	}
	cell := d.world.cellSize()
	return fixed.Vec{X: along(xs, box.Min.X, cell.X), Y: along(ys, box.Max.Y, cell.Y)}
}

// End resizes the level or adds the new one. A move has been made already.
func (d *LevelDrag) End() error {
	switch size := d.Cells.Size(); {
	case d.Moves() || d.Cells.Empty() || d.Box == d.was:
		return nil
	case d.Level == nil:
		return d.world.addPicked(size, topLeft(d.Box))
	default:
		return d.world.ResizeLevel(d.Level.Entity(), size.X, size.Y, d.Cells.Min.X, d.Cells.Min.Y)
	}
}

// Cancel takes the drag back.
func (d *LevelDrag) Cancel() { d.move.Cancel() }

func topLeft(box fixed.Box) fixed.Vec { return fixed.Vec{X: box.Min.X, Y: box.Max.Y} }

// cellSize is the size of a new level's cells.
func (w *World) cellSize() fixed.Vec {
	if model := w.model(); model != nil && model.Map() != nil {
		return model.Map().Geometry().CellSize()
	}
	return fixed.Vec{X: fixed.One, Y: fixed.One}
}

// model is the level that a new one takes after, or nil.
func (w *World) model() *level.Level {
	if current := w.Current(); current != nil {
		return current
	}
	return worlds.Model(w.editor.Scene, nil)
}

// addPicked adds a level with a numbered name. In the World view it selects the level, and not its map.
func (w *World) addPicked(size image.Point, corner fixed.Vec) error {
	holder, err := w.AddLevel(w.FreeName(""), size.X, size.Y, &corner)
	if err == nil && w.Overview() {
		w.editor.Select(holder)
	}
	return err
}

// Beside returns the box of the same size that lies at one side of a level, and whether no other level is there. A side
// is a step of cells, such as (0, -1) for above.
func (w *World) Beside(l *level.Level, side image.Point) (box fixed.Box, free bool) {
	size := l.Box().Size()
	box = l.Box().Moved(fixed.Vec{X: size.X * fixed.Num(side.X), Y: -size.Y * fixed.Num(side.Y)})
	const margin = fixed.One / 100 // Levels that only meet the box are not in the way.
	return box, len(level.Touching(w.editor.Scene, box.Grown(-margin), l.Depth)) == 0
}

// AddBeside adds a level of the same size as another, at one of its sides. The World view then shows it.
func (w *World) AddBeside(e *scene.Entity, side image.Point) error {
	l, err := w.loaded(e)
	if err != nil {
		return err
	}
	size := newMapSize
	if m := l.Map(); m != nil {
		size = m.Size()
	}
	w.editor.Select(l.Entity())
	box, _ := w.Beside(l, side)
	if err := w.addPicked(size, topLeft(box)); err != nil || !w.Overview() {
		return err
	}
	return w.reveal(w.Current())
}

// AddNext adds a level at the first free side of the current one, or else beside the last, and brings it into view.
func (w *World) AddNext() (err error) {
	sides, current := []image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}, w.Current()
	free := slices.IndexFunc(sides, func(side image.Point) bool {
		if current == nil {
			return false
		}
		_, free := w.Beside(current, side)
		return free
	})
	if free >= 0 {
		err = w.AddBeside(current.Entity(), sides[free])
	} else {
		err = w.addPicked(newMapSize, w.besideLast(nil))
	}
	if err != nil {
		return err
	}
	return w.reveal(w.Current())
}

// reveal frames a level for painting or, in the World view, makes sure that it is in view.
func (w *World) reveal(l *level.Level) error {
	if !w.Overview() {
		return w.EditLevel(l.Entity())
	}
	if seen := w.editor.SceneView.View.Box(); seen.Union(l.Box()) != seen {
		w.FrameDepth()
	}
	return nil
}
