package merge

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/game/conflict"
	"tilewright/world/tile"
)

// changedCells yields the cells of a grid that differ from those of an earlier one with the same edges.
func changedCells(earlier, now *tile.Grid) iter.Seq[tile.Strip] {
	return now.Changes(earlier, image.Point{}, now.Bounds().Union(earlier.Bounds()))
}

func cellsDiffer(a, b *tile.Grid) bool {
	for range changedCells(a, b) {
		return true
	}
	return false
}

// mergeCells returns our cells with their changes, and their side of the cells that both have changed differently.
func mergeCells(base, ours, theirs *tile.Grid) (merged *tile.Grid, clashes []tile.Strip) {
	merged = ours.Clone()
	merged.SetBounds(ours.Bounds().Union(theirs.Bounds()))
	var was, row []tile.Cell
	for strip := range changedCells(base, theirs) {
		if !strip.Box().In(merged.Bounds()) {
			merged.SetBounds(merged.Bounds().Union(base.Bounds()))
		}
		cells := grid.Row{Start: strip.At, Step: image.Pt(1, 0), Count: strip.Count}
		was, row = slices.Grow(was[:0], strip.Count)[:strip.Count], slices.Grow(row[:0], strip.Count)[:strip.Count]
		base.Read(cells, was)
		ours.Read(cells, row)
		for i, cell := range row {
			at, last := strip.At.Add(image.Pt(i, 0)), len(clashes)-1
			switch {
			case cell == was[i] || cell == strip.Cell:
				row[i] = strip.Cell
			case last >= 0 && clashes[last].Cell == strip.Cell && clashes[last].At.Add(image.Pt(clashes[last].Count, 0)) == at:
				clashes[last].Count++
			default:
				clashes = append(clashes, tile.Strip{At: at, Count: 1, Cell: strip.Cell})
			}
		}
		merged.Write(strip.At, row)
	}
	return merged, clashes
}

// maxPatches is the most patches that are told apart on one layer. Nobody would go through more one at a time.
const maxPatches = 1000

// patchesOf groups strips, which come a row at a time, into patches of cells that touch at a side or a corner.
func patchesOf(strips []tile.Strip) (patches []conflict.Strips) {
	// This is a union-find. Each strip's parent is an earlier one of its patch, and the first is its own parent.
	parents := make([]int, len(strips))
	first := func(i int) int {
		for ; parents[i] != i; i = parents[i] {
			parents[i] = parents[parents[i]]
		}
		return i
	}
	join := func(i, j int) { parents[max(first(i), first(j))] = min(first(i), first(j)) }
	above := 0
	for i, strip := range strips {
		parents[i] = i
		reach := strip.Box().Inset(-1)
		if i > 0 && strips[i-1].Box().Overlaps(reach) {
			join(i, i-1)
		}
		for strips[above].At.Y < reach.Min.Y || strips[above].At.Y == reach.Min.Y && strips[above].Box().Max.X <= reach.Min.X {
			above++
		}
		for j := above; strips[j].At.Y == reach.Min.Y && strips[j].At.X < reach.Max.X; j++ {
			join(i, j)
		}
	}
	patchOf := make([]int, len(strips))
	for i, strip := range strips {
		if first(i) == i && len(patches) < maxPatches {
			patches = append(patches, nil)
		}
		if first(i) == i {
			patchOf[i] = len(patches) - 1
		}
		patches[patchOf[first(i)]] = append(patches[patchOf[first(i)]], strip)
	}
	return patches
}
