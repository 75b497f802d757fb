package scene

import (
	"fmt"

	"tilewright/world/field"
)

// PrefabModel is a prefab, at an absolute path, built in a scene of its own. It must not be changed.
func (s *Scene) PrefabModel(prefab field.Path) (*Entity, error) {
	if !prefab.Is(PrefabExtension) {
		return nil, fmt.Errorf("needs the path of a %s file", PrefabExtension)
	}
	return s.model(prefab)
}
