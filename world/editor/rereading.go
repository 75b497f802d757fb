package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"tilewright/world/editor/journal"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/play"
)

// SceneFiles lists the scene's own file and, if that is a world, its maps.
func (t *Tab) SceneFiles() []field.Path {
	if t.Path() == "" {
		return nil
	}
	files := []field.Path{field.Path(t.Path())}
	if files[0].Is(tiled.WorldExtension) {
		for path := range t.origin.Maps {
			files = append(files, field.Path(path))
		}
	}
	return files
}

func (t *Tab) isSceneFile(path field.Path) bool {
	_, isMap := t.origin.Maps[string(path)]
	return string(path) == t.Path() || isMap && field.Path(t.Path()).Is(tiled.WorldExtension)
}

// RereadDue says whether one of SceneFiles has changed on disk and the scene can be read again without losing
// anything. Other changed files wait until then, since reloading them could count as a change to the old scene.
func (ed *Editor) RereadDue() bool {
	return ed.FollowsScenes && slices.ContainsFunc(ed.pendingReloads, ed.isSceneFile) && !ed.Modified() && !ed.Playing()
}

// Reread opens the scene again in its tab, if RereadDue is true and the files really differ from what was opened or
// saved here. The view, the tool and the selected entity stay. If the files are gone or cannot be read, the scene
// stays as it is.
func (ed *Editor) Reread() error {
	if !ed.RereadDue() {
		return nil
	}
	ed.pendingReloads = slices.DeleteFunc(ed.pendingReloads, ed.isSceneFile)
	if _, err := os.Stat(ed.Path()); errors.Is(err, fs.ErrNotExist) {
		ed.Log.Add(play.Warning, ed.Title()+" is no longer on disk. It stays open here.")
		return nil
	}
	rewritten := journal.Overwritten(ed.Path(), ed.origin.Checksum) ||
		slices.ContainsFunc(ed.SceneFiles()[1:], func(path field.Path) bool { return journal.Overwritten(string(path), ed.origin.Maps[string(path)]) })
	if !rewritten {
		return nil
	}
	opened, err := Read(ed.Scene.WorkContext(), field.Path(ed.Path()), ed.file.Level)
	if err != nil {
		return fmt.Errorf("%s has changed on disk, but stays as it was here: %w", ed.Title(), err)
	}
	was, view, selected := ed.front, *ed.SceneView, ed.Selected()
	if err := ed.Show(opened); err != nil {
		return err
	}
	v := ed.SceneView
	ed.Sample, v.View, v.framing, v.Painter.Settings = was.Sample, view.View, view.framing, view.Painter.Settings
	v.SetTool(view.Tool())
	if selected != nil {
		same := ed.Scene.Entity(selected.ID())
		if same == nil || same.Name() != selected.Name() {
			same = ed.Scene.Find(selected.Name())
		}
		ed.Select(same)
	}
	ed.Log.Print("Reloaded " + ed.Title())
	return nil
}
