package play_test

import (
	"bytes"
	"fmt"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/play"
	"tilewright/world/scene"
)

type Mailbox struct {
	scene.Base
	Got string `help:"Each order's step, sender, size and first byte."`
}

var _ = scene.Register[Mailbox]("Test", "Notes its orders.")

func (m *Mailbox) Update(g *play.Game) error {
	for _, o := range g.Input.Orders(m.Entity()) {
		scene.Touch(m)
		m.Got += fmt.Sprintf("%d:%d:%d%c ", g.Time.Steps(), o.From, len(o.Data), o.Data[0])
	}
	return nil
}

func TestOrdersArriveOnceInOrderAtTheirRateAndReplay(t *testing.T) {
	ed := wt.Open(t, `{"name": "A", "components": {"Mailbox": {}}}, {"name": "B", "components": {"Mailbox": {}}}`)
	g, to := ed.Game, ed.Scene.IDOf("A")
	order := func(letter string, size int) play.Order {
		return play.Order{To: to, Data: bytes.Repeat([]byte(letter), size)}
	}
	wt.Fails(t, g.Send(order("x", 1)), "not playing")
	wt.OK(t, g.Start())
	wt.Fails(t, g.Send(order("x", play.MaxOrderBytes+1)), "at most")
	for _, o := range []play.Order{order("a", play.MaxOrderBytes), order("b", 6000), order("c", 1)} {
		wt.OK(t, g.Send(o))
	}
	wt.OK(t, g.Step(10))
	const want = "1:1:131072a 3:1:6000b 3:1:1c "
	wt.Equal(t, wt.On[*Mailbox](ed, "A").Got, want)
	wt.Equal(t, wt.On[*Mailbox](ed, "B").Got, "")
	wt.OK(t, g.Seek(2))
	wt.Equal(t, wt.On[*Mailbox](ed, "A").Got, "1:1:131072a ")
	wt.OK(t, g.Seek(10))
	wt.Equal(t, wt.On[*Mailbox](ed, "A").Got, want)
}
