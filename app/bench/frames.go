// Package bench times the renderer in a real window, for `tilewright bench frames`. Frames describes a run, and Result
// holds its timings.
package bench

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/runtime"
	"tilewright/app/window"
	"tilewright/gfx/opengl"
	"tilewright/gfx/render"
	"tilewright/gfx/snapshot"
	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// Frames says what to time. Its fields are the flags of `tilewright bench frames`.
type Frames struct {
	File, Level, View, Path, Sprite, Shot string
	Sprites, Lights, Count                int
	Size                                  image.Point
}

// Result is printed as JSON.
type Result struct {
	PerFrame float64 `json:"ms_per_frame"`
	Worst    float64 `json:"worst_ms"`
	// Unfinished counts the frames that showed some pages out of date, or at another size.
	Unfinished int    `json:"unfinished_frames"`
	DrawCalls  int    `json:"draw_calls"`
	Quads      int    `json:"quads"`
	Renderer   string `json:"renderer"`
}

const warmUpFrames = 3

// Run opens the file in a bare window and times its frames.
func (f Frames) Run() (Result, error) {
	file, err := format.OpenLevel(context.Background(), f.File, f.Level)
	if err != nil {
		return Result{}, err
	}
	game, err := runtime.New(file, f.File)
	if err != nil {
		return Result{}, err
	}
	whole, found := stage.Extent(file.Scene.Roots()...)
	if !found {
		return Result{}, disk.WithPath(f.File, errors.New("the scene has nothing to draw"))
	}
	path := cameraPath{f.View, whole, stage.PixelsPerUnit(file.Scene, nil), f.Size, false}
	if maps := scene.All[*tilemap.Tilemap](file.Scene); len(maps) > 0 {
		path.isometric = maps[0].CellCenter(image.Point{}).X > path.bounds.Min.X+path.bounds.Size().X/4
	}
	crowd, err := f.spawn(file.Scene, path.oneToOne)
	game.Log = nil // There is no Console, so scripts print to standard error.
	if err == nil {
		err = game.StartOnce()
	}
	if err != nil {
		return Result{}, err
	}
	if f.Shot != "" { // Checked after spawning, so that the picture cannot replace the sprites' image either.
		if err := file.CheckOutput(f.Shot); err != nil {
			return Result{}, err
		}
	}
	w, err := window.Open(window.Options{Title: "Tilewright", Size: f.Size, NoVSync: true})
	if err != nil {
		return Result{}, err
	}
	defer w.Close()
	path.size = w.Pixels()
	renderer := render.New(w.Device)
	renderer.Path = map[string]render.Path{"gpu": render.GPU, "pages": render.Pages}[f.Path]
	result := Result{Renderer: w.Device.Name}
	for frame := range warmUpFrames + f.Count {
		began := time.Now()
		shown := path.at(frame)
		glfw.PollEvents()
		if err := game.Step(1); err != nil {
			return result, err
		}
		crowd.drift(shown)
		w.Device.Draw(renderer.Build(file.Scene, shown, render.Options{Background: field.Color{A: 255}}))
		w.SwapBuffers()
		if frame == warmUpFrames-1 || frame == warmUpFrames+f.Count-1 {
			opengl.Finish() // Wait for the GPU, so that its queued work counts toward the frames that caused it.
		}
		if took := time.Since(began).Seconds() * 1000; frame >= warmUpFrames {
			result.PerFrame, result.Worst = result.PerFrame+took/float64(f.Count), max(result.Worst, took)
			if renderer.Unfinished() {
				result.Unfinished++
			}
		}
	}
	result.PerFrame, result.Worst = math.Round(result.PerFrame*1000)/1000, math.Round(result.Worst*1000)/1000
	result.DrawCalls, result.Quads = w.Device.DrawCalls, len(renderer.List.Quads)
	if f.Shot != "" {
		w.Device.Draw(&renderer.List)
		err = disk.Write(f.Shot, func(out io.Writer) error { return snapshot.EncodePNG(out, opengl.Read(path.size)) })
	}
	return result, err
}

// cameraPath moves the view in the same way in every run. name is "near", "far", "zoom" or "dash", and oneToOne is the scale at
// which the art has its own size.
type cameraPath struct {
	name      string
	bounds    fixed.Box
	oneToOne  float64
	size      image.Point
	isometric bool
}

