// Package csvfile reads and writes layers as rows of tile numbers, in the form that Tiled exports. Import and Export
// work on one layer, and Read and Write on a whole scene.
package csvfile

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// Extension ends the name of a layer's file.
const Extension = ".csv"

// Import replaces a layer's cells with a file's, as one undo step. The map grows to hold them.
func Import(layer *tilemap.Tilemap, path string) (notes []string, err error) {
	return readLayer(context.Background(), layer, path, layer.Writer().Replace)
}

// HeadingNotes warns if the first row and column of some cells only count up, as a table's headings and row numbers do.
// Parse drops headings only when it is sure of them. Doubtful ones are read as tiles, since a map may look like that.
func HeadingNotes(name string, cells *tile.Grid) []string {
	size := cells.Size()
	countsUp := func(start, step image.Point, count int) bool {
		first := cells.At(start).Tile()
		for i := range count {
			if cells.At(start.Add(step.Mul(i))).Tile() != first+i {
				return false
			}
		}
		return first == 0 || first == 1
	}
	// R's write.table leaves the corner out, so its first row starts a column early.
	right, cornerless := image.Pt(1, 0), cells.At(image.Pt(size.X-1, 0)) == tile.Empty
	headed := countsUp(right, right, size.X-1) || cornerless && countsUp(image.Point{}, right, size.X-1)
	if max(size.X, size.Y) < 3 || !headed || !countsUp(image.Pt(0, 1), image.Pt(0, 1), size.Y-1) {
		return nil
	}
	return []string{"The first row and column of " + name + " only count up, as a table's headings do, and were read as tiles. If they are headings, " +
		"write the file without them: header=False, index=False in pandas, or col.names=FALSE, row.names=FALSE with R's write.table."}
}

func read(ctx context.Context, files disk.FS, path string, hex bool) (*tile.Grid, error) {
	text, err := files.ReadTextContext(ctx, path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, hex)
}

// separatorLine is how a file tells Excel its separator.
var separatorLine = regexp.MustCompile(`\A"?sep=."?`)

// Parse reads rows of tile numbers. The path is used only in errors. Blank lines are ignored, and so are the empty
// fields beyond the last row and column that hold a number, and a table's headings and row numbers.
func Parse(path string, text []byte, hex bool) (*tile.Grid, error) {
	text = text[len(separatorLine.Find(text[:min(len(text), 8)])):]
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	separator := ','
	for _, candidate := range "\t,;" { // The last one found counts: a tab may pad a comma, and a comma may be a decimal mark.
		if bytes.ContainsRune(text, candidate) {
			separator = candidate
		}
	}
	capacity, err := measure(path, text, separator)
	if err != nil {
		return nil, err
	}
	reader, firstColumn := newReader(text, separator), 0
	next := reader.Read
	if hasHeadings(text, separator) {
		// Each row of cells has its number, so a row with nothing in it is no row of the map.
		firstColumn, next = 1, func() ([]string, error) { return nextFilled(reader) }
		_, _ = next() // It has been read once without an error.
	}
	turns := tiled.TurnsOf(hex)
	cells, row, used := tile.NewGrid(capacity), make([]tile.Cell, capacity.X), image.Point{}
	for y := 0; ; {
		record, err := next()
		if parseErr, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, &disk.FileError{Path: path, Line: parseErr.Line, Column: parseErr.Column, Err: parseErr.Err}
		}
		if err == io.EOF {
			break
		}
		if isBlank(record) {
			continue
		}
		clear(row)
		for x, entry := range record[firstColumn:] {
			entry = strings.TrimSpace(entry)
			if entry == "" {
				continue
			}
			cell, err := parseCell(entry, &turns)
			if x >= capacity.X || y >= capacity.Y {
				err = errTooLarge
			}
			if err != nil {
				line, column := reader.FieldPos(firstColumn + x)
				return nil, &disk.FileError{Path: path, Line: line, Column: column, Err: err}
			}
			row[x], used = cell, image.Pt(max(used.X, x+1), y+1)
		}
		y++
		if y == used.Y {
			cells.Write(image.Pt(0, y-1), row)
		}
	}
	if used.X == 0 {
		return nil, disk.WithPath(path, errors.New("the file has no tile numbers"))
	}
	cells.SetBounds(image.Rectangle{Max: used})
	return cells, nil
}

func newReader(text []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	return reader
}

func isBlank(record []string) bool { return len(record) == 1 && strings.TrimSpace(record[0]) == "" }

var errTooLarge = fmt.Errorf("a map is at most %d cells across and down", tile.MaxSide)

// measure finds a size that is large enough for the text's cells, up to the largest size allowed.
func measure(path string, text []byte, separator rune) (capacity image.Point, err error) {
	lines := 0
	for line := range bytes.Lines(text) {
		lines++
		capacity.X = max(capacity.X, bytes.Count(line, []byte{byte(separator)})+1)
		if capacity.X > tile.MaxSide+1 {
			return capacity, &disk.FileError{Path: path, Line: lines, Err: errTooLarge}
		}
	}
	return image.Pt(min(capacity.X, tile.MaxSide), min(lines, tile.MaxSide)), nil
}

// parseCell reads a tile's number with its flip bits. It accepts the signed form that Tiled writes, and the unsigned
// form.
func parseCell(entry string, turns *[16]tile.Turn) (tile.Cell, error) {
	number, err := strconv.ParseInt(entry, 10, 64)
	if err != nil && !strings.HasSuffix(entry, ".000") { // 1.000 may be a thousand.
		if decimal, parseErr := strconv.ParseFloat(entry, 64); parseErr == nil && decimal == math.Trunc(decimal) && math.Abs(decimal) <= math.MaxUint32 {
			number, err = int64(decimal), nil
		}
	}
	if err != nil {
		return tile.Empty, fmt.Errorf("%.40q is not a tile's number", entry)
	}
	bits := uint32(number)
	id := int(bits & (1<<tiled.FlipShift - 1))
	switch {
	case number == tile.None:
		return tile.Empty, nil
	case number < math.MinInt32 || number > math.MaxUint32 || id >= tile.Count:
		return tile.Empty, fmt.Errorf("a tile is from 0 to %d, or -1 for none, not %d", tile.Count-1, number)
	}
	return tile.Of(id, turns[bits>>tiled.FlipShift]), nil
}

// placeholderColors stand in for the tileset that a CSV file does not name.
var placeholderColors = []string{"#4F8F5B", "#C9A66B", "#4A86C5", "#8A6642", "#8B93A1", "#D9604C", "#9A6FC4"}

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
			root, fields = e, fields.With("PlaceholderColors", field.TextsOf(placeholderColors))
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
	entries, _ := fsys.ReadDir(filepath.Dir(path)) // If the folder cannot be listed, the caller reports the missing file.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, stem(filepath.Base(path))+"_") && field.Path(name).Is(Extension) && !stackEnding.MatchString(name) {
			files = append(files, filepath.Join(filepath.Dir(path), name))
		}
	}
	return files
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
