package network

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"tilewright/app/export"
	"tilewright/app/runtime"
	release "tilewright/app/version"
	"tilewright/world/field"
	"tilewright/world/scene"
)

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
	fingerprint, err := export.FingerprintOf(game)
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
