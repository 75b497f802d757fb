package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/scene"
)

// Action is something that a button, a Sequence or an event can do to the whole game.
type Action uint8

// The actions.
const (
	NoAction Action = iota
	Load
	Restart
	Quit
	Save
	Continue
	Pause
	Resume
	TogglePause
)

// Options implements field.Chooser.
func (Action) Options() []string {
	return []string{"None", "Load", "Restart", "Quit", "Save", "Continue", "Pause", "Resume", "TogglePause"}
}

// maxRequests limits the requests that can wait at once.
const maxRequests = 256

// Request asks for an Action. Only the fields that the action needs are read.
type Request struct {
	Action Action
	// File is the scene or level to load, and At is the name of the entity in it that carried entities go to.
	File field.Path
	At   string
	// To, if set, stands in for File and At. It is an entity in any scene, or the id of a link to one.
	To scene.ID
	// Walker, if set, goes to the point of arrival too, if it is in play there.
	Walker scene.ID
	// Slot is the saved game's name.
	Slot string
	// Fade is the seconds that the screen takes to fade out before a change of scene, and again to fade in after it.
	Fade fixed.Num
	// Due is the step at whose end it is carried out. Request sets it.
	Due int
}

// ChangesScene reports whether the request takes the game out of the scene in play.
func (r Request) ChangesScene() bool {
	return r.Action == Load || r.Action == Restart || r.Action == Continue
}

// Scenes is the feature that carries out requests. A System offers it.
type Scenes interface {
	// Check returns an error if a request could not be carried out.
	Check(g *Game, r Request) error
	// HasSave reports whether a slot holds a saved game.
	HasSave(g *Game, slot string) bool
	// FolderOf is the folder of the scene that an entity came from, or else of the scene in play.
	FolderOf(g *Game, e *scene.Entity) string
	// Attach says that the game is now a network game.
	Attach(g *Game)
	// WriteState and ReadState copy the feature's own state to a player who joins.
	WriteState(g *Game, w *wire.Writer)
	ReadState(g *Game, r *wire.Reader)
}

// Request asks for an action. A pause takes effect at once, and all else at the end of a step: the running one, or else
// the next, or the last of its fade. While one change of scene waits, another is ignored, and a save waits for the arrival.
func (g *Game) Request(r Request) error {
	waiting := g.state.Now.Requests
	switch {
	case r.Action == NoAction:
		return nil
	case !g.playing:
		return errNotPlaying
	case r.Action == Resume, r.Action == TogglePause && g.PlayPaused():
		return g.ResumePlay(nil)
	case r.Action == Pause, r.Action == TogglePause:
		return g.PausePlay(nil)
	case g.scenes == nil:
		return errors.New("this game has no system for scenes")
	case len(waiting) >= maxRequests:
		return fmt.Errorf("at most %d loads and saves can wait for one step", maxRequests)
	}
	steps, err := FadeSteps(r.Fade)
	if err == nil {
		err = g.scenes.Check(g, r)
	}
	if err != nil || r.ChangesScene() && g.Leaving() {
		return err
	}
	r.Due = g.scene.Steps
	if load := slices.IndexFunc(waiting, func(other Request) bool { return other.Action == Load }); r.Action == Save && load >= 0 {
		r.Due = waiting[load].Due // A saved game has no place for a change of scene that is half done.
	}
	if r.ChangesScene() && steps > 0 {
		r.Due += steps
		if err := g.Fade(fixed.One, r.Fade, Black); err != nil {
			return err
		}
	}
	return g.ChangeState(func(s *State) { s.Requests = append(slices.Clip(s.Requests), r) })
}

// Leaving reports whether a change of scene is waiting.
func (g *Game) Leaving() bool { return slices.ContainsFunc(g.state.Now.Requests, Request.ChangesScene) }

// Load goes to a scene, a map or a level, given by its path from the project folder. Carried entities go to the entity
// that at names.
func (g *Game) Load(path, at string, fade fixed.Num) error {
	context := g.scene.Context()
	context.Dir, context.Within, context.Redirect = g.project.Dir, g.project.Dir, g.FileNoter()
	file, err := context.Resolve(path)
	if err != nil {
		return err
	}
	return g.Request(Request{Action: Load, File: file, At: at, Fade: fade})
}

// Restart begins the game again, in its first scene. Saved games stay.
func (g *Game) Restart(fade fixed.Num) error { return g.Request(Request{Action: Restart, Fade: fade}) }

// Quit ends the game. A player's window closes, and the editor stops playing.
func (g *Game) Quit() error { return g.Request(Request{Action: Quit}) }

// Ended reports whether the game has quit. It has then stopped, unless that would lose changes from outside it, or it is
// Disposable or a network game. Further steps do nothing.
func (g *Game) Ended() bool {
	if !g.playing {
		return g.ended
	}
	at := g.state.Now.EndedAt
	return at > 0 && (g.lockstep == nil || g.lockstep.final >= at) // A step that ran on a guess may yet be taken back.
}

// Save saves the game in a slot.
func (g *Game) Save(slot string) error { return g.Request(Request{Action: Save, Slot: slot}) }

// Continue goes on from the game that was saved in a slot.
func (g *Game) Continue(slot string, fade fixed.Num) error {
	return g.Request(Request{Action: Continue, Slot: slot, Fade: fade})
}

// HasSave reports whether a slot holds a saved game.
func (g *Game) HasSave(slot string) bool { return g.scenes != nil && g.scenes.HasSave(g, slot) }

// ScenePath is the path, from the project folder, of the scene or level in play.
func (g *Game) ScenePath() string { return g.relative(cmp.Or(g.state.Now.Scene, g.scene.File)) }

// FolderOf is the folder that the paths in an entity's script start from.
func (g *Game) FolderOf(e *scene.Entity) string {
	if g.scenes == nil {
		return g.scene.Dir
	}
	return g.scenes.FolderOf(g, e)
}

// SaveStore returns where the game's saves are kept, or nil if they last only until it stops.
func (g *Game) SaveStore() SaveStore {
	if g.OpenSaves == nil {
		return nil
	}
	return g.OpenSaves(g.scene)
}

func (g *Game) relative(file field.Path) string {
	return field.Context{Dir: g.project.Dir}.Relative(file)
}
