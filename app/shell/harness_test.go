package shell

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/window/xvfb"
	"tilewright/gfx/opengl"
	"tilewright/gfx/snapshot"
	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// These tests share one real editor window on an X server of their own. Keys and clicks come
// from xdotool; the tests look at the result between frames.

var running *Shell

// seen is where each named control was in the last frame drawn.
var seen struct {
	frame    int
	controls []control
}

type control struct {
	name      string
	low, high imgui.Vec2
}

func TestMain(m *testing.M) {
	code, err := runInWindow(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "window tests:", err)
		code = 1
	}
	os.Exit(code)
}

func runInWindow(m *testing.M) (int, error) {
	home, err := os.MkdirTemp("", "tw")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(home) }()
	stop, err := xvfb.Start()
	if err != nil {
		return 0, err
	}
	defer stop()
	for name, value := range map[string]string{"XDG_CONFIG_HOME": home, "XDG_RUNTIME_DIR": home, "XDG_CACHE_HOME": home} {
		if err := os.Setenv(name, value); err != nil {
			return 0, err
		}
	}
	ui.Observer = func(name string, low, high imgui.Vec2) {
		if seen.frame != running.frames {
			seen.frame, seen.controls = running.frames, nil
		}
		seen.controls = append(seen.controls, control{name, low, high})
	}
	if running, err = Open("", "", image.Pt(1280, 800)); err != nil {
		return 0, err
	}
	imgui.CurrentIO().SetKeyRepeatDelay(60) // On a busy machine, a key may come up long after it went down.
	running.window.SetPos(0, 0)
	running.window.Focus()
	code := 1 // If the editor quits before the tests end.
	go func() {
		code = m.Run()
		running.Call(func() { running.quitting = true })
	}()
	running.Run()
	return code, nil
}

// user drives the window.
type user struct {
	testing.TB
	dir string
}

// openScene gives a user at an editor with a scene open from a folder of its own, and no dialog.
func openScene(t *testing.T, sceneJSON string) user {
	t.Helper()
	u := user{t, t.TempDir()}
	u.write("level.scene.json", sceneJSON)
	u.open("level.scene.json")
	t.Cleanup(func() {
		if t.Failed() {
			u.keepScreenshot()
		}
		u.xdo("mouseup", 1, "mouseup", 2, "mouseup", 3, "keyup", "shift", "keyup", "ctrl", "keyup", "space")
	})
	return u
}

func (u user) path(name string) string { return filepath.Join(u.dir, name) }

func (u user) write(name, text string) {
	u.Helper()
	u.must(os.WriteFile(u.path(name), []byte(text), 0o600))
}

func (u user) read(name string) string {
	u.Helper()
	text, err := os.ReadFile(u.path(name))
	u.must(err)
	return string(text)
}

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u user) open(name string) {
	u.Helper()
	for range 4 {
		if inEditor(func() bool {
			return running.frames < 3 || ui.PopupOpen() || imgui.CurrentIO().WantTextInput()
		}) {
			u.keys("Escape")
		}
	}
	u.must(inEditor(func() error {
		running.showStart, running.view.ShowGame, running.rearrange = false, false, true
		for _, window := range running.floating {
			if closable, ok := window.(interface{ Close() }); ok {
				closable.Close()
			}
		}
		for len(running.Editor.Tabs()) > 1 {
			running.Report(running.Editor.CloseTab(true))
		}
		running.Editor.Log.Clear()
		return running.Editor.Open(field.Path(u.path(name)))
	}))
	u.waitUntilIdle()
	// Most tests want the Project panel and a tall Inspector, as a larger screen has from the start.
	running.Call(func() {
		for _, d := range running.docked {
			d.open = d.side != topRight
		}
		running.raiseFirsts()
	})
	u.eventually("the panels in place", func() bool { return inEditor(func() bool { return len(running.toRaise) == 0 }) })
	u.waitUntilIdle()
	running.Call(running.Editor.SceneView.FrameSelection)
	u.waitUntilIdle()
}

// inEditor reads the editor between frames.
func inEditor[T any](read func() T) (result T) {
	running.Call(func() { result = read() })
	return result
}

// waitUntilIdle waits until the window has taken in all input and drawn the result.
func (u user) waitUntilIdle() {
	type state struct {
		frames, events int
		busy           bool
	}
	var since state
	for first, deadline := true, time.Now().Add(time.Minute); ; first = false {
		if time.Now().After(deadline) {
			u.Fatal("the window never came to rest")
		}
		now := inEditor(func() state {
			running.window.GetCursorPos() // A round trip, after which the server's events are all here.
			return state{running.frames, running.platform.Events, running.platform.InputPending()}
		})
		if first || now.busy || now.events != since.events {
			since = now
		} else if now.frames >= since.frames+3 {
			return
		}
	}
}

// xdo sends xdotool commands in one go, so they arrive faster than frames are drawn.
func (u user) xdo(args ...any) {
	u.Helper()
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = fmt.Sprint(arg)
	}
	if output, err := exec.Command("xdotool", words...).CombinedOutput(); err != nil {
		u.Fatalf("xdotool %v: %v: %s", words, err, output)
	}
	u.waitUntilIdle()
}

