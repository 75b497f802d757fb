package export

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

// tileset packs an image, or a tileset with its images. Edits that are not saved come from the open scene.
func (p *pack) tileset(name field.Path) error {
	library := p.library
	if slices.Contains(p.ownTilesets, name) {
		library = p.scene.Art
	}
	source := library.Source(name)
	if source.Err != nil || source.Tileset == nil {
		return cmp.Or(source.Err, p.image(name))
	}
	set := *source.Tileset
	images := []field.Path{cmp.Or(set.Image, name)}
	if len(set.Pictures) > 0 {
		images = nil
	}
	set.Image, set.Pictures, set.Inside, set.Unknown = p.moved(set.Image), slices.Clone(set.Pictures), maps.Clone(set.Inside), nil
	for i, loose := range set.Pictures {
		images, set.Pictures[i].Image = append(images, loose.Image), p.moved(loose.Image)
	}
	for base, data := range set.Inside {
		set.Inside[base] = art.BarePNG(data)
	}
	var faults []error
	for _, image := range images {
		if image != "" && set.Inside[filepath.Base(string(image))] == nil {
			faults = append(faults, p.image(image))
		}
	}
	if name.Is(field.ImageExtensions...) && !slices.Contains(images, name) {
		if err := p.image(name); !errors.Is(err, fs.ErrNotExist) { // An image layer would show the file itself.
			faults = append(faults, err)
		}
	}
	if source.Embedded {
		p.embedded[name] = &set
	} else {
		p.put(field.Path(art.SidecarOf(name)), disk.FormatJSON(p.encode(&set, filepath.Dir(string(name)))))
	}
	for _, number := range slices.Sorted(maps.Keys(set.Tiles)) {
		for _, value := range set.Tiles[number].Values {
			p.hear(field.TextOf(string(value)))
		}
	}
	faults = slices.DeleteFunc(faults, func(err error) bool { return err == nil })
	for _, err := range faults[min(len(faults), 1):] {
		p.fault(p.shown(name), p.shorten(err))
	}
	return cmp.Or(faults...)
}

func (p *pack) encode(set *art.Tileset, dir string) field.Value {
	data, err := set.Encode(p.movedDir(dir))
	p.fault(p.title, err)
	return data
}

func (p *pack) embeddedTilesets() field.Value {
	all, dir := field.Object(), p.scene.Dir
	for _, name := range slices.Sorted(maps.Keys(p.embedded)) {
		all.Add(field.Context{Dir: p.movedDir(dir)}.Relative(p.moved(name)), p.encode(p.embedded[name], dir))
	}
	return all
}

// image packs only the pixels. Editors keep paths and names in a file, cameras places, and Aseprite hidden layers.
// Whatever the name says, the game gets a PNG.
func (p *pack) image(source field.Path) error {
	if _, packed := p.entries[p.place(source)]; packed {
		return nil
	}
	picture, data, err := p.read(source)
	if err != nil {
		return err
	}
	if !art.IsPNG(data) {
		var redrawn bytes.Buffer
		err = snapshot.EncodePNG(&redrawn, picture)
		data = redrawn.Bytes()
	}
	p.put(source, art.BarePNG(data))
	return err
}

// read gives an image and its file's bytes. One with pixels that are not saved comes from the open scene, with no bytes.
func (p *pack) read(source field.Path) (picture *art.Picture, data []byte, err error) {
	if open := p.scene.Art; open.Opened(source) != nil && slices.Contains(open.UnsavedImages(), source) {
		picture, err = open.Image(source)
	} else if picture, err = art.Load(p.files, string(source)); err == nil {
		data, err = p.files.ReadFile(string(source))
	}
	return picture, data, err
}
