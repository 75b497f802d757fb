package render_test

import (
	"fmt"
	"image"
	"runtime"
	"testing"

	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
)

func TestPagesKeepToABudgetAndGiveMemoryBack(t *testing.T) {
	m := rendertest.Map{Seed: 7, Size: image.Pt(128, 128), Layers: 1, Fields: map[string]string{"AnimatedTiles": "0-3 @60, 4-6 @60, 7-11 @60"}}.Build(t)
	s, v := newScreen(), view.View{Scale: 16, Size: image.Pt(1280, 1024)}
	s.Build(m.Scene(), v, render.Options{})
	const pagesInTexture = 64
	inView, spare := s.Stats.PagesCached, 64+3*20
	for clock := range 60 {
		if s.Build(m.Scene(), v, render.Options{ExtraSteps: clock}); s.Stats.PagesCached > 2*inView+spare+pagesInTexture {
			t.Fatalf("step %d keeps %d pages", clock, s.Stats.PagesCached)
		}
	}
	held := s.Stats.TextureBytes
	for range 1200 {
		s.Build(m.Scene(), v, render.Options{})
	}
	if s.Stats.PagesCached != inView || s.Stats.TextureBytes >= held {
		t.Errorf("a still view keeps %d pages in %d bytes, after %d", s.Stats.PagesCached, s.Stats.TextureBytes, held)
	}
	wantSame(t, "the view", newScreen().show(m.Scene(), v, render.Options{}), s.show(m.Scene(), v, render.Options{}), 0)
}

func TestSmallMapsShareSlotsAndCanOutgrowThem(t *testing.T) {
	m := rendertest.Map{Seed: 1, Size: image.Pt(10, 10), Layers: 1}.Build(t)
	s, v := newScreen(), view.View{Scale: 2, Size: image.Pt(1000, 1000)}
	for i := 1; i < 400; i++ {
		another, err := m.Entity().Duplicate()
		must(t, err)
		another.SetPosition(fixed.V(float64(i%20*12), float64(-i/20*12)))
	}
	for _, side := range []int{10, 14, 15, 40, 130} {
		must(t, m.FillRect(0, 0, side, side, side%7, 0))
		wantSame(t, fmt.Sprint("a side of ", side), s.show(m.Scene(), v, render.Options{}), newScreen().show(m.Scene(), v, render.Options{NoCache: true}), 0)
		if len(s.List.Batches) != 1 {
			t.Errorf("with a side of %d, the maps take %d batches", side, len(s.List.Batches))
		}
	}
}

func TestATextOutOfViewIsNotDrawn(t *testing.T) {
	m := rendertest.Map{Seed: 1, Size: image.Pt(10, 10), Layers: 1}.Build(t)
	addTexts(t, m.Entity(), 2000)
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	list := newScreen().Build(m.Scene(), view.View{Scale: 16, Size: image.Pt(100, 100)}, render.Options{})
	runtime.GC()
	runtime.ReadMemStats(&after)
	if grown := int(after.HeapAlloc) - int(before.HeapAlloc); grown > 50e6 || len(list.Quads) != 2 {
		t.Errorf("the map and one text take %d quads and %d bytes", len(list.Quads), grown)
	}
	runtime.KeepAlive(m)
}

func addTexts(t testing.TB, beside *scene.Entity, count int) {
	t.Helper()
	for i := range count {
		e, err := beside.Scene().Spawn("Label", nil)
		must(t, err)
		e.SetPosition(fixed.V(float64(i%80*12), float64(-i/80*9)))
		text, err := e.AddComponent("Text", field.Value{})
		must(t, err)
		text.(*logic.Text).Text = fmt.Sprint("Label ", i)
	}
}

func BenchmarkManySmallThings(b *testing.B) {
	for name, fill := range map[string]func(first *scene.Entity){
		"4000 maps": func(first *scene.Entity) {
			for i := 1; i < 4000; i++ {
				another, err := first.Duplicate()
				must(b, err)
				another.SetPosition(fixed.V(float64(i%80*12), float64(-i/80*12)))
			}
		},
		"5000 texts": func(first *scene.Entity) { addTexts(b, first, 5000) },
	} {
		b.Run(name, func(b *testing.B) {
			m := rendertest.Map{Seed: 1, Size: image.Pt(10, 10), Layers: 1}.Build(b)
			fill(m.Entity())
			s, v := newScreen(), view.View{Scale: 2, Size: image.Pt(1920, 1080)}
			s.Build(m.Scene(), v, render.Options{})
			for b.Loop() {
				s.Build(m.Scene(), v, render.Options{})
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB")
			b.ReportMetric(float64(len(s.List.Quads)), "quads")
			runtime.KeepAlive(m)
		})
	}
}
