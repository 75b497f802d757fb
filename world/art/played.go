package art

import "tilewright/world/field"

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
