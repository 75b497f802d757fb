package disk

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"tilewright/world/progress"

	"github.com/zeebo/xxh3"
)

// Transaction replaces several files together. Each file is first staged, which writes it in full to a hidden
// temporary file in the same folder. Readers see the old files until the commit.
type Transaction struct {
	ctx      context.Context
	ops      fileOps
	files    []*stagedFile
	byTarget map[string]*stagedFile
	// folders lists each staged file's folder once, by a path with no links.
	folders  []string
	checks   []func() error
	onCommit []func()
	// dryRun means that content is only hashed, and nothing is written.
	dryRun bool
	// redirects holds, for a path that is staged, another file to write in its place.
	redirects map[string]string
}

// stagedFile is the change to one file.
type stagedFile struct {
	// path is the name that the caller gave, and target the file that it leads to.
	path, target, temp string
	// before and after are the checksums of the old and the new content. before is 0 for a new file, and after is 0
	// for a file that is to be removed.
	before, after Checksum
}

// Write replaces a file atomically, once all of the new content is on disk.
func Write(path string, write func(io.Writer) error) error {
	return WriteContext(context.Background(), path, write)
}

// WriteContext is Write with a context, as TransactContext takes.
func WriteContext(ctx context.Context, path string, write func(io.Writer) error) error {
	return TransactContext(ctx, func(tx *Transaction) error { return tx.Write(path, write) })
}

// WriteBytes is Write for data that is at hand.
func WriteBytes(path string, data []byte) error {
	return Transact(func(tx *Transaction) error { return tx.WriteBytes(path, data) })
}

// Transact commits the files that a function stages. If it fails or the process is killed, either all the old files
// remain, or the next program that opens one of them finishes the save.
func Transact(stage func(*Transaction) error) error {
	return TransactContext(context.Background(), stage)
}

// TransactContext is Transact with a context that follows the writing of the files, and can cancel it before the commit.
func TransactContext(ctx context.Context, stage func(*Transaction) error) error {
	return transact(ctx, realSystem{}, stage)
}

// Context is the context that the transaction was started with.
func (tx *Transaction) Context() context.Context { return tx.ctx }

func transact(ctx context.Context, on system, stage func(*Transaction) error) error {
	tx := &Transaction{ctx: ctx, ops: fileOps{on}, byTarget: map[string]*stagedFile{}}
	defer func() { tx.ops.discard(tx.files) }()
	if err := stage(tx); err != nil {
		return err
	}
	err := tx.commit()
	if err == nil || errors.Is(err, errUnfinished) {
		tx.committed()
	}
	return err
}

// AlreadySaved says whether every file that a function stages already has that content. If so, it runs the OnCommit
// functions. It writes nothing.
func AlreadySaved(stage func(*Transaction) error) bool {
	tx := &Transaction{ctx: context.Background(), byTarget: map[string]*stagedFile{}, dryRun: true}
	differs := func(file *stagedFile) bool { return ChecksumOf(file.target) != file.after }
	if stage(tx) != nil || slices.ContainsFunc(tx.files, differs) || tx.check() != nil {
		return false
	}
	tx.committed()
	return true
}

// Check runs a function once the folders are locked, just before the first file is replaced. Its error stops the commit.
func (tx *Transaction) Check(check func() error) { tx.checks = append(tx.checks, check) }

