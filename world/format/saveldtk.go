package format

import (
	"errors"
	"fmt"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/format/ldtk"
)

// SavesAsLDtk says whether saving to a path would write the LDtk project that the scene was opened from, or a copy of it.
func (f *File) SavesAsLDtk(path string) bool {
	return f.ldtk != nil && (extension(path) == ldtk.Extension || f.isSource(path))
}

// stageLDtk stages the project, and sets Lost. Unless the caller has said that it checks Lost, a loss is an error.
func (f *File) stageLDtk(tx *disk.Transaction, path, absolute string) error {
	report, err := f.ldtk.Stage(tx, f.Scene, absolute)
	f.Lost = report.Lost
	if err == nil && len(f.Lost) > 0 && !f.ChecksLost {
		err = errors.New(DescribeLost(f.Lost))
	}
	tx.OnCommit(func() {
		f.Notes, f.Lost = append(f.Notes, report.Notes...), nil
		f.imported, f.Level, f.Levels = absolute, f.ldtk.Name, f.ldtk.Names
	})
	return disk.WithPath(path, err)
}

// DescribeLost says in a sentence what an LDtk project cannot hold.
func DescribeLost(lost []string) string {
	const most = 12
	if len(lost) > most {
		lost = append(lost[:most:most], fmt.Sprintf("and %d more", len(lost)-most))
	}
	return "LDtk has no place for these, which a " + SceneExtension + " file keeps. " + strings.Join(lost, "; ") + "."
}
