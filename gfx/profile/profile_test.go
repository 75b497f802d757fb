package profile_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/gfx"
	"tilewright/gfx/profile"
	"tilewright/world/art/blend"
)

func TestOverdrawEqualsCountingEachPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var measured profile.Overdraw
	for range 200 {
		list := gfx.List{Size: image.Pt(1+random.IntN(4), 1+random.IntN(30))}
		for range random.IntN(20) {
			x, y := random.Int32N(8)-4, random.Int32N(40)-5
			list.Quads = append(list.Quads, gfx.Quad{X0: x, Y0: y, X1: x + random.Int32N(9), Y1: y + random.Int32N(20)})
		}
		measured.Measure(&list)
		sum, most := 0, 0
		for i := range list.Size.X * list.Size.Y {
			at, count := image.Pt(i%list.Size.X, i/list.Size.X), 0
			for _, quad := range list.Quads {
				if at.In(quad.Box()) {
					count++
				}
			}
			sum, most = sum+count, max(most, count)
			if measured.Heat.Row(at.Y)[at.X] != profile.HeatColors[min(count, len(profile.HeatColors)-1)] {
				t.Fatalf("%v is drawn %d times, and has another colour", at, count)
			}
		}
		if mean := float64(sum) / float64(list.Size.X*list.Size.Y); measured.Mean != mean || measured.Most != most {
			t.Fatalf("got %v and %d, want %v and %d", measured.Mean, measured.Most, mean, most)
		}
	}
}

func TestEachBatchSaysWhyItIsApart(t *testing.T) {
	pages, atlas, second, large := &gfx.Texture{Pages: true}, &gfx.Texture{}, &gfx.Texture{}, &gfx.Texture{Dedicated: true}
	for _, c := range []struct {
		a, b        gfx.Batch
		why, advice string
	}{
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: pages}, "a map after sprites", "between maps"},
		{gfx.Batch{Texture: pages}, gfx.Batch{Texture: atlas}, "sprites after a map", "between maps"},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: large}, "a large picture has its own texture", "1,024 pixels"},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: second}, "the last texture was full", "no longer fit"},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: atlas, Smooth: true, From: "Big", To: "Big"}, "smoothed beside sharp", `"Big" is shown smaller`},
		{gfx.Batch{Texture: atlas, Smooth: true, From: "Big", To: "Big"}, gfx.Batch{Texture: atlas}, "smoothed beside sharp", `"Big" is shown smaller`},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: pages, Multiply: true}, "light is multiplied in", "Light"},
		{gfx.Batch{Texture: atlas, Blend: blend.Screen, From: "Glow", To: "Glow"}, gfx.Batch{Texture: atlas}, "another blend mode", `and "Glow" take turns`},
	} {
		few, many := &gfx.List{Batches: []gfx.Batch{c.a, c.b}}, &gfx.List{Batches: slices.Repeat([]gfx.Batch{c.a, c.b}, 10)}
		if why := profile.BreakReason(few, 1); why != c.why || profile.Advice(few) != "" {
			t.Errorf("got %q and %q, want %q and no advice", why, profile.Advice(few), c.why)
		}
		if advice := profile.Advice(many); !strings.HasPrefix(advice, "19 of 20") || !strings.Contains(advice, c.advice) {
			t.Errorf("%s: the advice is %q", c.why, advice)
		}
		if alike := profile.Alike(many, 3); len(alike) != 10 || alike[0] != 1 || alike[9] != 19 {
			t.Errorf("%s: the batches like the fourth are %v", c.why, alike)
		}
	}
}

func TestAdviceNamesWhatTakesTurnsAndNotTheEnds(t *testing.T) {
	atlas, list := new(gfx.Texture), new(gfx.List)
	for i, name := range strings.Fields("Sky Coin Room Coin Room Coin Room Coin Room Coin Poster") {
		list.Batches = append(list.Batches, gfx.Batch{Texture: atlas, Smooth: i%2 == 0, From: name, To: name})
	}
	if advice := profile.Advice(list); !strings.Contains(advice, `"Room" is shown smaller`) {
		t.Errorf("the advice is %q", advice)
	}
}
