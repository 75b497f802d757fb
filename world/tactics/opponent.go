package tactics

import (
	"math"

	"tilewright/physics/path"
)

// playTurn is the computer's move: the weakest enemy that it can hit, or else a walk toward the nearest.
func (u *TacticsUnit) playTurn() error {
	options, enemies := u.options(), u.enemies()
	var weakest *TacticsUnit
	for _, enemy := range enemies {
		if u.post(options, enemy) >= 0 && (weakest == nil || enemy.health().Current() < weakest.health().Current()) {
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

// approach is the place among its options that is nearest, by path, to the nearest enemy that it can get to.
func (u *TacticsUnit) approach(options stops, enemies []*TacticsUnit) (best int) {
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
	field := paths.Toward(nearest.Cell(), m.Diagonal)
	for i, at := range options {
		if cost, reachable := field.Cost(at.cell); reachable && cost < least && cost >= path.Cost(u.MinRange)*path.Straight {
			best, least = i, cost
		}
	}
	return best
}
