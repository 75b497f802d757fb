package text

import (
	"path/filepath"
	"slices"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// BMFontExtension ends the name of a BMFont file.
const BMFontExtension = ".fnt"

// OutlineExtensions end the names of TrueType and OpenType files.
var OutlineExtensions = []string{".ttf", ".otf", ".ttc"}

// Extensions end the names of the files that are fonts and nothing else. An image can be a font too.
var Extensions = slices.Concat(OutlineExtensions, []string{BMFontExtension})

// library has the fonts that a scene has used since its files were last read.
type library struct {
	art     *art.Library
	version uint64
	fonts   map[fontKey]loadedFont
	project *fallbackFolder
}

type fontKey struct {
	typeface Typeface
	file     field.Path
}

type loadedFont struct {
	font *Font
	err  error
}

var libraries = scene.NewCache[library]()

// FontOf returns the font in a file or, if the path is empty, a built-in one. If the file cannot be read, it returns the
// built-in font along with the error. The pointer stays the same until the scene's files change.
func FontOf(s *scene.Scene, typeface Typeface, file field.Path) (*Font, error) {
	l := libraries.Of(s)
	if l.art != s.Art || l.version != s.Art.Version() {
		folder := &fallbackFolder{path: filepath.Join(s.Project().Dir, FallbackFolder), library: s.Art}
		*l = library{s.Art, s.Art.Version(), map[fontKey]loadedFont{}, folder}
	}
	key := fontKey{typeface, file}
	loaded, known := l.fonts[key]
	if !known {
		var read face
		if file != "" {
			read, loaded.err = readFace(s.Art, file)
		}
		if file == "" || loaded.err != nil {
			read = typeface.Font().face
		}
		loaded.font = &Font{read, l.project}
		l.fonts[key] = loaded
	}
	return loaded.font, loaded.err
}

func readFace(files *art.Library, path field.Path) (face, error) {
	if path.Is(field.ImageExtensions...) {
		return readGrid(files, path)
	}
	data, err := files.Data(path)
	if err != nil {
		return nil, err
	}
	if path.Is(BMFontExtension) {
		return readBMFont(files, path, data)
	}
	parsed, err := parseOutlines(data, 0)
	return parsed, disk.WithPath(string(path), err)
}
