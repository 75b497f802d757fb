package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tilewright/world/scene/history"
	"tilewright/world/scene/keyframe"
)

// HistorySteps is how far back the game can go: ten minutes.
const HistorySteps = 10 * 60 * StepsPerSecond

// limits say how much history is kept, and how densely. Keyframes are spaced by what their steps
// cost to run, since that is what a rewind pays; where they fall never affects play.
type limits struct {
	steps, recentSteps, longestOpen int
	recentCost, oldCost             time.Duration
	bytes                           int
}

var usualLimits = limits{
	steps: HistorySteps, recentSteps: HistorySteps / 10, longestOpen: 2 * StepsPerSecond,
	recentCost: 20 * time.Millisecond, oldCost: 260 * time.Millisecond, bytes: 220 << 20,
}

// span is the steps from one keyframe to the next.
type span struct {
	// start is the step of its first keyframe, and command how many commands had been applied by then.
	start, command int
	changes        []history.Change
	bytes          int
	cost           time.Duration
}

// command is a change from outside, made once a number of steps had run.
type command struct {
	step int
	history.Command
	// lasting counts the commands up to this one that Stop could keep.
	lasting int
}

type timeline struct {
	// prelude undoes from the oldest keyframe to before play.
	prelude []history.Change
	// spans[:applied] are in the scene; those after are ahead of a rewind. open follows the applied ones.
	spans   []span
	applied int
	open    span
	bytes   int
	// slack is how many tenths further apart than usual keyframes are, so that they fit in memory.
	slack time.Duration

	// head is the latest step reached. rewound means that the scene is somewhere in
	// the log and not at its end, and done counts the commands in the scene.
	head     int
	rewound  bool
	last     span // the keyframe at the head, while rewound
	done     int
	commands []command
	inputs   []loggedInput
	// interrupted is logged with the next step's input. See Input.Interrupted.
	interrupted bool

	editVersion uint64
	preview     preview
}

// Timeline gives the oldest step that can be reached, the present one and the latest.
func (g *Game) Timeline() (oldest, now, latest int) {
	g.collect()
	oldest = g.open.start
	if len(g.spans) > 0 {
		oldest = g.spans[0].start
	}
	return oldest, g.scene.Clock, g.head
}

// collect logs the changes made from outside since it last ran. Making one is carrying on from here.
func (g *Game) collect() {
	if g.lockstep != nil {
		g.lockstep.guard()
		return
	}
	journal := g.scene.Commands.Take()
	if len(journal) > 0 {
		g.carryOn()
	}
	for _, entry := range journal {
		next := command{g.scene.Clock, entry, lastingIn(g.commands)}
		if !entry.Transient {
			next.lasting++
			g.editVersion = g.scene.Version()
		}
		g.commands = append(g.commands, next)
		g.done++
	}
}

// lastingIn counts the commands that Stop could keep, in the first part of the log.
func lastingIn(commands []command) int {
	if len(commands) == 0 {
		return 0
	}
	return commands[len(commands)-1].lasting
}

// carryOn drops whatever lay ahead of a rewind.
func (g *Game) carryOn() {
	if !g.rewound {
		return
	}
	g.checkpoint.noteBranch(g.scene.Clock, g.done)
	g.dropSpansAhead()
	g.setCommands(g.commands[:g.done], g.done)
	g.head, g.rewound = g.scene.Clock, false
	g.Interrupt()
	g.inputs = g.inputs[:g.inputsUpTo(g.head)]
}

func (g *Game) dropSpansAhead() {
	for _, dropped := range g.spans[g.applied:] {
		g.bytes -= dropped.bytes
	}
	g.spans = slices.Delete(g.spans, g.applied, len(g.spans))
}

func (g *Game) hold(in *span, changes []history.Change) {
	g.bytes -= in.bytes
	in.changes, in.bytes = changes, keyframe.Bytes(changes)
	g.bytes += in.bytes
}

// cut ends the open span with a keyframe.
func (g *Game) cut() {
	g.hold(&g.open, g.compactor.Take())
	g.spans = append(g.spans, g.open)
	g.applied++
	g.open = span{start: g.scene.Clock, command: g.done}
}

func (g *Game) slackened(cost time.Duration) time.Duration { return cost + cost*g.slack/10 }

