package window

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/window/xvfb"
	"tilewright/gfx/cpu"
	"tilewright/gfx/opengl"
	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
)

var opened *Window

func TestMain(m *testing.M) {
	stop, err := xvfb.Start()
	if err == nil {
		opened, err = Open(Options{Size: image.Pt(640, 448)})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	glfw.DetachCurrentContext()
	code := m.Run()
	opened.Close()
	stop()
	os.Exit(code)
}

func TestBothBackEndsDrawTheSamePicture(t *testing.T) {
	runtime.LockOSThread()
	opened.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	size := image.Pt(60, 40)
	for _, c := range []struct {
		name   string
		scene  rendertest.Map
		zoom   float64
		tint   string
		within int // Drivers round blends in their own ways.
	}{
		{"pages", rendertest.Map{Size: size, Layers: 3, Turned: true, Translucent: true}, 1, "", 0},
		{"sprites", rendertest.Map{Size: size, Layers: 1, Sprites: 200, Turned: true}, 1, "", 0},
		{"a crowd", rendertest.Map{Size: size, Layers: 1, Sprites: 5000, Turned: true}, 1, "", 0},
		{"diamonds", rendertest.Map{Size: size, Layers: 2, Fields: map[string]string{"Shape": "Isometric"}}, 1, "", 0},
		{"glass", rendertest.Map{Size: size, Layers: 1, Sprites: 200, Translucent: true}, 1, "#80C0FFC0", 3},
		{"enlarged", rendertest.Map{Size: size, Layers: 2, Sprites: 200}, 1.5, "", 0},
		{"lights", rendertest.Map{Size: size, Layers: 3, Sprites: 5000, Lights: 12}, 1, "", 4},
		{"lights on hexagons", rendertest.Map{Size: size, Layers: 3, Lights: 12, Fields: map[string]string{"Shape": "Hex"}}, 3, "", 4},
		{"shrunk", rendertest.Map{Size: size, Layers: 2, Sprites: 200}, .3, "", 8},
	} {
		m := c.scene.Build(t)
		for _, sprite := range scene.All[*stage.Sprite](m.Scene()) {
			if err := scene.Set(sprite, "Tint", field.TextOf(cmp.Or(c.tint, "#FFFFFF"))); err != nil {
				t.Fatal(err)
			}
		}
		v, options := view.Centered(m.Bounds().Center(), c.zoom*rendertest.TileSide, opened.Pixels()), render.Options{Background: field.Color{B: 90, A: 255}}
		software := cpu.New()
		software.Draw(render.New(software).Build(m.Scene(), v, options))
		opened.Device.Draw(render.New(opened.Device).Build(m.Scene(), v, options))
		drawn := opengl.Read(v.Size)
		if gap, at := rendertest.MaxDifference(software.Frame, drawn); gap > c.within {
			t.Errorf("%s: at %v the CPU drew %08X and GL %08X", c.name, at, software.Frame.Row(at.Y)[at.X], drawn.Row(at.Y)[at.X])
		}
	}
}

func TestBothBackEndsRotateAlike(t *testing.T) {
	runtime.LockOSThread()
	opened.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	anyAngle := func(random *rand.Rand) float64 { return 360 * random.Float64() }
	quarters := func(random *rand.Rand) float64 { return float64(90 * random.IntN(4)) }
	for _, c := range []struct {
		name     string
		sprites  int
		rotation func(*rand.Rand) float64
		zoom     float64
		// A pixel whose center is all but on the edge of a texel may go either way, so a few may differ by more than within.
		within, mostPixels int
	}{
		{"quarter turns", 300, quarters, 1, 0, 0},
		{"any angle", 300, anyAngle, 1, 0, 50},
		{"enlarged", 300, anyAngle, 3, 0, 50},
		{"a crowd", 5000, anyAngle, 1, 0, 50},
		{"shrunk", 300, anyAngle, .6, 8, 50},
	} {
		m := rendertest.Map{Size: image.Pt(40, 28), Layers: 1, Sprites: c.sprites, Turned: true, Rotation: c.rotation}.Build(t)
		v, options := view.Centered(m.Bounds().Center(), c.zoom*rendertest.TileSide, opened.Pixels()), render.Options{Background: field.Color{B: 90, A: 255}}
		software := cpu.New()
		software.Draw(render.New(software).Build(m.Scene(), v, options))
		opened.Device.Draw(render.New(opened.Device).Build(m.Scene(), v, options))
		drawn, differing := opengl.Read(v.Size), 0
		for i := range drawn.Pix {
			pixel := image.Rect(0, 0, 1, 1).Add(image.Pt(i%v.Size.X, i/v.Size.X))
			if gap, _ := rendertest.MaxDifference(software.Frame.Part(pixel), drawn.Part(pixel)); gap > c.within {
				differing++
			}
		}
		t.Logf("%s: %d pixels differ, in %d draw calls", c.name, differing, opened.Device.DrawCalls)
		if differing > c.mostPixels || opened.Device.DrawCalls > 2 {
			t.Errorf("%s: want at most %d pixels and 2 draw calls", c.name, c.mostPixels)
		}
	}
}

func TestBothBackEndsBlendAlike(t *testing.T) {
	runtime.LockOSThread()
	opened.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	area := image.Rect(30, 20, 230, 120) // Away from every edge, as the Scene view is.
	opened.Device.Place(area, opened.Pixels())
	defer opened.Device.Place(image.Rectangle{Max: opened.Pixels()}, opened.Pixels())
	for _, shape := range []string{"Square", "Isometric"} { // One is drawn from pages, and the other from tiles that overlap.
		m := rendertest.Map{Size: image.Pt(20, 20), Layers: 2, Sprites: 20, Fields: map[string]string{"Shape": shape}}.Build(t)
		for _, mode := range blend.Normal.Options() {
			if err := scene.Set(m.Layers()[1], "Blend", field.TextOf(mode)); err != nil {
				t.Fatal(err)
			}
			v, options := view.Centered(m.Bounds().Center(), rendertest.TileSide, area.Size()), render.Options{Background: field.Color{B: 90, A: 255}}
			software := cpu.New()
			software.Draw(render.New(software).Build(m.Scene(), v, options))
			opened.Device.Draw(render.New(opened.Device).Build(m.Scene(), v, options))
			drawn := opengl.Read(opened.Pixels()).Part(area)
			// Dodge and burn magnify a step of rounding in the tile below.
			if gap, at := rendertest.MaxDifference(software.Frame, drawn); gap > 1 && (shape == "Square" || !strings.HasPrefix(mode, "Color") && gap > 6) {
				t.Errorf("%s, %s: at %v the CPU drew %08X and GL %08X", shape, mode, at, software.Frame.Row(at.Y)[at.X], drawn.Row(at.Y)[at.X])
			}
		}
	}
}

func TestLookingTilesUpDrawsWhatPagesDo(t *testing.T) {
	runtime.LockOSThread()
	opened.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	for name, fields := range map[string]map[string]string{
		"still": nil, "one layer": nil, "animated": {"AnimatedTiles": "0-3 @20, 8-10 @7"}, "autotiles": {"AutoTiles": "0-15"}, "diamonds": {"Shape": "Isometric"},
	} {
		layers := 3
		if name == "one layer" { // This has a shader of its own.
			layers = 1
		}
		m := rendertest.Map{Size: image.Pt(700, 300), Layers: layers, Sprites: 20, Turned: true, Translucent: true, Fields: fields}.Build(t)
		random, byLookup, byPages := rand.New(rand.NewPCG(1, 2)), render.New(opened.Device), render.New(opened.Device)
		byLookup.Path, byPages.Path = render.GPU, render.Pages
		center, lookups := m.Bounds().Center(), 0
		for frame := range 60 {
			switch layer, cell := m.Layers()[random.IntN(layers)], m.CellAt(center); random.IntN(6) {
			case 0:
				center = m.CellCenter(image.Pt(random.IntN(700), random.IntN(300)))
			case 1:
				center = m.CellCenter(image.Pt(random.IntN(2)*699, random.IntN(2)*299))
			case 2:
				wt.OK(t, layer.FillRect(max(cell.X, 0), max(cell.Y, 0), 5, 3, random.IntN(17)-1, tile.Turn(random.IntN(8))))
			case 3:
				wt.OK(t, scene.Set(layer, "Tint", field.TextOf([]string{"#FFFFFF", "#FF8040C0"}[random.IntN(2)])))
			default:
				center = center.Add(fixed.V(40*random.Float64()-20, 40*random.Float64()-20))
			}
			v := view.Centered(center, []float64{1, 1, 3, 1.5, .8, .5, .3, .125}[random.IntN(8)]*rendertest.TileSide, opened.Pixels())
			options := render.Options{Background: field.Color{B: 90, A: 255}, ExtraSteps: 2 * frame}
			if v.Scale <= 2 { // Pages hold tiles this small at their first frames, while the shader still animates them.
				options.ExtraSteps = 0
			}
			draw := func(r *render.Renderer) *art.Picture {
				for opened.Device.Draw(r.Build(m.Scene(), v, options)); r.Unfinished(); {
					opened.Device.Draw(r.Build(m.Scene(), v, options))
				}
				return opengl.Read(v.Size)
			}
			if gap, at := rendertest.MaxDifference(draw(byLookup), draw(byPages)); gap > 6 { // Software drivers smooth with few bits.
				t.Fatalf("%s, frame %d at %v: the paths differ by %d at %v", name, frame, v.Scale, gap, at)
			}
			lookups += byLookup.Stats.Lookups
			if options.ExtraSteps += 7; byLookup.Stats.Lookups > 0 {
				byLookup.Build(m.Scene(), v, options)
				_, animates := byLookup.NextChange()
				wt.Equal(t, []bool{byLookup.Stats.UploadedBytes == 0, animates}, []bool{true, name == "animated"})
			}
		}
		wt.Equal(t, lookups > 50, name != "diamonds")
	}
}
