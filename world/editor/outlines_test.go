package editor_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/art"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tilemap"
)

var everywhere = fixed.Box{}.Grown(100 * fixed.One)

func TestOutlinesJoinRunsAndDashOneWays(t *testing.T) {
	for fields, want := range map[string][2]int{
		`"Tiles": ["11", "11"]`:                                        {8, 0},
		`"Tiles": ["11", "11"], "Shape": "Isometric"`:                  {8, 0},
		`"Tiles": ["11", "11"], "Shape": "Hex"`:                        {20, 0},
		`"Tiles": ["111"], "OneWayTiles": "1"`:                         {3, 5},
		`"Tiles": ["12"], "SlopeUpTiles": "1", "BackgroundTiles": "2"`: {3, 0},
	} {
		ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {`+fields+`}}}, {"name": "Near", "components": {"Collider": {}}},
			{"name": "Far", "position": [500, 0], "components": {"Collider": {}}}`)
		walls, colliders := ed.SceneView.Inspected(everywhere)
		edges := slices.Collect(editor.Edges(walls[0], everywhere))
		solid := len(slices.DeleteFunc(slices.Clone(edges), func(e editor.Edge) bool { return e.Open }))
		wt.Equal(t, [3]int{solid, len(edges) - solid, len(colliders)}, [3]int{want[0], want[1], 1})
	}
}

func TestShowCollisionsAgreesWithIsWalkable(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, name := range tilemap.Square.Options() {
		dir := t.TempDir()
		wt.Image(t, dir, "t.png", 80, 16)
		m := wt.OpenIn(t, dir, fmt.Sprintf(`{"name": "Level", "position": [3, 2], "components": {"Tilemap": {"Image": "t.png", "Columns": 5, "Rows": 1, "Collision": "Tileset", "Shape": %q}}}`, name)).Tilemap()
		for number := range 5 {
			wt.OK(t, m.SetCollision(number, art.Collision(number)))
		}
		for i := range 64 {
			wt.OK(t, m.SetTile(image.Pt(i%8, i/8), r.IntN(5), 0))
		}
		var patches []*shape.Convex
		for patch := range editor.Unwalkable(m, everywhere, 0) {
			patches = append(patches, shape.Polygon(patch[:]...))
		}
		for range 3000 {
			// On a lattice the masks are whole quarters, so any point will do. Elsewhere only a quarter's middle.
			point := fixed.V(r.Float64()*14-2, 3-r.Float64()*10)
			if size := m.Geometry().CellSize(); m.Geometry().Period() != image.Pt(1, 1) {
				point = fixed.Vec{X: size.X * fixed.Num(1+2*r.IntN(40)) / 8, Y: -size.Y * fixed.Num(1+2*r.IntN(32)) / 8}.Add(m.Entity().Position())
			}
			if tinted := slices.ContainsFunc(patches, func(p *shape.Convex) bool { return p.Contains(point) }); tinted == m.IsWalkable(point) {
				t.Fatalf("%s: at %v, tinted is %v", name, point, tinted)
			}
		}
	}
}
