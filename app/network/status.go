package network

import (
	"fmt"
	"time"

	"tilewright/world/play"
)

// noticeableWait is how long a game waits for other players before it tells the user.
const noticeableWait = time.Second / 2

// Status is a line that says how the game stands, or why it ended.
func (s *Session) Status() string {
	g, isGuest := s.role.(*guest)
	var status string
	switch {
	case s.ended != nil && isGuest && !g.joined:
		return fmt.Sprintf("Could not join: %v.", s.ended)
	case s.ended != nil:
		return fmt.Sprintf("The network game ended: %v.", s.ended)
	case isGuest && !g.joined:
		return fmt.Sprintf("Joining %s…", s.address)
	case isGuest:
		status = fmt.Sprintf("Player %d at %s", s.game.LocalPlayer(), s.address)
	default:
		status = fmt.Sprintf("Hosting on %s · code %s", s.address, s.code)
	}
	if count := len(s.peers()); count == 1 {
		status += " · 1 player"
	} else if count > 1 {
		status += fmt.Sprintf(" · %d players", count)
	}
	if activity := s.activity(); activity != "" {
		status += " · " + activity
	}
	return status
}

// noteWaiting adds to the time spent waiting, and logs once when that becomes noticeable.
func (s *Session) noteWaiting(blocked time.Duration) {
	s.waited += blocked
	if s.waited >= noticeableWait && s.waited-blocked < noticeableWait {
		s.logf(play.Info, "The game is %s.", s.activity())
	}
}

// latest reads a value from the latest session. If there has been no session, it returns the zero value.
func latest[T any](n Network, read func(*Session) T) (value T) {
	if s := n.state().session; s != nil {
		value = read(s)
	}
	return value
}

// active is like latest, but also returns the zero value once the session has ended.
func active[T any](n Network, read func(*Session) T) (value T) {
	if n.Active() {
		value = read(n.state().session)
	}
	return value
}

// Active says whether this is a network game.
func (n Network) Active() bool { return latest(n, func(s *Session) bool { return s.ended == nil }) }

// Status is a line that says how the game stands, or why it ended. It is empty if there has been none.
func (n Network) Status() string { return latest(n, (*Session).Status) }

// Activity is what keeps the game from running, if anything does.
func (n Network) Activity() string { return active(n, (*Session).activity) }

// Address is where the game is hosted.
func (n Network) Address() string { return latest(n, func(s *Session) string { return s.address }) }

// Code is what a player needs to join.
func (n Network) Code() string { return latest(n, func(s *Session) string { return s.code.String() }) }

// Rollbacks is how often a wrong guess has been taken back.
func (n Network) Rollbacks() int { return latest(n, func(s *Session) int { return s.rollbacks }) }

// Mismatch is where two players' games last differed, or "".
func (n Network) Mismatch() string { return latest(n, func(s *Session) string { return s.mismatch }) }

// Player is the number of the player at this machine.
func (n Network) Player() int { return n.game().LocalPlayer() }

// Peers lists who is connected.
func (n Network) Peers() []Peer { return active(n, (*Session).peers) }

// Players is the numbers of those who are connected and taking part.
func (n Network) Players() (players []int) {
	for _, peer := range n.Peers() {
		if !peer.Joining {
			players = append(players, peer.Player)
		}
	}
	return players
}

// Ping is the milliseconds there and back between a player and the host.
func (n Network) Ping(player int) (int, error) {
	for _, peer := range n.Peers() {
		if peer.Player == player {
			return int(peer.Ping.Milliseconds()), nil
		}
	}
	return 0, fmt.Errorf("player %d is not connected", player)
}
