package play

import (
	"fmt"
	"slices"

	"tilewright/world/scene"
)

// Owner gives an entity, and all inside it, to one player.
type Owner struct {
	scene.Base

	Player int `default:"1" min:"0" max:"8" step:"0.05" zero:"Everyone" help:"The player who controls this entity and everything inside it. The host is player 1. 0 means shared, the same as having no Owner."`
}

// OwnerType describes the component, for the list of components.
var OwnerType = scene.Define[Owner]("Game", "Lets only one player control this entity and everything inside it.")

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
	return &g.playerInputs[player-1]
}

// PressedFor reports whether an action, as a user typed it, went down for an entity's owner or, if the entity is shared, for any player.
func (g *Game) PressedFor(e *scene.Entity, action string) (bool, error) {
	action, err := g.actionNamed(action)
	owner := OwnerOf(e)
	return slices.ContainsFunc(g.playerInputs[:], func(in Input) bool { return (owner == 0 || owner == in.player) && in.WentDown(action) }), err
}

// Of is InputFrom for scripts.
func (in *Input) Of(player int) (*Input, error) {
	if player < 1 || player > MaxPlayers {
		return nil, fmt.Errorf("players are numbered from 1 to %d, not %d", MaxPlayers, player)
	}
	return in.game.InputFrom(player), nil
}

// Player is the number of the player whose input this is. For the shared input it is the player who has the controls at present.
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

// presentBut lists the players who are present in this frame but not in another.
func (f *Frame) presentBut(other *Frame) (players []int) {
	for i := range f {
		if f[i].Present && !other[i].Present {
			players = append(players, i+1)
		}
	}
	return players
}

// MayControl reports whether an entity belongs to this input's player, or is shared.
func (in *Input) MayControl(e *scene.Entity) bool {
	owner := OwnerOf(e)
	return owner == 0 || owner == in.Player()
}

// stepInput is the input of one step: each player's controls, and the shared controls that are worked out from them.
type stepInput struct {
	players Frame
	// shared is what entities with no owner obey. It follows one player at a time, players[lead], who keeps
	// the lead for as long as they hold an action down.
	shared Controls
	lead   int
	// interrupted is the value of Input.Interrupted.
	interrupted bool
}

// next returns the input of the following step, given the players' controls for it. The same controls give the same input.
func (s *stepInput) next(f *Frame) stepInput {
	next, held := stepInput{players: *f, lead: s.lead}, s.shared.Held
	// An action that a player was already holding before they took the lead does not count until it is pressed again.
	sharedActions := func(player int) []string {
		return slices.DeleteFunc(slices.Clone(f[player].Held), func(action string) bool {
			return slices.Contains(s.players[player].Held, action) && (player != s.lead || !slices.Contains(held, action))
		})
	}
	if len(held) == 0 || !s.players[s.lead].Present {
		// The lead is free. It goes to a player who presses something, or else to one who moves the pointer, or else to anyone present.
		priority := func(player int) int {
			switch c := &f[player]; {
			case !c.Present:
				return 0
			case len(sharedActions(player)) > 0:
				return 3
			case c.Pointer != s.players[player].Pointer:
				return 2
			}
			return 1
		}
		for player := range f {
			if priority(player) > priority(next.lead) {
				next.lead = player
			}
		}
	}
	next.shared = Controls{Present: true, Held: sharedActions(next.lead), Pointer: f[next.lead].Pointer}
	if !f[next.lead].Present { // A drag that is cut short ends where it was.
		next.shared.Pointer = s.shared.Pointer
	}
	return next
}
