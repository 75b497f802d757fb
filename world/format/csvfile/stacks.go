package csvfile

import (
	"context"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"regexp"

	"tilewright/world/disk"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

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

// readStacks reads the files of a layer's upper levels, and returns the stacks. It puts the top tile of each stack in
// cells.
func readStacks(ctx context.Context, files disk.FS, path string, hex bool, cells *tile.Grid) (sparse.Stacks, error) {
	stacks := map[image.Point]*sparse.Stack{}
	for level, levels := 1, levelsOn(files, path); level < levels; level++ {
		upper, err := read(ctx, files, stackFile(path, level), hex)
		if err != nil {
			return sparse.Stacks{}, err
		}
		cells.SetBounds(cells.Bounds().Union(upper.Bounds()))
		for at := range tile.Each(tile.Subtract(tile.Box(upper.Bounds()), upper.CellsWith(tile.None, upper.Bounds()))) {
			if under := cells.At(at); under != tile.Empty {
				if stacks[at] == nil {
					stacks[at] = &sparse.Stack{{Cell: under, Alpha: 255}}
				}
				*stacks[at] = append(*stacks[at], sparse.StackedTile{Cell: upper.At(at), Alpha: 255, Depth: len(*stacks[at])})
			}
			cells.Write(at, []tile.Cell{upper.At(at)})
		}
	}
	return sparse.CollectStacks(maps.All(stacks)), nil
}

// readLayer reads a layer's file and its stacks, as one undo step. It calls setCells to give the layer its cells.
func readLayer(ctx context.Context, layer *tilemap.Tilemap, path string, setCells func(*tile.Grid) error) (notes []string, err error) {
	files, hex := layer.Scene().Loader.FS, layer.Map().Shape == tilemap.Hex
	cells, err := read(ctx, files, path, hex)
	if err != nil {
		return nil, err
	}
	notes = HeadingNotes(filepath.Base(path), cells)
	stacks, err := readStacks(ctx, files, path, hex, cells)
	if err != nil {
		return nil, err
	}
	return notes, layer.Scene().Do("Import CSV", func() error {
		if err := setCells(cells); err != nil || stacks.Empty() && layer.Stacks.Empty() {
			return err
		}
		scene.Modify(layer, func() { layer.Stacks = stacks })
		return nil
	})
}
