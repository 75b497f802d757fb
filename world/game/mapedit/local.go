package mapedit

import (
	"bytes"
	"errors"
	"slices"

	"tilewright/world/play"
	"tilewright/world/scene"
)

// Local is what belongs to the player at this machine. It is not hashed and does not rewind.
type Local struct {
	Open bool
	// MapName is the name that the map was last saved or loaded by.
	MapName string
	// Notice is what the player should be told next, if anything.
	Notice Notice

	// saved is a hash of the map as it was last saved or loaded.
	saved uint64
	// pending lists the orders that have been sent and have not come back in a step yet. sent counts every order sent.
	// When the clock passes deadline, pending orders count as lost. stroke is the last stroke number used.
	pending          []pendingOrder
	sent             int
	deadline, stroke int
	// scripted holds the two drafts that scripts paint on: first for outside a step, then for inside one.
	scripted [2]*Draft
}

// Notice is a line for the player.
type Notice struct {
	Text   string
	Failed bool
}

type pendingOrder struct {
	data  []byte
	cells int
}

var locals = scene.NewCache[map[scene.ID]*Local]()

// Local returns the state for the player at this machine. It is made anew each time that play starts.
func (e *MapEditor) Local() *Local {
	all, id := locals.Of(e.Scene()), e.Entity().ID()
	if *all == nil {
		*all = map[scene.ID]*Local{}
	}
	if (*all)[id] == nil {
		(*all)[id] = &Local{Open: e.OpenAtStart}
	}
	return (*all)[id]
}

// arrived removes an order that has come back from pending, along with all that were sent before it.
func (l *Local) arrived(data []byte) {
	l.pending = l.pending[1+slices.IndexFunc(l.pending, func(s pendingOrder) bool { return bytes.Equal(s.data, data) }):]
}

// orderTimeout is how many steps an order may take to come back before it counts as lost, as happens when its entity
// is turned off.
const orderTimeout = 5 * play.StepsPerSecond

// Waiting says whether the local player has made edits that no step has applied yet.
func (e *MapEditor) Waiting() bool {
	l, g := e.Local(), play.Of(e.Scene())
	if len(l.pending) > 0 && g.Unsent() > 0 {
		l.deadline = e.Scene().Steps + orderTimeout
	} else if e.Scene().Steps > l.deadline {
		l.pending = nil
	}
	return len(l.pending) > 0
}

// game returns the game that the component is in, or the reason that it cannot be used now.
func (e *MapEditor) game() (*play.Game, error) {
	switch g := play.Of(e.Scene()); {
	case g == nil || !g.Playing():
		return nil, errors.New("a MapEditor works during play; call Game.Start() first")
	case !e.Entity().Active():
		return nil, errors.New("the MapEditor is turned off")
	case e.TileMap() == nil:
		return nil, errNoMap
	case !g.Stepping() && !e.belongsTo(g.LocalPlayer()):
		return nil, errors.New("the MapEditor is another player's")
	default:
		return g, nil
	}
}

// player is the player that the component acts for. Outside a step that is the player at this machine, and in a step
// the player who controls its entity.
func (e *MapEditor) player(g *play.Game) int {
	if g.Stepping() {
		return g.InputOf(e.Entity()).Player()
	}
	return g.LocalPlayer()
}

// belongsTo says whether the component is a player's own, or shared.
func (e *MapEditor) belongsTo(player int) bool {
	owner := play.OwnerOf(e.Entity())
	return owner == 0 || owner == player
}

// newStroke returns the number for a new undo step.
func (e *MapEditor) newStroke(g *play.Game) int {
	if g.Stepping() {
		return noStroke
	}
	l, h := e.Local(), e.Histories.of(g.LocalPlayer())
	l.stroke = max(l.stroke, top(h.done).stroke) + 1 // A player who joins again carries on from their history.
	return l.stroke
}

// submit sends an order, in as many parts as it needs. In a step, which every machine runs alike, it executes the
// order at once.
func (e *MapEditor) submit(g *play.Game, o order, cells int) error {
	h, l := e.Histories.of(e.player(g)), e.Local()
	spare := h.spare(e.Scene().Steps)
	for i := 0; !g.Stepping() && i < len(l.pending); i++ {
		spare -= l.pending[i].cells
	}
	if cells > spare {
		return errors.New("too many cells are changing at once; try again in a moment")
	}
	if g.Stepping() {
		return e.executeAndNotify(e.player(g), o)
	}
	const header = 16
	var parts []edit
	for _, phase := range o.phases() {
		parts = append(parts, phase.split(play.MaxOrderBytes-header)...)
	}
	for _, part := range parts {
		data := order{o.kind, o.stroke, part}.encode()
		if err := g.Send(play.Order{To: e.Entity().ID(), Data: data}); err != nil {
			return err
		}
		if o.kind == editOrder {
			cells = part.cells()
		}
		l.pending = append(l.pending, pendingOrder{data, cells})
		l.sent++
		l.deadline = e.Scene().Steps + orderTimeout
	}
	return nil
}
