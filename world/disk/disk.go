package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/zeebo/xxh3"
)

// MaxFileBytes is the largest file that is read.
const MaxFileBytes = 2 << 30

// ErrTooLarge is the error for a file that is larger than MaxFileBytes.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d GB", MaxFileBytes>>30)

// FileError is an error about a file, or about a position in it.
type FileError struct {
	Path         string
	Line, Column int // counted from 1; 0 if the position is unknown
	Err          error
}

func (f *FileError) Error() string {
	switch {
	case f.Column > 0:
		return fmt.Sprintf("%s:%d:%d: %v", f.Path, f.Line, f.Column, f.Err)
	case f.Line > 0:
		return fmt.Sprintf("%s:%d: %v", f.Path, f.Line, f.Err)
	}
	return fmt.Sprintf("%s: %v", f.Path, f.Err)
}

func (f *FileError) Unwrap() error { return f.Err }

// WithPath wraps an error in a FileError, unless it is nil or already contains one. The path in a system error is
// dropped, so that the message names the file only once.
func WithPath(path string, err error) error {
	if _, named := errors.AsType[*FileError](err); err == nil || named {
		return err
	}
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err
		if errors.Is(err, fs.ErrNotExist) {
			err = withCaseHint(system.Path, err)
		}
	} else if system, ok := errors.AsType[*os.LinkError](err); ok {
		err = system.Err
	}
	return &FileError{Path: path, Err: err}
}

var errNotOrdinary = errors.New("not an ordinary file")

// Checksum is a hash of a file's content. It is 0 for a file that is missing or cannot be read.
type Checksum uint64

// ChecksumOf reads a whole file of the operating system, and hashes it.
func ChecksumOf(path string) Checksum {
	if Recover(path) != nil {
		return 0
	}
	return checksumAsIs(path)
}

// checksumAsIs is ChecksumOf without first finishing an interrupted save.
func checksumAsIs(path string) Checksum {
	file, _, err := OS.openAsIs(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	hash := xxh3.New()
	if _, err := io.Copy(hash, file); err != nil {
		return 0
	}
	return checksumFrom(hash)
}

// checksumFrom sets the lowest bit, so that no content has the checksum 0.
func checksumFrom(hash *xxh3.Hasher) Checksum { return Checksum(hash.Sum64() | 1) }
