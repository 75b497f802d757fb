package examples

import (
	"embed"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
)

//go:embed sample
var sample embed.FS

// WriteSampleArt puts the meadow's sheets and a hero in a folder named sample-art, inside another, and gives the sheets.
// Files that are there already stay as they are.
func WriteSampleArt(parent string) (sheets []field.Path, err error) {
	dir := filepath.Join(parent, "sample-art")
	if err = os.MkdirAll(dir, 0o777); err != nil {
		return nil, disk.WithPath(dir, err)
	}
	for _, name := range []string{"terrain.png", "terrain.tileset.json", "props.png", "props.tileset.json", "hero.png"} {
		if err = copyIfMissing(projects, path.Join("projects/meadow", name), dir); err != nil {
			return nil, err
		}
	}
	sheets = []field.Path{field.Path(filepath.Join(dir, "terrain.png")), field.Path(filepath.Join(dir, "props.png"))}
	return sheets, copyIfMissing(sample, "sample/hero.prefab.json", dir)
}

func copyIfMissing(from fs.FS, name, dir string) error {
	target := filepath.Join(dir, path.Base(name))
	if _, err := os.Lstat(target); err == nil {
		return nil
	}
	return disk.Write(target, func(w io.Writer) error {
		data, err := fs.ReadFile(from, name)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}
