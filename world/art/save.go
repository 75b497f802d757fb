package art

import (
	"cmp"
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

// saveTileset leaves a tileset file that is true of the pixels beside it, whatever another editor has moved meanwhile.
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

// revertTileset is for a new image that is undone. If it was saved, its files stay as they are, since other scenes
// may use them by now. It gives the tileset for restore.
func (l *Library) revertTileset(path field.Path) *Tileset {
	entry := l.Entry(path)
	held := entry.Tileset
	entry.Tileset = entry.onDisk
	return held
}

// restoreTileset takes back withdraw. Files that have been deleted meanwhile count as not saved.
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
