package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// loadedLevel is a level with its layers decoded, listed from the bottom up.
type loadedLevel struct {
	levelData
	id     scene.ID
	layers []*layer
}

type layer struct {
	layerData
	def   layerDef
	order int
	// tiles, values and group are the entities for the layer's tiles, IntGrid values and entities, or 0. first is the
	// number of the first tile of its tileset.
	tiles, values, group scene.ID
	first                int
	// errorf makes an error that points at the layer in its file.
	errorf func(format string, args ...any) error
}

// load decodes a level's layers, from its own file if it has one.
func (b *builder) load(data levelData) (_ *loadedLevel, err error) {
	l, file := &loadedLevel{levelData: data}, b.files.project
	if data.External != "" && data.Layers == nil {
		if file, err = b.files.level(data.External); err != nil {
			return nil, err
		}
		b.files.levels[file.path] = file.text
		if err := decode(file, file.whole(), &l.levelData); err != nil {
			return nil, err
		}
		l.X, l.Y = data.X, data.Y
	}
	if len(l.Layers) > MaxLayers || min(l.Width, l.Height) < 1 {
		return nil, disk.WithPath(file.path, fmt.Errorf("level %.40q needs a size, and at most %d layers", l.Name, MaxLayers))
	}
	for _, part := range slices.Backward(l.Layers) {
		layer := new(layer)
		layer.errorf = func(format string, args ...any) error {
			return disk.ErrorAt(file.path, file.text, part.from, fmt.Errorf("layer %.40q: %w", layer.Name, fmt.Errorf(format, args...)))
		}
		if err := decode(file, part, &layer.layerData); err != nil {
			return nil, err
		}
		b.cells += int64(layer.Columns) * int64(layer.Rows)
		switch {
		case min(layer.Columns, layer.Rows) < 1 || max(layer.Columns, layer.Rows) > tile.MaxSide:
			return nil, layer.errorf("a map is from 1 to %d cells across and down, not %d×%d", tile.MaxSide, layer.Columns, layer.Rows)
		case layer.Grid < 1 || layer.Grid > maxGrid:
			return nil, layer.errorf("a cell is from 1 to %d pixels, not %d", maxGrid, layer.Grid)
		case b.cells > MaxCells:
			return nil, layer.errorf("the layers have more than the limit of %d cells", MaxCells)
		case !slices.Contains([]string{"IntGrid", "Tiles", "AutoLayer", "Entities"}, layer.Kind):
			return nil, layer.errorf("%.40q is no kind of layer", layer.Kind)
		}
		layer.def = b.layerDefs[layer.Def]
		layer.Tileset = cmp.Or(layer.Tileset, layer.def.AutoTileset, layer.def.Tileset)
		for _, e := range layer.Entities {
			b.ids[e.IID] = b.newID()
		}
		l.layers = append(l.layers, layer)
	}
	// Sprites that are added later have Order 0, and belong with the entities.
	zero := len(l.layers) - 1
	for i, layer := range l.layers {
		if layer.Kind == "Entities" {
			zero = i
		}
	}
	for i, layer := range l.layers {
		layer.order = i - zero
	}
	return l, nil
}

func isLinear(layout string) bool { return layout != "Free" && layout != "GridVania" }

// arrange returns the top left of each of a world's levels. A file with a linear layout has only their sizes.
func arrange(boxes []image.Rectangle, layout string) []image.Point {
	const gap = 32
	corners, next := make([]image.Point, len(boxes)), image.Point{}
	for i, box := range boxes {
		switch {
		case !isLinear(layout):
			corners[i] = box.Min
		case layout == "LinearVertical":
			corners[i], next.Y = next, next.Y+box.Dy()+gap
		default:
			corners[i], next.X = next, next.X+box.Dx()+gap
		}
	}
	return corners
}
