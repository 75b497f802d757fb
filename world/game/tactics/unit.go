// Package tactics holds turn-based battles between teams of units on a map. A TacticsUnit is one fighter. Tactics runs
// the battle: the turns, the player's cursor and the computer's moves.
package tactics

import (
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/gridmove"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// TacticsUnit may walk and then attack, once in each of its team's turns.
type TacticsUnit struct {
	scene.Base

	Team         string `default:"Blue" help:"Its side. Teams take turns in the order of their first units in the Hierarchy."`
	Controllable bool   `default:"true" help:"Lets the player give this unit orders. If this is off, the computer controls it."`
	Reach        int    `default:"3" min:"0" max:"100" step:"0.05" help:"How many cells it can walk in a turn."`
	Range        int    `default:"1" min:"0" max:"100" step:"0.05" help:"How many cells away it can hit."`
	MinRange     int    `default:"1" min:"0" max:"100" step:"0.05" help:"It cannot hit what is nearer than this."`
	Damage       int    `default:"1" min:"0" max:"1000000" step:"0.1" help:"The health that each hit takes."`

	Hit scene.Event `help:"Raised with the unit that it hit."`

	HasMoved bool `is:"unsaved,readonly,hidden" help:"Whether it has walked in this turn."`
	IsDone   bool `is:"unsaved,readonly,hidden" help:"Whether it has finished its turn."`
}

// TacticsUnitType describes the component, for the list of components.
var TacticsUnitType = scene.Define[TacticsUnit]("Combat", "A unit of a turn-based battle: it walks within its reach, and hits within its range.",
	field.Method("Cell", "The cell that it stands on or is stepping into."),
	field.Method("Speed", "Its Grid Movement's cells a second."),
	field.Method("Step(way)", "Steps its Grid Movement, whoever's turn it is. Says whether it could."),
	field.Method("WalkTo(cell)", "Walks its Grid Movement to a cell at any distance, whoever's turn it is."),
	field.Method("CellsInReach()", "The other cells that it could walk to in one turn, round walls and units."),
	field.Method("CellsInRange()", "The map's cells that it could hit from where it stands."),
	field.Method("MoveTo(cell)", "Uses its turn's walk to go to a cell in its reach. Says whether it could."),
	field.Method("Attack(entity)", "Ends its turn by hitting an enemy unit, after walking into range if it must. Says whether it could."),
	field.Method("Wait()", "Ends its turn."),
).Needing(gridmove.Type.Name, "Health")

// PilotsMover implements gridmove.Pilot.
func (*TacticsUnit) PilotsMover() {}

func (u *TacticsUnit) mover() *gridmove.GridMovement { return gridmove.Of(u) }
func (u *TacticsUnit) health() *combat.Health        { return scene.Get[*combat.Health](u.Entity()) }

// Cell is the cell that the unit stands on or is stepping into.
func (u *TacticsUnit) Cell() image.Point { return u.mover().Cell() }

// Speed is the speed of the unit's mover.
func (u *TacticsUnit) Speed() fixed.Num { return u.mover().Speed }

// SetSpeed sets the speed of the unit's mover.
func (u *TacticsUnit) SetSpeed(speed fixed.Num) error {
	return scene.Set(u.mover(), "Speed", field.NumberOf(speed.Decimal()))
}

// Step steps the unit's mover, whoever's turn it is.
func (u *TacticsUnit) Step(way image.Point) (bool, error) { return u.mover().Step(way) }

// WalkTo walks the unit's mover to a cell, whoever's turn it is.
func (u *TacticsUnit) WalkTo(cell image.Point) (bool, error) { return u.mover().WalkTo(cell) }

// reachableCell is a cell that a unit can walk to. previous is the index, in the same list, of the cell before it on
// the path.
type reachableCell struct {
	cell     image.Point
	previous int
}

type reachableCells []reachableCell

// reachableCells lists the unit's own cell and then the cells within a number of steps, nearest first.
func (u *TacticsUnit) reachableCells(steps int) reachableCells {
	m := u.mover()
	b, all := m.Board(), reachableCells{{m.Cell(), 0}}
	seen := map[image.Point]bool{all[0].cell: true}
	for next := 0; steps > 0 && b != nil; steps-- {
		for end := len(all); next < end; next++ {
			for _, way := range grid.Ways(b.Geometry, m.Diagonal) {
				from := all[next].cell
				if to := grid.Stepped(b.Geometry, from, way.Step); !seen[to] && b.Occupant(to) == nil && b.Allows(m, from, way) {
					seen[to] = true
					all = append(all, reachableCell{to, next})
				}
			}
		}
	}
	return all
}

// moveOptions lists the cells on which the unit can still end its turn.
func (u *TacticsUnit) moveOptions() reachableCells {
	if u.HasMoved {
		return u.reachableCells(0)
	}
	return u.reachableCells(u.Reach)
}

func (s reachableCells) index(cell image.Point) int {
	return slices.IndexFunc(s, func(at reachableCell) bool { return at.cell == cell })
}

// route is the path from the first cell of the list to the cell at an index.
func (s reachableCells) route(i int) []image.Point {
	cells := []image.Point{s[i].cell}
	for ; i > 0; cells = append(cells, s[i].cell) {
		i = s[i].previous
	}
	slices.Reverse(cells)
	return cells
}

// CellsInReach lists the other cells that the unit could walk to in one turn.
func (u *TacticsUnit) CellsInReach() (cells []image.Point) {
	for _, at := range u.reachableCells(u.Reach)[1:] {
		cells = append(cells, at.cell)
	}
	return cells
}

// CellsInRange lists the map's cells that the unit could hit from where it stands.
func (u *TacticsUnit) CellsInRange() (cells []image.Point) {
	on := u.tilemap()
	if on == nil {
		return nil
	}
	geometry, bounds := on.Geometry(), image.Rectangle{Max: on.Size()}
	for distance := max(u.MinRange, 1); distance <= u.Range; distance++ {
		for cell := range grid.Ring(geometry, u.Cell(), distance, u.mover().Diagonal) {
			if cell.In(bounds) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// livingUnits lists the units that are enabled, alive and on a map.
func livingUnits(s *scene.Scene) (units []*TacticsUnit) {
	for _, u := range scene.All[*TacticsUnit](s) {
		if !u.health().IsDead() && u.mover().Board() != nil {
			units = append(units, u)
		}
	}
	return units
}

func (u *TacticsUnit) tilemap() *tilemap.Tilemap { return u.mover().Tilemap() }

func (u *TacticsUnit) enemies() []*TacticsUnit {
	return slices.DeleteFunc(livingUnits(u.Scene()), func(other *TacticsUnit) bool {
		return combat.SameTeam(u.Team, other.Team) || other.tilemap() != u.tilemap()
	})
}

// attackPosition gives the index of the cell from which to hit an enemy, or -1. It chooses the unit's own cell if that
// is in range, and otherwise the cell in range that is furthest from the enemy.
func (u *TacticsUnit) attackPosition(among reachableCells, enemy *TacticsUnit) int {
	geometry, target, diagonal, best, furthest := u.tilemap().Geometry(), enemy.Cell(), u.mover().Diagonal, -1, 0
	for i, at := range among {
		if distance := grid.MoveCount(geometry, at.cell, target, diagonal); distance >= u.MinRange && distance <= u.Range && distance > furthest && best != 0 {
			best, furthest = i, distance
		}
	}
	return best
}

// battleIfReady gives the battle if the unit can take an order now, or else nil.
func (u *TacticsUnit) battleIfReady() (*Tactics, error) {
	if !u.Scene().Recording() {
		return nil, fmt.Errorf("%s takes orders only during play; call Game.Start() first", u.Entity().Name())
	}
	t, err := battle(u.Scene())
	if err != nil || t.Over || t.Attacker != 0 || u.IsDone || !combat.SameTeam(t.Team, u.Team) ||
		!slices.Contains(livingUnits(u.Scene()), u) || u.mover().IsMoving() {
		return nil, err
	}
	return t, nil
}

// MoveTo uses the unit's one walk of the turn to go to a cell, and says whether it could.
func (u *TacticsUnit) MoveTo(cell image.Point) (bool, error) {
	t, err := u.battleIfReady()
	if t == nil {
		return false, err
	}
	options := u.moveOptions()
	i := options.index(cell)
	u.walk(options, i)
	return i > 0, nil
}

func (u *TacticsUnit) walk(options reachableCells, i int) {
	if i > 0 {
		scene.Modify(u, func() { u.HasMoved = true })
		u.mover().Follow(options.route(i))
	}
}

// Attack ends the unit's turn by hitting an enemy, after walking into range if it must.
func (u *TacticsUnit) Attack(target *scene.Entity) (bool, error) {
	t, err := u.battleIfReady()
	enemy := scene.Get[*TacticsUnit](target)
	if t == nil || !slices.Contains(u.enemies(), enemy) {
		return false, err
	}
	options := u.moveOptions()
	i := u.attackPosition(options, enemy)
	if i < 0 {
		return false, nil
	}
	u.walk(options, i)
	scene.Modify(t, func() { t.Attacker, t.Victim = u.Entity().ID(), target.ID() })
	return true, nil
}

// landAttack carries out an attack that was ordered earlier, if the enemy is still in range.
func (u *TacticsUnit) landAttack(enemy *TacticsUnit) error {
	u.Wait()
	if !slices.Contains(u.enemies(), enemy) || u.attackPosition(u.reachableCells(0), enemy) < 0 {
		return nil
	}
	hit := enemy.Entity().AsValue()
	u.mover().Lunge(enemy.Entity().Position())
	if hurt, err := enemy.health().Damage(u.Damage, u.Entity()); !hurt || err != nil {
		return err
	}
	return scene.Raise(u, "Hit", hit)
}

// Wait ends the unit's turn.
func (u *TacticsUnit) Wait() {
	if u.Scene().Recording() {
		scene.Modify(u, func() { u.HasMoved, u.IsDone = true, true })
	}
}

// Start implements play.Starter.
func (u *TacticsUnit) Start(g *play.Game) error { return u.Update(g) }

// Update implements play.Updater. It adds a Tactics to a scene that has none, so that units work by themselves.
func (u *TacticsUnit) Update(*play.Game) error {
	_, err := battle(u.Scene())
	return err
}

// Problems implements scene.ProblemChecker.
func (u *TacticsUnit) Problems() []scene.Problem {
	if u.MinRange > u.Range && u.Range > 0 {
		return []scene.Problem{{Field: "MinRange", Cause: fmt.Sprintf("it is more than Range, %d, so the unit can hit nothing", u.Range)}}
	}
	return nil
}
