package network

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"tilewright/world/play"
	"tilewright/world/progress"
)

// reconnectTime is how long a guest who lost the connection keeps trying to rejoin, and how long the host keeps their player
// number free.
const reconnectTime = time.Minute

// host is the role of player 1. It confirms each step's frame once every player has sent input for that step.
type host struct {
	*Session
	server *server
	slots  [play.MaxPlayers]playerSlot
	// stallLimit is the stallTime at which a guest is dropped. Scripts know it as Network.Patience.
	stallLimit time.Duration
	// nextUpdate collects what the guests have not been sent yet.
	nextUpdate update
	// snapshots limits how often joining guests can make the host take a snapshot.
	snapshots     *rate.Limiter
	lastBroadcast time.Time
}

// playerSlot is what the host knows about one player number. It outlasts a connection, so that a guest can rejoin.
type playerSlot struct {
	// connectedGuest is nil while nobody is connected as this player.
	*connectedGuest
	// orders counts the player's orders in confirmed frames.
	orders int
	// stallTime grows while the game waits for this player, and shrinks while the player keeps up or is absent.
	stallTime     time.Duration
	reservedUntil time.Time
}

// connectedGuest is the host's state for one connection of a guest.
type connectedGuest struct {
	conn        *connection[fromGuest]
	connectedAt time.Time
	allowance   play.OrderLimiter
	// ready means that the guest has caught up.
	ready bool
	// queries counts the hash queries of a guest whose game differs.
	queries int
}

func (h *host) pace() (float64, int)       { return 1, 0 }
func (h *host) hashesCompared() bool       { return true }
func (h *host) onLocalInput(play.Controls) { h.confirmCompleteFrames() }
func (h *host) onStepFinal(hash uint64)    { h.nextUpdate.hashes = append(h.nextUpdate.hashes, hash) }

func (h *host) onStepFailed(player int, err error) {
	if h.slots[player-1].connectedGuest != nil {
		h.drop(player, fmt.Errorf("made a step fail: %w", err), false)
	}
}

func (h *host) poll() bool {
	for i := 1; i < len(h.slots); i++ {
		for s := &h.slots[i]; s.connectedGuest != nil; {
			next, found, err := s.conn.receive()
			if found {
				err = h.handleMessage(i+1, next.message)
			}
			if err != nil {
				h.drop(i+1, err, errors.Is(err, errDisconnected) || errors.Is(err, errNotReading))
			} else if !found {
				break
			}
		}
	}
	h.confirmCompleteFrames()
	return true
}

// handleMessage acts on a guest's message. Each kind is accepted only a limited number of times, or only as the game
// advances, so a guest cannot keep the host busy.
func (h *host) handleMessage(player int, m fromGuest) error {
	s := &h.slots[player-1]
	switch {
	case m.inputs != nil:
		return h.acceptInputs(player, m.inputs)
	case m.ready && !s.ready:
		s.ready = true
	case m.query != nil:
		return h.answerQuery(player, *m.query)
	case m.report != nil && s.queries > 0:
		h.mismatch = m.report.describe(fmt.Sprintf("Player %d's game", player))
		h.logf(play.Failure, "%s", h.mismatch)
		h.disconnect(player, &goodbye{"the games differ", true})
	case m.leaving:
		h.logf(play.Info, "Player %d left.", player)
		h.disconnect(player, &goodbye{reason: "you left"})
	default:
		return errMalformed
	}
	return nil
}

// acceptInputs checks a guest's controls, and queues them for their steps.
func (h *host) acceptInputs(player int, in *inputs) error {
	given := h.playerInputs[player-1]
	switch {
	case given == nil || in.from != given.next() || len(in.controls) == 0:
		return errors.New("sent input out of turn")
	case in.next()-1 > h.confirmed()+Window+h.delay:
		return errFlooding
	}
	for _, c := range in.controls {
		if c.Check() != nil || !c.Present {
			return errMalformed
		}
		if h.slots[player-1].allowance.Admit(c.Orders) < len(c.Orders) {
			return errFlooding
		}
	}
	given.controls = append(given.controls, in.controls...)
	// Each step of input earns back two steps of time, so only a player below half the game's speed is ever dropped.
	h.slots[player-1].stallTime = max(h.slots[player-1].stallTime-2*stepTime*time.Duration(len(in.controls)), 0)
	return nil
}

