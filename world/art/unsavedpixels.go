package art

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"strconv"

	"github.com/klauspost/compress/s2"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// patchRecord is a patch as a journal holds it.
type patchRecord struct {
	X, Y   uint16
	Colors [patchSide * patchSide]Color64
}

func (p *patch) encoded(key image.Point) field.Value {
	if p.text == "" {
		raw := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(make([]byte, 0, 4+8*len(p.colors)), uint16(key.X)), uint16(key.Y))
		for _, pixel := range p.colors { // binary.Append would go through reflection.
			raw = binary.LittleEndian.AppendUint64(raw, uint64(pixel.R)|uint64(pixel.G)<<16|uint64(pixel.B)<<32|uint64(pixel.A)<<48)
		}
		p.text = base64.StdEncoding.EncodeToString(s2.Encode(nil, raw))
	}
	return field.TextOf(p.text)
}

// UnsavedPixels describes what has been drawn on each image since it was read or saved, for the recovery journal.
func (l *Library) UnsavedPixels() (all field.Value) {
	for _, path := range l.UnsavedImages() {
		now, file := l.LoadedPixels(path), l.onDisk[path]
		under, beneath := file.pixels, path
		if !now.Related(under) {
			under, beneath = now.untouched(), now.original.from
		}
		var patches []field.Value
		entry := l.onDisk[beneath].pixels
		savedOver := beneath != path && entry != nil && len(entry.rows) > 0 // This is a copy of an image that has been saved with changes.
		if savedOver || beneath == path && !now.Related(file.pixels) {      // The file no longer has what lies beneath.
			now, beneath = now.allInPatches(), ""
			under = now.untouched()
		}
		for key := range now.unshared(under, now.Bounds()) {
			drawn := now.patch(key)
			if drawn == nil { // The patch was saved, and then undone.
				drawn = now.Draft().writable(key)
			}
			patches = append(patches, drawn.encoded(key))
		}
		all.Add(string(path), field.Object().With("over", field.TextOf(string(beneath))).With("patches", field.ListOf(patches...)).
			With("width", field.NumberOf(now.Size.X)).With("height", field.NumberOf(now.Size.Y)).
			With("stamp", field.TextOf(strconv.FormatUint(uint64(file.checksum), 16))))
	}
	return all
}

// allInPatches returns the same image with every pixel in a patch, so that it no longer depends on its file.
func (p *Pixels) allInPatches() *Pixels {
	draft := BlankPixels(p.Size).Draft()
	for at := range Points(p.Bounds()) {
		draft.Set(at, p.At(at))
	}
	return draft.Done()
}

var errBadPixels = errors.New("the pixels are damaged")

// RestorePixels restores the edits that UnsavedPixels described. It draws them on each file as the file is now, but
// remembers the file's old checksum, so that saving over another program's changes is reported as a conflict.
func (l *Library) RestorePixels(all field.Value) error {
	for name, v := range all.Members {
		path, size := field.Path(name), image.Pt(int(v.Get("width").Number), int(v.Get("height").Number))
		stamp, err := strconv.ParseUint(v.Get("stamp").Text, 16, 64)
		if err != nil || min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxImageSide {
			return errBadPixels
		}
		under, beneath := BlankPixels(size), field.Path(v.Get("over").Text)
		file, err := readPixels(beneath)
		if err == nil { // If the file is gone, what was drawn is still worth restoring.
			under = file.pixels.Grown(size)
		}
		if beneath != path {
			under, file.pixels = under.Detached(), nil
		}
		draft := under.Draft()
		for _, text := range v.Get("patches").Items {
			var record patchRecord
			packed, err := base64.StdEncoding.DecodeString(text.Text)
			raw, unpackErr := s2.Decode(nil, packed)
			_, decodeErr := binary.Decode(raw, binary.LittleEndian, &record)
			if errors.Join(err, unpackErr, decodeErr) != nil {
				return errBadPixels
			}
			for at := range Points(patchBox(image.Pt(int(record.X), int(record.Y))).Intersect(under.Bounds())) {
				draft.Set(at, record.Colors[indexInPatch(at)])
			}
		}
		l.onDisk[path] = savedImage{file.pixels, disk.Checksum(stamp)}
		l.Repaint(path, draft.Done()).Swap()
	}
	return nil
}
