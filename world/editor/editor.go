// Package editor is the editor without its window: the open scene, the selection and every
// command. The window, scripts and agents all work through it, and so can a Go program.
// Nothing that it imports uses cgo.
package editor

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/journal"
	"tilewright/world/paint"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Editor holds one open scene. It is not safe for concurrent use. Scene, Project and Game
// are replaced when another scene is opened.
type Editor struct {
	Scene   *scene.Scene
	Project *project.Project
	Game    *play.Game

	SceneView *SceneView
	Art       *Art
	Create    *Create
	Window    Window
	Log       Log
	// Args are an editor script's arguments.
	Args []string

	file *format.File
	path string
	// stamp is the file's, as it was opened or saved here.
	stamp    disk.Stamp
	selected scene.ID
	safety
}

var _ = field.Declare[*Editor]("Editor", "The open scene. Outside play, each call that changes it is one undo step.",
	field.Method("NewScene()", "Stops play and starts an empty scene."),
	field.Method("Open(path)", "Stops play and opens a scene or a map."),
	field.Method("Save(path=None)", "Saves the scene, to another file if one is given. It fails if another program has changed a file that it would write, or another editor has the scene open."),
	field.Method("Overwrite(path=None)", "Saves even over another program's changes."),
	field.Method("Undo()", "Takes back the last step."),
	field.Method("Redo()", "Makes the last undone step again."),
	field.Method("Batch(fn)", "Makes all that a function does one undo step, or none of it if it fails."),
	field.Method("Select(entity)", "Selects an entity, or with None nothing."),
	field.Method("Selected", "The selected entity, or None."),
	field.Method("Duplicate()", "Copies the selected entity and selects the copy."),
	field.Method("Delete()", "Deletes the selected entity."),
	field.Method("Entities", "Every entity, in Hierarchy order."),
	field.Method("Modified", "Whether there are changes that are not saved."),
	field.Method("Args", "The arguments after -- on the command line."),
)

// New starts on an empty scene whose paths are relative to a folder until it has a file.
func New(dir string) (*Editor, error) {
	ed := new(Editor)
	ed.SceneView = &SceneView{editor: ed, Painter: paint.NewPainter(), ShowGrid: true}
	ed.Art, ed.Create = &Art{ed}, &Create{ed}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return ed, ed.adopt(&Opened{file: &format.File{Scene: scene.New(dir)}})
}

func (ed *Editor) adopt(opened *Opened) (err error) {
	s, shared := opened.file.Scene, opened.project
	if shared == nil {
		shared, err = project.Open(s.Dir)
	}
	if err == nil && ed.Game != nil {
		err = ed.Game.Stop(false)
	}
	var resumed *journal.Journal
	if err == nil && opened.work != nil {
		resumed, err = opened.work.Resume()
	}
	if err != nil {
		return err
	}
	ed.file, ed.path, ed.stamp, ed.outdated, ed.selected = opened.file, opened.path, opened.stamp, opened.outdated, 0
	ed.Scene, ed.Project, ed.Game = s, shared, play.New(s, shared)
	ed.SceneView.reset()
	ed.changeJournal(resumed)
	return nil
}

// NewScene starts an empty scene in the same folder. Changes that were not saved are dropped.
func (ed *Editor) NewScene() error {
	return ed.adopt(&Opened{file: &format.File{Scene: scene.New(ed.Scene.Dir)}})
}

// Opened is a scene that has been read, which any goroutine may do, and is ready for Show.
type Opened struct {
	file  *format.File
	path  string
	stamp disk.Stamp
	// The rest is set for recovered work.
	work     *journal.Work
	project  *project.Project
	outdated []string
}

// Read reads a file, or one of an LDtk project's levels or worlds.
func Read(path field.Path, level string) (*Opened, error) {
	absolute, err := filepath.Abs(string(path))
	if err != nil {
		return nil, err
	}
	stamp := disk.StampOf(absolute) // First, so that a change made while it is read is noticed.
	file, err := format.OpenLevel(string(path), level)
	return &Opened{file: file, path: absolute, stamp: stamp}, err
}

// Open opens a file, selects its first tilemap and frames it. On an error the old scene stays.
func (ed *Editor) Open(path field.Path) error { return ed.OpenLevel(path, "") }

// OpenLevel is Open for one of an LDtk project's levels or worlds.
func (ed *Editor) OpenLevel(path field.Path, level string) error {
	opened, err := Read(path, level)
	if err != nil {
		return err
	}
	return ed.Show(opened)
}

// Show is the rest of Open.
func (ed *Editor) Show(opened *Opened) error {
	if err := ed.adopt(opened); err != nil {
		return err
	}
	for e := range ed.Scene.Entities() {
		if scene.Get[*tilemap.Tilemap](e) != nil {
			ed.Select(e)
			break
		}
	}
	ed.SceneView.FrameSelection()
	for _, note := range opened.file.Notes {
		ed.Log.Print(note)
	}
	return nil
}

