package editor

import (
	"cmp"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/csvfile"
	"tilewright/world/tilemap/artfiles"
)

var exchangeEditorMembers = []*field.Member{
	field.Method("OpenLevel(path, level)", "Stops play and opens one of an LDtk project's levels, or a world with all of its levels."),
	field.Method("Levels", "The names of the levels, and then of the worlds, in the LDtk project that was opened."),
	field.Method("ExportMap(path, embedTilesets=False)", "Exports the map for another engine, by the name's ending: .lua, .tscn, .phaser.json or .layers.json. embedTilesets copies tilesets that have files of their own into a .lua export."),
	field.Method("ExportOnSave(path, embedTilesets=False)", "Has every save of this scene export the map too, as ExportMap does. The project file stores this."),
	field.Method("StopExportOnSave(path)", "Stops an export that ExportOnSave set up."),
	field.Method("ExportsOnSave", "The files that saving this scene exports."),
}

var exchangeArtMembers = []*field.Member{
	field.Method("ImportCSV(path)", "Replaces the selected layer's cells with those in a CSV file."),
	field.Method("ExportCSV(path)", "Writes the selected layer's cells as a CSV file."),
	field.Method("Relink(old, new)", "Updates every use of an image that has moved, so that it points to the new path."),
}

// Imported says that the scene's file is a CSV file, so Save needs a new name.
func (t *Tab) Imported() bool { return t.file.ImportedFrom(t.Path()) }

// Level is the one among Levels that was opened, or "".
func (ed *Editor) Level() string { return ed.file.Level }

// Levels names the levels, and then the worlds, in the LDtk project that was opened.
func (ed *Editor) Levels() []string { return ed.file.Levels }

// LevelsPath is the project that Levels are in.
func (ed *Editor) LevelsPath() string { return ed.file.Source() }

// ImportCSV replaces the selected layer's cells with a file's.
func (a *Art) ImportCSV(path field.Path) error {
	if a.editor.Tilemap() == nil {
		return errNoTilemap
	}
	notes, err := csvfile.Import(a.editor.Tilemap(), string(path))
	a.editor.Log.Warn(notes)
	return err
}

// ExportCSV writes the selected layer's cells.
func (a *Art) ExportCSV(path field.Path) error {
	if a.editor.Tilemap() == nil {
		return errNoTilemap
	}
	return disk.Transact(func(tx *disk.Transaction) error {
		notes, err := csvfile.Export(tx, a.editor.Tilemap(), string(path))
		tx.OnCommit(func() { a.editor.Log.Warn(notes) })
		for _, written := range tx.Paths() { // Stacked tiles have files of their own.
			err = cmp.Or(err, a.editor.CheckOutput(written))
		}
		return err
	})
}

// Relink points every use of an image at another file.
func (a *Art) Relink(from, to field.Path) error {
	err := artfiles.Relink(a.editor.Scene, from, to)
	a.editor.warnOfResizes()
	return err
}
