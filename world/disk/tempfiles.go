package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/zeebo/xxh3"
)

// tempFileSet holds the temporary files that this process is writing, for AbandonWrites to remove.
type tempFileSet struct {
	sync.Mutex
	names map[string]bool
	// committing is held for reading by each commit, so that AbandonWrites can wait for them.
	committing sync.RWMutex
}

var tempFiles = tempFileSet{names: map[string]bool{}}

func (d *tempFileSet) create(on system, name string) (*os.File, error) {
	d.Lock()
	defer d.Unlock()
	file, err := on.Create(name)
	if err == nil && filepath.Base(name) != recordName {
		d.names[name] = true
	}
	return file, err
}

func (d *tempFileSet) forget(files []*stagedFile) {
	d.Lock()
	defer d.Unlock()
	for _, file := range files {
		delete(d.names, file.temp)
		delete(d.names, file.backup())
	}
}

// tempPrefix starts the name of each temporary file, and the process id follows it. It includes a hash of the host's
// name, to tell this machine's files from others' on a shared drive.
var tempPrefix = sync.OnceValue(func() string {
	host, _ := os.Hostname() // Without a host name, the process id has to be enough.
	return fmt.Sprintf(".tilewright-%04x-", uint16(xxh3.HashString(host)))
})

const tempExtension = ".tmp"

func newTempName(folder string) string {
	return filepath.Join(folder, fmt.Sprint(tempPrefix(), os.Getpid(), "-", rand.Text()[:8], tempExtension))
}

// backup is the second name that the old file has during a commit.
func (f *stagedFile) backup() string {
	return strings.TrimSuffix(f.temp, tempExtension) + "-old" + tempExtension
}

// discard removes any temporary files and backups that are left of some files. If that fails, CleanUp removes them
// later.
func (o fileOps) discard(files []*stagedFile) {
	for _, file := range files {
		for _, name := range []string{file.temp, file.backup()} {
			if exists(name) {
				_ = o.remove(name)
			}
		}
	}
	tempFiles.forget(files)
}

// AbandonWrites removes all temporary files, for a process that is about to exit. It waits for a commit that has
// begun, and then blocks every transaction for good.
func AbandonWrites() {
	tempFiles.committing.Lock()
	tempFiles.Lock()
	for name := range tempFiles.names {
		_ = os.Remove(name) // If this fails, CleanUp removes the file later.
	}
}

// CleanUp finishes the saves that killed processes left in a folder, and removes their temporary files and locks.
func CleanUp(folder string) {
	entries, _ := os.ReadDir(folder) // What cannot be listed is left.
	var left []string
	for _, entry := range entries {
		var pid int
		if rest, ours := strings.CutPrefix(entry.Name(), tempPrefix()); ours && strings.HasSuffix(rest, tempExtension) {
			if _, err := fmt.Sscanf(rest, "%d-", &pid); err == nil && processEnded(pid) {
				left = append(left, filepath.Join(folder, entry.Name()))
			}
		}
	}
	// The record is looked for after the listing, because by now the dead processes can no longer write one.
	ops := fileOps{realSystem{}}
	if hasRecord(folder) && ops.recoverFolder(realFolder(folder)) != nil {
		return
	}
	for _, name := range left {
		_ = os.Remove(name)
	}
	if exists(filepath.Join(folder, lockName)) {
		if lock, err := tryLock(folder); err == nil {
			ops.unlock(lock)
		}
	}
}

func processEnded(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return true
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
