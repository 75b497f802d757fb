// Package examples holds the bundled example projects. All lists them, and Example.Write copies one into a folder.
package examples

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
)

//go:embed projects sample
var bundled embed.FS

// Example is a bundled project. Its files are in projects/NAME, and its scene has the same name.
type Example struct{ Name, About string }

// All lists the examples. The first is the one behind the start screen.
var All = []Example{
	{"meadow", "Three layers, sprites sorted by Y, coin prefabs and a scripted lever."},
	{"platformer", "Run, jump and climb over slopes, ladders and one-way planks, past slimes, for coins."},
	{"adventure", "A whole game with no script: a title, a village, a sword, a dungeon, saved games and an ending."},
	{"overworld", "An island of RPG Maker autotiles, with bridges, fences, a boat and an airship."},
	{"village", "An isometric village whose walls sort by Y round its hero."},
	{"terraces", "An isometric hill to climb by ramps and steps, with cliffs to walk behind."},
	{"hex-board", "A board of hexagons, with land, shore and features on layers of their own."},
	{"base", "A base whose rooms tint as you put walls up and take them down with the mouse."},
	{"tactics", "A battle on hexagons against the computer, with soldiers, archers and knights."},
	{"dungeon", "A turn-based dungeon by torchlight, with crates, skeletons and a turret."},
	{"factory", "Buy machines, drag out belts between them, and ship boxes."},
	{"sandbox", "An islet that players paint, wall in, save and load while they walk about on it."},
	{"cavern", "Paint plain rock and water, and rules add the grass, edges, vines and gems."},
}

// Named finds an example, forgiving letter case.
func Named(name string) (Example, error) {
	var names []string
	for _, example := range All {
		if field.SameName(example.Name, name) {
			return example, nil
		}
		names = append(names, example.Name)
	}
	return Example{}, field.Unknown("example", name, names)
}

// Title is the name as a heading.
func (e Example) Title() string {
	return strings.ToUpper(e.Name[:1]) + strings.ReplaceAll(e.Name[1:], "-", " ")
}

// SceneIn is the path of the example's scene, once written into a folder.
func (e Example) SceneIn(dir string) string { return filepath.Join(dir, e.Name+format.SceneExtension) }

// Write copies the example into a folder. If any of its files is there already, it writes none.
func (e Example) Write(dir string) error {
	files, err := fs.Sub(bundled, path.Join("projects", e.Name))
	if err != nil {
		return err
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, name)
		if _, statErr := os.Lstat(target); err == nil && !entry.IsDir() && statErr == nil {
			return disk.WithPath(target, errors.New("already exists; give the example a new or empty folder"))
		}
		return err
	})
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	return disk.WithPath(dir, err)
}

// WriteSampleArt copies the meadow's tile sheets and a hero into a folder named sample-art inside parent, and returns the
// sheets' paths. Files that are there already are left as they are.
func WriteSampleArt(parent string) (sheets []field.Path, err error) {
	dir := filepath.Join(parent, "sample-art")
	if err = os.MkdirAll(dir, 0o777); err != nil {
		return nil, disk.WithPath(dir, err)
	}
	for _, name := range []string{"terrain.png", "terrain.tileset.json", "props.png", "props.tileset.json", "hero.png"} {
		if err = copyIfMissing(path.Join("projects/meadow", name), dir); err != nil {
			return nil, err
		}
	}
	sheets = []field.Path{field.Path(filepath.Join(dir, "terrain.png")), field.Path(filepath.Join(dir, "props.png"))}
	return sheets, copyIfMissing("sample/hero.prefab.json", dir)
}

func copyIfMissing(name, dir string) error {
	target := filepath.Join(dir, path.Base(name))
	if _, err := os.Lstat(target); err == nil {
		return nil
	}
	data, err := bundled.ReadFile(name)
	if err != nil {
		return err
	}
	return disk.WriteBytes(target, data)
}
