package artfiles

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Reload reads a changed image or tileset file again. A file that is only half written changes nothing. If a map's image
// has grown, its tileset records the old size, as one undo step, so that the tiles keep their numbers. Stopping the game
// would undo that, so during play Reload does nothing and returns true for later. An image that may have been scaled
// instead is left for ExplainResize.
func Reload(s *scene.Scene, path field.Path) (later bool, err error) {
	before, was := tilemap.NumberingOf(s), s.Art.SizeOf(path)
	fresh, err := s.Art.Reread(path)
	if fresh == nil {
		return false, err
	}
	i := before.IndexOf(path)
	if i < 0 || fresh.Picture == nil || was == (image.Point{}) || was == fresh.Picture.Size {
		fresh.Use()
		return false, nil
	}
	if s.Recording() {
		return true, nil
	}
	earlier := s.Art.SnapshotImage(path)
	s.Art.SetResize(art.Resize{Path: path})
	s.Art.SetBlank(path, was) // Some programs delete an image before they write it.
	sheet := tilemap.NumberingOf(s).Sheets()[i]
	widened := sheet.Widened(fresh.Picture.Size)
	fresh.Use()
	if widened != nil && sheet.CouldBeScaled(fresh.Picture.Size) {
		s.Art.SetResize(art.Resize{Path: path, Was: was, Now: fresh.Picture.Size})
		return false, nil
	}
	return false, s.Do("Widen Tileset", func() error {
		version := s.Version()
		if widened != nil {
			scene.Assign(s, "", &s.Art.Entry(sheet.Name).Tileset, widened)
		}
		err := before.Restore()
		if s.Version() != version { // The old numbers are right only for the old image.
			s.Record("", earlier)
		}
		return err
	})
}

// Resizes lists the images of the scene's maps that may have either grown or been scaled, and that the user has not yet
// explained.
func Resizes(s *scene.Scene) []art.Resize {
	return slices.DeleteFunc(s.Art.Resizes(), func(r art.Resize) bool { return tilemap.NumberingOf(s).IndexOf(r.Path) < 0 })
}

// ExplainResize records in an image's tileset, as one undo step, whether the image grew or was scaled. The image must be
// one of Resizes.
func ExplainResize(s *scene.Scene, path field.Path, grown bool) error {
	resize, open := s.Art.ResizeOf(path)
	i := tilemap.NumberingOf(s).IndexOf(path)
	if !open || i < 0 {
		return fmt.Errorf("%s has no change of size to explain", filepath.Base(string(path)))
	}
	if s.Recording() {
		return errors.New("stop the game before saying how an image changed")
	}
	present := s.Art.SnapshotImage(path)
	s.Art.SetBlank(path, resize.Was)
	sheet := tilemap.NumberingOf(s).Sheets()[i]
	label, next := "Scale Tileset", sheet.Scaled(resize.Now)
	if grown { // Another scene may have recorded it already.
		label, next = "Widen Tileset", cmp.Or(sheet.Widened(resize.Now), sheet.Tileset)
	}
	present.Swap()
	return s.Do(label, func() error {
		return tilemap.ReplaceTileset(s, sheet.Name, next, func() { forgetResize(s, path) })
	})
}

// DropResize removes an image from Resizes, for an edit that has cut the image anew. Call it inside that edit.
func DropResize(s *scene.Scene, path field.Path) error {
	if _, open := s.Art.ResizeOf(path); !open {
		return nil
	}
	before := tilemap.NumberingOf(s)
	forgetResize(s, path)
	return before.Restore()
}

func forgetResize(s *scene.Scene, path field.Path) {
	earlier := s.Art.SnapshotImage(path)
	s.Art.SetResize(art.Resize{Path: path})
	s.Record("", earlier)
}

// SheetSizes returns the size of each image that a map's tile numbers depend on, to be saved with the scene. Embedded
// tilesets are left out, since they say how they are cut.
func SheetSizes(s *scene.Scene) map[field.Path]image.Point {
	sizes := map[field.Path]image.Point{}
	for _, sheet := range tilemap.NumberingOf(s).Sheets() {
		if size := s.Art.SizeOf(sheet.Path()); size.X > 0 && !s.Art.Entry(sheet.Name).Embedded {
			sizes[sheet.Path()] = size
		}
	}
	return sizes
}

// SyncImageSizes updates a scene that has just been read, for the images whose sizes differ from those that it was saved
// with.
func SyncImageSizes(s *scene.Scene, sizes map[field.Path]image.Point) (err error) {
	var changed []field.Path
	for _, path := range slices.Sorted(maps.Keys(sizes)) {
		if picture, fault := s.Art.Image(path); fault != nil {
			s.Art.SetKnownSize(path, sizes[path])
		} else if picture.Size != sizes[path] {
			s.Art.SetBlank(path, sizes[path])
			changed = append(changed, path)
		}
	}
	for _, path := range changed {
		_, fault := Reload(s, path)
		err = cmp.Or(err, fault)
		s.History.Clear() // There is no old image to go back to.
	}
	return err
}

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