// awaitedPlayers lists the players whose input is missing from the next frame to confirm.
func (h *host) awaitedPlayers() (players []int) {
	for i, in := range h.playerInputs {
		if in != nil && in.next() <= h.confirmed()+1 {
			players = append(players, i+1)
		}
	}
	return players
}

// confirmCompleteFrames confirms each frame for which every player has sent input.
func (h *host) confirmCompleteFrames() {
	for len(h.awaitedPlayers()) == 0 {
		var f play.Frame
		for i, in := range h.playerInputs {
			if s := &h.slots[i]; in == nil {
				s.stallTime = max(s.stallTime-stepTime/2, 0)
			} else if in.from == h.confirmed()+1 {
				f[i] = in.controls[0]
				s.orders += len(f[i].Orders)
			}
		}
		h.confirm(f)
		h.nextUpdate.frames = append(h.nextUpdate.frames, f)
		if len(h.nextUpdate.frames) == batchSteps {
			h.broadcast()
		}
	}
}

// broadcast sends nextUpdate to the guests. An empty update is sent only now and then, to keep their list of peers fresh.
func (h *host) broadcast() {
	if len(h.nextUpdate.frames)+len(h.nextUpdate.hashes) == 0 && time.Since(h.lastBroadcast) < pingInterval {
		return
	}
	h.nextUpdate.clock, h.nextUpdate.peers = h.clock(), h.peers()
	h.lastBroadcast = time.Now()
	data := encode(fromHost{update: &h.nextUpdate})
	for _, s := range h.slots {
		if s.connectedGuest != nil && s.queries == 0 {
			s.conn.send(data)
		}
	}
	h.nextUpdate = update{}
}

// publish also drops guests who hold the game up, starts taking input from those who have caught up, and picks up the next
// request to join.
func (h *host) publish(blocked time.Duration, _ bool) {
	h.broadcast()
	for _, player := range h.awaitedPlayers() {
		if s := &h.slots[player-1]; s.connectedGuest != nil && blocked > 0 {
			s.stallTime += blocked
			if s.stallTime > h.stallLimit {
				h.drop(player, errors.New("held the game up"), true)
			}
		}
	}
	for i := range h.slots {
		switch s := &h.slots[i]; {
		case s.connectedGuest == nil || h.playerInputs[i] != nil:
		case s.ready && s.queries == 0 && s.stallTime == 0:
			h.playerInputs[i] = &inputs{from: max(h.confirmed(), h.clock()) + 1}
			s.conn.send(encode(fromHost{firstInputStep: h.playerInputs[i].from}))
			go s.conn.keepAlive(max(pingTimeout, h.stallLimit))
			h.logf(play.Info, "Player %d joined.", i+1)
		case time.Since(s.connectedAt) > joinTimeout:
			h.drop(i+1, errors.New("took too long to join"), false)
		}
	}
	if h.snapshots.Tokens() >= 1 {
		select {
		case request := <-h.server.joinRequests:
			h.postpone(Task{Title: "Letting a player in", work: func(ctx context.Context) { h.admit(ctx, request) }, discard: func() { request.conn.end(errDisconnected) }})
		default:
		}
	}
}

