package play

import (
	"errors"
	"slices"
	"sort"

	"tilewright/physics/fixed"
	"tilewright/world/project"
)

// MaxPlayers is how many can play together. Players are numbered from 1, and someone who plays alone is player 1.
const MaxPlayers = 8

// Controls is one player's input for one step. Its slices must not be changed in place.
type Controls struct {
	// Present says that the player is in the game.
	Present bool
	// Held is the actions that are down, sorted.
	Held    []string
	Pointer fixed.Vec
	Orders  []Order
	Screen  ScreenControls
}

// Equal reports whether two sets of controls would make a step do the same.
func (c Controls) Equal(other Controls) bool {
	return c.Present == other.Present && c.Pointer == other.Pointer && slices.Equal(c.Held, other.Held) &&
		c.Screen.Over == other.Screen.Over && slices.Equal(c.Screen.Held, other.Screen.Held) &&
		slices.EqualFunc(c.Orders, other.Orders, func(a, b Order) bool { return a.To == b.To && slices.Equal(a.Data, b.Data) })
}

// maxHeldBytes limits the total length of the names of the actions that are down at once.
const maxHeldBytes = 4 << 10

// Check returns an error if controls from another machine are malformed. The rate of their orders is checked by an OrderLimiter.
func (c Controls) Check() error {
	bytes := 0
	for _, held := range [...][]string{c.Held, c.Screen.Held} {
		for i, action := range held {
			bytes += len(action)
			if i >= project.MaxActions || bytes > maxHeldBytes || i > 0 && held[i-1] >= action {
				return errors.New("the actions held are too many, or out of order")
			}
		}
	}
	if c.Pointer != c.Pointer.Limited() {
		return errors.New("the pointer is outside the world")
	}
	return nil
}

// Frame is every player's input for one step. Index 0 is player 1.
type Frame [MaxPlayers]Controls

// Equal reports whether two frames would make a step do the same.
func (f *Frame) Equal(other *Frame) bool { return slices.EqualFunc(f[:], other[:], Controls.Equal) }

// Continued returns the frame that follows this one if nobody does anything new: the same, without the orders.
func (f *Frame) Continued() Frame {
	next := *f
	for i := range next {
		next[i].Orders = nil
	}
	return next
}

// loggedInput is an entry in the log of input. It applies from its step until the next entry, except that its
// orders and its interruption happen only in the first of those steps.
type loggedInput struct {
	step int
	// players is a Frame without the absent players at its end.
	players     []Controls
	shared      Controls
	lead        int
	interrupted bool
}

// inputsUpTo counts the entries in the log of input up to and including a step.
func (g *Game) inputsUpTo(step int) int {
	return sort.Search(len(g.inputs), func(i int) bool { return g.inputs[i].step > step })
}

func (g *Game) inputAt(step int) (input stepInput) {
	if count := g.inputsUpTo(step); count > 0 {
		logged := g.inputs[count-1]
		input.shared, input.lead = logged.shared, logged.lead
		copy(input.players[:], logged.players)
		if logged.step == step {
			input.interrupted = logged.interrupted
		} else {
			input.players = input.players.Continued()
		}
	}
	return input
}

// logInput sets the next step's input. It adds an entry to the log only if the input has changed.
func (g *Game) logInput(next *Frame) {
	now := g.scene.Steps
	g.inputs = g.inputs[:g.inputsUpTo(now)] // A step that failed may have left an entry.
	if same := g.inputAt(now + 1); !same.players.Equal(next) || g.interrupted {
		input := same.next(next)
		input.interrupted = g.interrupted
		g.inputs = append(g.inputs, inputEntry(now+1, input))
	}
}

func inputEntry(step int, input stepInput) loggedInput {
	players := input.players[:]
	for len(players) > 0 && !players[len(players)-1].Present {
		players = players[:len(players)-1]
	}
	return loggedInput{step, slices.Clone(players), input.shared, input.lead, input.interrupted}
}

// readInput loads the input of the present step, and of the step before, from the log. It follows every change of step.
func (g *Game) readInput() {
	g.syncClock()
	g.now, g.before = g.inputAt(g.scene.Steps), g.inputAt(g.scene.Steps-1)
}

// Interrupt makes the next step drop any drag that is under way, since the mouse has been used for something else.
// A network game cannot be paused or rewound, so it is never interrupted.
func (g *Game) Interrupt() { g.interrupted = g.playing && g.lockstep == nil }

// TakeControls returns the local player's input for the next step, and removes its orders from the queue.
func (g *Game) TakeControls() Controls {
	c := g.live
	c.Held, c.Screen.Held = g.routeActions()
	c.Present, c.Orders = true, g.outbox.take()
	return c
}

// LocalPlayer is the number of the player at this machine. It differs between machines, so it must never decide play.
func (g *Game) LocalPlayer() int { return max(g.localPlayer, 1) }
