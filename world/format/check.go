package format

import (
	"fmt"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// MissingArt lists the images that a picture of the scene would show as missing.
func (f *File) MissingArt(path string) []error {
	var errs []error
	for _, c := range scene.All[scene.Component](f.Scene) {
		if c.Type().Field("Image") == nil || !c.Entity().Shown() {
			continue
		}
		for _, problem := range scene.Problems(c) {
			if kind := c.Type().Field(problem.Field).Kind; kind == field.FileKind || problem.Field == "MoreTilesets" {
				errs = append(errs, disk.WithPath(path, fmt.Errorf("%s: %s", c.Entity().Name(), problem.Cause)))
			}
		}
	}
	return errs
}

// Check lists what cannot work in a scene just opened from a path: missing images, bad and unknown fields.
func (f *File) Check(path string) []error {
	var errs []error
	for e := range f.Scene.Entities() {
		for _, err := range e.LoadWarnings() {
			err = fmt.Errorf("%s: %w", e.Name(), err)
			if f.locate != nil {
				err = f.locate(err)
			}
			errs = append(errs, disk.WithPath(path, err))
		}
		for _, c := range e.Components() {
			for _, problem := range scene.Problems(c) {
				errs = append(errs, disk.WithPath(path, fmt.Errorf("%s: %s: %s: %s", e.Name(), c.Type().Name, problem.Field, problem.Cause)))
			}
		}
	}
	return errs
}
