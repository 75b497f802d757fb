package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tilewright/app/examples"
	"tilewright/app/settings"
	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/keymap"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/csvfile"
	"tilewright/world/game/level"
	"tilewright/world/play"
)

// document is the state of opening, saving and leaving a scene.
type document struct {
	// question is the dialog that is waiting for an answer, if any.
	question ui.Question
	// questionTab is the tab that the answer applies to. An agent may switch to another tab meanwhile.
	questionTab *editor.Tab
	dropped     []string
	// tasks wait for the frame to end.
	tasks []task
	// recoverable is the unsaved work from earlier sessions that the start screen lists.
	recoverable []journal.Work
	// journaledAt is when the journal was last updated. journaledVersion is the last edit version that the window
	// waited for the journal to write.
	journaledAt      time.Time
	journaledVersion uint64
}

// confirmClose asks whether to save the front scene's unsaved changes, and calls then unless the user cancels.
func (s *Shell) confirmClose(then func()) {
	if !s.Editor.Modified() {
		then()
		return
	}
	s.ask("Save changes?", s.Editor.Title()+" has changes that are not saved.",
		ui.Answer{Label: "Don't Save", Then: then}, ui.Answer{Label: "Cancel"}, ui.Answer{Label: "Save", Then: func() {
			if !s.Report(s.Editor.Game.Stop(true)) {
				s.save(then)
			}
		}})
}

func (s *Shell) open(path string) { s.openLevel(path, "") }

func (s *Shell) openLevel(path, level string) {
	if at := s.Editor.TabWith(path, level); at >= 0 {
		s.showStart, s.Editor.Tabs()[at].Sample = false, false
		s.switchToTab(s.Editor.Tabs()[at])
		return
	}
	s.load("Opening "+filepath.Base(path), func(ctx context.Context) (*editor.LoadedScene, error) {
		return editor.Read(ctx, field.Path(path), level)
	}, s.Editor.ShowBeside, s.afterOpen)
}

// load reads a scene in a task, so that the window stays responsive, and shows the scene unless reading fails or is
// cancelled.
func (s *Shell) load(title string, read func(context.Context) (*editor.LoadedScene, error), show func(*editor.LoadedScene) error, then func()) {
	var opened *editor.LoadedScene
	s.queue(task{title: title, detached: true,
		work: func(ctx context.Context) (err error) {
			opened, err = read(ctx)
			return err
		},
		then: func(err error) {
			if err == nil {
				err = show(opened)
			}
			if s.Report(err) {
				s.ask("Cannot open the file", err.Error(), ui.Answer{Label: "OK"})
				return
			}
			s.showStart = false
			s.followTab()
			then()
		}})
}

func (s *Shell) afterOpen() {
	s.addToRecent()
	if levels := len(s.Editor.Levels()); levels > 2 { // With only one level and its world, there is nothing else to open.
		s.Editor.Log.Print("File > Open Level has the project's other levels, and its whole world.")
	}
	s.runTask("Checking "+s.Editor.Title(), keymap.Do(func() {
		for _, err := range s.Editor.Check() {
			s.Editor.Log.Add(play.Warning, err.Error())
		}
	}))
	if s.Editor.OpenElsewhere() {
		s.Editor.Log.Add(play.Warning, s.Editor.Title()+" is open in another editor too.")
	}
	s.recoverable = s.Editor.JournalFolder.Recoverable()
	if i := slices.IndexFunc(s.recoverable, func(work journal.Work) bool { return work.Of(s.Editor.Path()) }); i >= 0 {
		s.offerRecovery(s.recoverable[i])
	} else if len(s.recoverable) > 0 && s.frames == 0 {
		s.Editor.Log.Add(play.Warning, "Help > Start Screen has unsaved work from before a crash.")
	}
}

func (s *Shell) addToRecent() {
	s.settings.Remember(s.Editor.Path())
	s.Report(s.settings.Save())
}

// workingDir is where new files go: beside the scene, unless that is one of the examples.
func (s *Shell) workingDir() string {
	if own, err := settings.Dir(); err == nil && field.Inside(own, s.Editor.Scene.Dir) {
		if dir, err := os.Getwd(); err == nil {
			return dir
		}
	}
	return s.Editor.Scene.Dir
}

func (s *Shell) newMap() {
	s.newMapDialog.Ask(func(plan editor.MapPlan) {
		_, err := s.Editor.StartMap(plan, s.workingDir())
		s.showStart = s.Report(err) && s.showStart
	})
}

// exampleScene returns the path of an example's scene. The first call writes the example into the user's own folder,
// where their changes to it are kept.
func exampleScene(example examples.Example) (string, error) {
	own, err := settings.Dir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(own, "examples", example.Name)
	if _, err := os.Stat(example.SceneIn(dir)); err == nil {
		return example.SceneIn(dir), nil
	}
	return example.SceneIn(dir), example.Write(dir)
}

