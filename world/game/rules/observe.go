package rules

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Observes implements tilemap.Observer.
func (r *Rules) Observes(layer *tilemap.Tilemap) bool {
	id := layer.Entity().ID()
	return r.cache.finished && (id == r.Source || id == r.Avoid || layer.Entity() == r.Entity())
}

// HandPainted implements tilemap.Generator.
func (r *Rules) HandPainted(area tile.Area) tile.Area {
	if source := r.SourceLayer(); !r.Dressed || source == nil || source.Map() != r.Layer().Map() {
		return area
	}
	return keptArea{area, r.Kept}
}

// Changed implements tilemap.Observer.
func (r *Rules) Changed(layer *tilemap.Tilemap, change tilemap.Change) {
	avoided, shift := r.avoided()
	switch {
	case layer == r.Layer() && change.Substitution != nil:
		r.renumber(nil, func(number int) int {
			if number == change.Substitution.From {
				return change.Substitution.To
			}
			return number
		})
	case layer == r.Layer():
		if r.Dressed && !change.Generated {
			r.keep(r.keptByChange(change))
		}
	case change.Patch == nil:
	case layer == r.SourceLayer():
		r.dress(changedBoxes(change.Patch, r.shift()), true)
		r.dressAdjoining(change.Patch)
	case layer == avoided:
		r.dress(changedBoxes(change.Patch, shift), true)
	}
}

// changedBoxes returns boxes that cover the cells that a patch changed: one for each cell, or one for a chunk in which
// many changed.
func changedBoxes(patch *tile.Patch, shift image.Point) (boxes []image.Rectangle) {
	const few = 64
	for corner, rows := range patch.Changes() {
		corner = corner.Sub(shift)
		if box, count := tile.BitBounds(rows); count > few {
			boxes = append(boxes, box.Add(corner))
			continue
		}
		for y, row := range rows {
			for ; row != 0; row &= row - 1 {
				boxes = append(boxes, grid.One(corner.Add(image.Pt(bits.TrailingZeros32(row), y))))
			}
		}
	}
	return boxes
}

// keptByChange works out which cells to keep after the dressed layer was edited by hand. Painted and erased cells are
// kept. But erasing a cell that was already kept gives it back to the rules.
func (r *Rules) keptByChange(change tilemap.Change) (changes keptEdits) {
	cells := r.Layer().Cells()
	if change.Area != nil && !change.Stamp.Erases() {
		box := change.Area.Bounds().Intersect(cells.Bounds())
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for start := image.Pt(box.Min.X&^(word-1), y); start.X < box.Max.X; start.X += word {
				laid := change.Area.Bits(start) & columnsOf(box, start.X)
				if len(change.Stamp.Cells) > 1 {
					laid &^= tile.FilterBits(laid, start, func(at image.Point) bool { return change.Stamp.At(at.Sub(change.Anchor)) == tile.Empty })
				}
				changes.mark(start, laid, 0)
			}
		}
	} else if change.Patch != nil {
		for corner, rows := range change.Patch.Changes() {
			for y, row := range rows {
				start := corner.Add(image.Pt(0, y))
				freed := tile.FilterBits(row&r.Kept.bits(start), start, func(at image.Point) bool { return cells.At(at) == tile.Empty })
				changes.mark(start, row&^freed, freed)
			}
		}
	}
	return changes
}

// keep changes which cells are kept, and dresses those that are freed.
func (r *Rules) keep(changes keptEdits) {
	var freed []image.Rectangle
	for _, c := range changes {
		if c.free != 0 {
			freed = append(freed, image.Rect(bits.TrailingZeros32(c.free), 0, bits.Len32(c.free), 1).Add(image.Pt(c.key.X*word, c.key.Y)))
		}
	}
	if kept := r.Kept.edited(changes); kept.count != r.Kept.count || freed != nil {
		scene.Modify(r, func() { r.Kept = kept })
	}
	r.dress(freed, false)
}

