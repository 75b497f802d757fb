package worldtest

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Production is the size of a scene to time features on.
type Production struct {
	Name                              string
	Side, Layers, SheetSide, Entities int
}

// Productions are a small scene, and one of ten times the usual size.
var Productions = []Production{{"small", 64, 4, 16, 100}, {"large", 4096, 32, 100, 50_000}}

// Save writes the scene in a folder. Its ground is noise from all the sheet's tiles, and a twentieth of each
// other layer is patches of noise. Every entity is a sprite; a tenth have a collider, and a hundredth move.
func (p Production) Save(t testing.TB, dir string) field.Path {
	random := rand.New(rand.NewPCG(1, 2))
	p.writeSheet(t, filepath.Join(dir, "tiles.png"), random)
	Image(t, dir, "thing.png", 12, 12)
	var layers, things []string
	for i := 1; i < p.Layers; i++ {
		layers = append(layers, fmt.Sprintf(`{"name": "Layer %d", "components": {"Tilemap": {"Solid": %t}}}`, i, i == 1))
	}
	for i := range p.Entities {
		more := ""
		if i%100 == 0 {
			more = `, "Collider": {}, "Body": {"Velocity": [1, 0.5]}`
		} else if i%10 == 0 {
			more = `, "Collider": {}`
		}
		things = append(things, fmt.Sprintf(`{"name": "Thing %d", "position": [%d.5, -%d.5], "components": {"Sprite": {"Image": "thing.png"}%s}}`, i, random.IntN(p.Side), random.IntN(p.Side), more))
	}
	ed := OpenIn(t, dir, fmt.Sprintf(`{"name": "Level", "components": {"Tilemap": {"Image": "tiles.png", "Columns": %d, "Rows": %[1]d, "Solid": false}}, "children": [%s]},
		{"name": "Things", "children": [%s]}, {"name": "Main Camera", "position": [20, -12], "components": {"Camera": {}}}`, p.SheetSide, strings.Join(layers, ","), strings.Join(things, ",")))
	noise := tile.Stamp{Size: image.Pt(251, 241), Cells: make([]tile.Cell, 251*241)}
	for i := range noise.Cells {
		noise.Cells[i] = tile.Of(random.IntN(p.SheetSide*p.SheetSide), tile.AsDrawn)
	}
	level, whole := On[*tilemap.Tilemap](ed, "Level"), image.Rect(0, 0, p.Side, p.Side)
	OK(t, level.Writer().Paint(tile.Box(whole), noise, image.Point{}))
	patch := min(p.Side/5, 40)
	for _, layer := range level.Layers()[1:] {
		for range p.Side * p.Side / 20 / (patch * patch) {
			at := image.Pt(random.IntN(p.Side-patch), random.IntN(p.Side-patch))
			OK(t, layer.Writer().Paint(tile.Box(image.Rect(0, 0, patch, patch).Add(at)), noise, at))
		}
	}
	OK(t, ed.Save(""))
	return field.Path(ed.Path())
}

func (p Production) writeSheet(t testing.TB, path string, random *rand.Rand) {
	const side = 16
	sheet := image.NewNRGBA(image.Rect(0, 0, side*p.SheetSide, side*p.SheetSide))
	for number := range p.SheetSide * p.SheetSide {
		ink := color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
		for i := range side * side {
			if number%2 == 0 || i%side > i/side { // Every other tile is half clear.
				sheet.SetNRGBA(number%p.SheetSide*side+i%side, number/p.SheetSide*side+i/side, ink)
			}
		}
	}
	OK(t, disk.Write(path, func(w io.Writer) error { return png.Encode(w, sheet) }))
}

// RanOnce ends a benchmark that prints its own figures, so that it is not run again.
func RanOnce(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	time.Sleep(time.Second - b.Elapsed())
}
