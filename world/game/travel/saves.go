package travel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/savegame"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// maxSlots is set above real use.
const maxSlots = 1000

// FailedMessage is sent, with the slot, when the game asks to continue from a saved game that cannot be used.
const FailedMessage = "ContinueFailed"

// slot is a saved game. The slots are read when play begins and are play state from then on, so HasSave and Continue
// give the same in a replay, and on every machine of a network game.
type slot struct {
	name string
	data []byte
	// problem says why the data could not be read, or is "".
	problem string
	// stored means that it is from before this play, so it may be damaged or from a later version.
	stored bool
}

// slotName is the form in which a slot's name is compared and stored. Letter case does not count, as on some file systems.
func slotName(typed string) string { return strings.ToLower(disk.NormalName(typed)) }

func indexOfSlot(slots []slot, name string) int {
	name = slotName(name)
	return slices.IndexFunc(slots, func(s slot) bool { return s.name == name })
}

func readSlots(store play.SaveStore) (slots []slot, err error) {
	if store == nil {
		return nil, nil
	}
	names, err := store.Slots()
	if err != nil {
		return nil, fmt.Errorf("the saved games cannot be listed: %w", err)
	}
	for _, name := range names {
		read := slot{name: slotName(name), stored: true}
		if read.data, err = store.Read(name); err != nil {
			if fault, inFile := errors.AsType[*disk.FileError](err); inFile {
				err = fault.Err // Slots are sent to other players, who need not learn the path.
			}
			read.problem = err.Error()
		}
		slots = append(slots, read)
	}
	return slots, nil
}

// untouchedFile is a file's entities as they are before any play, and its places.
type untouchedFile struct {
	scene  *scene.Scene
	places []place
}

func (t *session) untouchedFile(file field.Path) (untouchedFile, error) {
	if known, found := t.untouched[file]; found {
		return known, nil
	}
	model, err := t.model(file)
	if err != nil {
		return untouchedFile{}, err
	}
	made := untouchedFile{scene: t.emptyScene(model.Dir)}
	if made.places, _, err = instantiate(made.scene, model, true, 0); err == nil {
		t.untouched[file] = made
	}
	return made, err
}

func (t *session) checkSave(name string) error {
	if _, err := disk.EncodeName(slotName(name)); err != nil {
		return fmt.Errorf("%.40q cannot name a saved game: %w", name, err)
	}
	if slots := t.state.Now.slots; len(slots) >= maxSlots && indexOfSlot(slots, name) < 0 {
		return fmt.Errorf("a game has at most %d slots", maxSlots)
	}
	return nil
}

// describe lists the places for package savegame.
func (t *session) describe() savegame.Game {
	g := savegame.Game{Scene: t.scene, Current: t.state.Now.current, Clock: t.scene.Clock, Values: t.game.Values(), Pausers: t.game.State().Pausers}
	for _, p := range t.places() {
		described := savegame.Place{File: p.file, Main: t.places()[p.main].file, Started: p.started, Origins: p.origins}
		if holder := t.scene.Entity(p.level); holder != nil {
			described.Corner = holder.Position()
		}
		g.Places = append(g.Places, described)
	}
	return g
}

// save carries out a request to save.
func (t *session) save(name string) error {
	game := t.describe()
	game.PlaceOf, game.Sound = t.owners(), sound.Save(t.game)
	for i := range game.Places {
		p := &game.Places[i]
		file, err := t.untouchedFile(p.Main)
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(file.places, func(other place) bool { return other.file == p.File }); at >= 0 {
			p.Untouched, p.UntouchedOrigins = file.scene, file.places[at].origins
		}
	}
	data := disk.FormatJSON(savegame.Encode(game))
	if len(data) > savegame.MaxBytes {
		return savegame.ErrTooLarge
	}
	name = slotName(name)
	old := indexOfSlot(t.state.Now.slots, name)
	keepOld := old >= 0 && t.state.Now.slots[old].stored && t.checkContinue(name) != nil
	j := t.edit()
	j.slots = append(slices.DeleteFunc(slices.Clone(j.slots), func(s slot) bool { return s.name == name }), slot{name: name, data: data})
	return t.scene.AfterStep(func() error { return t.write(name, data, keepOld) })
}

