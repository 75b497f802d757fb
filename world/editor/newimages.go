package editor

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor/griff"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap/artfiles"
)

// CheckNewImage checks the name of a PNG that is to be made, and adds .png if it has no extension.
func (a *Art) CheckNewImage(path field.Path) (field.Path, error) {
	base := filepath.Base(string(path))
	switch {
	case path == "" || strings.HasPrefix(base, "."):
		return "", errors.New("the image needs a name")
	case strings.ContainsAny(base, `<>:"\|?*`):
		return "", errors.New(`a file's name cannot hold any of < > : " \ | ? *`)
	case !path.Is(".png") && path.Is(field.ImageExtensions...):
		return "", fmt.Errorf("%s: a new image is a PNG", base)
	case !path.Is(".png"):
		path += ".png"
	}
	if folder, err := os.Stat(filepath.Dir(string(path))); err != nil || !folder.IsDir() {
		return "", disk.WithPath(filepath.Dir(string(path)), errors.New("there is no such folder"))
	}
	for _, file := range []string{string(path), art.SidecarOf(path)} {
		if _, err := os.Lstat(file); err == nil || a.editor.Scene.Art.LoadedPixels(path) != nil {
			return "", fmt.Errorf("%s exists already", filepath.Base(file))
		}
	}
	return path, nil
}

// UnusedImageName makes a name for a new PNG from a path with no extension, adding a number if that name is taken.
func (a *Art) UnusedImageName(stem string) field.Path {
	const tries = 1000
	for n := 1; n < tries; n++ {
		if path, err := a.CheckNewImage(field.Path(strings.TrimSuffix(fmt.Sprint(stem, " ", n), " 1") + ".png")); err == nil {
			return path
		}
	}
	return field.Path(stem + ".png")
}

// NewTileset adds a blank tileset to the selected map, puts its first tile on the brush, and returns the pixel painter
// for it.
func (a *Art) NewTileset(path field.Path, width, height, across, down int) (*griff.Canvas, error) {
	s, first := a.editor.Scene, 0
	path, err := a.CheckNewImage(path)
	switch {
	case err != nil:
	case a.editor.Tilemap() == nil:
		err = errNoTilemap
	case s.Recording():
		err = griff.ErrPlaying
	default:
		err = tileset.CheckSheet(image.Pt(width, height), image.Pt(across, down))
	}
	if err != nil {
		return nil, err
	}
	err = s.Do("New Tileset", func() (err error) {
		s.Apply("", s.Art.Repaint(path, art.BlankPixels(image.Pt(width*across, height*down))))
		scene.Assign(s, "", &s.Art.Entry(path).Tileset, &art.Tileset{Columns: across, Rows: down, TileWidth: width, TileHeight: height})
		first, err = a.AddTileset(path, 0, 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	return a.tileset(path).Canvas(), a.editor.SceneView.SetTile(first)
}

// SaveWithNewImages calls save, which is Save or SaveDespite. On a scene's first save, images that were made for it and
// have no file yet move with it to the folder that it is saved in.
func (a *Art) SaveWithNewImages(path field.Path, save func(field.Path) error) error {
	s := a.editor.Scene
	dir, err := filepath.Abs(filepath.Dir(string(path)))
	if err != nil || a.editor.Path() != "" || dir == s.Dir {
		return save(path)
	}
	step := s.History.Begin("Move New Images")
	for _, from := range s.Art.UnsavedImages() {
		if _, err := os.Lstat(string(from)); err == nil || filepath.Dir(string(from)) != s.Dir {
			continue
		}
		to, pixels := a.UnusedImageName(filepath.Join(dir, strings.TrimSuffix(filepath.Base(string(from)), filepath.Ext(string(from))))), s.Art.LoadedPixels(from)
		_ = step.Add(func() error { // An image that the scene no longer uses stays where it is.
			s.Apply("", s.Art.Repaint(to, pixels))
			err := artfiles.Relink(s, from, to)
			s.Apply("", s.Art.Repaint(from, nil))
			return err
		})
	}
	err = save(path)
	if a.editor.Path() == "" {
		step.Cancel()
	}
	return err
}
