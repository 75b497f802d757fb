package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/editor/journal"
	"tilewright/world/editor/worlds"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Tab is one open scene, with its own history, selection, view, brush and journal.
type Tab struct {
	serial int
	// Sample marks an example scene that the user did not ask for. While it is unchanged, opening a file replaces it.
	Sample bool

	game *play.Game
	file *format.File
	// origin records the scene's files as they were when they were last opened or saved here.
	origin  journal.Origin
	journal *journal.Journal
	// outdated lists the files that changed on disk while edits to them were waiting in a journal to be recovered.
	outdated []string
	selection
	// lastTileLayer and lastObjectLayer are the layers that were worked on last, for the tools to go back to.
	lastTileLayer, lastObjectLayer scene.ID
	fileChanges
	worldView
	// savedView is the Scene view as it was when the tab went to the background.
	savedView SceneView
}

// front lets the Editor embed the tab that is in front without exporting the field.
type front = Tab

var _ = field.Declare[*Tab]("Tab", "One of Editor.Tabs.",
	field.Method("Title", "The name of its file, or Untitled."),
	field.Method("Path", "Its file, or an empty text."),
	field.Method("Modified", "Whether it has changes that are not saved."),
	field.Method("Playing", "Whether its game has been started. A game with no other players is paused when its tab leaves the front."),
)

var tabMembers = []*field.Member{
	field.Method("Tabs", "The open scenes, from the left. All other commands work on the one in front."),
	field.Method("TabIndex", "The place among Tabs of the one in front, from 0."),
	field.Method("NewTab()", "Starts an empty scene in a tab of its own."),
	field.Method("OpenTab(path, level=None)", "Opens a file in a new tab, or switches to its tab if it is already open. It replaces a new scene that has no file and no changes."),
	field.Method("ShowTab(index)", "Brings a tab to the front."),
	field.Method("MoveTab(index, to)", "Gives a tab another place in the strip."),
	field.Method("CloseTab(discard=False)", "Closes the tab in front. It fails if that has changes that are not saved, unless they are to be discarded."),
	field.Method("SaveAll()", "Saves every tab that has changes."),
}

// Serial is a number that no other tab of the editor has had.
func (t *Tab) Serial() int { return t.serial }

// Game plays the tab's scene.
func (t *Tab) Game() *play.Game { return t.game }

// Holds says whether a scene is this tab's scene.
func (t *Tab) Holds(s *scene.Scene) bool { return t.game.Scene() == s }

// Path is the scene's file, absolute, or "" if it has none yet.
func (t *Tab) Path() string { return t.origin.Path }

// Title is the file's name, for the window.
func (t *Tab) Title() string { return t.file.Title(t.Path()) }

// File is what was read along with the scene.
func (t *Tab) File() *format.File { return t.file }

// Modified says whether closing now would lose changes.
func (t *Tab) Modified() bool {
	return t.game.Scene().History.Modified() || t.game.OutsideChanges() > 0
}

// Playing says whether the tab's game has been started.
func (t *Tab) Playing() bool { return t.game.Playing() }

// Replaceable says whether the tab has nothing worth keeping, so that a file that is opened takes its place.
func (t *Tab) Replaceable() bool {
	return (t.Sample || t.Path() == "") && !t.Modified() && !t.Playing() && t.game.Scene().History.Steps().Last == 0
}

// Tabs lists the open scenes. The slice must not be changed.
func (ed *Editor) Tabs() []*Tab { return ed.tabs }

// Front is the tab that the editor works on.
func (ed *Editor) Front() *Tab { return ed.front }

// TabIndex is the index in Tabs of the tab in front.
func (ed *Editor) TabIndex() int { return slices.Index(ed.tabs, ed.front) }

// TabWith returns the index of the tab that has a file open, or -1. With the level "", any level of the file matches.
func (ed *Editor) TabWith(path, level string) int {
	absolute, err := filepath.Abs(path)
	if path == "" || err != nil {
		return -1
	}
	has := func(t *Tab) bool { return t.has(absolute) && (level == "" || level == t.file.Level) }
	if has(ed.front) {
		return ed.TabIndex()
	}
	return slices.IndexFunc(ed.tabs, has)
}

func (t *Tab) has(absolute string) bool {
	return t.Path() != "" && disk.ResolveLinks(t.Path()) == disk.ResolveLinks(absolute)
}

// addTab makes a tab for a scene and brings it to the front. It goes beside the tab that was in front, or replaces it.
func (ed *Editor) addTab(opened *LoadedScene, beside bool) (err error) {
	s, old := opened.file.Scene, ed.front
	if opened.origin.Path == "" && opened.work == nil { // A new scene has yet to read its project.
		_, err = format.OpenProject(s)
	}
	if err == nil && beside {
		err = ed.canSwitch()
	} else if err == nil && old != nil {
		err = ed.Game.Stop(false)
	}
	var resumed *journal.Journal
	if err == nil && opened.work != nil {
		resumed, err = opened.work.Resume()
	}
	if err != nil {
		return err
	}
	ed.lastSerial++
	next := &Tab{serial: ed.lastSerial, game: game.New(s, s.Project()), file: opened.file, origin: opened.origin, outdated: opened.outdated}
	next.game.Log, next.game.OpenSaves = &ed.Log, ed.openSaves
	if opened.file.IsWorld() {
		worlds.KeepInStep(opened.file)
	}
	if at := ed.TabIndex(); beside || old == nil {
		ed.saveBackgroundState()
		ed.tabs = slices.Insert(slices.Clone(ed.tabs), at+1, next)
		ed.hadTabs = beside
	} else {
		ed.tabs = slices.Replace(slices.Clone(ed.tabs), at, at+1, next)
		next.journal = old.journal
	}
	ed.setFront(next)
	ed.SceneView.reset()
	ed.changeJournal(next, resumed)
	return nil
}

