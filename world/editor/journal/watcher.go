package journal

import (
	"cmp"
	"encoding/binary"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// state is a scene, or what changed in one. Nothing in it changes with the scene, so any goroutine may read it.
type state struct {
	// whole means that this is all of the scene.
	whole bool
	// heading is set then, and after a save.
	heading []byte
	// files, if set, is all but the entities: the head of the scene's file, and the other files that were edited.
	files *field.Value
	// outline, if set, is each unit's id and number of children, in Hierarchy order.
	outline []byte
	// units are entities without their children and cells. A prefab's copy is one unit, with all inside it.
	units map[scene.ID]field.Value
	// grids are always all of them.
	grids map[scene.ID]*tile.Snapshot
}

// with adds later changes to a state, which may be nil.
func (s *state) with(later *state) *state {
	if s == nil || later.whole {
		return later
	}
	if later.heading != nil {
		s.heading = later.heading
	}
	s.files, s.grids = cmp.Or(later.files, s.files), later.grids
	if later.outline != nil {
		s.outline = later.outline
	}
	maps.Copy(s.units, later.units)
	return s
}

// watcher works out what has changed in a scene since it last looked.
type watcher struct {
	scene                   *scene.Scene
	dir                     string
	bookmark                history.Bookmark
	version, structure, art uint64
	// These are as the last walk found them. The history does not say when computed fields change.
	layers   []*tilemap.Tilemap
	computed []*scene.Entity
	known    map[*scene.Entity]bool
	kinds    map[*scene.Type]surveyed
	grids    map[scene.ID]*tile.Snapshot
	// next is the state that is being put together. It lacks the stale units, and perhaps the files.
	next       *state
	stale      map[*scene.Entity]bool
	staleFiles bool
	// saved means that the scene has been saved since the last look, which changes it in ways that the history does not show.
	saved bool
}

// look gives nil if nothing has changed, or if it ran out of patience. A state is always of one moment.
func (w *watcher) look(p *project.Project, origin Origin, patience time.Duration) (*state, error) {
	s, began := w.scene, time.Now()
	if w.known == nil || w.saved || w.version != s.Version() {
		if err := w.note(origin); err != nil {
			return nil, err
		}
	}
	next, form, described := w.next, scene.Form{Dir: s.Dir, Omit: isCells}, 0
	if next == nil {
		return nil, nil
	}
	for e := range w.stale {
		const leastAtOnce = 256 // So that an ordinary edit is never put off, however busy the machine is.
		if described++; described%leastAtOnce == 0 && time.Since(began) > patience {
			return nil, nil
		}
		delete(w.stale, e)
		if e.Alive() && unitOf(e) == e {
			next.units[e.ID()] = e.DescribeOwn(form)
		}
	}
	w.next, next.grids = nil, make(map[scene.ID]*tile.Snapshot, len(w.layers))
	for _, m := range w.layers {
		next.grids[m.Entity().ID()] = m.Cells().Snapshot(w.grids[m.Entity().ID()])
	}
	if w.staleFiles || w.art != s.Art.Version() {
		files, err := describeFiles(s, p)
		if err != nil {
			w.known = nil
			return nil, err
		}
		next.files = &files
	}
	w.art, w.grids, w.stale, w.staleFiles = s.Art.Version(), next.grids, nil, false
	return next, nil
}

// note adds what has been edited to what is stale.
func (w *watcher) note(origin Origin) (err error) {
	s, first := w.scene, w.known == nil
	edited := s.EditedSince(&w.bookmark)
	if first || w.next == nil {
		w.next, w.stale = &state{whole: first, units: map[scene.ID]field.Value{}}, make(map[*scene.Entity]bool, len(edited.Entities))
	}
	if first || w.saved {
		if w.next.heading, err = json.Marshal(heading{Format: fileFormat, Origin: origin, Dir: s.Dir}); err != nil {
			w.known, w.next = nil, nil
			return err
		}
	}
	if first || w.saved || edited.Unknown {
		w.known, w.structure, edited.Outside = nil, 0, true
	}
	if w.structure != s.Structure() {
		w.next.outline = nil
		edited.Entities = append(edited.Entities, w.walk(w.next)...)
	}
	if edited.Outside {
		edited.Entities, w.staleFiles = append(edited.Entities, w.computed...), true
	}
	for _, e := range edited.Entities {
		w.stale[unitOf(e)] = true
	}
	w.version, w.structure, w.saved = s.Version(), s.Structure(), false
	return nil
}

func isCells(c scene.Component, f *field.Field) bool {
	m, ok := c.(*tilemap.Tilemap)
	return ok && m.SharesField(f)
}

func unitOf(e *scene.Entity) *scene.Entity {
	unit := e
	for ; e != nil; e = e.Parent() {
		if e.Prefab() != "" {
			unit = e
		}
	}
	return unit
}

// walk writes the outline, and gives the units whose descriptions may have changed with the tree:
// new ones, prefabs' copies, and those that name another entity.
func (w *watcher) walk(into *state) (stale []*scene.Entity) {
	was := w.known
	w.known, w.layers, w.computed = make(map[*scene.Entity]bool, len(was)), nil, nil
	var visit func([]*scene.Entity)
	visit = func(entities []*scene.Entity) {
		into.outline = binary.AppendUvarint(into.outline, uint64(len(entities)))
		for _, e := range entities {
			into.outline = binary.AppendUvarint(into.outline, uint64(e.ID()))
			if e.Prefab() == "" {
				w.known[e] = true
				if w.survey(e) || !was[e] {
					stale = append(stale, e)
				}
				visit(e.Children())
				continue
			}
			for part := range e.Tree() {
				w.survey(part)
			}
			stale, w.computed = append(stale, e), append(w.computed, e)
			visit(nil)
		}
	}
	visit(w.scene.Roots())
	return stale
}

// survey lists an entity by its components, and says whether it names another.
func (w *watcher) survey(e *scene.Entity) (names bool) {
	for _, c := range e.Components() {
		if m, ok := c.(*tilemap.Tilemap); ok {
			w.layers = append(w.layers, m)
		}
		of := w.fieldsOf(c)
		if of.computed {
			w.computed = append(w.computed, e)
		}
		names = names || slices.ContainsFunc(of.naming, func(f *field.Field) bool { return f.Computed || !f.Storage(reflect.ValueOf(c)).IsZero() })
	}
	return names
}

// surveyed is what survey needs of a type's fields: whether a saved one is computed, and those that name an entity.
type surveyed struct {
	computed bool
	naming   []*field.Field
}

func (w *watcher) fieldsOf(c scene.Component) surveyed {
	k, known := w.kinds[c.Type()]
	if known {
		return k
	}
	for _, f := range c.Type().Fields {
		k.computed = k.computed || f.Computed && !f.Unsaved && !isCells(c, f)
		if f.Kind == field.EntityKind {
			k.naming = append(k.naming, f)
		}
	}
	w.kinds[c.Type()] = k
	return k
}

// The members of a state's files.
const sceneKey, tilesetsKey, prefabsKey, projectKey, stampsKey, pixelsKey = "scene", "tilesets", "prefabs", "project", "stamps", "pixels"

// resizesKey is the member that lists the images whose change of size the user has yet to explain.
const resizesKey = "resizes"

func describeFiles(s *scene.Scene, p *project.Project) (field.Value, error) {
	var files, tilesets, stamps field.Value
	head, err := scenefile.EncodeHead(s, s.Dir)
	if err != nil {
		return files, err
	}
	stamp := func(path string, changed bool) {
		if changed {
			stamps.Add(path, field.Value{})
		} else {
			stamps.Add(path, stampText(path))
		}
	}
	for _, name := range s.Art.Unsaved() {
		tileset, err := cmp.Or(s.Art.Source(name).Tileset, new(art.Tileset)).Encode(s.Dir)
		if err != nil {
			return files, err
		}
		tilesets.Add(string(name), tileset)
		if sidecar := art.SidecarOf(name); !stamps.Has(sidecar) {
			stamp(sidecar, s.Art.ChangedOnDisk(name))
		}
	}
	prefabs := s.Prefabs.Unsaved()
	for _, path := range prefabs.Keys {
		stamp(path, s.Prefabs.ChangedOnDisk(field.Path(path)))
	}
	if p.Changed() {
		settings, err := disk.Encode(p.Settings)
		if err != nil {
			return files, err
		}
		files.Add(projectKey, settings)
		stamp(p.Path(), p.ChangedOnDisk())
	}
	if open := s.Art.Resizes(); open != nil {
		resizes, err := disk.Encode(open)
		if err != nil {
			return files, err
		}
		files.Add(resizesKey, resizes)
	}
	return files.With(sceneKey, head).With(tilesetsKey, tilesets).With(prefabsKey, prefabs).With(stampsKey, stamps).With(pixelsKey, s.Art.UnsavedPixels()), nil
}

func stampText(path string) field.Value {
	return field.TextOf(strconv.FormatUint(uint64(disk.ChecksumOf(path)), 16))
}