func (u user) keys(chords ...string) {
	u.Helper()
	for _, chord := range chords {
		u.xdo("key", chord)
	}
}

// typeText types into whatever has the keyboard.
func (u user) typeText(text string) { u.Helper(); u.xdo("type", "--delay", 4, "--", text) }

func (u user) moveTo(at image.Point) { u.Helper(); u.xdo("mousemove", at.X, at.Y) }

// clickAt clicks a button once. It is never taken for the second half of a double click.
func (u user) clickAt(at image.Point, button int) {
	u.Helper()
	u.moveTo(at)
	u.forgetClicks()
	u.xdo("mousedown", button, "mouseup", button)
}

func (u user) forgetClicks() {
	running.Call(func() { imgui.CurrentIO().SetMouseClickedTime(&[5]float64{-1e9, -1e9, -1e9, -1e9, -1e9}) })
}

func (u user) doubleClickAt(at image.Point) {
	u.Helper()
	u.moveTo(at)
	running.Call(func() { imgui.CurrentIO().SetMouseDoubleClickTime(5) }) // However slow the frames are.
	u.forgetClicks()
	u.xdo("mousedown", 1, "mouseup", 1, "mousedown", 1, "mouseup", 1)
	running.Call(func() { imgui.CurrentIO().SetMouseDoubleClickTime(.3) })
}

// hold presses a button at the first point and moves through the rest, without letting go.
func (u user) hold(button int, points ...image.Point) {
	u.Helper()
	u.moveTo(points[0])
	u.forgetClicks()
	u.xdo("mousedown", button)
	for _, at := range points[1:] {
		u.moveTo(at)
	}
}

func (u user) drag(button int, points ...image.Point) {
	u.Helper()
	u.hold(button, points...)
	u.xdo("mouseup", button)
}

// find is the box of the last control drawn with a name, or else whose tooltip starts with it.
func (u user) find(name string) (image.Rectangle, bool) {
	controls := inEditor(func() []control { return seen.controls })
	for _, matches := range []func(string, string) bool{func(a, b string) bool { return a == b }, strings.HasPrefix} {
		for _, c := range slices.Backward(controls) {
			if matches(c.name, name) {
				return image.Rect(int(c.low.X), int(c.low.Y), int(c.high.X), int(c.high.Y)), true
			}
		}
	}
	return image.Rectangle{}, false
}

func (u user) sees(name string) bool { _, found := u.find(name); return found }

// box waits for a control, since files and thumbnails arrive in their own time.
func (u user) box(name string) (box image.Rectangle) {
	u.Helper()
	u.eventually("a control named "+name, func() (found bool) { box, found = u.find(name); return found })
	return box
}

func (u user) at(name string) image.Point {
	u.Helper()
	box := u.box(name)
	return box.Min.Add(box.Max).Div(2)
}

// click clicks controls in turn, such as a menu and then its item.
func (u user) click(names ...string) {
	u.Helper()
	for _, name := range names {
		u.clickAt(u.at(name), 1)
	}
}

func (u user) eventually(what string, holds func() bool) {
	u.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatalf("never saw %s", what)
		}
	}
}

func (u user) point(p fixed.Vec) image.Point {
	at := inEditor(func() imgui.Vec2 { return running.view.ToScreen(p) })
	return image.Pt(int(at.X), int(at.Y))
}

func mapNamed(name string) *tilemap.Tilemap {
	return scene.Get[*tilemap.Tilemap](running.Editor.Scene.Find(name))
}

// cell is where a cell of the selected tilemap is on screen.
func (u user) cell(x, y int) image.Point {
	return u.point(inEditor(func() fixed.Vec { return running.Editor.Tilemap().CellCenter(image.Pt(x, y)) }))
}

func assertEqual[T comparable](u user, what string, expected T, read func() T) {
	u.Helper()
	if got := inEditor(read); got != expected {
		u.Fatalf("%s is %v, want %v", what, got, expected)
	}
}

// assertTiles compares a tilemap's rows, joined by spaces.
func (u user) assertTiles(name, rows string) {
	u.Helper()
	assertEqual(u, name+"'s tiles", rows, func() string { return strings.Join(mapNamed(name).Tiles(), " ") })
}

// screenshot is the window as the user sees it.
func (u user) screenshot() *art.Picture {
	return inEditor(func() *art.Picture {
		running.draw()
		return opengl.Read(running.window.Pixels())
	})
}

func (u user) pixel(at image.Point) art.Pixel { return u.screenshot().Row(at.Y)[at.X] | 0xFF000000 }

func (u user) keepScreenshot() {
	picture := u.screenshot()
	for i := range picture.Pix {
		picture.Pix[i] |= 0xFF000000
	}
	if file, err := os.CreateTemp("", "tilewright-failure-*.png"); err == nil {
		_, _ = snapshot.EncodePNG(file, picture), file.Close()
		u.Log("screenshot:", file.Name())
	}
}
