package text

import (
	"path/filepath"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
)

// FallbackFolder is the folder of a project whose fonts draw the characters that a text's own font lacks. They come before
// the system's. An export puts the fonts that it takes from the system there.
const FallbackFolder = "fallback-fonts"

// File is a TrueType or OpenType font that stands in for others.
type File struct {
	Path string
	// Index says which font it is, in a file that holds several.
	Index int
	Data  []byte
}

// SystemFonts finds fonts on the machine.
type SystemFonts interface {
	// Find returns the best font that has all of some characters, or nil. It returns the same pointer for the same font.
	Find(characters []rune) *File
}

var (
	system SystemFonts
	// systemFaces has the files that have been parsed. The face of one that cannot be used is nil.
	systemFaces = map[*File]*outlineFace{}
)

// UseSystemFonts sets the last place where characters are looked for. With nil, which is how a program starts, there is none.
func UseSystemFonts(fonts SystemFonts) {
	facesLock.Lock()
	defer facesLock.Unlock()
	system = fonts
	clear(systemFaces)
}

// fallbackFolder is the fonts in a project's FallbackFolder. They are read when a character is first missed.
type fallbackFolder struct {
	path    string
	library *art.Library
	faces   []*outlineFace
	read    bool
}

func (d *fallbackFolder) all() []*outlineFace {
	if d == nil {
		return nil
	}
	if !d.read {
		d.read = true
		entries, _ := d.library.FS.ReadDir(d.path) // Most projects have no such folder.
		for _, entry := range entries {
			if path := filepath.Join(d.path, entry.Name()); field.Path(path).Is(OutlineExtensions...) {
				data, _ := d.library.Data(field.Path(path)) // The characters of a font that cannot be read are reported as missing.
				if parsed := parseFallback(&File{Path: path, Data: data}); parsed != nil {
					d.faces = append(d.faces, parsed)
				}
			}
		}
	}
	return d.faces
}

func parseFallback(file *File) *outlineFace {
	parsed, err := parseOutlines(file.Data, file.Index)
	if err != nil {
		return nil
	}
	parsed.file = file
	return parsed
}

// fallback returns a face of the project's, or else of the system's, that has all of some characters, or nil.
func (f *Font) fallback(characters []rune) *outlineFace {
	for _, candidate := range f.project.all() {
		if !slices.ContainsFunc(characters, func(character rune) bool { return !candidate.has(character) }) {
			return candidate
		}
	}
	if system == nil {
		return nil
	}
	file := system.Find(characters)
	if _, parsed := systemFaces[file]; !parsed && file != nil {
		systemFaces[file] = parseFallback(file)
	}
	return systemFaces[file]
}
