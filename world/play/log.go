package play

import (
	"errors"
	"slices"
	"sort"

	"tilewright/physics/fixed"
	"tilewright/world/project"
)

// MaxPlayers is how many can play together. They are numbered from 1, and one who plays alone is player 1.
const MaxPlayers = 8

// Controls is all that one player gives one step. Its slices are not changed in place.
type Controls struct {
	// Present says that the player is in the game.
	Present bool
	// Held is the actions that are down, sorted.
	Held    []string
	Pointer fixed.Vec
	Orders  []Order
}

// Equal says whether two would make a step do the same.
func (c Controls) Equal(other Controls) bool {
	return c.Present == other.Present && c.Pointer == other.Pointer && slices.Equal(c.Held, other.Held) &&
		slices.EqualFunc(c.Orders, other.Orders, func(a, b Order) bool { return a.To == b.To && slices.Equal(a.Data, b.Data) })
}

// maxHeldBytes bounds the names of the actions that are down at once.
const maxHeldBytes = 4 << 10

// Check says what is wrong with controls that came from elsewhere. Their rate is for an Allowance.
func (c Controls) Check() error {
	bytes := 0
	for i, action := range c.Held {
		if bytes += len(action); i >= project.MaxActions || bytes > maxHeldBytes || i > 0 && c.Held[i-1] >= action {
			return errors.New("the actions held are too many, or out of order")
		}
	}
	if c.Pointer != c.Pointer.Limited() {
		return errors.New("the pointer is outside the world")
	}
	return nil
}

// Frame is one step's input: player 1's first.
type Frame [MaxPlayers]Controls

// Equal says whether two would make a step do the same.
func (f *Frame) Equal(other *Frame) bool { return slices.EqualFunc(f[:], other[:], Controls.Equal) }

// Continued is the frame after this one if nobody does anything new.
func (f *Frame) Continued() Frame {
	next := *f
	for i := range next {
		next[i].Orders = nil
	}
	return next
}

// loggedInput holds from its step until the next one logged, but for its orders.
type loggedInput struct {
	step int
	// players is a Frame without the absent players at its end.
	players     []Controls
	shared      Controls
	lead        int
	interrupted bool
}

func (g *Game) inputsUpTo(step int) int {
	return sort.Search(len(g.inputs), func(i int) bool { return g.inputs[i].step > step })
}

func (g *Game) inputAt(step int) (m moment) {
	if count := g.inputsUpTo(step); count > 0 {
		logged := g.inputs[count-1]
		m.shared, m.lead = logged.shared, logged.lead
		copy(m.players[:], logged.players)
		if logged.step == step {
			m.interrupted = logged.interrupted
		} else {
			m.players = m.players.Continued()
		}
	}
	return m
}

// logInput sets the next step's input.
func (g *Game) logInput(next *Frame) {
	now := g.scene.Clock
	g.inputs = g.inputs[:g.inputsUpTo(now)] // A step that failed left its own.
	if same := g.inputAt(now + 1); !same.players.Equal(next) || g.interrupted {
		input := same.then(next)
		input.interrupted = g.interrupted
		g.inputs = append(g.inputs, logged(now+1, input))
	}
}

func logged(step int, m moment) loggedInput {
	players := m.players[:]
	for len(players) > 0 && !players[len(players)-1].Present {
		players = players[:len(players)-1]
	}
	return loggedInput{step, slices.Clone(players), m.shared, m.lead, m.interrupted}
}

func (g *Game) readInput() {
	g.now, g.before = g.inputAt(g.scene.Clock), g.inputAt(g.scene.Clock-1)
}

// Interrupt makes the next step drop any drag that is under way, since the mouse has been used for something else.
// A network game cannot be paused or rewound, so it is never interrupted.
func (g *Game) Interrupt() { g.interrupted = g.playing && g.lockstep == nil }

// TakeControls is what the local player gives the next step. It uses up the orders that it holds.
func (g *Game) TakeControls() Controls {
	c := g.live
	c.Present, c.Orders = true, g.outbox.take()
	return c
}

// LocalPlayer is the number of the player at this machine. It differs between machines, so it must never decide play.
func (g *Game) LocalPlayer() int { return max(g.local, 1) }
