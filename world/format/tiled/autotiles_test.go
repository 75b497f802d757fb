package tiled_test

import (
	"image"
	"image/png"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// noisy makes a scene of one map on a sheet of random pixels.
func (f folder) noisy(size image.Point, tileset, fields string) *scene.Scene {
	picture, random := art.NewPicture(size), rand.New(rand.NewPCG(1, 1))
	for i := range picture.Pix {
		picture.Pix[i] = random.Uint32() | 0xFF000000
	}
	var data strings.Builder
	f.ok(png.Encode(&data, picture))
	f.write("n.png", data.String())
	f.write("n.tileset.json", tileset)
	return f.open("m.scene.json", `{"entities": [{"name": "L", "components": {"Tilemap": {"Image": "n.png", `+fields+`}}}]}`).Scene
}

var carrier = regexp.MustCompile(`(?s)<property name="tilewright"( value="[^"]*"/>|>.*?</property>)`)

// pixelsOf lists the picture and the turn that each cell shows.
func pixelsOf(s *scene.Scene) (pixels []art.Pixel) {
	m := layer(s, "L")
	for at := range tile.Each(tile.Box(m.Cells().Bounds())) {
		if shown := m.Display().At(at); shown != tile.Empty {
			face, turn := m.Appearance().Picture(shown)
			pixels = append(pixels, art.Pixel(at.X), art.Pixel(at.Y), art.Pixel(turn))
			for y := range face.Size.Y {
				pixels = append(pixels, face.Row(y)...)
			}
		}
	}
	return pixels
}

func TestAMapIsWrittenAsItShowsAndOpensAsItWasPainted(t *testing.T) {
	const rows = `"Tiles": ["00.1", "0011", ".0.1"], "Turns": ["...2"]`
	for name, c := range map[string]struct {
		size            image.Point
		tileset, fields string
	}{
		"run":       {image.Pt(32, 32), `{"columns": 4, "rows": 4}`, `"AutoTiles": "0-15", "Pins": ["0,0 9 on 0"], ` + rows},
		"variants":  {image.Pt(32, 32), `{"columns": 4, "rows": 4, "tiles": {"0": {"variants": [5, 6, 7]}}}`, rows},
		"quartered": {image.Pt(128, 96), `{"layout": "A2"}`, `"Pins": ["0,0 3/28 on 0"], ` + rows},
		"strips":    {image.Pt(128, 128), `{"layout": "B-E"}`, `"Tiles": ["09z", "A.1"]`},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			s := f.noisy(c.size, c.tileset, c.fields)
			text := f.save(s, "m.tmx")
			wt.Equal(t, pixelsOf(f.open("bare.tmx", carrier.ReplaceAllString(text, "")).Scene), pixelsOf(s))
			f.same(outline(s), outline(f.reopen(f.open("m.tmx", text).Scene, "again.tmj")))
		})
	}
}

func TestACellChangedInTiledKeepsTheChange(t *testing.T) {
	f := newFolder(t)
	text := f.save(f.noisy(image.Pt(32, 32), `{"columns": 4, "rows": 4}`, `"AutoTiles": "0-15", "Tiles": ["000"]`), "m.tmx")
	f.has(text, "3,11,9")
	wt.Equal(t, layer(f.open("m.tmx", strings.Replace(text, "3,11,9", "3,11,5", 1)).Scene, "L").Tiles(), []string{"004"})
}

func TestADualGridIsALayerHalfACellOff(t *testing.T) {
	f := newFolder(t)
	s := f.noisy(image.Pt(32, 32), `{"columns": 4, "rows": 4, "runs": [{"kind": "DualGrid", "pieces": [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15]}]}`, `"Tiles": ["0"]`)
	text := f.save(s, "m.tmx")
	f.has(text, `name="L dual grid" width="2" height="2" offsetx="-4" offsety="-4"`, "3,5,\n2,9")
	f.same(outline(s), outline(f.reopen(f.open("m.tmx", text).Scene, "m.tmj")))
	edited := f.open("m.tmx", strings.Replace(text, "3,5,", "3,6,", 1)).Scene
	wt.Equal(t, layer(edited, "L dual grid").Tiles(), []string{"25", "18"})
	wt.Equal(t, layer(edited, "L").Cells().Used().Empty(), true)
}

func TestTiledIsToldOfATilesetsTiles(t *testing.T) {
	f := newFolder(t)
	s := f.noisy(image.Pt(32, 32), `{"columns": 4, "rows": 4, "tiles": {"1": {"weight": 2, "frames": [{"tile": 2, "ms": 50}], "shapes": [[[0, 0], [1, 0], [0.5, 1]]],
		"values": {"a": 1, "b": 0.5, "c": false, "d": "x<y"}}}, "terrains": [{"name": "S", "kind": "Edges", "terrains": [{"name": "A", "color": "#102030"}], "marks": {"3": [1,0,0,0,1,0,0,0]}}]}`, `"Solid": false, "Tiles": ["0"]`)
	def := firstSheet(f.open("bare.tmx", carrier.ReplaceAllString(f.save(s, "m.tmx"), "")).Scene).Tileset
	wt.Equal(t, def.Tiles, firstSheet(s).Tileset.Tiles)
	wt.Equal(t, def.Terrains, firstSheet(s).Tileset.Terrains)
}
