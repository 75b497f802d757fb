package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// read gives the edit that makes the map what a file holds.
func (e *MapEditor) read(path string) (edit, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxFileBytes {
		return edit{}, errTooLarge
	}
	json, err := disk.OS.ReadJSON(path)
	if err != nil {
		return edit{}, err
	}
	if !field.SameName(json.Value.FoldKeys([]string{"kind"}).Get("kind").Text, fileKind) {
		return edit{}, errors.New("not a map saved by a game's map editor")
	}
	var file mapFile
	if err = json.CheckFormat(Format); err == nil {
		err = disk.Decode(json, json.Value, &file)
	}
	if err != nil {
		return edit{}, err
	}
	numbers, err := file.numbersOn(e.TileMap())
	if err != nil {
		return edit{}, err
	}
	made, err := e.layersOf(&file, numbers)
	if err == nil {
		made.collisions, err = e.collisionsOf(&file, numbers)
	}
	return made, err
}

// numbersOn returns the table from the file's tile numbers to a map's, whose tilesets may have moved since the file
// was saved.
func (file *mapFile) numbersOn(m *tilemap.Tilemap) (*[1 << 16]uint16, error) {
	mismatch := func(format string, args ...any) error {
		return fmt.Errorf("made for %.60q, with %s", file.Game, fmt.Sprintf(format, args...))
	}
	if shape := m.Shape.Options()[m.Shape]; !field.SameName(shape, file.Shape) {
		return nil, mismatch("%.20s cells; this map's are %s", file.Shape, shape)
	}
	if len(file.Tilesets) == 0 || file.Tilesets[0].First != 0 {
		return nil, errors.New("tilesets: the one that starts at tile 0 is missing")
	}
	numbers, unclaimed := new([1 << 16]uint16), slices.Clone(m.Appearance().Tilesets)
	for i, stored := range file.Tilesets {
		end := tile.Count
		if i+1 < len(file.Tilesets) {
			end = file.Tilesets[i+1].First
		}
		at := slices.IndexFunc(unclaimed, func(set tilesets.Tileset) bool { return strings.EqualFold(set.Title(), stored.Name) })
		if at < 0 {
			return nil, mismatch("the tileset %.60q, which this map lacks", stored.Name)
		} else if end <= stored.First || end > tile.Count {
			return nil, errors.New("tilesets: their first tiles are out of order")
		}
		for number := stored.First; number < end; number++ {
			numbers[number] = uint16(min(number-stored.First+unclaimed[at].First, tile.Count-1))
		}
		unclaimed = slices.Delete(unclaimed, at, at+1)
	}
	return numbers, nil
}

// layersOf returns the edit that gives the map the file's layers, and drops the other layers that players added.
func (e *MapEditor) layersOf(file *mapFile, numbers *[1 << 16]uint16) (made edit, err error) {
	corner, frame, layers := image.Pt(file.Corner[0], file.Corner[1]), e.bounds(), e.layers()
	if period := e.TileMap().Geometry().Period(); !corner.In(image.Rect(-tile.MaxSide, -tile.MaxSide, 1, 1)) || corner.X%period.X != 0 || corner.Y%period.Y != 0 {
		return made, fmt.Errorf("corner: a map cannot start at cell %d, %d", corner.X, corner.Y)
	}
	if len(file.Layers) == 0 || len(file.Layers) > maxLayers {
		return made, fmt.Errorf("layers: a map has from 1 to %d, not %d", maxLayers, len(file.Layers))
	}
	counts, loaded := map[layerKey]int{}, map[layerKey]bool{}
	add := func(change layerEdit, cells *tile.Grid) (err error) {
		was := new(tile.Grid)
		if m := find(layers, change.layerKey); m != nil {
			was = m.Cells()
		} else {
			change.action = createLayer
		}
		change.runs, err = runsBetween(was, frame.Min, cells, corner, frame.Union(cells.Bounds().Add(corner)))
		made.layers = append(made.layers, change)
		if err == nil && made.cells() > MaxCells {
			return errTooMuch
		}
		return err
	}
	for _, stored := range file.Layers {
		key, cells, err := stored.parse(counts)
		if err == nil && loaded[key] {
			err = errors.New(`only the map itself has no "type"`)
		}
		if err != nil {
			return made, fmt.Errorf("layer %.60q: %w", stored.Name, err)
		}
		loaded[key] = true
		made.grow = made.grow.Union(cells.Bounds().Add(corner))
		if e.isLocked(key) {
			continue // The game has locked it since.
		}
		if err := add(layerEdit{layerKey: key, order: min(max(stored.Order, -maxOrder), maxOrder)}, cells.Renumbered(numbers)); err != nil {
			return made, err
		}
	}
	var gone []layerEdit
	for _, l := range slices.Backward(layers) { // From the last, so that dropping one leaves the others' keys as they are.
		if !loaded[l.layerKey] && e.Given.layer(l.layerKey) == nil && err == nil {
			err = add(layerEdit{layerKey: l.layerKey, action: dropLayer}, new(tile.Grid))
			gone = append(gone, made.layers[len(made.layers)-1])
			made.layers = made.layers[:len(made.layers)-1]
		}
	}
	made.layers = append(gone, made.layers...)
	made.trim = made.grow
	return made, err
}

// parse reads a layer's key and cells. counts has how many layers of each name and type came before it.
func (l *fileLayer) parse(counts map[layerKey]int) (key layerKey, cells *tile.Grid, err error) {
	if l.Type != "" {
		kind, err := field.TextOf(l.Type).AsChoice(key.kind.Options())
		if err != nil {
			return key, nil, fmt.Errorf("type: %w", err)
		}
		key = layerKey{name: l.Name, kind: tilemap.LayerType(kind)}
		counts[key]++
		key.nth = counts[key]
	}
	if l.Tiles == nil {
		return key, nil, errors.New(`it has no "tiles"`)
	}
	if cells, err = tile.Tiles.Parse(l.Tiles); err != nil {
		return key, nil, fmt.Errorf("tiles: %w", err)
	}
	turns, err := tile.Turns.Parse(l.Turns)
	if err != nil {
		return key, nil, fmt.Errorf("turns: %w", err)
	}
	for strip := range turns.Changes(new(tile.Grid), image.Point{}, cells.Bounds()) {
		row := cells.Cut(strip.Box()).Cells
		for i, cell := range row {
			row[i] = tile.Of(cell.Tile(), tile.Turn(strip.Cell.Tile()))
		}
		cells.Write(strip.At, row)
	}
	return key, cells, nil
}

// collisionsOf lists the changes that give tiles the file's collision types, and give all other tiles their original
// types.
func (e *MapEditor) collisionsOf(file *mapFile, numbers *[1 << 16]uint16) (changes []collisionChange, err error) {
	wanted := map[int]Collision{}
	for _, c := range e.Collisions {
		wanted[c.tile] = c.was
	}
	for _, key := range slices.Sorted(maps.Keys(file.Collisions)) {
		number, notNumber := strconv.Atoi(strings.TrimSpace(key))
		kind, notKind := field.TextOf(file.Collisions[key]).AsChoice(Passable.Options())
		if notNumber != nil || number < 0 || number >= tile.Count {
			notNumber = fmt.Errorf("%.20q is not a tile's number", key)
		}
		if err := cmp.Or(notNumber, notKind); err != nil {
			return nil, fmt.Errorf("collisions: %w", err)
		}
		wanted[int(numbers[number])] = Collision(kind)
	}
	for _, number := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[number] != e.CollisionOf(number) {
			changes = append(changes, collisionChange{tile: number, now: wanted[number]})
		}
	}
	return changes, nil
}
