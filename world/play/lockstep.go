package play

import (
	"errors"
	"slices"
	"time"

	"tilewright/world/panics"
)

// Link runs a game together with other machines. While a game has a link, the link decides when steps run.
type Link interface {
	// Advance and Step stand in for the Game's methods of the same names.
	Advance(elapsed time.Duration) (int, error)
	Step(n int) error
	// Leave ends the network game. It must close the Lockstep.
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

// KeptSteps is how many final steps a Lockstep keeps for At to look at, if memory allows.
const KeptSteps = 600

// Lockstep is how a Link drives a game. It runs steps on input that may be a guess, and undoes the steps whose guess
// was wrong. Every step ends with a keyframe, so going back replays nothing.
type Lockstep struct {
	game *Game
	link Link
	// final is the latest step whose input is known for certain.
	final int
	// effects holds, for each step after final, its calls to code outside the game, which wait until the step is final.
	effects [][]func() error
	// early holds what RunPromptly has done for recent steps.
	early []earlyWork
}

// Link returns the game's link, or nil outside a network game.
func (g *Game) Link() Link {
	if g.lockstep == nil {
		return nil
	}
	return g.lockstep.link
}

// Attach hands a playing game to a link. The steps that have already run can no longer be rewound to.
func (g *Game) Attach(link Link) (*Lockstep, error) {
	if err := g.checkState(true); err != nil {
		return nil, err
	}
	if g.lockstep != nil {
		return nil, errLinkedTwice
	}
	g.collectCommands()
	g.dropFuture()
	g.changeState(func(s *State) { s.Scale, s.FastForward = 1, 1 })
	g.addKeyframe()
	g.paused, g.Time.preview = false, 1
	if g.scenes != nil {
		g.scenes.Attach(g)
	}
	g.lockstep = &Lockstep{game: g, link: link, final: g.scene.Steps}
	g.forgetSpans(len(g.spans), g.scene.Steps)
	g.scene.Changes.RefuseEdits(ErrLinkedEdit)
	return g.lockstep, nil
}

// Close undoes the steps that are not final, and lets the game go on alone.
func (l *Lockstep) Close() {
	l.Back(l.final)
	l.game.lockstep = nil
	l.game.scene.Changes.RefuseEdits(nil)
}

// SetLocalPlayer says which player is at this machine.
func (l *Lockstep) SetLocalPlayer(player int) { l.game.localPlayer = player }

// SetDue says how much of the next step the wall clock has gone through, for drawing between steps.
func (l *Lockstep) SetDue(part float64) { l.game.Time.due = part }

// Resend queues orders that never arrived again, ahead of those that are waiting.
func (l *Lockstep) Resend(orders []Order) {
	box := &l.game.outbox
	for _, o := range orders {
		box.bytes += o.cost()
	}
	box.waiting = slices.Concat(orders, box.waiting)
}

// Final is the latest step that will not be undone.
func (l *Lockstep) Final() int { return l.final }

// Oldest is the earliest step that At can reach.
func (l *Lockstep) Oldest() int { return l.game.scene.Steps - len(l.game.spans) }

// FrameAt is the frame that a step ran on.
func (l *Lockstep) FrameAt(step int) Frame { return l.game.inputAt(step).players }

// undoOutsideChanges undoes any change that was made between steps. Scene.Do refuses edits in a network game,
// but a write outside any transaction, such as Entity.SetName, cannot be refused beforehand.
func (l *Lockstep) undoOutsideChanges() {
	s := l.game.scene
	if !l.game.stepping && !s.Editing() && len(s.Changes.Log()) > 0 {
		s.Changes.Undo(l.game.compactor.Take())
		s.Commands.Take()
		l.link.Refuse(ErrLinkedEdit)
	}
}

// Run runs the next step on a frame of input. A step that fails is undone.
func (l *Lockstep) Run(f *Frame) error {
	g := l.game
	l.undoOutsideChanges()
	g.logInput(f)
	began := time.Now()
	calls, err := l.step()
	g.open.cost = time.Since(began)
	g.addKeyframe()
	g.head = g.scene.Steps
	l.effects = append(l.effects, calls)
	if err != nil {
		l.Back(g.scene.Steps - 1)
	}
	return err
}

// step runs a step and turns a panic into an error, since another machine's state or input may have caused it.
func (l *Lockstep) step() (_ []func() error, err error) {
	defer panics.Recover(&err)
	return l.game.step(false)
}

// Back returns to a step no earlier than Final, and drops those after it.
func (l *Lockstep) Back(step int) {
	g := l.game
	l.goTo(step)
	g.rewound = true
	g.dropFuture()
	g.open.start = step
	l.effects = l.effects[:step-l.final]
	l.undoEarlyWork(step)
}

// goTo puts the scene in the state of a step, and keeps the keyframes after it.
func (l *Lockstep) goTo(step int) {
	g := l.game
	l.undoOutsideChanges()
	g.applySpans(g.applied + step - g.scene.Steps)
	g.scene.Steps = step
	g.readInput()
}

// At calls look with the game as it was at a step, which must be Oldest or later.
func (l *Lockstep) At(step int, look func()) {
	defer l.goTo(l.game.scene.Steps)
	l.goTo(step)
	look()
}

// Finish makes the step after Final final. It returns that step's prints and calls to watchers, for the caller to run.
func (l *Lockstep) Finish() []func() error {
	g, calls := l.game, l.effects[0]
	l.final, l.effects = l.final+1, l.effects[1:]
	if behind := l.final - l.Oldest(); behind > 2*KeptSteps || g.bytes > g.limits.bytes {
		g.forgetSpans(behind/2, l.Oldest()+behind/2) // Many go at once, since each call reads the whole prelude.
	}
	return calls
}

// RunSideEffect does something outside the game, such as printing. Inside a step of a network game it waits until the
// step is final, so that the work is done once, and never for a wrong guess.
func (g *Game) RunSideEffect(work func()) {
	if g.lockstep == nil || !g.stepping {
		work()
		return
	}
	g.sideEffects = append(g.sideEffects, func() error { work(); return nil })
}
