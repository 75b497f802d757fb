package network

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tilewright/world/field"
	"tilewright/world/panics"
	"tilewright/world/play"
	"tilewright/world/progress"
)

// guest sends its own input, and plays the frames that the host fixes.
type guest struct {
	*Session
	call call
	// trusted is the files that its own scene names.
	trusted []field.Path
	life    context.Context
	hangUp  context.CancelFunc
	entries chan entry

	// stay is nil while it calls.
	*stay
	// entered says whether it has ever got in, and started that play began only for that.
	entered, started bool
	// pending holds its orders that are in no sure frame, and delivered counts those that are.
	pending    []play.Order
	delivered  int
	mismatches int
}

// stay is one connection to the host.
type stay struct {
	line *line[fromHost]
	came time.Time
	// asked means that it has said that it is ready.
	asked  bool
	unsent []play.Controls
	// ours and theirs are the sums of the steps after compared.
	compared int
	// restored is the snapshot's step.
	restored     int
	ours, theirs []uint64
	// last is the latest update, without its frames.
	last    update
	lastAt  time.Time
	inquiry *inquiry
	// over is why the game will end once the sure frames have run.
	over error
}

// dial calls the host, for so long if it does not answer. It first waits for a line that is closing, if there is one.
func (g *guest) dial(closing chan struct{}, longest time.Duration) {
	g.stay, g.given = nil, [play.MaxPlayers]*inputs{}
	go func(c call) {
		if closing != nil {
			<-closing
		}
		var e entry
		e.err = panics.Catch(func() error {
			e = c.persist(g.life, longest)
			return e.err
		})
		g.wake.raise()
		select {
		case g.entries <- e:
		case <-g.life.Done():
			if e.err == nil {
				_ = e.line.conn.CloseNow()
			}
		}
	}(g.call)
}

func (g *guest) enter(ctx context.Context, e entry) error {
	w := e.welcome
	e.line.serve(maxHostMessage, g.wake)
	g.stay = &stay{line: e.line, came: time.Now()}
	if w.player < 2 || w.player > play.MaxPlayers || w.delay < 0 || w.delay > MaxDelay {
		return blameHost(errMalformed)
	}
	if err := g.lockstep.Restore(e.snapshot, g.trusted); err != nil {
		cause := tame(err.Error())
		if caught, panicked := errors.AsType[*panics.Error](err); panicked {
			cause = tame(caught.Summary()) + "\n\n" + caught.Stack()
		}
		return fmt.Errorf("the host's snapshot cannot be used: %s", cause)
	}
	if err := progress.Err(ctx); err != nil {
		return err
	}
	go e.line.watch(silence)
	g.lockstep.SetLocalPlayer(w.player)
	g.sure, g.sums, g.stuck, g.delay, g.compared, g.restored = nil, nil, -1, w.delay, g.clock(), g.clock()
	if w.ticket != g.call.ticket {
		g.delivered = 0
	}
	g.lockstep.Resend(g.pending[min(max(w.orders-g.delivered, 0), len(g.pending)):])
	g.pending, g.call.ticket, g.call.hello.player, g.entered = nil, w.ticket, w.player, true
	g.say(play.Info, "Joined %s as player %d.", g.address, w.player)
	err := g.takeFrames(w.frames)
	g.delivered = w.orders
	return err
}

func (g *guest) arrive(e entry) {
	if e.err != nil {
		g.end(e.err)
		return
	}
	g.putOff(Chore{Title: "Joining the game", drop: func() { _ = e.line.conn.CloseNow() }, work: func(ctx context.Context) {
		if err := g.enter(ctx, e); err != nil {
			g.end(err)
		}
	}})
}

func (g *guest) poll() bool {
	if g.stay == nil {
		select {
		case e := <-g.entries:
			g.arrive(e)
		default:
		}
		return false
	}
	for g.stay != nil && g.over == nil && (len(g.sure) < play.KeptSteps || g.inquiry != nil) {
		next, found, err := g.line.take()
		if found {
			err = g.hear(next)
		} else if err == nil {
			break
		}
		if err != nil {
			g.lose(blameHost(err))
		}
	}
	return g.ended == nil && g.stay != nil && g.inquiry == nil
}

// lose lets go of the line, and calls again if that may help.
func (g *guest) lose(why error) {
	if _, final := errors.AsType[refusal](why); final {
		g.end(why)
		return
	}
	g.line.end(errCut)
	g.say(play.Warning, "Joining again: %v.", why)
	g.dial(nil, reservation)
}

