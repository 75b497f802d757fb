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

// guest is the role of every player but the host. It sends its own input, and plays the frames that the host confirms.
type guest struct {
	*Session
	client client
	// trusted lists the files that the guest's own scene names. A snapshot may refer to these even outside the project's
	// folder.
	trusted     []field.Path
	ctx         context.Context
	cancel      context.CancelFunc
	joinResults chan joinResult

	// connectedHost is nil while the guest is connecting.
	*connectedHost
	// joined is true once the guest has first got in. startedToJoin is true if the game was started only in order to join,
	// and so must stop if joining fails.
	joined, startedToJoin bool
	// pendingOrders are this player's orders that are in no confirmed frame yet, and are resent after a reconnection.
	// deliveredOrders counts those that were confirmed.
	pendingOrders   []play.Order
	deliveredOrders int
	mismatches      int
}

// connectedHost is the guest's state for one connection to the host.
type connectedHost struct {
	conn        *connection[fromHost]
	connectedAt time.Time
	// sentReady means that the guest has told the host that it has caught up.
	sentReady bool
	unsent    []play.Controls
	// compared is the last step whose hashes were compared. ourHashes and hostHashes start at the step after it.
	compared              int
	ourHashes, hostHashes []uint64
	// snapshotStep is the step at which this connection joined the game.
	snapshotStep int
	// lastUpdate is the host's latest update, without its frames and hashes.
	lastUpdate   update
	lastUpdateAt time.Time
	search       *mismatchSearch
	// endReason is set once the host has said goodbye. The session ends after the remaining confirmed frames have run.
	endReason error
}

// dial connects to the host in the background, retrying until a timeout, and sends the outcome to joinResults. If closing is
// not nil, it first waits for that earlier connection to close.
func (g *guest) dial(closing chan struct{}, timeout time.Duration) {
	g.connectedHost, g.playerInputs = nil, [play.MaxPlayers]*inputs{}
	go func(c client) {
		if closing != nil {
			<-closing
		}
		var result joinResult
		result.err = panics.Catch(func() error {
			result = c.joinWithRetries(g.ctx, timeout)
			return result.err
		})
		g.wake.notify()
		select {
		case g.joinResults <- result:
		case <-g.ctx.Done():
			if result.err == nil {
				_ = result.conn.socket.CloseNow()
			}
		}
	}(g.client)
}

// loadSnapshot replaces the game with the host's snapshot, and takes on the player number in the host's welcome.
func (g *guest) loadSnapshot(ctx context.Context, result joinResult) error {
	w := result.welcome
	result.conn.serve(maxHostMessage, g.wake)
	g.connectedHost = &connectedHost{conn: result.conn, connectedAt: time.Now()}
	if w.player < 2 || w.player > play.MaxPlayers || w.delay < 0 || w.delay > MaxDelay {
		return hostError(errMalformed)
	}
	if err := g.lockstep.Restore(result.snapshot, g.trusted); err != nil {
		cause := sanitize(err.Error())
		if caught, panicked := errors.AsType[*panics.Error](err); panicked {
			cause = sanitize(caught.Summary()) + "\n\n" + caught.Stack()
		}
		return fmt.Errorf("the host's snapshot cannot be used: %s", cause)
	}
	if err := progress.Err(ctx); err != nil {
		return err
	}
	go result.conn.keepAlive(pingTimeout)
	g.lockstep.SetLocalPlayer(w.player)
	g.confirmedFrames, g.hashes, g.guessFailedAt = nil, nil, -1
	g.compared, g.snapshotStep = g.clock(), g.clock()
	g.delay = w.delay
	if w.ticket != g.client.ticket {
		g.deliveredOrders = 0
	}
	g.lockstep.Resend(g.pendingOrders[min(max(w.orders-g.deliveredOrders, 0), len(g.pendingOrders)):])
	g.pendingOrders = nil
	g.client.ticket, g.client.hello.player = w.ticket, w.player
	g.joined = true
	g.logf(play.Info, "Joined %s as player %d.", g.address, w.player)
	err := g.acceptFrames(w.frames)
	g.deliveredOrders = w.orders
	return err
}

func (g *guest) handleJoinResult(result joinResult) {
	if result.err != nil {
		g.end(result.err)
		return
	}
	g.postpone(Task{Title: "Joining the game", discard: func() { _ = result.conn.socket.CloseNow() }, work: func(ctx context.Context) {
		if err := g.loadSnapshot(ctx, result); err != nil {
			g.end(err)
		}
	}})
}

func (g *guest) poll() bool {
	if g.connectedHost == nil {
		select {
		case result := <-g.joinResults:
			g.handleJoinResult(result)
		default:
		}
		return false
	}
	for g.ended == nil && g.connectedHost != nil && g.endReason == nil && (len(g.confirmedFrames) < play.KeptSteps || g.search != nil) {
		next, found, err := g.conn.receive()
		if found {
			err = g.handleMessage(next)
		} else if err == nil {
			break
		}
		if err != nil {
			g.handleDisconnect(hostError(err))
		}
	}
	return g.ended == nil && g.connectedHost != nil && g.search == nil
}

