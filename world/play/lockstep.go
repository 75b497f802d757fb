package play

import (
	"errors"
	"slices"
	"time"

	"tilewright/world/panics"
	"tilewright/world/scene/history"
)

// Link runs a game together with other machines. While a game has one, time is the link's to give.
type Link interface {
	// Advance and Step do what the Game's would.
	Advance(elapsed time.Duration) (int, error)
	Step(n int) error
	// Leave must close the Lockstep.
	Leave()
	// Refuse tells the user why something was not done.
	Refuse(why error)
}

// What cannot be done in a network game, since the other players' games would not do the same.
var (
	ErrLinkedEdit  = errors.New("the scene cannot be edited during a network game; leave it first")
	errLinkedTime  = errors.New("a network game cannot be paused, rewound or run at another speed; leave it first")
	errLinkedTwice = errors.New("this is already a network game; leave it first")
)

// KeptSteps is how far back a Lockstep can look, memory allowing.
const KeptSteps = 600

// Lockstep is a link's hold on a game. It runs steps on frames that may be guesses, and takes them
// back. Every step ends with a keyframe, so going back replays nothing.
type Lockstep struct {
	game *Game
	link Link
	// final is the latest step whose frame is no guess. effects holds, for each step after it, what is to be told outside the game.
	final   int
	effects [][]func() error
}

// Link is what runs the game together with other machines, or nil.
func (g *Game) Link() Link {
	if g.lockstep == nil {
		return nil
	}
	return g.lockstep.link
}

// Attach hands a game that is playing to a link. What came before can no longer be rewound to.
func (g *Game) Attach(link Link) (*Lockstep, error) {
	if err := g.ready(true); err != nil {
		return nil, err
	}
	if g.lockstep != nil {
		return nil, errLinkedTwice
	}
	g.collect()
	g.carryOn()
	g.cut()
	g.paused, g.Time.scale, g.Time.fastForward = false, 1, 1
	g.lockstep = &Lockstep{game: g, link: link, final: g.scene.Clock}
	g.lockstep.forget(len(g.spans))
	g.scene.Changes.RefuseEdits(ErrLinkedEdit)
	return g.lockstep, nil
}

// Close takes back the guesses, and lets the game go on alone.
func (l *Lockstep) Close() {
	l.Back(l.final)
	l.game.lockstep = nil
	l.game.scene.Changes.RefuseEdits(nil)
}

// SetLocalPlayer says which player is at this machine.
func (l *Lockstep) SetLocalPlayer(player int) { l.game.local = player }

// Resend puts orders that never arrived ahead of those that are waiting.
func (l *Lockstep) Resend(orders []Order) {
	box := &l.game.outbox
	for _, o := range orders {
		box.bytes += o.cost()
	}
	box.waiting = slices.Concat(orders, box.waiting)
}

// Final is the latest step that will not be taken back.
func (l *Lockstep) Final() int { return l.final }

// Oldest is the earliest step that At can reach.
func (l *Lockstep) Oldest() int { return l.game.scene.Clock - len(l.game.spans) }

// FrameAt is the frame that a step ran on.
func (l *Lockstep) FrameAt(step int) Frame { return l.game.inputAt(step).players }

// guard takes back changes from outside that were made without an edit to refuse.
func (l *Lockstep) guard() {
	s := l.game.scene
	if l.game.stepping || s.Editing() {
		return
	}
	if len(s.Changes.Log()) > 0 {
		s.Changes.Undo(l.game.compactor.Take())
		s.Commands.Take()
		l.link.Refuse(ErrLinkedEdit)
	}
}

// Run runs the next step. One that fails is taken back.
func (l *Lockstep) Run(f *Frame) error {
	g := l.game
	l.guard()
	g.logInput(f)
	began := time.Now()
	calls, err := l.step()
	g.open.cost = time.Since(began)
	g.cut()
	g.head, l.effects = g.scene.Clock, append(l.effects, calls)
	if err != nil {
		l.Back(g.scene.Clock - 1)
	}
	return err
}

// step makes a panic an error, since another machine's state or input may have led to it.
func (l *Lockstep) step() (_ []func() error, err error) {
	defer panics.Recover(&err)
	return l.game.step(false)
}

// Back returns to a step no earlier than Final, and drops those after it.
func (l *Lockstep) Back(step int) {
	g := l.game
	l.travel(step)
	g.rewound = true
	g.carryOn()
	g.open.start, l.effects = step, l.effects[:step-l.final]
}

func (l *Lockstep) travel(step int) {
	g := l.game
	l.guard()
	wanted := g.applied + step - g.scene.Clock
	for g.backTo(wanted); g.applied < wanted; g.applied++ {
		g.scene.Changes.Redo(g.spans[g.applied].changes)
	}
	g.scene.Changes.NewEpoch() // Swapping components has also swapped their marks.
	g.scene.Clock = step
	g.readInput()
}

// At looks at the game as it was at a step from Oldest on.
func (l *Lockstep) At(step int, look func()) {
	defer l.travel(l.game.scene.Clock)
	l.travel(step)
	look()
}

// Finish makes the step after Final final, and gives its prints and watchers' calls to run.
func (l *Lockstep) Finish() []func() error {
	g, calls := l.game, l.effects[0]
	l.final, l.effects = l.final+1, l.effects[1:]
	if behind := l.final - l.Oldest(); behind > 2*KeptSteps || g.bytes > g.limits.bytes {
		l.forget(behind / 2)
	}
	return calls
}

// forget drops the oldest spans, many at a time since each time reads the whole prelude.
func (l *Lockstep) forget(count int) {
	g := l.game
	runs := [][]history.Change{g.prelude}
	for _, old := range g.spans[:count] {
		runs, g.bytes = append(runs, old.changes), g.bytes-old.bytes
	}
	if !g.Disposable {
		g.prelude = g.compactor.Merge(runs...)
	}
	g.spans, g.applied = slices.Delete(g.spans, 0, count), g.applied-count
	g.inputs = g.inputs[max(g.inputsUpTo(l.Oldest())-1, 0):]
}

// RunSideEffect does something outside the game, such as printing. In a network game's step, that waits until the step is
// final, so that it is done once and never for a wrong guess.
func (g *Game) RunSideEffect(work func()) {
	if g.lockstep == nil || !g.stepping {
		work()
		return
	}
	g.asides = append(g.asides, func() error { work(); return nil })
}
