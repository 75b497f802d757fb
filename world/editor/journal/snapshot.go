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

// snapshot is a copy of a scene, or of the parts of it that changed. It does not change with the scene, so any
// goroutine may read it.
type snapshot struct {
	// complete means that the snapshot holds the whole scene.
	complete bool
	// header is set in a complete snapshot, and in the first snapshot after a save.
	header []byte
	// files, if set, holds everything but the entities: the head of the scene's file, and the other files that were
	// edited.
	files *field.Value
	// tree, if set, encodes the hierarchy as varints: a count of entities and then, for each, its id followed by its
	// children in the same form.
	tree []byte
	// entities holds entities without their children and cells. A prefab's instance is one entry, with everything
	// inside it.
	entities map[scene.ID]field.Value
	// grids always holds the cells of every tilemap. Unchanged chunks are shared between snapshots.
	grids map[scene.ID]*tile.Snapshot
}

// merge adds later changes to a snapshot, which may be nil.
func (s *snapshot) merge(later *snapshot) *snapshot {
	if s == nil || later.complete {
		return later
	}
	if later.header != nil {
		s.header = later.header
	}
	s.files, s.grids = cmp.Or(later.files, s.files), later.grids
	if later.tree != nil {
		s.tree = later.tree
	}
	maps.Copy(s.entities, later.entities)
	return s
}

// These are the keys of a snapshot's files. They are part of the stored format.
const sceneKey, tilesetsKey, prefabsKey, projectKey, checksumsKey, pixelsKey = "scene", "tilesets", "prefabs", "project", "stamps", "pixels"

// typesKey is the member of the project's settings that holds its types. A journal has it even if there are none.
const typesKey = "types"

// resizesKey lists the images whose change of size the user has yet to explain.
const resizesKey = "resizes"

// describeFiles collects the scene file's head and the unsaved edits to tilesets, prefabs, images and the project. It
// adds each edited file's checksum, or null if another program has already changed the file.
func describeFiles(s *scene.Scene, p *project.Project) (field.Value, error) {
	var files, tilesets, checksums field.Value
	head, err := scenefile.EncodeHead(s, s.Dir)
	if err != nil {
		return files, err
	}
	addChecksum := func(path string, changed bool) {
		if changed {
			checksums.Add(path, field.Value{})
		} else {
			checksums.Add(path, checksumText(path))
		}
	}
	for _, name := range s.Art.Unsaved() {
		tileset, err := cmp.Or(s.Art.Entry(name).Tileset, new(art.Tileset)).Encode(s.Dir)
		if err != nil {
			return files, err
		}
		tilesets.Add(string(name), tileset)
		if sidecar := art.SidecarOf(name); !checksums.Has(sidecar) {
			addChecksum(sidecar, s.Art.ChangedOnDisk(name))
		}
	}
	prefabs := s.Prefabs.Unsaved()
	for _, path := range prefabs.Keys {
		addChecksum(path, s.Prefabs.ChangedOnDisk(field.Path(path)))
	}
	if p.Changed() {
		unsaved := *p.Settings
		unsaved.Renames = p.UnsavedRenames()
		settings, err := unsaved.Encode(p.Dir)
		if err != nil {
			return files, err
		}
		files.Add(projectKey, settings.WithMissing(field.Object().With(typesKey, field.Object())))
		addChecksum(p.Path(), p.ChangedOnDisk())
		if p.TypeStore != nil {
			addChecksum(p.TypeStore.Path(), p.TypeStore.ChangedOnDisk())
		}
	}
	if open := s.Art.Resizes(); open != nil {
		resizes, err := disk.Encode(open)
		if err != nil {
			return files, err
		}
		files.Add(resizesKey, resizes)
	}
	return files.With(sceneKey, head).With(tilesetsKey, tilesets).With(prefabsKey, prefabs).With(checksumsKey, checksums).With(pixelsKey, s.Art.UnsavedPixels()), nil
}

func checksumText(path string) field.Value {
	return field.TextOf(strconv.FormatUint(uint64(disk.ChecksumOf(path)), 16))
}

// tracker works out what has changed in a scene since the last snapshot.
type tracker struct {
	scene                   *scene.Scene
	dir                     string
	bookmark                history.Bookmark
	version, structure, art uint64
	// layers, computed and known are as the last walkTree found them. computed lists the entities that have saved
	// fields whose values are computed; the history does not say when those change.
	layers         []*tilemap.Tilemap
	computed       []*scene.Entity
	known          map[*scene.Entity]bool
	fieldSummaries map[*scene.Type]fieldSummary
	grids          map[scene.ID]*tile.Snapshot
	// next is the snapshot that is being put together. It still lacks the stale entities, and the files if staleFiles
	// is set.
	next       *snapshot
	stale      map[*scene.Entity]bool
	staleFiles bool
	// saved means that the scene has been saved since the last snapshot, which changes it in ways that the history
	// does not show.
	saved bool
}