func (ed *Editor) canSwitch() error {
	if ed.Scene.Editing() || ed.Game.Stepping() {
		return errors.New("tabs cannot change in the middle of an edit or a step of the game")
	}
	return nil
}

// saveBackgroundState gets the tab in front ready to go to the background, where nothing runs.
func (ed *Editor) saveBackgroundState() {
	if ed.front == nil {
		return
	}
	ed.SceneView.EndDrag()
	if ed.Playing() && ed.Game.Link() == nil { // Other players do not wait.
		ed.Game.SetPaused(true)
	}
	ed.savedView = *ed.SceneView
	ed.recordFileStates()
}

func (ed *Editor) setFront(t *Tab) {
	ed.front, ed.Game, ed.Scene, ed.Project = t, t.game, t.game.Scene(), t.game.Project()
	ed.batch.join(t)
}

// bringToFront brings a tab back from the background, with its view, and reloads the files that changed meanwhile.
func (ed *Editor) bringToFront(t *Tab) {
	ed.setFront(t)
	v := ed.SceneView
	v.Painter, v.View, v.framing, v.DrawBelts = t.savedView.Painter, t.savedView.View.Resized(v.View.Size), t.savedView.framing, t.savedView.DrawBelts
	ed.reloadBackgroundChanges()
}

func (ed *Editor) checkTab(index int) error {
	if index < 0 || index >= len(ed.tabs) {
		return fmt.Errorf("the tabs are 0 to %d, not %d", len(ed.tabs)-1, index)
	}
	return nil
}

// ShowTab brings a tab to the front.
func (ed *Editor) ShowTab(index int) error {
	if err := ed.checkTab(index); err != nil || ed.tabs[index] == ed.front {
		return err
	}
	if err := ed.canSwitch(); err != nil {
		return err
	}
	ed.saveBackgroundState()
	ed.bringToFront(ed.tabs[index])
	return nil
}

// MoveTab moves a tab to another index.
func (ed *Editor) MoveTab(index, to int) error {
	if err := errors.Join(ed.checkTab(index), ed.checkTab(to)); err != nil {
		return err
	}
	ed.tabs = slices.Insert(slices.Delete(slices.Clone(ed.tabs), index, index+1), to, ed.tabs[index])
	return nil
}

// NewTab starts an empty scene beside the one in front, in the same folder.
func (ed *Editor) NewTab() error { return ed.addTab(Empty(ed.Scene.Dir), true) }

// OpenTab opens a file in a tab of its own, or goes to the tab that has it.
func (ed *Editor) OpenTab(path field.Path, level string) error {
	if at := ed.TabWith(string(path), level); at >= 0 {
		return ed.ShowTab(at)
	}
	opened, err := Read(ed.Scene.WorkContext(), path, level)
	if err != nil {
		return err
	}
	if err := ed.ShowBeside(opened); err != nil {
		return err
	}
	return ed.World.LoadAll()
}

// ShowBeside is like Show, but gives the scene a new tab unless the tab in front is Replaceable.
func (ed *Editor) ShowBeside(opened *LoadedScene) error { return ed.show(opened, !ed.Replaceable()) }

// CloseTab closes the tab in front. Closing the last tab leaves an empty scene.
func (ed *Editor) CloseTab(discard bool) error {
	if ed.Modified() && !discard {
		return fmt.Errorf("%s has changes that are not saved; save or undo them first", ed.Title())
	}
	if len(ed.tabs) == 1 {
		return ed.NewScene()
	}
	if err := ed.canSwitch(); err != nil {
		return err
	}
	ed.SceneView.EndDrag()
	ed.Log.Report(ed.Game.Stop(false))
	ed.closeJournal(ed.front)
	at := ed.TabIndex()
	ed.tabs = slices.Delete(slices.Clone(ed.tabs), at, at+1)
	ed.bringToFront(ed.tabs[min(at, len(ed.tabs)-1)])
	return nil
}

// SaveAll saves every tab that has changes. If one tab cannot be saved, the others still are.
func (ed *Editor) SaveAll() (err error) {
	first := ed.TabIndex()
	for i, t := range ed.tabs {
		if !t.Modified() {
			continue
		}
		failure := ed.ShowTab(i)
		if failure == nil {
			failure = ed.Save("")
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", t.Title(), failure))
		}
	}
	return errors.Join(err, ed.ShowTab(first))
}
