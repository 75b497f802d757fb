// Package project finds the project folder that a scene belongs to. A Project holds the Settings that all its scenes
// share: the Controls and the names of the physics layers.
package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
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
	onDisk   *Settings
	// first is the settings as they were opened, and firstText is their file's text. That text is written again if
	// undo goes back to them.
	first     *Settings
	firstText []byte
}

// Settings is the project file.
type Settings struct {
	Format   int      `json:"format"`
	Controls Controls `json:"controls"`
	// Layers names the physics layers.
	Layers []string `json:"layers"`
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
	settings := &Settings{Format: Format, Controls: DefaultControls(), Layers: []string{"Default", "Walls", "Doors", "Obstacle"}}
	return &Project{Dir: dir, Settings: settings, onDisk: settings}
}

// Open reads the project that an absolute folder belongs to.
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
		err = disk.Decode(file, file.Value, p.Settings)
	}
	if err != nil {
		return nil, err
	}
	p.Settings.Format, p.Settings.Controls = Format, p.Settings.Controls.withBuiltIns()
	if err := p.Settings.Controls.Validate(); err != nil {
		return nil, file.Locate(file.Get("controls").WrapError(err))
	}
	p.first, p.firstText = p.Settings, file.Source()
	return p, nil
}

// Changed says whether the settings were edited since they were read or saved.
func (p *Project) Changed() bool { return p.Settings != p.onDisk }

// Save stages the project file if its settings were edited.
func (p *Project) Save(tx *disk.Transaction) error {
	if !p.Changed() {
		return nil
	}
	tx.OnCommit(func() { p.onDisk = p.Settings })
	if p.Settings == p.first {
		return tx.WriteBytes(p.Path(), p.firstText)
	}
	file, err := disk.Encode(p.Settings)
	if err != nil {
		return err
	}
	return tx.WriteJSON(p.Path(), file)
}

// Path is the project's file, which need not exist.
func (p *Project) Path() string { return filepath.Join(p.Dir, FileName) }

// ChangedOnDisk says whether another program has written the project's file since it was read or saved.
func (p *Project) ChangedOnDisk() bool {
	if _, err := os.Stat(p.Path()); err != nil {
		return false
	}
	now, err := Open(disk.OS, p.Dir)
	if err != nil {
		return true
	}
	was, wasErr := disk.Encode(p.onDisk)
	is, isErr := disk.Encode(now.Settings)
	return wasErr != nil || isErr != nil || !was.Equal(is)
}
