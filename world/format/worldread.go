package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/scene"
)

// A world's file lists its levels as Tiled lists maps, with positions in whole pixels. All else is in members named
// level.OwnMember, under these keys.
const (
	// placeKey holds the x and y that were written, and the exact position that they stand for.
	placeKey = "place"
	// entitiesKey holds the entities that are in no level, and indicesKey their places at the top of the Hierarchy.
	entitiesKey, indicesKey = "entities", "indices"
	// outsideKey is in older files, which kept those entities at the end of the first map. It holds their places.
	outsideKey = "outside"
)

// levelFields are the fields of a Level that its entry holds, by their keys there.
var levelFields = []string{"depth", "shares", "joins"}

// fewLevels is the size up to which even OpenLazily loads all of a world's levels.
const fewLevels = 32

// worldState is what a scene remembers of the world that it was opened from or saved as. Undo does not change it.
type worldState struct {
	// path and text are the world's file as it was opened.
	path string
	text []byte
	maps tiled.LevelReader
	// entries has the entry of each level that has not been loaded, by its entity's id.
	entries map[scene.ID]level.Entry
	// copies has the file that stands for each file of the worlds that this one was copied from by Save As.
	copies map[field.Path]field.Path
	// opening is true until the scene is handed over.
	opening bool
}

var worldStates = scene.NewCache[worldState]()

func (w *worldState) unit() int { return cmp.Or(w.maps.Unit, level.DefaultUnit) }

// IsWorld reports whether the scene is a world: it has levels, or it was made or opened as one.
func (f *File) IsWorld() bool {
	return f.newWorld || field.Path(f.path).Is(level.WorldExtension) ||
		slices.ContainsFunc(f.Scene.Roots(), func(e *scene.Entity) bool { return e.Component(level.Type) != nil })
}

// NewWorld returns a world with no levels and no file, whose paths are relative to an absolute folder.
func NewWorld(dir string) *File { return &File{Scene: NewScene(dir), newWorld: true} }

// readWorld makes an entity for each level of a world, and loads them all unless the file is lazy and they are many.
func (f *File) readWorld(ctx context.Context, path string, text []byte) error {
	s := f.Scene
	world, err := disk.ParseJSON(path, text)
	if err != nil {
		return err
	}
	layout, err := level.ParseLayout(s.Loader.FS, world.Value, s.Dir)
	if err != nil {
		return world.Locate(err)
	}
	state := worldStates.Of(s)
	*state = worldState{path: f.path, text: text, entries: map[scene.ID]level.Entry{}, opening: true}
	defer func() { state.opening = false }()
	whole := !f.lazy || len(layout) <= fewLevels || slices.ContainsFunc(layout, func(e level.Entry) bool { return e.Item.Get(level.OwnMember).Has(outsideKey) })
	strays := world.Get(level.OwnMember)
	s.Reserve(scene.HighestID(strays.Get(entitiesKey)))
	if len(layout) <= fewLevels {
		for _, entry := range layout {
			s.Reserve(highestStoredID(s.Loader.FS, entry.File))
		}
	}
	levels, err := f.addLevels(layout)
	if err != nil {
		return world.Locate(err)
	}
	if err := f.loadFirstLevels(ctx, levels, whole); err != nil {
		return err
	}
	if err := f.addOutsideLevels(levels, layout, strays); err != nil {
		return world.Locate(err)
	}
	tiled.MarkWorldOpened(s, f.path)
	return nil
}

// addLevels makes the levels' entities, with nothing inside them.
func (f *File) addLevels(layout level.Layout) (levels []*level.Level, err error) {
	s := f.Scene
	for _, entry := range layout {
		own, fields := entry.Item.Get(level.OwnMember), field.Object().With("File", field.TextOf(string(entry.File)))
		for _, key := range levelFields {
			if own.Has(key) {
				fields.Add(key, own.Get(key))
			}
		}
		holder, err := s.Spawn(entry.Name(), nil)
		if err == nil {
			_, err = holder.AddComponent(level.Type.Name, fields)
		}
		if err != nil {
			return nil, err
		}
		holder.SetEnabled(!own.Has("enabled") || own.Get("enabled").Bool)
		holder.SetHidden(own.Get("hidden").Bool)
		holder.SetUnloaded(true)
		s.Bind(field.Link{File: entry.File}, holder.ID())
		worldStates.Of(s).entries[holder.ID()] = entry
		levels = append(levels, level.Of(holder))
		if len(entry.Repeats) > 0 {
			f.Notes = append(f.Notes, fmt.Sprintf("The world lists %s %d times. It is shown at the first place, and the others are kept.", s.Context().Relative(entry.File), len(entry.Repeats)+1))
		}
	}
	return levels, nil
}

