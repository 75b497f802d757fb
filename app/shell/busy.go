package shell

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/opengl"
	"tilewright/gfx/raster"
	"tilewright/ui"
	"tilewright/world/art"
)

// busyScreen is what the window shows while a task has the editor: the last frame, and progress over it.
type busyScreen struct {
	shell       *Shell
	still, line *gfx.Texture
	// dialog is the task whose dialog is up, if any.
	dialog *startedTask
}

func (s *Shell) newBusyScreen() *busyScreen {
	size := s.window.Pixels()
	b := &busyScreen{shell: s, still: &gfx.Texture{Size: size, Pages: true}, line: &gfx.Texture{Size: image.Pt(1, 1), Pages: true}}
	if s.frames == 0 {
		opengl.Clear(art.Premultiply(ui.Backdrop.Field()))
	}
	s.window.Device.Capture(b.still)
	accent := art.NewPicture(b.line.Size)
	accent.Fill(art.Premultiply(ui.Accent.Field()))
	s.window.Device.Upload(gfx.Location{Texture: b.line}, accent)
	return b
}

// draw draws the last frame, and a line over a box of it.
func (b *busyScreen) draw(line image.Rectangle) {
	w, size := b.shell.window, b.still.Size
	list := gfx.List{Size: size, Background: art.Premultiply(ui.Backdrop.Field())}
	list.Add(b.still, false, "", gfx.Quad{X1: int32(size.X), Y1: int32(size.Y), U1: float32(size.X), V0: float32(size.Y), Tint: raster.White})
	list.Add(b.line, false, "", gfx.Quad{X0: int32(line.Min.X), Y0: int32(line.Min.Y), X1: int32(line.Max.X), Y1: int32(line.Max.Y), U1: 1, V1: 1, Tint: raster.White})
	opengl.Clear(list.Background)
	w.Device.Place(image.Rectangle{Max: size}, w.Pixels())
	w.Device.Draw(&list)
}

// drawLine leaves ImGui out, so that input waits for the next real frame.
func (b *busyScreen) drawLine(elapsed time.Duration) {
	size := b.still.Size
	left := int(elapsed.Seconds() * 1.5 * float64(size.X))
	b.draw(image.Rect(left, size.Y-int(ui.Px(3)), left+size.X/4, size.Y))
}

// drawDialog draws a frame, and says whether the dialog is still open.
func (b *busyScreen) drawDialog(t startedTask, open bool) bool {
	s := b.shell
	b.dialog = &t
	s.followScale()
	s.platform.NewFrame()
	ui.Modal("Please wait", &open, ui.Px(440), func() {
		progress := t.meter.Status()
		ui.Wrapped(ui.Ink, t.title)
		fraction := float32(progress.Fraction())
		if fraction <= 0 || fraction == 1 { // A negative fraction makes a bar that slides.
			fraction = -float32(imgui.Time())
		}
		imgui.PushStyleColorVec4(imgui.ColPlotHistogram, ui.Accent.Vec())
		imgui.ProgressBarV(fraction, ui.V(-1, ui.Px(6)), " ")
		imgui.PopStyleColor()
		ui.Dim(progress.String())
		// Not ui.Buttons: Enter, which may have started the work, must not cancel it.
		imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - ui.Px(104))
		open = !imgui.ButtonV("Cancel", ui.PxV(104, 0))
		ui.Observe("Cancel")
	})
	b.draw(image.Rectangle{})
	s.platform.Render()
	return open
}

// close leaves the last frame ready to be shown again.
func (b *busyScreen) close() {
	if b.dialog != nil {
		b.drawDialog(*b.dialog, false)
	}
	b.draw(image.Rectangle{})
	b.shell.window.Device.Free(b.still)
	b.shell.window.Device.Free(b.line)
	b.shell.lastFrame = time.Now()
}
