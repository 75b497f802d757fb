package browser

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"syscall/js"

	"tilewright/app/audio/device"
	"tilewright/app/export/archive"
	"tilewright/app/player"
	"tilewright/gfx/opengl"
	"tilewright/gfx/opengl/gl"
	"tilewright/world/panics"
	"tilewright/world/play"
)

var (
	window   = js.Global()
	document = window.Get("document")
	// shared is the page's object named tilewright.
	shared = window.Get("tilewright")
)

func element(id string) js.Value { return document.Call("getElementById", id) }

// function makes a JavaScript function that takes one argument or none, and lasts as long as the page.
func function[Result any](call func(js.Value) Result) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any { return call(append(args, js.Undefined())[0]) })
}

func listen(to js.Value, event string, handle func(js.Value)) {
	handler := function(func(e js.Value) js.Value {
		handle(e)
		return js.Undefined()
	})
	to.Call("addEventListener", event, handler, map[string]any{"passive": false})
}

// page is the game in its canvas.
type page struct {
	player.Player
	canvas js.Value
	input
	// manual means that the game steps and draws only when a test asks.
	manual bool
}

// Main plays the game that the page has downloaded. It never returns, since the page may still call its functions.
func Main() {
	message := "The game has ended."
	if err := panics.Catch(run); err != nil {
		message = "The game cannot go on: " + err.Error()
		window.Get("console").Call("error", message)
	}
	shared.Call("end", message)
	select {}
}

func run() error {
	p := &page{canvas: element("game")}
	if err := p.open(); err != nil {
		return err
	}
	defer p.Speaker.Silence()
	frames := make(chan struct{}, 1)
	onFrame := function(func(js.Value) bool {
		frames <- struct{}{}
		return true
	})
	for first := true; !p.Game.Ended(); first = false {
		if err := p.frame(); err != nil {
			return err
		}
		if first {
			element("cover").Set("hidden", true)
			element("full").Set("hidden", !document.Get("fullscreenEnabled").Truthy())
			p.canvas.Call("focus")
			p.offerToTests()
		}
		window.Call("requestAnimationFrame", onFrame)
		<-frames
	}
	return nil
}

func (p *page) open() (err error) {
	downloaded := make([]byte, shared.Get("archive").Length())
	js.CopyBytesToGo(downloaded, shared.Get("archive"))
	shared.Delete("archive")
	files := archive.Read(bytes.NewReader(downloaded), int64(len(downloaded)))
	if files == nil {
		return errors.New(archive.FileName + " is damaged")
	}
	if p.Game, err = files.Game(); err != nil {
		return err
	}
	p.Game.Log = &play.Log{Echo: func(line play.LogLine) { window.Get("console").Call("log", "%s", line.Text) }}
	p.Game.OpenSaves, p.ToggleFullScreen, p.Speaker = openSaves, toggleFullScreen, device.NewSpeaker()
	p.manual = window.Get("location").Get("hash").String() == "#test"
	p.Speaker.OpenDevice()
	gl.UseCanvas(p.canvas)
	if err := p.openDevice(); err != nil {
		return err
	}
	// A phone takes the GPU's memory back from a page that is out of sight.
	listen(p.canvas, "webglcontextlost", func(e js.Value) { e.Call("preventDefault") })
	listen(p.canvas, "webglcontextrestored", func(js.Value) { p.Game.Log.Report(p.openDevice()) })
	p.listenToInput()
	return p.Game.StartOnce()
}

func (p *page) openDevice() error {
	device, err := opengl.New()
	if err == nil {
		p.UseDevice(device)
	}
	return err
}

func (p *page) frame() error {
	if p.manual {
		return nil
	}
	pixels := p.fitCanvas()
	p.readInput(pixels)
	if err := p.Advance(everyButton); err != nil {
		return err
	}
	p.Draw(p.Frame(pixels), pixels)
	return nil
}

func everyButton(string) bool { return true }

// fitCanvas gives the canvas a pixel for each of the screen's own, and returns its size.
func (p *page) fitCanvas() image.Point {
	side := func(css, own string) int {
		pixels := max(int(math.Round(p.canvas.Get(css).Float()*window.Get("devicePixelRatio").Float())), 1)
		if p.canvas.Get(own).Int() != pixels {
			p.canvas.Set(own, pixels)
		}
		return pixels
	}
	return image.Pt(side("clientWidth", "width"), side("clientHeight", "height"))
}

func toggleFullScreen() {
	if document.Get("fullscreenElement").Truthy() {
		document.Call("exitFullscreen")
	} else if document.Get("fullscreenEnabled").Truthy() {
		document.Get("documentElement").Call("requestFullscreen")
	}
}

// offerToTests adds the functions with which a test looks at the game, and steps it on a page whose address ends in #test.
func (p *page) offerToTests() {
	shared.Set("steps", function(func(js.Value) int { return p.Game.Scene().Steps }))
	shared.Set("scene", function(func(js.Value) string { return p.Game.ScenePath() }))
	shared.Set("hash", function(func(js.Value) string { return fmt.Sprint(p.Game.Hash()) }))
	shared.Set("picture", function(func(js.Value) js.Value {
		for pixels := p.fitCanvas(); !p.Draw(p.Frame(pixels), pixels); {
		}
		return p.canvas.Call("toDataURL")
	}))
	shared.Set("step", function(func(count js.Value) bool {
		p.readInput(p.fitCanvas())
		p.Input.DropTaps()
		defer p.Speaker.Follow(p.Game.Game)
		return !p.Game.Log.Report(errors.Join(p.Input.HoldActions(p.Game.Game, everyButton), p.Game.Step(count.Int())))
	}))
}
