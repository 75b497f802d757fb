// Package bench times the renderer in a real window.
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

// Frames says what to time.
type Frames struct {
	File, Level, View, Sprite, Shot string
	Sprites, Lights, Count          int
	Size                            image.Point
}

// Result is printed as JSON.
type Result struct {
	PerFrame  float64 `json:"ms_per_frame"`
	Worst     float64 `json:"worst_ms"`
	DrawCalls int     `json:"draw_calls"`
	Quads     int     `json:"quads"`
	Renderer  string  `json:"renderer"`
}

const warmUp = 3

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
		path.diamond = maps[0].CellCenter(image.Point{}).X > path.whole.Min.X+path.whole.Size().X/4
	}
	crowd, err := f.spawn(file.Scene, path.oneToOne)
	game.Log = nil // There is no Console, so scripts print to standard error.
	if err == nil {
		err = game.StartOnce()
	}
	if err != nil {
		return Result{}, err
	}
	if f.Shot != "" { // The sprites are in the scene by now, so their image counts.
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
	renderer, result := render.New(w.Device), Result{Renderer: w.Device.Name}
	for frame := range warmUp + f.Count {
		began, shown := time.Now(), path.at(frame)
		glfw.PollEvents()
		if err := game.Step(1); err != nil {
			return result, err
		}
		crowd.drift(shown)
		w.Device.Draw(renderer.Build(file.Scene, shown, render.Options{Background: field.Color{A: 255}}))
		w.SwapBuffers()
		if frame == warmUp-1 || frame == warmUp+f.Count-1 {
			opengl.Finish() // So that a GPU's queue is counted in the frames that filled it.
		}
		if took := time.Since(began).Seconds() * 1000; frame >= warmUp {
			result.PerFrame, result.Worst = result.PerFrame+took/float64(f.Count), max(result.Worst, took)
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

// cameraPath gives each frame's view.
type cameraPath struct {
	name     string
	whole    fixed.Box
	oneToOne float64
	size     image.Point
	diamond  bool
}

func (p cameraPath) at(frame int) view.View {
	f, left, top := float64(frame), p.whole.Min.X.Float(), p.whole.Max.Y.Float()
	far := float64(p.size.Y) / p.whole.Size().Y.Float()
	switch p.name {
	case "far":
		return view.View{Left: left - 7*f/p.oneToOne, Top: top, Scale: far, Size: p.size}
	case "zoom":
		const framesEachWay = 60
		outward := 1 - math.Abs(math.Mod(f/framesEachWay, 2)-1)
		return view.Centered(p.whole.Center(), p.oneToOne*math.Pow(far/p.oneToOne, outward), p.size)
	}
	if p.diamond { // Its box's corner is empty.
		left, top = p.whole.Center().Floats()
	}
	return view.View{Left: left + 7*f/p.oneToOne, Top: top - 3*f/p.oneToOne, Scale: p.oneToOne, Size: p.size}
}

// crowd is sprites and lights that drift over the window.
type crowd struct {
	holder     *scene.Entity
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
	if c.holder, err = s.Spawn("Crowd", nil); err == nil && stage.MainCamera(s) == nil {
		_, err = c.holder.AddComponent("Camera", field.Value{})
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
		if e, err = s.Spawn(kind, c.holder); err == nil {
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
	s := c.holder.Scene()
	s.Commands.SetEnabled(false) // These stand for the game's own moves, which are not logged.
	defer s.Commands.SetEnabled(true)
	c.holder.SetPosition(shown.Box().Min)
	for i, e := range c.holder.Children() {
		at := e.LocalPosition().Add(c.velocities[i]).Add(c.span)
		e.SetLocalPosition(fixed.Vec{X: at.X % c.span.X, Y: at.Y % c.span.Y})
	}
}
