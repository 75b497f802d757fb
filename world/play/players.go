package play

import (
	"fmt"
	"slices"

	"tilewright/world/scene"
)

// Owner gives an entity, and all inside it, to one player.
type Owner struct {
	scene.Base

	Player int `default:"1" min:"0" max:"8" step:"0.05" zero:"Everyone" help:"The player whose input this entity, and all inside it, obeys. The host is 1. With 0 it is shared, as one with no Owner is."`
}

// OwnerType describes the component, for the list of components.
var OwnerType = scene.Define[Owner]("Game", "Makes this entity, and all inside it, obey one player.")

// OwnerOf is the player who owns an entity, or 0 if it is shared.
func OwnerOf(e *scene.Entity) int {
	if owner := scene.Above[*Owner](e); owner != nil {
		return owner.Player
	}
	return 0
}

// InputOf is the input that an entity obeys: its owner's, or else the shared one.
func (g *Game) InputOf(e *scene.Entity) *Input { return g.InputFrom(OwnerOf(e)) }

// InputFrom is one player's input, or with 0 the shared one.
func (g *Game) InputFrom(player int) *Input {
	if player == 0 {
		return &g.Input
	}
	return &g.seats[player-1]
}

// PressedFor says whether an action, as typed, went down for an entity's owner or, if it is shared, for any player.
func (g *Game) PressedFor(e *scene.Entity, action string) (bool, error) {
	action, err := g.actionNamed(action)
	owner := OwnerOf(e)
	return slices.ContainsFunc(g.seats[:], func(in Input) bool { return (owner == 0 || owner == in.player) && in.WentDown(action) }), err
}

// Of is InputFrom for scripts.
func (in *Input) Of(player int) (*Input, error) {
	if player < 1 || player > MaxPlayers {
		return nil, fmt.Errorf("players are numbered from 1 to %d, not %d", MaxPlayers, player)
	}
	return in.game.InputFrom(player), nil
}

// Player is whose input this is. For the shared input it is the player who has the controls.
func (in *Input) Player() int {
	if in.player == 0 {
		return in.game.now.lead + 1
	}
	return in.player
}

// Present says whether the player is in the game.
func (in *Input) Present() bool { return in.now().Present }

// Players lists who is in the game.
func (in *Input) Players() []int { return in.game.now.players.presentBut(new(Frame)) }

// Joined lists who came in this step.
func (in *Input) Joined() []int { return in.game.now.players.presentBut(&in.game.before.players) }

// Left lists who went in this step.
func (in *Input) Left() []int { return in.game.before.players.presentBut(&in.game.now.players) }

func (f *Frame) presentBut(other *Frame) (players []int) {
	for i := range f {
		if f[i].Present && !other[i].Present {
			players = append(players, i+1)
		}
	}
	return players
}

// MayControl says whether an entity is this player's, or shared.
func (in *Input) MayControl(e *scene.Entity) bool {
	owner := OwnerOf(e)
	return owner == 0 || owner == in.Player()
}

// moment is a step's input.
type moment struct {
	players Frame
	// shared is what entities with no owner obey: the controls of players[lead], who keeps them until they let go.
	shared Controls
	lead   int
	// interrupted means that what the players were holding in the step before was not let go by their choice.
	interrupted bool
}

// then is the moment that follows with a frame. A frame with nothing new changes nothing.
func (m *moment) then(f *Frame) moment {
	next, kept := moment{players: *f, lead: m.lead}, m.shared.Held
	fresh := func(seat int) []string {
		return slices.DeleteFunc(slices.Clone(f[seat].Held), func(action string) bool {
			return slices.Contains(m.players[seat].Held, action) && (seat != m.lead || !slices.Contains(kept, action))
		})
	}
	if len(kept) == 0 || !m.players[m.lead].Present {
		claim := func(seat int) int {
			switch c := &f[seat]; {
			case !c.Present:
				return 0
			case len(fresh(seat)) > 0:
				return 3
			case c.Pointer != m.players[seat].Pointer:
				return 2
			}
			return 1
		}
		for seat := range f {
			if claim(seat) > claim(next.lead) {
				next.lead = seat
			}
		}
	}
	next.shared = Controls{Present: true, Held: fresh(next.lead), Pointer: f[next.lead].Pointer}
	if !f[next.lead].Present { // A drag that is cut short ends where it was.
		next.shared.Pointer = m.shared.Pointer
	}
	return next
}
