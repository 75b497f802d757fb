package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/zeebo/xxh3"
)

// Write replaces a file in one move, once all of the new one is on disk.
func Write(path string, write func(io.Writer) error) error {
	return Transact(func(tx *Transaction) error { return tx.Write(path, write) })
}

// WriteBytes is Write for data that is at hand.
func WriteBytes(path string, data []byte) error {
	return Transact(func(tx *Transaction) error { return tx.WriteBytes(path, data) })
}

// draftList is the files that this process is in the middle of writing.
type draftList struct {
	sync.Mutex
	names map[string]bool
}

var drafts = draftList{names: map[string]bool{}}

func (d *draftList) drop(name string) {
	d.Lock()
	defer d.Unlock()
	delete(d.names, name)
	_ = os.Remove(name) // It is gone if it was moved into place.
}

// draftPrefix tells this machine's drafts from others' on a shared drive. The process's id comes next.
var draftPrefix = sync.OnceValue(func() string {
	host, _ := os.Hostname() // With none, the process's id must do.
	return fmt.Sprintf(".tilewright-%04x-", uint16(xxh3.HashString(host)))
})

func newDraft(target string) (*os.File, error) {
	old, statErr := os.Stat(target)
	switch {
	case statErr == nil && !old.Mode().IsRegular():
		return nil, errors.New("not an ordinary file")
	case statErr == nil && old.Mode()&0o222 == 0:
		return nil, errors.New("the file is read-only")
	}
	drafts.Lock()
	defer drafts.Unlock()
	name := filepath.Join(filepath.Dir(target), fmt.Sprint(draftPrefix(), os.Getpid(), "-", rand.Text()[:8], ".tmp"))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if drafts.names[name] = true; statErr == nil {
		_ = file.Chmod(old.Mode()) // Some drives have no modes.
	}
	return file, nil
}

// Abandon removes what is half written, for a process that is about to end. No Write returns after it.
func Abandon() {
	drafts.Lock()
	for name := range drafts.names {
		_ = os.Remove(name) // A later Sweep tries again.
	}
}

// Sweep removes from a folder what processes were writing when they were killed.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir) // What cannot be listed is left.
	for _, entry := range entries {
		var pid int
		if rest, ours := strings.CutPrefix(entry.Name(), draftPrefix()); ours && strings.HasSuffix(rest, ".tmp") {
			if _, err := fmt.Sscanf(rest, "%d-", &pid); err == nil && ended(pid) {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

func ended(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return true
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
