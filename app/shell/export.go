package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/bindings"
	"tilewright/app/export"
	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/play"
)

// exporter runs exports, and shows a dialog with the result of the last one.
type exporter struct {
	result     export.Result
	errorLines []string
	unsaved    bool
	open       bool
	// lastPaths holds the path that each scene was last exported to.
	lastPaths map[string]string
}

func (s *Shell) addExport() {
	x := &exporter{lastPaths: map[string]string{}}
	s.float(x)
	s.Actions.Add("Game", keymap.Action{Name: "Export…", Help: "Makes the game one executable, which runs without Tilewright.", Keys: []string{"Ctrl+E"}, Run: func() error {
		if s.Editor.Game.Playing() {
			return export.ErrPlaying
		}
		s.SaveAs("Export Game", x.suggestion(s), []string{export.Suffix}, func(path field.Path) { s.queue(x.task(s, string(path))) })
		return nil
	}})
	s.addToMenu("Game", func() { s.ActionItems("Export…") })
}

func (x *exporter) suggestion(s *Shell) string {
	if last := x.lastPaths[s.Editor.Path()]; last != "" {
		return last
	}
	path := filepath.Join(s.workingDir(), export.NameOf(s.Editor.Path()))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path += "-game"
	}
	return path + export.Suffix
}

func (x *exporter) task(s *Shell, path string) task {
	return task{title: "Exporting " + filepath.Base(path),
		work: func(ctx context.Context) (err error) {
			x.result, err = bindings.WriteExport(ctx, s.Editor, path, "")
			return err
		},
		then: func(err error) {
			x.open, x.unsaved, x.errorLines = true, s.Editor.Modified(), nil
			if err != nil {
				x.errorLines = strings.Split(err.Error(), "\n")
				s.Report(errors.New("cannot export: " + x.errorLines[0]))
				return
			}
			x.lastPaths[s.Editor.Path()] = path
			for _, note := range x.result.Notes {
				s.Editor.Log.Add(play.Warning, note)
			}
			s.Editor.Log.Print(x.result.Summary())
		}}
}

// Draw implements ui.Panel.
func (x *exporter) Draw(*ui.Context) {
	title, body := "Game exported", x.success
	if x.errorLines != nil {
		title, body = "Cannot export the game", x.failure
	}
	ui.Modal(title, &x.open, ui.Px(600), func() {
		body()
		x.open = ui.Buttons("OK") < 0
	})
}

func (x *exporter) failure() {
	ui.Dim("Nothing was written.")
	textBox("faults", func() { paragraphs(ui.Ink, x.errorLines) })
}

func (x *exporter) success() {
	ui.Wrapped(ui.Ink, x.result.Path)
	about := fmt.Sprintf("%s. It runs by itself, and anyone who has it can read these %d files.", export.SizeInWords(x.result.Size), len(x.result.Files))
	if x.unsaved {
		about += " It has your latest changes, which are still not saved."
	}
	ui.Wrapped(ui.DimInk, about)
	textBox("packed", func() {
		ui.Clipped(len(x.result.Files), -1, func(i int) {
			file, room := x.result.Files[i], imgui.ContentRegionAvail().X
			corner, size := imgui.CursorScreenPos(), export.SizeInWords(file.Size)
			ui.Row(fmt.Sprint(i), files.IconOf(field.Path(file.Name)), ui.Shortened(file.Name, room-ui.Px(100)), false, imgui.SelectableFlagsNoAutoClosePopups)
			ui.DrawText(ui.V(corner.X+room-ui.TextSize(size).X, ui.ItemCenter().Y), ui.DimInk, size)
		})
	})
	if x.result.Notes != nil {
		textBox("notes", func() { paragraphs(ui.Caution, x.result.Notes) })
	}
}

// textBox draws a sunken box that is as tall as its contents, up to a third of the window.
func textBox(id string, inside func()) {
	imgui.SetNextWindowSizeConstraints(ui.V(0, 0), ui.V(imgui.MainViewport().Size().X, imgui.MainViewport().Size().Y/3))
	ui.SunkenBox(id, ui.V(0, 0), imgui.ChildFlagsAutoResizeY, 0, inside)
}

func paragraphs(color ui.Color, texts []string) {
	const mostShown = 200
	for _, text := range texts[:min(len(texts), mostShown)] {
		ui.Wrapped(color, text)
		ui.Observe(text)
	}
	if len(texts) > mostShown {
		ui.Dim(fmt.Sprintf("and %d more", len(texts)-mostShown))
	}
}
