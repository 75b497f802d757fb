package project

import (
	"os"
	"path/filepath"

	"tilewright/world/disk"
)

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
