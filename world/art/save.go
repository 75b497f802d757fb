package art

import (
	"cmp"
	"maps"
	"os"
	"slices"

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
	var now TilesetEntry
	now.read(l.FS, name)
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
	unfiled := map[field.Path]*Tileset{}
	for name, entry := range l.entries {
		if entry.Tileset != entry.onDisk || entry.Embedded {
			unfiled[name] = entry.Tileset
		}
	}
	return unfiled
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
