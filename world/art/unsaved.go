package art

import (
	"maps"
	"slices"

	"tilewright/world/field"
)

// Unsaved lists, in order, the names of the tilesets that SaveTilesets would write.
func (l *Library) Unsaved() []field.Path {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.sources)), func(name field.Path) bool {
		source := l.sources[name]
		return source.Embedded || source.Tileset == source.onDisk
	})
}

// Unreadable says, in order, why each tileset file that was asked for could not be read.
func (l *Library) Unreadable() (faults []error) {
	for _, name := range slices.Sorted(maps.Keys(l.sources)) {
		if err := l.sources[name].Err; err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// ChangedOnDisk says whether another program has written a tileset's file since it was read or saved.
func (l *Library) ChangedOnDisk(name field.Path) bool {
	var now Source
	now.read(l.FS, name)
	known := l.Source(name).onDisk
	if now.onDisk == nil || known == nil {
		return now.onDisk != nil || now.Err != nil && l.Source(name).Err == nil
	}
	was, wasErr := known.Encode("")
	is, isErr := now.onDisk.Encode("")
	return wasErr != nil || isErr != nil || !was.Equal(is)
}

// Unfiled gives the tilesets that another machine could not read from its own files: those edited, or embedded.
func (l *Library) Unfiled() map[field.Path]*Tileset {
	unfiled := map[field.Path]*Tileset{}
	for name, source := range l.sources {
		if source.Tileset != source.onDisk || source.Embedded {
			unfiled[name] = source.Tileset
		}
	}
	return unfiled
}

// Filed is the tileset as its file has it.
func (s *Source) Filed() *Tileset { return s.onDisk }

// KeptIn names the tilesets that the library has read from a tileset file.
func (l *Library) KeptIn(file field.Path) (names []field.Path) {
	for name, source := range l.sources {
		if !source.Embedded && SidecarOf(name) == string(file) {
			names = append(names, name)
		}
	}
	return names
}
