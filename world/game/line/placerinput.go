package line

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// click is what a player asks a Placer to do. As the data of an order it is these fields in turn, little-endian.
type click struct {
	TakesUp bool
	Turn    uint8
	X, Y    int32
}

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
	if p.Prefab == "" || p.TileMap() == nil { // The Inspector shows what is missing.
		return nil
	}
	err := p.obeyOrders(g)
	for player := 1; player <= play.MaxPlayers && err == nil; player++ {
		err = p.handleInput(g, g.InputFrom(player))
	}
	if err != nil {
		return fmt.Errorf("%s: Placer: %w", p.Entity().Name(), err)
	}
	return nil
}

// handleInput applies one step of a player's input: hovering, turning and clicking.
func (p *Placer) handleInput(g *play.Game, in *play.Input) error {
	m, turn := p.TileMap(), p.hand(in.Player()).turn
	if m == nil || !p.Controllable || !in.Present() || !in.MayControl(p.Entity()) {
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
	corner, under := boxAround(m, pointer, size).Min, m.CellAt(pointer)
	switch {
	case in.WentDown("Select"):
		err = p.request(g, in, click{false, uint8(turn), int32(corner.X), int32(corner.Y)})
	case in.WentDown("Command"):
		err = p.request(g, in, click{true, 0, int32(under.X), int32(under.Y)})
	}
	if err != nil {
		return err
	}
	ghost, err := p.plan(corner, turn)
	p.setHand(in.Player(), turn, ghost)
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

// request carries out a click at once in a game for one. With more players, the machine of whoever clicked sends it as an
// order, which names the very cell and turn that they saw, and is never guessed or repeated.
func (p *Placer) request(g *play.Game, in *play.Input, c click) error {
	if len(in.Players()) == 1 {
		return p.obey(c)
	}
	if in.Player() != g.LocalPlayer() {
		return nil
	}
	data, err := binary.Append(nil, binary.LittleEndian, c)
	if err != nil {
		return err
	}
	order := play.Order{To: p.Entity().ID(), Data: data}
	return p.Scene().AfterStep(func() error { return g.Send(order) })
}

// obeyOrders carries out this step's orders. They come from other machines, so any that no click could have sent is dropped.
func (p *Placer) obeyOrders(g *play.Game) error {
	// A player may have put the tool down since they clicked, but one that no action picks up is not theirs to use.
	if !p.Controllable && p.FocusAction == "" {
		return nil
	}
	for _, order := range g.Input.Orders(p.Entity()) {
		var c click
		read, err := binary.Decode(order.Data, binary.LittleEndian, &c)
		if err != nil || read != len(order.Data) || !g.InputFrom(order.From).MayControl(p.Entity()) {
			continue
		}
		if _, err := p.size(tile.Turn(c.Turn)); err != nil {
			continue
		}
		if err := p.obey(c); err != nil {
			return err
		}
	}
	return nil
}

func (p *Placer) obey(c click) (err error) {
	cell := image.Pt(int(c.X), int(c.Y))
	switch {
	case !cell.In(image.Rectangle{Max: p.TileMap().Size()}):
	case !c.TakesUp:
		_, err = p.Place(cell, tile.Turn(c.Turn))
	case p.TakesUp:
		_, err = p.TakeUp(cell)
	}
	return err
}
