package pack

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"tilewright/gfx/snapshot"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// addTileset packs an image, or a tileset with its images. Unsaved edits are taken from the open scene.
func (p *packer) addTileset(name field.Path) error {
	library := p.library
	if slices.Contains(p.editedTilesets, name) {
		library = p.scene.Art
	}
	source := library.Entry(name)
	if source.Err != nil || source.Tileset == nil {
		return cmp.Or(source.Err, p.addImage(name))
	}
	set := *source.Tileset
	images := []field.Path{cmp.Or(set.Image, name)}
	if len(set.Pictures) > 0 {
		images = nil
	}
	set.Image, set.Unknown = p.packedPath(set.Image), nil
	set.Pictures, set.Inside = slices.Clone(set.Pictures), maps.Clone(set.Inside) // The library keeps the originals.
	for i, loose := range set.Pictures {
		images = append(images, loose.Image)
		set.Pictures[i].Image = p.packedPath(loose.Image)
	}
	for base, data := range set.Inside {
		set.Inside[base] = art.StripPNG(data)
	}
	var errs []error
	for _, image := range images {
		if image != "" && set.Inside[filepath.Base(string(image))] == nil {
			errs = append(errs, p.addImage(image))
		}
	}
	if name.Is(field.ImageExtensions...) && !slices.Contains(images, name) {
		if err := p.addImage(name); !errors.Is(err, fs.ErrNotExist) { // An image layer would show the file itself.
			errs = append(errs, err)
		}
	}
	if source.Embedded {
		p.embedded[name] = &set
	} else {
		p.addFile(field.Path(art.SidecarOf(name)), disk.FormatJSON(p.encodeTileset(&set, filepath.Dir(string(name)))))
	}
	for _, number := range slices.Sorted(maps.Keys(set.Tiles)) {
		for _, value := range set.Tiles[number].Values {
			p.noteTexts(field.TextOf(string(value)))
		}
	}
	// The caller reports the first error, at the field that names the tileset. The others are reported here.
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	for _, err := range errs[min(len(errs), 1):] {
		p.addError(p.displayName(name), p.withDisplayName(err))
	}
	return cmp.Or(errs...)
}

func (p *packer) encodeTileset(set *art.Tileset, dir string) field.Value {
	data, err := set.Encode(p.packedDir(dir))
	p.addError(p.title, err)
	return data
}

func (p *packer) embeddedTilesets() field.Value {
	all, dir := field.Object(), p.scene.Dir
	for _, name := range slices.Sorted(maps.Keys(p.embedded)) {
		all.Add(field.Context{Dir: p.packedDir(dir)}.Relative(p.packedPath(name)), p.encodeTileset(p.embedded[name], dir))
	}
	return all
}

// addImage packs an image as a PNG of only its pixels, whatever its extension. Image files may hold private data: paths,
// authors, a photo's location or hidden layers. An animation keeps its frames and tags too.
func (p *packer) addImage(source field.Path) error {
	if _, packed := p.entries[p.zipName(source)]; packed {
		return nil
	}
	picture, data, err := p.readImage(source)
	if err != nil {
		return err
	}
	if file, bare := p.library.BareAnimation(source); file != "" {
		p.addFile(file, bare)
		if file == source {
			return nil
		}
	}
	if !art.IsPNG(data) {
		var redrawn bytes.Buffer
		err = snapshot.EncodePNG(&redrawn, picture)
		data = redrawn.Bytes()
	}
	p.addFile(source, art.StripPNG(data))
	return err
}

// readImage returns an image and its file's bytes. An image with unsaved pixels comes from the open scene, and has no bytes.
func (p *packer) readImage(source field.Path) (picture *art.Picture, data []byte, err error) {
	if open := p.scene.Art; open.LoadedPixels(source) != nil && slices.Contains(open.UnsavedImages(), source) {
		picture, err = open.Image(source)
		return picture, nil, err
	}
	picture, err = art.Load(p.files, string(source))
	if err == nil {
		data, err = p.files.ReadFile(string(source))
	}
	return picture, data, err
}
