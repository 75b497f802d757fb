package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/bindings"
	"tilewright/app/export"
	"tilewright/app/export/pack"
	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/project"
)

// exporter is the Export dialog, and the dialog that shows how an export went.
type exporter struct {
	shell *Shell
	// asking is set while the settings are shown, and reporting while the result is.
	asking, reporting bool
	form              exportForm
	result            export.Result
	errorLines        []string
	unsaved           bool
	// lastPaths holds the path that each scene was last exported to for each target.
	lastPaths map[exportedGame]string
}

type exportedGame struct {
	scenePath string
	target    project.Target
}

func (s *Shell) addExport() {
	x := &exporter{shell: s, lastPaths: map[exportedGame]string{}}
	s.float(x)
	s.float(&s.unlisted)
	s.Actions.Add("Game",
		keymap.Action{Name: "Export…", Help: "Makes a game for Linux, Windows, macOS or the web, which runs without Tilewright.", Keys: []string{"Ctrl+E"},
			Run: keymap.Do(func() { s.stopPlay(func() { x.asking, x.form = true, exportFormOf(bindings.ExportOf(s.Editor)) }) })},
		keymap.Action{Name: "Play in Browser", Help: "Opens the game in your web browser, as an export for the web would run. Only this machine can reach it.", Keys: []string{"Ctrl+F5"},
			Run: keymap.Do(func() { s.stopPlay(x.playInBrowser) })},
	)
	s.addToMenu("Game", func() { s.ActionItems("Play in Browser", "Export…") })
}

func (x *exporter) askForPath() {
	s, target := x.shell, x.form.target
	key := exportedGame{s.Editor.Path(), target}
	extensions := []string{export.Extension(target)}
	if target == project.Web {
		extensions = []string{".zip", ".html"}
	}
	suggested := filepath.Join(s.workingDir(), pack.NameOf(s.Editor.Path()))
	if info, err := os.Stat(suggested + extensions[0]); err == nil && info.IsDir() && target == project.Linux {
		suggested += "-game"
	}
	s.SaveAs("Export Game", cmp.Or(x.lastPaths[key], suggested+extensions[0]), extensions, func(path field.Path) {
		s.queue(task{title: "Exporting " + filepath.Base(string(path)),
			work: func(ctx context.Context) (err error) {
				x.result, err = bindings.WriteExport(ctx, s.Editor, export.Options{Out: string(path), Target: target})
				return err
			},
			then: func(err error) {
				if !x.failed(err) {
					x.reporting, x.unsaved, x.lastPaths[key] = true, s.Editor.Modified(), string(path)
					s.Editor.Log.Warn(x.result.Notes)
					s.Editor.Log.Print(x.result.Summary())
				}
			}})
	})
}

// failed shows an error, if there is one.
func (x *exporter) failed(err error) bool {
	x.errorLines = nil
	if err != nil {
		x.reporting, x.errorLines = true, strings.Split(err.Error(), "\n")
		x.shell.Report(errors.New("cannot export: " + x.errorLines[0]))
	}
	return err != nil
}

func (x *exporter) playInBrowser() {
	s := x.shell
	var files map[string][]byte
	var notes []string
	s.queue(task{title: "Preparing the game for the browser",
		work: func(ctx context.Context) (err error) {
			files, notes, err = export.Website(ctx, bindings.Game(s.Editor))
			return err
		},
		then: func(err error) {
			var address string
			if err == nil {
				address, err = s.preview.Serve(files)
			}
			if !x.failed(err) {
				s.Editor.Log.Warn(notes)
				s.Editor.Log.Print("The game is at " + address)
				s.Report(openInBrowser(address))
			}
		}})
}

// Draw implements ui.Panel.
func (x *exporter) Draw(*ui.Context) {
	if x.form.pickingIcon && !x.shell.picker.Asking() {
		x.form.pickingIcon, x.asking = false, true
	}
	ui.Modal("Export", &x.asking, ui.Px(520), func() {
		x.form.draw(x.shell)
		x.asking = !x.form.pickingIcon
		if ui.Confirm(&x.asking, "Export…") && x.form.apply(x.shell) {
			x.asking = false
			x.askForPath()
		}
	})
	title, body := "Game exported", x.success
	if x.errorLines != nil {
		title, body = "Cannot export the game", x.failure
	}
	ui.Modal(title, &x.reporting, ui.Px(600), func() {
		body()
		x.reporting = ui.Buttons("OK") < 0
	})
}

func (x *exporter) failure() {
	ui.Dim("Nothing was written.")
	textBox("faults", func() { paragraphs(ui.Ink, x.errorLines) })
}

func (x *exporter) success() {
	ui.Wrapped(ui.Ink, x.result.Path)
	runs := "It runs by itself"
	if x.result.Target == project.Web {
		runs = "It plays from any web host"
	}
	about := fmt.Sprintf("%s. %s, and anyone who has it can read these %d files.", export.SizeInWords(x.result.Size), runs, len(x.result.Files))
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
