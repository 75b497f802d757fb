// Package disk reads and writes users' files: whole or not at all, and with errors that
// name the file, the place and the cause.
package disk

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is the largest file that is read.
const MaxFileBytes = 2 << 30

// ErrTooLarge is the fault of a file past MaxFileBytes.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d GB", MaxFileBytes>>30)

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
		if err = system.Err; errors.Is(err, fs.ErrNotExist) {
			err = missing(system.Path, err)
		}
	} else if system, ok := errors.AsType[*os.LinkError](err); ok {
		err = system.Err
	}
	return &Fault{Path: path, Err: err}
}

var errNotOrdinary = errors.New("not an ordinary file")

// Open opens an ordinary file no larger than MaxFileBytes, after any save that it is a part of.
func Open(path string) (*os.File, int64, error) {
	if err := Recover(path); err != nil {
		return nil, 0, err
	}
	return openAsIs(path)
}

func openAsIs(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, Blame(path, err)
	case !info.Mode().IsRegular():
		return nil, 0, Blame(path, errNotOrdinary)
	case info.Size() > MaxFileBytes:
		return nil, 0, Blame(path, ErrTooLarge)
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
	job, text := JobOn(path), bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	job.Begin("Reading", size)
	_, err = text.ReadFrom(transform.NewReader(bufio.NewReaderSize(io.TeeReader(file, job), 1<<16), unicode.BOMOverride(transform.Nop)))
	return text.Bytes(), Blame(path, err)
}

// Stamp tells one content of a file from another. It is 0 for a file that is missing or cannot be read.
type Stamp uint64

// StampOf reads a file through.
func StampOf(path string) Stamp {
	if Recover(path) != nil {
		return 0
	}
	return stampAsIs(path)
}

func stampAsIs(path string) Stamp {
	file, _, err := openAsIs(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	hash := xxh3.New()
	if _, err := io.Copy(hash, file); err != nil {
		return 0
	}
	return stampFrom(hash)
}

func stampFrom(hash *xxh3.Hasher) Stamp { return Stamp(hash.Sum64() | 1) }
