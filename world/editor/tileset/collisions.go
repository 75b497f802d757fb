package tileset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tilewright/world/art"
	"tilewright/world/art/detect"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

var collisionMembers = []*field.Member{
	field.Method("SetCollision(tiles, type)", "Makes tiles Passable, Block, Wall, Fence or Overlay."),
	field.Method("StepCollision(tile, by=1)", "Moves a tile to the next collision type, or with -1 the one before, going round."),
	field.Method("Clear()", "Makes every tile of the sub-tileset Passable. A map's A sheets together are one sub-tileset."),
	field.Method("DefaultConfiguration()", "Sets RPG Maker's collisions on the A sheets: A1 and A4's tops to Wall, A3 and A4's faces to Block."),
	field.Method("SetShapes(tiles, polygons)", "Makes polygons collide in place of whole tiles. Corners run from (0, 0) at the top left to (1, 1). Two corners make a line."),
	field.Method("SetShape(tiles, preset)", "Gives tiles a ready-made shape, such as BottomHalf or GentleUpLow."),
	field.Method("TraceShape(tiles)", "Gives tiles the outlines of their pictures as shapes."),
}

// SetCollision gives tiles a collision type. A piece of an autotile stands for all of it.
func (t *Tileset) SetCollision(tiles tile.List, to art.Collision) error {
	return t.editTiles("Set Collision", t.withWholeRuns(tiles), func(info *art.TileInfo) { info.Collision = to })
}

// StepCollision moves a tile's collision type forward or back through the list of types, wrapping round.
func (t *Tileset) StepCollision(number, by int) error {
	now := t.Info(number).Collision
	types := len(now.Options())
	return t.SetCollision(Single(number), art.Collision((int(now)+by%types+types)%types))
}

// IsASheet says whether a sheet is one of RPG Maker's A1 to A5.
func IsASheet(sheet *art.Sheet) bool {
	return sheet != nil && art.A1 <= sheet.Layout && sheet.Layout <= art.A5
}

// SubTilesets groups a map's images as collisions are edited: its A sheets together, and each other alone.
func SubTilesets(look *display.Appearance) (groups [][]tilesets.Tileset) {
	for _, set := range look.Tilesets {
		if i := slices.IndexFunc(groups, func(g []tilesets.Tileset) bool { return IsASheet(g[0].Sheet) }); i >= 0 && IsASheet(set.Sheet) {
			groups[i] = append(groups[i], set)
		} else if set.Sheet != nil {
			groups = append(groups, []tilesets.Tileset{set})
		}
	}
	return groups
}

// configure sets the collisions of every tile in this image's sub-tileset.
func (t *Tileset) configure(label string, typeOf func(layout art.Layout, number int, was art.Collision) art.Collision) error {
	sheets := []tilesets.Tileset{{Sheet: t.Sheet()}}
	if maps := t.maps(); len(maps) > 0 {
		groups := SubTilesets(maps[0].Appearance())
		sheets = groups[slices.IndexFunc(groups, func(g []tilesets.Tileset) bool { return slices.ContainsFunc(g, t.is) })]
	}
	return t.host.Scene().Do(label, func() (err error) {
		for _, set := range sheets {
			byType := map[art.Collision][]int{}
			for number := range set.Sheet.Tiles {
				was := set.Sheet.Tileset.Tiles[number].Collision
				if to := typeOf(set.Sheet.Layout, number, was); to != was {
					byType[to] = append(byType[to], number)
				}
			}
			for to, numbers := range byType {
				err = cmp.Or(err, New(t.host, set.Sheet.Name).SetCollision(tile.ListOf(numbers), to))
			}
		}
		return err
	})
}

// Clear makes every tile of the sub-tileset Passable.
func (t *Tileset) Clear() error {
	return t.configure("Clear Collisions", func(art.Layout, int, art.Collision) art.Collision { return art.Passable })
}

// WhyNoDefault returns the reason that DefaultConfiguration cannot be used on this tileset, or nil.
func (t *Tileset) WhyNoDefault() error {
	if IsASheet(t.Sheet()) {
		return nil
	}
	return errors.New("the default configuration is for RPG Maker's A sheets: here it would make walls of ordinary tiles")
}

