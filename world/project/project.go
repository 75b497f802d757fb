// Package project finds the project folder that a scene belongs to. A Project holds the Settings that all its scenes
// share: the Controls, the names of the physics layers, and the enums and classes of package types.
package project

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project/types"
)

// FileName marks a project's folder.
const FileName = "tilewright.project.json"

// Format is the version of the project file that is written.
const Format = 1

// Project is a folder of scenes, images and scripts.
type Project struct {
	Dir string
	// Settings is never changed in place. Replace it with scene.Assign, so that the change can be undone.
	Settings *Settings
	// TypeStore, if set, holds the types in place of the project file.
	TypeStore TypeStore

	onDisk *Settings
	// stored is what the project file held when it was last read or saved.
	stored field.Value
	// first is the settings as they were opened, and firstText is their file's text. That text is written again if
	// undo goes back to them.
	first     *Settings
	firstText []byte
}

// Settings is the project file.
type Settings struct {
	Format int `json:"format"`
	// Name is the game's name, or "" for that of the project's folder.
	Name     string   `json:"name,omitempty"`
	Controls Controls `json:"controls"`
	// Layers names the physics layers.
	Layers []string `json:"layers"`
	// Types are the project's enums and classes.
	Types *types.Set `json:"-"`
	// Renames lists the renames of types since the project was opened. It is never in the project file.
	Renames []types.Rename `json:"renames,omitempty"`
	// MapExports are the exports that are written whenever their scene is saved.
	MapExports []MapExport `json:"mapExports,omitempty"`
	Export     GameExport  `json:"export,omitzero"`
	// Unknown keeps what a later version wrote.
	Unknown jsontext.Value `json:",embed"`
}

// Root returns the nearest folder at or above an absolute folder that has a project file. If there is none, it returns
// the folder itself.
func Root(files disk.FS, dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if _, err := files.Stat(filepath.Join(at, FileName)); err == nil {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// Defaults returns the project for a folder that has no project file.
func Defaults(dir string) *Project {
	settings := &Settings{Format: Format, Controls: DefaultControls(), Layers: []string{"Default", "Walls", "Doors", "Obstacle"}, Types: new(types.Set)}
	return &Project{Dir: dir, Settings: settings, onDisk: settings}
}

// Open reads the project that an absolute folder belongs to. format.OpenProject adds the types in other editors' files.
func Open(files disk.FS, dir string) (*Project, error) {
	p := Defaults(Root(files, dir))
	file, err := files.ReadJSON(p.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err == nil {
		err = file.CheckFormat(Format)
	}
	if err == nil {
		err = p.Settings.Decode(file, file.Value, p.Dir)
	}
	if err != nil {
		return nil, err
	}
	p.Settings.Format, p.Settings.Controls = Format, p.Settings.Controls.withBuiltIns()
	if err := p.Settings.Controls.Validate(); err != nil {
		return nil, file.Locate(file.Get("controls").WrapError(err))
	}
	p.Settings.Renames = nil
	p.first, p.firstText, p.stored = p.Settings, file.Source(), file.Value
	return p, nil
}

// GameName names the folder that holds the player's saved games, until the game has an Identity.
func (p *Project) GameName() string { return cmp.Or(p.Settings.Name, filepath.Base(p.Dir)) }

// Changed says whether the settings were edited since they were read or saved.
func (p *Project) Changed() bool { return p.Settings != p.onDisk }

// Save stages the project file, and the TypeStore, if the settings were edited.
func (p *Project) Save(tx *disk.Transaction) error {
	if !p.Changed() {
		return nil
	}
	tx.OnCommit(func() { p.onDisk = p.Settings })
	if p.TypeStore != nil && p.TypesChanged() {
		if err := p.TypeStore.Stage(tx, p.Settings.Types, p.UnsavedRenames()); err != nil {
			return err
		}
	}
	file, err := p.fileOf(p.Settings)
	was, wasErr := p.fileOf(p.onDisk)
	if err != nil || wasErr != nil || p.TypeStore != nil && file.Equal(was) && !p.stored.Has(typesKey) {
		return cmp.Or(err, wasErr)
	}
	if p.Settings == p.first {
		first, err := disk.ParseJSON(p.Path(), p.firstText)
		tx.OnCommit(func() { p.stored = first.Value })
		return cmp.Or(err, tx.WriteBytes(p.Path(), p.firstText))
	}
	tx.OnCommit(func() { p.stored = file })
	return tx.WriteJSON(p.Path(), file)
}

// fileOf returns what the project file holds for some settings.
func (p *Project) fileOf(settings *Settings) (field.Value, error) {
	own := *settings
	own.Renames = nil
	if p.TypeStore != nil && (p.TypesChanged() || !p.stored.Has(typesKey)) {
		own.Types = new(types.Set)
	}
	return own.Encode(p.Dir)
}

// Path is the project's file, which need not exist.
func (p *Project) Path() string { return filepath.Join(p.Dir, FileName) }

// ChangedOnDisk says whether another program has written the project's file since it was read or saved.
func (p *Project) ChangedOnDisk() bool {
	now, err := disk.OS.ReadJSON(p.Path())
	return !errors.Is(err, fs.ErrNotExist) && (err != nil || !now.Equal(p.stored))
}
