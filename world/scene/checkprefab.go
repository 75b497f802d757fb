package scene

import "tilewright/world/field"

// CheckPrefab says why a prefab cannot be placed, if it cannot.
func (s *Scene) CheckPrefab(path field.Path) error {
	_, err := s.model(path)
	return err
}