// admit gives a guest a player number, and sends the welcome and a snapshot. Otherwise it tells the guest why not.
func (h *host) admit(ctx context.Context, request joinRequest) {
	h.broadcast() // Flush the update, so that the next one starts where the welcome ends.
	player, err := h.choosePlayer(request)
	var snapshot []byte
	if err == nil {
		h.snapshots.Allow()
		h.lockstep.At(h.lockstep.Final(), func() { snapshot, err = h.game.Snapshot() })
		err = cmp.Or(err, progress.Err(ctx))
	}
	if err != nil {
		h.logf(play.Warning, "A player was turned away: %v.", err)
		request.conn.sendAndClose(encode(fromHost{goodbye: &goodbye{reason: err.Error()}}))
		return
	}
	s := &h.slots[player-1]
	if s.connectedGuest != nil {
		h.drop(player, errDisconnected, false)
	}
	if h.server.playerWithTicket(request.ticket) != player {
		request.ticket = h.server.issueTicket(player)
		s.orders = 0
	}
	s.connectedGuest = &connectedGuest{conn: request.conn, connectedAt: time.Now()}
	request.conn.send(encode(fromHost{welcome: &welcome{player, h.delay, request.ticket, h.confirmedFrames, s.orders}}))
	request.conn.queue(outgoing{snapshot, true})
}

// choosePlayer picks a guest's player number: that of its ticket, the one that it asks for, or the first that is free.
func (h *host) choosePlayer(request joinRequest) (int, error) {
	switch held := h.server.playerWithTicket(request.ticket); {
	case request.filesErr != nil:
		return 0, request.filesErr
	case held != 0 && (request.player == 0 || request.player == held):
		return held, nil
	case request.player == 0:
	case request.player < 2 || request.player > play.MaxPlayers || h.slots[request.player-1].connectedGuest != nil:
		return 0, fmt.Errorf("player %d's place is not free", request.player)
	default:
		return request.player, nil
	}
	free := slices.IndexFunc(h.slots[1:], func(s playerSlot) bool { return s.connectedGuest == nil && time.Now().After(s.reservedUntil) })
	if free < 0 {
		return 0, fmt.Errorf("the game is full, with %d players", play.MaxPlayers)
	}
	return free + 2, nil
}

// drop logs why a guest is removed, and disconnects it.
func (h *host) drop(player int, why error, retry bool) {
	if errors.Is(why, errDisconnected) {
		h.logf(play.Warning, "Player %d %v.", player, why)
	} else {
		h.logf(play.Warning, "Player %d was dropped: their game %v.", player, why)
	}
	h.disconnect(player, &goodbye{fmt.Sprintf("the host dropped you: your game %v", why), retry})
}

// disconnect sends a guest a last message, and leaves its player out of every frame that is not yet confirmed.
func (h *host) disconnect(player int, last *goodbye) {
	s := &h.slots[player-1]
	s.conn.sendAndClose(encode(fromHost{goodbye: last}))
	s.connectedGuest, s.reservedUntil = nil, time.Time{}
	h.playerInputs[player-1] = nil
	if last.retry {
		s.reservedUntil = time.Now().Add(reconnectTime)
	}
}

func (h *host) peers() []Peer {
	peers := []Peer{{Player: 1}}
	for i, s := range h.slots {
		if s.connectedGuest != nil {
			peers = append(peers, Peer{i + 1, s.conn.roundTrip(), h.playerInputs[i] == nil})
		}
	}
	return peers
}

func (h *host) activity() string {
	if h.waited < noticeableWait {
		return ""
	}
	var names []string
	for _, player := range h.awaitedPlayers() {
		names = append(names, strconv.Itoa(player))
	}
	return "waiting for player " + strings.Join(names, ", ")
}

func (h *host) close() {
	h.server.close()
	h.broadcast()
	reason := "the host left"
	if !errors.Is(h.ended, errLeft) {
		reason = "the host's game stopped: " + h.ended.Error()
	}
	var closed []chan struct{}
	for i, s := range h.slots {
		if s.connectedGuest != nil {
			closed = append(closed, s.conn.closed)
			h.disconnect(i+1, &goodbye{reason: reason})
		}
	}
	waitForClose(closed...)
}
