package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// writer edits a project's document to match a scene. It writes what it can, and lists the rest.
type writer struct {
	*Project
	doc    *document
	scene  *scene.Scene
	levels []*levelView
	// renames lead from the names of types in the first text to those in the scene.
	renames []types.Rename
	// paths makes a path relative to the folder that the project was opened in.
	paths field.Context

	tilesetUIDs map[field.Path]int
	tilesetDefs map[int]tilesetDef
	// enumUIDs and classUIDs find a type's definition by its name in the scene, and fieldNames does the reverse for fields.
	enumUIDs   map[string]field.Value
	classUIDs  map[string]int
	fieldNames map[int]string
	// removedFields has each field that was taken from a class, with that class's name.
	removedFields map[[2]string]bool
	// objects has each object that is saved, with what it was opened as or nil. iids has the iid that it is saved with.
	objects map[*scene.Entity]*savedObject
	iids    map[scene.ID]string
	// placed is where each of the project's entities was before this save.
	placed map[string]placement
	// changedRules has the rules of each layer, by its uid, if they or what they read were edited.
	changedRules map[int]*changedRules

	lost, notes []string
}

func newWriter(p *Project, s *scene.Scene, renames []types.Rename) (*writer, error) {
	first := p.first
	doc, err := readDocument(p.files)
	if err != nil {
		return nil, err
	}
	w := &writer{
		Project: p, doc: doc, scene: s, renames: renames, paths: field.Context{Dir: p.files.dir}, placed: doc.placements(),
		tilesetUIDs: map[field.Path]int{}, tilesetDefs: map[int]tilesetDef{}, changedRules: map[int]*changedRules{},
		enumUIDs: map[string]field.Value{}, classUIDs: map[string]int{}, fieldNames: map[int]string{}, removedFields: map[[2]string]bool{},
		objects: map[*scene.Entity]*savedObject{}, iids: map[scene.ID]string{},
	}
	for _, def := range slices.Backward(first.project.Defs.Tilesets) {
		w.tilesetDefs[def.UID], w.tilesetUIDs[first.resolve(def.Image)] = def, def.UID
	}
	for uid, set := range first.tilesets {
		w.tilesetUIDs[set.name] = uid
	}
	return w, nil
}

// lose records something of an entity's that the project has no place for.
func (w *writer) lose(e *scene.Entity, format string, args ...any) {
	w.lost = append(w.lost, w.title(e)+": "+fmt.Sprintf(format, args...))
}

// note records something that is saved, but that LDtk treats in a way that the user may not expect.
func (w *writer) note(e *scene.Entity, format string, args ...any) {
	w.notes = append(w.notes, w.title(e)+": "+fmt.Sprintf(format, args...))
}

// title names an entity, with its level if several are open.
func (w *writer) title(e *scene.Entity) string {
	root := e
	for root.Parent() != nil {
		root = root.Parent()
	}
	if root == e || len(w.levels) < 2 {
		return e.Name()
	}
	return root.Name() + "/" + e.Name()
}

func (w *writer) write() error {
	for _, l := range w.first.levels {
		if defs := byUID(l.layers, func(layer *layer) int { return layer.Def }); len(defs) < len(l.layers) {
			return fmt.Errorf("level %.40q has two layers of one definition, which LDtk never writes; save it as a scene", l.Name)
		}
	}
	for _, r := range scene.AllIncludingOff[*rules.Rules](w.scene) {
		w.doc.skipUIDs(r.Groups)
	}
	w.matchLevels()
	if len(w.levels) == 0 {
		return errors.New("the scene has no level left to save")
	}
	w.writeTileValues()
	w.writeTypes()
	w.matchObjects(w.doc.worlds[w.chosen.worldIndex])
	w.writeLevelList()
	if err := w.writeLayerDefs(); err != nil {
		return err
	}
	for _, l := range w.levels {
		w.writeLevel(l)
		if err := w.writeLayers(l); err != nil {
			return err
		}
	}
	w.doc.followEntities(w.placed)
	w.doc.followLevels()
	return nil
}

// pixels converts a distance in the world to the project's pixels, right and down.
func (w *writer) pixels(distance fixed.Vec) (x, y float64) {
	return distance.X.Float() * w.first.unit, -distance.Y.Float() * w.first.unit
}

func rounded(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }

// newIID returns the iid for a new entity, level or layer. It looks random, but the same edits give the same one.
func (w *writer) newIID(e *scene.Entity, purpose string) string {
	key := iidKey{e.ID(), purpose}
	w.newIIDs[key] = cmp.Or(w.newIIDs[key], uuidFrom(w.doc.checksum, e.ID(), e.Name(), e.Position(), purpose))
	return w.newIIDs[key]
}
