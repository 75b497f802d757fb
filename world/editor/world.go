package editor

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor/worlds"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/level"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// World holds the commands for the levels of a world.
type World struct{ editor *Editor }

var _ = field.Declare[*World]("World", "The levels of the world in front. A level is given as its entity, or by its name.",
	slices.Concat(worldMembers, worldViewMembers)...)

var worldMembers = []*field.Member{
	field.Method("Levels", "The entity of each level, which holds the level's things."),
	field.Method("AddLevel(name, width, height, at=None)", "Adds a level of so many cells, with the tilesets, layers and rules of the others, and returns its entity. Its top left is at a point, or else beside the last level."),
	field.Method("AddBeside(level, side)", "Adds a level of the same size at one side of another, such as (1, 0) for its right or (0, 1) for below it."),
	field.Method("AddNext()", "Adds a level at the first free side of the selected one, and brings it into view."),
	field.Method("DuplicateLevel(level, name=None, at=None)", "Copies a level with all that is in it, and returns the copy."),
	field.Method("RenameLevel(level, name)", "Renames a level. The next save renames its file, and links to it follow."),
	field.Method("ResizeLevel(level, width, height, left=0, top=0)", "Gives a level so many cells, starting from the column and row that are to be its first. Nothing moves in the world."),
	field.Method("MoveLevel(level, at)", "Puts a level's top left at a point."),
	field.Method("SetDepth(level, depth)", "Moves a level to another depth."),
	field.Method("DeleteLevel(level)", "Takes a level out of the world. Its file stays on disk."),
	field.Method("ShareFrom(level)", "Copies a level's tilesets, layers and rules to every level that has Shares turned on. Use it after editing the level on its own."),
	field.Method("FromScene()", "Makes the scene in front the first level of a new world, and returns that level."),
}

// NewWorld starts a world with no levels in the same folder. Changes that were not saved are dropped.
func (ed *Editor) NewWorld() error { return ed.addTab(emptyWorld(ed.Scene.Dir), false) }

func emptyWorld(dir string) *LoadedScene { return &LoadedScene{file: format.NewWorld(dir)} }

// StartWorld shows a new world with one level, in a tab of its own. Its paths are relative to an absolute folder.
func (ed *Editor) StartWorld(dir string) error {
	if err := ed.ShowBeside(emptyWorld(dir)); err != nil {
		return err
	}
	if err := ed.World.AddNext(); err != nil {
		return err
	}
	ed.Scene.History.Clear()
	return ed.World.SetOverview(true)
}

// Levels lists the levels' entities.
func (w *World) Levels() (holders []*scene.Entity) {
	for _, l := range level.All(w.editor.Scene) {
		holders = append(holders, l.Entity())
	}
	return holders
}

// edit loads the level that an entity is or is inside, and changes it as one undo step.
func (w *World) edit(label string, e *scene.Entity, change func(*level.Level) error) error {
	l, err := w.loaded(e)
	if err != nil {
		return err
	}
	return w.do(label, func() error { return change(l) })
}

func (w *World) do(label string, change func() error) error {
	if w.editor.Playing() {
		return errors.New("stop the game before changing the world's levels")
	}
	worlds.KeepInStep(w.editor.file) // The scene may be getting its first level.
	return w.editor.Scene.Do(label, change)
}

func (w *World) loaded(e *scene.Entity) (*level.Level, error) {
	l := level.Of(e)
	if l == nil || !e.Alive() {
		return nil, errors.New("the entity is not a level or inside one; give one of World.Levels")
	}
	return l, w.editor.file.LoadLevels(l)
}

// checkName refuses a name that a level cannot have. own is the level that would have it, or nil.
func (w *World) checkName(name string, own *level.Level) error {
	for _, l := range level.All(w.editor.Scene) {
		if l != own && (strings.EqualFold(l.Name(), name) || l.File != "" && strings.EqualFold(level.NameOf(l.File), name)) {
			return fmt.Errorf("there is already a level named %s", name)
		}
	}
	return level.CheckName(name)
}

// CheckName says why a level could not be renamed, or returns nil.
func (w *World) CheckName(l *level.Level, name string) error {
	if err := w.checkName(name, l); err != nil || l == nil || l.File == "" {
		return err
	}
	file := l.FileNamed(name)
	saved, _ := l.Scene().BoundLink(l.Entity().ID())
	if _, err := l.Scene().Loader.FS.Stat(string(file)); err == nil && !strings.EqualFold(string(file), string(saved.File)) {
		return fmt.Errorf("there is already a file named %s", filepath.Base(string(file)))
	}
	return nil
}

