package stage_test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

func drawn(s *scene.Scene) (names []string) {
	for _, item := range new(stage.Sorter).Sort(s, fixed.Centered(fixed.Vec{}, fixed.V(999, 999)), func(*tilemap.Tilemap) bool { return false }) {
		names = append(names, item.Entity.Name())
	}
	return names
}

type sorted struct {
	order int
	feet  fixed.Num
	names []string
}

func naiveSort(things []sorted, byY bool) (all sorted) {
	slices.SortStableFunc(things, func(a, b sorted) int {
		if a.order == b.order && byY {
			return cmp.Compare(b.feet, a.feet)
		}
		return cmp.Compare(a.order, b.order)
	})
	for i, thing := range things {
		all.names = append(all.names, thing.names...)
		if i == 0 || thing.feet < all.feet {
			all.feet = thing.feet
		}
	}
	return all
}

func naiveGather(e *scene.Entity, byY bool) []sorted {
	if e.Hidden() {
		return nil
	}
	things := []sorted{{scene.Get[*stage.Sprite](e).Order, e.Position().Y - fixed.Half, []string{e.Name()}}}
	for _, child := range e.Children() {
		things = append(things, naiveGather(child, byY)...)
	}
	if group := scene.Get[*stage.SortGroup](e); group != nil {
		whole := naiveSort(things, byY)
		whole.order = group.Order
		return []sorted{whole}
	}
	return things
}

func TestDrawOrderMatchesAComparisonSort(t *testing.T) {
	for seed := range uint64(40) {
		r, byY := rand.New(rand.NewPCG(seed, 1)), seed%4 > 0
		s := wt.Open(t, fmt.Sprintf(`{"name": "Eye", "components": {"Camera": {"SortByY": %t}}}`, byY)).Scene
		parents := make([]*scene.Entity, 20)
		order := func() field.Value {
			return field.Object().With("Order", field.NumberOf([]int{0, 0, 1, -30000, 30000}[r.IntN(5)]))
		}
		for i := range 80 {
			e := wt.Must(s.Spawn(fmt.Sprint(i), parents[r.IntN(len(parents))]))
			e.SetPosition(fixed.V(0, float64(r.IntN(60)-30)/8))
			e.SetHidden(r.IntN(20) == 0)
			wt.Must(e.AddComponent("Sprite", order()))
			parents = append(parents, e)
			if r.IntN(5) == 0 {
				wt.Must(e.AddComponent("SortGroup", order()))
			}
		}
		var things []sorted
		for _, e := range s.Roots()[1:] {
			things = append(things, naiveGather(e, byY)...)
		}
		wt.Equal(t, drawn(s), naiveSort(things, byY).names)
	}
}

func TestRowsSortAmongSpritesAndNewLayersGoOnTop(t *testing.T) {
	ed := wt.Open(t, `{"name": "Eye", "components": {"Camera": {"SortByY": true}}},
		{"name": "Walls", "components": {"Tilemap": {"SortByY": true, "Tiles": ["0", "0"]}}},
		{"name": "Hero", "position": [0.5, -1], "components": {"Sprite": {}}}`)
	wt.Must(ed.Art.AddTilemapLayer())
	wt.Equal(t, drawn(ed.Scene), []string{"Walls", "Hero", "Walls", "Layer 1"})
	wt.Equal(t, []string{stage.ViewContext{}.Pick(ed.Scene, fixed.V(0.5, -0.8)).Name(), stage.ViewContext{}.Pick(ed.Scene, fixed.V(0.5, -1.2)).Name()}, []string{"Hero", "Walls"})
}

func TestClipsFollowTheClock(t *testing.T) {
	ed := wt.Open(t, `{"name": "Hero", "components": {"Sprite": {"Clips": ["Walk 4-7 @6", "Fall 8-9 @30 once"], "Clip": "Walk"}}}`)
	hero := wt.On[*stage.Sprite](ed, "Hero")
	wt.OK(t, errors.Join(ed.Game.Start(), ed.Game.Step(50), hero.Play("walk")))
	wt.Equal(t, hero.ShownFrame(), 5)
	wt.OK(t, errors.Join(hero.Play("Fall"), ed.Game.Step(9)))
	wt.Equal(t, []bool{hero.ShownFrame() == 9, hero.Finished()}, []bool{true, true})
	wt.OK(t, ed.Game.Rewind(29))
	wt.Equal(t, hero.ShownFrame(), 7)
	wt.Fails(t, hero.Play("Wolk"), "did you mean Walk?")
}

func TestTheCameraFollowsWithinBounds(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["0000000000", "0"]}}},
		{"name": "Hero", "components": {"Body": {"Velocity": [6, 0]}}},
		{"name": "Eye", "components": {"Camera": {"Size": [4, 3], "Follow": "Hero", "Bounds": "Level"}}}`)
	wt.OK(t, ed.Game.Start())
	for _, x := range []float64{2, 6, 8} {
		wt.Equal(t, ed.Scene.Find("Eye").Position(), fixed.V(x, -1))
		wt.OK(t, ed.Game.Step(60))
	}
	wt.Equal(t, stage.WindowViewport(ed.Scene, image.Pt(200, 200)).Area, image.Rect(4, 28, 196, 172))
}
