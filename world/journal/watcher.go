package journal

import (
	"cmp"
	"encoding/binary"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// state is a scene, or what changed in one. Nothing in it changes with the scene, so any goroutine may read it.
type state struct {
	// heading is set if this is the whole scene.
	heading *heading
	// files, if set, is all but the entities: the head of the scene's file, and the other files that were edited.
	files *field.Value
	// outline, if set, is each unit's id and number of children, in Hierarchy order.
	outline []byte
	// units are entities without their children and cells. A prefab's copy is one unit, with all inside it.
	units map[scene.ID]field.Value
	// grids are always all of them.
	grids map[scene.ID]*tile.Frozen
}

// with adds later changes to a state, which may be nil.
func (s *state) with(later *state) *state {
	if s == nil || later.heading != nil {
		return later
	}
	if s.files, s.grids = cmp.Or(later.files, s.files), later.grids; later.outline != nil {
		s.outline = later.outline
	}
	maps.Copy(s.units, later.units)
	return s
}

// watcher works out what has changed in a scene since it last looked.
type watcher struct {
	scene                   *scene.Scene
	dir                     string
	bookmark                scene.Bookmark
	version, structure, art uint64
	// These are as the last walk found them. The history does not say when computed fields change.
	layers   []*tilemap.Tilemap
	computed []*scene.Entity
	known    map[*scene.Entity]bool
	grids    map[scene.ID]*tile.Frozen
}

// look gives nil if nothing has changed.
func (w *watcher) look(p *project.Project, origin Origin) (*state, error) {
	s, first := w.scene, w.known == nil
	if !first && w.version == s.Version() {
		return nil, nil
	}
	next, edited := &state{units: map[scene.ID]field.Value{}}, w.bookmark.Advance(s)
	if first {
		next.heading = &heading{Format: format, Origin: origin, Dir: s.Dir}
	}
	if first || edited.Unknown {
		w.known, w.structure, edited.Outside = nil, 0, true
	}
	if w.structure != s.Structure() {
		edited.Entities = append(edited.Entities, w.walk(next)...)
	}
	if edited.Outside {
		edited.Entities = append(edited.Entities, w.computed...)
	}
	form := scene.Form{Dir: s.Dir, Omit: isCells}
	for _, e := range edited.Entities {
		if e = unitOf(e); e.Alive() && next.units[e.ID()].Shape == field.NullShape {
			next.units[e.ID()] = e.DescribeOwn(form)
		}
	}
	next.grids = make(map[scene.ID]*tile.Frozen, len(w.layers))
	for _, m := range w.layers {
		next.grids[m.Entity().ID()] = m.Cells().Freeze(w.grids[m.Entity().ID()])
	}
	if edited.Outside || w.art != s.Art.Version() {
		files, err := describeFiles(s, p)
		if err != nil {
			w.known = nil
			return nil, err
		}
		next.files = &files
	}
	w.version, w.structure, w.art, w.grids = s.Version(), s.Structure(), s.Art.Version(), next.grids
	return next, nil
}

func isCells(c scene.Component, f *field.Field) bool {
	return c.Type() == tilemap.Type && (f.Name == "Tiles" || f.Name == "Turns")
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
				if w.known[e] = true; w.survey(e) || !was[e] {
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
		if slices.ContainsFunc(c.Type().Fields, func(f *field.Field) bool { return f.Computed && !f.Unsaved && !isCells(c, f) }) {
			w.computed = append(w.computed, e)
		}
		names = names || slices.ContainsFunc(c.Type().Fields, func(f *field.Field) bool {
			return f.Kind == field.EntityKind && (f.Computed || !f.Storage(reflect.ValueOf(c)).IsZero())
		})
	}
	return names
}

// The members of a state's files.
const sceneKey, tilesetsKey, prefabsKey, projectKey, stampsKey = "scene", "tilesets", "prefabs", "project", "stamps"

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
	prefabs := s.UnsavedPrefabs()
	for _, path := range prefabs.Keys {
		stamp(path, s.PrefabChangedOnDisk(field.Path(path)))
	}
	if p.Changed() {
		settings, err := disk.Encode(p.Settings)
		if err != nil {
			return files, err
		}
		files.Add(projectKey, settings)
		stamp(p.Path(), p.ChangedOnDisk())
	}
	return files.With(sceneKey, head).With(tilesetsKey, tilesets).With(prefabsKey, prefabs).With(stampsKey, stamps), nil
}

func stampText(path string) field.Value {
	return field.TextOf(strconv.FormatUint(uint64(disk.StampOf(path)), 16))
}
