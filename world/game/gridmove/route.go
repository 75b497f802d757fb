package gridmove

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/scene"
)

// WalkTo starts a walk to a cell by a shortest path. If there is no path, it returns false and changes nothing.
func (m *GridMovement) WalkTo(goal image.Point) (bool, error) {
	switch {
	case m.Tilemap() == nil:
		return false, errNoMap
	case !m.Scene().Recording():
		return false, errors.New("a mover walks only during play; call Game.Start() first")
	}
	b := m.snapToCell()
	if b == nil || !m.plan(b, goal) {
		return false, nil
	}
	m.leavePatrol()
	return true, nil
}

// Follow starts a walk along some cells, the first of which is the mover's own. If the walls change, the mover finds
// its own path.
func (m *GridMovement) Follow(cells []image.Point) {
	if b := m.snapToCell(); b != nil {
		m.setRoute(b, cells)
	}
}

// Stop ends a walk at the cell that the mover is stepping into.
func (m *GridMovement) Stop() {
	m.leavePatrol()
	m.halt()
}

func (m *GridMovement) leavePatrol() {
	if patrol := m.siblings().patrol; patrol != nil && patrol.Underway {
		scene.Modify(patrol, func() { patrol.Underway = false })
	}
}

func (m *GridMovement) halt() {
	if m.Walking {
		boards := currentBoards(m.Scene())
		scene.Modify(m, func() { m.Walking, m.Route = false, "" })
		boards.acceptChanges()
	}
}

// plan finds a path to a goal and makes it the mover's route. It says whether there is one.
func (m *GridMovement) plan(b *Board, goal image.Point) bool {
	cells := b.Paths(m).Find(m.cache.cell, goal, m.Diagonal)
	if cells != nil {
		m.setRoute(b, cells)
	}
	return cells != nil
}

// wallDigest is a hash of the walls that block a mover. It is short enough to be stored exactly in a number field.
func (b *Board) wallDigest(m *GridMovement) int { return int(b.Paths(m).Digest() >> 33) }

// encodeRoute writes the steps between some cells as text, with one digit for each step.
func (b *Board) encodeRoute(cells []image.Point) string {
	route := make([]byte, len(cells)-1)
	for i := range route {
		step := grid.Step(b.Geometry, cells[i], cells[i+1])
		route[i] = byte('0' + 3*(step.Y+1) + step.X + 1)
	}
	return string(route)
}

func (m *GridMovement) setRoute(b *Board, cells []image.Point) {
	scene.Modify(m, func() {
		m.Walking, m.Goal.Point, m.Route, m.Walls = true, cells[len(cells)-1], b.encodeRoute(cells), b.wallDigest(m)
	})
	b.all.acceptChanges()
}

// stepOf decodes one digit of a route.
func stepOf(digit byte) image.Point { return image.Pt(int(digit-'0')%3-1, int(digit-'0')/3-1) }

func (m *GridMovement) routeCells(b *Board) []image.Point {
	cells := append(make([]image.Point, 0, len(m.Route)+1), m.cache.cell)
	for i := range len(m.Route) {
		cells = append(cells, grid.Stepped(b.Geometry, cells[i], stepOf(m.Route[i])))
	}
	return cells
}

// wayOf finds the move that makes a step. It is false if the mover cannot make that step.
func (m *GridMovement) wayOf(b *Board, step image.Point) (grid.Way, bool) {
	for _, way := range grid.Ways(b.Geometry, m.Diagonal) {
		if way.Step == step {
			return way, true
		}
	}
	return grid.Way{}, false
}

// walk takes the route's next step, after finding a new route if the walls have changed.
func (m *GridMovement) walk() error {
	b := m.Board()
	if b == nil || !m.Walking || m.Gliding {
		return nil
	}
	if m.cache.cell == m.Goal.Point {
		return m.endWalk("Arrived", m.cache.cell)
	}
	if m.Route == "" || m.Walls != b.wallDigest(m) || !m.canTake(b, m.Route[0]) {
		if !m.plan(b, m.Goal.Point) {
			m.leavePatrol()
			return m.endWalk("GaveUp", m.Goal.Point)
		}
	}
	if occupant := b.Occupant(grid.Stepped(b.Geometry, m.cache.cell, stepOf(m.Route[0]))); occupant != nil {
		switch {
		case len(m.Route) == 1 && !occupant.IsMoving():
			return m.endWalk("Arrived", m.cache.cell)
		case occupant.Gliding && !occupant.Lunging && m.siblings().turnTaker == nil || !m.dueToThink():
			return nil
		case len(m.Route) == 1 && occupant.Goal.Point == m.cache.cell: // Each mover would wait for the other's cell.
			return m.endWalk("Arrived", m.cache.cell)
		case !m.detour(b):
			return m.arriveIfCrowded(b)
		}
	}
	step := stepOf(m.Route[0])
	way, _ := m.wayOf(b, step)
	scene.Modify(m, func() { m.Route = m.Route[1:] })
	m.stepInto(b, way, m.heading(b, step, m.Goal.Point))
	return nil
}

