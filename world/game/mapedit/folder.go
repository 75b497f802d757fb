package mapedit

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tilewright/world/disk"
)

// Extension ends the name of a player's map.
const Extension = ".map.json"

// maxFileName leaves room for the extension in any file system's 255 bytes.
const maxFileName = 200

func normalizeName(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }

// fileName turns any text into a file name that is valid on every system. Other characters are percent-encoded.
func fileName(name string) (string, error) {
	var file strings.Builder
	for i, r := range normalizeName(name) {
		plain := unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || strings.ContainsRune(" -_()',!&+", r)
		if plain && (i > 0 || !isDevice(normalizeName(name))) {
			file.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&file, "%%%02X", b)
		}
	}
	switch {
	case file.Len() == 0:
		return "", errors.New("type a name first")
	case file.Len() > maxFileName:
		return "", errors.New("that name is too long")
	}
	return file.String(), nil
}

// isDevice says whether Windows reserves a name, which it does whatever the extension is.
func isDevice(name string) bool {
	name = strings.ToUpper(name)
	numbered := len([]rune(name)) == 4 && (strings.HasPrefix(name, "COM") || strings.HasPrefix(name, "LPT")) && unicode.IsNumber([]rune(name)[3])
	return numbered || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, name)
}

// Folder is where this user's maps for the game are kept. It may not exist yet.
func (e *MapEditor) Folder() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder to keep maps in: %w", err)
	}
	game, err := fileName(e.GameName())
	if err != nil {
		return "", fmt.Errorf("GameName: %w", err)
	}
	return filepath.Join(config, "tilewright", "games", game), e.outsideStep()
}

// Saved is a map in the player's folder.
type Saved struct {
	Name string
	Time time.Time
	path string
}

// List gives the player's maps, newest first.
func (e *MapEditor) List() (all []Saved, err error) {
	folder, err := e.Folder()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.WithPath(folder, err)
	}
	for _, entry := range entries {
		stem := entry.Name()[:max(len(entry.Name())-len(Extension), 0)]
		info, err := entry.Info()
		if err != nil || stem == "" || entry.IsDir() || !strings.EqualFold(entry.Name(), stem+Extension) {
			continue
		}
		if name, err := url.PathUnescape(stem); err == nil { // Otherwise someone named it by hand.
			stem = name
		}
		all = append(all, Saved{normalizeName(stem), info.ModTime(), filepath.Join(folder, entry.Name())})
	}
	slices.SortStableFunc(all, func(a, b Saved) int { return b.Time.Compare(a.Time) })
	return all, nil
}

// SavedMaps names the player's maps, newest first.
func (e *MapEditor) SavedMaps() (names []string, err error) {
	all, err := e.List()
	for _, saved := range all {
		names = append(names, saved.Name)
	}
	return names, err
}

// locate finds the saved map with a name, ignoring case as some file systems do. If there is none, it returns where
// the map would be saved.
func (e *MapEditor) locate(name string) (saved Saved, found bool, err error) {
	all, err := e.List()
	if err != nil {
		return saved, false, err
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if i := slices.IndexFunc(all, func(s Saved) bool { return same(s.Name, normalizeName(name)) }); i >= 0 {
			return all[i], true, nil
		}
	}
	file, err := fileName(name)
	folder, _ := e.Folder() // It was just listed.
	return Saved{Name: normalizeName(name), path: filepath.Join(folder, file+Extension)}, false, err
}
