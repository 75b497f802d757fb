package play

import (
	"slices"
	"time"

	"tilewright/world/scene/history"
	"tilewright/world/scene/keyframe"
)

// HistorySteps is how far back the game can go: ten minutes.
const HistorySteps = 10 * 60 * StepsPerSecond

// limits say how much history is kept, and how densely. Keyframes are spaced by how long their steps took to
// run, since a rewind must run those steps again. Where the keyframes fall never affects play.
type limits struct {
	// steps is how far back the game can go. The last recentSteps of those are quicker to reach.
	steps, recentSteps int
	// longestOpen is the most steps that run before a new keyframe.
	longestOpen int
	// recentCost and oldCost are how long replaying a recent span and an old one should take.
	recentCost, oldCost time.Duration
	bytes               int
}

var defaultLimits = limits{
	steps: HistorySteps, recentSteps: HistorySteps / 10, longestOpen: 2 * StepsPerSecond,
	recentCost: 20 * time.Millisecond, oldCost: 260 * time.Millisecond, bytes: 220 << 20,
}

// span is the steps from one keyframe to the next.
type span struct {
	// start is the step at which the span begins, and command is how many commands had been applied by then.
	start, command int
	changes        []history.Change
	bytes          int
	// cost is how long the span's steps took to run.
	cost time.Duration
}

// setChanges gives a span its changes, and keeps the count of memory up to date.
func (g *Game) setChanges(in *span, changes []history.Change) {
	g.bytes -= in.bytes
	in.changes, in.bytes = changes, keyframe.Bytes(changes)
	g.bytes += in.bytes
}

// addKeyframe ends the open span and starts a new one.
func (g *Game) addKeyframe() {
	g.setChanges(&g.open, g.compactor.Take())
	g.spans = append(g.spans, g.open)
	g.applied++
	g.open = span{start: g.scene.Steps, command: g.done}
}

func (g *Game) withSlack(cost time.Duration) time.Duration { return cost + cost*g.slack/10 }

// maintainKeyframes adds a keyframe if one is due, and then merges or forgets old ones to stay within the limits.
func (g *Game) maintainKeyframes() {
	const manyCommands, mostSlack, fewSteps = 10_000, 640, 4
	now, limits := g.scene.Steps, &g.limits
	due := g.withSlack(limits.recentCost)
	if now-g.open.start < fewSteps {
		// Slow steps change much, and a keyframe after each would copy it all each time. A few of them share one.
		due *= fewSteps
	}
	if g.open.cost < due && now-g.open.start < limits.longestOpen && g.done-g.open.command < manyCommands {
		return
	}
	g.addKeyframe()
	for len(g.spans) > 1 && g.spans[1].start < now-limits.steps {
		g.forgetSpans(1, g.spans[1].start)
	}
	if g.bytes < limits.bytes/2 {
		g.slack = max(g.slack-1, 0)
	}
	g.thin(now)
	for g.bytes > limits.bytes && g.slack < mostSlack {
		g.slack += 1 + g.slack/20
		g.thin(now)
	}
	for g.bytes > limits.bytes && len(g.spans) > 1 {
		g.forgetSpans(1, g.spans[1].start)
	}
}

// forgetSpans merges the first count spans into the prelude. oldest is the step at which the remaining ones start.
func (g *Game) forgetSpans(count, oldest int) {
	lists := [][]history.Change{g.prelude}
	for _, old := range g.spans[:count] {
		lists = append(lists, old.changes)
		g.bytes -= old.bytes
	}
	if !g.Disposable {
		g.prelude = g.compactor.Merge(lists...)
	}
	g.spans = slices.Delete(g.spans, 0, count)
	g.applied -= count
	g.inputs = g.inputs[max(g.inputsUpTo(oldest)-1, 0):]
}

// thin merges neighboring spans that would still be quick enough to replay together. It always merges old spans,
// and merges recent ones only while the history takes too much memory.
func (g *Game) thin(now int) {
	for i := 0; i+2 < len(g.spans); i++ {
		a, b, end := &g.spans[i], g.spans[i+1], g.spans[i+2].start
		limit := g.limits.oldCost
		if end >= now-g.limits.recentSteps {
			limit = g.limits.recentCost
			if g.bytes <= g.limits.bytes {
				return
			}
		}
		if a.cost+b.cost < g.withSlack(limit) && end-a.start <= g.limits.recentSteps {
			g.setChanges(a, g.compactor.Merge(a.changes, b.changes))
			a.cost += b.cost
			g.bytes -= b.bytes
			g.spans = slices.Delete(g.spans, i+1, i+2)
			g.applied--
		}
	}
}
