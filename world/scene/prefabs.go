package scene

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// PrefabExtension ends the name of a prefab's file.
const PrefabExtension = ".prefab.json"

// prefabs reads each prefab once, so that play never depends on when a file was read.
type prefabs struct {
	files         disk.FS
	first, onDisk map[field.Path]*edition
	// now is replaced with Assign, so that applying and reloading undo.
	now *prefabState
	// waiting lists the files that changed during play.
	waiting []field.Path
	nesting int
	answers overrideAnswers
}

// edition is a prefab's text at one time.
type edition struct {
	disk.JSON
	err error
	// applied means that it was made in this scene, not read.
	applied bool
}

type prefabState struct {
	changed map[field.Path]*edition
	models  map[field.Path]model
}

// model is a prefab built in a scene of its own. Copies are compared with it.
type model struct {
	root *Entity
	err  error
}

func newPrefabs() *prefabs {
	return &prefabs{
		first: map[field.Path]*edition{}, onDisk: map[field.Path]*edition{},
		now: &prefabState{map[field.Path]*edition{}, map[field.Path]model{}},
	}
}

func readEdition(files disk.FS, path field.Path) *edition {
	file, err := files.ReadJSON(string(path))
	if err == nil {
		err = file.CheckFormat(Format)
	}
	return &edition{JSON: file, err: err}
}

func (p *prefabs) edition(path field.Path) *edition {
	if changed := p.now.changed[path]; changed != nil {
		return changed
	}
	if p.first[path] == nil {
		p.first[path] = readEdition(p.files, path)
		p.onDisk[path] = p.first[path]
	}
	return p.first[path]
}

func (p *prefabs) unsaved(path field.Path) bool {
	now, onDisk := p.edition(path), p.onDisk[path]
	// Undoing a reload writes nothing.
	return now != onDisk && (now.applied || onDisk.applied) && (onDisk.err != nil || !now.Equal(onDisk.Value))
}

// PrefabModel is a prefab, at an absolute path, built in a scene of its own. It must not be changed.
func (s *Scene) PrefabModel(prefab field.Path) (*Entity, error) {
	if !prefab.Is(PrefabExtension) {
		return nil, fmt.Errorf("needs the path of a %s file", PrefabExtension)
	}
	return s.model(prefab)
}

func (s *Scene) model(path field.Path) (*Entity, error) {
	models := s.prefabs.now.models
	if known, ok := models[path]; ok {
		return known.root, known.err
	}
	if s.prefabs.nesting >= MaxDepth {
		return nil, disk.WithPath(string(path), errTooDeep)
	}
	models[path] = model{err: disk.WithPath(string(path), errors.New("a prefab cannot hold a copy of itself"))}
	s.prefabs.nesting++
	root, err := s.buildModel(path)
	s.prefabs.nesting--
	models[path] = model{root, err}
	return root, err
}

func (s *Scene) buildModel(path field.Path) (*Entity, error) {
	file := s.prefabs.edition(path)
	if file.err != nil {
		return nil, file.err
	}
	if s.Loader.CheckPrefab != nil && s.prefabs.nesting == 1 { // The outermost is weighed with all that it holds.
		if err := s.Loader.CheckPrefab(s.Loader.FS, file.JSON); err != nil {
			return nil, file.Locate(err)
		}
	}
	own := s.Loader.NewScene(filepath.Dir(string(path)))
	own.Art, own.prefabs, own.modelling = s.Art, s.prefabs, true
	b := builder{scene: own, context: own.Context(), keepIDs: true}
	built, err := b.build(nil, field.ListOf(file.Value))
	if err != nil {
		return nil, file.Locate(err)
	}
	for e := range built[0].Tree() {
		e.keyChildren(func(child *Entity) bool { return child.key != "" })
	}
	own.modelling = false
	own.History.Clear()
	return built[0], nil
}

