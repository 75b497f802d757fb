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

// reservation is how long a seat is kept from newcomers after its player was cut off, and how long they keep calling.
const reservation = time.Minute

// host fixes each step's frame once every player has given input for it. It is player 1.
type host struct {
	*Session
	gate  *gate
	seats [play.MaxPlayers]seat
	// patience is how long one player may hold the game up.
	patience time.Duration
	// news is what the guests have yet to be sent.
	news update
	// snapshots bounds the work that joining makes.
	snapshots *rate.Limiter
	told      time.Time
}

// seat is one guest's place. It outlasts their connection.
type seat struct {
	*visit
	// orders counts those that are in sure frames.
	orders int
	// debt is how long the player has held the game up, less what they have made good.
	debt     time.Duration
	reserved time.Time
}

// visit is one connection of a guest's.
type visit struct {
	line      *line[fromGuest]
	came      time.Time
	allowance play.OrderLimiter
	ready     bool
	probes    int
}

func (h *host) pace() (float64, int) { return 1, 0 }
func (h *host) settled() bool        { return true }
func (h *host) gave(play.Controls)   { h.fix() }
func (h *host) finished(sum uint64)  { h.news.sums = append(h.news.sums, sum) }

func (h *host) failed(player int, err error) {
	if h.seats[player-1].visit != nil {
		h.drop(player, fmt.Errorf("made a step fail: %w", err), false)
	}
}

func (h *host) poll() bool {
	for i := 1; i < len(h.seats); i++ {
		for s := &h.seats[i]; s.visit != nil; {
			next, found, err := s.line.take()
			if found {
				err = h.hear(i+1, next.message)
			}
			if err != nil {
				h.drop(i+1, err, errors.Is(err, errCut) || errors.Is(err, errDeaf))
			} else if !found {
				break
			}
		}
	}
	h.fix()
	return true
}

// hear takes a guest's message. Each kind must get the guest further, so none can be sent without end.
func (h *host) hear(player int, m fromGuest) error {
	s := &h.seats[player-1]
	switch {
	case m.inputs != nil:
		return h.takeInputs(player, m.inputs)
	case m.ready && !s.ready:
		s.ready = true
	case m.probe != nil:
		return h.answer(player, *m.probe)
	case m.report != nil && s.probes > 0:
		h.mismatch = m.report.about(fmt.Sprintf("Player %d's game", player))
		h.say(play.Failure, "%s", h.mismatch)
		h.unseat(player, &bye{"the games differ", true})
	case m.leaving:
		h.say(play.Info, "Player %d left.", player)
		h.unseat(player, &bye{reason: "you left"})
	default:
		return errMalformed
	}
	return nil
}

func (h *host) takeInputs(player int, in *inputs) error {
	given := h.given[player-1]
	switch {
	case given == nil || in.from != given.next() || len(in.controls) == 0:
		return errors.New("sent input out of turn")
	case in.next()-1 > h.confirmed()+Window+h.delay:
		return errFlooding
	}
	for _, c := range in.controls {
		if err := c.Check(); err != nil || !c.Present {
			return errMalformed
		}
		if h.seats[player-1].allowance.Admit(c.Orders) < len(c.Orders) {
			return errFlooding
		}
	}
	given.controls = append(given.controls, in.controls...)
	// At half the game's speed a player neither runs up debt nor pays it.
	h.seats[player-1].debt = max(h.seats[player-1].debt-2*stepTime*time.Duration(len(in.controls)), 0)
	return nil
}

// awaited lists the players who have given no input for the next step to fix.
func (h *host) awaited() (players []int) {
	for i, in := range h.given {
		if in != nil && in.next() <= h.confirmed()+1 {
			players = append(players, i+1)
		}
	}
	return players
}

// fix makes sure every frame that is complete.
func (h *host) fix() {
	for len(h.awaited()) == 0 {
		var f play.Frame
		for i, in := range h.given {
			if s := &h.seats[i]; in == nil {
				s.debt = max(s.debt-stepTime/2, 0)
			} else if in.from == h.confirmed()+1 {
				f[i] = in.controls[0]
				s.orders += len(f[i].Orders)
			}
		}
		h.confirm(f)
		if h.news.frames = append(h.news.frames, f); len(h.news.frames) == batchSteps {
			h.broadcast()
		}
	}
}

func (h *host) broadcast() {
	if len(h.news.frames)+len(h.news.sums) == 0 && time.Since(h.told) < pingEvery {
		return
	}
	h.news.clock, h.news.peers, h.told = h.clock(), h.peers(), time.Now()
	data := encode(fromHost{update: &h.news})
	for _, s := range h.seats {
		if s.visit != nil && s.probes == 0 {
			s.line.send(data)
		}
	}
	h.news = update{}
}

