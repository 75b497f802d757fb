package network

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	release "tilewright/app/version"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// version tells builds apart that could not play together: by their release, and by their components.
var version = sync.OnceValue(func() string {
	const protocol = 1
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

// manifest is the scene's title, and then by name the files that play may read.
type manifest []file

// textExtensions are those of the files that may name others.
var textExtensions = []string{".json", ".star", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world", ".ldtk", ".ldtkl", ".csv"}

// survey follows the names in a scene's file, and in the files that those name.
type survey struct {
	dir  string
	sums map[field.Path]uint64
	// tried holds every path that was looked for.
	tried map[field.Path]bool
	// anyPrefab means that a script builds a prefab's name as it runs.
	anyPrefab bool
}

var errUnsaved = errors.New("save the scene first: every player must have the same files")

// manifestOf also gives the files' paths.
func manifestOf(ed *editor.Editor) (manifest, []field.Path, error) {
	if ed.Modified() {
		return nil, nil, errUnsaved
	}
	s := survey{dir: ed.Scene.Dir, sums: map[field.Path]uint64{}, tried: map[field.Path]bool{}}
	s.add(field.Path(ed.Path()))
	s.add(field.Path(ed.Project.Path()))
	if s.anyPrefab {
		s.addPrefabs(ed.Project.Dir)
	}
	files, paths := manifest{{name: ed.Title()}}, slices.Collect(maps.Keys(s.sums))
	for _, path := range paths {
		files = append(files, file{ed.Scene.Context().Relative(path), s.sums[path]})
	}
	slices.SortFunc(files[1:], func(a, b file) int { return strings.Compare(a.name, b.name) })
	return files, paths, nil
}

func (s *survey) add(path field.Path) {
	if s.tried[path] {
		return
	}
	s.tried[path] = true
	if path.Is(field.ImageExtensions...) {
		if stamp := disk.StampOf(string(path)); stamp != 0 {
			s.sums[path] = uint64(stamp)
			s.add(field.Path(art.SidecarOf(path)))
		}
		return
	}
	if !path.Is(textExtensions...) {
		return
	}
	text, err := disk.ReadText(string(path))
	if err != nil {
		return
	}
	s.sums[path] = xxh3.Hash(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))) // The same in any checkout.
	for piece := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == '"' || r == '\n' }) {
		s.follow(path, piece)
	}
}

var escapes = strings.NewReplacer(`\/`, "/", `\\`, "/", "&amp;", "&")

// follow adds the files that a piece of text may name: whole, or in a list or a script's single quotes.
func (s *survey) follow(from field.Path, piece []byte) {
	const longestName = 4096
	if len(piece) > longestName || !bytes.Contains(piece, []byte(".")) {
		return
	}
	whole := escapes.Replace(string(piece))
	for _, name := range append(strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune("':,;|", r) }), whole) {
		dot := strings.LastIndexByte(name, '.') + 1
		extension, _, _ := strings.Cut(name[dot:], " ") // A tileset's grid may follow.
		name := field.Path(strings.TrimSpace(name[:dot] + extension))
		if !name.Is(textExtensions...) && !name.Is(field.ImageExtensions...) {
			continue
		}
		found := false
		for _, dir := range [...]string{filepath.Dir(string(from)), s.dir} {
			path, _ := field.Context{Dir: dir}.Resolve(string(name)) // It fails only with Within.
			s.add(path)
			found = found || s.sums[path] != 0
		}
		s.anyPrefab = s.anyPrefab || !found && from.Is(".star") && name.Is(scene.PrefabExtension)
	}
}

func (s *survey) addPrefabs(project string) {
	const mostEntries = 100_000
	seen := 0
	_ = filepath.WalkDir(project, func(path string, _ os.DirEntry, _ error) error {
		if seen++; seen > mostEntries {
			return fs.SkipAll
		}
		if field.Path(path).Is(scene.PrefabExtension) {
			s.add(field.Path(path))
		}
		return nil
	})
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
