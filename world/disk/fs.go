package disk

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tilewright/world/field"
	"tilewright/world/progress"
)

// FS is where files are read from: the operating system, which is the zero value, or any fs.FS, such as a zip.
//
// Paths have the same form in both: absolute, with the system's separator. The top of an fs.FS counts as the
// root folder, so its file "levels/a.tmx" has the path "/levels/a.tmx". Reading an fs.FS never touches the
// operating system's files, links or working folder.
type FS struct{ virtual fs.FS }

// OS reads the operating system's files.
var OS FS

// FromFS reads the files of an fs.FS.
func FromFS(fsys fs.FS) FS { return FS{fsys} }

// IsOS says whether the files are the operating system's.
func (f FS) IsOS() bool { return f.virtual == nil }

// Abs makes a path absolute. A relative path starts from the working folder, or from the top of an fs.FS.
func (f FS) Abs(path string) (string, error) {
	switch {
	case f.IsOS():
		return filepath.Abs(path)
	case runtime.GOOS == "windows": // A path with no drive is not absolute there. Which drive it names does not matter.
		return filepath.Join(`C:\`, virtualName(path)), nil
	}
	return filepath.Join("/", path), nil
}

// virtualName is the name by which an fs.FS knows the file at a path.
func virtualName(path string) string {
	rooted := filepath.Join("/", path[len(filepath.VolumeName(path)):])
	return filepath.ToSlash(filepath.Clean("." + rooted))
}

// Stat describes a file, following links.
func (f FS) Stat(path string) (fs.FileInfo, error) {
	if f.IsOS() {
		return os.Stat(path)
	}
	info, err := fs.Stat(f.virtual, virtualName(path))
	return info, withoutPath(err)
}

// ReadDir lists a folder in order of name.
func (f FS) ReadDir(path string) ([]fs.DirEntry, error) {
	if f.IsOS() {
		return os.ReadDir(path)
	}
	entries, err := fs.ReadDir(f.virtual, virtualName(path))
	return entries, withoutPath(err)
}

// withoutPath takes the file's name out of an fs.FS's error, so that nothing looks for that name on the real disk.
func withoutPath(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		return named.Err
	}
	return err
}

// Inside says whether a path is in or under a folder, once the operating system's links are followed.
func (f FS) Inside(folder, path string) bool {
	return field.Context{NoLinks: !f.IsOS()}.Inside(folder, path)
}

// Open opens an ordinary file no larger than MaxFileBytes, and returns its size too. If the file belongs to
// a save that was cut short, that save is finished first.
func (f FS) Open(path string) (fs.File, int64, error) {
	if f.IsOS() {
		if err := Recover(path); err != nil {
			return nil, 0, err
		}
	}
	return f.openAsIs(path)
}

// openAsIs is Open without first finishing an interrupted save.
func (f FS) openAsIs(path string) (file fs.File, size int64, err error) {
	info, err := f.Stat(path)
	switch {
	case err != nil:
		return nil, 0, WithPath(path, err)
	case !info.Mode().IsRegular():
		err = errNotOrdinary
	case info.Size() > MaxFileBytes:
		err = ErrTooLarge
	case f.IsOS():
		file, err = os.Open(path)
	default:
		file, err = f.virtual.Open(virtualName(path))
	}
	return file, info.Size(), WithPath(path, withoutPath(err))
}

// ReadFile reads a file's bytes exactly as they are stored.
func (f FS) ReadFile(path string) ([]byte, error) {
	return f.read(path, func(file io.Reader, _ int64) io.Reader { return file })
}

// ReadText reads a file as UTF-8, or in the encoding that its byte order mark names.
func (f FS) ReadText(path string) ([]byte, error) {
	return f.ReadTextContext(context.Background(), path)
}

// ReadTextContext is ReadText with a context that can cancel the reading and follow its progress.
func (f FS) ReadTextContext(ctx context.Context, path string) ([]byte, error) {
	return f.read(path, func(file io.Reader, size int64) io.Reader {
		progress.Begin(ctx, "Reading", size)
		counted := bufio.NewReaderSize(io.TeeReader(file, progress.Writer(ctx)), 1<<16)
		return transform.NewReader(counted, unicode.BOMOverride(transform.Nop))
	})
}

// read reads a whole file through a filter.
func (f FS) read(path string, filter func(file io.Reader, size int64) io.Reader) ([]byte, error) {
	file, size, err := f.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = data.ReadFrom(filter(file, size))
	return data.Bytes(), WithPath(path, err)
}

// ReadJSON reads and parses a file.
func (f FS) ReadJSON(path string) (JSON, error) {
	text, err := f.ReadText(path)
	if err != nil {
		return JSON{}, err
	}
	return ParseJSON(path, text)
}

// MaxFileBytes is the largest file that is read.
const MaxFileBytes = 2 << 30

// ErrTooLarge is the error for a file that is larger than MaxFileBytes.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d GB", MaxFileBytes>>30)

// ErrChangedMeanwhile is the error for a file that changed between being read and being replaced.
var ErrChangedMeanwhile = errors.New("another program has just changed it; try again")

// Holds says whether a file of the operating system has exactly some content.
func Holds(path string, content []byte) bool {
	stored, err := OS.ReadFile(path)
	return err == nil && bytes.Equal(stored, content)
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

// ChecksumOfBytes returns the checksum of a file that holds some data.
func ChecksumOfBytes(data []byte) Checksum {
	hash := xxh3.New()
	_, _ = hash.Write(data) // It cannot fail.
	return checksumFrom(hash)
}

// checksumFrom sets the lowest bit, so that no content has the checksum 0.
func checksumFrom(hash *xxh3.Hasher) Checksum { return Checksum(hash.Sum64() | 1) }
