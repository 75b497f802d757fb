package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// ExportMap exports the scene for another engine, in the format that the name says.
func (ed *Editor) ExportMap(path field.Path, embedTilesets bool) error {
	if ed.Game.Playing() {
		return errors.New("stop the game before exporting, because playing has changed the scene")
	}
	err := disk.TransactContext(ed.Scene.WorkContext(), func(tx *disk.Transaction) error {
		return ed.stageExport(tx, format.Export{Path: string(path), EmbedTilesets: embedTilesets})
	})
	if unsaved := ed.Scene.Art.UnsavedImages(); err == nil && len(unsaved) > 0 {
		ed.Log.Warn([]string{fmt.Sprintf("The export uses %s, which has unsaved drawing on it. Save, so that other engines see your changes.", filepath.Base(string(unsaved[0])))})
	}
	return err
}

func (ed *Editor) stageExport(tx *disk.Transaction, export format.Export) error {
	for _, t := range ed.tabs {
		export.Open = append(export.Open, t.file)
	}
	notes, err := ed.file.Export(tx, export)
	tx.OnCommit(func() { ed.Log.Warn(notes) })
	return err
}

// stageExports stages the exports that the project lists for the file that the scene is being saved to.
func (ed *Editor) stageExports(tx *disk.Transaction, scenePath string) error {
	for _, export := range ed.exportsOf(scenePath) {
		if err := ed.stageExport(tx, export); err != nil {
			return fmt.Errorf("%w; nothing was saved, since every save exports there (File → Export Map can stop that)", err)
		}
	}
	return nil
}

func (ed *Editor) exportsOf(scenePath string) (exports []format.Export) {
	for _, listed := range ed.Project.Settings.MapExports {
		if ed.inProject(listed.Scene) == scenePath {
			exports = append(exports, format.Export{Path: ed.inProject(listed.To), EmbedTilesets: listed.EmbedTilesets})
		}
	}
	return exports
}

func (ed *Editor) inProject(written string) string {
	path, _ := field.Context{Dir: ed.Project.Dir}.Resolve(written) // Only a confined context fails.
	return string(path)
}

// ExportsOnSave lists the files that saving the scene exports.
func (ed *Editor) ExportsOnSave() (paths []string) {
	for _, export := range ed.exportsOf(ed.Path()) {
		paths = append(paths, export.Path)
	}
	return paths
}

// ExportOnSave has every save of the scene export it to a file too.
func (ed *Editor) ExportOnSave(path field.Path, embedTilesets bool) error {
	if ed.Path() == "" {
		return errors.New("save the scene first, so that the project file can refer to it")
	}
	if err := format.CheckExport(string(path)); err != nil {
		return err
	}
	folder := field.Context{Dir: ed.Project.Dir}
	added := project.MapExport{Scene: folder.Relative(field.Path(ed.Path())), To: folder.Relative(path), EmbedTilesets: embedTilesets}
	if slices.Contains(ed.Project.Settings.MapExports, added) {
		return nil
	}
	// A file has one scene, so that two scenes cannot take turns to replace it.
	ed.setMapExports("Export on Save", append(ed.mapExportsExcept(path), added))
	return nil
}

// StopExportOnSave takes back ExportOnSave.
func (ed *Editor) StopExportOnSave(path field.Path) error {
	if !slices.Contains(ed.ExportsOnSave(), string(path)) {
		return disk.WithPath(string(path), errors.New("saving the scene does not export to this file"))
	}
	ed.setMapExports("Stop Exporting on Save", ed.mapExportsExcept(path))
	return nil
}

func (ed *Editor) mapExportsExcept(path field.Path) []project.MapExport {
	return slices.DeleteFunc(slices.Clone(ed.Project.Settings.MapExports), func(x project.MapExport) bool { return ed.inProject(x.To) == string(path) })
}

func (ed *Editor) setMapExports(label string, exports []project.MapExport) {
	next := *ed.Project.Settings
	next.MapExports = exports
	scene.Assign(ed.Scene, label, &ed.Project.Settings, &next)
}
