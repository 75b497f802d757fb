package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

func TestOverRoundsLikeArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pixel := func() art.Pixel {
		n := random.Uint32()
		return art.Premultiply(field.Color{R: uint8(n), G: uint8(n >> 8), B: uint8(n >> 16), A: uint8(n >> 24)})
	}
	for range 20000 {
		top, under, want := pixel(), pixel(), art.Pixel(0)
		for shift := 0; shift < 32; shift += 8 {
			want |= art.Pixel(math.Round(float64(top>>shift&255)+float64(under>>shift&255)*(1-float64(top>>24)/255))) << shift
		}
		if got := art.Over(top, under); got != want {
			t.Fatalf("%08X over %08X is %08X, want %08X", top, under, got, want)
		}
	}
}

func TestTurned(t *testing.T) {
	p := &art.Picture{Pix: []art.Pixel{1, 2, 3, 4, 5, 6}, Stride: 3, Size: image.Pt(3, 2)}
	for turn, want := range map[tile.Turn][]art.Pixel{
		tile.Turn90: {4, 1, 5, 2, 6, 3}, tile.Turn180: {6, 5, 4, 3, 2, 1}, tile.Mirror: {3, 2, 1, 6, 5, 4},
		tile.MirrorTurn90: {6, 3, 5, 2, 4, 1}, tile.MirrorTurn180: {4, 5, 6, 1, 2, 3},
	} {
		if got := Turned(p, turn).Pix; !slices.Equal(got, want) {
			t.Errorf("%v gives %v, want %v", turn, got, want)
		}
	}
}

func TestResized(t *testing.T) {
	half := &art.Picture{Pix: []art.Pixel{0xFFFF0000, 0}, Stride: 2, Size: image.Pt(2, 1)}
	for _, c := range []struct {
		size image.Point
		bold bool
		want []art.Pixel
	}{
		{image.Pt(1, 1), false, []art.Pixel{0x80800000}},
		{image.Pt(1, 1), true, []art.Pixel{0xFFFF0000}},
		{image.Pt(4, 1), false, []art.Pixel{0xFFFF0000, 0xFFFF0000, 0, 0}},
	} {
		if got := Resized(half, c.size, c.bold).Pix; !slices.Equal(got, c.want) {
			t.Errorf("to %v, bold %v: %08X, want %08X", c.size, c.bold, got, c.want)
		}
	}
}