// FreeName returns a name for a new level, such as "level 3", that no level or file beside the world has.
func (w *World) FreeName(stem string) string {
	stem = cmp.Or(strings.TrimRight(stem, " 0123456789"), "level")
	taken := map[string]bool{}
	for _, l := range level.All(w.editor.Scene) {
		taken[strings.ToLower(l.Name())], taken[strings.ToLower(level.NameOf(l.File))] = true, true
	}
	files, _ := w.editor.Scene.Loader.FS.ReadDir(w.editor.Scene.Dir) // Saving will report a folder that cannot be read.
	for _, file := range files {
		taken[strings.ToLower(level.NameOf(field.Path(file.Name())))] = true
	}
	for n := 1; ; n++ {
		if name := fmt.Sprint(stem, " ", n); !taken[strings.ToLower(name)] {
			return name
		}
	}
}

// AddLevel adds an empty level at the depth that is shown, and selects its map.
func (w *World) AddLevel(name string, width, height int, at *fixed.Vec) (holder *scene.Entity, err error) {
	s, size := w.editor.Scene, image.Pt(width, height)
	if err := cmp.Or(w.checkName(name, nil), checkLevelSize(size)); err != nil {
		return nil, err
	}
	model := w.model()
	fields := field.Object().With("Depth", field.NumberOf(w.Depth())).With("Shares", field.BoolOf(true)).With("Joins", field.BoolOf(true))
	if model != nil {
		if err := w.editor.file.LoadLevels(model); err != nil {
			return nil, err
		}
		fields = fields.With("Shares", field.BoolOf(model.Shares)).With("Joins", field.BoolOf(model.Joins))
	}
	corner := w.besideLast(at)
	err = w.do("Add Level", func() (err error) {
		if model != nil && model.HasSize() {
			if holder, err = worlds.EmptyCopy(model, size); err != nil {
				return err
			}
			return w.placeCopy(holder, name, corner, w.Depth())
		}
		if holder, err = s.Spawn(name, nil); err != nil {
			return err
		}
		if _, err = holder.AddComponent(level.Type.Name, fields); err != nil {
			return err
		}
		if model != nil && model.Map() != nil {
			err = worlds.Furnish(level.Of(holder), model, size)
		} else {
			err = furnishFirstLevel(holder, size)
		}
		moveLevel(level.Of(holder), corner)
		return err
	})
	if err != nil {
		return nil, err
	}
	return holder, w.Pick(holder)
}

// placeCopy gives the copy of a level its name and its place, and makes it the last level.
func (w *World) placeCopy(holder *scene.Entity, name string, corner fixed.Vec, depth int) error {
	l := level.Of(holder)
	holder.SetName(name)
	moveLevel(l, corner)
	return cmp.Or(holder.MoveTo(nil, len(w.editor.Scene.Roots())), scene.Set(l, "Depth", field.NumberOf(depth)), scene.Set(l, "File", field.TextOf("")))
}

func checkLevelSize(size image.Point) error {
	if size.X < 1 || size.Y < 1 {
		return fmt.Errorf("a level needs at least one cell, not %d×%d", size.X, size.Y)
	}
	return tilemap.CheckSize(size)
}

// furnishFirstLevel gives a level ground to walk on, and a layer of walls.
func furnishFirstLevel(holder *scene.Entity, size image.Point) error {
	ground := field.Object().With("Tilemap", worlds.EmptyMap(size).With("PlaceholderColors", field.TextsOf(newMapColors)).With("Solid", field.BoolOf(false)))
	walls := field.Object().With("Tilemap", field.Object().With("Solid", field.BoolOf(true)))
	data := field.Object().With("name", field.TextOf("Ground")).With("components", ground).
		With("children", field.ListOf(field.Object().With("name", field.TextOf("Walls")).With("components", walls)))
	_, err := holder.Scene().Build(holder, field.ListOf(data), scene.Source{Context: holder.Scene().Context()})
	return err
}

// besideLast returns a point if one is given, and else the top right of the rightmost level at the depth that is shown.
func (w *World) besideLast(at *fixed.Vec) (corner fixed.Vec) {
	if at != nil {
		return *at
	}
	found := false
	for _, p := range level.Places(w.editor.Scene) {
		if p.Depth == w.Depth() && (!found || p.Box.Max.X >= corner.X) {
			corner, found = p.Box.Max, true
		}
	}
	return corner
}

func moveLevel(l *level.Level, corner fixed.Vec) {
	l.Entity().SetPosition(l.Entity().Position().Add(corner).Sub(topLeft(l.Box())))
}

