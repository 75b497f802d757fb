package art

import (
	"maps"
	"slices"

	"tilewright/world/field"
)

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

// NotOnDisk gives the tilesets that another machine could not read from its own files: those edited, or embedded.
func (l *Library) NotOnDisk() map[field.Path]*Tileset {
	unfiled := map[field.Path]*Tileset{}
	for name, entry := range l.entries {
		if entry.Tileset != entry.onDisk || entry.Embedded {
			unfiled[name] = entry.Tileset
		}
	}
	return unfiled
}

// OnDisk is the tileset as its file has it.
func (s *TilesetEntry) OnDisk() *Tileset { return s.onDisk }

// NamesIn names the tilesets that the library has read from a tileset file.
func (l *Library) NamesIn(file field.Path) (names []field.Path) {
	for name, entry := range l.entries {
		if !entry.Embedded && SidecarOf(name) == string(file) {
			names = append(names, name)
		}
	}
	return names
}
