// Package editor is the editor without its window. The window, scripts and agents all work through it, and so can a Go
// program. Nothing that it imports uses cgo.
//
// An [Editor] holds the open scenes, each in a [Tab], with the commands for files, undo and selected entities.
// [SceneView] has the camera and the painting commands, [Art] has the commands for maps and tilesets, and [Create]
// has the commands that make entities. [Objects] has the object tools' commands.
package editor

import (
	"context"
	"path/filepath"
	"slices"

	"tilewright/world/editor/griff"
	"tilewright/world/editor/journal"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Editor holds the open scenes, and works on the one in front. It is not safe for concurrent use.
// Scene, Project and Game are replaced when another scene is opened or comes to the front.
type Editor struct {
	Scene   *scene.Scene
	Project *project.Project
	Game    *play.Game

	SceneView *SceneView
	Art       *Art
	Create    *Create
	Objects   *Objects
	Types     *Types
	World     *World
	Window    Window
	Log       play.Log
	// Args are an editor script's arguments.
	Args []string
	// FollowsScenes is set by a caller that calls Reread whenever RereadDue is true, as the window does.
	FollowsScenes bool
	// JournalFolder, if set, is where the user's editors keep their journals, which show what files they have open.
	JournalFolder journal.Folder
	// openSaves is what KeepSavesWith was given.
	openSaves func(*scene.Scene) play.SaveStore

	*front
	tabs       []*Tab
	lastSerial int
	batch      *batch
	outlines   outlines
	// copiedEntities is the text that CopyEntities made last.
	copiedEntities []byte
	// journaling is true between StartJournal and CloseJournal.
	journaling bool
	// hadTabs is true once more than one scene has been open at the same time.
	hadTabs bool
}

var _ = field.Declare[*Editor]("Editor", "The scene in front. Outside play, each call that changes it is one undo step.",
	slices.Concat(editorMembers, entityClipboardMembers, exchangeEditorMembers, historyMembers, selectedEntityMembers, selectionMembers,
		newMapMembers, tabMembers)...)

var editorMembers = []*field.Member{
	field.Method("NewScene()", "Stops play and starts an empty scene in place of the one in front."),
	field.Method("NewWorld()", "Stops play and starts a world with no levels in place of the scene in front."),
	field.Method("NewScript(name, on=None)", "Writes a script from a short template, gives it to an entity if one is named, and returns its path. It never replaces a file."),
	field.Method("Open(path)", "Stops play and opens a scene or a map in place of the one in front."),
	field.Method("Save(path=None)", "Saves the scene, to another file if one is given. It fails if another program has changed a file that it would write, or another editor has the scene open."),
	field.Method("Overwrite(path=None)", "Saves even over another program's changes."),
	field.Method("Unseen", "What an engine will not see in the Tiled map that was saved last, a sentence to each."),
	field.Method("Undo()", "Takes back the last step."),
	field.Method("Redo()", "Makes the last undone step again."),
	field.Method("Batch(fn)", "Makes all that a function does one undo step, or none of it if it fails."),
	field.Method("Select(entity)", "Selects an entity, or with None nothing."),
	field.Method("Selected", "The selected entity, or of several the one picked last, or None."),
	field.Method("Duplicate()", "Copies the selected entities and selects the copies."),
	field.Method("Delete()", "Deletes the selected entities."),
	field.Method("Entities", "Every entity, in Hierarchy order."),
	field.Method("Modified", "Whether there are changes that are not saved."),
	field.Method("Args", "The arguments after -- on the command line."),
}

// New starts on an empty scene whose paths are relative to a folder until it has a file.
func New(dir string) (*Editor, error) {
	ed := new(Editor)
	ed.SceneView = &SceneView{editor: ed, Painter: paint.NewPainter(), ShowGrid: true}
	ed.Art, ed.Create = &Art{ed, griff.NewSettings()}, &Create{ed}
	ed.Objects = newObjects(ed)
	ed.Types = &Types{ed}
	ed.World = &World{editor: ed}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return ed, ed.addTab(Empty(dir), false)
}

// KeepSavesWith gives the editor's games a place for saved games. Without one, those last only until Stop.
func (ed *Editor) KeepSavesWith(open func(*scene.Scene) play.SaveStore) {
	ed.openSaves = open
	for _, tab := range ed.tabs {
		tab.game.OpenSaves = open
	}
}

// NewScene starts an empty scene in the same folder. Changes that were not saved are dropped.
func (ed *Editor) NewScene() error { return ed.addTab(Empty(ed.Scene.Dir), false) }

// LoadedScene is a scene that Read has read, which can be done on any goroutine. Show puts it in a tab.
type LoadedScene struct {
	file   *format.File
	origin journal.Origin
	// The remaining fields are set only for a scene that was recovered from a journal.
	work     *journal.Work
	outdated []string
}

// Empty returns a scene with no entities and no file. dir must be absolute.
func Empty(dir string) *LoadedScene {
	return &LoadedScene{file: &format.File{Scene: format.NewScene(dir)}}
}

// Read reads a file, or one of an LDtk project's levels or worlds. It leaves most levels of a large world unloaded.
func Read(ctx context.Context, path field.Path, level string) (*LoadedScene, error) {
	absolute, err := filepath.Abs(string(path))
	if err != nil {
		return nil, err
	}
	origin := originOf(absolute) // First, so that a change made while it is read is noticed.
	file, err := format.OpenLazily(ctx, string(path), level)
	return &LoadedScene{file: file, origin: origin}, err
}

// Open opens a file, selects its first tilemap and frames it. On an error the old scene stays.
func (ed *Editor) Open(path field.Path) error { return ed.OpenLevel(path, "") }

// OpenLevel is like Open, for one of an LDtk project's levels or worlds. Both load all the levels of a world.
func (ed *Editor) OpenLevel(path field.Path, level string) error {
	opened, err := Read(ed.Scene.WorkContext(), path, level)
	if err != nil {
		return err
	}
	if err := ed.Show(opened); err != nil {
		return err
	}
	return ed.World.LoadAll()
}

// Show makes a file that has been read the scene in front, in place of the scene that was there. It selects the first
// tilemap and frames it.
func (ed *Editor) Show(opened *LoadedScene) error { return ed.show(opened, false) }

func (ed *Editor) show(opened *LoadedScene, beside bool) error {
	if err := ed.addTab(opened, beside); err != nil {
		return err
	}
	if opened.work != nil {
		ed.recognizeOwnSave()
	}
	for e := range ed.Scene.Entities() {
		if scene.Get[*tilemap.Tilemap](e) != nil {
			ed.Select(e)
			break
		}
	}
	ed.SceneView.FrameSelection()
	ed.Log.Warn(opened.file.Notes)
	ed.warnOfResizes()
	return nil
}

// Check lists what cannot work in the scene, such as missing images.
func (ed *Editor) Check() []error { return ed.file.Check(ed.Title()) }

// Entities lists every entity in Hierarchy order.
func (ed *Editor) Entities() []*scene.Entity { return slices.Collect(ed.Scene.Entities()) }
