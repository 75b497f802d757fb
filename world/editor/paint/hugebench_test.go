//go:build unix

package paint_test

import (
	"image"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
)

// BenchmarkHuge times each action on 4096×4096 cells and 32 layers. The first layer is noise, and the rest are each one tile.
func BenchmarkHuge(b *testing.B) {
	const side = 4096
	e := open(b, paint.Rectangle, "Square", ".")
	m, v, all := e.ed.Tilemap(), e.ed.SceneView, image.Rect(0, 0, side, side)
	e.SetTiles([]int{1, 2, 3})
	wt.OK(b, e.SetWeight(1, 6))
	e.Mode = brush.Random
	wt.OK(b, e.PaintRect(m, all, false))
	for range 31 {
		wt.OK(b, wt.Must(m.AddLayer()).FillRect(0, 0, side, side, 4, tile.AsDrawn))
	}
	e.ed.Scene.History.Clear()
	selectAll := func() { e.Selection.SelectAll(m) }
	same := func() { e.Selection.SelectSame(m, 1, paint.Replace) }
	layered := func() { e.AllLayers = true; selectAll() }
	copied := func(first func()) func() { return func() { first(); wt.Must(v.CopyCells()) } }
	inner := func() { e.Selection.Select(m, tile.Box(all.Inset(3)), paint.Replace) }
	copyCells := func() error { _, err := v.CopyCells(); return err }
	move := func() error { return v.MoveCells(1, 1) }
	paste := func() error { return v.PasteCells(image.Pt(1, 1), "") }
	fill := func() error { return e.PaintRect(m, all, false) }
	drag := func(tool paint.Tool) func() error {
		return func() error {
			e.SetTool(tool)
			defer e.EndDrag()
			wt.OK(b, e.Press(e.at(0, 0)))
			wt.OK(b, e.Move(e.at(side-1, side-1-e.Seed%2)))
			e.Preview(e.at(side-1, side-1))
			e.Seed++
			return nil
		}
	}
	for _, c := range []struct {
		name  string
		first func()
		work  func() error
	}{
		{"select all", func() {}, v.SelectAll},
		{"wand", func() {}, func() error { return v.SelectJoined(image.Pt(firstOf(e, 1), 9), paint.Replace) }},
		{"same tile", func() {}, func() error { return v.SelectSame(1, paint.Replace) }},
		{"invert", same, v.InvertSelection},
		{"outline", same, func() error { paint.Edges(m.Geometry(), e.Selected(m), all, 16); return nil }},
		{"copy", selectAll, copyCells},
		{"copy noise", same, copyCells},
		{"copy 32 layers", layered, copyCells},
		{"move", inner, move},
		{"move noise", same, move},
		{"move 32 layers", layered, move},
		{"paste", copied(inner), paste},
		{"paste 32 layers", copied(layered), paste},
		{"delete 32 layers", layered, v.DeleteCells},
		{"random", func() { e.Mode = brush.Random }, fill},
		{"scatter", func() { e.Mode = brush.Scatter }, fill},
		{"mirrored random", func() { e.Mode, e.MirrorX = brush.Random, true }, fill},
		{"random preview", func() { e.Mode = brush.Random }, drag(paint.Rectangle)},
		{"mirrored preview", func() { e.Mode, e.MirrorX, e.MirrorY = brush.Random, true, true }, drag(paint.Ellipse)},
		{"hollow ellipse preview", func() { e.SetTile(1); e.Outline = true }, drag(paint.Ellipse)},
		{"wide stroke", func() { e.Size, e.Mode = brush.MaxSize, brush.Scatter }, func() error { return v.PaintStroke([]image.Point{{X: 40, Y: 40}, {X: 1000, Y: 900}}, false) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var spent []time.Duration
			for b.Loop() {
				e.Settings = brush.Settings{Density: 20, Size: 1, Seed: e.Seed}
				e.Selection.SelectNone()
				c.first()
				runtime.GC()
				began := cpuTime(b)
				wt.OK(b, c.work())
				spent = append(spent, cpuTime(b)-began)
				e.ed.Undo()
			}
			slices.Sort(spent)
			b.ReportMetric(spent[len(spent)/2].Seconds()*1000, "median-cpu-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// cpuTime is that of all the process's threads together.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	wt.OK(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// firstOf is a column where row 9 has three of a tile side by side.
func firstOf(e *fixture, number int) int {
	for x, run := 0, 0; ; x++ {
		if run++; e.ed.Tilemap().GetTile(image.Pt(x, 9)) != number {
			run = 0
		} else if run == 3 {
			return x
		}
	}
}
