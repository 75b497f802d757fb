package snapshot_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/gfx/snapshot"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/format"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
)

var inks = map[art.Pixel]byte{0: '.', 0xFFFF0000: 'r', 0xFF00FF00: 'g', 0xFF0000FF: 'b', 0xFFFFFFFF: 'w', 0x80400000: 'h'}

// tiny opens a map of 3×2 cells, each 2 pixels square. Tile 1 is rg over bw, and tile 2, which plays tile 1 too, is half black.
func tiny(t *testing.T, attrs, layers string) *format.File {
	t.Helper()
	dir, sheet := t.TempDir(), new(bytes.Buffer)
	const half = 0x80000000
	pixels := []art.Pixel{0xFFFF0000, 0xFF00FF00, half, half, 0xFF0000FF, 0xFFFFFFFF, half, half}
	wt.Equal(t, png.Encode(sheet, &art.Picture{Pix: pixels, Stride: 4, Size: image.Pt(4, 2)}), nil)
	wt.Equal(t, os.WriteFile(filepath.Join(dir, "a.png"), sheet.Bytes(), 0o666), nil)
	wt.Equal(t, os.WriteFile(filepath.Join(dir, "m.tmx"), []byte(`<map `+attrs+` width="3" height="2" tilewidth="2" tileheight="2">
		<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="a.png"/>
		<tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile></tileset>`+layers+`</map>`), 0o666), nil)
	file, err := format.Open(filepath.Join(dir, "m.tmx"))
	wt.Equal(t, err, nil)
	return file
}

func spelled(p *art.Picture) string {
	rows := make([]string, p.Size.Y)
	for y := range rows {
		for _, pixel := range p.Row(y) {
			rows[y] += string(max(inks[pixel], '#'))
		}
	}
	return strings.Join(rows, " ")
}

func cells(attrs, csv string) string {
	return `<layer name="L" ` + attrs + ` width="3" height="2"><data encoding="csv">` + csv + `</data></layer>`
}

func TestTiledMapsRenderWithTheirObjectsAndImages(t *testing.T) {
	const pair = `<object gid="2147483649" x="1" y="3"/><object gid="1" y="2"/></objectgroup>`
	for _, c := range []struct{ attrs, layers, want string }{
		{"", `<objectgroup>` + pair, "rg.... bgr... .wb... ......"},
		{"", `<objectgroup draworder="index">` + pair, "rg.... bwr... .wb... ......"},
		{"", `<objectgroup><object gid="1" x="2" width="4" height="2" rotation="90"/></objectgroup>`, "..br.. ..br.. ..wg.. ..wg.."},
		{"", `<imagelayer repeatx="1" parallaxx="0.1"><image source="a.png" trans="00ff00"/></imagelayer>` + cells("", "0,1,0,0,0,0"), "r.rgr. bwbwbw ...... ......"},
		{"", cells(`tintcolor="#ff0000"`, "2,0,0,0,0,0"), "hh.... hh.... ...... ......"},
		{`orientation="oblique" skewx="1" skewy="1"`, cells("", "1,1,0,1,0,0"), ".rg..... .bwrg... ..rgw... ..bw.... ........ ........ ........"},
	} {
		file, out := tiny(t, c.attrs, c.layers), new(bytes.Buffer)
		whole, err := snapshot.Whole(file.Scene, file.Frame, 1)
		wt.Equal(t, err, nil)
		wt.Equal(t, snapshot.WritePNG(out, file.Scene, whole), nil)
		decoded, err := png.Decode(out)
		wt.Equal(t, err, nil)
		wt.Equal(t, c.layers+spelled(art.FromImage(decoded)), c.layers+c.want)
	}
}

func TestTheGameHasParallaxAndAnimationButNoShapes(t *testing.T) {
	s := tiny(t, "", cells(`parallaxx="0.5"`, "1,0,0,0,0,0")+`<objectgroup><object name="Coin" gid="2" x="6" y="4"/>
		<object name="Zone" x="1" y="2" width="2" height="2"/></objectgroup>`).Scene
	device, shown := cpu.New(), view.View{Scale: 2, Size: image.Pt(8, 4)}
	renderer := render.New(device)
	draw := func(options render.Options) string {
		device.Draw(renderer.Build(s, shown, options))
		return spelled(device.Frame)
	}
	wt.Equal(t, draw(render.Options{}), "..rg.... ..bw.... ......## ......##")
	wt.Equal(t, fmt.Sprint(renderer.NextChange()), "6 true")
	wt.Equal(t, draw(render.Options{ExtraSteps: 6}), "..rg.... ..bw.... ......rg ......bw")
	wt.Equal(t, draw(render.Options{ShowShapes: true, NoParallax: true}), "rg...... bw...... .###..## .####.##")

	ctx := stage.EditorContext(shown)
	ctx.PixelSize = 0
	wt.Equal(t, ctx.Pick(s, fixed.V(1.5, -.5)).Name()+ctx.Pick(s, fixed.V(1, -1.5)).Name()+ctx.Pick(s, fixed.V(3.5, -1.5)).Name(), "LZoneCoin")
	wt.Equal(t, stage.ViewContext{}.Pick(s, fixed.V(1, -1.5)) == nil, true)
}
