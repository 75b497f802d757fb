package network

import (
	"context"
	"io"
	"net"
	"net/http"
	"slices"
	"testing"
	"time"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/play"
)

func TestABadPeerIsDroppedAndNoOneElse(t *testing.T) {
	present := play.Controls{Present: true}
	give := func(g *guest, controls ...play.Controls) {
		g.line.send(encode(fromGuest{inputs: &inputs{g.own().next(), controls}}))
	}
	largest := play.Order{Data: make([]byte, play.MaxOrderBytes)}
	for name, c := range map[string]struct {
		act  func(*guest)
		says string
	}{
		"noise":         {func(g *guest) { g.line.send([]byte("hello")) }, "malformed"},
		"nothing":       {func(g *guest) { g.line.send(encode(fromGuest{})) }, "malformed"},
		"ready again":   {func(g *guest) { g.line.send(encode(fromGuest{ready: true})) }, "malformed"},
		"false report":  {func(g *guest) { g.line.send(encode(fromGuest{report: &Mismatch{}})) }, "malformed"},
		"far pointer":   {func(g *guest) { give(g, play.Controls{Present: true, Pointer: fixed.Vec{X: 1 << 62}}) }, "malformed"},
		"odd actions":   {func(g *guest) { give(g, play.Controls{Present: true, Held: []string{"Up", "Up"}}) }, "malformed"},
		"oversized":     {func(g *guest) { g.line.send(make([]byte, maxGuestMessage+1)) }, "too large"},
		"a past step":   {func(g *guest) { g.line.send(encode(fromGuest{inputs: &inputs{1, []play.Controls{present}}})) }, "out of turn"},
		"far ahead":     {func(g *guest) { give(g, slices.Repeat([]play.Controls{present}, 1000)...) }, "too much"},
		"heavy orders":  {func(g *guest) { give(g, play.Controls{Present: true, Orders: []play.Order{largest, largest}}) }, "too much"},
		"many orders":   {func(g *guest) { give(g, play.Controls{Present: true, Orders: make([]play.Order, 17)}) }, "too much"},
		"no such group": {func(g *guest) { g.line.send(encode(fromGuest{probe: &probe{group: -1, parts: true}})) }, "malformed"},
		"endless probes": {func(g *guest) {
			for range mostProbes + 1 {
				g.line.send(encode(fromGuest{probe: &probe{}}))
			}
		}, "too much"},
		"endless pings": {func(g *guest) {
			go func() {
				for g.line.conn.Ping(g.life) == nil {
					continue
				}
			}()
		}, "too much"},
	} {
		t.Run(name, func(t *testing.T) {
			virtually(t, func(t *testing.T) {
				p := newParty(t, 2)
				p.agree()
				bad := p.machines[2]
				p.machines = p.machines[:2]
				c.act(bad.state().session.role.(*guest))
				p.until("it is dropped", func() bool { return p.host().said("Player 3") > 1 })
				p.agree()
				wt.Equal(t, []int{p.host().said("Player 3 was dropped"), p.host().said(c.says), p.machines[1].said("Joined")}, []int{1, 1, 1})
				wt.Equal(t, p.host().Game.Input.Players(), []int{1, 2})
			})
		})
	}
}

func TestOneWhoStallsIsDroppedAndComesBack(t *testing.T) {
	virtually(t, func(t *testing.T) {
		p := newParty(t, 2)
		p.agree()
		h, all := p.host().state().session.role.(*host), p.machines
		p.machines = all[:2]
		p.until("only the one holds it up", func() bool { return p.host().Doing() == "waiting for player 3" })
		h.patience = h.seats[2].debt
		p.until("it is dropped", func() bool { return p.host().said("Player 3 was dropped: their game held the game up") == 1 })
		h.patience, p.machines = time.Hour, all
		p.until("it is back", func() bool { return p.host().said("Player 3 joined") == 2 })
		p.agree()
		wt.Equal(t, p.host().said("Player 2 was dropped"), 0)
	})
}

func TestAnOrderCannotSpeakForAnother(t *testing.T) {
	virtually(t, func(t *testing.T) {
		p := newParty(t, 1)
		p.agree()
		g := p.machines[1].state().session.role.(*guest)
		forged := play.Controls{Present: true, Orders: []play.Order{{To: g.game.Scene().IDOf("Players"), From: 1, Data: []byte("x")}}}
		g.own().controls = append(g.own().controls, forged)
		g.gave(forged)
		p.agree()
		wt.Equal(t, wt.On[*Mailbox](p.host().Editor, "Players").Got, "2x")
	})
}

func TestWrongCodesAreRefusedAndThenSlowed(t *testing.T) {
	virtually(t, func(t *testing.T) {
		p := newParty(t, 0)
		flaky := newProxy(t, p.host().Address(), 0, 0)
		honest, m := p.join(newMachine(t), flaky.address()), newMachine(t)
		guess := func() error { return m.Join(p.host().Address(), newCode().String(), 0) }
		for range wrongGuesses {
			wt.Fails(t, guess(), "not the code")
		}
		wt.Fails(t, guess(), "too many wrong codes")
		wt.Equal(t, m.Game.Playing(), false)
		flaky.cut()
		p.until("one who was in gets back", func() bool { return honest.said("Joined") == 2 })
	})
}

// impostor is a gate whose answers a test gives.
func impostor(t *testing.T, serve func(g *gate, w http.ResponseWriter, r *http.Request)) *gate {
	t.Helper()
	g := wt.Must(newGate("127.0.0.1:0", nil, nil))
	g.server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(g, w, r) })
	g.open()
	t.Cleanup(g.close)
	return g
}

func TestAGuestChecksItsHost(t *testing.T) {
	virtually(t, func(t *testing.T) {
		for says, serve := range map[string]func(*gate, http.ResponseWriter, *http.Request){
			"does not know the code": func(_ *gate, w http.ResponseWriter, r *http.Request) {
				w.Header().Set(proofHeader, r.Header.Get(proofHeader))
			},
			"the host runs Tilewright " + version(): func(g *gate, w http.ResponseWriter, r *http.Request) {
				r.Header.Set(versionHeader, "0.0.1")
				g.ServeHTTP(w, r)
			},
		} {
			g := impostor(t, serve)
			wt.Fails(t, newMachine(t).Join(g.listener.Addr().String(), g.code.String(), 0), says)
		}
		p := newParty(t, 1)
		p.host().state().session.role.(*host).seats[1].line.send(encode(fromHost{update: &update{frames: []play.Frame{{{Held: []string{"b", "a"}}}}}}))
		p.until("the guest gives up", func() bool { return !p.machines[1].Active() })
		wt.Equal(t, p.machines[1].Status(), "The network game ended: the host sent a malformed message.")
	})
}

func TestCallersWhoSayNothingAreLimited(t *testing.T) {
	virtually(t, func(t *testing.T) {
		p := newParty(t, 1)
		var last net.Conn
		for range mostCallersEach + 1 {
			last = wt.Must(dial(context.Background(), "tcp", p.host().Address()))
			defer func(conn net.Conn) { _ = conn.Close() }(last)
		}
		_ = last.SetReadDeadline(time.Now().Add(greeting / 2)) // It fails if the host has hung up already.
		_, err := io.ReadAll(last)
		wt.OK(t, err)
		p.agree()
	})
}
