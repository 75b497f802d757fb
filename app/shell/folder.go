package shell

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"tilewright/app/script"
	"tilewright/ui/files"
	"tilewright/ui/sceneview"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/scene"
)

// watched is how much of a scene's art the index has been told of.
type watched struct {
	scene *scene.Scene
	files int
}

// reloadChanged picks up what other programs have saved in the project's folder, and art from outside it.
func (s *Shell) reloadChanged() {
	s.library.Follow(s.Editor.Project.Dir)
	s.Report(s.library.Thumbnails.TakeFault())
	if s.linked() { // The files must stay as the other players have them. Changes wait.
		return
	}
	if now := (watched{s.Editor.Scene, s.Editor.Scene.Art.Looked()}); now != s.watched {
		s.watched = now
		s.library.Watch(append(s.Editor.ArtFiles(), field.Path(s.Editor.Project.Path())))
	}
	for _, path := range s.library.TakeChanged() {
		s.library.Thumbnails.Forget(path)
		s.Editor.FileChanged(path)
		if reloaded, err := script.Reload(s.Editor.Game, string(path)); !s.Report(err) && reloaded {
			s.Editor.Log.Print("Reloaded " + filepath.Base(string(path)))
		}
	}
	s.Report(s.Editor.Scene.ReloadWaitingPrefabs())
	if !s.Editor.Game.Playing() {
		s.Editor.TakeUpFiles()
	}
}

// takeDropped opens a scene that was dropped on the window, and copies other files into the project.
func (s *Shell) takeDropped() {
	for _, dropped := range s.dropped {
		path, err := field.Path(dropped), error(nil)
		switch {
		case path.Is(scene.PrefabExtension): // It stays beside the files that it names.
		case path.Is(format.Extensions...):
			s.open(dropped)
			continue
		case !path.Is(field.ImageExtensions...) && !path.Is(files.ScriptExtension):
			err = disk.Blame(dropped, errors.New("not an image, a scene, a prefab or a script"))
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
	from, _, err := disk.Open(source)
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
