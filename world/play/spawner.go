package play

import (
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Leaving is what becomes of a player's entity when they leave.
type Leaving uint8

// The choices.
const (
	TurnOff Leaving = iota
	Stay
	Remove
)

// Options implements field.Chooser.
func (Leaving) Options() []string { return []string{"TurnOff", "Stay", "Remove"} }

// PlayerSpawner gives each player who joins an entity of their own.
type PlayerSpawner struct {
	scene.Base

	Prefab  field.Path `files:".prefab.json" help:"The prefab to create for each player who joins. Each copy goes inside this entity, with an Owner for that player."`
	Spacing fixed.Vec  `default:"1, 0" step:"0.1" help:"How far each player starts from the one before."`
	OnLeave Leaving    `help:"What happens to a player's entity when they leave. If it is not removed, they get it back when they rejoin."`

	Joined scene.Event `help:"Raised with the number of each player who joins or comes back, once their entity is there."`
	Left   scene.Event `help:"Raised with the number of each player who leaves, while their entity is still there."`

	Seated int `is:"unsaved,readonly,hidden" help:"A bit for each player who is in the game."`
}

// PlayerSpawnerType describes the component, for the list of components.
var PlayerSpawnerType = scene.Define[PlayerSpawner]("Game", "Places a prefab for each player who joins.",
	field.Method("EntityOf(player)", "A player's entity, or None."),
)

// EntityOf is a player's entity, or nil.
func (p *PlayerSpawner) EntityOf(player int) *scene.Entity {
	for _, child := range p.Entity().Children() {
		if owner := scene.Get[*Owner](child); owner != nil && owner.Player == player {
			return child
		}
	}
	return nil
}

// Update implements Updater.
func (p *PlayerSpawner) Update(g *Game) error {
	for i := range g.now.players {
		present := g.now.players[i].Present
		if present == (p.Seated>>i&1 == 1) {
			continue
		}
		scene.Touch(p)
		p.Seated ^= 1 << i
		change := p.leave
		if present {
			change = p.join
		}
		if err := change(g, i+1); err != nil {
			return fmt.Errorf("%s: PlayerSpawner: %w", p.Entity().Name(), err)
		}
	}
	return nil
}

func (p *PlayerSpawner) join(g *Game, player int) error {
	switch e := p.EntityOf(player); {
	case e != nil:
		e.SetEnabled(true)
	case p.Prefab != "":
		e, err := g.scene.Instantiate(g.scene.Context(), p.Prefab, p.Entity())
		if err != nil {
			return err
		}
		owner := e.Attach(OwnerType).(*Owner)
		scene.Modify(owner, func() { owner.Player = player })
		e.SetName(fmt.Sprint(e.Name(), " ", player))
		e.SetLocalPosition(p.Spacing.Scale(fixed.FromInt(player - 1)))
	}
	return scene.Raise(p, "Joined", field.NumberOf(player))
}

func (p *PlayerSpawner) leave(_ *Game, player int) error {
	err := scene.Raise(p, "Left", field.NumberOf(player))
	switch e := p.EntityOf(player); {
	case e != nil && p.OnLeave == TurnOff:
		e.SetEnabled(false)
	case e != nil && p.OnLeave == Remove:
		e.Destroy()
	}
	return err
}

// Problems implements scene.ProblemChecker.
func (p *PlayerSpawner) Problems() []scene.Problem {
	if p.Prefab != "" {
		if _, err := p.Scene().PrefabModel(p.Prefab); err != nil {
			return []scene.Problem{{Field: "Prefab", Cause: err.Error()}}
		}
	}
	return nil
}

// Counterpart returns the entity that a camera should follow for one player in place of e. For a Player Spawner, that is
// the player's spawned entity. For another player's entity, it is the first entity that this player owns. Otherwise it is e.
func Counterpart(e *scene.Entity, player int) *scene.Entity {
	if spawner := scene.Get[*PlayerSpawner](e); spawner != nil {
		if own := spawner.EntityOf(player); own != nil {
			return own
		}
	} else if owner := OwnerOf(e); owner != 0 && owner != player {
		for _, own := range scene.All[*Owner](e.Scene()) {
			if own.Player == player {
				return own.Entity()
			}
		}
	}
	return e
}
