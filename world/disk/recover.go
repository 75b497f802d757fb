package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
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

// recordName is the file that lists a folder's part in a commit, while its files are being replaced.
const recordName = ".tilewright-commit"

// maxRecordBytes is several times what the largest world needs.
const maxRecordBytes = 16 << 20

// record is a folder's part of a commit. A record found on disk is not trusted, since it may have come from anywhere,
// such as a git clone. So it can name only files in its own folder, each with the checksums of its content, and
// another folder is changed only by that folder's own record.
type record struct {
	// ID is the same in all the records of one commit.
	ID string `json:"id"`
	// Folders lists every folder of the commit, relative to this folder, so that a project can be moved.
	Folders []string       `json:"folders"`
	Files   []recordedFile `json:"files"`

	// folder is where the record was found.
	folder string
}

type recordedFile struct {
	Name   string   `json:"name"`
	Temp   string   `json:"draft"`
	Before Checksum `json:"before,string"`
	After  Checksum `json:"after,string"`
}

func hasRecord(folder string) bool { return exists(filepath.Join(folder, recordName)) }

func (tx *Transaction) writeRecords() error {
	id := rand.Text()
	for _, folder := range tx.folders {
		r := record{ID: id}
		for _, other := range tx.folders {
			if relative, err := filepath.Rel(folder, other); err == nil { // A folder on another drive has no relative path.
				other = relative
			}
			r.Folders = append(r.Folders, filepath.ToSlash(other))
		}
		for _, file := range tx.files {
			if filepath.Dir(file.target) == folder {
				r.Files = append(r.Files, recordedFile{filepath.Base(file.target), filepath.Base(file.temp), file.before, file.after})
			}
		}
		err := tx.ops.create(filepath.Join(folder, recordName), "", func(w io.Writer) error {
			// With one write, the same save always takes the same steps, so that tests can fail each in turn.
			text, err := json.Marshal(r, jsontext.AllowInvalidUTF8(true))
			if err == nil {
				_, err = w.Write(text)
			}
			return err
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

// readRecord reads a folder's record. It returns an empty record if the file is missing, half written or unsafe.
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
	if json.Unmarshal(text, &r) != nil || r.ID == "" || slices.ContainsFunc(r.Files, recordedFile.isUnsafe) {
		return none, nil
	}
	return r, nil
}

var tempPattern = regexp.MustCompile(`^\.tilewright-[0-9A-Za-z-]+\.tmp$`)

// isUnsafe is true of a name that leads out of the folder, and of a name such as .git that other programs act on.
func (f recordedFile) isUnsafe() bool {
	hidden := strings.HasPrefix(f.Name, ".") && !strings.Contains(strings.Trim(f.Name, ". "), ".")
	return hidden || !filepath.IsLocal(f.Name) || filepath.Base(f.Name) != f.Name || !tempPattern.MatchString(f.Temp)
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
		files = append(files, &stagedFile{target, target, filepath.Join(r.folder, f.Temp), f.Before, f.After})
	}
	return files
}

// Recover finishes an interrupted save in a file's folder, or waits for a save that is under way. FS.Open calls it, so
// that nobody reads half of a save. It fails only if the save cannot be finished and includes the file.
func Recover(path string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		path = ResolveLinks(path)
	}
	if !hasRecord(filepath.Dir(path)) {
		return nil
	}
	folder := realFolder(filepath.Dir(path))
	err := fileOps{realSystem{}}.recoverFolder(folder)
	if err == nil {
		return nil
	}
	// A folder that cannot be written keeps its record, even one that has nothing left to do.
	if commit, readErr := readCommit(folder); readErr == nil {
		named := slices.ContainsFunc(commit.files, func(file *stagedFile) bool {
			return strings.EqualFold(file.target, filepath.Join(folder, filepath.Base(path)))
		})
		if !named || len(commit.pending()) == 0 {
			return nil
		}
	}
	return err
}

// foundCommit is an interrupted commit, as the records in its folders describe it.
type foundCommit struct {
	// folders lists the folders that have the commit's record. complete says that all the commit's folders do.
	folders  []string
	complete bool
	files    []*stagedFile
}

func readCommit(folder string) (foundCommit, error) {
	own, err := readRecord(folder)
	found := foundCommit{[]string{folder}, true, own.stagedFiles()}
	if err != nil {
		return found, err
	}
	for _, other := range own.folderPaths() {
		other = ResolveLinks(other)
		if slices.Contains(found.folders, other) || sameFile(other, folder) {
			continue
		}
		theirs, err := readRecord(other)
		if err != nil {
			return found, err
		}
		// A copy of one of the folders has the same ID, but the other folders' records do not name the copy.
		if theirs.ID == own.ID && slices.ContainsFunc(theirs.folderPaths(), func(named string) bool { return sameFile(named, folder) }) {
			found.folders, found.files = append(found.folders, other), append(found.files, theirs.stagedFiles()...)
		} else {
			found.complete = false
		}
	}
	return found, nil
}

// recoverFolder finishes every interrupted commit in a folder, and removes their records.
func (o fileOps) recoverFolder(folder string) error {
	for hasRecord(folder) {
		if err := o.recoverOnce(folder); err != nil {
			return &FileError{Path: filepath.Join(folder, recordName), Err: fmt.Errorf("a save that was cut short cannot be finished: %v", err)}
		}
	}
	return nil
}

// recoverOnce finishes the commit that a folder's record describes. It does nothing if the records change while it
// waits for the locks.
func (o fileOps) recoverOnce(folder string) error {
	seen, err := readCommit(folder)
	if err != nil {
		return err
	}
	unlock, err := o.lockFolders(seen.folders)
	if err != nil {
		return err
	}
	defer unlock()
	commit, err := readCommit(folder)
	if err != nil || !slices.Equal(commit.folders, seen.folders) {
		return err
	}
	for _, file := range commit.pending() {
		if err := o.replace(file); err != nil {
			return err
		}
	}
	syncFolders(commit.folders)
	if err := o.removeRecords(commit.folders); err != nil {
		return err
	}
	o.discard(commit.files)
	return nil
}

// pending lists the files that still have to be replaced. It leaves out any file that someone has changed since. It
// returns none if the commit can be dropped with all the old files intact, or if someone has put an old file back.
func (c foundCommit) pending() (files []*stagedFile) {
	begun, intact := false, c.complete
	for _, file := range c.files {
		info, err := os.Lstat(file.target)
		now := checksumAsIs(file.target)
		switch {
		case err == nil && (!info.Mode().IsRegular() || now == 0):
			intact = false
		case now == file.after:
			begun = begun || file.after != file.before
		case now != file.before || replaceable(file.target) != nil:
			intact = false
			begun = begun || file.after != 0 && !exists(file.temp)
		case file.after != 0 && !file.hasTemp():
			return nil
		default:
			files = append(files, file)
		}
	}
	if !begun && !intact {
		return nil
	}
	return files
}

// hasTemp says whether the temporary file is an ordinary file with the content that was staged.
func (f *stagedFile) hasTemp() bool {
	info, err := os.Lstat(f.temp)
	return err == nil && info.Mode().IsRegular() && checksumAsIs(f.temp) == f.after
}
