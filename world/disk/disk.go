// Package disk reads and writes users' files: whole or not at all, and with errors that
// name the file, the place and the cause.
package disk

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is the largest file that is read.
const MaxFileBytes = 2 << 30

// Fault is what is wrong with a file.
type Fault struct {
	Path         string
	Line, Column int // from 1; 0 if the fault has no place
	Err          error
}

func (f *Fault) Error() string {
	switch {
	case f.Column > 0:
		return fmt.Sprintf("%s:%d:%d: %v", f.Path, f.Line, f.Column, f.Err)
	case f.Line > 0:
		return fmt.Sprintf("%s:%d: %v", f.Path, f.Line, f.Err)
	}
	return fmt.Sprintf("%s: %v", f.Path, f.Err)
}

func (f *Fault) Unwrap() error { return f.Err }

// Blame names a file in an error that names none yet.
func Blame(path string, err error) error {
	if _, named := errors.AsType[*Fault](err); err == nil || named {
		return err
	}
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err
	}
	return &Fault{Path: path, Err: err}
}

// At places an error at a byte offset in a file's text.
func At(path string, text []byte, offset int64, err error) error {
	before := text[:min(max(offset, 0), int64(len(text)))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return &Fault{path, bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(line) + 1, err}
}

// Open opens an ordinary file no larger than MaxFileBytes.
func Open(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, Blame(path, err)
	case !info.Mode().IsRegular():
		return nil, 0, Blame(path, errors.New("not an ordinary file"))
	case info.Size() > MaxFileBytes:
		return nil, 0, Blame(path, fmt.Errorf("larger than the limit of %d GB", MaxFileBytes>>30))
	}
	file, err := os.Open(path)
	return file, info.Size(), Blame(path, err)
}

// ReadText reads a file as UTF-8, or as its byte order mark says.
func ReadText(path string) ([]byte, error) {
	file, size, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = text.ReadFrom(transform.NewReader(bufio.NewReaderSize(file, 1<<16), unicode.BOMOverride(transform.Nop)))
	return text.Bytes(), Blame(path, err)
}

// Write replaces a file in one move, once all of the new one is on disk.
func Write(path string, write func(io.Writer) error) error {
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	// Not atomic.WriteFile: that cannot stream, and makes new files unreadable to a team.
	draft := filepath.Join(filepath.Dir(target), ".tilewright-"+rand.Text()[:8]+".tmp")
	err := writeDraft(draft, target, write)
	if err == nil {
		err = atomic.ReplaceFile(draft, target)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return Blame(path, err)
}

func writeDraft(draft, target string, write func(io.Writer) error) error {
	old, statErr := os.Stat(target)
	switch {
	case statErr == nil && !old.Mode().IsRegular():
		return errors.New("not an ordinary file")
	case statErr == nil && old.Mode()&0o222 == 0:
		return errors.New("the file is read-only")
	}
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if statErr == nil {
		_ = file.Chmod(old.Mode()) // Some drives have no modes.
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// WriteBytes is Write for data that is at hand.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
