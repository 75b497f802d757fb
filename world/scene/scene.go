package scene

import (
	"cmp"
	"context"
	"iter"
	"reflect"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene/history"
	"tilewright/world/scene/prefab"
)

// ID identifies an entity within its scene.
type ID = field.EntityID

// Format is the version number that is written to scene and prefab files.
const Format = 1

// Limits on a scene, set above real use.
const (
	// MaxDepth is how deep entities may be nested.
	MaxDepth = 100
	// MaxEntities is how many entities a scene may hold.
	MaxEntities = 1_000_000
)

// Scene is a tree of entities. It is not safe for concurrent use.
type Scene struct {
	// Dir is the absolute folder that the scene's paths are shown relative to.
	Dir string
	// File is the file that the scene was opened from or last saved to, or "". Reread, if set, opens that file again.
	File   field.Path
	Reread func() (*Scene, error)
	// Art holds the images and tilesets that the scene uses.
	Art *art.Library
	// Prefabs holds the prefab files that the scene uses.
	Prefabs *prefab.Library[*Entity]
	// Extra holds the members of the scene's file that this version does not know.
	Extra field.Value

	// Loader reads the files that the scene names.
	Loader Loader
	// ctx is the context of the long job that is running. See During.
	ctx context.Context

	// Steps is the number of steps since play began, and 0 outside play.
	Steps int
	// Clock is the time in the game's world, in steps. It is Steps, except that it stands still while the game has paused
	// itself, and that a restart or a saved game sets it. What runs on through a pause counts in Steps.
	Clock int

	// Changes runs transactions and records every change.
	Changes *history.Recorder
	// History holds the undo steps.
	History *history.Stack
	// Commands notes the edits that are made from outside a playing game, so that a replay can repeat them.
	Commands *history.CommandLog

	// root is a hidden entity, with id 0, whose children are the entities at the top of the Hierarchy.
	root Entity
	// parked is another, whose children are the entities that a game has put out of play.
	parked Entity
	byID   map[ID]*Entity
	names  nameCounts
	ids    IDCounters
	// linked pairs ids with links to the entities of other files.
	linked linkTable

	overrides overrideCache
	// buildingPrefab is true while a prefab's model is being built in this scene.
	buildingPrefab bool

	pool   snapshotPool
	recent changeRing
	lag    lagState
	signals
	// structure is the counter that Structure returns.
	structure uint64
	index     index
	caches    []any // a *T for each Cache[T]
}

// index caches lookups. It is emptied whenever the scene's structure changes.
type index struct {
	structure  uint64
	byName     map[string]*Entity
	allNames   bool
	byType     map[reflect.Type]any // a []T for each T asked for
	components []listedComponent
	nameCounts map[string]int
	observers  map[*Entity][]EventObserver
	receivers  *receiverIndex
}

// New makes an empty scene whose paths are relative to an absolute folder.
func New(dir string) *Scene {
	s := &Scene{Dir: dir, ctx: context.Background(), Art: art.NewLibrary(), byID: map[ID]*Entity{}, structure: 1, Prefabs: prefab.NewLibrary[*Entity](Format, MaxDepth)}
	s.root.scene, s.Loader.Project = s, project.Defaults(dir)
	s.parked.scene, s.parked.off = s, true
	s.Changes, s.History, s.Commands = history.New()
	return s
}

// Context returns what is needed to read and write field values in this scene: its folder and its entities.
func (s *Scene) Context() field.Context {
	return field.Context{Dir: s.Dir, Entities: s, NoLinks: !s.Loader.FS.IsOS()}
}

// Project is the project that the scene belongs to.
func (s *Scene) Project() *project.Project { return s.Loader.Project }

// Types are the enums and classes of the scene's project.
func (s *Scene) Types() *types.Set { return s.Project().Settings.Types }

// Structure changes whenever entities or components come, go, move in the tree, or are
// renamed, hidden or turned off.
func (s *Scene) Structure() uint64 { return s.structure }

// Roots are the entities at the top of the Hierarchy. The slice must not be changed.
func (s *Scene) Roots() []*Entity { return s.root.children }

// Count is the number of entities.
func (s *Scene) Count() int { return len(s.byID) }

// Entities yields every entity in Hierarchy order.
func (s *Scene) Entities() iter.Seq[*Entity] { return s.root.Descendants() }

// Entity finds an entity by id, or gives nil.
func (s *Scene) Entity(id ID) *Entity { return s.byID[id] }

// indexed returns the index, emptied first if it is out of date.
func (s *Scene) indexed() *index {
	if s.index.structure != s.structure {
		clear(s.index.components)
		s.index = index{structure: s.structure, byName: map[string]*Entity{}, byType: map[reflect.Type]any{}, components: s.index.components[:0]}
	}
	return &s.index
}

