package art

import (
	"bytes"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// TilesetExtensions end the names of the files that a map takes as a tileset: images, and Tiled's own.
var TilesetExtensions = slices.Concat(field.ImageExtensions, []string{".tsx", ".tsj"})

// TilesetReader reads a tileset in another editor's format. It returns nil for a file that is not in that format.
type TilesetReader func(field.Path, *Library) (*Tileset, error)

// AddImage gives the library an image that has no file.
func (l *Library) AddImage(path field.Path, data []byte) {
	if known := l.images[path]; known == nil || known.err != nil {
		picture, err := decode(bytes.NewReader(data))
		l.images[path] = &loadedImage{picture: picture, err: disk.WithPath(string(path), err)}
	}
}

func (l *Library) addInlineImages(name field.Path, t *Tileset) {
	for base, data := range t.Inside {
		l.AddImage(field.Path(filepath.Join(filepath.Dir(string(name)), filepath.Base(base))), data)
	}
}
