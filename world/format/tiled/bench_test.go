package tiled_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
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
					row[x] = tile.Empty
					if random.IntN(i*i*2+1) == 0 {
						row[x] = tile.Of(random.IntN(256), tile.AsDrawn)
					}
				}
				cells.Write(image.Pt(0, y), row)
			}
			m.InitCells(cells)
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

// BenchmarkSavingObjects saves a map of 20,000 objects after one cell is painted.
func BenchmarkSavingObjects(b *testing.B) {
	var objects strings.Builder
	for id := 1; id <= 20_000; id++ {
		fmt.Fprintf(&objects, `<object id="%d" name="O%d" x="%d" y="4" width="8" height="8"><properties><property name="hp" type="int" value="3"/></properties></object>`, id, id, id)
	}
	for _, name := range []string{"m.tmx", "m.tmj"} {
		b.Run(name, func(b *testing.B) {
			f := newFolder(b)
			file := f.open(name, f.save(f.open("in.tmx", small("", sheetA+csv("L", "1,2,3,4")+"<objectgroup>"+objects.String()+"</objectgroup>")).Scene, name))
			f.ok(layer(file.Scene, "L").SetTile(image.Point{}, 5, tile.AsDrawn))
			for b.Loop() {
				f.ok(file.Save(f.path(name)))
			}
		})
	}
}

// BenchmarkSprites saves and opens a map of many sprites with colliders.
func BenchmarkSprites(b *testing.B) {
	for _, count := range []int{2000, 20_000} {
		var entities strings.Builder
		for i := range count {
			fmt.Fprintf(&entities, `, {"name": "S", "position": [%d, -3.5], "components": {"Sprite": {"Image": "b.png"}, "Collider": {}}}`, i)
		}
		f := newFolder(b)
		file := f.open("m.scene.json", `{"entities": [{"name": "L", "components": {"Tilemap": {"Image": "a.png", "Tiles": ["0"]}}}`+entities.String()+"]}")
		b.Run(fmt.Sprint(count, "/save"), func(b *testing.B) {
			for b.Loop() {
				f.ok(file.Save(f.path("m.tmx")))
			}
		})
		b.Run(fmt.Sprint(count, "/open"), func(b *testing.B) {
			for f.ok(file.Save(f.path("m.tmx"))); b.Loop(); {
				_, err := format.Open(f.path("m.tmx"))
				f.ok(err)
			}
		})
	}
}
