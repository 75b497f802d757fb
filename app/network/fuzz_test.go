package network

import (
	"bytes"
	"testing"

	"tilewright/app/script"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
)

// addMessages seeds a fuzz target with a valid message of every kind.
func addMessages(f *testing.F) {
	controls := play.Controls{Present: true, Held: []string{"Jump", "Right"}, Orders: []play.Order{{To: 1, Data: []byte("order")}}}
	frames := []play.Frame{{controls, controls}}
	f.Add(encode(hello{files: []file{{name: "level"}, {"hero.star", 7}}, player: 2}))
	for _, message := range []fromGuest{
		{inputs: &inputs{5, []play.Controls{controls}}}, {ready: true}, {query: &hashQuery{1, 2, true}}, {report: &Mismatch{Step: 3, Name: "Hero"}}, {leaving: true},
	} {
		f.Add(encode(message))
	}
	for _, message := range []fromHost{
		{welcome: &welcome{2, 3, "ticket", frames, 1}}, {update: &update{frames, []uint64{9}, 4, []Peer{{Player: 1}}}},
		{firstInputStep: 9}, {reply: &hashReply{parts: []play.PartHash{{Name: "Hero"}}}}, {goodbye: &goodbye{"the host left", true}},
	} {
		f.Add(encode(message))
	}
}

func checkRoundTrip[T any](t *testing.T, data []byte) {
	message, err := decode[T](data)
	if err != nil {
		return
	}
	encoded := encode(message)
	again, err := decode[T](encoded)
	if err != nil || !bytes.Equal(encode(again), encoded) {
		t.Fatalf("%T changes when it is sent on: %v", message, err)
	}
}

// Any bytes are either refused, or are a message that can be sent on unchanged.
func FuzzDecodeMessage(f *testing.F) {
	addMessages(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		checkRoundTrip[hello](t, data)
		checkRoundTrip[fromGuest](t, data)
		checkRoundTrip[fromHost](t, data)
	})
}

// Whatever either end receives in the middle of a game, neither panics and the host plays on.
func FuzzReceiveMessage(f *testing.F) {
	addMessages(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		inVirtualTime(t, func(t *testing.T) {
			p := newPlayerGroup(t, 2)
			h := p.host().state().session.role.(*host)
			h.stallLimit = stepTime // A guest that the message leaves stuck is soon dropped.
			p.machines[1].state().session.role.(*guest).conn.send(data)
			h.slots[2].conn.send(data)
			goal := p.host().clock() + 2*Window
			p.until("the host plays on", func() bool { return !p.host().Active() || p.host().clock() >= goal })
			wt.Equal(t, p.host().Active(), true)
		})
	})
}

// No order to a map editor fails a step, and a replay of that step gives the same game.
func FuzzOrder(f *testing.F) {
	ed := openExample(f, "sandbox")
	wt.OK(f, ed.Game.Start())
	session := script.NewSession(ed, "Seeds")
	for _, call := range []string{"PaintRect(2, 2, 3, 2, 1, layer = maps.Layers[0])", "SetCollision(1, 'Fence')", "Undo()", "Redo()"} {
		wt.OK(f, session.Run(f.Context(), "maps = FindAll('MapEditor')[0]\nmaps."+call))
		orders := ed.Game.TakeControls().Orders
		wt.Equal(f, len(orders) > 0, true)
		for _, order := range orders {
			f.Add(order.Data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		g := ed.Game
		wt.OK(t, g.Stop(false))
		wt.OK(t, g.Start())
		wt.OK(t, g.Send(play.Order{To: mapedit.Of(g).Entity().ID(), Data: data[:min(len(data), play.MaxOrderBytes)]}))
		wt.OK(t, g.Step(2))
		want := g.Hash()
		wt.OK(t, g.Seek(0))
		wt.OK(t, g.Seek(2))
		wt.Equal(t, g.Hash(), want)
	})
}
