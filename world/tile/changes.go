package tile

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/grid"
)

// Twin is a grid with the same cells. The two share their chunks, and each copies one before it writes to it.
func (g *Grid) Twin() *Grid {
	for _, s := range g.slots {
		if s.chunk != nil {
			s.chunk.shared = true
		}
	}
	twin := *g
	twin.slots = slices.Clone(g.slots)
	return &twin
}

// Strip is like cells side by side in a row.
type Strip struct {
	At    image.Point
	Count int
	Cell  Cell
}

// Box is the strip's cells.
func (s Strip) Box() image.Rectangle {
	return image.Rectangle{Min: s.At, Max: s.At.Add(image.Pt(s.Count, 1))}
}

// Changes yields, a row at a time, the cells in a box that differ from an earlier grid's, whose
// cell (0, 0) is at corner. Chunks that the two share are not read.
func (g *Grid) Changes(earlier *Grid, corner image.Point, within image.Rectangle) iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		within := within.Intersect(g.Bounds().Union(earlier.Bounds().Add(corner)))
		aligned, keys := corner.Add(g.frame.Min) == earlier.frame.Min, chunksOver(within.Add(g.frame.Min))
		var now, was [ChunkSide]Cell
		var boxes []image.Rectangle
		var open Strip
		for key := keys.Min; key.Y < keys.Max.Y; key.Y++ {
			boxes = boxes[:0]
			for key.X = keys.Min.X; key.X < keys.Max.X; key.X++ {
				if !aligned || g.chunkAt(key) != earlier.chunkAt(key) {
					boxes = append(boxes, image.Rect(0, 0, ChunkSide, ChunkSide).Add(key.Mul(ChunkSide).Sub(g.frame.Min)).Intersect(within))
				}
			}
			for y := 0; len(boxes) > 0 && y < boxes[0].Dy(); y++ {
				for _, box := range boxes {
					start := box.Min.Add(image.Pt(0, y))
					g.Read(grid.Row{Start: start, Step: image.Pt(1, 0), Count: box.Dx()}, now[:])
					earlier.Read(grid.Row{Start: start.Sub(corner), Step: image.Pt(1, 0), Count: box.Dx()}, was[:])
					for x, cell := range now[:box.Dx()] {
						switch at := start.Add(image.Pt(x, 0)); {
						case cell == was[x]:
						case open.Count > 0 && cell == open.Cell && at == open.At.Add(image.Pt(open.Count, 0)):
							open.Count++
						case open.Count > 0 && !yield(open):
							return
						default:
							open = Strip{at, 1, cell}
						}
					}
				}
			}
		}
		if open.Count > 0 {
			yield(open)
		}
	}
}
