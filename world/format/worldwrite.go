package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/game/rules"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// worldWriter saves a scene as a world.
type worldWriter struct {
	scene *scene.Scene
	// path is the world's file, absolute.
	path   field.Path
	levels []*level.Level
	// strays are the entities at the top of the Hierarchy that are not levels.
	strays []*scene.Entity
	// files has the file that each level is saved to.
	files map[*level.Level]field.Path
	// copies has the file that stands for each file of the worlds that this one is a copy of.
	copies map[field.Path]field.Path
	// unit is the number of pixels in a world unit, and 0 until a Tiled map has given it.
	unit int
}

// newWorldWriter chooses each level's file, and checks that the scene can be a world.
func (f *File) newWorldWriter(absolute string) (*worldWriter, error) {
	s := f.Scene
	w := &worldWriter{scene: s, path: field.Path(absolute), levels: level.All(s), files: map[*level.Level]field.Path{}}
	w.copies = worldStates.Of(s).copies
	if f.copiesWorld(absolute) {
		w.copies = f.planCopies(absolute)
	}
	w.strays = slices.DeleteFunc(slices.Clone(s.Roots()), func(e *scene.Entity) bool { return level.Of(e) != nil })
	for _, l := range scene.AllIncludingOff[*level.Level](s) {
		if l.Entity().Parent() != nil {
			return w, fmt.Errorf("the level %s must be at the top of the Hierarchy", l.Name())
		}
	}
	if len(w.levels) == 0 && len(w.strays) > 0 {
		return w, errors.New("a world needs a level, and the scene has none; use World.FromScene(), or Save As .scene.json")
	}
	if len(w.levels) > level.MaxLevels {
		return w, fmt.Errorf("a world has at most %d levels", level.MaxLevels)
	}
	extension, taken := SceneExtension, map[string]*level.Level{}
	if i := slices.IndexFunc(w.levels, func(l *level.Level) bool { return l.File != "" && !isScene(s.Loader.FS, l.File) }); i >= 0 {
		extension = level.ExtensionOf(w.levels[i].File)
	}
	for _, l := range w.levels {
		file := l.File
		if file == "" {
			if err := level.CheckName(l.Name()); err != nil {
				return w, err
			}
			file = field.Path(filepath.Join(filepath.Dir(absolute), l.Name()+extension))
		}
		file = cmp.Or(w.copies[file], file)
		key := strings.ToLower(string(file)) // The world may be copied to a system that ignores letter case.
		if other := taken[key]; !file.Is(level.FileExtensions...) || other != nil && (w.files[other] == file || l.File == "" || other.File == "") {
			return w, fmt.Errorf("the level %s needs a .scene.json, .tmx or .tmj File of its own", l.Name())
		}
		w.files[l], taken[key] = file, l
	}
	return w, nil
}

// SavedWith lists the other files that saving to a path may write or remove, which are a world's loaded levels.
func (f *File) SavedWith(absolute string) (files []field.Path) {
	if f.SavesAsLDtk(absolute) { // These are known only once the project is staged.
		return f.ldtk.Touched
	}
	if !field.Path(absolute).Is(level.WorldExtension) {
		return nil
	}
	w, _ := f.newWorldWriter(absolute) // A save will report the error.
	for _, l := range w.levels {
		if l.Loaded() && w.files[l] != "" {
			files = append(files, w.files[l])
		}
	}
	if absolute == f.path {
		files = append(files, w.renamedFiles()...)
	}
	return files
}

// renamedFiles lists the files that loaded levels had before they were renamed, and that no level has now.
// The files of a world that this one was copied from are not among them.
func (w *worldWriter) renamedFiles() (old []field.Path) {
	used := map[field.Path]bool{}
	for _, file := range w.files {
		used[file] = true
	}
	for _, l := range w.levels {
		was, saved := w.scene.BoundLink(l.Entity().ID())
		if saved && l.Loaded() && !used[was.File] && w.copies[was.File] == "" && level.ExtensionOf(was.File) == level.ExtensionOf(w.files[l]) && disk.FindSameFile(string(was.File), []string{string(w.files[l])}) == "" {
			old = append(old, was.File)
		}
	}
	return old
}

