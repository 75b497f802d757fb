package detect

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tilewright/physics/grid"
	"tilewright/world/art"
)

// speckle fills a box with a color and a little noise.
func speckle(r *rand.Rand, p *art.Picture, box image.Rectangle, color art.Pixel) {
	part := p.Part(box)
	for y := range part.Size.Y {
		for x := range part.Size.X {
			part.Row(y)[x] = color
			if color != 0 {
				part.Row(y)[x] = color&0xFFF0F0F0 + r.Uint32()&0x0F0F0F
			}
		}
	}
}

// sheet has boxes of one size, each of its own color.
func sheet(count, size image.Point, margin, spacing int) *art.Picture {
	r, step := rand.New(rand.NewPCG(1, 2)), size.Add(image.Pt(spacing, spacing))
	p := art.NewPicture(image.Pt(count.X*step.X-spacing+2*margin, count.Y*step.Y-spacing+2*margin))
	for i := range count.X * count.Y {
		at := image.Pt(margin+i%count.X*step.X, margin+i/count.X*step.Y)
		speckle(r, p, image.Rectangle{Min: at, Max: at.Add(size)}, r.Uint32()|0xFF000000)
	}
	return p
}

func TestGuess(t *testing.T) {
	pt := image.Pt
	for _, c := range []struct {
		name    string
		picture *art.Picture
		like    image.Point
		want    Cut
	}{
		{"seams of 16", sheet(pt(8, 8), pt(16, 16), 0, 0), pt(0, 0), Cut{Size: pt(16, 16)}},
		{"seams of 32", sheet(pt(6, 4), pt(32, 32), 0, 0), pt(0, 0), Cut{Size: pt(32, 32)}},
		{"seams of 24", sheet(pt(8, 4), pt(24, 24), 0, 0), pt(0, 0), Cut{Size: pt(24, 24)}},
		{"like the first", sheet(pt(6, 4), pt(32, 32), 0, 0), pt(16, 16), Cut{Size: pt(16, 16)}},
		{"spacing", sheet(pt(7, 5), pt(16, 16), 0, 1), pt(0, 0), Cut{Size: pt(16, 16), Spacing: 1}},
		{"margin", sheet(pt(5, 3), pt(21, 21), 2, 2), pt(16, 16), Cut{Size: pt(21, 21), Margin: 2, Spacing: 2}},
		{"props_16x24", sheet(pt(6, 4), pt(16, 24), 0, 0), pt(0, 0), Cut{Size: pt(16, 24)}},
		{"props_99999999999999999999px", sheet(pt(8, 8), pt(16, 16), 0, 0), pt(0, 0), Cut{Size: pt(16, 16)}},
		{"Outside_A1", sheet(pt(1, 1), pt(768, 576), 0, 0), pt(0, 0), Cut{Size: pt(48, 48), Layout: art.A1}},
		{"TileA5", sheet(pt(1, 1), pt(256, 512), 0, 0), pt(0, 0), Cut{Size: pt(32, 32), Layout: art.A5}},
		{"inside-c", sheet(pt(1, 1), pt(512, 512), 0, 0), pt(0, 0), Cut{Size: pt(32, 32), Layout: art.BToE}},
		{"misnamed_A2", sheet(pt(8, 8), pt(16, 16), 0, 0), pt(0, 0), Cut{Size: pt(16, 16)}},
		{"ground blocks", sheet(pt(8, 4), pt(64, 96), 0, 0), pt(0, 0), Cut{Size: pt(32, 32), Layout: art.A2}},
		{"wall blocks", sheet(pt(8, 4), pt(64, 64), 0, 0), pt(0, 0), Cut{Size: pt(32, 32), Layout: art.A3}},
		{"plain, in a layout's proportions", sheet(pt(16, 12), pt(32, 32), 0, 0), pt(0, 0), Cut{Size: pt(32, 32)}},
		{"dot", art.NewPicture(pt(1, 1)), pt(16, 16), Cut{Size: pt(1, 1)}},
	} {
		if got := Guess(c.picture, c.name, c.like); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

// piece draws grass in a role, on a ground that may be see-through.
func piece(r *rand.Rand, role art.Neighbors, kind art.RunKind, ground art.Pixel) *art.Picture {
	const grass = 0xFF30A040
	p, cuts := art.NewPicture(image.Pt(16, 16)), []int{0, 3, 13, 16}
	speckle(r, p, p.Bounds(), grass)
	if kind == art.DualGrid {
		cuts = []int{0, 8, 8, 16}
	}
	for place, step := range grid.Neighbors {
		if !Reaches(role, place) {
			speckle(r, p, image.Rect(cuts[step.X+1], cuts[step.Y+1], cuts[step.X+2], cuts[step.Y+2]), ground)
		}
	}
	return p
}

func TestPiecesAreFoundInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 24 {
		kind, ground := art.RunKind(round%3), art.Pixel(0)
		if round%2 == 1 && kind != art.DualGrid { // Which of a shuffled dual grid's two grounds is painted cannot be told.
			ground = 0xFFC0A060
		}
		want, pictures := r.Perm(len(kind.Order())), make([]*art.Picture, len(kind.Order()))
		for i, role := range kind.Order() {
			pictures[want[i]] = piece(r, role, kind, ground)
		}
		if got, _ := Pieces(pictures, kind); !slices.Equal(got, want) || Kind(pictures) != kind {
			t.Fatalf("round %d: got %v of kind %d, want %v of kind %d", round, got, Kind(pictures), want, kind)
		}
	}
}

func TestKnownArrangements(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for kind, all := range arrangements {
		for _, roles := range all {
			var pictures []*art.Picture
			for _, role := range roles {
				pictures = append(pictures, piece(r, role, kind, 0xFFC0A060))
			}
			got, _ := Pieces(pictures, kind)
			for i, role := range roles {
				if got[kind.PieceFor(role)] != i || Kind(pictures) != kind {
					t.Fatalf("%v: got %v of kind %d", roles, got, Kind(pictures))
				}
			}
		}
	}
	blank := slices.Repeat([]*art.Picture{art.NewPicture(image.Pt(8, 8))}, 16)
	if got, _ := Pieces(blank, art.Sides); !slices.IsSorted(got) || got[15] != 15 {
		t.Errorf("pictures that say nothing are taken as %v, not in order", got)
	}
}

func TestOutline(t *testing.T) {
	for name, c := range map[string]struct {
		solid func(x, y int) bool
		want  []art.Polygon
	}{
		"empty":       {func(_, _ int) bool { return false }, nil},
		"speck":       {func(x, y int) bool { return x == 3 && y == 3 }, nil},
		"bottom half": {func(_, y int) bool { return y >= 8 }, []art.Polygon{{{1, 1}, {0, 1}, {0, .5}, {1, .5}}}},
		"hole":        {func(x, y int) bool { return x/4 != 1 || y/4 != 1 }, []art.Polygon{{{1, 1}, {0, 1}, {0, 0}, {1, 0}}}},
		"slope":       {func(x, y int) bool { return x+y >= 15 }, []art.Polygon{{{1, 1}, {0, 1}, {1, 0}}}},
		"posts": {func(x, _ int) bool { return x < 4 || x >= 12 }, []art.Polygon{
			{{.25, 1}, {0, 1}, {0, 0}, {.25, 0}}, {{1, 1}, {.75, 1}, {.75, 0}, {1, 0}},
		}},
	} {
		p := art.NewPicture(image.Pt(16, 16))
		for i := range p.Pix {
			if c.solid(i%16, i/16) {
				p.Pix[i] = 0xFF000000
			}
		}
		if diff := cmp.Diff(c.want, Outline(p)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestTilesOfAnyShapeAreGuessedWithRunnersUp(t *testing.T) {
	for _, size := range []image.Point{{64, 32}, {16, 24}, {33, 32}, {8, 8}} {
		cuts := Guesses(sheet(image.Pt(6, 4), size, 0, 0), "sheet", image.Point{})
		if len(cuts) < 3 || cuts[0] != (Cut{Size: size}) {
			t.Errorf("tiles of %v are taken for %v", size, cuts)
		}
	}
}

func TestEitherGroundOfADualGridCanBePainted(t *testing.T) {
	r, roles := rand.New(rand.NewPCG(7, 8)), art.DualGrid.Order()
	var pictures []*art.Picture
	for _, role := range roles {
		pictures = append(pictures, piece(r, role, art.DualGrid, 0xFFC0A060))
	}
	for _, terrain := range []int{0, len(roles) - 1} {
		if got := PiecesPainting(pictures[terrain], pictures, art.DualGrid); got[len(roles)-1] != terrain {
			t.Errorf("to paint the ground of tile %d, the pieces are %v", terrain, got)
		}
	}
}
