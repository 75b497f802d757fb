package scenefile

import (
	"errors"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

func init() {
	scene.WeighPrefab = func(file disk.JSON) error { return CheckEntities(field.ListOf(file.Value), filepath.Dir(file.Path)) }
}

// CheckEntities holds entities that are in no scene's file to a scene's limits, without building them.
func CheckEntities(entities field.Value, dir string) error {
	if entities.Shape != field.ListShape || len(entities.Items) == 0 {
		return errors.New("there are no entities in it")
	}
	return checkLimits(entities, dir)
}
