package project

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/world/field"
)

// GameExport says how the project's game is exported. Its paths are relative to the project's folder.
type GameExport struct {
	// Target is the one that the Export dialog starts with.
	Target Target `json:"target,omitzero"`
	// Title is that of the game's window or page. With none, the game is named after its first scene.
	Title      string     `json:"title,omitzero"`
	Icon       string     `json:"icon,omitzero"`
	WindowSize WindowSize `json:"windowSize,omitzero"`
	// Files lists the files, folders and patterns to pack, besides the files that scenes and scripts name.
	Files []string `json:"files,omitempty"`
}

// IsZero reports whether all the settings have their defaults, and so need no place in the project file.
func (e GameExport) IsZero() bool {
	return e.Target == "" && e.Title == "" && e.Icon == "" && e.WindowSize == WindowSize{} && len(e.Files) == 0
}

// Target is a kind of machine that a game is exported for. "" means that none has been chosen.
type Target string

// The targets.
const (
	Linux   Target = "linux"
	Windows Target = "windows"
	MacOS   Target = "macos"
	Web     Target = "web"
)

// Targets lists the targets.
var Targets = []Target{Linux, Windows, MacOS, Web}

// UnmarshalText forgives letter case.
func (t *Target) UnmarshalText(text []byte) error {
	named := Target(strings.ToLower(strings.TrimSpace(string(text))))
	if named != "" && !slices.Contains(Targets, named) {
		return fmt.Errorf("the target is linux, windows, macos or web, not %s", field.TextOf(string(text)).Describe())
	}
	*t = named
	return nil
}

// WindowSize is written as 1920x1080. The zero value, which is written as no text, leaves the size to the screen.
type WindowSize image.Point

func (s WindowSize) String() string {
	if s == (WindowSize{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.X, s.Y)
}

// MarshalText implements encoding.TextMarshaler.
func (s WindowSize) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *WindowSize) UnmarshalText(text []byte) error {
	const smallest, largest = 64, 16384
	var size WindowSize
	if typed := strings.NewReplacer(" ", "", "X", "x", "×", "x").Replace(string(text)); typed != "" {
		_, err := fmt.Sscanf(typed+"\n", "%dx%d\n", &size.X, &size.Y)
		if err != nil || min(size.X, size.Y) < smallest || max(size.X, size.Y) > largest {
			return fmt.Errorf("needs a size such as 1920x1080, from %d to %d pixels a side, not %q", smallest, largest, text)
		}
	}
	*s = size
	return nil
}
