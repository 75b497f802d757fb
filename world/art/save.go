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
	pixels := l.Opened(path)
	if err := tx.Write(string(path), pixels.writePNG); err != nil {
		return err
	}
	saved := stored{pixels, tx.ChecksumOf(string(path))}
	tx.OnCommit(func() { l.stored[path] = saved })
	return nil
}

// saveTileset leaves a tileset file that is true of the pixels beside it, whatever another editor has moved meanwhile.
func (l *Library) saveTileset(tx *disk.Transaction, name field.Path) error {
	source := l.Source(name)
	tileset := source.Tileset
	if !source.Embedded && tileset != source.onDisk {
		tileset = cmp.Or(l.Following(name), tileset)
	} else if _, otherMoves := l.filed(name); !otherMoves {
		return nil
	}
	if source.Err != nil {
		return source.Err // Never write over a file that could not be read.
	}
	tx.OnCommit(func() { source.Tileset, source.onDisk = tileset, tileset })
	if tileset == nil { // The image had no tileset file before the edits that were undone.
		return tx.Remove(SidecarOf(name))
	}
	return l.writeSidecar(tx, SidecarOf(name), tileset)
}

// withdraw is for a new image that is undone. If it was saved, its files stay as they are, since other scenes
// may use them by now. It gives the tileset for restore.
func (l *Library) withdraw(path field.Path) *Tileset {
	source := l.Source(path)
	held := source.Tileset
	source.Tileset = source.onDisk
	return held
}

// restore takes back withdraw. Files that have been deleted meanwhile count as not saved.
func (l *Library) restore(path field.Path, held *Tileset) {
	source := l.Source(path)
	source.Tileset = held
	if _, err := os.Stat(string(path)); err != nil {
		delete(l.stored, path)
	}
	if _, err := os.Stat(SidecarOf(path)); err != nil {
		source.onDisk = nil
	}
}
