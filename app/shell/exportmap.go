package shell

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/export/pack"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/luafile"
)

const (
	exportMapAction = "Export Map…"
	everySaveHelp   = "From now on, exports the map again each time you save the scene. This setting is kept in the project file."
)

// mapExporter is the dialog that exports the map for another engine.
type mapExporter struct {
	shell *Shell
	open  bool
	// chosen is an index into format.ExportFormats.
	chosen                   int
	embedTilesets, everySave bool
	// lastPaths holds the path that each scene was last exported to in each format.
	lastPaths map[exportedScene]string
}

type exportedScene struct{ path, extension string }

func (s *Shell) addMapExport() {
	x := &mapExporter{shell: s, embedTilesets: true, lastPaths: map[exportedScene]string{}}
	s.float(x)
	s.Actions.Add("File", keymap.Action{
		Name: exportMapAction, Help: "Writes the map for Godot, LÖVE or any other engine, now or on every save.", Keys: []string{"Ctrl+Shift+E"},
		Run: keymap.Do(func() { s.stopPlay(func() { x.open, x.everySave = true, false }) }),
	})
}

// Draw implements ui.Panel.
func (x *mapExporter) Draw(*ui.Context) {
	ui.Modal("Export Map", &x.open, ui.Px(520), func() {
		for i, kind := range format.ExportFormats {
			ui.SameLineAfterFirst(i, ui.Px(6))
			if ui.Chip(kind.Extension, kind.Name, i == x.chosen, "Writes a "+kind.Extension+" file.") {
				x.chosen = i
			}
		}
		ui.Wrapped(ui.DimInk, format.ExportFormats[x.chosen].About)
		imgui.Dummy(ui.PxV(0, 4))
		x.options()
		x.exportsOnSave()
		if ui.Confirm(&x.open, "Export…") {
			x.open = false
			x.askForFile()
		}
	})
}

func (x *mapExporter) options() {
	if format.ExportFormats[x.chosen].Extension == luafile.Extension {
		imgui.Checkbox("Embed tilesets", &x.embedTilesets)
		ui.Tooltip("Includes tilesets that are in separate files in the export itself. LÖVE's map libraries need this.", "")
	}
	unsaved := x.shell.Editor.Path() == ""
	imgui.BeginDisabledV(unsaved)
	imgui.Checkbox("Export again on every save", &x.everySave)
	imgui.EndDisabled()
	ui.Tooltip(everySaveHelp, "")
	if unsaved {
		imgui.SameLine()
		ui.Dim("(save the scene first)")
	}
}

// exportsOnSave lists the files that every save exports, each with a button to stop that.
func (x *mapExporter) exportsOnSave() {
	ed := x.shell.Editor
	paths := ed.ExportsOnSave()
	if len(paths) > 0 {
		imgui.SeparatorText("Exported on every save")
	}
	for i, path := range paths {
		if ui.IconButton(strconv.Itoa(i), ui.CloseIcon, false, "Stops exporting to this file. The file is not deleted.") {
			x.shell.Report(ed.StopExportOnSave(field.Path(path)))
		}
		imgui.SameLine()
		imgui.AlignTextToFramePadding()
		ui.Text(ui.Shortened(ed.Scene.Context().Relative(field.Path(path)), imgui.ContentRegionAvail().X))
	}
}

func (x *mapExporter) askForFile() {
	s, ed := x.shell, x.shell.Editor
	scene := exportedScene{ed.Path(), format.ExportFormats[x.chosen].Extension}
	suggested := filepath.Join(s.workingDir(), pack.NameOf(ed.Path())+scene.extension)
	earlier := append([]string{x.lastPaths[scene]}, ed.ExportsOnSave()...)
	if at := slices.IndexFunc(earlier, func(path string) bool { return field.Path(path).Is(scene.extension) }); at >= 0 {
		suggested = earlier[at]
	}
	embedTilesets := x.embedTilesets && scene.extension == luafile.Extension
	s.SaveAs("Export Map To", suggested, []string{scene.extension}, func(path field.Path) {
		name := filepath.Base(string(path))
		s.runTaskThen("Exporting "+name, s.onScene(func() error { return ed.ExportMap(path, embedTilesets) }), func() {
			x.lastPaths[scene] = string(path)
			ed.Log.Print("Exported " + name)
			if x.everySave {
				s.Report(ed.ExportOnSave(path, embedTilesets))
			}
		})
	})
}