// checkNewFiles refuses to save a new or renamed level over a file that is no longer in the world, such as the file of
// a deleted level.
func (w *worldWriter) checkNewFiles() error {
	inWorld := map[string]bool{}
	for _, l := range w.levels {
		was, _ := w.scene.BoundLink(l.Entity().ID())
		inWorld[strings.ToLower(string(was.File))] = true
	}
	for _, l := range w.levels {
		file := string(w.files[l])
		_, saved := w.scene.BoundLink(l.Entity().ID())
		if !l.Loaded() || inWorld[strings.ToLower(file)] || !saved && l.File != "" {
			continue
		}
		if _, err := w.scene.Loader.FS.Stat(file); err == nil {
			return fmt.Errorf("the level %s would be saved over %s, which holds another level; rename the level, or remove that file", l.Name(), filepath.Base(file))
		}
	}
	return nil
}

// linkTo returns the link that other files name an entity by.
func (w *worldWriter) linkTo(e *scene.Entity) field.Link {
	l := level.Of(e)
	if l != nil && l.Entity() == e {
		return field.Link{File: w.files[l]}
	}
	return field.Link{File: cmp.Or(w.files[l], w.path), Anchor: e.Anchor()}
}

// linkedEntities lists the levels and the entities with anchors, which are all that a saved link can lead to.
func (w *worldWriter) linkedEntities() (linked []*scene.Entity) {
	for e := range w.scene.Entities() {
		if e.Anchor() != "" || e.Component(level.Type) != nil {
			linked = append(linked, e)
		}
	}
	return linked
}

// prepareWorld gets a scene ready to be saved as a world. If a link in a level that is not loaded might have to change,
// it loads every level.
func (f *File) prepareWorld(absolute string) (*worldWriter, error) {
	s := f.Scene
	w, err := f.newWorldWriter(absolute)
	if err != nil {
		return nil, err
	}
	if absolute == f.path {
		if err := w.checkNewFiles(); err != nil {
			return nil, err
		}
	}
	moved := slices.ContainsFunc(w.linkedEntities(), func(e *scene.Entity) bool {
		was, saved := s.BoundLink(e.ID())
		return saved && was != w.linkTo(e)
	})
	if first := slices.IndexFunc(w.levels, func(l *level.Level) bool { return !isScene(s.Loader.FS, w.files[l]) }); first >= 0 {
		_ = f.LoadLevels(w.levels[first]) // Its cells are the unit of every position. If it is unreadable, the next map's are.
	}
	if moved || f.copiesWorld(absolute) {
		if err := f.LoadAll(); err != nil {
			return nil, err
		}
	}
	for e := range s.Entities() {
		e.EachReference(func(id scene.ID) {
			target := s.Entity(id)
			isLevel := e.Component(level.Type) != nil // Its own components are in the world's file.
			if target != nil && target.Component(level.Type) == nil && (level.Of(target) != level.Of(e) || isLevel) {
				target.GiveAnchor()
			}
		})
	}
	return w, nil
}

// stageWorld stages the file of each level that has changed, and then the world's file.
func (f *File) stageWorld(tx *disk.Transaction, path, absolute string) error {
	w, err := f.prepareWorld(absolute)
	if err != nil {
		return disk.WithPath(path, err)
	}
	if absolute == f.path {
		for _, old := range w.renamedFiles() {
			if err := tx.Remove(string(old)); err != nil {
				return err
			}
		}
	}
	if f.copiesWorld(absolute) {
		if err := w.makeRoomForCopies(); err != nil {
			return disk.WithPath(path, err)
		}
	}
	restore := w.pointAtCopies()
	defer restore() // The save may yet fail.
	places := make([]placement, len(w.levels))
	err = rules.WithChecksums(f.Scene, func() (err error) {
		for i := 0; i < len(places) && err == nil; i++ {
			places[i], err = w.stageLevel(tx, w.levels[i])
		}
		return err
	})
	if err != nil {
		return err
	}
	tx.OnCommit(w.markSaved)
	return w.stageLayout(tx, path, places)
}

// markSaved notes the files that the levels and the linked entities are now in.
func (w *worldWriter) markSaved() {
	worldStates.Of(w.scene).copies = w.copies
	w.pointAtCopies() // The save has succeeded, so the fields are not changed back.
	for _, e := range w.linkedEntities() {
		w.scene.Bind(w.linkTo(e), e.ID())
	}
	_ = w.scene.Changes.Unrecorded(func() error { // It cannot fail.
		for l, file := range w.files {
			if l.File != file {
				scene.Modify(l, func() { l.File = file })
			}
		}
		return nil
	})
}

