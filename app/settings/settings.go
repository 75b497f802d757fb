// Package settings loads and saves a user's Settings for the editor, and locates the folders that it keeps in the user's
// config folder.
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
	// LayoutScale is the interface's scale when Layout was recorded, or 0 if that is not known.
	LayoutScale float32 `json:"layoutScale,omitempty"`
	// Shortcuts holds the key combinations of each action whose keys the user changed, by the action's name.
	Shortcuts map[string][]string `json:"shortcuts,omitempty"`
	NoMinimap bool                `json:"noMinimap,omitempty"`
	// ExtraScale is added to the screen's scale, to make the interface larger or smaller.
	ExtraScale float32 `json:"extraScale,omitempty"`
	// ScrollPans makes scrolling pan the Scene view, and zoom only with Ctrl.
	ScrollPans bool `json:"scrollPans"`
	// View says whether each of the View menu's other switches is on, by its name.
	View map[string]bool `json:"view,omitempty"`
	// TextEditor is the command that opens a script, with {file}, {line} and {column}. With none, one is looked for.
	TextEditor string `json:"textEditor,omitempty"`
	// ClosedPanels names the panels that are not in the window.
	ClosedPanels []string `json:"closedPanels,omitempty"`
	Maximized    bool     `json:"maximized,omitempty"`
}

// Dir is the folder for settings, the examples and recovery copies. It is created if it is missing.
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

// Load reads the settings. Any setting that cannot be read has its default.
func Load() (Settings, error) {
	s := Settings{ScrollPans: runtime.GOOS == "darwin"} // Most Macs have a trackpad.
	name, err := path()
	if err != nil {
		return s, err
	}
	file, err := disk.OS.ReadJSON(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		err = disk.Decode(file, file.Value, &s)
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
	const maxRecent = 10
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(old string) bool { return old == file })
	s.Recent = append([]string{file}, others[:min(len(others), maxRecent-1)]...)
}
