package csvfile

import (
	"errors"
	"fmt"
	"image"
	"io"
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
		notes = append(notes, fmt.Sprintf("A CSV file cannot hold a tile's offset or opacity. The tiles that have one (%d in %s) are written without it.", inexact, name))
	}
	return notes, nil
}

func exportLevel(tx *disk.Transaction, layer *tilemap.Tilemap, path string, level int) error {
	size := layer.Size()
	flips, _ := tiled.FlagsOf(layer.Map().Shape == tilemap.Hex)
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
	names := disk.UniqueNames{}
	for _, layer := range layers {
		name := layer.Entity().Name()
		for e := layer.Entity().Parent(); e != nil && e.Parent() != nil; e = e.Parent() {
			if scene.Get[*tilemap.Tilemap](e) == nil {
				name = e.Name() + "_" + name
			}
		}
		more, err := Export(tx, layer, stem(path)+"_"+names.Take(disk.SafeName(name))+Extension)
		if err != nil {
			return nil, err
		}
		notes = append(notes, more...)
	}
	return notes, nil
}

// A CSV file has one tile in each cell. So a layer's own file holds the lowest tile of each stack, NAME.stack2.csv
// holds the tiles above those, and so on.

var stackEnding = regexp.MustCompile(`\.stack\d+\.(?i:csv)$`)

// stackFile is the file for one level of a layer's stacks. Levels count from 0, which is the layer's own file.
func stackFile(path string, level int) string {
	if level == 0 {
		return path
	}
	return fmt.Sprint(stem(path), ".stack", level+1, Extension)
}

// levelsOn counts the files that a layer has, including its own.
func levelsOn(files disk.FS, path string) int {
	for level := 1; ; level++ {
		if _, err := files.Stat(stackFile(path, level)); err != nil {
			return level
		}
	}
}

// levelsOf is the height of a layer's tallest stack. It also counts the tiles whose offset or opacity a file cannot hold.
func levelsOf(layer *tilemap.Tilemap) (levels, inexact int) {
	for _, stack := range layer.Stacks.All() {
		levels = max(levels, len(*stack))
		for _, stacked := range *stack {
			if stacked.Offset != (image.Point{}) || stacked.Alpha != 255 {
				inexact++
			}
		}
	}
	return max(levels, 1), inexact
}

// putLevel gives the stacked cells of a row their tiles at one level.
func putLevel(layer *tilemap.Tilemap, level, y int, row []tile.Cell) {
	for at, stack := range layer.Stacks.Within(image.Rect(0, y, len(row), y+1)) {
		if level < len(*stack) && layer.GetTile(at) != tile.None {
			row[at.X] = (*stack)[level].Cell
		}
	}
}
