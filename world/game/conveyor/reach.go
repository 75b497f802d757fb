package conveyor

import (
	"fmt"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/scene"
)

// BeltLayer is a component with which the player lays belts.
type BeltLayer interface {
	// LaysOn says whether it lays belts on a conveyor.
	LaysOn(c *Conveyor) bool
	// CanLayNear says whether a belt fits on a cell, or on one that shares a side with it.
	CanLayNear(cell image.Point) bool
}

// reach is how near a port is to having a belt. A higher one is nearer.
type reach uint8

const (
	// unlaid ports have no belt, in a scene where nothing lays any.
	unlaid reach = iota
	// walledIn ports have no room beside them for the belts that the player lays.
	walledIn
	// waiting ports have no belt yet, and can get one.
	waiting
	connected
)

// reach finds how near the port is to a belt of any conveyor, and the port's cell on that conveyor's map. A port in a
// scene with no conveyor, as in a prefab, counts as connected since there is nothing to tell.
func (p *ConveyorPort) reach() (best reach, at image.Point) {
	conveyors := 0
	for _, c := range scene.AllIncludingOff[*Conveyor](p.Scene()) {
		m, err := c.usableMap()
		if err != nil {
			continue
		}
		cell := m.CellAt(p.Entity().Position())
		if found := p.reachFrom(c, cell); conveyors == 0 || found > best {
			best, at = found, cell
		}
		conveyors++
	}
	if conveyors == 0 {
		return connected, at
	}
	return best, at
}

func (p *ConveyorPort) reachFrom(c *Conveyor, cell image.Point) reach {
	n := c.Network()
	if p.Kind == In && len(n.EndsAt(nil, cell)) > 0 || p.Kind == Out && len(inletsAt(nil, n, cell)) > 0 {
		return connected
	}
	tools := slices.DeleteFunc(scene.AllIncludingOff[BeltLayer](p.Scene()), func(tool BeltLayer) bool { return !tool.LaysOn(c) })
	scripted := len(scene.All[scene.EventHandler](p.Scene())) > 0
	switch {
	case slices.ContainsFunc(tools, func(tool BeltLayer) bool { return tool.CanLayNear(cell) }):
		return waiting
	case len(tools) > 0:
		return walledIn
	case (scripted || n.BeltCount() == 0) && grid.One(cell).Inset(-1).Overlaps(image.Rectangle{Max: c.Tilemap().Size()}):
		return waiting // A script may lay a belt, and the designer may not have begun to.
	}
	return unlaid
}

// missingBelt says what belt a port on a cell lacks.
func (p *ConveyorPort) missingBelt(cell image.Point) string {
	if p.Kind == In {
		return fmt.Sprintf("no belt ends on its cell (%d, %d) or points into it", cell.X, cell.Y)
	}
	return fmt.Sprintf("no belt is on its cell (%d, %d) or leads away from it", cell.X, cell.Y)
}

// reachProblems reports a port that no belt can reach.
func (p *ConveyorPort) reachProblems() []scene.Problem {
	switch found, cell := p.reach(); found {
	case unlaid:
		return []scene.Problem{{Field: "Kind", Cause: "no belt can reach it: " + p.missingBelt(cell)}}
	case walledIn:
		cause := fmt.Sprintf("no belt can reach it: its cell (%d, %d) and the four beside it are blocked; move it to its machine's edge", cell.X, cell.Y)
		return []scene.Problem{{Field: "Kind", Cause: cause}}
	}
	return nil
}

// Hints implements scene.HintProvider.
func (p *ConveyorPort) Hints() []scene.Problem {
	if found, cell := p.reach(); found == waiting {
		return []scene.Problem{{Field: "Kind", Cause: p.missingBelt(cell) + " yet"}}
	}
	return nil
}
