package shell

import (
	"fmt"
	"path/filepath"
	"strings"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/csvfile"
)

func (s *Shell) exchangeActions() {
	ed, extensions := s.Editor, []string{csvfile.Extension}
	onMap := func() bool { return ed.Tilemap() != nil }
	run := func(command func(field.Path) error, done string) func(field.Path) {
		return func(path field.Path) {
			if !s.Report(command(path)) {
				ed.Log.Print(done + " " + filepath.Base(string(path)))
			}
		}
	}
	s.Actions.Add("Art",
		keymap.Action{Name: "Import CSV into Layer…", Help: "Replaces this layer's cells with a file's tile numbers.", Enabled: onMap, Run: keymap.Do(func() {
			s.browser.AskToOpen("Import CSV", s.workingDir(), extensions, run(ed.Art.ImportCSV, "Imported"))
		})},
		keymap.Action{Name: "Export Layer as CSV…", Help: "Writes this layer's tile numbers, a row to a line.", Enabled: onMap, Run: keymap.Do(func() {
			name := csvfile.SafeName(ed.Selected().Name()) + csvfile.Extension
			s.SaveAs("Export CSV", filepath.Join(s.workingDir(), name), extensions, run(ed.Art.ExportCSV, "Exported"))
		})},
	)
}

// levelMenu offers the other levels of the LDtk project that was opened.
func (s *Shell) levelMenu() {
	levels := s.Editor.Levels()
	if len(levels) == 0 {
		return
	}
	menu("Open Level", func() {
		for i, name := range levels {
			if ui.Row(fmt.Sprint(i), ui.MapIcon, name, name == s.Editor.Level(), 0) {
				s.openLevel(s.Editor.LevelsPath(), name)
			}
		}
	})
}

// importName is the scene that Save suggests for a level, or for a CSV file.
func (s *Shell) importName() string {
	name := s.Editor.Level()
	if base := filepath.Base(s.Editor.Path()); name == "" {
		name = strings.TrimSuffix(base, filepath.Ext(base))
	}
	return csvfile.SafeName(name) + format.SceneExtension
}
