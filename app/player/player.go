// Package player is what a game's own window does in each frame, on a desktop or in a browser: it takes buttons, runs the
// steps that are due, plays their sound and draws. Packages desktop and browser add the window and the loop.
package player

import (
	"image"
	"time"

	"tilewright/app/audio"
	"tilewright/app/runtime"
	"tilewright/gfx/opengl"
	"tilewright/gfx/render"
)

// Player plays one game.
type Player struct {
	Game    *runtime.Game
	Input   runtime.Input
	Speaker *audio.Speaker
	// ToggleFullScreen is called for F11 and Alt+Enter.
	ToggleFullScreen func()

	device   *opengl.Device
	renderer *render.Renderer
	// advanced is when the game was last brought up to date.
	advanced time.Time
}

// UseDevice sets where to draw. It forgets all that an earlier device held.
func (p *Player) UseDevice(device *opengl.Device) { p.device, p.renderer = device, render.New(device) }

// SetButton records that a button is down or up, unless that asks for full screen.
func (p *Player) SetButton(button string, down bool) {
	if down && (button == "F11" || button == "Enter" && (p.Input.Held("Left Alt") || p.Input.Held("Right Alt"))) {
		p.ToggleFullScreen()
		if button == "Enter" {
			return
		}
	}
	p.Input.Set(button, down)
}

func (p *Player) elapsed() (elapsed time.Duration) {
	now := time.Now()
	if !p.advanced.IsZero() {
		elapsed = now.Sub(p.advanced)
	}
	p.advanced = now
	return elapsed
}

// Advance runs the steps that are due, with those buttons for which forGame is true.
func (p *Player) Advance(forGame func(button string) bool) error {
	defer p.Speaker.Follow(p.Game.Game)
	return p.Input.Advance(p.Game.Game, p.elapsed(), forGame)
}

// Wait calls something that the desktop may hold up, and that may set buttons. Meanwhile a network game goes on, with the
// actions that were held. A game with one player stands still, since that player cannot see it.
func (p *Player) Wait(forDesktop func()) (err error) {
	if p.Game.Link() == nil {
		forDesktop()
		return nil
	}
	runtime.KeepUp(forDesktop, func() {
		if err == nil {
			_, err = p.Game.Advance(p.elapsed())
			p.Speaker.Follow(p.Game.Game)
		}
	})
	return err
}

// Frame is what the game's camera shows in a window of some size.
func (p *Player) Frame(window image.Point) render.Frame {
	return render.FrameOf(p.Game.View(window), image.Point{})
}

// Draw draws a frame in a window, with black around it. It reports whether the picture is finished.
func (p *Player) Draw(frame render.Frame, window image.Point) (finished bool) {
	opengl.Clear(0xFF000000)
	p.device.Place(frame.Area, window)
	p.device.Draw(p.renderer.Build(p.Game.Scene(), frame.View, frame.Options))
	return !p.renderer.Unfinished()
}
