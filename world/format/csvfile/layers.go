package csvfile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"tilewright/physics/grid"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// Export stages one layer, with its autotiles and variants as they are displayed. Each further level of its stacks
// gets another file.
func Export(tx *disk.Transaction, layer *tilemap.Tilemap, path string) (notes []string, err error) {
	if !field.Path(path).Is(Extension) { // A mistyped name must not replace a map or an image.
		return nil, disk.WithPath(path, errors.New("the name must end in "+Extension))
	}
	levels, inexact := levelsOf(layer)
	for level := range max(levels, levelsOn(disk.OS, path)) { // The files that an earlier export left are emptied.
		if err := exportLevel(tx, layer, stackFile(path, level), level); err != nil {
			return nil, err
		}
	}
	name := layer.Entity().Name()
	if levels > 1 {
		notes = append(notes, fmt.Sprintf("%s has stacked tiles. The lowest are in %s, and the rest in further files, up to %s.", name, filepath.Base(path), filepath.Base(stackFile(path, levels-1))))
	}
	if inexact > 0 {
		notes = append(notes, fmt.Sprintf("A CSV file cannot hold a tile's offset or opacity, which %d in %s have. They are written in their cells.", inexact, name))
	}
	return notes, nil
}

func exportLevel(tx *disk.Transaction, layer *tilemap.Tilemap, path string, level int) error {
	size := layer.Size()
	_, flips := tiled.Flips(layer.Map().Shape == tilemap.Hex)
	still, differs := layer.Still()
	return tx.Write(path, func(w io.Writer) error {
		var reader display.Reader
		var line []byte
		cells := make([]tile.Cell, size.X)
		for y := range size.Y {
			layer.Cells().ReadRow(y, cells)
			if level > 0 {
				clear(cells)
			} else if differs {
				for x, shown := range reader.Read(&still, grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: size.X}, 0) {
					if shown != tile.Empty {
						cells[x] = shown
					}
				}
			}
			putLevel(layer, level, y, cells)
			line = line[:0]
			for _, cell := range cells {
				line = append(strconv.AppendInt(line, int64(int32(uint32(cell.Tile())|flips[cell.Turn()])), 10), ',')
			}
			if _, err := w.Write(append(line[:max(len(line)-1, 0)], '\n')); err != nil {
				return err
			}
		}
		return nil
	})
}

var reserved = regexp.MustCompile(`[<>:"/\\|?*[:cntrl:]]`)

// SafeName is a layer's name with what a file's name cannot hold replaced.
func SafeName(name string) string { return reserved.ReplaceAllString(name, "_") }

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// Write exports every layer. A single layer goes to the path itself. Several layers each go to NAME_LAYER.csv, where
// LAYER starts with the names of the layer's groups.
func Write(tx *disk.Transaction, s *scene.Scene, path string) (notes []string, err error) {
	var layers []*tilemap.Tilemap
	for e := range s.Entities() {
		// A map that only holds its layers is not one of them.
		if m := scene.Get[*tilemap.Tilemap](e); m != nil && (m.IsLayer() || len(m.Layers()) == 1 || !m.Cells().Used().Empty()) {
			layers = append(layers, m)
		}
	}
	switch len(layers) {
	case 0:
		return nil, disk.WithPath(path, errors.New("the scene has no tilemap"))
	case 1:
		return Export(tx, layers[0], path)
	}
	taken := map[string]bool{}
	for _, layer := range layers {
		name := layer.Entity().Name()
		for e := layer.Entity().Parent(); e != nil && e.Parent() != nil; e = e.Parent() {
			if scene.Get[*tilemap.Tilemap](e) == nil {
				name = e.Name() + "_" + name
			}
		}
		free := SafeName(name)
		for n := 2; taken[strings.ToLower(free)]; n++ {
			free = fmt.Sprint(SafeName(name), "_", n)
		}
		taken[strings.ToLower(free)] = true
		more, err := Export(tx, layer, stem(path)+"_"+free+Extension)
		if err != nil {
			return nil, err
		}
		notes = append(notes, more...)
	}
	return notes, nil
}

// colors stand in for the tileset that a CSV file does not name.
var colors = []string{"#4F8F5B", "#C9A66B", "#4A86C5", "#8A6642", "#8B93A1", "#D9604C", "#9A6FC4"}

// Read builds a map in an empty scene from a CSV file. If that file does not exist, the files named NAME_LAYER.csv
// become the layers, in order of name.
func Read(ctx context.Context, s *scene.Scene, path string) (notes []string, err error) {
	files, prefix := LayerFiles(s.Loader.FS, path), stem(filepath.Base(path))+"_"
	if files == nil {
		files = []string{path}
	} else {
		notes = []string{"CSV files do not say which layer is on top, so they are stacked by name."}
	}
	var root *scene.Entity
	for _, file := range files {
		e, err := s.Spawn(strings.TrimPrefix(stem(filepath.Base(file)), prefix), root)
		fields := field.Object().With("Solid", field.BoolOf(false))
		if root == nil {
			root, fields = e, fields.With("PlaceholderColors", field.TextsOf(colors))
		}
		if err == nil {
			_, err = e.AddComponent("Tilemap", fields)
		}
		if err != nil {
			return nil, disk.WithPath(file, err)
		}
		layer := scene.Get[*tilemap.Tilemap](e)
		more, err := readLayer(ctx, layer, file, func(cells *tile.Grid) error { layer.InitCells(cells); return nil })
		if err != nil {
			return nil, err
		}
		notes = append(notes, more...)
	}
	s.History.Clear()
	return notes, nil
}

// LayerFiles lists the files named NAME_LAYER.csv that stand for a NAME.csv which is not there.
func LayerFiles(fsys disk.FS, path string) (files []string) {
	if _, err := fsys.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	entries, _ := fsys.ReadDir(filepath.Dir(path)) // Then the file itself is what is missing.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, stem(filepath.Base(path))+"_") && field.Path(name).Is(Extension) && !stackEnding.MatchString(name) {
			files = append(files, filepath.Join(filepath.Dir(path), name))
		}
	}
	return files
}