func (g *Game) keepKeyframes() {
	const manyCommands, mostSlack = 10_000, 640
	now, limits := g.scene.Clock, &g.limits
	if g.open.cost < g.slackened(limits.recentCost) && now-g.open.start < limits.longestOpen && g.done-g.open.command < manyCommands {
		return
	}
	g.cut()
	for len(g.spans) > 1 && g.spans[1].start < now-limits.steps {
		g.forgetOldest()
	}
	if g.bytes < limits.bytes/2 {
		g.slack = max(g.slack-1, 0)
	}
	for g.thin(now); g.bytes > limits.bytes && g.slack < mostSlack; g.thin(now) {
		g.slack += 1 + g.slack/20
	}
	for g.bytes > limits.bytes && len(g.spans) > 1 {
		g.forgetOldest()
	}
}

func (g *Game) forgetOldest() {
	if !g.Disposable {
		g.prelude = g.compactor.Merge(g.prelude, g.spans[0].changes)
	}
	g.bytes -= g.spans[0].bytes
	g.spans, g.applied = slices.Delete(g.spans, 0, 1), g.applied-1
	g.inputs = g.inputs[max(g.inputsUpTo(g.spans[0].start)-1, 0):]
}

// thin joins neighbouring spans that together are quick enough to replay: old ones always,
// and recent ones until history fits its memory.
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
		if a.cost+b.cost < g.slackened(limit) && end-a.start <= g.limits.recentSteps {
			g.hold(a, g.compactor.Merge(a.changes, b.changes))
			a.cost, g.bytes = a.cost+b.cost, g.bytes-b.bytes
			g.spans, g.applied = slices.Delete(g.spans, i+1, i+2), g.applied-1
		}
	}
}

// backTo undoes spans until only so many are applied.
func (g *Game) backTo(applied int) {
	for ; g.applied > applied; g.applied-- {
		g.scene.Changes.Undo(g.spans[g.applied-1].changes)
	}
}

// Rewind goes back some steps, as far as the oldest kept.
func (g *Game) Rewind(n int) error {
	if n < 0 {
		return fmt.Errorf("cannot rewind %d steps; use Step to go on", n)
	}
	return g.Seek(g.scene.Clock - n)
}

// Seek goes to a step on the timeline, before or after the present one. Nothing is dropped
// until a step is run or a change made.
func (g *Game) Seek(step int) error {
	if err := g.ready(true); err != nil {
		return err
	}
	if g.lockstep != nil {
		return errLinkedTime
	}
	oldest, now, latest := g.Timeline()
	if step = min(max(step, oldest), latest); step == now {
		return nil
	}
	if !g.rewound {
		g.cut()
		g.rewound, g.last = true, g.open
	}
	if step > now && (g.applied == len(g.spans) || step < g.keyframe(g.applied+1).start) {
		return g.replayTo(step)
	}
	return g.restore(step)
}

// keyframe is the one before spans[i], or after the last.
func (g *Game) keyframe(i int) span {
	switch {
	case i < len(g.spans):
		return span{start: g.spans[i].start, command: g.spans[i].command}
	case g.rewound:
		return g.last
	}
	return span{start: g.open.start, command: g.open.command}
}

// restore goes to the last keyframe at or before a step, and replays from there.
func (g *Game) restore(step int) error {
	wanted := len(g.spans)
	for g.keyframe(wanted).start > step {
		wanted--
	}
	g.goToKeyframe(wanted)
	return g.replayTo(step)
}

func (g *Game) goToKeyframe(wanted int) {
	g.scene.Changes.Undo(g.compactor.Take())
	for g.backTo(wanted); g.applied < wanted; g.applied++ {
		g.scene.Changes.Redo(g.spans[g.applied].changes)
	}
	g.scene.Changes.NewEpoch() // Swapping components has also swapped their marks.
	g.open = g.keyframe(wanted)
	g.scene.Clock, g.done = g.open.start, g.open.command
}

func (g *Game) replayTo(step int) error {
	began := time.Now()
	defer func() {
		g.open.cost += time.Since(began)
		g.readInput()
	}()
	for {
		_, err := g.inside(true, func() (err error) {
			for ; g.done < len(g.commands) && g.commands[g.done].step <= g.scene.Clock; g.done++ {
				err = errors.Join(err, g.commands[g.done].Apply())
			}
			return err
		})
		if err == nil && g.scene.Clock < step {
			if _, err = g.step(true); err == nil {
				continue
			}
		}
		return err
	}
}
