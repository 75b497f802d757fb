package travel

import (
	"cmp"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/savegame"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// place is a part of the game that comes into play and leaves it as one: a scene, a level of a world, or the entities
// of a world that are in no level. Those are in play along with each of its levels.
type place struct {
	file field.Path
	// main is the index of the place for the file that this one was read with. It is its own index unless it is a level.
	main int
	// level is the entity that holds a level, or 0.
	level scene.ID
	// origins says which of its file's entities each of the place's first entities was.
	origins []savegame.Origin
	// parked lists its top entities while it is out of play.
	parked  []scene.ID
	started bool
}

// journey is the play state of this package. Copies share its slices, so those are replaced and never written to.
type journey struct {
	places []place
	// current is the index of the place in play. If that is a world's own place, then all its levels are in play at once.
	current int
	slots   []slot
}

// session is what the package keeps for one game.
type session struct {
	// notSetAside names the slots whose stored games could not be set aside, so that the next save tries again. It does not rewind.
	notSetAside []string

	game  *play.Game
	scene *scene.Scene
	state scene.Rewindable[journey]
	// files and walkers do not rewind, since they follow from the files and the scene.
	files
	walkers walkerCache
}

var sessions = scene.NewCache[session]()

func sessionOf(g *play.Game) *session {
	t := sessions.Of(g.Scene())
	t.game, t.scene = g, g.Scene()
	return t
}

// Restored implements scene.RewindableOwner.
func (*session) Restored() {}

// RetainedBytes implements scene.RewindableOwner.
func (t *session) RetainedBytes(old *journey) (bytes int) {
	const perPlace = 128
	for _, s := range old.slots {
		bytes += len(s.data)
	}
	return bytes + perPlace*len(old.places)
}

// edit returns the journey for changing. Its list of places is a new copy.
func (t *session) edit() *journey {
	t.state.Touch(t.scene, t)
	t.state.Now.places = slices.Clone(t.state.Now.places)
	return &t.state.Now
}

func (t *session) places() []place { return t.state.Now.places }
func (t *session) current() place  { return t.places()[t.state.Now.current] }

// placeNamed returns the index of the place that a file holds, or -1 if that has not been read.
func (t *session) placeNamed(file field.Path) int {
	return slices.IndexFunc(t.places(), func(p place) bool { return p.file == file })
}

// levelOf returns a place's level, or nil.
func (t *session) levelOf(p place) *level.Level {
	return scene.Get[*level.Level](t.scene.Entity(p.level))
}

// inPlayWith reports whether a place is in play while another is the current one.
func (t *session) inPlayWith(i, current int) bool {
	return i == current || i == t.places()[current].main || t.places()[i].main == current
}

// placesIn divides the top entities of a file into its places, the first of which is to have the index main.
// fromFile says which entities the file holds, as opposed to those that classes have added.
func placesIn(file field.Path, roots []*scene.Entity, main int, fromFile func(*scene.Entity) bool) []place {
	places := []place{{file: file, main: main}}
	for _, root := range roots {
		l := scene.Get[*level.Level](root)
		if l == nil {
			places[0].origins = savegame.AppendOrigins(places[0].origins, root, fixed.Vec{}, fromFile)
			continue
		}
		origins := savegame.AppendOrigins(nil, root, root.Position(), fromFile)
		places = append(places, place{file: cmp.Or(l.File, file+field.Path("#"+root.Name())), main: main, level: root.ID(), origins: origins})
	}
	return places
}

// instantiate copies a model's entities into a scene as play needs them, and returns their places.
func instantiate(s, model *scene.Scene, keepIDs bool, main int) ([]place, []*scene.Entity, error) {
	roots, err := s.Import(model, keepIDs)
	if err != nil {
		return nil, nil, err
	}
	last := s.LastID()
	if err := mapobject.GiveBehaviors(roots); err != nil {
		return nil, nil, err
	}
	return placesIn(model.File, roots, main, func(e *scene.Entity) bool { return e.ID() <= last }), roots, nil
}

// load returns the index of the place that a file holds. If the file has not been read, its places are added, parked.
func (t *session) load(file field.Path) (int, error) {
	if i := t.placeNamed(file); i >= 0 {
		return i, nil
	}
	if whole, levelName := file.SplitLevel(); levelName != "" {
		_, err := t.load(whole)
		if err == nil && t.placeNamed(file) < 0 {
			err = t.errNoLevel(file)
		}
		return t.placeNamed(file), err
	}
	model, err := t.model(file)
	if err != nil {
		return 0, err
	}
	t.adoptTilesets(model)
	t.adoptTypes(model)
	main := len(t.places())
	// The first scene's entities keep their ids after a restart, so that scripts' handles and random numbers stay the same.
	added, roots, err := instantiate(t.scene, model, main == 0 && file == t.scene.File, main)
	if err != nil {
		return 0, err
	}
	tilemap.Opened(t.scene)
	j := t.edit()
	j.places = append(j.places, added...)
	t.park(roots, func(root *scene.Entity) int {
		if i := t.placeOfLevel(root); i > 0 {
			return i
		}
		return main
	})
	return main, nil
}

// placeOfLevel returns the index of the place whose level an entity holds, or -1.
func (t *session) placeOfLevel(root *scene.Entity) int {
	if root.Component(level.Type) == nil {
		return -1
	}
	return slices.IndexFunc(t.places(), func(p place) bool { return p.level == root.ID() })
}

// park parks some of the scene's roots, each with the place that owner gives.
func (t *session) park(roots []*scene.Entity, owner func(*scene.Entity) int) {
	added := map[int][]scene.ID{}
	for _, root := range roots {
		i := owner(root)
		added[i] = append(added[i], root.ID())
	}
	j := t.edit()
	for i, ids := range added {
		j.places[i].parked = slices.Concat(j.places[i].parked, ids)
	}
	t.scene.Park(roots)
}

// unpark puts a place's entities at an index among the scene's roots.
func (t *session) unpark(i, index int) {
	t.scene.Unpark(t.parkedIn(t.places()[i]), index)
	t.edit().places[i].parked = nil
}

// parkedIn lists a place's parked entities. It leaves out any that have been destroyed or moved since.
func (t *session) parkedIn(p place) []*scene.Entity {
	own := make(map[scene.ID]bool, len(p.parked))
	for _, id := range p.parked {
		own[id] = true
	}
	return slices.DeleteFunc(slices.Clone(t.scene.Parked()), func(e *scene.Entity) bool { return !own[e.ID()] })
}

// owners returns a function that gives the index of the place that a top entity belongs to. What has been spawned or
// carried in belongs to the current place.
func (t *session) owners() func(root *scene.Entity) int {
	owners, current := map[scene.ID]int{}, t.state.Now.current
	if main := t.current().main; main != current {
		for _, origin := range t.places()[main].origins {
			owners[origin.Entity] = main
		}
	}
	for i, p := range t.places() {
		owners[p.level] = i
		for _, id := range p.parked {
			owners[id] = i
		}
	}
	return func(root *scene.Entity) int {
		if i, known := owners[root.ID()]; known {
			return i
		}
		return current
	}
}

// findIn returns the first entity, among some and all inside them, that passes a test. It returns nil if none does.
func findIn(roots []*scene.Entity, wanted func(*scene.Entity) bool) *scene.Entity {
	for _, root := range roots {
		for e := range root.Tree() {
			if wanted(e) {
				return e
			}
		}
	}
	return nil
}
