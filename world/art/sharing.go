package art

import "tilewright/world/field"

// KeptIn names the tilesets that the library has read from a tileset file.
func (l *Library) KeptIn(file field.Path) (names []field.Path) {
	for name, source := range l.sources {
		if !source.Embedded && SidecarOf(name) == string(file) {
			names = append(names, name)
		}
	}
	return names
}
