package disk

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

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
