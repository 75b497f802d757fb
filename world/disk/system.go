package disk

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/natefinch/atomic"
)

// system lists the calls by which a save changes the disk. Tests substitute one that fails, or that ends the process.
type system interface {
	// Create makes a file that must not exist yet.
	Create(name string) (*os.File, error)
	Write(file *os.File, data []byte) (int, error)
	Sync(file *os.File) error
	Link(from, to string) error
	Rename(from, to string) error
	Remove(name string) error
	Sleep(time.Duration)
}

type realSystem struct{}

func (realSystem) Create(name string) (*os.File, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (realSystem) Write(file *os.File, data []byte) (int, error) { return file.Write(data) }
func (realSystem) Sync(file *os.File) error                      { return file.Sync() }
func (realSystem) Link(from, to string) error                    { return os.Link(from, to) }
func (realSystem) Rename(from, to string) error                  { return atomic.ReplaceFile(from, to) }
func (realSystem) Remove(name string) error                      { return os.Remove(name) }
func (realSystem) Sleep(pause time.Duration)                     { time.Sleep(pause) }

// fileOps builds the steps of a save from a system's calls.
type fileOps struct{ system }

type fileWriter struct {
	system system
	file   *os.File
}

func (w fileWriter) Write(data []byte) (int, error) { return w.system.Write(w.file, data) }

// create makes a new file and syncs it to the disk. It copies the mode of the file named like, if that exists.
func (o fileOps) create(name, like string, write func(io.Writer) error) error {
	file, err := tempFiles.create(o.system, name)
	if err != nil {
		return err
	}
	if old, err := os.Stat(like); err == nil {
		_ = file.Chmod(old.Mode()) // Some drives have no modes.
	}
	if err = write(fileWriter{o.system, file}); err == nil {
		err = o.Sync(file)
	}
	return cmp.Or(err, file.Close())
}

// duplicate gives a file a second name or, on a drive that has no hard links, a copy.
func (o fileOps) duplicate(from, to string) error {
	if o.Link(from, to) == nil {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	return o.create(to, from, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

func (o fileOps) rename(from, to string) error {
	return o.retry(func() error { return o.Rename(from, to) })
}

// remove succeeds if the file is gone already.
func (o fileOps) remove(name string) error {
	if err := o.retry(func() error { return o.Remove(name) }); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// retry repeats a step for about two seconds while it is blocked. Virus scanners and indexers open each new
// file for a moment, and Windows, or a share that it serves, will not rename or remove a file that is open.
func (o fileOps) retry(step func() error) error {
	err := step()
	for pause := time.Millisecond; isBusy(err) && pause < 2*time.Second; pause *= 2 {
		o.Sleep(pause)
		err = step()
	}
	return err
}

func isBusy(err error) bool {
	const sharingViolation, lockViolation = syscall.Errno(32), syscall.Errno(33)
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EBUSY) ||
		runtime.GOOS == "windows" && (errors.Is(err, sharingViolation) || errors.Is(err, lockViolation))
}

// syncFolders syncs folders to the disk, where the system can, so that renames in them survive a power cut.
func syncFolders(folders []string) {
	for _, name := range folders {
		if folder, err := os.Open(name); err == nil {
			_ = folder.Sync()
			_ = folder.Close()
		}
	}
}

// exists says whether anything has a path. It does not follow a link.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
