package tile

import (
	"image"
	"slices"
)

// Clone returns a grid with the same cells. The two grids share their chunks, and each copies a chunk before writing to
// it.
func (g *Grid) Clone() *Grid {
	for _, s := range g.slots {
		if s.chunk != nil {
			s.chunk.shared = true
		}
	}
	clone := *g
	clone.slots = slices.Clone(g.slots)
	return &clone
}

// Part is a new grid of an area's cells, with the top left of its bounds at (0, 0). The two share
// their whole chunks until one is written to.
func (g *Grid) Part(area Area) *Grid {
	part, clip := new(Grid), area.Bounds().Intersect(g.Bounds())
	part.setFrame(area.Bounds().Add(g.frame.Min))
	for key, box := range g.chunks(clip) {
		c := g.slot(key).chunk
		if c == nil {
			continue
		}
		if rows, count := coverage(area, clip, box); count < chunkCells {
			if c = over(nil, c, &rows); c == nil {
				continue
			}
		}
		c.shared = true
		*part.slot(key) = slot{c, part.version}
	}
	return part
}

// Padded returns a view of the grid with some empty columns and rows added on the left and top. Neither grid may be
// written to afterwards.
func (g *Grid) Padded(by image.Point) *Grid {
	padded := *g
	padded.setFrame(image.Rectangle{Min: g.frame.Min.Sub(by), Max: g.frame.Max})
	return &padded
}

// Renumbered returns a new grid in which each tile n has become numbers[n].
func (g *Grid) Renumbered(numbers *[1 << 16]uint16) *Grid {
	clone := *g
	clone.slots = make([]slot, len(g.slots))
	var from, made *chunk
	for i, s := range g.slots {
		if s.chunk == nil {
			continue
		}
		if s.chunk != from {
			from, made = s.chunk, s.chunk.clone()
			made.shared = true
			for at, code := range &made.tiles {
				if code != 0 {
					made.tiles[at] = numbers[code-1] + 1
				}
			}
		}
		clone.slots[i] = slot{made, clone.version}
	}
	return &clone
}
