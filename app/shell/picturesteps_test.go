//go:build pictures

package shell

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/examples"
	"tilewright/app/sysfonts"
	"tilewright/gfx/opengl"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/stage/text"
	"tilewright/world/stage/view"
)

// These are the steps that the pictures share: setting a scene up, arranging the window, and cutting a picture out of it.

// openExample opens a new copy of an example in the default layout, and returns a user who works in its folder.
func (u user) openExample(name string) user {
	example, err := examples.Named(name)
	u.must(err)
	u.dir = u.path(name) // The Project panel shows the folder's name.
	u.must(example.Write(u.dir))
	u.Cleanup(func() {
		if u.Failed() {
			u.keepScreenshot()
		}
	})
	u.resizeWindow(1280, 720)
	u.open(name + format.SceneExtension)
	running.Call(func() {
		text.UseSystemFonts(sysfonts.System()) // As the real program does.
		running.view.Minimap.Hidden, running.view.Unfaded = true, true
		imgui.CurrentIO().SetConfigInputTextCursorBlink(false)
	})
	u.dismissSoundWarning()
	u.do("Reset Layout")
	u.pointAway()
	return u
}

// dismissSoundWarning brings on the editor's one warning that window tests have no sound device, and clears it.
func (u user) dismissSoundWarning() {
	running.Call(running.Editor.Log.Clear)
	running.speaker.OpenDevice()
	u.eventually("the warning", func() bool { return inEditor(func() bool { return len(running.Editor.Log.Lines) > 0 }) })
	running.Call(running.Editor.Log.Clear)
}

// script runs an editor script.
func (u user) script(source string) {
	u.Helper()
	u.must(u.inConsole(source))
	u.settle()
}

// play starts the game, runs a script that steps it, and leaves it paused in the Game view. Stepping by script makes
// the moment the same on every machine.
func (u user) play(source string) {
	u.Helper()
	running.Call(func() { running.view.ShowGame = true })
	u.script("Game.Start()\nGame.Paused = True\n" + source)
}

// do runs actions by the names that the menus give them.
func (u user) do(actions ...string) {
	u.Helper()
	for _, name := range actions {
		action := running.Actions.Named(name)
		if action == nil {
			u.Fatalf("no action is named %q", name)
		}
		u.must(inEditor(action.Run))
		u.settle()
	}
}

// settle waits until the panels are in place and the scene is drawn in full.
func (u user) settle() {
	u.eventually("the window settle", func() bool {
		u.waitUntilIdle()
		return inEditor(func() bool { return len(running.toRaise) == 0 && !running.renderer.Unfinished() })
	})
}

// arrange gives the window a size, and leaves only the named panels open.
func (u user) arrange(width, height int, panels ...string) {
	u.resizeWindow(width, height)
	u.do("Reset Layout")
	running.Call(func() {
		for _, d := range running.docked {
			d.open = slices.Contains(panels, d.name)
		}
		running.raiseFirsts()
	})
	u.settle()
}

// onlyView closes the panels, selects nothing, and makes the Scene view exactly this large.
func (u user) onlyView(width, height int) {
	u.arrange(1280, 720)
	u.script("Editor.Select(None)\nSceneView.ShowGrid = False")
	bars := image.Pt(1280, 720).Sub(viewArea().Size())
	u.resizeWindow(width+bars.X, height+bars.Y)
}

// lookAt puts a point of the world in the middle of the Scene view. A whole zoom keeps the pixels sharp.
func (u user) lookAt(x, y, zoom float64) {
	u.must(inEditor(func() error {
		v := running.Editor.SceneView
		v.View = view.Centered(fixed.V(x, y), v.View.Scale, v.View.Size)
		return v.SetZoom(zoom)
	}))
	u.settle()
}

// pointAway puts the pointer outside the window, where it raises no tooltip and no ghost.
func (u user) pointAway() { u.moveTo(image.Pt(1399, 899)) }

// scroll turns the wheel down over a docked panel.
func (u user) scroll(panel string, notches int) {
	box := windowArea(panel)
	u.xdo("mousemove", box.Min.X+4, box.Max.Y-20, "click", "--repeat", notches, "--delay", 1, 5)
	u.pointAway()
}

// fold folds components in the Inspector, to bring the one that matters into sight.
func (u user) fold(components ...string) {
	for _, name := range components {
		u.click(name + " fold")
	}
	u.pointAway()
}

// hide takes an entity that would only be clutter, such as a game's score, out of the picture.
// It saves, so that the tab shows no dot.
func (u user) hide(name string) { u.script(fmt.Sprintf("Find(%q).Hidden = True\nEditor.Save()", name)) }

// cameraToBackdrop swaps the camera, whose outline and texts would cross the picture, for a backdrop of its color.
func (u user) cameraToBackdrop() {
	u.script(`
camera = Find("Main Camera")
Spawn("Sky").AddComponent("Backdrop", Color = camera.GetComponent("Camera").Background)
camera.Destroy()
Editor.Save()`)
}

// reopen opens another file of the example, and keeps the layout.
func (u user) reopen(name string) {
	u.Helper()
	u.must(inEditor(func() error { return running.Editor.Open(field.Path(u.path(name))) }))
	u.settle()
}

func viewArea() image.Rectangle {
	return inEditor(func() image.Rectangle { return running.view.Frame().Area })
}

func areaOf(w *imgui.Window) image.Rectangle {
	low, high := w.Pos(), w.Pos().Add(w.Size())
	return image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
}

func windowArea(name string) image.Rectangle {
	return inEditor(func() image.Rectangle { return areaOf(imgui.InternalFindWindowByName(name)) })
}

// drawAndRead draws a frame and returns it, opaque as it is on the screen. It must run on the editor's thread.
func drawAndRead() *art.Picture {
	running.draw()
	shot := opengl.Read(running.window.Pixels())
	for i := range shot.Pix {
		shot.Pix[i] |= 0xFF000000
	}
	return shot
}

// wholeWindow is a picture of the window. The shots below it are parts of that.
func (u user) wholeWindow() *art.Picture {
	u.settle()
	return inEditor(drawAndRead)
}

// workspace leaves out the menu bar and the status bar.
func (u user) workspace() *art.Picture {
	shot := u.wholeWindow()
	return shot.Part(inEditor(func() image.Rectangle {
		low, size := imgui.MainViewport().WorkPos(), imgui.MainViewport().WorkSize()
		return image.Rect(0, int(low.Y), int(size.X), int(low.Y+size.Y))
	}))
}

func (u user) sceneView() *art.Picture { return u.wholeWindow().Part(viewArea()) }

// dialog is the dialog or floating window that has the keyboard.
func (u user) dialog() *art.Picture {
	u.pointAway()
	shot := u.wholeWindow()
	return shot.Part(inEditor(func() image.Rectangle { return areaOf(imgui.CurrentContext().NavWindow().RootWindow()) }))
}
