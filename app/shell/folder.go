package shell

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/sceneview"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// watchKey summarizes the files that the scene uses. When it changes, the index is given the new list of files to
// watch.
type watchKey struct {
	scene        *scene.Scene
	path         string
	art, prefabs int
}

// reloadChanged reloads the files that other programs have saved, both in the project's folder and among the files in
// use outside it.
func (s *Shell) reloadChanged() {
	ed := s.Editor
	s.library.Follow(ed.Project.Dir)
	s.Report(s.library.TakeError())
	if s.inNetworkGame() { // The files must stay as the other players have them. Changes wait.
		return
	}
	prefabs := ed.Scene.Prefabs.Paths()
	if now := (watchKey{ed.Scene, ed.Path(), ed.Scene.Art.FileCount(), len(prefabs)}); now != s.watched {
		s.watched = now
		s.library.Watch(slices.Concat(ed.ArtFiles(), prefabs, ed.SceneFiles(), ed.Project.Files()))
	}
	changed := s.library.TakeChanged()
	if len(changed) > 0 {
		ed.FileChanged(changed...)
	}
	for _, path := range changed {
		s.library.Thumbnails.Forget(path)
		if reloaded, err := scripting.Reload(ed.Game, string(path)); !s.Report(err) && reloaded {
			ed.Log.Print("Reloaded " + filepath.Base(string(path)))
		}
	}
	s.Report(ed.Scene.ReloadWaitingPrefabs())
	if !ed.Game.Playing() {
		ed.ReloadChangedFiles()
	}
	// A drag, a field that is being typed in or a dialog may be about to edit the scene that is here.
	if ed.RereadDue() && !imgui.IsAnyMouseDown() && !imgui.IsAnyItemActive() && !ui.PopupOpen() {
		s.runTask("Reloading "+ed.Title(), ed.Reread)
	}
}

// takeDropped opens a scene that was dropped on the window, and copies other files into the project.
func (s *Shell) takeDropped() {
	for _, dropped := range s.dropped {
		path, err := field.Path(dropped), error(nil)
		switch {
		case path.Is(scene.PrefabExtension): // A prefab is not copied, because it names files relative to itself.
		case path.Is(format.Extensions...):
			s.open(dropped)
			continue
		case !path.Is(field.ImageExtensions...) && !path.Is(field.SoundExtensions...) && !path.Is(files.ScriptExtension):
			err = disk.WithPath(dropped, errors.New("not an image, a sound, a scene, a prefab or a script"))
		case !field.Inside(s.Editor.Project.Dir, dropped):
			path, err = copyInto(s.Editor.Scene.Dir, dropped)
			s.focus = "Project"
		}
		if !s.Report(err) && s.view.Hovered && sceneview.Placeable(path) {
			s.view.Place(s.Context, path)
		}
	}
	s.dropped = nil
}

// copyInto copies a file into a folder, under another name if its own is taken.
func copyInto(dir, source string) (field.Path, error) {
	from, _, err := disk.OS.Open(source)
	if err != nil {
		return "", err
	}
	defer func() { _ = from.Close() }()
	extension := filepath.Ext(source)
	stem := filepath.Join(dir, strings.TrimSuffix(filepath.Base(source), extension))
	target := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(target); err != nil {
			break
		}
		target = fmt.Sprint(stem, " ", n, extension)
	}
	return field.Path(target), disk.Write(target, func(w io.Writer) error {
		_, err := io.Copy(w, from)
		return err
	})
}