// collect returns a snapshot of the changes. It returns nil if nothing has changed, or if it reached the time limit,
// in which case a later call carries on. A snapshot always shows the scene at a single moment.
func (t *tracker) collect(p *project.Project, origin Origin, timeLimit time.Duration) (*snapshot, error) {
	s, began := t.scene, time.Now()
	if t.known == nil || t.saved || t.version != s.Version() {
		if err := t.markStale(origin); err != nil {
			return nil, err
		}
	}
	next, form, described := t.next, scene.Form{Dir: s.Dir, Omit: isCells}, 0
	if next == nil {
		return nil, nil
	}
	for e := range t.stale {
		const entitiesPerTimeCheck = 256 // An ordinary edit has fewer, so it is never put off, however busy the machine is.
		if described++; described%entitiesPerTimeCheck == 0 && time.Since(began) > timeLimit {
			return nil, nil
		}
		delete(t.stale, e)
		if e.Alive() && recordOwner(e) == e {
			next.entities[e.ID()] = e.DescribeOwn(form)
		}
	}
	t.next = nil
	next.grids = make(map[scene.ID]*tile.Snapshot, len(t.layers))
	for _, m := range t.layers {
		next.grids[m.Entity().ID()] = m.Cells().Snapshot(t.grids[m.Entity().ID()])
	}
	if t.staleFiles || t.art != s.Art.Version() {
		files, err := describeFiles(s, p)
		if err != nil {
			t.known = nil
			return nil, err
		}
		next.files = &files
	}
	t.art, t.grids = s.Art.Version(), next.grids
	t.stale, t.staleFiles = nil, false
	return next, nil
}

// markStale reads the scene's history, and marks what has been edited as needing to be described again.
func (t *tracker) markStale(origin Origin) (err error) {
	s, first := t.scene, t.known == nil
	edited := s.EditedSince(&t.bookmark)
	if first || t.next == nil {
		t.next, t.stale = &snapshot{complete: first, entities: map[scene.ID]field.Value{}}, make(map[*scene.Entity]bool, len(edited.Entities))
	}
	if first || t.saved {
		if t.next.header, err = json.Marshal(header{Format: fileFormat, Origin: origin, Dir: s.Dir}); err != nil {
			t.known, t.next = nil, nil
			return err
		}
	}
	if first || t.saved || edited.Unknown {
		t.known, t.structure = nil, 0
		edited.Outside = true
	}
	if t.structure != s.Structure() {
		t.next.tree = nil
		edited.Entities = append(edited.Entities, t.walkTree(t.next)...)
	}
	if edited.Outside {
		edited.Entities = append(edited.Entities, t.computed...)
		t.staleFiles = true
	}
	for _, e := range edited.Entities {
		t.stale[recordOwner(e)] = true
	}
	t.version, t.structure, t.saved = s.Version(), s.Structure(), false
	return nil
}

// isCells says whether a field is a view of a tilemap's cells, which the journal stores separately.
func isCells(c scene.Component, f *field.Field) bool {
	m, ok := c.(*tilemap.Tilemap)
	return ok && m.SharesField(f)
}

// recordOwner is the entity whose record holds e: the outermost prefab instance that e is in, or else e itself.
func recordOwner(e *scene.Entity) *scene.Entity {
	entity := e
	for ; e != nil; e = e.Parent() {
		if e.Prefab() != "" {
			entity = e
		}
	}
	return entity
}

// walkTree encodes the hierarchy, and returns the entities whose records may have changed with it: new entities,
// prefab instances, and entities that refer to another entity.
func (t *tracker) walkTree(into *snapshot) (stale []*scene.Entity) {
	was := t.known
	t.known, t.layers, t.computed = make(map[*scene.Entity]bool, len(was)), nil, nil
	var visit func([]*scene.Entity)
	visit = func(entities []*scene.Entity) {
		into.tree = binary.AppendUvarint(into.tree, uint64(len(entities)))
		for _, e := range entities {
			into.tree = binary.AppendUvarint(into.tree, uint64(e.ID()))
			if e.Prefab() == "" {
				t.known[e] = true
				if t.inspect(e) || !was[e] {
					stale = append(stale, e)
				}
				visit(e.Children())
				continue
			}
			for part := range e.Tree() {
				t.inspect(part)
			}
			stale, t.computed = append(stale, e), append(t.computed, e)
			visit(nil)
		}
	}
	visit(t.scene.Roots())
	return stale
}

// inspect adds an entity to layers and computed as its components require, and says whether it refers to another
// entity.
func (t *tracker) inspect(e *scene.Entity) (refers bool) {
	for _, c := range e.Components() {
		if m, ok := c.(*tilemap.Tilemap); ok {
			t.layers = append(t.layers, m)
		}
		of := t.fieldsOf(c)
		if of.computed {
			t.computed = append(t.computed, e)
		}
		refers = refers || slices.ContainsFunc(of.entityFields, func(f *field.Field) bool { return f.Computed || !f.Storage(reflect.ValueOf(c)).IsZero() })
	}
	return refers
}

// fieldSummary is what inspect needs to know of a component type: whether a saved field is computed, and which fields
// refer to entities.
type fieldSummary struct {
	computed     bool
	entityFields []*field.Field
}

func (t *tracker) fieldsOf(c scene.Component) fieldSummary {
	k, known := t.fieldSummaries[c.Type()]
	if known {
		return k
	}
	for _, f := range c.Type().Fields {
		k.computed = k.computed || f.Computed && !f.Unsaved && !isCells(c, f)
		if f.Kind == field.EntityKind {
			k.entityFields = append(k.entityFields, f)
		}
	}
	t.fieldSummaries[c.Type()] = k
	return k
}
