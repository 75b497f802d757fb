package format

import (
	"fmt"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// MissingArt lists the images that a picture of the scene would show as missing.
func (f *File) MissingArt(path string) []error {
	var faults []error
	for _, c := range scene.All[scene.Component](f.Scene) {
		if c.Type().Field("Image") == nil || !c.Entity().Shown() {
			continue
		}
		for _, problem := range scene.Problems(c) {
			if kind := c.Type().Field(problem.Field).Kind; kind == field.FileKind || problem.Field == "MoreTilesets" {
				faults = append(faults, disk.WithPath(path, fmt.Errorf("%s: %s", c.Entity().Name(), problem.Cause)))
			}
		}
	}
	return faults
}
