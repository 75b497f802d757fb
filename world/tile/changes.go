package tile

import (
	"cmp"
	"image"
	"iter"

	"tilewright/physics/grid"
)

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
					boxes = append(boxes, chunkBox(key.Mul(ChunkSide).Sub(g.frame.Min)).Intersect(within))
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

// Changes yields the cells that a patch has just changed: a corner, and rows of bits from it. The rows last until the next.
func (p *Patch) Changes() iter.Seq2[image.Point, []uint32] {
	return func(yield func(image.Point, []uint32) bool) {
		rows := ChunkBits{1}
		for _, edit := range p.cells {
			if !yield(image.Pt(int(edit.x), int(edit.y)), rows[:1]) {
				return
			}
		}
		var compared [2]*chunk
		for _, edit := range p.chunks {
			if pair := [2]*chunk{edit.chunk, p.grid.slot(edit.key).chunk}; pair != compared {
				compared, rows = pair, differences(pair[0], pair[1])
			}
			if !yield(edit.key.Mul(ChunkSide).Sub(p.grid.frame.Min), rows[:]) {
				return
			}
		}
	}
}

func differences(a, b *chunk) (rows ChunkBits) {
	a, b = cmp.Or(a, &blank), cmp.Or(b, &blank)
	turned := a.turns != nil || b.turns != nil
	for y := range rows {
		var gaps tileRow
		for x, other := 0, b.row(y); x < ChunkSide; x++ {
			gaps[x] = a.row(y)[x] ^ other[x]
		}
		for x := 0; turned && x < ChunkSide; x++ {
			gaps[x] |= uint16(a.at(y<<chunkShift|x).Turn() ^ b.at(y<<chunkShift|x).Turn())
		}
		rows[y] = differing(&gaps, 0)
	}
	return rows
}
