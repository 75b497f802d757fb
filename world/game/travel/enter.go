package travel

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// EnteredMessage is sent, with the scene's path, whenever the game has gone to a scene or a level.
const EnteredMessage = "SceneEntered"

// destination is where a request leads, before its file need have been read.
type destination struct {
	file field.Path
	// isEntry tests for the entity to arrive at, or is nil. entry names that entity for errors.
	isEntry func(*scene.Entity) bool
	entry   string
}

// destinationOf works out where a request to load leads.
func (t *session) destinationOf(r play.Request) (d destination, err error) {
	link, linked := t.scene.UnresolvedLink(r.To)
	switch target := t.scene.Entity(r.To); {
	case target != nil:
		d = destination{t.places()[t.owners()(target.Top())].file, func(e *scene.Entity) bool { return e == target }, target.Name()}
		if target.Component(level.Type) != nil {
			d.isEntry = nil
		}
	case linked && link.Anchor == "":
		d.file = link.File
	case linked:
		d = destination{link.File, func(e *scene.Entity) bool { return e.Anchor() == link.Anchor }, "#" + link.Anchor}
	case r.To != 0:
		return d, errors.New("the entity to go to is no longer there")
	case r.File == "":
		return d, errors.New("no scene has been chosen to go to")
	case r.At != "":
		d = destination{r.File, func(e *scene.Entity) bool { return e.Name() == r.At }, fmt.Sprintf("%q", r.At)}
	default:
		d.file = r.File
	}
	return d, nil
}

// findEntry looks for a destination's entity among some roots. It returns nil if the destination names none.
func (t *session) findEntry(d destination, roots []*scene.Entity) (*scene.Entity, error) {
	if d.isEntry == nil {
		return nil, nil
	}
	if entry := findIn(roots, d.isEntry); entry != nil {
		return entry, nil
	}
	return nil, fmt.Errorf("%s has no entity %s to arrive at", t.name(d.file), d.entry)
}

// rootsWith lists the top entities of a place and, if it is a world's own, of its levels.
func (t *session) rootsWith(i int) []*scene.Entity {
	owner := t.owners()
	return slices.DeleteFunc(slices.Concat(t.scene.Roots(), t.scene.Parked()), func(root *scene.Entity) bool { return !t.inPlayWith(owner(root), i) })
}

// checkLoad returns an error if a request to load leads nowhere. It changes nothing.
func (t *session) checkLoad(r play.Request) error {
	d, err := t.destinationOf(r)
	if err != nil {
		return err
	}
	if i := t.placeNamed(d.file); i >= 0 {
		_, err = t.findEntry(d, t.rootsWith(i))
		return err
	}
	whole, levelName := d.file.SplitLevel()
	model, err := t.model(whole)
	if err != nil {
		return err
	}
	roots := model.Roots()
	if levelName != "" {
		at := slices.IndexFunc(roots, func(e *scene.Entity) bool { return e.Name() == levelName && e.Component(level.Type) != nil })
		if at < 0 {
			return t.errNoLevel(d.file)
		}
		roots = roots[at : at+1]
	}
	_, err = t.findEntry(d, roots)
	return err
}

func (t *session) errNoLevel(file field.Path) error {
	whole, levelName := file.SplitLevel()
	return fmt.Errorf("%s has no level %q open", t.name(whole), levelName)
}

// goTo carries out a request to load.
func (t *session) goTo(r play.Request) error {
	d, err := t.destinationOf(r)
	if err != nil {
		return err
	}
	next, err := t.load(d.file)
	if err != nil {
		return err
	}
	entry, err := t.findEntry(d, t.rootsWith(next))
	if err != nil {
		return err
	}
	next = t.levelToEnter(next, entry)
	if entry == nil {
		return t.enter(next, func([]*scene.Entity) {})
	}
	at := mapobject.Middle(entry)
	return t.enter(next, func(moved []*scene.Entity) {
		walker, walkers := t.scene.Entity(r.Walker), t.walking()
		switch {
		case walker != nil && walker.Active():
			moved = append(moved, walker)
		case walker != nil && len(walkers) == 0:
			t.printAfterStep(play.Warning, walker.Name()+" went through a door and stayed behind; give it a Carried component")
		case !slices.ContainsFunc(walkers, func(e *scene.Entity) bool { return scene.Above[*Carried](e) != nil }):
			moved = append(moved, walkers...) // Each scene has a hero of its own.
		}
		for _, e := range moved {
			teleport(e, at)
		}
	})
}

// levelToEnter returns the place to enter for one that may be a world's own. That is the level that has an entry point, or else
// a carried entity, or else what a camera follows, or else a camera, or else the first.
func (t *session) levelToEnter(i int, entry *scene.Entity) int {
	levels := t.levelsOf(i)
	if len(levels) == 0 {
		return i
	}
	roots := t.rootsWith(i)
	roots = slices.DeleteFunc(roots, func(e *scene.Entity) bool { return !e.Enabled() })
	carried := moving(carriedAmong(roots))
	clues := slices.Concat([]*scene.Entity{entry}, slices.DeleteFunc(slices.Clone(carried), func(e *scene.Entity) bool { return !hasBody(e) }), carried)
	if camera := findIn(roots, func(e *scene.Entity) bool { return e.Component(stage.CameraType) != nil }); camera != nil {
		clues = append(clues, t.scene.Entity(scene.Get[*stage.Camera](camera).Follow), camera)
	}
	for _, clue := range slices.DeleteFunc(clues, func(e *scene.Entity) bool { return e == nil }) {
		if inside := t.placeOfLevel(clue.Top()); inside >= 0 {
			return inside
		}
		if under := slices.IndexFunc(levels, func(j int) bool { return t.levelOf(t.places()[j]).Box().Contains(clue.Position()) }); under >= 0 {
			return levels[under]
		}
	}
	return levels[0]
}