// DefaultConfiguration sets RPG Maker's collisions on the A sheets.
func (t *Tileset) DefaultConfiguration() error {
	if err := t.WhyNoDefault(); err != nil {
		return err
	}
	const blocksAcross = 8
	return t.configure("Default Configuration", func(layout art.Layout, number int, was art.Collision) art.Collision {
		switch {
		case layout == art.A1, layout == art.A4 && number/blocksAcross%2 == 0:
			return art.Wall
		case layout == art.A3, layout == art.A4:
			return art.Block
		}
		return was
	})
}

// ShapePreset is a ready-made collision shape.
type ShapePreset uint8

var shapePresets = []struct {
	name    string
	polygon art.Polygon
}{
	{"Whole", art.Polygon{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
	{"BottomHalf", art.Polygon{{0, .5}, {1, .5}, {1, 1}, {0, 1}}},
	{"TopHalf", art.Polygon{{0, 0}, {1, 0}, {1, .5}, {0, .5}}},
	{"LeftHalf", art.Polygon{{0, 0}, {.5, 0}, {.5, 1}, {0, 1}}},
	{"RightHalf", art.Polygon{{.5, 0}, {1, 0}, {1, 1}, {.5, 1}}},
	{"Middle", art.Polygon{{.25, .25}, {.75, .25}, {.75, .75}, {.25, .75}}},
	{"SlopeUp", art.Polygon{{1, 0}, {1, 1}, {0, 1}}},
	{"SlopeDown", art.Polygon{{0, 0}, {1, 1}, {0, 1}}},
	{"GentleUpLow", art.Polygon{{1, .5}, {1, 1}, {0, 1}}},
	{"GentleUpHigh", art.Polygon{{0, .5}, {1, 0}, {1, 1}, {0, 1}}},
	{"GentleDownHigh", art.Polygon{{0, 0}, {1, .5}, {1, 1}, {0, 1}}},
	{"GentleDownLow", art.Polygon{{0, .5}, {1, 1}, {0, 1}}},
}

// Options implements field.Chooser.
func (ShapePreset) Options() (names []string) {
	for _, preset := range shapePresets {
		names = append(names, preset.name)
	}
	return names
}

// Polygon is the preset's corners, which must not be changed.
func (p ShapePreset) Polygon() art.Polygon { return shapePresets[p].polygon }

// SetShape gives tiles a ready-made shape.
func (t *Tileset) SetShape(tiles tile.List, preset ShapePreset) error {
	return t.SetPolygons(tiles, []art.Polygon{preset.Polygon()})
}

// SetShapes gives tiles polygons, each a list of x and y pairs. With none, whole tiles collide again.
func (t *Tileset) SetShapes(tiles tile.List, polygons [][][]float64) error {
	var shapes []art.Polygon
	for _, corners := range polygons {
		var polygon art.Polygon
		for _, c := range corners {
			if len(c) != 2 {
				return fmt.Errorf("a corner is two numbers, not %d", len(c))
			}
			polygon = append(polygon, [2]float64(c))
		}
		shapes = append(shapes, polygon)
	}
	return t.SetPolygons(tiles, shapes)
}

// SetPolygons is like SetShapes, with Go's own type for polygons. The caller must not change them afterwards.
func (t *Tileset) SetPolygons(tiles tile.List, shapes []art.Polygon) error {
	const maxCorners = 256
	for _, polygon := range shapes {
		if len(polygon) < 2 || len(polygon) > maxCorners {
			return fmt.Errorf("a polygon has from 2 to %d corners, not %d", maxCorners, len(polygon))
		}
	}
	return t.editTiles("Set Shape", slices.Collect(tiles.All()), func(info *art.TileInfo) { info.Shapes = append([]art.Polygon(nil), shapes...) })
}

// TraceShape gives tiles the outlines of their pictures.
func (t *Tileset) TraceShape(tiles tile.List) error {
	sheet, numbers := t.Sheet(), slices.Collect(tiles.All())
	return t.edit("Trace Shape", numbers, func(data *art.Tileset) error {
		next := 0
		*data = *data.WithTiles(numbers, func(info *art.TileInfo) {
			if picture := sheet.Tile(numbers[next]); picture != nil {
				info.Shapes = detect.Outline(picture)
			}
			next++
		})
		return nil
	})
}
