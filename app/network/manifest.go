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

// version tells builds apart that could not play together: by their release, and by their components.
var version = sync.OnceValue(func() string {
	const protocol = 2
	sum := xxh3.New()
	_, _ = fmt.Fprint(sum, protocol, bits.UintSize)
	for _, t := range scene.Types() {
		_, _ = fmt.Fprint(sum, t.Name, t.Names())
	}
	return fmt.Sprintf("%s (%08x)", release.Number, uint32(sum.Sum64()))
})

// file is named from the scene's folder.
type file struct {
	name string
	sum  uint64
}

// manifest is the game's name, and then by name the files that it uses.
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
	for _, name := range slices.Sorted(maps.Keys(fingerprint.Sums)) {
		files = append(files, file{name, fingerprint.Sums[name]})
	}
	return files, fingerprint.Named, err
}

// compare tells a guest how its files differ from these, the host's.
func (m manifest) compare(guest manifest) error {
	if len(guest) == 0 || guest[0] != m[0] {
		return fmt.Errorf("the host is playing another scene: %s", m[0].name)
	}
	theirs := make(map[string]uint64, len(guest))
	for _, f := range guest[1:] {
		theirs[f.name] = f.sum
	}
	// A file that differs may name others, so it is the likelier cause.
	var changed, lacking, extra []string
	for _, f := range m[1:] {
		if sum, has := theirs[f.name]; !has {
			lacking = append(lacking, f.name+" is missing")
		} else if sum != f.sum {
			changed = append(changed, f.name+" differs")
		}
		delete(theirs, f.name)
	}
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		extra = append(extra, "the host has no "+tame(name))
	}
	const mostNamed = 3
	faults := slices.Concat(changed, lacking, extra)
	if len(faults) > mostNamed {
		faults = append(faults[:mostNamed], fmt.Sprint("and ", len(faults)-mostNamed, " more"))
	}
	if len(faults) > 0 {
		return fmt.Errorf("the files are not the host's: %s", strings.Join(faults, ", "))
	}
	return nil
}
