package mapedit

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// Format is the version of players' maps that is written.
const Format = 1

// MaxFileBytes is the largest player's map that is written or read.
const MaxFileBytes = 256 << 20

const fileKind = "Tilewright player map"

var fileMembers = []*field.Member{
	field.Method("Save(name, replace=False)", "Saves the map's layers and collisions in the player's folder. It fails if the name is taken, unless told to replace."),
	field.Method("Load(name)", "Loads one of the player's maps, as one edit."),
	field.Method("SavedMaps", "The names of the player's maps, newest first. It cannot be called during a game step."),
	field.Method("Folder", "The folder where the player's maps are kept. It cannot be called during a game step."),
}

// mapFile is the stored form of a player's map, NAME.map.json.
type mapFile struct {
	Format int    `json:"format"`
	Kind   string `json:"kind"`
	Game   string `json:"game"`
	Shape  string `json:"shape"`
	// Corner is the first cell, counted from where the game's map starts.
	Corner   [2]int        `json:"corner"`
	Tilesets []fileTileset `json:"tilesets"`
	// Collisions has the types that players changed, by tile number.
	Collisions map[string]string `json:"collisions,omitempty"`
	Layers     []fileLayer       `json:"layers"`
}

type fileTileset struct {
	Name  string `json:"name"`
	First int    `json:"first"`
}

type fileLayer struct {
	Name string `json:"name"`
	// Type is left out for the map itself.
	Type  string   `json:"type,omitempty"`
	Order int      `json:"order,omitzero"`
	Tiles []string `json:"tiles"`
	Turns []string `json:"turns,omitempty"`
}

// text is the file for the map, with the edits that are on their way.
func (e *MapEditor) text() ([]byte, error) {
	_, d, err := e.draft()
	if err != nil {
		return nil, err
	}
	drafted, m := d.editorCopy, d.Map()
	file := mapFile{Format: Format, Kind: fileKind, Game: e.GameName(), Shape: m.Shape.Options()[m.Shape], Corner: [2]int{-drafted.Origin.X, -drafted.Origin.Y}, Collisions: map[string]string{}}
	for _, set := range m.Appearance().Tilesets {
		file.Tilesets = append(file.Tilesets, fileTileset{set.Title(), set.First})
	}
	for _, c := range drafted.Collisions {
		if c.now != c.was {
			file.Collisions[strconv.Itoa(c.tile)] = c.now.String()
		}
	}
	for _, l := range drafted.layers() {
		stored := fileLayer{Name: l.Entity().Name(), Order: l.Order, Tiles: l.Tiles(), Turns: l.Turns()}
		if l.IsLayer() {
			stored.Type = l.kind.Options()[l.kind]
		}
		if drafted.isEditable(l.Tilemap) {
			file.Layers = append(file.Layers, stored)
		}
	}
	value, err := disk.Encode(file)
	return disk.FormatJSON(value), err
}

// ErrTaken is the error for saving under a name that another map has.
var ErrTaken = errors.New("there is already a map named")

var errTooLarge = fmt.Errorf("a player's map is at most %d MB", MaxFileBytes>>20)

// Save writes the map, with the edits that are on their way, to the player's folder.
func (e *MapEditor) Save(name string, replace bool) error {
	return e.locally(func() error {
		saved, taken, err := e.locate(name)
		if err != nil {
			return err
		} else if taken && !replace {
			return fmt.Errorf("%w %s", ErrTaken, saved.Name)
		}
		text, err := e.text()
		if err == nil && len(text) > MaxFileBytes {
			err = errTooLarge
		}
		if err == nil {
			err = os.MkdirAll(filepath.Dir(saved.path), 0o700)
		}
		if err == nil {
			err = disk.WriteBytes(saved.path, text)
		}
		if err != nil {
			return disk.WithPath(saved.path, err)
		}
		l := e.Local()
		l.MapName, l.saved, l.Notice = saved.Name, xxh3.Hash(text), Notice{Text: "Saved " + saved.Name + "."}
		return nil
	})
}

// Unsaved says whether the local player has edited the map, and it is not as they last saved or loaded it.
func (e *MapEditor) Unsaved() bool {
	if !e.CanUndo() && !e.Waiting() {
		return false
	}
	text, err := e.text()
	return err == nil && xxh3.Hash(text) != e.Local().saved
}

// Load sends one edit that turns the map into one of the player's saved maps. If any part of it is not allowed,
// nothing is sent.
func (e *MapEditor) Load(name string) error {
	return e.locally(func() error {
		saved, found, err := e.locate(name)
		if err != nil {
			return err
		} else if !found {
			names, _ := e.SavedMaps() // They were just listed.
			return field.Unknown("saved map", name, names)
		}
		g, d, err := e.draft()
		if err != nil {
			return err
		}
		made, err := d.editorCopy.read(saved.path)
		if err == nil {
			err = e.submitEdit(g, made)
		}
		if err != nil {
			return disk.WithPath(saved.path, err)
		}
		text, err := e.text()
		l := e.Local()
		l.MapName, l.saved, l.Notice = saved.Name, xxh3.Hash(text), Notice{Text: "Loaded " + saved.Name + "."}
		return err
	})
}

// Extension ends the name of a player's map.
const Extension = ".map.json"

// Folder is where this user's maps for the game are kept. It may not exist yet.
func (e *MapEditor) Folder() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder to keep maps in: %w", err)
	}
	game, err := disk.EncodeName(e.GameName())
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
		all = append(all, Saved{disk.NormalName(stem), info.ModTime(), filepath.Join(folder, entry.Name())})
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
		if i := slices.IndexFunc(all, func(s Saved) bool { return same(s.Name, disk.NormalName(name)) }); i >= 0 {
			return all[i], true, nil
		}
	}
	file, err := disk.EncodeName(name)
	folder, _ := e.Folder() // It was just listed.
	return Saved{Name: disk.NormalName(name), path: filepath.Join(folder, file+Extension)}, false, err
}