func (p cameraPath) at(frame int) view.View {
	f, left, top := float64(frame), p.bounds.Min.X.Float(), p.bounds.Max.Y.Float()
	far := float64(p.size.Y) / p.bounds.Size().Y.Float()
	switch p.name {
	case "far":
		return view.View{Left: left - 7*f/p.oneToOne, Top: top, Scale: far, Size: p.size}
	case "dash":
		width, height := p.bounds.Size().Floats()
		wrapped := func(pixels, side float64, window int) float64 {
			return math.Mod(pixels, max(side*p.oneToOne-float64(window), 1)) / p.oneToOne
		}
		return view.View{Left: left + wrapped(120*f, width, p.size.X), Top: top - wrapped(50*f, height, p.size.Y), Scale: p.oneToOne, Size: p.size}
	case "zoom":
		const framesEachWay = 60
		outward := 1 - math.Abs(math.Mod(f/framesEachWay, 2)-1)
		return view.Centered(p.bounds.Center(), p.oneToOne*math.Pow(far/p.oneToOne, outward), p.size)
	}
	if p.isometric { // The corner of an isometric map's bounds is empty, so start in the middle.
		left, top = p.bounds.Center().Floats()
	}
	return view.View{Left: left + 7*f/p.oneToOne, Top: top - 3*f/p.oneToOne, Scale: p.oneToOne, Size: p.size}
}

// crowd is the sprites and lights that a run adds. They drift over the window, whose size in the world is span, and wrap
// round at its edges.
type crowd struct {
	parent     *scene.Entity
	velocities []fixed.Vec
	span       fixed.Vec
}

func (f Frames) spawn(s *scene.Scene, pixelsPerUnit float64) (*crowd, error) {
	if f.Sprites+f.Lights == 0 {
		return nil, nil
	}
	picture, err := filepath.Abs(f.Sprite)
	if err == nil && f.Sprites > 0 {
		_, err = s.Art.Image(field.Path(picture))
	}
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 1))
	c := &crowd{span: fixed.V(float64(f.Size.X)/pixelsPerUnit, float64(f.Size.Y)/pixelsPerUnit)}
	fields := field.Object().With("Image", field.TextOf(picture)).With("PixelsPerUnit", field.NumberOf(pixelsPerUnit)).With("Order", field.NumberOf(1))
	defer s.History.Clear()
	c.parent, err = s.Spawn("Crowd", nil)
	if err == nil && stage.MainCamera(s) == nil {
		_, err = c.parent.AddComponent("Camera", field.Value{})
	}
	if err == nil && f.Sprites > 0 {
		err = scene.Set(stage.MainCamera(s), "SortByY", field.BoolOf(true))
	}
	if maps := scene.All[*tilemap.Tilemap](s); err == nil && f.Lights > 0 && len(maps) > 0 {
		err = scene.Set(maps[min(2, len(maps)-1)], "Solid", field.BoolOf(true))
	}
	kind := "Sprite"
	for i := 0; i < f.Sprites+f.Lights && err == nil; i++ {
		if i == f.Sprites {
			kind, fields = "Light", field.Object().With("Radius", field.NumberOf(8))
		}
		var e *scene.Entity
		e, err = s.Spawn(kind, c.parent)
		if err == nil {
			e.SetLocalPosition(fixed.V(random.Float64()*c.span.X.Float(), random.Float64()*c.span.Y.Float()))
			c.velocities = append(c.velocities, fixed.V((2*random.Float64()-1)/pixelsPerUnit, (2*random.Float64()-1)/pixelsPerUnit))
			_, err = e.AddComponent(kind, fields)
		}
	}
	return c, err
}

func (c *crowd) drift(shown view.View) {
	if c == nil {
		return
	}
	s := c.parent.Scene()
	s.Commands.SetEnabled(false) // These stand for the game's own moves, which are not logged.
	defer s.Commands.SetEnabled(true)
	c.parent.SetPosition(shown.Box().Min)
	for i, e := range c.parent.Children() {
		at := e.LocalPosition().Add(c.velocities[i]).Add(c.span)
		e.SetLocalPosition(fixed.Vec{X: at.X % c.span.X, Y: at.Y % c.span.Y})
	}
}