// levelsOf lists the places that are the levels of a world's own place. It leaves out those that are missing, empty or turned off.
func (t *session) levelsOf(main int) (levels []int) {
	for i, p := range t.places() {
		if l := t.levelOf(p); p.main == main && l != nil && len(l.Entity().Children()) > 0 && l.Entity().Enabled() {
			levels = append(levels, i)
		}
	}
	return levels
}

// enter makes a place the current one. position is given what is carried and moves, to put it where it arrives.
func (t *session) enter(next int, position func(moved []*scene.Entity)) error {
	carried := carriedAmong(t.scene.Roots())
	arrived, err := t.switchTo(next, carried)
	if err != nil {
		return err
	}
	t.replaceStandIns(carried, arrived)
	if err := t.borrowCamera(); err != nil {
		return err
	}
	t.followMap()
	position(moving(carried))
	return t.start(nil)
}

// switchTo parks all that is not in play with a place, but for some carried entities, and unparks all that is.
// It returns the top entities that it unparked.
func (t *session) switchTo(next int, carried []*scene.Entity) (arrived []*scene.Entity, err error) {
	s, owner := t.scene, t.owners()
	isCarried := map[*scene.Entity]bool{}
	for _, e := range carried {
		isCarried[e] = true
		if !t.inPlayWith(owner(e.Top()), next) {
			err = errors.Join(err, e.SetParent(nil))
		}
	}
	leaving := slices.DeleteFunc(slices.Clone(s.Roots()), func(root *scene.Entity) bool { return isCarried[root] || t.inPlayWith(owner(root), next) })
	index := 0 // A level takes the place of the last one among its world's other entities, so that it is drawn in the same order.
	if len(leaving) > 0 && t.current().main == t.places()[next].main {
		index = leaving[0].Index()
	}
	t.park(leaving, owner)
	t.edit().current = next
	for i := range t.places() {
		if t.inPlayWith(i, next) {
			arrived = append(arrived, t.parkedIn(t.places()[i])...)
			t.unpark(i, index)
		}
	}
	return arrived, err
}

// start finishes the arrival in the current place. It starts the entities of the places that have not been in play
// before, and some others.
func (t *session) start(others []scene.ID) error {
	g, isNew := t.game, map[scene.ID]bool{}
	for _, id := range others {
		isNew[id] = true
	}
	j := t.edit()
	for i := range j.places {
		if p := &j.places[i]; t.inPlayWith(i, j.current) && !p.started {
			p.started = true
			for _, origin := range p.origins {
				isNew[origin.Entity] = true
			}
		}
	}
	file := t.current().file
	if err := g.ChangeState(func(s *play.State) { s.Scene, s.EnteredAt = file, t.scene.Steps }); err != nil {
		return err
	}
	if err := g.StartScene(func(e *scene.Entity) bool { return isNew[e.ID()] }); err != nil {
		return err
	}
	return t.scene.Send(EnteredMessage, field.TextOf(g.ScenePath()))
}

// mainMap returns the first map of the current place, or nil.
func (t *session) mainMap() *tilemap.Tilemap {
	if l := t.levelOf(t.current()); l != nil {
		return l.Map()
	}
	for _, m := range scene.All[*tilemap.Tilemap](t.scene) {
		if scene.Above[*Carried](m.Entity()) == nil {
			return m
		}
	}
	return nil
}

// forget ends all that has been played, before a restart or a saved game.
func (t *session) forget() error {
	t.scene.Clear()
	j := t.edit()
	j.places, j.current = nil, 0
	t.game.SetClock(0)
	if err := sound.Forget(t.game); err != nil {
		return err
	}
	return t.game.ChangeState(func(s *play.State) { s.Values, s.Pausers, s.Scale, s.FastForward = field.Value{}, nil, 1, 1 })
}

// restart carries out a request to restart.
func (t *session) restart() error {
	if err := t.forget(); err != nil {
		return err
	}
	model, err := t.model(t.scene.File)
	if err != nil {
		return err
	}
	places, _, err := instantiate(t.scene, model, true, 0)
	if err != nil {
		return err
	}
	tilemap.Opened(t.scene)
	t.edit().places = places
	if err := t.chooseFirstLevel(); err != nil {
		return err
	}
	return t.start(nil)
}

// chooseFirstLevel leaves only one level of the first scene in play, if that is a world. A world with nothing carried and
// no door has no way from level to level, so it plays as a whole.
func (t *session) chooseFirstLevel() error {
	s := t.scene
	if len(t.places()) == 1 || len(scene.AllIncludingOff[*Carried](s))+len(scene.AllIncludingOff[*Door](s)) == 0 {
		return nil
	}
	first := t.levelToEnter(0, nil)
	if first == 0 {
		return nil
	}
	t.edit().current = first
	_, err := t.switchTo(first, nil)
	err = errors.Join(err, t.borrowCamera())
	t.followMap()
	return err
}