// setEdition gives a prefab new text and updates every copy but those in one entity, keeping their overrides.
func (s *Scene) setEdition(path field.Path, next *edition, source *Entity) error {
	var copies []*Entity
	var differences []field.Value
	for e := range s.Entities() {
		if e.prefab != "" && !e.inherited() && !e.Within(source) {
			copies, differences = append(copies, e), append(differences, e.Describe(Form{}))
		}
	}
	changed := maps.Clone(s.prefabs.now.changed)
	changed[path] = next
	Assign(s, "", &s.prefabs.now, &prefabState{changed, map[field.Path]model{}})
	if _, err := s.model(path); err != nil {
		return err
	}
	b := builder{scene: s, keepIDs: true, inPlace: true, dropOrphans: source != nil}
	for i, e := range copies {
		if !e.Alive() {
			continue
		}
		if _, err := b.entity(e.parent, differences[i], nil); err != nil {
			return err
		}
	}
	return b.finish()
}

// ReloadPrefab reads a prefab again and updates its copies, as one undo step. If the file is
// broken, or has applied changes that are not saved, they stay as they are. During play it
// waits for ReloadWaitingPrefabs. A file that the scene does not use is ignored.
func (s *Scene) ReloadPrefab(path field.Path) error {
	p := s.prefabs
	if p.first[path] == nil || p.unsaved(path) {
		return nil
	}
	if s.Recording() {
		p.waiting = append(p.waiting, path)
		return nil
	}
	next := readEdition(p.files, path)
	if now := p.edition(path); next.err != nil || now.err == nil && next.Equal(now.Value) {
		return next.err
	}
	return s.History.Reload("Reload "+filepath.Base(string(path)), func() error {
		s.Apply("", &onDiskChange{p, path, next})
		return s.setEdition(path, next, nil)
	})
}

// onDiskChange undoes with a reload, so that saving what was there before it is seen to lose someone else's work.
type onDiskChange struct {
	prefabs *prefabs
	path    field.Path
	edition *edition
}

func (c *onDiskChange) Swap() {
	c.prefabs.onDisk[c.path], c.edition = c.edition, c.prefabs.onDisk[c.path]
}

// ReloadWaitingPrefabs reloads the prefabs whose files changed during play.
func (s *Scene) ReloadWaitingPrefabs() (err error) {
	waiting := s.prefabs.waiting
	s.prefabs.waiting = nil
	for _, path := range waiting {
		err = errors.Join(err, s.ReloadPrefab(path))
	}
	return err
}

// Prefabs lists the prefab files that the scene has read, for watching.
func (s *Scene) Prefabs() []field.Path { return slices.Sorted(maps.Keys(s.prefabs.first)) }

// SavePrefabs writes the prefabs that changes were applied to.
func (s *Scene) SavePrefabs(tx *disk.Transaction) error {
	for _, path := range s.Prefabs() {
		now := s.prefabs.edition(path)
		if !s.prefabs.unsaved(path) || now.err != nil {
			continue
		}
		if err := now.write(tx, path); err != nil {
			return err
		}
		tx.OnCommit(func() { s.prefabs.onDisk[path] = &edition{JSON: now.JSON, applied: true} })
	}
	return nil
}

// write gives a prefab whose changes were undone the very text that it was read with.
func (e *edition) write(tx *disk.Transaction, path field.Path) error {
	if !e.applied {
		return tx.WriteBytes(string(path), e.Source())
	}
	return tx.WriteJSON(string(path), e.Value)
}

// Instantiate places a copy of a prefab, as the last child of a parent or with nil of the scene.
func (s *Scene) Instantiate(context field.Context, prefab field.Path, parent *Entity) (*Entity, error) {
	prefab, err := context.Resolve(string(prefab))
	if err != nil {
		return nil, err
	}
	if prefab == "" {
		return nil, fmt.Errorf("needs the path of a %s file", PrefabExtension)
	}
	if _, err := s.model(prefab); err != nil && !s.Recording() {
		_ = s.ReloadPrefab(prefab) // It may have been mended. If not, the model says why.
	}
	base, err := s.model(prefab)
	if err != nil {
		return nil, err
	}
	if s.Count()+base.scene.Count()-len(base.scene.Roots())+1 > MaxEntities {
		return nil, errTooMany
	}
	data := field.Object().With("prefab", field.TextOf(string(prefab))).With("position", field.VecOf(base.local))
	b := builder{scene: s, context: context}
	built, err := b.build(parent, field.ListOf(data))
	if err != nil {
		return nil, err
	}
	return built[0], nil
}
