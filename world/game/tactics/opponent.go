package tactics

import (
	"image"
	"math"

	"tilewright/physics/path"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
)

// playTurn is the computer's move for one unit. The unit attacks the weakest enemy that it can hit, or else walks
// toward the nearest.
func (u *TacticsUnit) playTurn() error {
	options, enemies := u.moveOptions(), u.enemies()
	var weakest *TacticsUnit
	for _, enemy := range enemies {
		if u.attackPosition(options, enemy) >= 0 && (weakest == nil || enemy.health().Current() < weakest.health().Current()) {
			weakest = enemy
		}
	}
	if weakest != nil {
		if ordered, err := u.Attack(weakest.Entity()); ordered || err != nil {
			return err
		}
	}
	u.walk(options, u.approach(options, enemies))
	u.Wait()
	return nil
}

// approach gives the index of the option that is nearest, by path, to the nearest enemy that the unit can reach.
func (u *TacticsUnit) approach(options reachableCells, enemies []*TacticsUnit) (best int) {
	m := u.mover()
	paths, least := m.Board().Paths(m), path.Cost(math.MaxInt64)
	var nearest *TacticsUnit
	for _, enemy := range enemies {
		if cost, reachable := paths.Toward(u.Cell(), m.Diagonal).Cost(enemy.Cell()); reachable && cost < least {
			nearest, least = enemy, cost
		}
	}
	if nearest == nil {
		return 0
	}
	best = u.pathRoundCrates(options, nearest)
	if best > 0 {
		return best
	}
	field := paths.Toward(nearest.Cell(), m.Diagonal)
	for i, at := range options {
		if cost, reachable := field.Cost(at.cell); reachable && cost < least && cost >= path.Cost(u.MinRange)*path.Straight {
			best, least = i, cost
		}
	}
	return best
}

// pathRoundCrates finds a path to an enemy round the movers that are not living units. It gives the index of the option
// that is furthest along that path, or 0.
func (u *TacticsUnit) pathRoundCrates(options reachableCells, enemy *TacticsUnit) (best int) {
	const tries = 1 << 14
	m, b := u.mover(), u.mover().Board()
	if len(scene.All[*gridmove.GridMovement](u.Scene())) == len(livingUnits(u.Scene())) {
		return 0
	}
	crate := func(cell image.Point) bool {
		occupant := b.Occupant(cell)
		if occupant == nil {
			return false
		}
		other := scene.Get[*TacticsUnit](occupant.Entity())
		return other == nil || other.health().IsDead()
	}
	way := b.Paths(m).FindAround(u.Cell(), enemy.Cell(), m.Diagonal, crate, tries)
	for _, cell := range way[:max(len(way)-u.MinRange, 0)] {
		if i := options.index(cell); i > 0 {
			best = i
		}
	}
	return best
}
