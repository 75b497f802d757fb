// Package reprint writes a file over the text that another program saved, so that all that has not changed keeps its
// bytes. An Original knows the file's encoding and line ends, and a Dialect patches JSON.
package reprint

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"tilewright/world/disk"
)

// Original is the text of a file that is to be written again.
type Original struct {
	// Text has LF line ends if CRLF is set, and is otherwise as it was read.
	Text []byte
	CRLF bool
	// Encoding is the one that the file's byte order mark names, or nil if it has none.
	Encoding encoding.Encoding
}

// NewOriginal takes the text that disk.FS.ReadText gave for one of the operating system's files.
func NewOriginal(path string, text []byte) Original {
	old := Original{Text: text, Encoding: encodingOf(path)}
	if ends := bytes.Count(text, []byte("\r")); ends > 0 && ends == bytes.Count(text, []byte("\n")) {
		old.Text, old.CRLF = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), true
	}
	return old
}

func encodingOf(path string) encoding.Encoding {
	file, _, err := disk.OS.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	var mark [2]byte
	_, _ = io.ReadFull(file, mark[:]) // A shorter file has no mark.
	return map[string]encoding.Encoding{
		"\xEF\xBB": unicode.UTF8BOM,
		"\xFF\xFE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xFE\xFF": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[string(mark[:])]
}

// Write calls printText with a writer that converts to the old file's encoding and line ends.
func (old Original) Write(out io.Writer, printText func(io.Writer) error) error {
	if old.Encoding != nil {
		out = old.Encoding.NewEncoder().Writer(out) // It holds nothing back, since the text ends on a whole character.
	}
	if old.CRLF {
		out = windowsLines{out}
	}
	return printText(out)
}

// windowsLines ends each line with CRLF.
type windowsLines struct{ io.Writer }

func (w windowsLines) Write(text []byte) (int, error) {
	_, err := w.Writer.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
	return len(text), err
}

// WhiteSpace is the characters that JSON and XML allow between tokens.
const WhiteSpace = " \t\r\n"

// SpaceBefore is the white space that ends at an offset.
func SpaceBefore(text []byte, at int64) string {
	return string(text[len(bytes.TrimRight(text[:at], WhiteSpace)):at])
}

// LastLine returns the last line break in some white space together with the indent after it, or "".
func LastLine(space string) string {
	if at := strings.LastIndexByte(space, '\n'); at >= 0 {
		return space[at:]
	}
	return ""
}
