// Package saves keeps saved games in the player's config folder: a folder for each game, and a file for each slot.
package saves

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"tilewright/app/runtime"
	"tilewright/world/disk"
	"tilewright/world/game/savegame"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Extension ends the name of a slot's file.
const Extension = ".save.json"

// folder implements play.SaveStore. If err is set, there is nowhere to save, and path is "".
type folder struct {
	path string
	err  error
}

// Open returns the store for the game that a scene belongs to. It creates nothing until a game is saved.
func Open(s *scene.Scene) play.SaveStore {
	store, err := runtime.OpenSaves(s, openFolder)
	if err != nil {
		return folder{err: err}
	}
	return store
}

func openFolder(name string) play.SaveStore {
	config, err := os.UserConfigDir()
	if err != nil {
		return folder{err: fmt.Errorf("there is no folder to keep saved games in: %w", err)}
	}
	game, err := disk.EncodeName(name)
	if err != nil {
		return folder{err: fmt.Errorf("the game's name cannot name a folder: %w", err)}
	}
	return folder{path: filepath.Join(config, "tilewright", "games", game, "saves")}
}

func (f folder) file(slot string) (string, error) {
	if f.err != nil {
		return "", f.err
	}
	name, err := disk.EncodeName(slot)
	return filepath.Join(f.path, name+Extension), err
}

// Slots leaves out any file whose name Write would not have made.
func (f folder) Slots() (slots []string, err error) {
	if f.err != nil {
		return nil, nil
	}
	entries, err := os.ReadDir(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		slot, _ := url.PathUnescape(strings.TrimSuffix(entry.Name(), Extension)) // After an error it is "", which has no file.
		if file, bad := f.file(slot); bad == nil && disk.NormalName(filepath.Base(file)) == disk.NormalName(entry.Name()) {
			slots = append(slots, slot)
		}
	}
	return slots, err
}

func (f folder) Read(slot string) ([]byte, error) {
	file, err := f.file(slot)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(file); err == nil && info.Size() > savegame.MaxBytes {
		return nil, disk.WithPath(file, savegame.ErrTooLarge)
	}
	return disk.OS.ReadText(file)
}

func (f folder) Write(slot string, data []byte) error {
	file, err := f.file(slot)
	if err == nil {
		err = os.MkdirAll(f.path, 0o700)
	}
	if err != nil {
		return err
	}
	return disk.WriteBytes(file, data)
}

func (f folder) SetAside(slot string) error {
	file, err := f.file(slot)
	if err != nil {
		return err
	}
	for n := 1; ; n++ {
		kept := fmt.Sprintf("%s.%d.kept", file, n)
		if _, err := os.Lstat(kept); err == nil {
			continue
		}
		if err := os.Rename(file, kept); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
}

func (f folder) Describe(slot string) string {
	file, _ := f.file(slot) // A slot that has been read has a file.
	return file
}
