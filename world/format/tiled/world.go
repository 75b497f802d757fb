package tiled

import (
	"bytes"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// This file reads and writes the Tiled maps among a world's levels. Package format does the rest of a world.

// LevelReader reads the maps of one world. The zero value is ready to use.
type LevelReader struct {
	// Unit is the number of pixels in a world unit: the width of the first map's cells, and 0 until that has been read.
	Unit int
}

// ReadLevel is a map that has been built inside a level's entity.
type ReadLevel struct {
	// Corner is the point that a world's file gives the position of. Frame is the box that Tiled renders. Both are
	// measured from the entity.
	Corner fixed.Vec
	Frame  fixed.Box
	Notes  []string
}

// Read builds the map in a file's text inside a level's entity.
func (world *LevelReader) Read(holder *scene.Entity, section *scene.SectionSource, text []byte) (ReadLevel, error) {
	path, position := string(section.File), holder.Position()
	root, err := parse(path, text, "map")
	if err != nil {
		return ReadLevel{}, err
	}
	r := newReader(holder.Scene(), root, text, filepath.Dir(path))
	r.worldMap, r.section, r.unit = holder, section, world.Unit
	holder.SetPosition(fixed.Vec{}) // A map is laid out from the world's origin.
	defer holder.SetPosition(position)
	if err := r.read(); err != nil {
		return ReadLevel{}, disk.Locate(path, text, err)
	}
	r.rememberFile(path, text)
	r.attachClasses()
	world.Unit = r.unit
	return ReadLevel{r.bindings[0].entity.Position().Add(r.toWorld(r.screenOrigin())), r.frame, r.notes()}, nil
}

// MarkWorldOpened notes that a scene is as a world's files have it, so that maps keep their bytes if all edits are undone.
func MarkWorldOpened(s *scene.Scene, absolute string) { markOpened(s, openedFile{path: absolute}) }

// ForgetText notes that a level is no longer as its map's file had it, though no edit says so.
func ForgetText(holder *scene.Entity) {
	if m := mainMap(holder.Children()); m != nil {
		recordOf(m.Entity()).text = nil
	}
}

// HighestStoredID returns the highest entity id in a map's metadata. It returns 0 for a map that cannot be read, and
// opening that map reports why.
func HighestStoredID(path field.Path, text []byte) (highest scene.ID) {
	if !bytes.Contains(text, []byte(MetadataProperty)) {
		return 0
	}
	root, err := parse(string(path), text, "map")
	if err != nil {
		return 0
	}
	for _, n := range slices.Collect(root.tree) {
		metadata, _ := takeMetadata(n)
		entities := slices.Concat([]field.Value{metadata.Get(setKey), metadata.Get(entityKey)}, metadata.Get(childrenKey).Items, metadata.Get(sceneKey).Items)
		highest = max(highest, scene.HighestID(field.ListOf(entities...)))
	}
	return highest
}

// BuiltLevel is a level as a Tiled map, ready to be staged.
type BuiltLevel struct {
	// Unit is the number of pixels in a world unit.
	Unit int
	// Corner is the point that a world's file gives the position of, and OpenedCorner is where that would be if the map
	// were read again. Both are measured from the level's entity.
	Corner, OpenedCorner fixed.Vec
	// Size is the map's size, or zero for an infinite map. Resized says that it has changed since the map was opened.
	Size    level.Pixels
	Resized bool

	writer *writer
}

// BuildLevel makes the map for what is inside a level's entity. With a unit of 0, the map's cells give the unit.
func BuildLevel(holder *scene.Entity, path field.Path, section *scene.Section, unit int) (*BuiltLevel, error) {
	s := holder.Scene()
	w := &writer{scene: s, edited: s, roots: holder.Children(), worldMap: holder, section: section, path: string(path)}
	w.unit = unit
	if err := w.build(); err != nil {
		return nil, disk.WithPath(w.path, err)
	}
	origin := w.toWorld(w.screenOrigin())
	built := &BuiltLevel{Unit: w.unit, Corner: w.root.Entity().Position().Sub(holder.Position()).Add(origin), Resized: w.resized, writer: w}
	built.OpenedCorner = built.Corner
	if w.fillsWorldMap() {
		built.OpenedCorner = w.cellOffset(w.origin).Add(origin)
	}
	if !w.file.root.flag("infinite", false) {
		size := w.toPixels(w.root.Bounds().Size())
		built.Size = level.Pixels{X: math.Round(size.x), Y: math.Round(-size.y)}
	}
	return built, nil
}

// Stage stages the map, and the images that were baked for it.
func (b *BuiltLevel) Stage(tx *disk.Transaction) error { return b.writer.stage(tx) }

// Print writes the text that Stage would.
func (b *BuiltLevel) Print(out io.Writer) error { return b.writer.print(out) }

// MustBeCompared says that only the file's own bytes can tell whether the map needs staging: it is unedited.
func (b *BuiltLevel) MustBeCompared() bool { return b.writer.isUnedited() }

// HasOtherFiles says that staging the map also writes images or tilesets.
func (b *BuiltLevel) HasOtherFiles() bool {
	return len(b.writer.baked) > 0 || slices.ContainsFunc(b.writer.sharedFiles, (*sharedUpdate).changes)
}

// neighborsTileset returns a copy of the element by which another map of the world links to a tileset's file, or nil.
// With it, a new level uses that file too.
func (w *writer) neighborsTileset(name field.Path) *node {
	for _, x := range ExternalTilesets(w.edited) {
		if x.Name != name {
			continue
		}
		for _, n := range x.data.Map.copyFor(w.dir).findAll("tileset") {
			if n.has("source") && resolve(w.dir, n.get(nameAttr)) == name {
				return n
			}
		}
	}
	return nil
}

// PatchWorld prints a world's file over its old text, so that all that has not changed keeps its bytes.
func PatchWorld(out io.Writer, path string, text []byte, next field.Value) (err error) {
	old := newOldFile(path, text)
	if old.json, err = disk.ParseJSON(path, old.Text); err != nil {
		return err
	}
	return old.Write(out, func(out io.Writer) error { return patchJSON(out, old, old.json.Value, next) })
}

// linkPrefix starts a string property that stands for a link into another file, which Tiled's object type cannot hold.
const linkPrefix = MetadataProperty + ":"

// linkIn returns the id for a property's value, if that is a link into another file.
func (f *file) linkIn(kind types.PropertyType, text string) (scene.ID, bool) {
	link, marked := strings.CutPrefix(text, linkPrefix)
	if !marked || kind != types.StringType {
		return 0, false
	}
	return field.Context{Dir: f.dir, Entities: f.links}.ParseLink(field.TextOf(link))
}

func (w *writer) isInOtherFile(id scene.ID) bool {
	_, linked := w.form().Context(w.scene).FormatLink(id)
	return linked
}

// linksAsStrings returns properties as the map holds them. Only links into other files change.
func (w *writer) linksAsStrings(list types.PropertyList) types.PropertyList {
	list = slices.Clone(list)
	for i := range list {
		p := &list[i]
		p.Inside = w.linksAsStrings(p.Inside)
		if p.Type != types.ObjectType {
			continue
		}
		if link, linked := w.form().Context(w.scene).FormatLink(p.Entity()); linked {
			p.Type, p.Value = types.StringType, linkPrefix+link
		}
	}
	return list
}
