package profiler

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/profile"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/field"
)

// overlays is the state of what the Profiler draws in the Scene view.
type overlays struct {
	overdraw profile.Overdraw
	heat     *gfx.Texture
	flashes  []flash
}

// flash is a box of the view that was redrawn, and when.
type flash struct {
	box image.Rectangle
	at  time.Time
}

// DrawScene draws a frame in an area of the window, with the overlays that are turned on.
func (p *Profiler) DrawScene(list *gfx.List, area image.Rectangle) {
	if p.stopped() && p.showTexture {
		p.device.Draw(pictureOf(list.Batches[p.highlighted].Texture, list))
		return
	}
	if p.stopped() {
		list.Highlight(p.highlighted)
	}
	over := imgui.BackgroundDrawList()
	over.PushClipRect(ui.At(area.Min), ui.At(area.Max))
	defer over.PopClipRect()
	p.drawPages(over, list, area.Min)
	if p.Overdraw {
		list = p.heatMapOf(list)
		p.drawLegend(over, ui.V(float32(area.Max.X), float32(area.Min.Y)))
	}
	if p.shown {
		p.gpu.Time(func() { p.device.Draw(list) })
	} else {
		p.device.Draw(list)
	}
}

// pictureOf returns a list that shows a whole texture, as large as fits in the frame of another list.
func pictureOf(texture *gfx.Texture, frame *gfx.List) *gfx.List {
	scale := min(float64(frame.Size.X)/float64(texture.Size.X), float64(frame.Size.Y)/float64(texture.Size.Y))
	size := image.Pt(int(float64(texture.Size.X)*scale), int(float64(texture.Size.Y)*scale))
	low := frame.Size.Sub(size).Div(2)
	picture := &gfx.List{Size: frame.Size, Background: profile.HeatColors[0]}
	picture.Add(texture, scale < 1, "", gfx.Quad{
		X0: int32(low.X), Y0: int32(low.Y), X1: int32(low.X + size.X), Y1: int32(low.Y + size.Y),
		U1: float32(texture.Size.X), V1: float32(texture.Size.Y), Tint: art.Premultiply(field.White),
	})
	return picture
}

// heatMapOf returns a list that shows how often each pixel of another list is drawn.
func (p *Profiler) heatMapOf(list *gfx.List) *gfx.List {
	p.overdraw.Measure(list)
	if p.heat == nil || p.heat.Size != list.Size {
		p.device.Free(p.heat)
		p.heat = &gfx.Texture{Size: list.Size, Pages: true}
	}
	p.device.Upload(gfx.Location{Texture: p.heat}, p.overdraw.Heat)
	heat := &gfx.List{Size: list.Size}
	heat.AddFullFrame(p.heat)
	return heat
}

func (p *Profiler) drawLegend(over *imgui.DrawList, topRight imgui.Vec2) {
	side, pad := ui.Px(28), ui.Px(8)
	low := topRight.Add(ui.V(-side*float32(len(profile.HeatColors))-3*pad, pad))
	over.AddRectFilledV(low, ui.V(topRight.X-pad, low.Y+ui.Px(58)), ui.Surface.U32(), ui.Px(4), 0)
	over.AddTextVec2(low.Add(ui.V(pad, ui.Px(6))), ui.Ink.U32(), fmt.Sprintf("Drawn %.2f× a pixel, %d× at most", p.overdraw.Mean, p.overdraw.Most))
	for i, pixel := range profile.HeatColors {
		at, text, ink := low.Add(ui.V(pad+side*float32(i), ui.Px(30))), fmt.Sprint(i), ui.Black
		if i < 2 {
			ink = ui.White
		} else if i == len(profile.HeatColors)-1 {
			text += "+"
		}
		over.AddRectFilled(at, at.Add(ui.V(side, ui.Px(20))), ui.ColorOf(art.Unpremultiply(pixel)).U32())
		over.AddTextVec2(at.Add(ui.V(side, ui.Px(20)).Sub(ui.TextSize(text)).Div(2)), ink.U32(), text)
	}
}

// drawPages outlines the cached pages, and flashes the parts that were redrawn.
func (p *Profiler) drawPages(over *imgui.DrawList, list *gfx.List, corner image.Point) {
	const fade, most = 600 * time.Millisecond, 2000
	now := time.Now()
	p.flashes = slices.DeleteFunc(p.flashes, func(f flash) bool { return now.Sub(f.at) > fade || !p.Chunks })
	if !p.Chunks {
		return
	}
	for _, box := range p.renderer.Stats.Redrawn {
		p.flashes = append(slices.DeleteFunc(p.flashes, func(f flash) bool { return f.box.In(box) }), flash{box, now})
	}
	for _, f := range p.flashes {
		over.AddRectFilled(ui.At(f.box.Min.Add(corner)), ui.At(f.box.Max.Add(corner)), ui.Danger.Alpha(.45*(1-float32(now.Sub(f.at))/float32(fade))).U32())
	}
	for _, batch := range list.Batches[:min(len(list.Batches), most)] {
		for i := 0; batch.Texture.Pages && !batch.Multiply && i < batch.Count; i++ {
			box := list.Quads[batch.First+i].Box().Add(corner)
			over.AddRect(ui.At(box.Min), ui.At(box.Max), ui.Success.Alpha(.8).U32())
		}
	}
}