// keepExistingTiles marks the tiles that the layer has now as painted by hand, and the layer as dressed.
func (r *Rules) keepExistingTiles() {
	var own keptEdits
	cells := r.Layer().Cells()
	used := cells.Used()
	for y := used.Min.Y; y < used.Max.Y; y++ {
		for start := image.Pt(used.Min.X, y); start.X < used.Max.X; start.X += word {
			own.mark(start, tile.FilterBits(^uint32(0), start, func(at image.Point) bool { return cells.At(at) != tile.Empty }), 0)
		}
	}
	scene.Modify(r, func() { r.Dressed, r.Kept = true, r.Kept.edited(own) })
}

// Replaced implements tilemap.Observer.
func (r *Rules) Replaced(layer *tilemap.Tilemap, byHand bool) {
	if byHand && r.Dressed && layer == r.Layer() {
		r.keepExistingTiles()
	}
	r.dressAll()
}

// WillCrop implements tilemap.Observer. It clears the generated tiles outside the new edges, so that they do not stop
// the map from shrinking.
func (r *Rules) WillCrop(layer *tilemap.Tilemap, frame image.Rectangle) {
	if layer == r.Layer() && r.Dressed && r.SourceLayer() != nil {
		r.run(&job{program: new(program)}, grid.Outside(layer.Cells().Bounds(), frame), image.Point{})
	}
}

// Resized implements tilemap.Observer.
func (r *Rules) Resized(m *tilemap.Tilemap, all, steady image.Rectangle) {
	source, layer := r.SourceLayer(), r.Layer()
	if source == nil || layer == nil || !r.cache.finished {
		return
	}
	if m == layer.Map() {
		var gone keptEdits
		for _, box := range grid.Outside(everywhere, image.Rectangle{Max: m.Size()}) {
			for start, set := range r.Kept.within(box) {
				gone.mark(start, 0, set)
			}
		}
		if gone != nil {
			scene.Modify(r, func() { r.Kept = r.Kept.edited(gone) })
		}
	}
	if m == source.Map() {
		r.dress(grid.Outside(all.Sub(r.shift()), steady.Sub(r.shift())), true)
	}
}

// ShiftCells implements tilemap.CellShifter.
func (r *Rules) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if source := r.SourceLayer(); source != nil && source.Map() == grown {
		scene.Modify(r, func() { r.Origin, r.Shift = r.Origin.Add(fixed.FromPoint(by)), r.Shift.Add(fixed.FromPoint(by)) })
	}
	if layer := r.Layer(); r.SourceLayer() != nil && layer != nil && layer.Map() == grown {
		scene.Modify(r, func() { r.Shift = r.Shift.Sub(fixed.FromPoint(by)) })
	}
}

// Renumbered implements tilemap.Observer. Patterns hold the source's tiles, which may be another map's.
func (r *Rules) Renumbered(m *tilemap.Tilemap, renumber func(int) int) {
	var read, laid func(int) int
	if r.SourceLayer() != nil && r.SourceLayer().Map() == m {
		read = renumber
	}
	if r.Layer() != nil && r.Layer().Map() == m {
		laid = renumber
	}
	if read != nil || laid != nil {
		r.renumber(read, laid)
	}
}

// renumber passes the tiles that the rules read, and those that they lay, through functions. Either may be nil.
func (r *Rules) renumber(read, laid func(int) int) {
	groups := r.Groups.clone()
	for _, g := range groups {
		for i := range g.Rules {
			rule := &g.Rules[i]
			if laid != nil {
				rule.Tiles = rule.Tiles.Renumbered(laid)
			}
			if read != nil {
				rule.Outside.Cell, rule.Pattern = tile.Plain(read(rule.Outside.Cell.Tile())), rule.Pattern.renumbered(read)
			}
		}
	}
	scene.Modify(r, func() { r.Groups = groups })
}
