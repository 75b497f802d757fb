package format

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// recordPath names the hidden file beside an export that holds the checksum of each file as it was exported. It is a
// file of its own because pictures and CSV files have no place for a checksum.
func recordPath(export string) string {
	return filepath.Join(filepath.Dir(export), "."+filepath.Base(export)+".checksums")
}

var errEdited = errors.New("this file was edited after it was exported, and exporting would undo that; give another name, or move or delete the file first")

// protectEdits refuses an export whose staged files would replace edited ones, and stages the new checksums. A file with
// no checksum may or may not have been edited, so it is copied before it is replaced, and a note says so.
func protectEdits(tx *disk.Transaction, export string, staged []string) (notes []string, err error) {
	earlier, _ := disk.OS.ReadJSON(recordPath(export)) // A record that is missing, or that a merge has damaged, lists nothing.
	record := field.Object()
	for name, sum := range earlier.Members { // A picture that has not changed is not staged again.
		record = record.With(name, sum)
	}
	for _, path := range staged {
		name, found, next := filepath.Base(path), disk.ChecksumOf(path), checksumText(tx.ChecksumOf(path))
		record = record.With(name, field.TextOf(next))
		tx.Check(func() error {
			if disk.ChecksumOf(path) != found {
				return disk.WithPath(path, errEdited)
			}
			return nil
		})
		exported := earlier.Get(name).Text
		if found == 0 || checksumText(found) == exported || checksumText(found) == next {
			continue
		}
		data, err := disk.OS.ReadFile(path)
		if err != nil {
			return nil, err
		}
		// Git may have changed the line ends, which is no edit.
		switch unix := checksumText(disk.ChecksumOfBytes(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))); {
		case len(data) == 0 || unix == exported || unix == next:
		case exported != "":
			return nil, disk.WithPath(path, errEdited)
		default:
			kept := unusedKeptName(path)
			if err := tx.WriteBytes(kept, data); err != nil {
				return nil, err
			}
			notes = append(notes, fmt.Sprintf("The old %s is kept as %s, in case you had edited it.", name, filepath.Base(kept)))
		}
	}
	return notes, tx.WriteJSON(recordPath(export), record)
}

func checksumText(sum disk.Checksum) string { return fmt.Sprintf("%016x", uint64(sum)) }

func unusedKeptName(path string) string {
	for n := 1; ; n++ {
		kept := fmt.Sprintf("%s.%d.kept", path, n)
		if _, err := os.Lstat(kept); err != nil {
			return kept
		}
	}
}
