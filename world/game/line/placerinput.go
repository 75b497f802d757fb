package line

import (
	"fmt"
	"slices"

	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Cells returns the cells of a player's ghost. The slice must not be changed.
func (p *Placer) Cells(player int) []Cell { return p.hand(player).ghost }

func (p *Placer) hand(player int) playerState {
	if player < 1 || player > len(p.Hands) {
		return playerState{}
	}
	return p.Hands[player-1]
}

// Update implements play.Updater.
func (p *Placer) Update(g *play.Game) error {
	if err := readFocusAction(g, p, p.FocusAction); err != nil {
		return err
	}
	name := p.Entity().Name()
	for player := 1; player <= play.MaxPlayers && p.Entity().Alive(); player++ {
		if err := p.handleInput(g.InputFrom(player)); err != nil {
			return fmt.Errorf("%s: Placer: %w", name, err)
		}
	}
	return nil
}

// handleInput applies one step of a player's input: hovering, turning and clicking.
func (p *Placer) handleInput(in *play.Input) error {
	m, turn := p.TileMap(), p.hand(in.Player()).turn
	if m == nil || p.Prefab == "" || !p.Controllable || !in.Present() || !in.MayControl(p.Entity()) {
		p.setHand(in.Player(), turn, nil)
		return nil
	}
	if !p.turnsOn(m) {
		turn = tile.AsDrawn
	} else if in.WentDown("Rotate") {
		turn = turn.Turned()
	}
	size, err := p.size(turn)
	if err != nil {
		return err
	}
	pointer := pointerOn(m, in)
	corner := boxAround(m, pointer, size).Min
	ghost, err := p.plan(corner, turn)
	if err != nil {
		return err
	}
	p.setHand(in.Player(), turn, ghost)
	// The click comes last, since its handlers may change or destroy the tool.
	switch {
	case in.WentDown("Select"):
		_, err = p.Place(corner, turn)
	case in.WentDown("Command") && p.TakesUp:
		_, err = p.TakeUp(m.CellAt(pointer))
	}
	return err
}

func (p *Placer) setHand(player int, turn tile.Turn, ghost []Cell) {
	if was := p.hand(player); was.turn == turn && slices.Equal(was.ghost, ghost) {
		return
	}
	scene.Touch(p)
	p.Hands = slices.Concat(p.Hands, make(playerStates, max(player-len(p.Hands), 0)))
	p.Hands[player-1] = playerState{pointerState{turn: turn}, ghost}
}
