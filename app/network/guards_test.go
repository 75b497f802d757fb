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
		g.conn.send(encode(fromGuest{inputs: &inputs{g.localInputs().next(), controls}}))
	}
	largest := play.Order{Data: make([]byte, play.MaxOrderBytes)}
	for name, c := range map[string]struct {
		act  func(*guest)
		says string
	}{
		"noise":         {func(g *guest) { g.conn.send([]byte("hello")) }, "malformed"},
		"nothing":       {func(g *guest) { g.conn.send(encode(fromGuest{})) }, "malformed"},
		"ready again":   {func(g *guest) { g.conn.send(encode(fromGuest{ready: true})) }, "malformed"},
		"false report":  {func(g *guest) { g.conn.send(encode(fromGuest{report: &Mismatch{}})) }, "malformed"},
		"far pointer":   {func(g *guest) { give(g, play.Controls{Present: true, Pointer: fixed.Vec{X: 1 << 62}}) }, "malformed"},
		"odd actions":   {func(g *guest) { give(g, play.Controls{Present: true, Held: []string{"Up", "Up"}}) }, "malformed"},
		"oversized":     {func(g *guest) { g.conn.send(make([]byte, maxGuestMessage+1)) }, "too large"},
		"a past step":   {func(g *guest) { g.conn.send(encode(fromGuest{inputs: &inputs{1, []play.Controls{present}}})) }, "out of turn"},
		"far ahead":     {func(g *guest) { give(g, slices.Repeat([]play.Controls{present}, 1000)...) }, "too much"},
		"heavy orders":  {func(g *guest) { give(g, play.Controls{Present: true, Orders: []play.Order{largest, largest}}) }, "too much"},
		"many orders":   {func(g *guest) { give(g, play.Controls{Present: true, Orders: make([]play.Order, 17)}) }, "too much"},
		"no such group": {func(g *guest) { g.conn.send(encode(fromGuest{query: &hashQuery{group: -1, parts: true}})) }, "malformed"},
		"endless probes": {func(g *guest) {
			for range maxQueries + 1 {
				g.conn.send(encode(fromGuest{query: &hashQuery{}}))
			}
		}, "too much"},
		"endless pings": {func(g *guest) {
			go func() {
				for g.conn.socket.Ping(g.ctx) == nil {
					continue
				}
			}()
		}, "too much"},
	} {
		t.Run(name, func(t *testing.T) {
			inVirtualTime(t, func(t *testing.T) {
				p := newPlayerGroup(t, 2)
				p.agree()
				bad := p.machines[2]
				p.machines = p.machines[:2]
				c.act(bad.state().session.role.(*guest))
				p.until("it is dropped", func() bool { return p.host().logged("Player 3") > 1 })
				p.agree()
				wt.Equal(t, []int{p.host().logged("Player 3 was dropped"), p.host().logged(c.says), p.machines[1].logged("Joined")}, []int{1, 1, 1})
				wt.Equal(t, p.host().Game.Input.Players(), []int{1, 2})
			})
		})
	}
}

func TestOneWhoStallsIsDroppedAndComesBack(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 2)
		p.agree()
		h, all := p.host().state().session.role.(*host), p.machines
		p.machines = all[:2]
		p.until("only the one holds it up", func() bool { return p.host().Activity() == "waiting for player 3" })
		h.stallLimit = h.slots[2].stallTime
		p.until("it is dropped", func() bool { return p.host().logged("Player 3 was dropped: their game held the game up") == 1 })
		h.stallLimit, p.machines = time.Hour, all
		p.until("it is back", func() bool { return p.host().logged("Player 3 joined") == 2 })
		p.agree()
		wt.Equal(t, p.host().logged("Player 2 was dropped"), 0)
	})
}

func TestAnOrderCannotSpeakForAnother(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 1)
		p.agree()
		g := p.machines[1].state().session.role.(*guest)
		forged := play.Controls{Present: true, Orders: []play.Order{{To: g.game.Scene().IDOf("Players"), From: 1, Data: []byte("x")}}}
		g.localInputs().controls = append(g.localInputs().controls, forged)
		g.onLocalInput(forged)
		p.agree()
		wt.Equal(t, wt.On[*Mailbox](p.host().Editor, "Players").Got, "2x")
	})
}

func TestWrongCodesAreRefusedAndThenSlowed(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 0)
		flaky := newProxy(t, p.host().Address(), 0, 0)
		honest, m := p.join(newMachine(t), flaky.address()), newMachine(t)
		guess := func() error { return m.Join(p.host().Address(), newCode().String(), 0) }
		for range maxWrongCodes {
			wt.Fails(t, guess(), "not the code")
		}
		wt.Fails(t, guess(), "too many wrong codes")
		wt.Equal(t, m.Game.Playing(), false)
		flaky.cut()
		p.until("one who was in gets back", func() bool { return honest.logged("Joined") == 2 })
	})
}

// fakeServer is a server whose answers a test gives.
func fakeServer(t *testing.T, serve func(g *server, w http.ResponseWriter, r *http.Request)) *server {
	t.Helper()
	g := wt.Must(newServer("127.0.0.1:0", nil, nil))
	g.http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(g, w, r) })
	g.open()
	t.Cleanup(g.close)
	return g
}

func TestAGuestChecksItsHost(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		for says, serve := range map[string]func(*server, http.ResponseWriter, *http.Request){
			"does not know the code": func(_ *server, w http.ResponseWriter, r *http.Request) {
				w.Header().Set(proofHeader, r.Header.Get(proofHeader))
			},
			"the host runs Tilewright " + version(): func(g *server, w http.ResponseWriter, r *http.Request) {
				r.Header.Set(versionHeader, "0.0.1")
				g.ServeHTTP(w, r)
			},
		} {
			g := fakeServer(t, serve)
			wt.Fails(t, newMachine(t).Join(g.listener.Addr().String(), g.code.String(), 0), says)
		}
		p := newPlayerGroup(t, 1)
		p.host().state().session.role.(*host).slots[1].conn.send(encode(fromHost{update: &update{frames: []play.Frame{{{Held: []string{"b", "a"}}}}}}))
		p.until("the guest gives up", func() bool { return !p.machines[1].Active() })
		wt.Equal(t, p.machines[1].Status(), "The network game ended: the host sent a malformed message.")
	})
}

func TestAGuestLeavesAHostWhoseMessageCannotBeDecoded(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 1)
		p.host().state().session.role.(*host).slots[1].conn.send([]byte("hello"))
		p.until("the guest gives up", func() bool { return !p.machines[1].Active() })
		wt.Equal(t, p.machines[1].logged("the host sent a malformed message"), 1)
		wt.Equal(t, p.machines[1].logged("Joining again"), 0)
	})
}

func TestUnauthenticatedConnectionsAreLimited(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 1)
		var last net.Conn
		for range maxUnauthenticatedPerIP + 1 {
			last = wt.Must(dial(context.Background(), "tcp", p.host().Address()))
			defer func(conn net.Conn) { _ = conn.Close() }(last)
		}
		_ = last.SetReadDeadline(time.Now().Add(handshakeTimeout / 2)) // It fails if the host has hung up already.
		_, err := io.ReadAll(last)
		wt.OK(t, err)
		p.agree()
	})
}
