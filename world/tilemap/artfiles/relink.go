package artfiles

import (
	"errors"
	"image"
	"path/filepath"
	"reflect"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Relinker is a component that refers to images other than through a file field.
type Relinker interface {
	// Relink replaces one image's path with another. It is called inside the edit, and must write with scene.Modify.
	Relink(from, to field.Path)
}

// Relink points every use of an image at another file, as one undo step. Its tileset goes with it.
func Relink(s *scene.Scene, from, to field.Path) error {
	switch {
	case from == "" || to == "":
		return errors.New("needs the image's old path and its new one")
	case from == to:
		_, err := Reload(s, to)
		return err
	case s.Recording():
		return errors.New("stop the game before relinking an image")
	}
	s.Art.Reload(to)
	picture, err := s.Art.Image(to)
	if err != nil {
		return err
	}
	was := s.Art.SizeOf(from)
	return s.Do("Relink Image", func() error {
		version := s.Version()
		for _, c := range scene.AllIncludingOff[scene.Component](s) {
			relinkFields(c, from, to)
		}
		changes := s.Art.Relinked(from, to, s.Version() != version)
		if len(changes) == 0 {
			return errors.New("the scene does not use " + s.Context().Relative(from))
		}
		for source, next := range changes {
			// What the library knows of the file is not undone, since a save may come in between.
			scene.Assign(s, "", &source.Tileset, next.Tileset)
			scene.Assign(s, "", &source.Embedded, next.Embedded)
			scene.Assign(s, "", &source.Err, next.Err)
		}
		if was == (image.Point{}) || was == picture.Size {
			return nil
		}
		return SyncImageSizes(s, map[field.Path]image.Point{to: was})
	})
}

func relinkFields(c scene.Component, from, to field.Path) {
	if linker, ok := c.(Relinker); ok {
		linker.Relink(from, to)
	}
	for _, f := range c.Type().Fields {
		if f.Kind == field.FileKind && !f.Computed {
			if held, ok := reflect.TypeAssert[*field.Path](f.Storage(reflect.ValueOf(c)).Addr()); ok && *held == from {
				scene.Modify(c, func() { *held = to })
			}
		}
	}
}

// FindMoved guesses where a missing file went. Of the other files with the same name, it returns the one whose folders
// are most like the missing file's, or "" if there is none.
func FindMoved(missing field.Path, files []field.Path) (best field.Path) {
	wanted, most := strings.Split(filepath.ToSlash(string(missing)), "/"), 0
	for _, file := range files {
		if !strings.EqualFold(filepath.Base(string(file)), wanted[len(wanted)-1]) || file == missing {
			continue
		}
		parts, alike := strings.Split(filepath.ToSlash(string(file)), "/"), 1
		for alike < min(len(parts), len(wanted)) && strings.EqualFold(parts[len(parts)-1-alike], wanted[len(wanted)-1-alike]) {
			alike++
		}
		if alike > most {
			best, most = file, alike
		}
	}
	return best
}
