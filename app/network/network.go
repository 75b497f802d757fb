package network

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"tilewright/app/runtime"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// The settings that a host starts with.
const (
	defaultDelay    = 3
	defaultPatience = 3 * time.Second
)

// Network hosts or joins a game, and reports how the session stands. Its state is kept with the scene, so any number
// of Network values can stand for one game. Editor scripts know it as the global of that name.
type Network struct {
	game        func() *runtime.Game
	beforeStart func()
}

// New returns the Network of a game.
func New(game *runtime.Game) Network {
	return Following(func() *runtime.Game { return game }, func() {})
}

// Following returns a Network that works on whichever game is current, as an editor's tabs need.
// It calls beforeStart just before it starts a game in order to host or join.
func Following(current func() *runtime.Game, beforeStart func()) Network {
	return Network{current, beforeStart}
}

// state is a scene's network settings, which outlast any one session.
type state struct {
	// session is the latest session, which may have ended. It is nil if there has been none.
	session  *Session
	delay    int
	patience time.Duration
}

var states = scene.NewCache[*state]()

var _ = field.Declare[Network]("Network", "Plays the open scene together with other machines.",
	field.Method("Host(address=None)", "Starts playing, if the game is not, and lets others join. With no address only this machine can."),
	field.Method("Join(address, code, player=0)", "Joins a game of the same scene, as the next free player or a given one, and waits until it is in."),
	field.Method("Leave()", "Leaves the game, which goes on alone. When the host leaves, it ends for all."),
	field.Method("Run(seconds)", "Plays in real time, as a window does."),
	field.Method("Wait(seconds)", "Sends and receives network messages, without running new steps."),
	field.Method("Confirm()", "Waits until no step run so far is a guess, so that Game.Hash() is the same for every player."),
	field.Method("Active", "Whether this is a network game."),
	field.Method("Status", "A line that says how the game stands, or why it ended."),
	field.Method("Address", "Where the game is hosted."),
	field.Method("Code", "What a player needs to join."),
	field.Method("Player", "The number of the player at this machine. The host is 1."),
	field.Method("Players", "The numbers of the players who are connected and taking part."),
	field.Method("Ping(player)", "The round-trip time between a player and the host, in milliseconds."),
	field.Method("Rollbacks", "How many times the game has guessed another player's input wrong, and rolled back."),
	field.Method("Mismatch", "Where two players' games last differed, or an empty text."),
	field.Method("Delay", "The steps between input and its effect in the next game hosted. More means fewer rollbacks."),
	field.Method("Patience", "The seconds that one player may hold up the next game hosted."),
)

func (n Network) state() *state {
	stored := states.Of(n.game().Scene())
	if *stored == nil {
		*stored = &state{delay: defaultDelay, patience: defaultPatience}
	}
	return *stored
}

// Delay is the steps between input and its effect in the next game hosted.
func (n Network) Delay() int { return n.state().delay }

// SetDelay sets Delay.
func (n Network) SetDelay(steps int) error {
	if err := checkDelay(steps); err != nil {
		return err
	}
	n.state().delay = steps
	return nil
}

// Patience is the seconds that one player may hold up the next game hosted.
func (n Network) Patience() float64 { return n.state().patience.Seconds() }

// SetPatience sets Patience.
func (n Network) SetPatience(seconds float64) error {
	patience, err := duration(seconds)
	if err == nil {
		n.state().patience = patience
	}
	return err
}

