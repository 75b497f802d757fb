package art

import (
	"bytes"
	"cmp"
	"image"
	"maps"
	"math"

	"tilewright/world/art/aseprite"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// animation is the frames and tags of an image. They come from an Aseprite file, or from a sheet's data file.
type animation struct {
	// file is the one of those two that they were read from.
	file field.Path
	tags []Tag
	size image.Point
	// An Aseprite file gives decoded and pictures. A data file gives data and cuts.
	decoded  *aseprite.Animation
	pictures []*Picture
	data     field.Value
	cuts     []frameCut
	err      error
}

// Frames returns the sheet for a sprite. If nothing says how to cut the image, and it is an Aseprite file or has Aseprite's
// data file beside it, the tiles are its frames and the sheet has its Tags. Otherwise it returns what Sheet does.
func (l *Library) Frames(name field.Path, columns, rows int) *Sheet {
	if columns+rows > 0 || l.Entry(name).Tileset.HasCut() || l.animation(name) == nil {
		return l.Sheet(name, columns, rows)
	}
	return l.sheetFor(sheetKey{name: name, animated: true})
}

// animation returns an image's animation, or nil if it has none. It reads it on the first call.
func (l *Library) animation(name field.Path) *animation {
	a, known := l.animations[name]
	if !known {
		if name.Is(".aseprite", ".ase") {
			a = readAseprite(l.FS, name)
		} else {
			a = readSheetData(l.FS, name)
		}
		l.animations[name] = a
	}
	return a
}

// readAseprite returns nil for a file that is just a picture, or is missing. Its image reports the latter.
func readAseprite(files disk.FS, name field.Path) *animation {
	file, err := files.ReadFile(string(name))
	if err != nil || !aseprite.Matches(file) {
		return nil
	}
	a := &animation{file: name}
	if a.decoded, err = aseprite.DecodeAll(bytes.NewReader(file)); a.decoded == nil && err == nil {
		return nil
	}
	if err == nil {
		a.tags, err = newTags(a.decoded.Tags, a.decoded.Milliseconds)
	}
	if err != nil {
		a.err = disk.WithPath(string(name), err)
		return a
	}
	for _, frame := range a.decoded.Frames {
		a.pictures, a.size = append(a.pictures, FromImage(frame)), frame.Rect.Size()
	}
	return a
}

// cutAnimation makes a tile of each frame.
func (s *Sheet) cutAnimation() {
	a, whole := s.library.animation(s.Name), s.image(s.Name)
	s.Columns, s.Rows, s.Tiles, s.cutouts = 1, 1, make([]*Picture, 1), make([]Cutout, 1)
	if s.Err = cmp.Or(s.Err, a.err); s.Err != nil {
		return
	}
	count := len(a.pictures) + len(a.cuts)
	s.Columns = int(math.Ceil(math.Sqrt(float64(count))))
	s.Rows = (count + s.Columns - 1) / s.Columns
	s.Tags, s.TileSize, s.Tiles, s.cutouts = a.tags, a.size, make([]*Picture, count), make([]Cutout, count)
	copy(s.Tiles, a.pictures)
	for i, cut := range a.cuts {
		switch {
		case !cut.box.In(whole.Bounds()):
			s.Err = cmp.Or(s.Err, a.outside(i))
		case cut.box.Size() == a.size:
			s.cutTile(i, s.Name, whole, cut.box)
		default:
			s.Tiles[i] = NewPicture(a.size)
			s.Tiles[i].Paste(whole.Part(cut.box), cut.offset)
		}
	}
}

// BareAnimation returns the file that an image's frames and tags come from, and what it would hold with nothing else
// in it: no layers, names or notes. The path is "" if the image has no animation that can be read.
func (l *Library) BareAnimation(name field.Path) (file field.Path, bare []byte) {
	switch a := l.animation(name); {
	case a == nil || a.err != nil:
		return "", nil
	case a.decoded != nil:
		return a.file, a.decoded.Encode()
	default:
		return a.file, disk.FormatJSON(a.data)
	}
}

// dataFiles lists the data files that animations have been read from.
func (l *Library) dataFiles() (files []field.Path) {
	for name, a := range l.animations {
		if a != nil && a.file != name {
			files = append(files, a.file)
		}
	}
	return files
}

// forgetAnimation drops what is known of an image that has been read again, unless that came from a data file. An image
// that had no data file may have one now.
func (l *Library) forgetAnimation(name field.Path) {
	if a := l.animations[name]; a == nil || a.file == name {
		delete(l.animations, name)
	}
}

// rereadData reads a changed data file again, for every image that uses it.
func (l *Library) rereadData(file field.Path) (*Reloaded, error) {
	fresh := map[field.Path]*animation{}
	for name, old := range l.animations {
		if old == nil || old.file != file {
			continue
		}
		now := readSheetData(l.FS, name)
		if now == nil { // It may be half written, so it is still watched.
			return nil, nil
		}
		if old.err == nil && now.err != nil {
			return nil, now.err
		}
		fresh[name] = now
	}
	return &Reloaded{Use: func() { maps.Copy(l.animations, fresh); l.version++ }}, nil
}
