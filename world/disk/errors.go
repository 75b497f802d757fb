package disk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/field"
)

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
			err = &missingFile{err, sync.OnceValue(func() string { return OS.CaseHint(system.Path) })}
		}
	} else if system, ok := errors.AsType[*os.LinkError](err); ok {
		err = system.Err
	}
	return &FileError{Path: path, Err: err}
}

// ErrorAt makes a FileError with the line and column of a byte offset in a file's text.
func ErrorAt(path string, text []byte, offset int64, err error) error {
	return new(lineIndex).at(path, text, offset, err)
}

// position counts the lines before a point in a text, and the characters before the point on its line.
type position struct{ lines, columns int }

func (p position) after(text []byte) position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p, text = position{p.lines + bytes.Count(text, []byte("\n")), 0}, text[last+1:]
	}
	for _, b := range text {
		if utf8.RuneStart(b) {
			p.columns++
		}
	}
	return p
}

// lineIndex remembers the position at regular steps along one text, so that locating many errors in a large file does
// not scan the file once for each.
type lineIndex struct {
	mu    sync.Mutex
	marks []position
}

func (r *lineIndex) at(path string, text []byte, offset int64, err error) error {
	const step = 1024
	r.mu.Lock()
	defer r.mu.Unlock()
	end := int(min(max(offset, 0), int64(len(text))))
	if r.marks == nil {
		r.marks = []position{{}}
	}
	for n := len(r.marks); n <= end/step; n++ {
		r.marks = append(r.marks, r.marks[n-1].after(text[(n-1)*step:n*step]))
	}
	found := r.marks[end/step].after(text[end/step*step : end])
	return &FileError{path, found.lines + 1, found.columns + 1, err}
}

// Locate adds the file, line and column to an error about a value at an offset in a file's text.
func Locate(path string, text []byte, err error) error {
	return JSON{Path: path, text: text}.Locate(err)
}

// Locate adds the file, line and column to an error about one of the file's values.
func (j JSON) Locate(err error) error {
	if _, named := errors.AsType[*FileError](err); named {
		return err
	}
	if inValue, ok := errors.AsType[*field.Error](err); ok {
		return j.at(inValue.At, err)
	}
	if err == io.EOF {
		return WithPath(j.Path, errors.New("the file is empty"))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return j.at(int64(len(j.text)), errors.New("the file ends too soon"))
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return j.at(syntax.ByteOffset, cmp.Or(commonMistake(j.text[min(syntax.ByteOffset, int64(len(j.text))):]), syntax.Err))
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		cause := meaning.Err
		if cause == nil {
			cause = errors.New("needs " + describeKind(meaning.GoType.Kind()))
		}
		return j.at(meaning.ByteOffset, fmt.Errorf("%s: %w", meaning.JSONPointer.LastToken(), cause))
	}
	return WithPath(j.Path, err)
}

func (j JSON) at(offset int64, err error) error {
	return cmp.Or(j.lines, new(lineIndex)).at(j.Path, j.text, offset, err)
}

var lastComma = regexp.MustCompile(`^,\s*[\]}]`)

// commonMistake explains a mistake that people often make in JSON, if the text starts with one.
func commonMistake(text []byte) error {
	switch {
	case lastComma.Match(text):
		return errors.New("JSON has no comma after the last item")
	case bytes.HasPrefix(text, []byte("//")) || bytes.HasPrefix(text, []byte("/*")):
		return errors.New("JSON has no comments")
	}
	return nil
}
