package network

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"tilewright/world/field/wire"
	"tilewright/world/play"
)

// The limits on messages, in bytes unless stated. They are above anything that a correct peer sends.
const (
	// batchSteps is the most steps whose input one message carries.
	batchSteps      = 32
	maxGuestMessage = 512 << 10
	maxHostMessage  = 8 << 20
	maxHello        = 4 << 20
	maxWelcome      = 256 << 20
)

// hello is a guest's first message.
type hello struct {
	files []file
	// player is the player number that the guest asks for, or 0 for any.
	player int
}

// fromGuest is any message from a guest after its hello. Exactly one field is set. No field names a player, so a guest can
// speak only for the player that its connection was given.
type fromGuest struct {
	inputs *inputs
	// ready says that the guest has caught up, and asks for fromHost.firstInputStep.
	ready   bool
	query   *hashQuery
	report  *Mismatch
	leaving bool
}

// inputs are one player's controls for consecutive steps, starting at the step from.
type inputs struct {
	from     int
	controls []play.Controls
}

// next is the first step for which there are no controls yet.
func (in *inputs) next() int { return in.from + len(in.controls) }

// fromHost is any message from the host. Exactly one field is set.
type fromHost struct {
	welcome *welcome
	update  *update
	// firstInputStep is the first step for which the guest must send input.
	firstInputStep int
	reply          *hashReply
	goodbye        *goodbye
}

// welcome is the host's first message to a guest that it accepts. The next message is the compressed snapshot.
type welcome struct {
	player, delay int
	// ticket gets the guest the same player number if it reconnects.
	ticket string
	// frames are the confirmed frames after the snapshot's step.
	frames []play.Frame
	// orders counts this player's orders in all confirmed frames so far, so that the guest can resend the rest.
	orders int
}

// update is what is new since the previous update or the welcome: confirmed frames, and the hashes of final steps. It also
// gives the host's current step and who is connected.
type update struct {
	frames []play.Frame
	hashes []uint64
	clock  int
	peers  []Peer
}

// Peer is a player who is connected.
type Peer struct {
	Player int
	// Ping is the round-trip time between the player and the host.
	Ping time.Duration
	// Joining means that the player is still loading or catching up, and sends no input yet.
	Joining bool
}

// goodbye is the host's last message on a connection.
type goodbye struct {
	reason string
	// retry means that the guest may reconnect at once.
	retry bool
}

// hashQuery asks for the host's hashes at a past step: those of every group of entities or, if parts is set, those of each
// part of one group.
type hashQuery struct {
	step, group int
	parts       bool
}

// hashReply answers a hashQuery.
type hashReply struct {
	// gone means that the step is no longer in the host's history.
	gone   bool
	groups [play.HashGroups]uint64
	parts  []play.PartHash
}

func encode[T any](message T) []byte {
	var w wire.Writer
	wire.Put(&w, message)
	return w.Bytes
}

// decode reads a message from untrusted bytes. It allocates at most a fixed multiple of their length.
func decode[T any](data []byte) (T, error) {
	const growth, least = 24, 8 << 10
	r := wire.NewReader(data, growth*len(data)+least)
	message := wire.Get[T](r)
	if err := r.End(); err != nil {
		return message, fmt.Errorf("%w: %w", errMalformed, err)
	}
	return message, nil
}

// sanitize shortens text from another machine and blanks its control characters, so that it is safe in a terminal or a title
// bar.
func sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.300s", text))
}
