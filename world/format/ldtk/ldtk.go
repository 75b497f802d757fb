// Package ldtk opens the levels of LDtk projects, and saves them in place.
//
// Read builds one level, or a whole world, in a scene. The types in schema.go mirror LDtk's JSON, and a builder turns them
// into entities. Project.Stage saves: a writer compares the scene with one that is built from the first text, and makes
// the same edits to a document of JSON values, which is then printed over that text.
package ldtk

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
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Extension ends the name of a project.
const Extension = ".ldtk"

// FirstWorld opens the first world that has levels, whatever its name.
const FirstWorld = "/"

// Limits, set above real use.
const (
	// MaxLayers is the most in one level.
	MaxLayers = 1024
	// MaxCells is the most columns × rows in all the layers that are opened together.
	MaxCells int64 = 1 << 31
	// MaxOverlap is the most tiles of a layer that may lie on one tile's worth of it.
	MaxOverlap = 1024
	// MaxFields is the most on one level or entity.
	MaxFields = 1024
	maxGrid   = 4096
)

// Project is a project of which one level, or one whole world, is open in a scene.
type Project struct {
	// Frame is the box around the levels.
	Frame fixed.Box
	// Names lists the project's levels and then its worlds, and Name is the one that is open.
	Name  string
	Names []string
	// Notes name the layers whose rules could not be brought in.
	Notes []string
	// Files are the images and level files of the whole project.
	Files []field.Path
	// Touched are the level files that the last call of Stage was to write or remove.
	Touched []field.Path

	// files is the text that was first read, which every save starts from. first is built from it for the first save.
	files  *sources
	chosen choice
	first  *builder
	// opened is the scene that Read built. otherTypes names the types that its folder has and the project does not.
	opened     *scene.Scene
	otherTypes []string

	// The remaining fields are what earlier saves leave to later ones. savedLevels has the level files of each path that
	// was saved to, and told has each note that was reported. lost is what the last save left out. It has no older losses,
	// so that the user is asked again about one that comes back.
	savedPath    string
	savedLevels  map[string][]string
	savedRenames []types.Rename
	newIIDs      map[iidKey]string
	told, lost   []string
}

// iidKey names something new that needs an iid.
type iidKey struct {
	id      scene.ID
	purpose string
}

// IsProject tells a project from other JSON, since the first versions named it .json.
func IsProject(v field.Value) bool { return v.Has("jsonVersion") && v.Has("defs") }

// choice is a level or a world that can be opened by name. It is a run of one world's levels.
type choice struct {
	name                          string
	worldIndex, levelIndex, count int
	// whole is true if the levels are laid out as in their world, and false for one level at the origin.
	whole bool
}

// worlds lists the levels at the top of the project as a world, and then the worlds proper.
func (p *projectData) worlds() []worldData {
	p.Name = "World"
	return append([]worldData{p.worldData}, p.Worlds...)
}

// choices names each level and world. Where worlds share a level's name, it is WORLD/LEVEL.
func (p *projectData) choices() []*choice {
	var levels, worlds []*choice
	uses, all := map[string]int{}, p.worlds()
	for i, world := range all {
		for j, level := range world.Levels {
			levels = append(levels, &choice{level.Name, i, j, 1, false})
			uses[level.Name]++
		}
		if len(world.Levels) > 0 {
			worlds = append(worlds, &choice{world.Name, i, 0, len(world.Levels), true})
		}
	}
	for _, c := range slices.Concat(levels, worlds) {
		if c.whole && uses[c.name] > 0 {
			c.name += "/"
		} else if uses[c.name] > 1 {
			c.name = all[c.worldIndex].Name + "/" + c.name
		}
	}
	return append(levels, worlds...)
}

func (p *projectData) names() (names []string) {
	for _, c := range p.choices() {
		names = append(names, c.name)
	}
	return names
}

// nameOf returns the name that opens a level or a world.
func (p *projectData) nameOf(chosen choice) string {
	for _, c := range p.choices() {
		if c.worldIndex == chosen.worldIndex && c.levelIndex == chosen.levelIndex && c.whole == chosen.whole {
			return c.name
		}
	}
	return ""
}

// choose finds a level or a world by its name. An empty name means the first level.
func (p *projectData) choose(name string) (choice, error) {
	choices, worlds := p.choices(), p.worlds()
	if len(choices) == 0 {
		return choice{}, errors.New("not an LDtk project: it has no levels")
	}
	inFull := func(c *choice) string {
		if c.whole {
			return worlds[c.worldIndex].Name + "/"
		}
		return worlds[c.worldIndex].Name + "/" + worlds[c.worldIndex].Levels[c.levelIndex].Name
	}
	if name == FirstWorld {
		return *choices[slices.IndexFunc(choices, func(c *choice) bool { return c.whole })], nil
	}
	name = cmp.Or(name, choices[0].name)
	if chosen := cmp.Or(field.Named(choices, name, func(c *choice) string { return c.name }), field.Named(choices, name, inFull)); chosen != nil {
		return *chosen, nil
	}
	const few = 8
	listed := p.names()
	if len(listed) > few {
		listed = append(listed[:few], "…")
	}
	return choice{}, fmt.Errorf("%w (it has %s)", field.Unknown("level", name, p.names()), strings.Join(listed, ", "))
}

// Read builds the level or world with a name in an empty scene, from the text of a project's file, and gives the scene's
// project the enums and entity definitions as types. An empty name means the first level.
func Read(s *scene.Scene, path string, text []byte, name string) (*Project, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, disk.WithPath(path, errors.New("the file is empty"))
	}
	files := &sources{s.Loader.FS, filepath.Join(s.Dir, filepath.Base(path)), s.Dir, source{path, text}, map[string][]byte{}}
	b, err := newBuilder(s, files)
	if err != nil {
		return nil, err
	}
	p := &Project{
		Names: b.project.names(), files: files, opened: s, otherTypes: slices.Concat(s.Types().Without(b.types).EnumNames(), s.Types().Without(b.types).ClassNames()),
		savedPath: files.path, savedLevels: map[string][]string{}, newIIDs: map[iidKey]string{},
	}
	s.Project().UseTypeStore(&typeStore{p, b.types}, b.types)
	if p.chosen, err = b.project.choose(name); err == nil {
		p.Frame, err = b.open(p.chosen)
	}
	if err != nil {
		return nil, disk.WithPath(path, err)
	}
	p.Name, p.Notes = p.chosen.name, b.notes
	for _, def := range b.project.Defs.Tilesets {
		p.Files = append(p.Files, b.resolve(def.Image))
	}
	for _, world := range b.project.worlds() {
		for _, l := range world.Levels {
			p.Files = append(p.Files, b.resolve(l.Image), b.resolve(l.External))
		}
	}
	s.History.Clear()
	return p, nil
}

// build builds some of a project's levels in a scene of their own.
func build(loader scene.Loader, files *sources, chosen choice) (*builder, error) {
	loader.Project = nil
	b, err := newBuilder(loader.NewScene(files.dir), files)
	if err != nil {
		return nil, err
	}
	b.scene.Project().Adopt(b.types)
	_, err = b.open(chosen)
	return b, err
}
