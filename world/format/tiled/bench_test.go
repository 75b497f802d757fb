package tiled_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/world/format"
	"tilewright/world/tile"
)

// BenchmarkFormats opens and saves four layers of random tiles, each sparser than the last.
func BenchmarkFormats(b *testing.B) {
	for _, side := range []int{1024, 4096} {
		f, random := newFolder(b), rand.New(rand.NewPCG(1, 2))
		s := f.open("m.tmx", small("", `<tileset firstgid="1" tilewidth="2" tileheight="1"><image source="a.png"/></tileset>`+
			`<layer name="L"/><layer/><layer/><layer/>`)).Scene
		for i, m := range layer(s, "L").Layers() {
			cells, row := tile.NewGrid(image.Pt(side, side)), make([]tile.Cell, side)
			for y := range side {
				for x := range row {
					if row[x] = tile.Empty; random.IntN(i*i*2+1) == 0 {
						row[x] = tile.Of(random.IntN(256), tile.AsDrawn)
					}
				}
				cells.Write(image.Pt(0, y), row)
			}
			m.Adopt(cells)
		}
		for _, name := range []string{"m.tmx", "m.tmj", "m.scene.json"} {
			save := func() { f.ok((&format.File{Scene: s}).Save(f.path(name))) }
			b.Run(fmt.Sprint(side, "/", name, "/save"), func(b *testing.B) {
				for b.Loop() {
					save()
				}
			})
			b.Run(fmt.Sprint(side, "/", name, "/open"), func(b *testing.B) {
				for save(); b.Loop(); {
					_, err := format.Open(f.path(name))
					f.ok(err)
				}
			})
		}
	}
}
