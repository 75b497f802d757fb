package art

import (
	"image"
	"strings"
	"testing"
)

// mapped is a sheet of 2-pixel tiles in which each pixel, a quarter, holds its own place.
func mapped(l Layout) *Sheet {
	whole := NewPicture(l.Size().Mul(2))
	for i := range whole.Pix {
		whole.Pix[i] = 0xFF000000 | Pixel(i%whole.Stride)<<8 | Pixel(i/whole.Stride)
	}
	s := &Sheet{Tileset: &Tileset{Layout: l}}
	s.cutByLayout(whole)
	return s
}

func places(p *Picture) (at [4]image.Point) {
	for i := range at {
		pixel := p.Row(i / 2)[i%2]
		at[i] = image.Pt(int(pixel>>8&255), int(pixel&255))
	}
	return at
}

func TestQuarters(t *testing.T) {
	for _, c := range []struct {
		layout      Layout
		kind, frame int
		joined      Neighbors
		want        [4]image.Point
	}{
		{A2, 0, 0, AllNeighbors, [4]image.Point{{2, 4}, {1, 4}, {2, 3}, {1, 3}}},
		{A2, 0, 0, AllSides, [4]image.Point{{2, 0}, {3, 0}, {2, 1}, {3, 1}}},
		{A2, 0, 0, Up | Down, [4]image.Point{{0, 4}, {3, 4}, {0, 3}, {3, 3}}},
		{A2, 0, 0, Left | Right, [4]image.Point{{2, 2}, {1, 2}, {2, 5}, {1, 5}}},
		{A2, 9, 0, 0, [4]image.Point{{4, 8}, {7, 8}, {4, 11}, {7, 11}}},
		{A3, 8, 0, Left | Down, [4]image.Point{{2, 4}, {3, 4}, {2, 5}, {3, 5}}},
		{A4, 16, 0, 0, [4]image.Point{{0, 12}, {3, 12}, {0, 15}, {3, 15}}},
		{A4, 40, 0, 0, [4]image.Point{{0, 26}, {3, 26}, {0, 29}, {3, 29}}},
		{A1, 14, 2, AllSides, [4]image.Point{{26, 18}, {27, 18}, {26, 19}, {27, 19}}},
		{A1, 3, 2, AllSides, [4]image.Point{{14, 6}, {15, 6}, {14, 7}, {15, 7}}},
		{A1, 11, 1, Left, [4]image.Point{{14, 20}, {15, 20}, {14, 21}, {15, 21}}},
	} {
		if got := places(mapped(c.layout).Piece(c.kind, c.joined, c.frame)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestBToEIsTwoStrips(t *testing.T) {
	for number, want := range map[int]image.Point{7: {14, 0}, 8: {0, 2}, 128: {16, 0}, 255: {30, 30}} {
		if got := places(mapped(BToE).Tiles[number])[0]; got != want {
			t.Errorf("tile %d is at %v, not %v", number, got, want)
		}
	}
}

func TestValidateRefusesWhatIsOutOfRange(t *testing.T) {
	one := func(info TileInfo) Tileset { return Tileset{Tiles: map[int]TileInfo{1: info}} }
	for says, bad := range map[string]Tileset{
		"no layout":      {Layout: 9},
		"47 pieces":      {Runs: []Run{{Kind: Blob, Pieces: make([]int, 16)}}},
		"no kind":        {Runs: []Run{{Kind: 7}}},
		"with terrain 2": {Terrains: []TerrainSet{{Marks: map[int][8]int{0: {2}}}}},
		"not -1":         {Tiles: map[int]TileInfo{-1: {}}},
		"not -2":         one(TileInfo{Variants: []int{-2}}),
		"a frame lasts":  one(TileInfo{Frames: []Frame{{Milliseconds: -5}}}),
		"a weight":       one(TileInfo{Weight: new(-1.0)}),
		"grown":          {Grown: [][2]int{{0, 4}}},
	} {
		if err := bad.Validate(); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}
