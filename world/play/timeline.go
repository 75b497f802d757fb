package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tilewright/world/scene/history"
)

// command is a change from outside the game, with the number of steps that had run when it was made.
type command struct {
	step int
	history.Command
	// keepable counts the commands that Stop could keep, up to and including this one.
	keepable int
}

// timeline is the part of a Game that lets it go back: its keyframes, and the logs of input and commands.
type timeline struct {
	// prelude holds the changes from before play up to the oldest keyframe. Only Stop undoes them.
	prelude []history.Change
	// spans are in order. The first applied of them are in the scene, and the rest lie ahead of a rewind.
	spans   []span
	applied int
	// open is the span after the applied ones, whose changes are still in the scene's log.
	open span
	// bytes is the memory that the spans take.
	bytes int
	// slack is how much further apart than usual keyframes are, in tenths, so that they fit in memory.
	slack time.Duration

	// head is the latest step that has been reached.
	head int
	// rewound means that the scene is at an earlier point than the end of the logs. last is then the keyframe at that end.
	rewound bool
	last    span
	// commands is the log of changes from outside the game. The first done of them are in the scene.
	commands []command
	done     int
	inputs   []loggedInput
	// interrupted is logged with the next step's input. See Input.Interrupted.
	interrupted bool

	editVersion uint64
	preview     preview
}

// Timeline gives the oldest step that can be reached, the present one and the latest.
func (g *Game) Timeline() (oldest, now, latest int) {
	g.collectCommands()
	oldest = g.open.start
	if len(g.spans) > 0 {
		oldest = g.spans[0].start
	}
	return oldest, g.scene.Steps, g.head
}

// collectCommands moves the scene's new commands into the game's log. A command made after a rewind drops the steps that lay ahead.
func (g *Game) collectCommands() {
	if g.lockstep != nil {
		g.lockstep.undoOutsideChanges()
		return
	}
	taken := g.scene.Commands.Take()
	if len(taken) > 0 {
		g.dropFuture()
	}
	for _, entry := range taken {
		next := command{g.scene.Steps, entry, keepableIn(g.commands)}
		if !entry.Transient {
			next.keepable++
			g.editVersion = g.scene.Version()
		}
		g.commands = append(g.commands, next)
		g.done++
	}
}

// keepableIn counts the commands that Stop could keep, in a prefix of the log.
func keepableIn(commands []command) int {
	if len(commands) == 0 {
		return 0
	}
	return commands[len(commands)-1].keepable
}

// dropFuture drops the steps and commands that lie ahead of a rewind, so that the game can go on from here.
func (g *Game) dropFuture() {
	if !g.rewound {
		return
	}
	g.checkpoint.noteBranch(g.scene.Steps, g.done)
	g.dropSpansAhead()
	g.setCommands(g.commands[:g.done], g.done)
	g.head, g.rewound = g.scene.Steps, false
	g.Interrupt()
	g.inputs = g.inputs[:g.inputsUpTo(g.head)]
}

func (g *Game) dropSpansAhead() {
	for _, dropped := range g.spans[g.applied:] {
		g.bytes -= dropped.bytes
	}
	g.spans = slices.Delete(g.spans, g.applied, len(g.spans))
}

// applySpans undoes or redoes spans until exactly the first count of them are in the scene.
func (g *Game) applySpans(count int) {
	for ; g.applied > count; g.applied-- {
		g.scene.Changes.Undo(g.spans[g.applied-1].changes)
	}
	for ; g.applied < count; g.applied++ {
		g.scene.Changes.Redo(g.spans[g.applied].changes)
	}
	g.scene.Changes.NewEpoch() // Swapping components has also swapped their marks.
}

// Rewind goes back some steps, as far as the oldest kept.
func (g *Game) Rewind(n int) error {
	if n < 0 {
		return fmt.Errorf("cannot rewind %d steps; use Step to go on", n)
	}
	return g.Seek(g.scene.Steps - n)
}

// Seek goes to a step on the timeline, before or after the present one. The later steps are kept until a new step
// is run or a change is made.
func (g *Game) Seek(step int) error {
	if err := g.checkState(true); err != nil {
		return err
	}
	if g.lockstep != nil {
		return errLinkedTime
	}
	oldest, now, latest := g.Timeline()
	step = min(max(step, oldest), latest)
	if step == now {
		return nil
	}
	if !g.rewound {
		g.addKeyframe()
		g.rewound, g.last = true, g.open
	}
	if step > now && (g.applied == len(g.spans) || step < g.keyframe(g.applied+1).start) {
		return g.replayTo(step)
	}
	return g.restore(step)
}

// keyframe returns the start and command of spans[i] or, for an i past the last span, of the keyframe at its end.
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
	g.applySpans(wanted)
	g.open = g.keyframe(wanted)
	g.scene.Steps, g.done = g.open.start, g.open.command
	g.readInput()
}

// replayTo runs logged steps and commands until the scene is at a step, with that step's commands applied.
func (g *Game) replayTo(step int) error {
	began := time.Now()
	defer func() {
		g.open.cost += time.Since(began)
		g.readInput()
	}()
	for {
		_, err := g.runGameCode(true, func() (err error) {
			for ; g.done < len(g.commands) && g.commands[g.done].step <= g.scene.Steps; g.done++ {
				err = errors.Join(err, g.commands[g.done].Apply())
			}
			return err
		})
		if err != nil || g.scene.Steps >= step {
			return err
		}
		if _, err := g.step(true); err != nil {
			return err
		}
	}
}
