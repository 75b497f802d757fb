package travel

import (
	"slices"

	"tilewright/world/field/wire"
	"tilewright/world/game/savegame"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// System opens doors, crosses the edges of levels, and carries out the requests that are due.
var System = play.System{Name: "Scenes", Begin: begin, Start: startDoors, Step: step, WhilePaused: true, Scenes: scenes{}}

// begin makes the places of the first scene.
func begin(g *play.Game) error {
	t := sessionOf(g)
	s := t.scene
	t.files = newFiles()
	slots, err := readSlots(g.SaveStore())
	if err != nil {
		g.Print(play.Warning, err.Error())
	}
	last := s.IDCounters().LastBeforePlay
	*t.edit() = journey{places: placesIn(s.File, s.Roots(), 0, func(e *scene.Entity) bool { return e.ID() <= last }), slots: slots}
	if err := t.chooseFirstLevel(); err != nil {
		return err
	}
	j := t.edit()
	for i := range j.places {
		j.places[i].started = t.inPlayWith(i, j.current)
	}
	return g.ChangeState(func(s *play.State) { s.Scene = t.current().file })
}

// startDoors notes who has arrived in a door, so that they do not go straight back through it.
func startDoors(g *play.Game) error {
	for _, door := range scene.All[*Door](g.Scene()) {
		door.noteVisitors(sessionOf(g).walking())
	}
	return nil
}

func step(g *play.Game) error {
	t := sessionOf(g)
	if doors := scene.All[*Door](t.scene); len(doors) > 0 && !g.Held() {
		walkers := t.walking()
		for i := 0; i < len(doors) && !g.Leaving(); i++ {
			if err := doors[i].step(g, walkers); err != nil {
				return err
			}
		}
	}
	if !g.Leaving() {
		if err := t.crossEdges(); err != nil {
			return err
		}
	}
	return t.carryOutRequests()
}

// carryOutRequests carries out those that are due, in order. What a new scene asks for as it starts waits for the next step.
func (t *session) carryOutRequests() error {
	g := t.game
	waiting := g.State().Requests
	if len(waiting) == 0 { // Most steps return here, and so do not allocate the closure isDue.
		return nil
	}
	isDue := func(r play.Request) bool { return r.Due <= t.scene.Steps }
	if !slices.ContainsFunc(waiting, isDue) {
		return nil
	}
	if err := g.ChangeState(func(s *play.State) { s.Requests = slices.DeleteFunc(slices.Clone(waiting), isDue) }); err != nil {
		return err
	}
	for _, r := range waiting {
		if !isDue(r) {
			continue
		}
		if err := t.carryOut(r); err != nil {
			return err
		}
	}
	return nil
}

func (t *session) carryOut(r play.Request) error {
	g := t.game
	if r.ChangesScene() {
		// These come first, so that the new scene can pause or fade in its own way as it starts.
		err := g.ChangeState(func(s *play.State) {
			s.Pausers = slices.DeleteFunc(slices.Clone(s.Pausers), func(p play.Pauser) bool { return p.Entity == 0 })
			if r.Action != play.Load && r.Fade == 0 {
				s.Fade = play.Fade{}
			}
		})
		if err == nil && r.Fade > 0 {
			err = g.Fade(0, r.Fade, play.Black)
		}
		if err != nil {
			return err
		}
	}
	switch r.Action {
	case play.Load:
		return t.goTo(r)
	case play.Restart:
		return t.restart()
	case play.Save:
		return t.save(r.Slot)
	case play.Continue:
		return t.resume(r.Slot)
	case play.Quit:
		return g.ChangeState(func(s *play.State) { s.EndedAt = t.scene.Steps })
	}
	return nil
}

// scenes implements play.Scenes.
type scenes struct{}

func (scenes) Check(g *play.Game, r play.Request) (err error) {
	switch t := sessionOf(g); r.Action {
	case play.Load:
		err = t.checkLoad(r)
	case play.Save:
		err = t.checkSave(r.Slot)
	case play.Continue:
		if !g.Stepping() || indexOfSlot(t.state.Now.slots, r.Slot) < 0 { // The game's own code hears of a damaged one from resume.
			err = t.checkContinue(r.Slot)
		}
	}
	return err
}

func (scenes) HasSave(g *play.Game, name string) bool {
	t := sessionOf(g)
	slots := t.state.Now.slots
	if !g.Playing() {
		slots, _ = readSlots(g.SaveStore()) // What cannot be listed cannot be continued.
	}
	return indexOfSlot(slots, name) >= 0
}

func (scenes) FolderOf(g *play.Game, e *scene.Entity) string {
	t := sessionOf(g)
	if !t.inSeveralFolders || len(t.places()) == 0 {
		return t.scene.Dir
	}
	if t.foldersFor != t.scene.Structure() {
		t.folders, t.foldersFor = map[scene.ID]string{}, t.scene.Structure()
	}
	if t.folders[e.ID()] == "" {
		i := slices.IndexFunc(t.places(), func(p place) bool {
			return slices.ContainsFunc(p.origins, func(o savegame.Origin) bool { return o.Entity == e.ID() })
		})
		if i < 0 {
			i = t.state.Now.current
		}
		t.folders[e.ID()] = t.folderOf(t.places()[i])
	}
	return t.folders[e.ID()]
}

func (scenes) Attach(g *play.Game) {
	t := sessionOf(g)
	t.networked = true
	delete(t.models, t.scene.File)
	delete(t.untouched, t.scene.File)
}

func (scenes) WriteState(g *play.Game, w *wire.Writer) { wire.Put(w, sessionOf(g).state.Now) }

func (scenes) ReadState(g *play.Game, r *wire.Reader) {
	t, j := sessionOf(g), wire.Get[journey](r)
	inRange := func(i int) bool { return i >= 0 && i < len(j.places) }
	if !r.Check(inRange(j.current) && !slices.ContainsFunc(j.places, func(p place) bool { return !inRange(p.main) })) {
		return
	}
	*t.edit() = j
	for i, p := range j.places {
		if p.main != i || p.file == t.scene.File {
			continue
		}
		model, err := t.model(p.file)
		if err != nil {
			r.Fail(err)
			return
		}
		t.adoptTilesets(model)
	}
}