// loadFirstLevels places the levels, and loads either all that exist or the few that the world cannot do without.
func (f *File) loadFirstLevels(ctx context.Context, levels []*level.Level, whole bool) error {
	s, state := f.Scene, worldStates.Of(f.Scene)
	var present, first []*level.Level
	for _, l := range levels {
		if _, err := s.Loader.FS.Stat(string(l.File)); errors.Is(err, fs.ErrNotExist) {
			f.Notes = append(f.Notes, fmt.Sprintf("The level %s is missing%s. The world keeps its place.", s.Context().Relative(l.File), s.Loader.FS.CaseHint(string(l.File))))
		} else {
			present = append(present, l)
		}
	}
	if i := slices.IndexFunc(present, func(l *level.Level) bool { return !isScene(s.Loader.FS, l.File) }); i >= 0 {
		first = present[i : i+1] // Its cells are the unit of every position.
	} else if len(present) > 0 {
		first = present[:1]
	}
	if err := f.loadLevels(ctx, first, len(levels) <= fewLevels); err != nil {
		return err
	}
	for _, l := range levels {
		if entry, waiting := state.entries[l.Entity().ID()]; waiting {
			if err := place(l, entry, fixed.Vec{}); err != nil {
				return err
			}
		}
	}
	if whole {
		return f.loadLevels(ctx, present, len(levels) <= fewLevels)
	}
	return nil
}

// place puts a level's entity where its entry says. corner is the point that the entry gives the position of, measured
// from the entity. If the level has been moved in Tiled, that position wins over the exact one.
func place(l *level.Level, entry level.Entry, corner fixed.Vec) (err error) {
	holder, unit := l.Entity(), worldStates.Of(l.Scene()).unit()
	position, shift := entry.At.InWorld(unit).Sub(corner), fixed.Vec{}
	exact := entry.Item.Get(level.OwnMember).Get(placeKey)
	if len(exact.Keys) > 0 && entry.At == (level.Pixels{X: exact.Get("x").Number, Y: exact.Get("y").Number}) {
		var badShift error
		position, err = exact.Get("position").AsVec()
		shift, badShift = exact.Get("shift").AsVec()
		err = cmp.Or(err, badShift)
	}
	holder.SetPosition(position)
	for _, child := range holder.Children() {
		child.SetLocalPosition(child.LocalPosition().Add(shift))
	}
	l.SetListedBox(entry.Box(unit))
	return err
}

// addOutsideLevels builds what the world's file holds itself: the levels' other components, and entities in no level.
func (f *File) addOutsideLevels(levels []*level.Level, layout level.Layout, own field.Value) error {
	s := f.Scene
	section := &scene.SectionSource{File: field.Path(f.path), KeepIDs: true}
	strays, err := s.Build(nil, own.Get(entitiesKey), scene.Source{Context: s.Context(), Stored: true, Section: section})
	if err != nil {
		return err
	}
	indices := own.Get(indicesKey).Items
	for i, l := range levels {
		own, inside := layout[i].Item.Get(level.OwnMember), l.Entity().Children()
		for name, fields := range own.Get("components").Members {
			if _, err := l.Entity().AddComponent(name, fields); err != nil {
				return err
			}
		}
		if outside := own.Get(outsideKey).Items; len(outside) > 0 && len(outside) < len(inside) {
			strays, indices = append(strays, inside[len(inside)-len(outside):]...), append(indices, outside...)
			tiled.ForgetText(l.Entity())
		}
	}
	for i, e := range strays[:min(len(strays), len(indices))] {
		if err := e.MoveTo(nil, int(indices[i].Number)); err != nil {
			return err
		}
	}
	return nil
}

// Resume reconnects a scene that was recovered after a crash to the map or world that it was saved as.
func (f *File) Resume(recovered *scene.Scene, path string) {
	opened := f.Scene
	f.Scene, f.Notes = recovered, nil
	f.setPath(f.path)
	if !field.Path(path).Is(SceneExtension) {
		tiled.Resume(recovered, path)
	}
	if opened == nil || !field.Path(path).Is(level.WorldExtension) {
		return
	}
	state := worldStates.Of(recovered)
	state.maps, state.entries = worldStates.Of(opened).maps, map[scene.ID]level.Entry{}
	layout, _ := level.ReadLayout(recovered.Loader.FS, path) // The file has just been opened.
	for _, root := range recovered.Roots() {
		file := field.Path(path)
		if l := level.Of(root); l != nil {
			file = l.File
			if entry := layout.Entry(file); entry != nil {
				recovered.Bind(field.Link{File: file}, root.ID())
				resumeLevel(l, *entry)
			}
		}
		for e := range root.Tree() {
			if e.Anchor() != "" {
				recovered.Bind(field.Link{File: file, Anchor: e.Anchor()}, e.ID())
			}
		}
	}
}

// resumeLevel marks a recovered level that has nothing in it as not loaded. It may have been moved since it was listed.
func resumeLevel(l *level.Level, entry level.Entry) {
	holder := l.Entity()
	if len(holder.Children()) > 0 {
		return
	}
	holder.SetUnloaded(true)
	worldStates.Of(l.Scene()).entries[holder.ID()] = entry
	_ = l.Scene().Changes.Unrecorded(func() error { // A bad entry would have kept the file from opening.
		defer holder.SetPosition(holder.Position())
		return place(l, entry, fixed.Vec{})
	})
}
