package play

import "time"

// ShrinkHistory makes history so short and small that a quick test thins and forgets it.
func (g *Game) ShrinkHistory(steps, bytes int) {
	g.limits = limits{steps: steps, recentSteps: steps / 4, longestOpen: 3, recentCost: time.Second, oldCost: time.Second, bytes: bytes}
}
