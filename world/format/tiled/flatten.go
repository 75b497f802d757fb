package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"golang.org/x/image/math/f64"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled/bake"
	"tilewright/world/game/level"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// Flat is the map that a save would write, for an export to read. Autotiles are resolved, templates are applied, and
// tilesets from other files are read in. Paths in it are relative to the export's folder.
type Flat struct {
	Element
	// Path is the file that the export writes, and Stem is that path without its ending.
	Path, Stem string
	Tilesets   []*FlatTileset
	// Corner is where the map's top left is in its world, in pixels.
	Corner image.Point
	// Notes tell the user what an engine will not see.
	Notes []string

	writer *writer
	// images holds each image that has been read, by its path and color key.
	images map[[2]string]*FlatImage
}

// Flatten flattens a scene for an export to an absolute path, which is given in two parts. A world gives a map for each
// level, with the level's name between those parts.
func Flatten(s *scene.Scene, stem, extension string) (maps []*Flat, isWorld bool, err error) {
	levels := levelsIn(s.Roots())
	if len(level.All(s)) == 0 && len(levels) < 2 {
		levels = nil
	}
	mains, stems, names := []*tilemap.Tilemap{mainMap(s.Roots())}, map[scene.ID]string{}, disk.UniqueNames{}
	if mains[0] == nil {
		return nil, false, errors.New("the scene has no tilemap to export")
	}
	if levels != nil {
		mains = nil
	}
	for _, holder := range levels {
		mains, stems[holder.ID()] = append(mains, mainMap([]*scene.Entity{holder})), stem+"_"+names.FileName(holder.Name())
	}
	copied, stackLayers, err := unstacked(s, mains...)
	if err != nil {
		return nil, false, err
	}
	// A link to another level names that level's export.
	linkTo := func(e *scene.Entity) field.Link {
		top := e
		for stems[top.ID()] == "" && top.Parent() != nil {
			top = top.Parent()
		}
		return field.Link{File: field.Path(cmp.Or(stems[top.ID()], stem) + extension), Anchor: e.Anchor()}
	}
	unit := 0
	for i := range mains {
		w, flat := &writer{scene: copied, edited: s, roots: copied.Roots(), stackLayers: stackLayers}, &Flat{Stem: stem}
		if levels != nil {
			holder := copied.Entity(levels[i].ID())
			flat.Stem, w.roots = stems[holder.ID()], []*scene.Entity{holder}
			if holder.Component(level.Type) != nil {
				w.roots, w.worldMap, w.unit = holder.Children(), holder, unit
			}
			w.section = copied.NewSection(field.Path(flat.Stem+extension), w.roots, linkTo)
		}
		flat.Path = flat.Stem + extension
		if err := flat.build(w); err != nil {
			return nil, false, err
		}
		unit = cmp.Or(unit, w.unit, w.cell.X)
		x, y := w.root.Entity().Position().Add(w.toWorld(w.screenOrigin())).Floats()
		flat.Corner = Nearest(f64.Vec2{x * float64(unit), -y * float64(unit)})
		maps = append(maps, flat)
	}
	linkByID(maps)
	return maps, levels != nil, nil
}

// linkByID makes each link between levels end in its target's object id. Until now it ends in the target's anchor, which
// no export holds.
func linkByID(maps []*Flat) {
	links := map[string]string{}
	for _, f := range maps {
		start := linkPrefix + filepath.Base(f.Path) + "#"
		for n, e := range f.writer.entities {
			if n.tag == objectTag && e.Anchor() != "" {
				links[start+e.Anchor()] = start + n.get("id")
			}
		}
	}
	for _, f := range maps {
		for n := range f.node.tree {
			if link, found := links[n.get("value")]; found {
				n.set("value", link)
			}
		}
	}
}

