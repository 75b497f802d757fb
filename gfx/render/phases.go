package render

import (
	"slices"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// phase tells apart the frames of the animations in a page. Each is drawn once and kept, so
// that playing them costs no more than a still map. The zero value is a still page's.
type phase struct {
	of     tilemap.Timings
	frames uint64
}

// NextChange is how many steps of the clock the last frame's tiles stay as they are, if they ever change.
func (r *Renderer) NextChange() (steps int, ever bool) { return r.lasts, r.lasts != tilemap.Never }

func (r *Renderer) displayOf(m *tilemap.Tilemap) tilemap.Display {
	d := m.Display()
	d.Steps += r.options.ExtraSteps
	return d
}

// stillPixels is the cell width at and below which tiles do not play. A frame is then one or two
// colours, and a change would redraw millions of cells.
const stillPixels = 2

// holdStill shows a stack's first frames. The function that it gives must run once that is drawn.
func (r *Renderer) holdStill(s *stack) func() {
	lasts := r.lasts
	for i := range s.layers {
		s.layers[i].Time = tilemap.Time{}
	}
	return func() { r.lasts = lasts }
}

// watch notes when some of a layer's animations, which are in view, next change.
func (r *Renderer) watch(d *tilemap.Display, played tilemap.Timings) {
	_, lasts := d.Appearance.Phase(played, d.Time)
	r.lasts = min(r.lasts, lasts)
}

func (run *run) phaseNow(played tilemap.Timings) phase {
	now := phase{of: played}
	for i := 0; played != 0 && i < len(run.layers); i++ {
		frames, _ := run.look.Phase(played, run.layers[i].Time)
		now.frames = tile.Mix(now.frames) + frames
	}
	return now
}

// pageNow finds the page of a square whose animations are at their present frames, or gives nil.
func (run *run) pageNow(key pageKey) *page {
	var now phase
	for _, pg := range run.pages[key] {
		if pg.phase.of != now.of {
			now = run.phaseNow(pg.phase.of)
		}
		if pg.phase == now {
			return pg
		}
	}
	return nil
}

// notePlayed gives a page the phase that it was just drawn in.
func (done job) notePlayed() {
	pg := done.page
	if done.texels != pg.holds {
		done.played |= pg.phase.of
	}
	pg.phase = pg.run.phaseNow(done.played)
}

func (run *run) forget(gone *page) {
	if run.pages[gone.key] = slices.DeleteFunc(run.pages[gone.key], func(pg *page) bool { return pg == gone }); len(run.pages[gone.key]) == 0 {
		delete(run.pages, gone.key)
	}
}