// handleDisconnect reconnects, unless the error is permanent and ends the session.
func (g *guest) handleDisconnect(why error) {
	if _, permanent := errors.AsType[permanentError](why); permanent {
		g.end(why)
		return
	}
	g.conn.end(errDisconnected)
	g.logf(play.Warning, "Joining again: %v.", why)
	g.dial(nil, reconnectTime)
}

func (g *guest) handleMessage(next received[fromHost]) error {
	switch m := next.message; {
	case m.update != nil && len(m.update.peers) <= play.MaxPlayers:
		g.lastUpdate, g.lastUpdateAt = update{clock: m.update.clock, peers: m.update.peers}, next.at
		if err := g.acceptFrames(m.update.frames); err != nil {
			return err
		}
		g.hostHashes = append(g.hostHashes, m.update.hashes...)
		if g.compared+len(g.hostHashes) > g.confirmed() {
			return errMalformed
		}
	case m.firstInputStep > g.confirmed() && g.sentReady && g.localInputs() == nil:
		g.playerInputs[g.game.LocalPlayer()-1] = &inputs{from: m.firstInputStep}
	case m.reply != nil && g.search != nil:
		g.continueSearch(m.reply)
	case m.goodbye != nil && m.goodbye.retry:
		g.handleDisconnect(errors.New(sanitize(m.goodbye.reason)))
	case m.goodbye != nil:
		g.endReason = errors.New(sanitize(m.goodbye.reason))
	default:
		return errMalformed
	}
	return nil
}

// acceptFrames checks frames from the host, and appends them to the confirmed frames.
func (g *guest) acceptFrames(frames []play.Frame) error {
	for _, f := range frames {
		for _, c := range f {
			if c.Check() != nil || new(play.OrderLimiter).Admit(c.Orders) < len(c.Orders) {
				return errMalformed
			}
		}
		if own := g.localInputs(); own != nil && own.next() <= g.confirmed()+1 && g.search == nil {
			return errMalformed // The host has confirmed a step without this player's input.
		}
		arrived := min(len(f[g.game.LocalPlayer()-1].Orders), len(g.pendingOrders))
		g.pendingOrders, g.deliveredOrders = g.pendingOrders[arrived:], g.deliveredOrders+arrived
		g.confirm(f)
	}
	return nil
}

func (g *guest) onLocalInput(c play.Controls) {
	g.unsent, g.pendingOrders = append(g.unsent, c), append(g.pendingOrders, c.Orders...)
}

func (g *guest) onStepFinal(hash uint64) { g.ourHashes = append(g.ourHashes, hash) }
func (g *guest) onStepFailed(int, error) {}
func (g *guest) hashesCompared() bool {
	return g.connectedHost != nil && g.search == nil && len(g.ourHashes) == 0
}

// pace aims for the step that the host is estimated to be at now.
func (g *guest) pace() (speed float64, least int) {
	const stepsPerWhole, slowest, fastest = 30.0, .25, 1.25
	if g.connectedHost == nil || g.lastUpdateAt.IsZero() {
		return 1, g.confirmed() - g.delay
	}
	since := min(time.Since(g.lastUpdateAt)+g.conn.roundTrip()/2, Window*stepTime)
	behind := float64(g.lastUpdate.clock-g.clock()) + since.Seconds()*g.game.Time.Speed()*play.StepsPerSecond - g.stepsDue
	return min(max(1+behind/stepsPerWhole, slowest), fastest), min(g.lastUpdate.clock, g.confirmed()) - g.delay
}

func (g *guest) publish(_ time.Duration, paced bool) {
	const maxCatchUp = 5 * time.Second // After this the guest takes part anyway, and the others wait for it.
	if g.connectedHost == nil {
		return
	}
	if g.search == nil && len(g.unsent) > 0 {
		from := g.localInputs().next() - len(g.unsent)
		for batch := range slices.Chunk(g.unsent, batchSteps) {
			g.conn.send(encode(fromGuest{inputs: &inputs{from, batch}}))
			from += len(batch)
		}
		g.unsent = nil
	}
	if !g.sentReady && g.search == nil && (!paced || g.clock()+g.delay+Window >= g.confirmed() || time.Since(g.connectedAt) > maxCatchUp) {
		g.sentReady = true
		g.conn.send(encode(fromGuest{ready: true}))
	}
	g.compareHashes()
	if g.connectedHost != nil && g.endReason != nil && (len(g.confirmedFrames) == 0 || g.search != nil) {
		g.end(g.endReason)
	}
}

func (g *guest) peers() []Peer {
	if g.connectedHost == nil {
		return nil
	}
	return g.lastUpdate.peers
}

func (g *guest) activity() string {
	switch {
	case g.connectedHost == nil && g.joined:
		return "joining again"
	case g.connectedHost == nil || g.localInputs() == nil:
		return "joining"
	case g.search != nil:
		return "finding where the games differ"
	case g.waited >= noticeableWait:
		return "waiting for the others"
	}
	return ""
}

func (g *guest) close() {
	g.cancel()
	if g.connectedHost != nil {
		g.conn.sendAndClose(encode(fromGuest{leaving: true}))
		waitForClose(g.conn.closed)
	}
}
