// Package rendertest makes random scenes for the tests and benchmarks of every back end.
package rendertest

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Map describes a random scene.
type Map struct {
	Seed    uint64
	Size    image.Point
	Layers  int
	Sprites int
	// Lights is how many lights there are. The top layer casts their shadows.
	Lights              int
	Turned, Translucent bool
	// Rotation, if set, gives each sprite's rotation in degrees.
	Rotation func(*rand.Rand) float64
	// Fields has values for the Tilemap's fields, other than its image.
	Fields map[string]string
}

// TileSide is the size in pixels of the tiles. The sheet has 16 tiles, of which the first 8 are opaque.
const TileSide = 16

func (m Map) writeSheet(t testing.TB, random *rand.Rand, path string) {
	sheet := art.NewPicture(image.Pt(4, 4).Mul(TileSide))
	for i := range sheet.Pix {
		c := field.Color{R: uint8(random.Uint32()), G: uint8(random.Uint32()), B: uint8(random.Uint32()), A: 255}
		if i >= len(sheet.Pix)/2 && random.IntN(2) == 0 {
			c.A = 0
			if m.Translucent {
				c.A = uint8(random.Uint32())
			}
		}
		sheet.Pix[i] = art.Premultiply(c)
	}
	wt.OK(t, disk.Write(path, func(w io.Writer) error { return png.Encode(w, sheet) }))
}

// Build makes the scene, and returns its map.
func (m Map) Build(t testing.TB) *tilemap.Tilemap {
	t.Helper()
	random, s := rand.New(rand.NewPCG(m.Seed, 1)), format.NewScene(t.TempDir())
	m.writeSheet(t, random, filepath.Join(s.Dir, "sheet.png"))
	sheet := field.Object().With("Image", field.TextOf("sheet.png")).With("Columns", field.NumberOf(4)).With("Rows", field.NumberOf(4))
	add := func(component string, fields field.Value) scene.Component {
		return wt.Must(wt.Must(s.Spawn(component, nil)).AddComponent(component, fields))
	}
	fields := sheet
	for name, value := range m.Fields {
		fields = fields.With(name, field.TextOf(value))
	}
	root := add("Tilemap", fields).(*tilemap.Tilemap)
	for i, layer := 0, root; i < m.Layers; i++ {
		if i > 0 {
			layer = wt.Must(root.AddLayer())
		}
		layer.InitCells(m.cells(random, i))
	}
	for range m.Sprites {
		sprite := add("Sprite", sheet.With("Frame", field.NumberOf(random.IntN(16))).With("FlipX", field.BoolOf(m.Turned && random.IntN(2) == 0)))
		if m.Rotation != nil {
			wt.OK(t, scene.Set(sprite, "Rotation", field.NumberOf(m.Rotation(random))))
		}
		sprite.Entity().SetPosition(fixed.V(float64(random.IntN(m.Size.X*TileSide))/TileSide, -float64(random.IntN(m.Size.Y*TileSide))/TileSide))
	}
	for range m.Lights {
		lamp := add("Light", field.Object().With("Color", field.TextOf(fmt.Sprintf("#%06X", random.Uint32()>>8|0x404040))))
		lamp.Entity().SetPosition(root.Bounds().Center().Add(fixed.V(20*random.Float64()-10, 20*random.Float64()-10)))
		for i, layer := range root.Layers() {
			wt.OK(t, scene.Set(layer, "Solid", field.BoolOf(i == m.Layers-1)))
		}
	}
	s.History.Clear()
	return root
}

// cells fills the bottom layer with opaque tiles, and each layer above more thinly.
func (m Map) cells(random *rand.Rand, layer int) *tile.Grid {
	cells, row := tile.NewGrid(m.Size), make([]tile.Cell, m.Size.X)
	for y := range m.Size.Y {
		for x := range row {
			bits, turn := random.Uint32(), tile.AsDrawn
			if m.Turned {
				turn = tile.Turn(bits >> 4 & 7)
			}
			row[x] = tile.Of(int(bits&7)+8*min(layer, 1), turn)
			if int(bits>>8)%(layer+1) != 0 {
				row[x] = tile.Empty
			}
		}
		cells.Write(image.Pt(0, y), row)
	}
	return cells
}

// MaxDifference returns the largest difference in any channel between two pictures of one size, and the first pixel
// where it occurs.
func MaxDifference(a, b *art.Picture) (most int, at image.Point) {
	for y := range a.Size.Y {
		for x, p := range a.Row(y) {
			for shift, q := 0, b.Row(y)[x]; shift < 32 && p != q; shift += 8 {
				if gap := int(p>>shift&255) - int(q>>shift&255); max(gap, -gap) > most {
					most, at = max(gap, -gap), image.Pt(x, y)
				}
			}
		}
	}
	return most, at
}
