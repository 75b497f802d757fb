package godot

import (
	"os"
	"path/filepath"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/format/tiled/bake"
)

// textures holds the references to a scene's images, and to the resources that are made from them.
type textures struct {
	images            map[*tiled.FlatImage]string
	parts, animations map[*tiled.FlatTile]string
	// written are the images to write beside the scene.
	written    []writtenImage
	imageNames disk.UniqueNames
	// project is the folder of the Godot project that the scene is in, or "".
	project string
}

type writtenImage struct {
	path    string
	picture *art.Picture
}

func newTextures(m *tiled.Flat) textures {
	return textures{
		images: map[*tiled.FlatImage]string{}, parts: map[*tiled.FlatTile]string{}, animations: map[*tiled.FlatTile]string{},
		imageNames: disk.UniqueNames{}, project: projectAround(filepath.Dir(m.Path)),
	}
}

func projectAround(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, "project.godot")); err == nil {
		return dir
	}
	if dir == filepath.Dir(dir) {
		return ""
	}
	return projectAround(filepath.Dir(dir))
}

// texture returns the reference to an image that has a Picture. The scene names the image's own file if Godot can use
// that: the format is one that it imports, there is no color key, and the file is in its project.
func (x *exporter) texture(image *tiled.FlatImage) string {
	if x.images[image] != "" {
		return x.images[image]
	}
	outside := x.project != "" && !field.Inside(x.project, string(image.Path))
	if image.Keyed || outside || !image.Path.Is(".png", ".jpg", ".jpeg", ".bmp", ".webp") {
		name := filepath.Base(string(image.Path))
		x.images[image] = x.writeTexture(strings.TrimSuffix(name, filepath.Ext(name)), image.Picture)
	} else {
		x.images[image] = x.addFile("Texture2D", x.Relative(image.Path))
	}
	return x.images[image]
}

// writeTexture returns the reference to a picture that is written beside the scene.
func (x *exporter) writeTexture(name string, picture *art.Picture) string {
	path := x.Stem + ".godot." + x.imageNames.FileName(name) + ".png"
	x.written = append(x.written, writtenImage{path, picture})
	return x.addFile("Texture2D", filepath.Base(path))
}

func (x *exporter) stageImages(tx *disk.Transaction) error {
	for _, image := range x.written {
		if err := bake.Stage(tx, field.Path(image.path), image.picture); err != nil {
			return err
		}
	}
	return nil
}