// write stores a saved game. With keepOld, the one in its slot is set aside first. In a network game the slots are the
// host's, so a guest's own are left alone.
func (t *session) write(name string, data []byte, keepOld bool) (err error) {
	g := t.game
	store := g.SaveStore()
	if store == nil || g.LocalPlayer() != 1 {
		return nil
	}
	if keepOld || slices.Contains(t.notSetAside, name) {
		t.notSetAside = slices.DeleteFunc(t.notSetAside, func(other string) bool { return other == name })
		if err = store.SetAside(name); err != nil {
			t.notSetAside = append(t.notSetAside, name)
		}
	}
	if err == nil {
		err = store.Write(name, data)
	}
	if err == nil {
		return nil
	}
	err = fmt.Errorf("the game could not be saved: %w", err)
	if g.Disposable || g.Link() != nil { // An error would end the game, and lose the very progress that was to be saved.
		g.Print(play.Failure, err.Error())
		return nil
	}
	return err
}

// read parses a slot.
func (t *session) read(name string) (*savegame.Save, error) {
	slots := t.state.Now.slots
	i := indexOfSlot(slots, name)
	if i < 0 {
		return nil, fmt.Errorf("no game has been saved as %.40q", name)
	}
	where := fmt.Sprintf("the saved game %.40q", name)
	if store := t.game.SaveStore(); store != nil && !t.networked {
		where = store.Describe(slots[i].name)
	}
	if slots[i].problem != "" {
		return nil, fmt.Errorf("%s: %s", where, slots[i].problem)
	}
	return savegame.Parse(where, slots[i].data, t.scene)
}

// checkContinue returns an error if a slot is empty or damaged, or was saved in a scene that the game no longer has.
func (t *session) checkContinue(name string) error {
	save, err := t.read(name)
	if err != nil {
		return err
	}
	current := save.Places[save.Current]
	file, err := t.untouchedFile(current.Main)
	if err == nil && !slices.ContainsFunc(file.places, func(p place) bool { return p.file == current.File }) {
		err = errors.New("its world no longer has that level")
	}
	if err != nil {
		return fmt.Errorf("%.40q was saved in %s, which cannot be opened: %w", name, t.name(current.File), err)
	}
	return nil
}

// resume carries out a request to continue. A saved game that cannot be used is no fault of the game's, which must not end
// over it, so the game goes on as it was and is told.
func (t *session) resume(name string) error {
	g, clock := t.game, t.scene.Clock
	var restored savegame.Result
	err := t.scene.Do("", func() (err error) {
		if err = t.checkContinue(name); err == nil {
			restored, err = t.restore(name)
		}
		return err
	})
	if err == nil {
		return t.start(restored.New)
	}
	g.SetClock(clock)
	t.printAfterStep(play.Failure, err.Error())
	return t.scene.Send(FailedMessage, field.TextOf(name))
}

// printAfterStep prints a line after the step, and not again in a replay.
func (t *session) printAfterStep(level play.LogLevel, text string) {
	_ = t.scene.AfterStep(func() error { t.game.Print(level, text); return nil }) // The function cannot fail.
}

// restore puts the game in the state of a slot.
func (t *session) restore(name string) (result savegame.Result, err error) {
	save, err := t.read(name)
	if err != nil {
		return result, err
	}
	if err := t.forget(); err != nil {
		return result, err
	}
	g, s := t.game, t.scene
	for _, p := range save.Places {
		if _, err := t.model(p.Main); err != nil {
			continue // The game no longer has this scene, so what happened in it does not matter.
		}
		if _, err := t.load(p.Main); err != nil {
			return result, err
		}
	}
	saved := save.Places[save.Current]
	current := slices.IndexFunc(t.places(), func(p place) bool { return p.file == saved.File && t.places()[p.main].file == saved.Main })
	if current < 0 {
		return result, fmt.Errorf("%.40q was saved in %s, which is now part of another world", name, t.name(saved.File))
	}
	t.edit().current = current
	// Entities move between places as the save is applied, so all are unparked for that, and then parked afresh.
	owner := t.owners()
	s.Unpark(slices.Clone(s.Parked()), 0)
	game := t.describe()
	result, err = save.Apply(game)
	if err != nil {
		return result, err
	}
	j := t.edit()
	for i := range j.places {
		j.places[i].parked, j.places[i].started = nil, result.Started[i]
	}
	t.park(slices.Clone(s.Roots()), func(root *scene.Entity) int {
		if i, moved := result.PlaceOf[root]; moved {
			return i
		}
		return owner(root)
	})
	if _, err := t.switchTo(current, nil); err != nil {
		return result, err
	}
	for _, warning := range result.Warnings {
		t.printAfterStep(play.Warning, warning)
	}
	g.SetClock(save.Clock)
	if err := g.ChangeState(func(s *play.State) { s.Values, s.Pausers = result.Values, result.Pausers }); err != nil {
		return result, err
	}
	return result, sound.Continue(g, save.Sound)
}
