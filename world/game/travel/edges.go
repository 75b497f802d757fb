package travel

import (
	"errors"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/level"
	"tilewright/world/scene"
)

// crossEdges takes the game to the next level of a world if a carried walker has walked off the current one into it.
func (t *session) crossEdges() error {
	if len(scene.All[*Carried](t.scene)) == 0 || t.game.Held() {
		return nil
	}
	box, bounded := t.box()
	if !bounded {
		return nil
	}
	for _, walker := range t.walking() {
		at := t.headingOf(walker)
		if box.Contains(at) || scene.Above[*Carried](walker) == nil {
			continue
		}
		next, shift, err := t.placeAt(at, box)
		switch {
		case err != nil:
			return err
		case next < 0:
		case t.isOpen(next, at.Add(shift)):
			return t.cross(next, at, shift)
		default: // Its walls are parked, so they could not stop the walker themselves.
			inner, now := box.Grown(-1), walker.Position()
			walker.SetPosition(fixed.Vec{X: min(max(now.X, inner.Min.X), inner.Max.X), Y: min(max(now.Y, inner.Min.Y), inner.Max.Y)})
		}
	}
	return nil
}

// box returns the extent of the current place, and whether that is a level of a world.
func (t *session) box() (fixed.Box, bool) {
	if l := t.levelOf(t.current()); l != nil {
		return l.Box(), true
	}
	m := t.mainMap()
	if m == nil || t.layout(t.current().file) == nil {
		return fixed.Box{}, false
	}
	return m.Bounds(), true
}

// headingOf is a walker's position. A grid mover cannot step off its map, so for one it is the cell that the keys press toward.
func (t *session) headingOf(walker *scene.Entity) fixed.Vec {
	mover := scene.Get[*gridmove.GridMovement](walker)
	if controlled, _ := steered(walker); mover == nil || !controlled || mover.Gliding || mover.Tilemap() == nil {
		return walker.Position()
	}
	on, cell := mover.Tilemap(), mover.Cell()
	press, _ := gridmove.Pressing(t.game.InputOf(walker))
	if way, steers := grid.Steer(on.Geometry(), cell, press, mover.Diagonal); steers {
		cell = grid.Stepped(on.Geometry(), cell, way.Step)
	}
	return on.CellCenter(cell)
}

// placeAt returns the level at a point outside the current one, which has a box, or -1 if there is none. shift converts
// positions to that level's, since one that is played from its own file has positions of its own.
func (t *session) placeAt(point fixed.Vec, box fixed.Box) (next int, shift fixed.Vec, err error) {
	here := t.current()
	if l := t.levelOf(here); l != nil {
		for _, i := range slices.Backward(t.levelsOf(here.main)) {
			if other := t.levelOf(t.places()[i]); other.Depth == l.Depth && other.Box().Contains(point) {
				return i, shift, nil
			}
		}
		return -1, shift, nil
	}
	layout, unit := t.layout(here.file), level.DefaultUnit
	own := layout.Entry(here.file)
	if width := box.Size().X.Floor(); width > 0 && int(own.Size.X) >= width {
		unit = int(own.Size.X) / width
	}
	toWorld := own.At.InWorld(unit).Sub(topLeft(box))
	entry := layout.At(point.Add(toWorld), own.Depth(), unit)
	if entry == nil || entry.File == here.file {
		return -1, shift, nil
	}
	if _, missing := t.scene.Loader.FS.Stat(string(entry.File)); missing != nil && t.scene.Loader.FS.IsOS() {
		return -1, shift, nil
	}
	if next, err = t.load(entry.File); err != nil {
		return -1, shift, err
	}
	t.peek(next, func() {
		if there, bounded := t.box(); bounded {
			shift = toWorld.Sub(entry.At.InWorld(unit)).Add(topLeft(there))
		}
	})
	return next, shift, nil
}

func topLeft(box fixed.Box) fixed.Vec { return fixed.Vec{X: box.Min.X, Y: box.Max.Y} }

// errRollBack makes scene.Do undo an edit that did not fail.
var errRollBack = errors.New("taken back")

// peek calls look with a place in play, and then takes that back.
func (t *session) peek(i int, look func()) {
	_ = t.scene.Do("", func() error {
		if _, err := t.switchTo(i, nil); err == nil {
			look()
		}
		return errRollBack
	})
}

// isOpen reports whether a point of a place is in its extent, and free of its map's walls.
func (t *session) isOpen(i int, point fixed.Vec) (open bool) {
	t.peek(i, func() {
		box, _ := t.box()
		m := t.mainMap()
		open = box.Contains(point) && (m == nil || m.IsWalkable(point))
	})
	return open
}

// cross enters a level that a walker has reached at a point. Whatever else is carried, and is not in that level, joins the walker.
func (t *session) cross(next int, at, shift fixed.Vec) error {
	from := map[*scene.Entity]fixed.Vec{}
	for _, e := range moving(carriedAmong(t.scene.Roots())) {
		from[e] = e.Position()
	}
	return t.enter(next, func(moved []*scene.Entity) {
		box, _ := t.box()
		for _, e := range moved {
			to := from[e].Add(shift)
			if !box.Contains(to) {
				to = at.Add(shift)
			}
			teleport(e, to)
		}
	})
}
