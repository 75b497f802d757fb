package brush

import (
	"image"
	"slices"

	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// coveredName names the layer that holds the ground which the Smart Brush has covered with see-through water.
// It is an Objects layer below the ground, so it shows through the water's edges and never collides.
const coveredName = "Covered Ground"

// isBaseAutotile says whether a tile is RPG Maker's water, or one of the grounds in the left half of an A2 sheet.
// These are ground whatever their pixels.
func isBaseAutotile(look *display.Appearance, number int) bool {
	set, known := look.TilesetOf(number)
	if !known || set.Sheet == nil {
		return false
	}
	return set.Sheet.Layout == art.A1 || set.Sheet.Layout == art.A2 && (number-set.First)%set.Columns() < set.Columns()/2
}

// coveredLayer returns a map's layer of covered ground, or nil if no ground has been covered yet.
func coveredLayer(m *tilemap.Tilemap) *tilemap.Tilemap {
	for _, layer := range layersOfType(m, tilemap.Objects) {
		if layer.Entity().Name() == coveredName {
			return layer
		}
	}
	return nil
}

// keepCovered is called before an operation is painted on the ground layer. It moves the old tiles that will show
// through the new ones to the covered layer, and clears that layer where nothing will show through.
func keepCovered(ground *tilemap.Tilemap, op paintOp) error {
	look, known := ground.Appearance(), map[int]bool{}
	seeThrough := func(cell tile.Cell) bool {
		through, asked := known[cell.Tile()]
		if !asked {
			through = isBaseAutotile(look, cell.Tile()) && !isFloor(look, cell.Tile())
			known[cell.Tile()] = through
		}
		return through
	}
	hidden, covered := op.covered(), coveredLayer(ground)
	var showing tile.Area = tile.Box{}
	if slices.ContainsFunc(op.stamp.Cells, seeThrough) {
		water := tile.Evaluate(tile.Where(hidden, func(at image.Point) bool { return seeThrough(op.at(at)) }))
		hidden = tile.Subtract(hidden, water)
		showing = tile.Evaluate(tile.Where(water, func(at image.Point) bool {
			old := ground.Cells().At(at)
			return old != tile.Empty && !seeThrough(old)
		}))
	}
	if covered == nil {
		if isEmpty(showing) {
			return nil
		}
		var err error
		if covered, err = ground.AddLayer(); err != nil {
			return err
		}
		covered.Entity().SetName(coveredName)
		scene.Modify(covered, func() { covered.LayerType, covered.Order = tilemap.Objects, ground.Order-1 })
	}
	if covered.Locked {
		return nil
	}
	if err := covered.Writer().Paint(hidden, eraser, image.Point{}); err != nil || isEmpty(showing) {
		return err
	}
	return covered.Writer().Lay(showing, ground.Cells())
}

// uncover moves covered ground back to the ground layer, in an area where the water has been erased.
func uncover(ground *tilemap.Tilemap, area tile.Area) error {
	covered := coveredLayer(ground)
	if covered == nil || covered.Locked {
		return nil
	}
	area = tile.Evaluate(tile.Where(area, func(at image.Point) bool { return covered.Cells().At(at) != tile.Empty }))
	if isEmpty(area) {
		return nil
	}
	if err := ground.Writer().Lay(area, covered.Cells()); err != nil {
		return err
	}
	return covered.Writer().Paint(area, eraser, image.Point{})
}

func isEmpty(area tile.Area) bool {
	for range tile.Each(area) {
		return false
	}
	return true
}
