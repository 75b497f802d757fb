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
func imageSourceOf(picture *node, dir string) (field.Path, []byte) {
	data := picture.child("data")
	if picture.get("source") != "" || data == nil {
		return resolve(dir, picture.get("source")), nil
	}
	embedded, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(data.text), "")) // Bad data is reported later, as a damaged image.
	return field.Path(filepath.Join(dir, fmt.Sprintf("embedded-%08x.png", uint32(xxh3.Hash(embedded))))), append([]byte{}, embedded...)
}

// image returns the path of one of the tileset's images. An embedded image is added to the tileset and the library.
func (t *tileset) image(picture *node, dir string, library *art.Library) field.Path {
	path, embedded := imageSourceOf(picture, dir)
	if embedded != nil {
		if t.def.Inside == nil {
			t.def.Inside = map[string][]byte{}
		}
		t.def.Inside[filepath.Base(string(path))] = embedded
		library.AddImage(path, embedded)
	}
	return path
}

// imageOfLayer returns the path of an image layer's picture. An embedded picture is wrapped in a tileset, so that a
// scene file can hold it too.
func (r *reader) imageOfLayer(layer *node) field.Path {
	set := tileset{def: new(art.Tileset)}
	path := set.image(layer.child("image"), r.dir, r.library)
	if set.def.Inside != nil && !r.library.Entry(path).Embedded {
		r.library.Embed(path, set.def)
	}
	return path
}

// setImageSource makes an image element name a file, or embed the image if the tileset holds it. The tileset may be
// nil.
func setImageSource(picture *node, path field.Path, def *art.Tileset, dir string, library *art.Library) {
	picture.unset("format", "source", "width", "height")
	picture.children = nil
	if def != nil && def.Inside[filepath.Base(string(path))] != nil {
		picture.set("format", "png")
		picture.add(element("data", "encoding", "base64"))
		picture.children[0].text = base64.StdEncoding.EncodeToString(def.Inside[filepath.Base(string(path))])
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
	set := readTilesetFile(name, library)
	return set.def, set.err
}
