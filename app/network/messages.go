package network

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"tilewright/world/field/wire"
	"tilewright/world/play"
)

// Limits on messages, set above what an honest peer sends.
const (
	// batchSteps is the most steps in one message.
	batchSteps      = 32
	maxGuestMessage = 512 << 10
	maxHostMessage  = 8 << 20
	maxHello        = 4 << 20
	maxWelcome      = 256 << 20
)

// hello is a guest's first message.
type hello struct {
	files []file
	// player is the seat wanted, or 0 for any.
	player int
}

// fromGuest has one part set. No part names a player, so a guest can speak only for the seat that its connection has.
type fromGuest struct {
	inputs *inputs
	// ready asks for the first step to give input for.
	ready   bool
	probe   *probe
	report  *Mismatch
	leaving bool
}

// inputs are a player's controls for steps in a row.
type inputs struct {
	from     int
	controls []play.Controls
}

func (in *inputs) next() int { return in.from + len(in.controls) }

// fromHost has one part set.
type fromHost struct {
	welcome *welcome
	update  *update
	// seated is the first step to give input for.
	seated int
	answer *answer
	bye    *bye
}

// welcome is followed by the snapshot, compressed.
type welcome struct {
	player, delay int
	// ticket gets the same seat again.
	ticket string
	// frames follow the snapshot's step. orders counts all of the seat's that are in them or before.
	frames []play.Frame
	orders int
}

// update carries on from the one before, or from the welcome.
type update struct {
	frames []play.Frame
	sums   []uint64
	clock  int
	peers  []Peer
}

// Peer is a player who is connected.
type Peer struct {
	Player int
	// Ping is the time there and back between them and the host.
	Ping time.Duration
	// Joining means that they have yet to take part.
	Joining bool
}

// bye is a host's last message.
type bye struct {
	reason string
	// retry means that the guest may come straight back.
	retry bool
}

// probe asks about a past step: for its groups' sums, or with parts for those of one group.
type probe struct {
	step, group int
	parts       bool
}

type answer struct {
	// gone means that the step is no longer kept.
	gone   bool
	groups [play.HashGroups]uint64
	parts  []play.PartHash
}

func encode[T any](message T) []byte {
	var w wire.Writer
	wire.Put(&w, message)
	return w.Bytes
}

func decode[T any](data []byte) (T, error) {
	const growth, least = 24, 8 << 10
	r := wire.NewReader(data, growth*len(data)+least)
	message := wire.Get[T](r)
	if err := r.End(); err != nil {
		return message, fmt.Errorf("%w: %w", errMalformed, err)
	}
	return message, nil
}

// tame makes another machine's words safe for a terminal and a title bar.
func tame(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.300s", text))
}