// Find returns the first entity with a name, or nil.
func (s *Scene) Find(name string) *Entity {
	const fewSearches = 8 // After this many searches, it is quicker to index every name in one pass.
	index := s.indexed()
	found, known := index.byName[name]
	switch {
	case known || index.allNames:
		return found
	case len(index.byName) < fewSearches:
		index.byName[name] = s.root.Find(name)
	default:
		index.allNames = true
		for e := range s.Entities() {
			if index.byName[e.name] == nil {
				index.byName[e.name] = e
			}
		}
	}
	return index.byName[name]
}

// IDOf implements field.Entities.
func (s *Scene) IDOf(name string) ID {
	if e := s.Find(name); e != nil {
		return e.id
	}
	return 0
}

// NameOf implements field.Entities.
func (s *Scene) NameOf(id ID) (string, bool) {
	if e := s.byID[id]; e != nil {
		return e.name, true
	}
	return "", false
}

// All lists the components that are a T, in Hierarchy order, leaving out those on entities that are turned off.
// T may be an interface. The slice must not be changed, and later changes to the scene do not affect it.
func All[T any](s *Scene) []T {
	byType := s.indexed().byType
	if all, ok := byType[reflect.TypeFor[T]()].([]T); ok {
		return all
	}
	var all []T
	for _, c := range s.components() {
		if match, ok := c.Component.(T); ok && !c.off {
			all = append(all, match)
		}
	}
	byType[reflect.TypeFor[T]()] = all
	return all
}

// AllIncludingOff lists the components of a type, or that implement an interface, in Hierarchy order. Unlike All, it
// includes those that are turned off, and it makes a new list on every call.
func AllIncludingOff[T any](s *Scene) (all []T) {
	for _, c := range s.components() {
		if match, ok := c.Component.(T); ok {
			all = append(all, match)
		}
	}
	return all
}

// listedComponent is a component, and whether its entity or one above that is turned off.
type listedComponent struct {
	Component
	off bool
}

// components lists every component in Hierarchy order. Walking the tree mostly waits for memory, so it is done once
// after each change of structure, and every search by type reads this list.
func (s *Scene) components() []listedComponent {
	index := s.indexed()
	if len(index.components) == 0 {
		index.listComponents(&s.root, false)
	}
	return index.components
}

func (x *index) listComponents(e *Entity, off bool) {
	off = off || e.off
	for _, c := range e.components {
		x.components = append(x.components, listedComponent{c, off})
	}
	for _, child := range e.children {
		x.listComponents(child, off)
	}
}

// Loader says how a scene reads the files that it names. The zero value reads the operating system's files,
// and knows only this program's own formats. Package format makes the complete one.
type Loader struct {
	FS disk.FS
	// Project, if set, is shared by the scenes that the loader makes. Otherwise each gets the default settings.
	Project *project.Project
	// ReadTileset, if set, reads the tileset files of other editors.
	ReadTileset art.TilesetReader
	// CheckPrefab, if set, refuses a prefab that would take far more memory than its text.
	CheckPrefab func(disk.FS, disk.JSON) error
	// OpenScene, if set, reads a scene or a map that a game goes to.
	OpenScene func(disk.FS, field.Path) (*Scene, error)
}

// NewLibrary makes an empty library that reads through the loader.
func (l Loader) NewLibrary() *art.Library {
	library := art.NewLibrary()
	library.FS, library.ReadTileset = l.FS, l.ReadTileset
	return library
}

// NewScene makes an empty scene that reads through the loader. Its paths are relative to an absolute folder.
func (l Loader) NewScene(dir string) *Scene {
	s := New(dir)
	l.Project = cmp.Or(l.Project, s.Loader.Project)
	s.Loader, s.Art, s.Prefabs.FS = l, l.NewLibrary(), l.FS
	return s
}

// During runs some work, in which the scene's long edits report their progress on a context and stop if it is
// cancelled. The context is lent to the scene like this because scripts call those edits, and pass none.
func (s *Scene) During(ctx context.Context, work func() error) error {
	outer := s.ctx
	defer func() { s.ctx = outer }()
	s.ctx = ctx
	return work()
}

// WorkContext is the context that was given to During, or outside During the background context.
func (s *Scene) WorkContext() context.Context { return s.ctx }

// Cache gives each scene one T, in which a package can keep what it has worked out from that scene. The T is not
// saved, undone or rewound, so its user must compare the scene's versions to see when it is out of date.
type Cache[T any] struct{ index int }

var cacheCount int

// NewCache returns a cache. Call it while the package loads, before any scene exists.
func NewCache[T any]() Cache[T] {
	cacheCount++
	return Cache[T]{cacheCount - 1}
}

// Of returns a scene's T, which starts as the zero value.
func (c Cache[T]) Of(s *Scene) *T {
	if s.caches == nil {
		s.caches = make([]any, cacheCount)
	}
	value, made := s.caches[c.index].(*T)
	if !made {
		value = new(T)
		s.caches[c.index] = value
	}
	return value
}