func (tx *Transaction) check() error {
	for _, check := range tx.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// OnCommit runs a function once the new files are certain to replace the old. It is where to mark things as saved.
func (tx *Transaction) OnCommit(committed func()) { tx.onCommit = append(tx.onCommit, committed) }

func (tx *Transaction) committed() {
	for _, committed := range tx.onCommit {
		committed()
	}
}

// Paths lists the files that have been staged.
func (tx *Transaction) Paths() (paths []string) {
	for _, file := range tx.files {
		paths = append(paths, file.path)
	}
	return paths
}

// ChecksumOf returns the checksum that a file will have after the commit. Hashing the file afterwards instead could
// see another program's later save.
func (tx *Transaction) ChecksumOf(path string) Checksum {
	if file := tx.byTarget[tx.targetOf(path)]; file != nil {
		return file.after
	}
	return ChecksumOf(path)
}

// Write stages a file's new content.
func (tx *Transaction) Write(path string, write func(io.Writer) error) error {
	return tx.writeSized(path, 0, write)
}

// WriteBytes is Write for data that is at hand.
func (tx *Transaction) WriteBytes(path string, data []byte) error {
	return tx.writeSized(path, int64(len(data)), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Redirect makes later writes to a path go to another file. Git needs that of a merge, whose result is the content of
// one file but goes into a temporary one.
func (tx *Transaction) Redirect(path, to string) { tx.redirects = map[string]string{path: to} }

// Remove stages a file's removal.
func (tx *Transaction) Remove(path string) error {
	if !exists(path) {
		return nil
	}
	return tx.stage(path, func(*stagedFile) error { return nil })
}

func (tx *Transaction) writeSized(path string, roughSize int64, write func(io.Writer) error) error {
	path = cmp.Or(tx.redirects[path], path)
	hash := xxh3.New()
	progress.Begin(tx.ctx, "Writing", roughSize)
	fill := func(temp io.Writer) error {
		// The struct hides MultiWriter's WriteString, which would copy a large text whole.
		all := struct{ io.Writer }{io.MultiWriter(progress.Writer(tx.ctx), hash, temp)}
		buffered := bufio.NewWriterSize(all, 1<<16)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	}
	return tx.stage(path, func(file *stagedFile) (err error) {
		if tx.dryRun {
			err = fill(io.Discard)
		} else {
			err = tx.ops.create(file.temp, file.target, fill)
		}
		file.after = checksumFrom(hash)
		return cmp.Or(err, progress.Err(tx.ctx))
	})
}

// stage adds a file to the transaction. The function fill writes the temporary file and sets the checksum.
func (tx *Transaction) stage(path string, fill func(*stagedFile) error) error {
	target := tx.targetOf(path)
	folder := filepath.Dir(target)
	if !slices.Contains(tx.folders, folder) && !tx.dryRun {
		tx.folders = append(tx.folders, folder)
		CleanUp(folder)
	}
	if err := replaceable(target); err != nil {
		return WithPath(path, err)
	}
	file := &stagedFile{path: path, target: target, temp: newTempName(folder)}
	earlier, added := tx.byTarget[target], false
	defer func() {
		if !added && !tx.dryRun {
			tx.ops.discard([]*stagedFile{file})
		}
	}()
	err := fill(file)
	switch {
	case err != nil:
		return WithPath(path, err)
	case earlier == nil:
		tx.files = append(tx.files, file)
		tx.byTarget[target] = file
		added = true
	case earlier.after != file.after:
		return WithPath(path, errors.New("two different things would be saved in this one file"))
	}
	return nil
}

// targetOf returns the file that a path leads to. A folder that the transaction already has is spelled as it was the
// first time, because locking one folder under two names would deadlock.
func (tx *Transaction) targetOf(path string) string {
	target := ResolveLinks(path)
	folder := realFolder(filepath.Dir(target))
	if !slices.Contains(tx.folders, folder) {
		if at := slices.IndexFunc(tx.folders, func(known string) bool { return sameFile(known, folder) }); at >= 0 {
			folder = tx.folders[at]
		}
	}
	return filepath.Join(folder, filepath.Base(target))
}

// realFolder is a folder's absolute path, with no links.
func realFolder(folder string) string {
	if absolute, err := filepath.Abs(folder); err == nil && sameFile(absolute, folder) {
		return ResolveLinks(absolute)
	}
	// The path climbs out of a working folder that was reached through a link, or it leads nowhere.
	here, _ := os.Getwd()
	if joined := filepath.Join(ResolveLinks(here), folder); sameFile(joined, folder) {
		return ResolveLinks(joined)
	}
	return folder
}

// replaceable refuses to replace a folder, a device or a file that this user may not write.
func replaceable(target string) error {
	switch old, err := os.Stat(target); {
	case err == nil && !old.Mode().IsRegular():
		return errNotOrdinary
	case err == nil && old.Mode()&0o222 == 0:
		// A rename would replace it regardless, so ask whether the system lets this user write it, as it lets root.
		file, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return errors.New("the file is read-only")
		}
		return file.Close()
	}
	return nil
}