// DuplicateLevel copies a level. With no name, the copy gets a numbered one.
func (w *World) DuplicateLevel(e *scene.Entity, name string, at *fixed.Vec) (holder *scene.Entity, err error) {
	err = w.edit("Duplicate Level", e, func(l *level.Level) (err error) {
		if name == "" {
			name = w.FreeName(l.Name())
		}
		if err := w.checkName(name, nil); err != nil {
			return err
		}
		corner := w.besideLast(at)
		if holder, err = l.Entity().Duplicate(); err != nil {
			return err
		}
		return w.placeCopy(holder, name, corner, l.Depth)
	})
	if err != nil {
		return nil, err
	}
	w.editor.Select(holder)
	return holder, w.reveal(level.Of(holder))
}

// RenameLevel renames a level and, at the next save, its file.
func (w *World) RenameLevel(e *scene.Entity, name string) error {
	return w.edit("Rename Level", e, func(l *level.Level) error {
		if err := w.CheckName(l, name); err != nil {
			return err
		}
		l.Entity().SetName(name)
		if l.File == "" || !l.Loaded() {
			return nil
		}
		return scene.Set(l, "File", field.TextOf(string(l.FileNamed(name))))
	})
}

// ResizeLevel makes a box of a level's cells the whole level.
func (w *World) ResizeLevel(e *scene.Entity, width, height, left, top int) error {
	return w.edit("Resize Level", e, func(l *level.Level) error {
		m, was, corner := l.Map(), l.Box(), image.Pt(left, top)
		if err := checkLevelSize(image.Pt(width, height)); err != nil {
			return err
		}
		if l.HasSize() {
			return worlds.Resize(l, image.Rect(0, 0, width, height).Add(corner))
		}
		if m == nil {
			return fmt.Errorf("%s has no tilemap", l.Name())
		}
		if m.Edges().Aligned(corner) != corner {
			return errors.New("on this shape of map, the first row or column moves in steps of two")
		}
		if err := m.Edges().Resize("", image.Rect(0, 0, width, height).Add(corner)); err != nil || !l.Joins {
			return err
		}
		return worlds.Rejoin(w.editor.file, was.Union(l.Box()), l.Depth)
	})
}

// MoveLevel puts a level's top left at a point.
func (w *World) MoveLevel(e *scene.Entity, at fixed.Vec) error {
	return w.edit("Move Level", e, func(l *level.Level) error { moveLevel(l, at); return nil })
}

// SetDepth moves a level to another depth.
func (w *World) SetDepth(e *scene.Entity, depth int) error {
	return w.edit("Set Depth", e, func(l *level.Level) error { return scene.Set(l, "Depth", field.NumberOf(depth)) })
}

// DeleteLevel takes a level out of the world.
func (w *World) DeleteLevel(e *scene.Entity) error {
	return w.edit("Delete Level", e, func(l *level.Level) error { l.Entity().Destroy(); return nil })
}

// ShareFrom makes all the levels that share match one level.
func (w *World) ShareFrom(e *scene.Entity) error {
	return w.edit("Share Layers", e, func(l *level.Level) error { return worlds.Share(w.editor.file, l) })
}

// FromScene puts all of the scene inside one level, which keeps the scene's file. The world has no file yet.
func (w *World) FromScene() (holder *scene.Entity, err error) {
	ed, s, file := w.editor, w.editor.Scene, field.Path(w.editor.Path())
	if len(level.All(s)) > 0 {
		return nil, errors.New("the scene is a world already")
	}
	name := w.FreeName("")
	if !file.Is(level.FileExtensions...) || ed.Sample {
		file = ""
	} else {
		name = level.NameOf(file)
	}
	err = w.do("Make World", func() (err error) {
		roots := slices.Clone(s.Roots())
		if holder, err = s.Spawn(name, nil); err != nil {
			return err
		}
		if len(roots) > 0 {
			if err := s.MoveAll(roots, holder, 0); err != nil {
				return err
			}
		}
		_, err = holder.AddComponent(level.Type.Name, field.Object().With("File", field.TextOf(string(file))).With("Shares", field.BoolOf(true)).With("Joins", field.BoolOf(true)))
		return err
	})
	if err != nil {
		return nil, err
	}
	if file != "" {
		s.Bind(field.Link{File: file}, holder.ID())
		if ed.origin.Maps == nil { // A scene that was recovered from a journal has none.
			ed.origin.Maps = map[string]disk.Checksum{}
		}
		ed.origin.Maps[string(file)] = ed.origin.Checksum
	}
	ed.origin.Path, ed.Sample = "", false
	ed.changeJournal(ed.front, nil)
	return holder, nil
}