// Check lists what cannot work in the scene, such as missing images.
func (ed *Editor) Check() []error { return ed.file.Check(ed.Title()) }

// Path is the scene's file, absolute, or "" if it has none yet.
func (ed *Editor) Path() string { return ed.path }

// Title is the file's name, for the window.
func (ed *Editor) Title() string {
	if ed.path == "" {
		return "Untitled"
	}
	if ed.Imported() && ed.file.Level != "" {
		return filepath.Base(ed.path) + ": " + ed.file.Level
	}
	return filepath.Base(ed.path)
}

// ErrNoFile is Save's answer for a scene that needs a name first.
var ErrNoFile = errors.New("the scene has no file yet; give Save a path")

// Save writes the scene to a file, or with "" to its own, and the tileset and project files that were edited.
// It writes nothing if that would lose someone else's work, and gives a *Conflict.
func (ed *Editor) Save(path field.Path) error {
	if err := ed.conflict(cmp.Or(string(path), ed.path)); err != nil {
		return err
	}
	return ed.Overwrite(path)
}

// Overwrite is Save without its regard for others' work.
func (ed *Editor) Overwrite(path field.Path) error {
	if path == "" {
		path = field.Path(ed.path)
	}
	if path == "" {
		return ErrNoFile
	}
	if ed.Game.Playing() {
		return errors.New("stop the game before saving: the scene is as play has left it")
	}
	absolute, err := filepath.Abs(string(path))
	if err != nil {
		return disk.Blame(string(path), err)
	}
	ed.KeepWork() // So that a crash cannot leave a journal that is older than the file.
	if err := ed.file.Save(string(path)); err != nil {
		return err
	}
	ed.path, ed.Scene.Dir = absolute, filepath.Dir(absolute)
	ed.stamp = disk.StampOf(absolute)
	defer ed.changeJournal(nil)
	if err := errors.Join(ed.Scene.Art.SaveTilesets(), ed.Scene.SavePrefabs(), ed.saveProject()); err != nil {
		return err
	}
	ed.Scene.MarkSaved()
	ed.outdated = nil
	return nil
}

// saveProject follows the scene to its new folder. Settings that were edited come along.
func (ed *Editor) saveProject() error {
	if root := project.Root(ed.Scene.Dir); root != ed.Project.Dir {
		there, err := project.Open(root)
		if err != nil {
			return err
		}
		if ed.Project.Changed() {
			there.Settings = ed.Project.Settings
		}
		*ed.Project = *there
	}
	return ed.Project.Save()
}

// Modified says whether closing now would lose changes.
func (ed *Editor) Modified() bool { return ed.Scene.Modified() || ed.Game.OutsideChanges() > 0 }

// Undo takes back the last step, and says whether there was one. During play there is none: rewind instead.
func (ed *Editor) Undo() bool {
	ed.SceneView.LetGo()
	return ed.Scene.UndoStep()
}

// Redo makes the last undone step again, and says whether there was one.
func (ed *Editor) Redo() bool {
	ed.SceneView.LetGo()
	return ed.Scene.RedoStep()
}

// Batch makes all that a function does one undo step, or none of it if it fails.
func (ed *Editor) Batch(work func() error) error { return ed.Scene.Begin("Script").Gather(work) }

// Entities lists every entity in Hierarchy order.
func (ed *Editor) Entities() []*scene.Entity { return slices.Collect(ed.Scene.Entities()) }

// Selected is the selected entity, or nil.
func (ed *Editor) Selected() *scene.Entity { return ed.Scene.Entity(ed.selected) }

// Select selects an entity, or with nil nothing.
func (ed *Editor) Select(e *scene.Entity) {
	if e != ed.Selected() {
		ed.SceneView.Painter.LetGo()
	}
	if ed.selected = 0; e != nil {
		ed.selected = e.ID()
	}
}

// Tilemap is the selected entity's, or nil.
func (ed *Editor) Tilemap() *tilemap.Tilemap { return scene.Get[*tilemap.Tilemap](ed.Selected()) }

var (
	errNoSelection = errors.New("nothing is selected")
	errNoTilemap   = errors.New("select a tilemap first")
)

// Duplicate copies the selected entity and selects the copy.
func (ed *Editor) Duplicate() (*scene.Entity, error) {
	if ed.Selected() == nil {
		return nil, errNoSelection
	}
	twin, err := ed.Selected().Duplicate()
	if err != nil {
		return nil, err
	}
	ed.Select(twin)
	return twin, nil
}

// Delete deletes the selected entity. Undo brings it back selected.
func (ed *Editor) Delete() error {
	if ed.Selected() == nil {
		return errNoSelection
	}
	ed.Selected().Destroy()
	return nil
}