func (g *guest) hear(next received[fromHost]) error {
	switch m := next.message; {
	case m.update != nil && len(m.update.peers) <= play.MaxPlayers:
		g.last, g.lastAt = update{clock: m.update.clock, peers: m.update.peers}, next.at
		if err := g.takeFrames(m.update.frames); err != nil {
			return err
		}
		if g.theirs = append(g.theirs, m.update.sums...); g.compared+len(g.theirs) > g.confirmed() {
			return errMalformed
		}
	case m.seated > g.confirmed() && g.asked && g.own() == nil:
		g.given[g.game.LocalPlayer()-1] = &inputs{from: m.seated}
	case m.answer != nil && g.inquiry != nil:
		g.pursue(m.answer)
	case m.bye != nil && m.bye.retry:
		g.lose(errors.New(tame(m.bye.reason)))
	case m.bye != nil:
		g.over = errors.New(tame(m.bye.reason))
	default:
		return errMalformed
	}
	return nil
}

func (g *guest) takeFrames(frames []play.Frame) error {
	for _, f := range frames {
		for _, c := range f {
			if c.Check() != nil || new(play.OrderLimiter).Admit(c.Orders) < len(c.Orders) {
				return errMalformed
			}
		}
		if own := g.own(); own != nil && own.next() <= g.confirmed()+1 && g.inquiry == nil {
			return errMalformed // It has been fixed without this player's input.
		}
		arrived := min(len(f[g.game.LocalPlayer()-1].Orders), len(g.pending))
		g.pending, g.delivered = g.pending[arrived:], g.delivered+arrived
		g.confirm(f)
	}
	return nil
}

func (g *guest) gave(c play.Controls) {
	g.unsent, g.pending = append(g.unsent, c), append(g.pending, c.Orders...)
}

func (g *guest) finished(sum uint64) { g.ours = append(g.ours, sum) }
func (g *guest) failed(int, error)   {}
func (g *guest) settled() bool       { return g.stay != nil && g.inquiry == nil && len(g.ours) == 0 }

// pace aims for the step that the host is at now.
func (g *guest) pace() (speed float64, least int) {
	const stepsPerWhole, slowest, fastest = 30.0, .25, 1.25
	if g.stay == nil || g.lastAt.IsZero() {
		return 1, g.confirmed() - g.delay
	}
	since := min(time.Since(g.lastAt)+g.line.roundTrip()/2, Window*stepTime)
	behind := float64(g.last.clock-g.clock()) + since.Seconds()*g.game.Time.Speed()*play.StepsPerSecond - g.owed
	return min(max(1+behind/stepsPerWhole, slowest), fastest), min(g.last.clock, g.confirmed()) - g.delay
}

func (g *guest) publish(_ time.Duration, paced bool) {
	const longestCatchUp = 5 * time.Second // After this the others wait for it.
	if g.stay == nil {
		return
	}
	if g.inquiry == nil && len(g.unsent) > 0 {
		from := g.own().next() - len(g.unsent)
		for batch := range slices.Chunk(g.unsent, batchSteps) {
			g.line.send(encode(fromGuest{inputs: &inputs{from, batch}}))
			from += len(batch)
		}
		g.unsent = nil
	}
	if !g.asked && g.inquiry == nil && (!paced || g.clock()+g.delay+Window >= g.confirmed() || time.Since(g.came) > longestCatchUp) {
		g.asked = true
		g.line.send(encode(fromGuest{ready: true}))
	}
	g.compare()
	if g.stay != nil && g.over != nil && (len(g.sure) == 0 || g.inquiry != nil) {
		g.end(g.over)
	}
}

func (g *guest) peers() []Peer {
	if g.stay == nil {
		return nil
	}
	return g.last.peers
}

func (g *guest) doing() string {
	switch {
	case g.stay == nil && g.entered:
		return "joining again"
	case g.stay == nil || g.own() == nil:
		return "joining"
	case g.inquiry != nil:
		return "finding where the games differ"
	case g.waited >= noticeable:
		return "waiting for the others"
	}
	return ""
}

func (g *guest) close() {
	g.hangUp()
	if g.stay != nil {
		g.line.finish(encode(fromGuest{leaving: true}))
		flush(g.line.closed)
	}
}