func (h *host) publish(blocked time.Duration, _ bool) {
	h.broadcast()
	for _, player := range h.awaited() {
		if s := &h.seats[player-1]; s.visit != nil && blocked > 0 {
			if s.debt += blocked; s.debt > h.patience {
				h.drop(player, errors.New("held the game up"), true)
			}
		}
	}
	for i := range h.seats {
		switch s := &h.seats[i]; {
		case s.visit == nil || h.given[i] != nil:
		case s.ready && s.probes == 0 && s.debt == 0:
			h.given[i] = &inputs{from: max(h.confirmed(), h.clock()) + 1}
			s.line.send(encode(fromHost{seated: h.given[i].from}))
			go s.line.watch(max(silence, h.patience))
			h.say(play.Info, "Player %d joined.", i+1)
		case time.Since(s.came) > loading:
			h.drop(i+1, errors.New("took too long to join"), false)
		}
	}
	if h.snapshots.Tokens() >= 1 {
		select {
		case a := <-h.gate.arrivals:
			h.putOff(Chore{Title: "Letting a player in", work: func(ctx context.Context) { h.admit(ctx, a) }, drop: func() { a.line.end(errCut) }})
		default:
		}
	}
}

func (h *host) admit(ctx context.Context, a arrival) {
	h.broadcast() // So that the next one carries on from the welcome.
	player, err := h.seatFor(a)
	var snapshot []byte
	if err == nil {
		h.snapshots.Allow()
		h.lockstep.At(h.lockstep.Final(), func() { snapshot, err = h.game.Snapshot() })
		err = cmp.Or(err, progress.Err(ctx))
	}
	if err != nil {
		h.say(play.Warning, "A player was turned away: %v.", err)
		a.line.finish(encode(fromHost{bye: &bye{reason: err.Error()}}))
		return
	}
	s := &h.seats[player-1]
	if s.visit != nil {
		h.drop(player, errCut, false)
	}
	if h.gate.seatOf(a.ticket) != player {
		a.ticket, s.orders = h.gate.issue(player), 0
	}
	s.visit = &visit{line: a.line, came: time.Now()}
	a.line.send(encode(fromHost{welcome: &welcome{player, h.delay, a.ticket, h.sure, s.orders}}))
	a.line.queue(outgoing{snapshot, true})
}

func (h *host) seatFor(a arrival) (int, error) {
	switch held := h.gate.seatOf(a.ticket); {
	case a.fault != nil:
		return 0, a.fault
	case held != 0 && (a.player == 0 || a.player == held):
		return held, nil
	case a.player == 0:
	case a.player < 2 || a.player > play.MaxPlayers || h.seats[a.player-1].visit != nil:
		return 0, fmt.Errorf("player %d's place is not free", a.player)
	default:
		return a.player, nil
	}
	free := slices.IndexFunc(h.seats[1:], func(s seat) bool { return s.visit == nil && time.Now().After(s.reserved) })
	if free < 0 {
		return 0, fmt.Errorf("the game is full, with %d players", play.MaxPlayers)
	}
	return free + 2, nil
}

func (h *host) drop(player int, why error, retry bool) {
	if errors.Is(why, errCut) {
		h.say(play.Warning, "Player %d %v.", player, why)
	} else {
		h.say(play.Warning, "Player %d was dropped: their game %v.", player, why)
	}
	h.unseat(player, &bye{fmt.Sprintf("the host dropped you: your game %v", why), retry})
}

// unseat takes a player out of every frame that is not yet sure.
func (h *host) unseat(player int, last *bye) {
	s := &h.seats[player-1]
	s.line.finish(encode(fromHost{bye: last}))
	s.visit, s.reserved, h.given[player-1] = nil, (time.Time{}), nil
	if last.retry {
		s.reserved = time.Now().Add(reservation)
	}
}

func (h *host) peers() []Peer {
	peers := []Peer{{Player: 1}}
	for i, s := range h.seats {
		if s.visit != nil {
			peers = append(peers, Peer{i + 1, s.line.roundTrip(), h.given[i] == nil})
		}
	}
	return peers
}

func (h *host) doing() string {
	if h.waited < noticeable {
		return ""
	}
	var names []string
	for _, player := range h.awaited() {
		names = append(names, strconv.Itoa(player))
	}
	return "waiting for player " + strings.Join(names, ", ")
}

func (h *host) close() {
	h.gate.close()
	h.broadcast()
	reason := "the host left"
	if !errors.Is(h.ended, errLeft) {
		reason = "the host's game stopped: " + h.ended.Error()
	}
	var closed []chan struct{}
	for i, s := range h.seats {
		if s.visit != nil {
			closed = append(closed, s.line.closed)
			h.unseat(i+1, &bye{reason: reason})
		}
	}
	flush(closed...)
}
