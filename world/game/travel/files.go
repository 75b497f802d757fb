package travel

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// files holds each file as this play first read it, so that a replay reads none.
type files struct {
	// models are scenes that are only ever copied.
	models map[field.Path]*scene.Scene
	// untouched has each file's places as they are before any play, for saved games to be compared with.
	untouched map[field.Path]untouchedFile
	// layouts has the world that lists each level which is played from its own file, or nil if none does.
	layouts map[field.Path]level.Layout
	// networked means that the game has been a network game. All its machines must then take the first scene from its file.
	networked bool
	// inSeveralFolders means that a model is not in the first scene's folder.
	inSeveralFolders bool
	// folders caches FolderOf, while the scene has the structure foldersFor.
	folders    map[scene.ID]string
	foldersFor uint64
}

func newFiles() files {
	return files{models: map[field.Path]*scene.Scene{}, untouched: map[field.Path]untouchedFile{}, layouts: map[field.Path]level.Layout{}}
}

// model returns the scene in a file.
func (t *session) model(file field.Path) (model *scene.Scene, err error) {
	s := t.scene
	if model = t.models[file]; model != nil {
		return model, nil
	}
	switch {
	case file == s.File && !t.game.Disposable && !t.networked: // The editor's scene may have changes that were never saved.
		model = t.emptyScene(s.Dir)
		t.game.BeforePlay(func() { _, err = model.Import(s, true) })
	case file == s.File && s.Reread != nil:
		model, err = s.Reread()
	case file != "" && s.Loader.OpenScene != nil:
		model, err = s.Loader.OpenScene(s.Loader.FS, file)
	default:
		err = errors.New("the scene has no file to be read from")
	}
	if fault, inFile := errors.AsType[*disk.FileError](err); inFile && filepath.IsAbs(fault.Path) {
		err = &disk.FileError{Path: t.name(field.Path(fault.Path)), Line: fault.Line, Column: fault.Column, Err: fault.Err}
	}
	if err != nil {
		return nil, err
	}
	model.File, t.models[file] = file, model
	t.inSeveralFolders = t.inSeveralFolders || model.Dir != s.Dir
	return model, nil
}

// emptyScene makes a scene that has the game's project, art and prefabs.
func (t *session) emptyScene(dir string) *scene.Scene {
	s := t.scene.Loader.NewScene(dir)
	s.Art, s.Prefabs = t.scene.Art, t.scene.Prefabs
	return s
}

// name is a file's path from the project folder.
func (t *session) name(file field.Path) string {
	return field.Context{Dir: t.game.Project().Dir}.Relative(file)
}

func (t *session) folderOf(p place) string {
	if file := t.places()[p.main].file; file != t.scene.File {
		return filepath.Dir(string(file))
	}
	return t.scene.Dir
}

// adoptTilesets gives the game the tilesets of a model that are in no file of their own, or that followed an image's new size.
func (t *session) adoptTilesets(model *scene.Scene) {
	library, theirs := t.scene.Art, model.Art.NotOnDisk()
	ours := library.NotOnDisk()
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		switch _, changed := ours[name]; {
		case changed:
		case model.Art.Entry(name).Embedded:
			t.scene.Apply("", &embedding{library, name, theirs[name], false})
		default:
			scene.Assign(t.scene, "", &library.Entry(name).Tileset, theirs[name])
		}
	}
}

// adoptTypes gives the game the types that only a model has, such as those of an LDtk project.
func (t *session) adoptTypes(model *scene.Scene) {
	if p, all := t.scene.Project(), t.scene.Types().WithMissing(model.Types()); all != t.scene.Types() {
		scene.Assign(t.scene, "", &p.Settings, p.Settings.WithTypes(all))
	}
}

// embedding is the change that embeds a tileset.
type embedding struct {
	library  *art.Library
	name     field.Path
	tileset  *art.Tileset
	embedded bool
}

func (c *embedding) Swap() {
	if c.embedded {
		c.library.Unembed(c.name)
	} else {
		c.library.Embed(c.name, c.tileset)
	}
	c.embedded = !c.embedded
}

// layout returns the world that lists a level's file, or nil.
func (t *session) layout(file field.Path) level.Layout {
	layout, known := t.layouts[file]
	if !known && file != "" {
		_, layout = level.FindWorld(t.scene.Loader.FS, file, t.game.Project().Dir)
		t.layouts[file] = layout
	}
	return layout
}

// VisitedOtherFiles reports whether a game has been to a scene that is not in its first file.
func VisitedOtherFiles(g *play.Game) bool {
	t := sessionOf(g)
	return slices.ContainsFunc(t.places(), func(p place) bool { return p.started && t.places()[p.main].file != t.scene.File })
}
