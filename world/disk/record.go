package disk

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// recordName is the file that lists a folder's part in a commit, while the files are swapped in.
const recordName = ".tilewright-commit"

// maxRecordBytes is several times what the largest world needs.
const maxRecordBytes = 16 << 20

// record may have come with the folder from anywhere, such as a git clone. So it can name only files in its
// own folder, and each only together with its content. Another folder is changed only by its own record.
type record struct {
	// ID is the same in all the records of one commit.
	ID string `json:"id"`
	// Folders are all those of the commit. They are relative to this one, so that a project can be moved.
	Folders []string       `json:"folders"`
	Files   []recordedFile `json:"files"`

	// folder is where the record was found.
	folder string
}

type recordedFile struct {
	Name   string   `json:"name"`
	Draft  string   `json:"draft"`
	Before Checksum `json:"before,string"`
	After  Checksum `json:"after,string"`
}

func hasRecord(folder string) bool { return exists(filepath.Join(folder, recordName)) }

func (tx *Transaction) writeRecords() error {
	id := rand.Text()
	for _, folder := range tx.folders {
		r := record{ID: id}
		for _, other := range tx.folders {
			if relative, err := filepath.Rel(folder, other); err == nil { // One on another drive has no such path.
				other = relative
			}
			r.Folders = append(r.Folders, filepath.ToSlash(other))
		}
		for _, file := range tx.files {
			if filepath.Dir(file.target) == folder {
				r.Files = append(r.Files, recordedFile{filepath.Base(file.target), filepath.Base(file.draft), file.before, file.after})
			}
		}
		err := tx.ops.create(filepath.Join(folder, recordName), "", func(w io.Writer) error {
			return json.MarshalWrite(w, r, jsontext.AllowInvalidUTF8(true))
		})
		if err != nil {
			return WithPath(folder, err)
		}
	}
	syncFolders(tx.folders)
	return nil
}

func (o fileOps) removeRecords(folders []string) (err error) {
	for _, folder := range folders {
		path := filepath.Join(folder, recordName)
		err = errors.Join(err, WithPath(path, o.remove(path)))
	}
	return err
}

// readRecord gives a record with no ID and no files if the folder's is missing, half written or not to be trusted.
func readRecord(folder string) (record, error) {
	path, none := filepath.Join(folder, recordName), record{folder: folder}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxRecordBytes {
		return none, nil
	}
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return none, WithPath(path, err)
	}
	r := none
	if json.Unmarshal(text, &r) != nil || r.ID == "" || slices.ContainsFunc(r.Files, recordedFile.unsafe) {
		return none, nil
	}
	return r, nil
}

var draftPattern = regexp.MustCompile(`^\.tilewright-[0-9A-Za-z-]+\.tmp$`)

// unsafe is true of a name that leads out of the folder, and of one such as .git, which makes other programs act.
func (f recordedFile) unsafe() bool {
	hidden := strings.HasPrefix(f.Name, ".") && !strings.Contains(strings.Trim(f.Name, ". "), ".")
	return hidden || !filepath.IsLocal(f.Name) || filepath.Base(f.Name) != f.Name || !draftPattern.MatchString(f.Draft)
}

// folderPaths makes Folders absolute.
func (r record) folderPaths() (paths []string) {
	for _, written := range r.Folders {
		path := filepath.FromSlash(written)
		if !filepath.IsAbs(path) {
			path = filepath.Join(r.folder, path)
		}
		paths = append(paths, path)
	}
	return paths
}

func (r record) stagedFiles() (files []*stagedFile) {
	for _, f := range r.Files {
		target := filepath.Join(r.folder, f.Name)
		files = append(files, &stagedFile{target, target, filepath.Join(r.folder, f.Draft), f.Before, f.After})
	}
	return files
}
