package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/game/rules"
	"tilewright/world/progress"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// LoadLevels reads the given levels, unless they are loaded already. Loading is not an edit, and makes no undo step.
// A level whose file is missing stays as it is.
func (f *File) LoadLevels(levels ...*level.Level) error {
	return f.loadLevels(f.Scene.WorkContext(), levels, false)
}

// LoadAll is LoadLevels for every level.
func (f *File) LoadAll() error { return f.LoadLevels(level.All(f.Scene)...) }

func (f *File) loadLevels(ctx context.Context, levels []*level.Level, keepIDs bool) (err error) {
	s := f.Scene
	levels = slices.DeleteFunc(slices.Clone(levels), (*level.Level).Loaded)
	if gameOnly || len(levels) == 0 {
		return nil
	}
	if s.Recording() {
		return errors.New("stop the game before loading more levels")
	}
	progress.Begin(ctx, "Loading levels", int64(len(levels)))
	for _, l := range levels {
		if err := progress.Advance(ctx, 1); err != nil {
			return err
		}
		err = cmp.Or(err, f.loadLevel(l, keepIDs))
	}
	return errors.Join(err, s.Changes.Unrecorded(func() error {
		tilemap.Opened(s)
		if worldStates.Of(s).opening { // Opening follows the edits, once every level is there.
			return nil
		}
		_, err := rules.FindOutsideEdits(s).Apply(s)
		return err
	}))
}

func (f *File) loadLevel(l *level.Level, keepIDs bool) error {
	s, holder, state := f.Scene, l.Entity(), worldStates.Of(f.Scene)
	text, err := s.Loader.FS.ReadText(string(l.File))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	holder.SetUnloaded(false)
	err = s.Changes.Unrecorded(func() error {
		entry := state.entries[holder.ID()]
		moved := holder.Position() // The level may have been moved before it was loaded.
		if err := place(l, entry, fixed.Vec{}); err != nil {
			return err
		}
		moved = moved.Sub(holder.Position())
		read, err := f.readLevel(holder, &scene.SectionSource{File: l.File, KeepIDs: keepIDs}, text)
		if err != nil {
			return err
		}
		if err := place(l, entry, read.Corner); err != nil {
			return err
		}
		if !state.opening {
			holder.SetPosition(holder.Position().Add(moved))
		}
		frame := read.Frame.Moved(holder.Position())
		if f.Frame != nil {
			frame = frame.Union(*f.Frame)
		}
		f.Frame, f.Notes = &frame, append(f.Notes, read.Notes...)
		return nil
	})
	holder.SetUnloaded(err != nil)
	if err == nil {
		delete(state.entries, holder.ID())
		s.Bind(field.Link{File: l.File}, holder.ID())
	}
	return err
}

// readLevel builds a scene or a Tiled map inside a level's entity.
func (f *File) readLevel(holder *scene.Entity, section *scene.SectionSource, text []byte) (tiled.ReadLevel, error) {
	s := holder.Scene()
	if !isScene(s.Loader.FS, section.File) {
		return worldStates.Of(s).maps.Read(holder, section, text)
	}
	parsed, err := disk.ParseJSON(string(section.File), text)
	if err != nil {
		return tiled.ReadLevel{}, err
	}
	dir := filepath.Dir(parsed.Path)
	sizes, err := imageSizesIn(parsed.Get(sizesKey), dir)
	if err != nil {
		return tiled.ReadLevel{}, disk.WithPath(parsed.Path, err)
	}
	if err := s.Project().AdoptCarried(parsed.Value, dir); err != nil {
		return tiled.ReadLevel{}, parsed.Locate(err)
	}
	if resized(s, sizes) {
		if parsed.Value, err = renumberedLevel(s, parsed.Path); err != nil {
			return tiled.ReadLevel{}, err
		}
	}
	if err := scenefile.DecodeSection(holder, parsed, section); err != nil {
		return tiled.ReadLevel{}, err
	}
	box := level.Of(holder).Box().Moved(holder.Position().Neg())
	return tiled.ReadLevel{Corner: topLeft(box), Frame: box}, nil
}

// renumberedLevel opens a level alone, which follows its images' new sizes, and describes it again. The world takes over
// what that did to their tilesets.
func renumberedLevel(world *scene.Scene, path string) (field.Value, error) {
	alone, err := open(context.Background(), world.Loader.FS, path, "", false)
	if err != nil {
		return field.Value{}, err
	}
	for _, name := range alone.Scene.Art.Unsaved() {
		if !slices.Contains(world.Art.Unsaved(), name) {
			scene.Assign(world, "", &world.Art.Entry(name).Tileset, alone.Scene.Art.Entry(name).Tileset)
		}
	}
	for _, resize := range alone.Scene.Art.Resizes() {
		world.Art.SetResize(resize)
	}
	return scenefile.Encode(alone.Scene, alone.Scene.Dir)
}

func topLeft(box fixed.Box) fixed.Vec { return fixed.Vec{X: box.Min.X, Y: box.Max.Y} }

// isScene tells a level that is a native scene from one that is a Tiled map. A plain .json may be either.
func isScene(files disk.FS, file field.Path) bool {
	if file.Is(SceneExtension) || !file.Is(".json") {
		return file.Is(SceneExtension)
	}
	parsed, _ := files.ReadJSON(string(file)) // A new or broken file counts as a Tiled map.
	return parsed.Has("entities")
}

// highestStoredID returns the highest entity id in a level's file. The levels that are opened before it leave those ids
// free. It returns 0 for a file that cannot be read, and loading that level reports why.
func highestStoredID(files disk.FS, file field.Path) scene.ID {
	if isScene(files, file) {
		parsed, _ := files.ReadJSON(string(file))
		return scene.HighestID(parsed.Get("entities"))
	}
	text, _ := files.ReadText(string(file))
	return tiled.HighestStoredID(file, text)
}

// brokenLinks lists the links that lead to a file that is missing, or to an entity that a loaded level does not have.
func (f *File) brokenLinks(path string) (errs []error) {
	s, loaded := f.Scene, map[field.Path]bool{}
	for _, l := range level.All(s) {
		loaded[l.File] = l.Loaded()
	}
	for e := range s.Entities() {
		e.EachReference(func(id scene.ID) {
			link, unresolved := s.UnresolvedLink(id)
			if !unresolved {
				return
			}
			text, _ := s.Context().FormatLink(id)
			if _, err := s.Loader.FS.Stat(string(link.File)); err != nil || loaded[link.File] {
				errs = append(errs, disk.WithPath(path, fmt.Errorf("%s: the link to %s leads nowhere", e.Name(), text)))
			}
		})
	}
	return errs
}
