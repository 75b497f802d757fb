package rules

import (
	"image"
	"runtime"

	"tilewright/physics/grid"
	"tilewright/world/panics"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/sparse"
)

// job is everything that the workers read during one run of the rules. cells, stacks and kept belong to the dressed
// layer.
type job struct {
	*program
	cells  *tile.Grid
	stacks sparse.Stacks
	kept   Kept
	// source and avoid are the grids that the rules read. avoid may be nil, and source is nil in a job that only clears
	// cells.
	source, avoid *tile.Grid
	// shift and avoidShift are the cells of those two grids that lie under the dressed layer's cell (0, 0).
	shift, avoidShift image.Point
	// extent is the source's map, in the dressed layer's cells. No rule is tried outside it.
	extent image.Rectangle
	// beyond is the cells of other maps that the rules see past the extent, counted as the source's cells are.
	beyond *display.Beyond
	// origin is the cell that random choices, noise and Every are counted from.
	origin image.Point
}

func (r *Rules) dressAll() {
	if source, layer := r.SourceLayer(), r.Layer(); source != nil && layer != nil {
		r.dress([]image.Rectangle{layer.Cells().Bounds().Union(image.Rectangle{Max: source.Size()}.Sub(r.shift()))}, false)
	}
}

// dress runs the rules for some boxes of the layer's cells. If near is true, the boxes are where the source changed, and
// it also dresses every cell that those changes can affect.
func (r *Rules) dress(boxes []image.Rectangle, near bool) {
	source, layer := r.SourceLayer(), r.Layer()
	if source == nil || layer == nil || len(boxes) == 0 || r.cache.busy {
		return
	}
	p, shift := r.compiled(), r.shift()
	extent := image.Rectangle{Max: source.Size()}.Sub(shift)
	if !r.Dressed {
		if len(p.rules) > 0 && !extent.Empty() {
			r.keepExistingTiles()
			r.dressAll()
		}
		return
	}
	r.cache.busy = true
	defer func() { r.cache.busy = false }()
	if !extent.In(layer.Cells().Bounds()) {
		was := image.Rectangle{Max: layer.Size()}
		grown, _ := layer.Grow(extent) // A layer that cannot grow is dressed as far as it goes.
		for i := range boxes {
			boxes[i] = boxes[i].Add(grown)
		}
		boxes = append(boxes, grid.Outside(layer.Cells().Bounds(), was.Add(grown))...)
	}
	var margin image.Point
	if near {
		margin = p.reach.Add(p.overhang)
	}
	r.run(r.newJob(p), boxes, margin)
}

// newJob returns the job that dresses the layer from its source, which must exist.
func (r *Rules) newJob(p *program) *job {
	source, shift := r.SourceLayer(), r.shift()
	j := &job{program: p, source: source.Cells(), beyond: source.Beyond(), shift: shift, extent: image.Rectangle{Max: source.Size()}.Sub(shift), origin: r.Origin.Floor().Sub(shift)}
	if avoided, shift := r.avoided(); avoided != nil {
		j.avoid, j.avoidShift = avoided.Cells(), shift
	}
	return j
}

func expanded(box image.Rectangle, by image.Point) image.Rectangle {
	return image.Rectangle{Min: box.Min.Sub(by), Max: box.Max.Add(by)}
}

// chunkTask is one worker's task: the cells of one chunk that are to be dressed.
type chunkTask struct {
	corner image.Point
	cells  *tile.ChunkBits
}

// chunkTasks adds a margin to some boxes of cells, and divides them among a grid's chunks. It also returns the box round
// them all.
func chunkTasks(g *tile.Grid, boxes []image.Rectangle, margin image.Point) (tasks []chunkTask, bounds image.Rectangle) {
	for i, box := range boxes {
		if !box.Empty() {
			boxes[i] = expanded(box, margin).Intersect(g.Bounds())
			bounds = bounds.Union(boxes[i])
		}
	}
	first := g.ChunkCorner(bounds.Min)
	keys := bounds.Max.Sub(first).Add(image.Pt(word-1, word-1)).Div(word)
	blocks := make([]*tile.ChunkBits, keys.X*keys.Y)
	place := func(corner image.Point) **tile.ChunkBits {
		return &blocks[(corner.Y-first.Y)/word*keys.X+(corner.X-first.X)/word]
	}
	for _, whole := range []bool{true, false} { // Whole chunks are marked first, so that no bits are set one by one in a chunk that is wholly covered.
		for _, box := range boxes {
			start := g.ChunkCorner(box.Min)
			for top := start.Y; top < box.Max.Y && !box.Empty(); top += word {
				for left := start.X; left < box.Max.X; left += word {
					block := place(image.Pt(left, top))
					if whole && image.Rect(left, top, left+word, top+word).In(box) {
						*block = &tile.FullChunk
					}
					if whole || *block == &tile.FullChunk {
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
			tasks = append(tasks, chunkTask{first.Add(image.Pt(i%keys.X, i/keys.X).Mul(word)), block})
		}
	}
	return tasks, bounds
}

// run dresses boxes of cells, on every core if there are many, and writes the result to the layer.
func (r *Rules) run(j *job, boxes []image.Rectangle, margin image.Point) {
	const tasksPerWorker = 16
	layer := r.Layer()
	j.cells, j.stacks, j.kept = layer.Cells(), layer.Stacks, r.Kept
	tasks, bounds := chunkTasks(j.cells, boxes, margin)
	count := min(1+len(tasks)/tasksPerWorker, runtime.GOMAXPROCS(0))
	for len(r.cache.workers) < count {
		r.cache.workers = append(r.cache.workers, new(worker))
	}
	restacked := make([][]sparse.Edit[*sparse.Stack], len(tasks))
	var batches []*tile.Batch
	for _, w := range r.cache.workers[:count] {
		w.begin(j)
		batches = append(batches, &w.batch)
	}
	panics.Parallel(len(tasks), count, func(w, i int) { restacked[i] = r.cache.workers[w].dress(tasks[i]) })
	for _, w := range r.cache.workers {
		w.job = nil
	}
	layer.Writer().WriteGenerated(tilemap.GeneratedCells{Batches: batches, Stacks: inRows(tasks, restacked), Overhang: j.maxOffset, Within: bounds, Cropping: j.source == nil})
}

// inRows merges the tasks' lists of stack edits, each of which is in row order, into one list in row order.
func inRows(tasks []chunkTask, lists [][]sparse.Edit[*sparse.Stack]) []sparse.Edit[*sparse.Stack] {
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	joined := make([]sparse.Edit[*sparse.Stack], 0, total)
	for first, end := 0, 0; len(joined) < total; first = end {
		top := tasks[first].corner.Y
		for end < len(tasks) && tasks[end].corner.Y == top {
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
