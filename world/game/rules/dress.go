package rules

import (
	"image"
	"runtime"

	"tilewright/physics/grid"
	"tilewright/world/panics"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// job is all that one dressing reads. Its cells are the dressed layer's.
type job struct {
	*program
	cells  *tile.Grid
	stacks sparse.Stacks
	kept   Kept
	// source and avoid have the layer's cell (0, 0) at their shifts. avoid may be nil,
	// and so is source for a job that only clears cells.
	source, avoid     *tile.Grid
	shift, avoidShift image.Point
	// extent is the source's map, outside which no rule is tried.
	extent image.Rectangle
	origin image.Point
}

func (r *Rules) dressAll() {
	if source, layer := r.Reads(), r.Layer(); source != nil && layer != nil {
		r.dress([]image.Rectangle{layer.Cells().Bounds().Union(image.Rectangle{Max: source.Size()}.Sub(r.shift()))}, false)
	}
}

// dress runs the rules for some boxes of the layer's cells or, with near, for all that those can affect.
func (r *Rules) dress(boxes []image.Rectangle, near bool) {
	source, layer := r.Reads(), r.Layer()
	if source == nil || layer == nil || len(boxes) == 0 || r.memo.busy {
		return
	}
	p, shift := r.compiled(), r.shift()
	extent := image.Rectangle{Max: source.Size()}.Sub(shift)
	if !r.Dressed {
		if len(p.steps) > 0 && !extent.Empty() {
			r.takeOver()
			r.dressAll()
		}
		return
	}
	r.memo.busy = true
	defer func() { r.memo.busy = false }()
	var grown image.Point
	if !extent.In(layer.Cells().Bounds()) {
		was := image.Rectangle{Max: layer.Size()}
		grown, _ = layer.Grow(extent) // A layer that cannot grow is dressed as far as it goes.
		for i := range boxes {
			boxes[i] = boxes[i].Add(grown)
		}
		boxes = append(boxes, grid.Outside(layer.Cells().Bounds(), was.Add(grown))...)
	}
	j := &job{program: p, source: source.Cells(), shift: r.shift(), extent: extent.Add(grown), origin: r.Origin.Floor().Sub(r.shift())}
	if avoided, shift := r.avoided(); avoided != nil {
		j.avoid, j.avoidShift = avoided.Cells(), shift
	}
	var margin image.Point
	if near {
		margin = p.reach.Add(p.spill)
	}
	r.run(j, boxes, margin)
}

func widened(box image.Rectangle, by image.Point) image.Rectangle {
	return image.Rectangle{Min: box.Min.Sub(by), Max: box.Max.Add(by)}
}

// chore is the cells of one chunk that are to be dressed.
type chore struct {
	corner image.Point
	cells  *tile.ChunkBits
}

var wholeBlock = func() (block tile.ChunkBits) {
	for y := range block {
		block[y] = ^uint32(0)
	}
	return block
}()

// choresOf sorts boxes of cells, each with a margin, into a grid's chunks. It gives the box round them too.
func choresOf(g *tile.Grid, boxes []image.Rectangle, margin image.Point) (chores []chore, bounds image.Rectangle) {
	for i, box := range boxes {
		if !box.Empty() {
			boxes[i] = widened(box, margin).Intersect(g.Bounds())
			bounds = bounds.Union(boxes[i])
		}
	}
	first := g.ChunkCorner(bounds.Min)
	keys := bounds.Max.Sub(first).Add(image.Pt(word-1, word-1)).Div(word)
	blocks := make([]*tile.ChunkBits, keys.X*keys.Y)
	place := func(corner image.Point) **tile.ChunkBits {
		return &blocks[(corner.Y-first.Y)/word*keys.X+(corner.X-first.X)/word]
	}
	for _, whole := range []bool{true, false} { // Whole chunks first, so that their neighbors' margins cost nothing.
		for _, box := range boxes {
			start := g.ChunkCorner(box.Min)
			for top := start.Y; top < box.Max.Y && !box.Empty(); top += word {
				for left := start.X; left < box.Max.X; left += word {
					block := place(image.Pt(left, top))
					if whole && image.Rect(left, top, left+word, top+word).In(box) {
						*block = &wholeBlock
					}
					if whole || *block == &wholeBlock {
						continue
					}
					if *block == nil {
						*block = new(tile.ChunkBits)
					}
					for y, columns := max(top, box.Min.Y), columnsOf(box, left); y < min(top+word, box.Max.Y); y++ {
						(*block)[y-top] |= columns
					}
				}
			}
		}
	}
	for i, block := range blocks {
		if block != nil {
			chores = append(chores, chore{first.Add(image.Pt(i%keys.X, i/keys.X).Mul(word)), block})
		}
	}
	return chores, bounds
}

// run dresses boxes of cells, on every core if there are many, and writes the result to the layer.
func (r *Rules) run(j *job, boxes []image.Rectangle, margin image.Point) {
	const choresForACore = 16
	layer := r.Layer()
	j.cells, j.stacks, j.kept = layer.Cells(), layer.Stacks, r.Kept
	chores, bounds := choresOf(j.cells, boxes, margin)
	count := min(1+len(chores)/choresForACore, runtime.GOMAXPROCS(0))
	for len(r.memo.workers) < count {
		r.memo.workers = append(r.memo.workers, new(worker))
	}
	restacked := make([][]sparse.Edit[*sparse.Stack], len(chores))
	var drafts []*tile.Batch
	for _, w := range r.memo.workers[:count] {
		w.begin(j)
		drafts = append(drafts, &w.draft)
	}
	panics.Parallel(len(chores), count, func(w, i int) { restacked[i] = r.memo.workers[w].dress(chores[i]) })
	for _, w := range r.memo.workers {
		w.job = nil
	}
	layer.Writer().WriteGenerated(tilemap.GeneratedCells{Drafts: drafts, Stacks: inRows(chores, restacked), Overhang: j.farthest, Within: bounds, Cropping: j.source == nil})
}

// inRows joins the chunks' lists, each a row at a time, into one that is so too.
func inRows(chores []chore, lists [][]sparse.Edit[*sparse.Stack]) []sparse.Edit[*sparse.Stack] {
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	joined := make([]sparse.Edit[*sparse.Stack], 0, total)
	for first, end := 0, 0; len(joined) < total; first = end {
		top := chores[first].corner.Y
		for end < len(chores) && chores[end].corner.Y == top {
			end++
		}
		for y := top; y < top+word; y++ {
			for i := first; i < end; i++ {
				for ; len(lists[i]) > 0 && lists[i][0].Cell.Y == y; lists[i] = lists[i][1:] {
					joined = append(joined, lists[i][0])
				}
			}
		}
	}
	return joined
}
