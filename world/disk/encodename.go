package disk

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxEncodedName leaves room for an extension in any file system's 255 bytes.
const maxEncodedName = 200

// NormalName is a name that a user typed, without spaces at its ends and with its accents in one form.
func NormalName(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }

// EncodeName turns any text into a file name that is valid on every system. It percent-encodes all but letters, digits and
// a few safe marks.
func EncodeName(name string) (string, error) {
	var file strings.Builder
	name = NormalName(name)
	for i, r := range name {
		plain := unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || strings.ContainsRune(" -_()',!&+", r)
		if plain && (i > 0 || !isDevice(name)) {
			file.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&file, "%%%02X", b)
		}
	}
	switch {
	case file.Len() == 0:
		return "", errors.New("type a name first")
	case file.Len() > maxEncodedName:
		return "", errors.New("that name is too long")
	}
	return file.String(), nil
}

// isDevice says whether Windows reserves a name, which it does whatever the extension is.
func isDevice(name string) bool {
	name = strings.ToUpper(name)
	numbered := len([]rune(name)) == 4 && (strings.HasPrefix(name, "COM") || strings.HasPrefix(name, "LPT")) && unicode.IsNumber([]rune(name)[3])
	return numbered || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, name)
}
