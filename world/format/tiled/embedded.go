package tiled

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/world/art"
	"tilewright/world/field"
)

// imageSourceOf returns the file that an image element names. If the element embeds its image, it returns a name made
// from the image's hash, and the image's bytes.
func imageIn(picture *node, dir string) (field.Path, []byte) {
	data := picture.child("data")
	if picture.get("source") != "" || data == nil {
		return resolve(dir, picture.get("source")), nil
	}
	held, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(data.text), "")) // Bad data is reported later, as a damaged image.
	return field.Path(filepath.Join(dir, fmt.Sprintf("embedded-%08x.png", uint32(xxh3.Hash(held))))), append([]byte{}, held...)
}

// image returns the path of one of the tileset's images. An embedded image is added to the tileset and the library.
func (t *tileset) image(picture *node, dir string, library *art.Library) field.Path {
	path, held := imageIn(picture, dir)
	if held != nil {
		if t.cut.Inside == nil {
			t.cut.Inside = map[string][]byte{}
		}
		t.cut.Inside[filepath.Base(string(path))] = held
		library.AddImage(path, held)
	}
	return path
}

// imageOfLayer returns the path of an image layer's picture. An embedded picture is wrapped in a tileset, so that a
// scene file can hold it too.
func (r *reader) imageOfLayer(layer *node) field.Path {
	set := tileset{cut: new(art.Tileset)}
	path := set.image(layer.child("image"), r.dir, r.library)
	if set.cut.Inside != nil && !r.library.Entry(path).Embedded {
		r.library.Embed(path, set.cut)
	}
	return path
}

// setImageSource makes an image element name a file, or embed the image if the tileset holds it. The tileset may be
// nil.
func pointAt(picture *node, path field.Path, cut *art.Tileset, dir string, library *art.Library) {
	picture.unset("format", "source", "width", "height")
	picture.kids = nil
	if cut != nil && cut.Inside[filepath.Base(string(path))] != nil {
		picture.set("format", "png")
		picture.add(element("data", "encoding", "base64"))
		picture.kids[0].text = base64.StdEncoding.EncodeToString(cut.Inside[filepath.Base(string(path))])
	} else {
		picture.attrs = append([]attr{{name: "source", value: pathText(dir, path)}}, picture.attrs...)
	}
	if loaded, err := library.Image(path); err == nil {
		picture.setPair("width", "height", loaded.Size)
	}
}

func isTilesetFile(name field.Path) bool { return name.Is(".tsx", ".tsj", ".json") }

// ReadTileset is the art.TilesetReader for Tiled's tileset files.
func ReadTileset(name field.Path, library *art.Library) (*art.Tileset, error) {
	if !isTilesetFile(name) {
		return nil, nil
	}
	var set tileset
	set.readFile(name, library)
	return set.cut, set.fault
}