func (s *Shell) openFirstExample() {
	if path, err := exampleScene(examples.All[0]); !s.Report(err) {
		s.Report(s.Editor.Open(field.Path(path)))
		s.Editor.Sample = true
	}
}

func (s *Shell) askToOpen() {
	s.showStart = false
	s.browser.AskToOpen("Open", s.workingDir(), format.Extensions, func(path field.Path) { s.open(string(path)) })
}

// save saves the front scene, first asking for a file name if the scene has none, and calls then on success.
func (s *Shell) save(then func()) {
	if s.Editor.Path() == "" || s.Editor.Imported() {
		s.saveAs(then)
	} else {
		s.saveTo(field.Path(s.Editor.Path()), s.Editor.Save, then)
	}
}

func (s *Shell) saveAs(then func()) {
	name := s.Editor.Title()
	if s.Editor.Path() == "" && s.Editor.World.IsOpen() {
		name = "game.world"
	} else if s.Editor.Path() == "" {
		name = "level" + format.SceneExtension
	} else if s.Editor.Imported() || s.Editor.Level() != "" {
		name = s.importName()
	}
	extensions := files.SceneExtensions
	if s.Editor.Level() != "" {
		extensions = files.OpenedExtensions
	}
	if field.Path(name).Is(level.WorldExtension) { // A name with no ending gets the first, and a world must stay a world.
		others := slices.DeleteFunc(slices.Clone(extensions), func(ending string) bool { return ending == level.WorldExtension })
		extensions = append([]string{level.WorldExtension}, others...)
	}
	tab := s.Editor.Front()
	s.browser.AskToSave("Save As", filepath.Join(s.workingDir(), name), extensions, func(path field.Path) {
		if s.switchToTab(tab) {
			s.saveTo(path, s.Editor.Save, then)
		}
	})
}

func (s *Shell) saveTo(path field.Path, save func(field.Path) error, then func()) {
	cancel, saveAs := ui.Answer{Label: "Cancel"}, ui.Answer{Label: "Save As…", Then: func() { s.saveAs(then) }}
	s.queue(task{
		title: "Saving " + filepath.Base(string(path)), work: s.onScene(func() error { return s.Editor.Art.SaveWithNewImages(path, save) }),
		then: func(err error) {
			conflict, clashes := errors.AsType[*editor.Conflict](err)
			saveAnyway := func() {
				s.saveTo(path, func(to field.Path) error { return s.Editor.SaveDespite(to, conflict) }, then)
			}
			switch {
			case clashes && conflict.Changed == nil && conflict.Open == "":
				rest := ui.Answer{Label: "Save the Rest", Then: saveAnyway}
				s.ask("Save without these?", strings.NewReplacer(". ", ".\n\n", "; ", "\n").Replace(conflict.Explain()), cancel, rest, saveAs)
			case clashes:
				s.ask("Overwrite other changes?", conflict.Explain(), ui.Answer{Label: "Overwrite", Then: saveAnyway}, saveAs, cancel)
			case s.Report(err):
				s.ask("Cannot save", err.Error()+"\n\nThe scene is still open, with all its changes.", cancel, saveAs)
			default:
				s.reportSaved()
				s.addToRecent()
				then()
			}
		}})
}

// reportSaved says that the scene was saved, and whether engines will miss any of it.
func (s *Shell) reportSaved() {
	text := "Saved " + s.Editor.Title()
	if len(s.Editor.Unseen()) > 0 {
		text += ". The Console lists what other engines will not get from it."
	}
	s.Editor.Log.Print(text)
}

func (s *Shell) updateTitle() {
	if s.window.ShouldClose() {
		s.window.SetShouldClose(false)
		s.quit()
	}
	title := s.Editor.Title() + " - Tilewright"
	if s.Editor.Modified() {
		title = "*" + title
	}
	if title != s.title {
		s.title = title
		s.window.SetTitle(title)
	}
}

func (s *Shell) exchangeActions() {
	ed, extensions := s.Editor, []string{csvfile.Extension}
	run := func(command func(field.Path) error, done string) func(field.Path) {
		return func(path field.Path) {
			if !s.Report(command(path)) {
				ed.Log.Print(done + " " + filepath.Base(string(path)))
			}
		}
	}
	s.Actions.Add("Art",
		keymap.Action{Name: "Import CSV into Layer…", Help: "Replaces this layer's cells with the tile numbers in a CSV file.", Enabled: s.MapSelected, Run: keymap.Do(func() {
			s.browser.AskToOpen("Import CSV", s.workingDir(), extensions, run(ed.Art.ImportCSV, "Imported"))
		})},
		keymap.Action{Name: "Export Layer as CSV…", Help: "Saves this layer's tile numbers as a CSV file, with one line for each row.", Enabled: s.MapSelected, Run: keymap.Do(func() {
			name := disk.SafeName(ed.Selected().Name()) + csvfile.Extension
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
	return disk.SafeName(name) + format.SceneExtension
}