// canTake says whether a digit of a route is one of the steps that the mover can make.
func (m *GridMovement) canTake(b *Board, digit byte) bool {
	_, known := m.wayOf(b, stepOf(digit))
	return known
}

// heading is the direction to face for a step toward a goal. A mover that zigzags up or down faces straight up or down.
func (m *GridMovement) heading(b *Board, step, goal image.Point) image.Point {
	facing := grid.OnScreen(b.Geometry, step)
	aside := b.Center(goal).X - b.Center(m.cache.cell).X
	if facing.Y != 0 && (aside == 0 || m.Facing.Point == image.Pt(0, facing.Y) && aside.Abs() <= b.Geometry.CellSize().X/2) {
		return grid.Facing(b.Geometry, image.Pt(0, facing.Y), step)
	}
	return facing
}

// endWalk stops the walk and raises an event with a cell.
func (m *GridMovement) endWalk(event string, cell image.Point) error {
	m.halt()
	return m.raiseCell(event, cell)
}

// dueToThink says whether the mover should search or look round in this step. Movers that are blocked or idle do so
// only every few steps, each in a different one, to spread the cost.
func (m *GridMovement) dueToThink() bool {
	const every = 6
	clock := m.Scene().Clock
	return m.siblings().turnTaker != nil || m.Ends.Floor() >= clock-1 || (clock+int(m.Entity().ID()))%every == 0
}

// detour changes the route to go round other movers and rejoin at its first free cell. It says whether it found a way.
func (m *GridMovement) detour(b *Board) bool {
	const tries = 1024
	cells := m.routeCells(b)
	rejoin := 1 + slices.IndexFunc(cells[1:], func(cell image.Point) bool { return !b.occupied(cell) })
	if rejoin == 0 {
		return false
	}
	detour := b.Paths(m).FindAround(cells[0], cells[rejoin], m.Diagonal, b.occupied, tries)
	if detour == nil {
		return false
	}
	for i, cell := range detour[1:] { // The detour may cross the route further on.
		if at := slices.Index(cells[rejoin:], cell); at >= 0 {
			m.setRoute(b, slices.Concat(detour[:i+1], cells[rejoin+at:]))
			break
		}
	}
	return true
}

// arriveIfCrowded ends the walk if movers that stand still fill all the rest of the route.
func (m *GridMovement) arriveIfCrowded(b *Board) error {
	for _, cell := range m.routeCells(b)[1:] {
		if occupant := b.Occupant(cell); occupant == nil || occupant.IsMoving() {
			return nil
		}
	}
	return m.endWalk("Arrived", m.cache.cell)
}

// Path lists the cells that the mover means to walk, starting with its own: to its goal, to the target of its chase, or
// round its patrol.
func (m *GridMovement) Path() []image.Point {
	b, siblings := m.Board(), m.siblings()
	if b == nil {
		return nil
	}
	cells := []image.Point{m.cache.cell}
	var stops []image.Point
	switch {
	case m.Walking && (m.Walls != b.wallDigest(m) || m.Route == ""):
		stops = []image.Point{m.Goal.Point}
	case m.Walking:
		cells = m.routeCells(b)
	case siblings.chaser != nil && siblings.chaser.target() != nil && (siblings.patrol == nil || siblings.chaser.Chasing):
		stops = []image.Point{b.CellOf(siblings.chaser.target())}
	case siblings.patrol != nil:
		stops = siblings.patrol.stopCells(m)
	}
	for _, stop := range stops {
		if goal, reachable := b.nearestReachable(m, stop); reachable {
			cells = append(cells[:len(cells)-1], b.Paths(m).Find(cells[len(cells)-1], goal, m.Diagonal)...)
		}
	}
	return cells
}
