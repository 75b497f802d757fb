package format

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

// When one world is saved as another, its levels are copied, so that editing either world leaves the other alone. The
// copies go in a folder named after the new world. There they keep their names, and the old world's patterns miss them.

// copiesWorld says whether saving to a path makes a second world out of one that has a file.
func (f *File) copiesWorld(absolute string) bool {
	return field.Path(f.path).Is(level.WorldExtension) && absolute != f.path && disk.FindSameFile(absolute, []string{f.path}) == ""
}

func levelFolder(world field.Path) string {
	return strings.TrimSuffix(string(world), filepath.Ext(string(world)))
}

// planCopies returns the file that takes the place of each of the world's files, for a copy of the world. It includes
// the files of deleted levels and of earlier copies, since undo can bring their names back.
func (f *File) planCopies(absolute string) map[field.Path]field.Path {
	files, names := f.Scene.Loader.FS, disk.UniqueNames{}
	copies := map[field.Path]field.Path{field.Path(f.path): field.Path(absolute)}
	add := func(file field.Path) {
		if file == "" || copies[file] != "" {
			return
		}
		extension := level.ExtensionOf(file)
		if isScene(files, file) { // A new plain .json would be taken for a Tiled map.
			extension = SceneExtension
		}
		copies[file] = field.Path(filepath.Join(levelFolder(field.Path(absolute)), names.Take(level.NameOf(file))+extension))
	}
	earlier, missing := worldStates.Of(f.Scene).copies, []field.Path{}
	for _, l := range level.All(f.Scene) {
		if _, err := files.Stat(string(l.File)); err != nil && !l.Loaded() {
			missing = append(missing, l.File)
		} else if earlier[l.File] == "" {
			add(l.File)
		}
	}
	layout, _ := level.ReadLayout(files, f.path) // If the file is gone, no world is left to protect.
	for _, entry := range layout {
		add(entry.File)
	}
	for _, old := range slices.Sorted(maps.Keys(earlier)) {
		add(earlier[old])
		copies[old] = copies[earlier[old]]
	}
	for _, file := range append(missing, field.Path(absolute)) {
		delete(copies, file)
	}
	return copies
}

// makeRoomForCopies makes the levels' folder. It refuses to replace any file but a level of the world that is being
// saved over.
func (w *worldWriter) makeRoomForCopies() error {
	replaced, _ := level.ReadLayout(disk.OS, string(w.path)) // There may be no such world yet.
	for _, l := range w.levels {
		file := w.files[l]
		if _, err := os.Lstat(string(file)); err == nil && l.File != "" && (replaced.Entry(file) == nil || w.copies[file] != "") {
			return fmt.Errorf("the copy of the level %s would be saved over %s; give the world another name", l.Name(), field.Context{Dir: filepath.Dir(string(w.path))}.Relative(file))
		}
	}
	if err := os.Mkdir(levelFolder(w.path), 0o777); !os.IsExist(err) {
		return err
	}
	return nil
}

// pointAtCopies changes each field that names a copied file, such as a door's, to name the copy. It returns a function
// that changes them back. Neither is an undo step.
func (w *worldWriter) pointAtCopies() (restore func()) {
	if len(w.copies) == 0 {
		return func() {}
	}
	var restores []func()
	for _, c := range scene.AllIncludingOff[scene.Component](w.scene) {
		if q, ok := c.(*sequence.Sequence); ok {
			if steps := q.Steps.WithFiles(w.copies); !reflect.DeepEqual(steps, q.Steps) {
				restores = append(restores, setUnrecorded(c, &q.Steps, steps))
			}
		}
		for _, f := range c.Type().Fields {
			if f.Kind != field.FileKind || f.Computed {
				continue
			}
			if held, ok := reflect.TypeAssert[*field.Path](f.Storage(reflect.ValueOf(c)).Addr()); ok && w.copies[*held] != "" {
				restores = append(restores, setUnrecorded(c, held, w.copies[*held]))
			}
		}
	}
	return func() {
		for _, undo := range restores {
			undo()
		}
	}
}

func setUnrecorded[T any](c scene.Component, held *T, to T) (restore func()) {
	was := *held
	_ = c.Entity().Scene().Changes.Unrecorded(func() error { // It cannot fail.
		scene.Modify(c, func() { *held = to })
		return nil
	})
	return func() { setUnrecorded(c, held, was) }
}