// levelsIn finds the levels that have a tilemap: a world's own, or the entities with a Backdrop, as an LDtk world has.
func levelsIn(entities []*scene.Entity) (levels []*scene.Entity) {
	for _, e := range entities {
		if e.Component(level.Type) == nil && e.Component(stage.BackdropType) == nil {
			levels = append(levels, levelsIn(e.Children())...)
		} else if mainMap([]*scene.Entity{e}) != nil {
			levels = append(levels, e)
		}
	}
	return levels
}

func (f *Flat) build(w *writer) error {
	w.path = f.Stem + syntaxEnding(w)
	if err := w.build(); err != nil {
		return err
	}
	f.Element, f.writer, f.images = Element{w.file.root}, w, map[[2]string]*FlatImage{}
	f.Notes = w.unseen.sentences()
	if err := f.readTilesets(); err != nil {
		return err
	}
	var objects []*node
	for layer := range f.node.allLayers {
		f.applyTemplates(layer)
		objects = append(objects, layer.findAll(objectTag)...)
		f.ImageOf(Element{layer}) // StageImages needs to know of them all.
	}
	giveIDs(f.node, "nextlayerid", slices.Collect(f.node.allLayers))
	giveIDs(f.node, "nextobjectid", objects)
	return f.renumber()
}

// giveIDs numbers the layers or the objects that an old map left without ids, from one of the map's counters.
func giveIDs(m *node, counter string, nodes []*node) {
	next := max(m.integer(counter), 1)
	for _, n := range nodes {
		if n.id() == 0 {
			n.setInteger("id", next)
			next++
		}
	}
	m.setInteger(counter, next)
}

// syntaxEnding chooses the syntax that the map is built in. No two compressors give the same bytes, so a compressed
// TMX is built as XML, over its old text. Any other map is quicker to build anew.
func syntaxEnding(w *writer) string {
	for e := range mainMap(w.roots).Entity().Tree() {
		if tiledDataOf(e).Layer.node.child("data").get("compression") != "" && isXML(openedFiles.Of(w.edited).path) {
			return ".xml"
		}
	}
	return ".flat"
}

// applyTemplates gives each of a layer's objects all that it inherits from its template.
func (f *Flat) applyTemplates(layer *node) {
	for i, object := range layer.children {
		if object.tag != objectTag || !object.has("template") {
			continue
		}
		t := f.writer.templateOf(object)
		merged := t.applyTo(object)
		if inherited := merged.gid(); object.gid() == 0 && inherited != 0 {
			merged.unset("gid")
			if set := f.tilesetFrom(t.tileset.name); set != nil {
				merged.set("gid", decimal(float64(inherited+uint32(set.node.integer("firstgid")-t.tileset.first)), 0))
			}
		}
		layer.children[i] = merged
	}
}

// Name is the map's name: that of its file, without the ending.
func (f *Flat) Name() string { return filepath.Base(f.Stem) }

// Relative returns a path as the export writes it.
func (f *Flat) Relative(path field.Path) string { return pathText(f.writer.dir, path) }

// Note adds to the Notes, unless they already say the same.
func (f *Flat) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(f.Notes, note) {
		f.Notes = append(f.Notes, note)
	}
}

// StageImages stages the images that were baked for the map, and those that were embedded in it.
func (f *Flat) StageImages(tx *disk.Transaction) error {
	for name, picture := range f.writer.baked {
		if err := bake.Stage(tx, name, picture); err != nil {
			return err
		}
	}
	for _, read := range f.images {
		if read.embedded && read.Picture != nil {
			if err := bake.Stage(tx, read.Path, read.Picture); err != nil {
				return err
			}
		}
	}
	return nil
}

// WorldEntry describes a level as a Tiled world lists it.
func (f *Flat) WorldEntry() (entry field.Value) {
	entry.Add("fileName", field.TextOf(filepath.Base(f.Path)))
	entry.Add("x", field.NumberOf(f.Corner.X))
	entry.Add("y", field.NumberOf(f.Corner.Y))
	entry.Add("width", field.NumberOf(f.Frame().Dx()))
	entry.Add("height", field.NumberOf(f.Frame().Dy()))
	return entry
}
