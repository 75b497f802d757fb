package network

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/zeebo/xxh3"

	"tilewright/app/export/pack"
	"tilewright/app/runtime"
	release "tilewright/app/version"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/play"
	"tilewright/world/scene"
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

// version identifies builds that can play together. It covers the release, the protocol, the size of an int, and every
// component's fields.
var version = sync.OnceValue(func() string {
	const protocol = 2
	sum := xxh3.New()
	_, _ = fmt.Fprint(sum, protocol, bits.UintSize)
	for _, t := range scene.Types() {
		_, _ = fmt.Fprint(sum, t.Name, t.Names())
	}
	return fmt.Sprintf("%s (%08x)", release.Number, uint32(sum.Sum64()))
})

// file is one of a game's files. Its name is relative to the scene's folder.
type file struct {
	name string
	hash uint64
}

// manifest describes a game, so that the host can check that a guest has the same one. The first entry holds only the game's
// name, and the rest are its files, sorted by name.
type manifest []file

var errUnsaved = errors.New("save the scene first: every player must have the same files")

// manifestOf also gives the paths that the game names.
func manifestOf(game *runtime.Game) (manifest, []field.Path, error) {
	if game.Scene().History.Modified() || game.OutsideChanges() > 0 {
		return nil, nil, errUnsaved
	}
	if game.Path == "" { // A scene with no file and no changes is empty.
		return manifest{{name: game.Title()}}, nil, nil
	}
	fingerprint, err := pack.FingerprintOf(game)
	files := manifest{{name: fingerprint.Name}}
	for _, name := range slices.Sorted(maps.Keys(fingerprint.Hashes)) {
		files = append(files, file{name, fingerprint.Hashes[name]})
	}
	return files, fingerprint.Paths, err
}

// compare returns an error that says how a guest's manifest differs from m, which is the host's.
func (m manifest) compare(guest manifest) error {
	if len(guest) == 0 || guest[0] != m[0] {
		return fmt.Errorf("the host is playing another scene: %s", m[0].name)
	}
	theirs := make(map[string]uint64, len(guest))
	for _, f := range guest[1:] {
		theirs[f.name] = f.hash
	}
	// Changed files come first: such a file may be why others are missing or extra.
	var changed, lacking, extra []string
	for _, f := range m[1:] {
		if sum, has := theirs[f.name]; !has {
			lacking = append(lacking, f.name+" is missing")
		} else if sum != f.hash {
			changed = append(changed, f.name+" differs")
		}
		delete(theirs, f.name)
	}
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		extra = append(extra, "the host has no "+sanitize(name))
	}
	const maxNamed = 3
	faults := slices.Concat(changed, lacking, extra)
	if len(faults) > maxNamed {
		faults = append(faults[:maxNamed], fmt.Sprint("and ", len(faults)-maxNamed, " more"))
	}
	if len(faults) > 0 {
		return fmt.Errorf("the files are not the host's: %s", strings.Join(faults, ", "))
	}
	return nil
}
