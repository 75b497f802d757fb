package editor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/screen"
	"tilewright/world/game/scripting"
	"tilewright/world/game/sequence"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// stageIdentity gives the project of a folder an identity, if it has none and the scene uses saved games. An export
// never makes one, since each build from a fresh checkout would then lose the players' saved games.
func (ed *Editor) stageIdentity(tx *disk.Transaction, dir string) (err error) {
	there := ed.Project
	if project.Root(disk.OS, dir) != there.Dir {
		if there, err = project.Open(disk.OS, dir); err != nil {
			return err
		}
	}
	home, _ := os.UserHomeDir() // The home folder has the user's name, and is no one game's.
	if _, err := os.Lstat(there.IdentityPath()); !errors.Is(err, fs.ErrNotExist) || there.Dir == home || !usesSavedGames(ed.Scene) {
		return nil
	}
	return tx.WriteJSON(there.IdentityPath(), project.NewIdentity(there.GameName()).Encode())
}

func usesSavedGames(s *scene.Scene) bool {
	searched := map[field.Path]bool{}
	return slices.ContainsFunc(scene.AllIncludingOff[scene.Component](s), func(c scene.Component) bool {
		switch c := c.(type) {
		case *screen.Button:
			return c.Does == screen.Save || c.Does == screen.Continue
		case *logic.GameControl:
			return c.Does == play.Save || c.Does == play.Continue
		case *sequence.Sequence:
			for _, step := range c.Steps.All() {
				if step.Kind == sequence.Save || step.Kind == sequence.Continue {
					return true
				}
			}
		case *scripting.Script:
			if !searched[c.File] {
				searched[c.File] = true
				text, _ := s.Loader.FS.ReadText(string(c.File)) // A script that cannot be read saves nothing.
				return bytes.Contains(text, []byte("Game.Save")) || bytes.Contains(text, []byte("Game.Continue"))
			}
		}
		return false
	})
}