func duration(seconds float64) (time.Duration, error) {
	const longest = 86400
	if !(seconds >= 0 && seconds <= longest) {
		return 0, fmt.Errorf("needs from 0 to %d seconds, not %v", longest, seconds)
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

// attach starts the game if it is not playing, and hands control of its steps to a session.
func (n Network) attach(s *Session) (err error) {
	s.game, s.lastTick = n.game().Game, time.Now()
	if !s.game.Playing() {
		n.beforeStart()
		if err := s.game.Start(); err != nil {
			return err
		}
	}
	s.lockstep, err = s.game.Attach(s)
	if err == nil {
		n.state().session = s
	}
	return err
}

var errActive = errors.New("this is already a network game; leave it first")

// Host lets others join. With no address it listens on loopback, on the default port or else any that is free.
func (n Network) Host(address string) error {
	if n.Active() {
		return errActive
	}
	full, err := fullAddress(address)
	if err != nil {
		return err
	}
	files, _, err := manifestOf(n.game())
	if err != nil {
		return err
	}
	s := newSession()
	s.delay = n.Delay()
	listening, err := newServer(full, files, s.wake)
	if err != nil && strings.TrimSpace(address) == "" {
		listening, err = newServer(net.JoinHostPort(withoutPort(full), "0"), files, s.wake)
	}
	if err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(listening.listener.Addr().String())
	s.address = net.JoinHostPort(publicHost(withoutPort(full), net.InterfaceAddrs), port)
	s.code = listening.code
	s.role = &host{Session: s, server: listening, stallLimit: n.state().patience, snapshots: rate.NewLimiter(2, 2*play.MaxPlayers)}
	if err := n.attach(s); err != nil {
		listening.close()
		return err
	}
	listening.open()
	s.lockstep.SetLocalPlayer(1)
	s.playerInputs[0] = &inputs{from: s.clock() + 1}
	s.logf(play.Info, "Hosting on %s. The code is %s.", s.address, s.code)
	return nil
}

// BeginJoin starts to join a game and returns at once. The game's Advance completes the joining.
func (n Network) BeginJoin(address, typedCode string, player int) error {
	if n.Active() {
		return errActive
	}
	if player != 0 && (player < 2 || player > play.MaxPlayers) {
		return fmt.Errorf("a joining player's number is from 2 to %d, not %d", play.MaxPlayers, player)
	}
	s := newSession()
	g := &guest{Session: s, joinResults: make(chan joinResult)}
	var err error
	if s.address, err = fullAddress(address); err != nil {
		return err
	}
	if s.code, err = parseCode(typedCode); err != nil {
		return err
	}
	g.client = client{address: s.address, code: s.code, hello: hello{player: player}}
	if g.client.hello.files, g.trusted, err = manifestOf(n.game()); err != nil {
		return err
	}
	if last := n.state().session; last != nil && last.code == s.code {
		if before, ok := last.role.(*guest); ok {
			g.client.ticket = before.client.ticket
		}
	}
	s.role, g.startedToJoin = g, !n.game().Playing()
	if err := n.attach(s); err != nil {
		return err
	}
	g.ctx, g.cancel = context.WithCancel(context.Background())
	g.dial(nil, 0)
	return nil
}

// Join joins a game, and waits until it is in.
func (n Network) Join(address, code string, player int) error {
	if err := n.BeginJoin(address, code, player); err != nil {
		return err
	}
	s := n.state().session
	g := s.role.(*guest)
	s.callerReports = true
	defer func() { s.callerReports = false }()
	for s.ended == nil && !g.joined {
		s.task.Do(context.Background())
		if s.ended == nil && !g.poll() {
			s.waitForMessage()
		}
	}
	return s.ended
}

// Leave leaves the game, which goes on alone.
func (n Network) Leave() {
	if n.Active() {
		n.state().session.Leave()
	}
}

// session returns the session for a script to drive, with the reason why it ended if it has.
func (n Network) session() (*Session, error) {
	switch s := n.state().session; {
	case s == nil:
		return nil, errors.New("this is not a network game; call Network.Host() or Network.Join() first")
	case s.game.Stepping() || s.game.Scene().Editing():
		return nil, errors.New("the network cannot be served from inside a step or an edit")
	default:
		return s, s.ended
	}
}

// Run plays in real time.
func (n Network) Run(seconds float64) error {
	length, badLength := duration(seconds)
	s, err := n.session()
	err = cmp.Or(badLength, err)
	for last, end := time.Now(), time.Now().Add(length); err == nil && last.Before(end); {
		time.Sleep(time.Until(last.Add(stepTime)))
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		_, err = s.Advance(elapsed)
		err = cmp.Or(err, s.ended)
	}
	return err
}

// Wait serves the network, and runs no new steps.
func (n Network) Wait(seconds float64) error {
	length, badLength := duration(seconds)
	s, err := n.session()
	if err := cmp.Or(badLength, err); err != nil {
		return err
	}
	began := time.Now()
	return s.tickUntil(func() int { return 0 }, func() bool { return time.Since(began) >= length })
}

// Confirm waits until no step run so far is a guess.
func (n Network) Confirm() error {
	s, err := n.session()
	if err != nil {
		return err
	}
	step := s.clock()
	return s.tickUntil(func() int { return step - s.clock() }, func() bool { return s.lockstep.Final() >= step && s.hashesCompared() })
}
