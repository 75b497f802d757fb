package shell

import (
	"fmt"
	"image"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage/view"
)

// timer prints, for all that a user does, how long it took and the longest that the window went without a frame.
type timer struct {
	user
	wanted *regexp.Regexp
}

func (u timer) time(name string, do func()) {
	if !u.wanted.MatchString(name) {
		do()
		return
	}
	running.Call(func() { running.gap.longest = 0 })
	do()
	u.waitUntilIdle()
	held := inEditor(func() frameGap { return running.gap })
	fmt.Printf("%-34s %8.1f ms held\n", name, held.longest.Seconds()*1000)
}

func (u timer) run(action string) {
	running.Call(func() { running.Report(running.Actions.Named(action).Run()) })
	u.waitUntilIdle()
}

// reset takes back all but the first edit, and looks at the ground from near or far.
func (u timer) reset(name string, far, keepWindows bool) {
	for inEditor(func() bool {
		return ui.PopupOpen() || imgui.CurrentIO().WantTextInput()
	}) {
		u.keys("Escape")
	}
	for bar, open := u.find("title bar"); open && !keepWindows; bar, open = u.find("title bar") {
		u.clickAt(image.Pt(bar.Max.X-20, (bar.Min.Y+bar.Max.Y)/2), 1)
	}
	if inEditor(func() bool { return running.Editor.Game.Playing() }) {
		u.time(name+", stopped", func() { u.run("Stop") })
	}
	for inEditor(running.Editor.PresentStep) > 1 {
		u.time(name+", undone", func() { u.run("Undo") })
	}
	running.Call(func() {
		ed, v := running.Editor, running.Editor.SceneView
		running.showStart, running.view.ShowGame = false, false
		ed.Select(ed.Scene.Find("Level"))
		v.SelectNone()
		v.SetTool(paint.Brush)
		v.View = view.Centered(fixed.V(30, -30), 32, v.View.Size)
		if far {
			v.FrameAll()
		}
	})
	u.waitUntilIdle()
}

// BenchmarkEveryFeature runs every action and drags with every tool, in the real window. TILEWRIGHT_FEATURES picks some by name.
func BenchmarkEveryFeature(b *testing.B) {
	leave := []string{"Quit", "Redo", "Add Sample Art", "New Map", "Close Tab", "Reset Layout", "Play in Browser", "Manual", "Larger Interface", "Smaller Interface"}
	for _, size := range wt.Productions {
		b.Run(size.Name, func(b *testing.B) {
			u := timer{user{b, b.TempDir()}, regexp.MustCompile(os.Getenv("TILEWRIGHT_FEATURES"))}
			path := size.Save(b, u.dir)
			u.keys("Escape")
			u.time("Open", func() { running.Call(func() { running.open(string(path)) }); u.waitUntilIdle() })
			u.time("First edit", func() { // The journal then writes the whole scene.
				running.Call(func() { running.Report(running.Editor.Tilemap().SetTile(image.Point{}, 1, 0)) })
				time.Sleep(3 * time.Second)
			})
			low, high := image.Pt(520, 120), image.Pt(780, 440)
			for _, far := range []bool{false, true} {
				for tool, name := range paint.Tool(0).Options() {
					if name = fmt.Sprint(name, map[bool]string{false: " near", true: " far"}[far]); u.wanted.MatchString(name) {
						u.reset("", far, false)
						running.Call(func() { running.Editor.SceneView.SetTool(paint.Tool(tool)) })
						u.time(name, func() { u.drag(1, low, low.Add(high).Div(2), high) })
						u.reset(name, far, false)
					}
				}
			}
			u.time("Zoom with the wheel", func() { u.xdo("click", "--repeat", 20, "--delay", 30, 4) })
			u.time("Pan", func() { u.drag(2, low, high, low) })
			for _, name := range inEditor(running.Editor.Window.Actions) {
				action := running.Actions.Named(name)
				if slices.Contains(leave, name) || !u.wanted.MatchString(name) {
					continue
				}
				u.reset("", false, action.Window != "")
				if action.Window != "" && !u.sees("title bar") {
					u.run("Griff")
				}
				if was := inEditor(action.IsChecked); inEditor(action.IsEnabled) {
					u.time(name, func() { u.run(name) })
					u.reset(name, false, action.Window != "")
					if was != inEditor(action.IsChecked) {
						u.run(name)
					}
				}
			}
			wt.RanOnce(b)
		})
	}
}