// builtLevel is a level's file, in memory.
type builtLevel struct {
	text []byte
	// tiled is nil for a scene.
	tiled *tiled.BuiltLevel
}

func (w *worldWriter) build(l *level.Level, file field.Path) (built builtLevel, err error) {
	holder := l.Entity()
	section := w.scene.NewSection(file, holder.Children(), w.linkTo)
	if isScene(w.scene.Loader.FS, file) {
		was, _ := w.scene.BoundLink(holder.ID())
		old, _ := w.scene.Loader.FS.ReadJSON(string(was.File)) // A new level has no file to keep members of.
		data, err := scenefile.EncodeSection(holder, section, filepath.Dir(string(file)), keptMembers(old, holder, filepath.Dir(string(file))))
		return builtLevel{text: disk.FormatJSON(data)}, disk.WithPath(string(file), err)
	}
	if l.Map() == nil {
		return built, fmt.Errorf("the level %s has lost its map; put a tilemap inside it, or delete it too", l.Name())
	}
	if built.tiled, err = tiled.BuildLevel(holder, file, section, w.unit); err != nil {
		return built, err
	}
	var text bytes.Buffer
	err = built.tiled.Print(&text)
	w.unit, built.text = built.tiled.Unit, text.Bytes()
	return built, err
}

// keptMembers returns what a level's file holds besides its entities: the sizes of its images, and the members of its
// old file that this version does not know.
func keptMembers(old disk.JSON, holder *scene.Entity, dir string) field.Value {
	kept := field.Object()
	if old.Has("entities") {
		kept = scenefile.UnknownMembers(old.Value).Without(sizesKey)
	}
	if holder.Scene().Project().TypesChanged() { // The project is saved with the types that the level carried.
		kept = project.Carry(kept, new(types.Set), dir)
	}
	return withImageSizes(kept, sheetSizesIn(holder), dir)
}

// stageLevel stages a level's file if it has changed, and returns where the level is.
func (w *worldWriter) stageLevel(tx *disk.Transaction, l *level.Level) (placement, error) {
	file, box := w.files[l], l.Box()
	corner := topLeft(box).Sub(l.Entity().Position())
	p := placement{level: l, file: file, corner: corner, openedCorner: corner, size: box.Size()}
	if !l.Loaded() {
		return p, nil
	}
	built, err := w.build(l, file)
	if err != nil {
		return p, err
	}
	if t := built.tiled; t != nil {
		p.corner, p.openedCorner, p.resized = t.Corner, t.OpenedCorner, t.Resized
		p.size = fixed.V(t.Size.X/float64(t.Unit), t.Size.Y/float64(t.Unit))
	}
	p.resized = p.resized || built.tiled == nil
	switch {
	case w.unchanged(built, file):
		return p, nil
	case built.tiled != nil:
		return p, built.tiled.Stage(tx)
	}
	return p, tx.WriteBytes(string(file), built.text)
}

// unchanged says whether a level's file can be left alone. That is so if it holds the text that would be written, or if
// opening and saving it without edits would give that text.
func (w *worldWriter) unchanged(built builtLevel, file field.Path) bool {
	if built.tiled != nil && built.tiled.HasOtherFiles() {
		return false
	}
	if same := disk.Holds(string(file), built.text); same || built.tiled != nil && built.tiled.MustBeCompared() {
		return same
	}
	s := w.scene.Loader.NewScene(filepath.Dir(string(file)))
	*worldStates.Of(s) = worldState{maps: tiled.LevelReader{Unit: w.unit}, entries: map[scene.ID]level.Entry{}}
	alone := &File{Scene: s}
	levels, err := alone.addLevels(level.Layout{{File: file}})
	if err != nil || alone.loadLevels(s.WorkContext(), levels, true) != nil || !levels[0].Loaded() {
		return false
	}
	var again builtLevel
	err = rules.WithChecksums(s, func() (err error) {
		again, err = (&worldWriter{scene: s, files: map[*level.Level]field.Path{levels[0]: file}, unit: w.unit}).build(levels[0], file)
		return err
	})
	return err == nil && bytes.Equal(again.text, built.text)
}
