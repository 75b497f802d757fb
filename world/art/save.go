package art

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/klauspost/compress/s2"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// SaveTilesets stages the images that were drawn on and the tileset files that were edited.
func (l *Library) SaveTilesets(tx *disk.Transaction) error {
	names := slices.Concat(l.Unsaved(), l.UnsavedImages())
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if err := l.saveImage(tx, name); err != nil {
			return err
		}
		if err := l.saveTileset(tx, name); err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) saveImage(tx *disk.Transaction, path field.Path) error {
	if !l.unsavedImage(path) {
		return nil
	}
	pixels := l.LoadedPixels(path)
	if err := tx.Write(string(path), pixels.writePNG); err != nil {
		return err
	}
	saved := savedImage{pixels, tx.ChecksumOf(string(path))}
	tx.OnCommit(func() { l.onDisk[path] = saved })
	return nil
}

// saveTileset writes a tileset's file if it was edited. If another editor has moved tiles in the image meanwhile, the
// file that is written still says where the pixels really are.
func (l *Library) saveTileset(tx *disk.Transaction, name field.Path) error {
	entry := l.Entry(name)
	tileset := entry.Tileset
	if !entry.Embedded && tileset != entry.onDisk {
		tileset = cmp.Or(l.WithMovesOnDisk(name), tileset)
	} else if _, otherMoves := l.readMoves(name); !otherMoves {
		return nil
	}
	if entry.Err != nil {
		return entry.Err // Never write over a file that could not be read.
	}
	tx.OnCommit(func() { entry.Tileset, entry.onDisk = tileset, tileset })
	if tileset == nil { // The image had no tileset file before the edits that were undone.
		return tx.Remove(SidecarOf(name))
	}
	return l.writeSidecar(tx, SidecarOf(name), tileset)
}

// revertTileset puts an image's tileset back to what is on disk, when the creation of that image is undone. Any saved
// files stay, since other scenes may use them by now. It returns the tileset for restoreTileset.
func (l *Library) revertTileset(path field.Path) *Tileset {
	entry := l.Entry(path)
	held := entry.Tileset
	entry.Tileset = entry.onDisk
	return held
}

// restoreTileset reverses revertTileset. Files that have been deleted meanwhile count as not saved.
func (l *Library) restoreTileset(path field.Path, held *Tileset) {
	entry := l.Entry(path)
	entry.Tileset = held
	if _, err := os.Stat(string(path)); err != nil {
		delete(l.onDisk, path)
	}
	if _, err := os.Stat(SidecarOf(path)); err != nil {
		entry.onDisk = nil
	}
}

// Unsaved lists, in order, the names of the tilesets that SaveTilesets would write.
func (l *Library) Unsaved() []field.Path {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.entries)), func(name field.Path) bool {
		entry := l.entries[name]
		return entry.Embedded || entry.Tileset == entry.onDisk
	})
}

// Unreadable says, in order, why each tileset file that was asked for could not be read.
func (l *Library) Unreadable() (faults []error) {
	for _, name := range slices.Sorted(maps.Keys(l.entries)) {
		if err := l.entries[name].Err; err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// ChangedOnDisk says whether another program has written a tileset's file since it was read or saved.
func (l *Library) ChangedOnDisk(name field.Path) bool {
	now := l.readEntry(name)
	known := l.Entry(name).onDisk
	if now.onDisk == nil || known == nil {
		return now.onDisk != nil || now.Err != nil && l.Entry(name).Err == nil
	}
	was, wasErr := known.Encode("")
	is, isErr := now.onDisk.Encode("")
	return wasErr != nil || isErr != nil || !was.Equal(is)
}

// NotOnDisk returns the tilesets that another machine could not read from its own copy of the files: those that are
// edited or embedded.
func (l *Library) NotOnDisk() map[field.Path]*Tileset {
	tilesets := map[field.Path]*Tileset{}
	for name, entry := range l.entries {
		if entry.Tileset != entry.onDisk || entry.Embedded {
			tilesets[name] = entry.Tileset
		}
	}
	return tilesets
}

// OnDisk returns the tileset as it was last read or saved.
func (s *TilesetEntry) OnDisk() *Tileset { return s.onDisk }

// NamesIn lists the names whose tilesets the library has read from a tileset file.
func (l *Library) NamesIn(file field.Path) (names []field.Path) {
	for name, entry := range l.entries {
		if !entry.Embedded && SidecarOf(name) == string(file) {
			names = append(names, name)
		}
	}
	return names
}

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
