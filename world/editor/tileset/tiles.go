package tileset

import (
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilevalue"
)

var tileMembers = []*field.Member{
	field.Method("Animate(tile, frames, ms=150)", "Makes a tile play through some tiles, each for so many milliseconds. No frames stops it."),
	field.Method("SetDuration(tile, frame, ms)", "Gives one frame of a tile's animation its own time."),
	field.Method("SetValue(tiles, name, value)", "Gives tiles a named number, text, True or False, which scripts read with ValueAt. None takes it away."),
}

// Info is what the tileset says about a tile.
func (t *Tileset) Info(number int) art.TileInfo { return t.Sheet().Tileset.Tiles[number] }

// Animate makes a tile play through some tiles at an even pace.
func (t *Tileset) Animate(number int, tiles []int, ms int) error {
	var frames []art.Frame
	for _, shown := range tiles {
		frames = append(frames, art.NewFrame(shown, ms))
	}
	return t.SetFrames(number, frames)
}

// SetDuration gives one frame its own time.
func (t *Tileset) SetDuration(number, frame, ms int) error {
	frames := t.Info(number).Frames
	if err := editAt("frame", &frames, frame, func(f *art.Frame) error { *f = art.NewFrame(f.Tile, ms); return nil }); err != nil {
		return err
	}
	return t.SetFrames(number, frames)
}

// SetFrames replaces a tile's animation.
func (t *Tileset) SetFrames(number int, frames []art.Frame) error {
	var shown []int
	for _, frame := range frames {
		shown = append(shown, frame.Tile)
	}
	return t.editTiles("Animate Tile", []int{number}, func(info *art.TileInfo) { info.Frames = append([]art.Frame(nil), frames...) }, shown...)
}

// SetValue gives tiles a named value, or with null takes it away.
func (t *Tileset) SetValue(tiles tile.List, name string, value field.Value) error {
	text, err := tilevalue.Encode(name, value)
	if err != nil {
		return err
	}
	return t.editTiles("Set Value", t.withWholeRuns(tiles), func(info *art.TileInfo) { info.Values = tilevalue.With(info.Values, name, text) })
}

// ValueNames lists the names that any of the tiles has a value for.
func (t *Tileset) ValueNames() (names []string) {
	for _, info := range t.Sheet().Tileset.Tiles {
		names = slices.AppendSeq(names, maps.Keys(info.Values))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
