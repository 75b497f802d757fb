package paint_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// sandyMap is 21×21 cells of tile 0, with Water in hand.
func sandyMap(t *testing.T, marks [][8]int, allowed art.Transformations) (*fixture, *tilemap.Tilemap) {
	e := open(t, paint.Brush, "Square", ".")
	withTerrains(e, art.Corners, marks)
	m := e.ed.Tilemap()
	wt.OK(t, tilemap.EditTileset(e.ed.Scene, m.Image, func(set art.Tileset) (*art.Tileset, error) {
		set.Transformations = allowed
		return &set, nil
	}))
	wt.OK(t, m.FillRect(0, 0, 21, 21, 0, tile.AsDrawn))
	wt.OK(t, e.ed.SceneView.SetTerrain("Water"))
	return e, m
}

func piecesOf(bits ...int) (marks [][8]int) {
	for _, b := range bits {
		marks = append(marks, sixteen(1, 1, 2)[b])
	}
	return marks
}

func TestTurnedPiecesPaintWhatAWholeSetDoes(t *testing.T) {
	// corners are a cell's terrains clockwise from its top right, found by turning the corners of a picture.
	corners := func(m *tilemap.Tilemap, marks [][8]int, at image.Point) (all [4]int) {
		places := map[image.Point]int{{1, 0}: 0, {1, 1}: 1, {0, 1}: 2, {0, 0}: 3}
		for pixel, place := range places {
			all[place] = marks[m.GetTile(at)][1+2*places[m.GetTurn(at).Source(pixel, image.Pt(2, 2))]]
		}
		return all
	}
	for _, c := range []struct {
		marks   [][8]int
		allowed art.Transformations
	}{
		{piecesOf(0, 1, 3, 5, 7, 15), art.Transformations{Rotate: true}},
		{piecesOf(0, 1, 3, 5, 7, 15), art.Transformations{FlipX: true, FlipY: true, Rotate: true}},
		{piecesOf(0, 1, 3, 5, 6, 7, 15), art.Transformations{FlipX: true, FlipY: true, PreferAsDrawn: true}},
	} {
		e, m := sandyMap(t, c.marks, c.allowed)
		oracle, whole := sandyMap(t, sixteen(1, 1, 2), art.Transformations{})
		random := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			x, y := random.IntN(21), random.IntN(21)
			e.drag(x, y)
			oracle.drag(x, y)
		}
		for at := range tile.Each(tile.Box(m.Cells().Bounds())) {
			wt.Equal(t, corners(m, c.marks, at), corners(whole, sixteen(1, 1, 2), at))
			if turn := m.GetTurn(at); !c.allowed.Rotate && turn.Sideways() || !c.allowed.FlipX && turn.Mirrored() ||
				c.allowed.PreferAsDrawn && turn != tile.AsDrawn && c.marks[m.GetTile(at)] == piecesOf(15)[0] {
				t.Fatalf("%+v: %v is %v", c.allowed, at, turn)
			}
		}
	}
}

func TestAClickStaysSmallWhateverPiecesASetLacks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		bits := []int{0, 15}
		for _, b := range random.Perm(14)[:random.IntN(14)] {
			bits = append(bits, b+1)
		}
		e, m := sandyMap(t, piecesOf(bits...), art.Transformations{})
		e.drag(10, 10)
		wt.Equal(t, m.GetTile(image.Pt(10, 10)), 1)
		for at := range tile.Each(tile.Box(m.Cells().Bounds())) {
			if m.GetTile(at) != 0 && !at.In(image.Rect(7, 7, 14, 14)) {
				t.Fatalf("with the pieces %v a click reaches %v:\n%s", bits, at, strings.Join(m.Tiles(), "\n"))
			}
		}
	}
}
