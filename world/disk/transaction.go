package disk

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Transaction replaces several files together. Until it commits, readers see the old files.
type Transaction struct {
	files    []stagedFile
	onCommit []func()
}

type stagedFile struct{ path, target, draft string }

// Transact commits the files that a function stages, or none of them if it fails.
func Transact(stage func(*Transaction) error) error {
	tx := new(Transaction)
	defer func() {
		for _, file := range tx.files {
			drafts.drop(file.draft)
		}
	}()
	if err := stage(tx); err != nil {
		return err
	}
	for _, file := range tx.files {
		if err := atomic.ReplaceFile(file.draft, file.target); err != nil {
			return Blame(file.path, err)
		}
		if folder, err := os.Open(filepath.Dir(file.target)); err == nil {
			_, _ = folder.Sync(), folder.Close() // So that the move outlasts a power cut, where the system can.
		}
	}
	for _, committed := range tx.onCommit {
		committed()
	}
	return nil
}

// OnCommit runs a function once all the files are in place. It is where to mark things as saved.
func (tx *Transaction) OnCommit(committed func()) { tx.onCommit = append(tx.onCommit, committed) }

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

func (tx *Transaction) writeSized(path string, roughSize int64, write func(io.Writer) error) error {
	job, target := JobOn(path), Target(path)
	job.Begin("Writing", roughSize)
	Sweep(filepath.Dir(target))
	draft, err := newDraft(target)
	if err != nil {
		return Blame(path, err)
	}
	tx.files = append(tx.files, stagedFile{path, target, draft.Name()})
	buffered := bufio.NewWriterSize(io.MultiWriter(job, draft), 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = draft.Sync()
	}
	return Blame(path, cmp.Or(err, draft.Close(), job.Advance(0)))
}
