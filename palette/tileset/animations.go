package tileset

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/editor/tileset"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

const defaultMilliseconds = 150

func (w *Window) animationHint() string {
	if w.clickMode == addingFrames {
		return "Click the frames in order, then Done."
	}
	return "Click the tile to animate, or drag over frames that lie side by side."
}

func (w *Window) animationSheet() {
	first := w.firstPicked()
	frames, all := w.commands.Info(first).Frames, w.set.Sheet.Tileset.Tiles
	p := w.tiles(func(number int, low, high imgui.Vec2) {
		if number == first {
			ui.Highlight(low, high, ui.White)
		}
		if i := slices.IndexFunc(frames, func(f art.Frame) bool { return f.Tile == number }); i >= 0 {
			badge(low, high, ui.Accent, fmt.Sprint(i+1))
		} else if len(all[number].Frames) > 0 {
			symbol(ui.PlayIcon, low, high, ui.Success)
		}
	})
	tiles, ok := w.trackDrag(p)
	switch {
	case !ok:
	case w.clickMode == addingFrames:
		if len(frames) == 0 {
			frames = []art.Frame{{Tile: first, Milliseconds: defaultMilliseconds}}
		}
		for number := range tiles.All() {
			frames = append(slices.Clip(frames), art.NewFrame(number, frames[len(frames)-1].Milliseconds))
		}
		w.showResult(w.commands.SetFrames(first, frames))
	case !single(tiles):
		w.picked = tileset.Single(tiles[0].First)
		w.showResult(w.commands.Animate(w.firstPicked(), slices.Collect(tiles.All()), defaultMilliseconds))
	default:
		w.picked = tiles
		if len(all[w.firstPicked()].Frames) == 0 {
			w.clickMode = addingFrames
		}
	}
}

// currentFrame returns the index of the frame that the preview shows now, or -1 if the frames do not play.
func currentFrame(frames []art.Frame) int {
	steps := int(imgui.Time() * tile.StepsPerSecond)
	if last := slices.IndexFunc(frames, func(frame art.Frame) bool { return frame.Hold }); last >= 0 {
		// An animation that plays once is previewed over and over, with a second's rest on its last frame.
		frames = append(slices.Clone(frames[:last]), art.Frame{Milliseconds: 1000})
	}
	index, _ := display.FrameAt(frames, steps)
	return index
}

func (w *Window) animationSide() {
	if !w.pickedHeading(ui.PlayIcon, "No tile is picked", "Click the first frame,", "then the others in order.") {
		return
	}
	first := w.firstPicked()
	frames := w.commands.Info(first).Frames
	now, shown := currentFrame(frames), first
	if now >= 0 {
		shown = frames[now].Tile
		w.Wake()
	}
	low, high, _ := square(0, ui.Px(128))
	w.drawTile(shown, low, high)
	if w.clickMode != addingFrames {
		if form.Button("Add Frames", "Then click tiles to add them to the end.") {
			w.clickMode = addingFrames
		}
	} else if ui.PrimaryButton("Done", ui.Px(88)) {
		w.clickMode = normalClick
	}
	if len(frames) == 0 {
		form.Note("Click the frames that follow this one.")
		return
	}
	imgui.SameLine()
	if form.Button("Make Still", "Removes all the frames.") {
		w.picked, w.clickMode = tile.List{}, normalClick
		w.showResult(w.commands.SetFrames(first, nil))
	}
	form.Heading("Frames, in milliseconds")
	each := frames[0].Milliseconds
	form.Label("All")
	w.editLive("Set Duration", form.Int("all frames", &each, 10, besideButton()), func() error {
		return w.commands.SetFrames(first, ui.Map(frames, func(frame art.Frame) art.Frame { return art.NewFrame(frame.Tile, each) }))
	})
	ui.Tooltip("Gives every frame the same time.", "")
	for i, frame := range frames {
		imgui.PushIDInt(int32(i))
		left := imgui.CursorPosX()
		low, high, _ := square(0, imgui.FrameHeight())
		w.drawTile(frame.Tile, low, high)
		frameSquare(i == now)
		imgui.SameLine()
		ui.RowText(ui.DimInk, fmt.Sprint(i+1))
		imgui.SameLine()
		imgui.SetCursorPosX(left + ui.Px(98))
		w.editLive("Set Duration", form.Int(fmt.Sprint("frame ", i+1), &frame.Milliseconds, 10, besideButton()), func() error { return w.commands.SetDuration(first, i, frame.Milliseconds) })
		imgui.SameLine()
		if removeButton("remove frame", "Removes this frame.") {
			w.showResult(w.commands.SetFrames(first, slices.Delete(slices.Clone(frames), i, i+1)))
		}
		imgui.PopID()
	}
}
