// Package ldtk imports the levels of LDtk projects. Read builds one level, or a whole world, in a scene. The types in
// schema.go mirror LDtk's JSON, and a builder turns them into entities. Projects are never written.
package ldtk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Extension ends the name of a project.
const Extension = ".ldtk"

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

// Opened describes the level, or the whole world, that was read.
type Opened struct {
	// Frame is the box around the levels.
	Frame fixed.Box
	// Names lists the project's levels and then its worlds, and Name is the one that was opened.
	Name  string
	Names []string
	// Notes name the layers whose rules could not be brought in.
	Notes []string
	// Files are the images and level files of the whole project.
	Files []field.Path
}

// IsProject tells a project from other JSON, since the first versions named it .json.
func IsProject(v field.Value) bool { return v.Has("jsonVersion") && v.Has("defs") }

// choice is a level or a world that can be opened by name.
type choice struct {
	name  string
	world *worldData
	// level is nil for the whole world.
	level *levelData
}

// choices names each level and world. Where worlds share a level's name, it is WORLD/LEVEL.
func (p *projectData) choices() []*choice {
	var levels, worlds []*choice
	uses := map[string]int{}
	p.Name = "World"
	all := append([]worldData{p.worldData}, p.Worlds...)
	for i := range all {
		world := &all[i]
		for j, level := range world.Levels {
			levels = append(levels, &choice{level.Name, world, &world.Levels[j]})
			uses[level.Name]++
		}
		if len(world.Levels) > 0 {
			worlds = append(worlds, &choice{world.Name, world, nil})
		}
	}
	for _, c := range slices.Concat(levels, worlds) {
		if c.level == nil && uses[c.name] > 0 {
			c.name += "/"
		} else if uses[c.name] > 1 {
			c.name = c.world.Name + "/" + c.name
		}
	}
	return append(levels, worlds...)
}

// Read builds the level or world with a name in an empty scene, from the text of a project's file. An empty name means
// the first level.
func Read(s *scene.Scene, path string, text []byte, name string) (*Opened, error) {
	file, p := source{path, text}, new(projectData)
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, disk.WithPath(path, errors.New("the file is empty"))
	}
	if err := decode(file, file.whole(), p); err != nil {
		return nil, err
	}
	choices := p.choices()
	if len(choices) == 0 {
		return nil, disk.WithPath(path, errors.New("not an LDtk project: it has no levels"))
	}
	opened := new(Opened)
	for _, c := range choices {
		opened.Names = append(opened.Names, c.name)
	}
	name = cmp.Or(name, choices[0].name)
	chosen := cmp.Or(field.Named(choices, name, func(c *choice) string { return c.name }),
		field.Named(choices, name, func(c *choice) string { return c.world.Name + "/" + valueOr(c.level, levelData{}).Name }))
	if chosen == nil {
		const few = 8
		listed := opened.Names
		if len(listed) > few {
			listed = append(listed[:few:few], "…") // The capacity keeps append from writing over the next name.
		}
		return nil, disk.WithPath(path, fmt.Errorf("%w (it has %s)", field.Unknown("level", name, opened.Names), strings.Join(listed, ", ")))
	}
	b := newBuilder(p, s)
	frame, err := b.open(file, chosen)
	if err != nil {
		return nil, disk.WithPath(path, err)
	}
	opened.Name, opened.Frame, opened.Notes = chosen.name, frame, b.notes
	for _, def := range p.Defs.Tilesets {
		opened.Files = append(opened.Files, b.resolve(def.Image))
	}
	for _, c := range choices {
		if c.level != nil {
			opened.Files = append(opened.Files, b.resolve(c.level.Image), b.resolve(c.level.External))
		}
	}
	b.scene.History.Clear()
	return opened, nil
}

// level is a level with its layers decoded, listed from the bottom up.
type level struct {
	levelData
	layers []*layer
}

type layer struct {
	layerData
	def   layerDef
	order int
	// tiles and values are the entities for the layer's tiles and IntGrid values, or 0. first is the number of the
	// first tile of its tileset.
	tiles, values scene.ID
	first         int
	// errorf makes an error that points at the layer in its file.
	errorf func(format string, args ...any) error
}

// load decodes a level's layers, from its own file if it has one.
func (b *builder) load(file source, data levelData) (*level, error) {
	l := &level{levelData: data}
	if data.External != "" && data.Layers == nil {
		path := string(b.resolve(data.External))
		text, err := b.scene.Loader.FS.ReadText(path)
		if err != nil {
			return nil, err
		}
		file = source{path, text}
		if err := decode(file, file.whole(), &l.levelData); err != nil {
			return nil, err
		}
		l.X, l.Y = data.X, data.Y
	}
	if len(l.Layers) > MaxLayers || min(l.Width, l.Height) < 1 {
		return nil, disk.WithPath(file.path, fmt.Errorf("level %.40q needs a size, and at most %d layers", l.Name, MaxLayers))
	}
	for _, part := range slices.Backward(l.Layers) {
		layer := new(layer)
		layer.errorf = func(format string, args ...any) error {
			return disk.ErrorAt(file.path, file.text, part.from, fmt.Errorf("layer %.40q: %w", layer.Name, fmt.Errorf(format, args...)))
		}
		if err := decode(file, part, &layer.layerData); err != nil {
			return nil, err
		}
		b.cells += int64(layer.Columns) * int64(layer.Rows)
		switch {
		case min(layer.Columns, layer.Rows) < 1 || max(layer.Columns, layer.Rows) > tile.MaxSide:
			return nil, layer.errorf("a map is from 1 to %d cells across and down, not %d×%d", tile.MaxSide, layer.Columns, layer.Rows)
		case layer.Grid < 1 || layer.Grid > maxGrid:
			return nil, layer.errorf("a cell is from 1 to %d pixels, not %d", maxGrid, layer.Grid)
		case b.cells > MaxCells:
			return nil, layer.errorf("the layers have more than the limit of %d cells", MaxCells)
		case !slices.Contains([]string{"IntGrid", "Tiles", "AutoLayer", "Entities"}, layer.Kind):
			return nil, layer.errorf("%.40q is no kind of layer", layer.Kind)
		}
		layer.def = b.layerDefs[layer.Def]
		layer.Tileset = cmp.Or(layer.Tileset, layer.def.AutoTileset, layer.def.Tileset)
		for _, e := range layer.Entities {
			b.ids[e.IID] = b.newID()
		}
		l.layers = append(l.layers, layer)
	}
	// Sprites that are added later have Order 0, and belong with the entities.
	zero := len(l.layers) - 1
	for i, layer := range l.layers {
		if layer.Kind == "Entities" {
			zero = i
		}
	}
	for i, layer := range l.layers {
		layer.order = i - zero
	}
	return l, nil
}

// arrange positions the levels of a world with a linear layout, for which the file has no positions.
func arrange(levels []*level, layout string) {
	const gap = 32
	x, y := 0, 0
	for _, l := range levels {
		switch layout {
		case "Free", "GridVania":
		case "LinearVertical":
			l.X, l.Y, y = 0, y, y+int(l.Height)+gap
		default:
			l.X, l.Y, x = x, 0, x+int(l.Width)+gap
		}
	}
}
