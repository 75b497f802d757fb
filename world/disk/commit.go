package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// errUnfinished reports a commit that could be neither completed nor rolled back. Its records stay on disk, so that
// Recover can finish it later.
var errUnfinished = errors.New("the save will be finished when the files are next opened or saved")

// commit replaces the files with their temporary files. With several files it takes four steps:
//
// First each old file gets a backup name, so that it can be put back. Then each folder gets a record of its files;
// once all folders have one, Recover will finish the save if the process is killed. Then the temporary files are
// renamed over the old ones. Last, the records are removed.
func (tx *Transaction) commit() error {
	tempFiles.committing.RLock()
	defer tempFiles.committing.RUnlock()
	unlock, err := tx.lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := tx.check(); err != nil || len(tx.files) == 0 {
		return err
	}
	if len(tx.files) == 1 { // A single rename is atomic, and needs no record.
		defer syncFolders(tx.folders)
		return tx.ops.replace(tx.files[0])
	}
	err = tx.backUpOldFiles()
	if err == nil {
		err = tx.writeRecords()
	}
	if err == nil {
		err = tx.replaceAll()
	}
	if errors.Is(err, errUnfinished) {
		tempFiles.forget(tx.files)
		tx.files = nil // Recovery needs the temporary files, so they must not be discarded.
		return err
	}
	_ = tx.ops.removeRecords(tx.folders) // A record whose temporary files are gone is harmless.
	return err
}

// lock locks the transaction's folders. It first finishes any interrupted save that it finds in them.
func (tx *Transaction) lock() (unlock func(), err error) {
	for {
		if unlock, err = tx.ops.lockFolders(tx.folders); err != nil {
			return nil, err
		}
		at := slices.IndexFunc(tx.folders, hasRecord)
		if at < 0 {
			return unlock, nil
		}
		unlock() // Recovery may need other folders' locks, and locks must be taken in order.
		if err := tx.ops.recoverFolder(tx.folders[at]); err != nil {
			return nil, err
		}
	}
}

// backUpOldFiles notes each old file's checksum, and gives it a backup name.
func (tx *Transaction) backUpOldFiles() error {
	for i, file := range tx.files {
		file.before = checksumAsIs(file.target)
		if i < len(tx.files)-1 && exists(file.target) { // Nothing can fail after the last is replaced.
			if err := tx.ops.duplicate(file.target, file.backup()); err != nil {
				return WithPath(file.path, err)
			}
		}
	}
	return nil
}

// replaceAll replaces every file. If one fails, it restores those that were already replaced.
func (tx *Transaction) replaceAll() error {
	defer syncFolders(tx.folders)
	for i, file := range tx.files {
		err := tx.ops.replace(file)
		if err == nil {
			continue
		}
		for _, replaced := range slices.Backward(tx.files[:i]) {
			if tx.ops.restore(replaced) != nil {
				return fmt.Errorf("%w; %w", err, errUnfinished)
			}
		}
		return err
	}
	return nil
}

func (o fileOps) replace(file *stagedFile) error {
	if file.after == 0 {
		return WithPath(file.path, o.remove(file.target))
	}
	return WithPath(file.path, o.rename(file.temp, file.target))
}

// restore puts the old file back. The new file becomes a temporary file again first, so that the save can still be
// finished if the process ends while only some files are restored.
func (o fileOps) restore(file *stagedFile) error {
	if !exists(file.backup()) {
		return o.rename(file.target, file.temp)
	}
	if file.after != 0 {
		if err := o.duplicate(file.target, file.temp); err != nil {
			return err
		}
	}
	return o.rename(file.backup(), file.target)
}

// lockName is the file that a program locks while it commits files to a folder. It exists only during the commit.
const lockName = ".tilewright-lock"

var errLocked = errors.New("another program has been saving in this folder for too long; try again")

// lockFolders waits for the lock of each folder. Every program takes locks in the same order, which prevents deadlock.
func (o fileOps) lockFolders(folders []string) (unlock func(), err error) {
	var held []*flock.Flock
	unlock = func() {
		for _, lock := range held {
			o.unlock(lock)
		}
	}
	for _, folder := range slices.Sorted(slices.Values(folders)) {
		lock, err := o.waitForLock(folder)
		if err != nil {
			unlock()
			return nil, WithPath(folder, err)
		}
		held = append(held, lock)
	}
	return unlock, nil
}

func (o fileOps) waitForLock(folder string) (lock *flock.Flock, err error) {
	const timeout, pause = 30 * time.Second, 2 * time.Millisecond
	for range timeout / pause {
		err = o.retry(func() (err error) {
			lock, err = tryLock(folder)
			return err
		})
		if !errors.Is(err, errLocked) {
			break
		}
		o.Sleep(pause)
	}
	return lock, err
}

func tryLock(folder string) (*flock.Flock, error) {
	path := filepath.Join(folder, lockName)
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		// Opening a link that came with the folder would make a file wherever it points.
		if err := os.Remove(path); err != nil {
			return nil, WithPath(path, err)
		}
	}
	lock := flock.New(path, flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	switch {
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
		return lock, nil // Work must be saved even on a network drive that has no locks.
	case err != nil:
		return nil, err
	case !locked:
		return nil, errLocked
	}
	// The last holder may have removed the file after it was opened here, and then its lock keeps nobody out.
	opened, openedErr := lock.Stat()
	named, namedErr := os.Lstat(path)
	if openedErr != nil || namedErr != nil || !os.SameFile(opened, named) {
		_ = lock.Close()
		return nil, errLocked
	}
	return lock, nil
}

// unlock releases a lock and removes its file. A file that cannot be removed is harmless, and CleanUp tries again.
func (o fileOps) unlock(lock *flock.Flock) {
	if runtime.GOOS == "windows" { // Windows removes only a file that nobody has open.
		_ = lock.Close()
	}
	_ = o.Remove(lock.Path())
	_ = lock.Close()
}
