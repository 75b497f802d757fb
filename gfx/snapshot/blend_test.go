package snapshot_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"tilewright/gfx/cpu"
	"tilewright/gfx/raster"
	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/gfx/snapshot"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/stage/view"
)

func TestEveryBlendModeFollowsItsFormula(t *testing.T) {
	// The channels are 0.2 on 0.6, 0.8 on 0.2, and 0.8 on 0.6.
	const top, under art.Pixel = 0xFF33CCCC, 0xFF993399
	for mode, want := range map[blend.Mode]art.Pixel{
		blend.Add: 0xFFCCFFFF, blend.Multiply: 0xFF1F297A, blend.Screen: 0xFFADD6EB, blend.Overlay: 0xFF5C52D6,
		blend.Darken: 0xFF333399, blend.Lighten: 0xFF99CCCC, blend.ColorDodge: 0xFFBFFFFF, blend.ColorBurn: 0xFF000080,
		blend.HardLight: 0xFF3DADD6, blend.SoftLight: 0xFF7459B4, blend.Difference: 0xFF669933, blend.Exclusion: 0xFF8FAD70,
	} {
		row := []art.Pixel{under, 0, under}
		raster.NewBlender(mode).Row(row, []art.Pixel{top, top, 0})
		picture := func(pixels ...art.Pixel) *art.Picture {
			return &art.Picture{Pix: pixels, Stride: 3, Size: image.Pt(3, 1)}
		}
		if gap, _ := rendertest.MaxDifference(picture(row...), picture(want, top, under)); gap > 1 {
			t.Errorf("%s gives %08X, not %08X", mode.Options()[mode], row, want)
		}
	}
}

func TestEveryKindOfLayerIsRenderedInItsMode(t *testing.T) {
	ground := cells("", "1,1,1,0,0,0")
	for layers, want := range map[string]string{
		cells(`mode="difference"`, "1,0,0,1,0,0"):                                      "##rgrg ##bwbw rg.... bw....",
		`<objectgroup mode="darken"><object gid="2147483649" y="2"/></objectgroup>`:    "##rgrg bbbwbw ...... ......",
		`<imagelayer mode="screen" offsetx="2"><image source="a.png"/></imagelayer>`:   "rgrgrg bwbwbw ...... ......",
		`<group mode="difference">` + cells("", "1,0,0,0,0,0") + `</group>`:            "rgrgrg bwbwbw ...... ......",
		cells(`mode="difference"`, "1,1,0,0,0,0") + cells(`mode="add"`, "1,0,0,0,0,0"): "rg##rg bw##bw ...... ......",
	} {
		file, out := tiny(t, "", ground+layers), new(bytes.Buffer)
		whole := wt.Must(snapshot.Whole(file.Scene, file.Frame, 1))
		whole.Size.X = 6
		wt.OK(t, snapshot.WritePNG(out, file.Scene, whole))
		wt.Equal(t, layers+spelled(art.FromImage(wt.Must(png.Decode(out)))), layers+want)
	}
}

func TestBlendedPagesLookLikeBlendedTiles(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric"} {
		m := rendertest.Map{Size: image.Pt(20, 20), Layers: 4, Translucent: true, Fields: map[string]string{"Shape": shape}}.Build(t)
		wt.Set(t, m.Layers()[1], "Blend", `"Overlay"`)
		wt.Set(t, m.Layers()[2], "Blend", `"Overlay"`)
		draw := func(bypass bool) *art.Picture {
			device := cpu.New()
			shown := view.Centered(m.Bounds().Center(), rendertest.TileSide, image.Pt(200, 150))
			device.Draw(render.New(device).Build(m.Scene(), shown, render.Options{Background: field.Color{B: 90, A: 255}, NoCache: bypass, SingleFrame: true}))
			return device.Frame
		}
		if gap, at := rendertest.MaxDifference(draw(false), draw(true)); gap > 3 {
			t.Errorf("%s: pages are %d off at %v", shape, gap, at)
		}
	}
}
