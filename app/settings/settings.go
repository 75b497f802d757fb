// Package settings keeps what the editor remembers for a user, in their config folder.
package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/editor/journal"
)

// Settings is settings.json.
type Settings struct {
	Recent []string `json:"recent"`
	// Layout is ImGui's record of the panels.
	Layout string `json:"layout"`
	// Shortcuts are the chords of the actions whose keys were changed, by name.
	Shortcuts map[string][]string `json:"shortcuts,omitempty"`
	NoMinimap bool                `json:"noMinimap,omitempty"`
	// ScrollPans makes scrolling pan the Scene view, and zoom only with Ctrl.
	ScrollPans bool `json:"scrollPans"`
}

// Dir is the folder for settings, the examples and recovery copies.
func Dir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(config, "tilewright")
	return dir, os.MkdirAll(dir, 0o700)
}

// Journals is where work that is not saved is kept. The folder may not exist yet.
func Journals() (journal.Folder, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return journal.Folder(filepath.Join(config, "tilewright", "journals")), nil
}

func path() (string, error) {
	dir, err := Dir()
	return filepath.Join(dir, "settings.json"), err
}

// Load reads the settings. Those that cannot be read are the defaults.
func Load() (Settings, error) {
	s := Settings{ScrollPans: runtime.GOOS == "darwin"} // Most Macs have a trackpad.
	name, err := path()
	if err != nil {
		return s, err
	}
	file, err := disk.OS.ReadJSON(name)
	if err == nil {
		err = disk.Decode(file, file.Value, &s)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return s, err
}

// Save writes the settings.
func (s *Settings) Save() error {
	name, err := path()
	if err != nil {
		return err
	}
	file, err := disk.Encode(s)
	if err != nil {
		return err
	}
	return disk.WriteBytes(name, disk.FormatJSON(file))
}

// Remember puts a file first among the recent ones.
func (s *Settings) Remember(file string) {
	const mostRecent = 10
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(old string) bool { return old == file })
	s.Recent = append([]string{file}, others[:min(len(others), mostRecent-1)]...)
}
