//go:build pictures

package shell

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/art"
)

// frameTime is how long each frame of the animation shows. A GIF counts in hundredths of a second.
const frameTime = 60 * time.Millisecond

// film collects an animation frame by frame, so that its pace does not depend on the machine's speed.
type film struct {
	user
	pointer image.Point
	frames  []*art.Picture
}

// paintAndPlay films the README's animation: a road and a pond are painted, and the hero walks down the road.
func paintAndPlay(u user) []*art.Picture {
	f := &film{user: u.openExample("sandbox")}
	f.arrange(1076, 600, "Palette", "Hierarchy")
	// A camera that stands still keeps the file small, since only what changes is stored.
	f.script(`
Find("Camera").GetComponent("Camera").Follow = None
Find("Islet").RemoveComponent("MapEditor")
Editor.Save()`)
	f.click("A2")
	f.lookAt(14.5, -8.5, 2)
	running.Call(func() { imgui.CurrentIO().SetMouseDrawCursor(true) }) // A screenshot lacks the desktop's own pointer.

	f.pointer = f.cell(8, 8)
	f.press(f.paletteTile(1, 8))
	f.stroke(f.cell(16, 8), f.cell(19, 8), f.cell(19, 6), f.cell(23, 6))
	f.press(f.at("A1"))
	f.press(f.paletteTile(0, 8))
	f.stroke(f.cell(13, 5), f.cell(16, 5), f.cell(16, 6), f.cell(12, 6))
	f.press(f.at("Play"))
	f.pointAway()
	f.walk("Right", 17)
	f.walk("Up", 7)
	f.walk("Right", 14)
	f.rest(10)
	return f.frames
}

// glide moves the pointer in a straight line, by about so many pixels a frame.
func (f *film) glide(to image.Point, speed int) {
	from, way := f.pointer, to.Sub(f.pointer)
	steps := max(way.X, -way.X, way.Y, -way.Y)/speed + 1
	for i := 1; i <= steps; i++ {
		f.moveTo(from.Add(way.Mul(i).Div(steps)))
		f.frames = append(f.frames, inEditor(drawAndRead))
	}
	f.pointer = to
}

func (f *film) press(at image.Point) {
	f.glide(at, 80)
	f.clickAt(at, 1)
	f.rest(3)
}

// rest shows the window as it is now for some frames.
func (f *film) rest(frames int) {
	f.frames = append(f.frames, slices.Repeat([]*art.Picture{inEditor(drawAndRead)}, frames)...)
}

func (f *film) stroke(points ...image.Point) {
	f.glide(points[0], 80)
	f.hold(1, points[0])
	for _, at := range points[1:] {
		f.glide(at, 20)
	}
	f.xdo("mouseup", 1)
}

// walk holds a key for some frames. It draws them all in one call, and tells the editor that frameTime has passed
// before each, so that no real time gets into the game.
func (f *film) walk(key string, frames int) {
	running.Call(func() {
		running.buttons.Set(key, true)
		for range frames {
			running.lastFrame = time.Now().Add(-frameTime)
			f.frames = append(f.frames, drawAndRead())
		}
		running.buttons.Set(key, false)
	})
}

// saveGIF stores in each frame only the pixels that differ from the frame before, and leaves the others see-through.
func (u user) saveGIF(name string, frames []*art.Picture) {
	colors := commonColors(frames)
	nearest := map[art.Pixel]uint8{}
	before := art.NewPicture(frames[0].Size)
	var animation gif.GIF
	for _, frame := range frames {
		changes := image.NewPaletted(frame.Bounds(), append(color.Palette{color.Transparent}, colors...))
		changed := image.Rect(0, 0, 1, 1)
		for i, pixel := range frame.Pix {
			if pixel == before.Pix[i] {
				continue
			}
			if nearest[pixel] == 0 {
				nearest[pixel] = uint8(1 + colors.Index(color.NRGBA(art.Unpremultiply(pixel))))
			}
			x, y := i%frame.Stride, i/frame.Stride
			changes.SetColorIndex(x, y, nearest[pixel])
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
		animation.Image = append(animation.Image, changes.SubImage(changed).(*image.Paletted))
		animation.Delay = append(animation.Delay, int(frameTime/(10*time.Millisecond)))
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
		before = frame
	}
	animation.Config = image.Config{ColorModel: animation.Image[0].Palette, Width: before.Size.X, Height: before.Size.Y}
	var file bytes.Buffer
	u.must(gif.EncodeAll(&file, &animation))
	u.must(os.WriteFile(filepath.Join(docsFolder, name+".gif"), file.Bytes(), 0o666))
}

// commonColors picks the 255 commonest colors. It passes over those that are close to one that it has, or else the
// grays at the edges of letters would leave no room for a small sprite's colors.
func commonColors(frames []*art.Picture) (colors color.Palette) {
	counts := map[art.Pixel]int{}
	for i := 0; i < len(frames); i += 10 {
		for _, pixel := range frames[i].Pix {
			counts[pixel]++
		}
	}
	commonestFirst := func(a, b art.Pixel) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	taken := map[art.Pixel]bool{}
	for i, pixel := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		const alwaysTaken, highBits = 60, 0xF0F0F0
		if len(colors) < 255 && (i < alwaysTaken || !taken[pixel&highBits]) {
			taken[pixel&highBits] = true
			colors = append(colors, color.NRGBA(art.Unpremultiply(pixel)))
		}
	}
	return colors
}
