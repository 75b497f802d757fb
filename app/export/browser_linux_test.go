package export

import (
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"tilewright/app/examples"
	"tilewright/app/export/exporttest"
	"tilewright/app/runtime"
	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
)

var pageSize = image.Pt(640, 400)

// host exports a game for the web, and serves it as the plainest of hosts would: with no types and no compression.
func host(t *testing.T, game *runtime.Game) (url string) {
	site := t.TempDir()
	wt.Must(Write(t.Context(), game, Options{Out: site, Target: project.Web}))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/") && !strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "application/octet-stream")
		}
		http.StripPrefix("/my/game", http.FileServer(http.Dir(site))).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/my/game/"
}

// samePicture compares the browser's picture with the CPU back end's. Drivers round blends in their own ways.
func samePicture(t *testing.T, b *exporttest.Browser, game *runtime.Game) {
	t.Helper()
	frame, software := render.FrameOf(game.View(pageSize), image.Point{}), cpu.New()
	for renderer := render.New(software); ; {
		if software.Draw(renderer.Build(game.Scene(), frame.View, frame.Options)); !renderer.Unfinished() {
			break
		}
	}
	drawn, differing, colors := b.Picture().Part(frame.Area), 0, map[art.Pixel]bool{}
	for y := range drawn.Size.Y {
		for x, pixel := range drawn.Row(y) {
			at := image.Rect(x, y, x+1, y+1)
			if gap, _ := rendertest.MaxDifference(software.Frame.Part(at), drawn.Part(at)); gap > 8 {
				differing++
			}
			colors[pixel] = true
		}
	}
	if differing > 50 || len(colors) < 3 {
		t.Errorf("%d pixels differ, and the browser drew %d colors", differing, len(colors))
	}
}

func TestEveryExamplePlaysAndLooksTheSameInABrowser(t *testing.T) {
	exporttest.UseRuntimes(t)
	b := exporttest.NewBrowser(t, pageSize)
	// The page takes SwiftShader for a GPU, so that the shader which looks tiles up is used wherever it can be.
	exporttest.Call(b, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: `WebGL2RenderingContext.prototype.getParameter = () => "A GPU"`})
	for _, example := range examples.All {
		dir := t.TempDir()
		wt.OK(t, example.Write(dir))
		game := openGame(example.SceneIn(dir))
		for _, refused := range scene.All[*mapedit.MapEditor](game.Scene()) {
			wt.OK(t, refused.Entity().RemoveComponent("MapEditor"))
		}
		b.Open(host(t, game) + "#test")
		wt.Equal(t, b.Message(), "")
		game.Log = new(play.Log)
		wt.OK(t, game.StartOnce())
		for _, right := range []bool{true, false} {
			b.Key("ArrowRight", right)
			wt.Equal(t, b.Eval("tilewright.step(300)"), "true")
			wt.OK(t, game.Hold(map[bool][]string{true: {"Right"}}[right]...))
			wt.OK(t, game.Step(300))
		}
		t.Run(example.Name, func(t *testing.T) {
			wt.Equal(t, b.Eval("tilewright.hash()"), fmt.Sprint(game.Hash()))
			samePicture(t, b, game)
		})
	}
}

const reporter = `
def Update(self):
    if Input.Pressed("Use"):
        Game.Values["coins"] = 7
        Game.Save("1")
    if Input.Pressed("Rotate") and Game.HasSave("1"):
        Game.Continue("1")
    if Input.Pressed("Jump"):
        Sound.Play("tone.ogg")
    if Input.Pressed("Down"):
        fail("over <b>")
    if Input.Pressed("Up"):
        Game.Quit()
    print([action for action in ("Left", "Right", "Jump", "Select") if Input.Held(action)], Game.Values.get("coins"))
`

// spies runs before the page's own scripts. It keeps the last line printed and the loudest sample played, and plugs in a pad.
const spies = `
console.log = (format, line) => { window.printed = line };
window.loudest = 0;
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function(samples, ...rest) {
	if (samples instanceof Float32Array) loudest = samples.reduce((a, b) => Math.max(a, b), loudest);
	return post.call(this, samples, ...rest);
};
window.pad = {mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false}))};
navigator.getGamepads = () => [null, pad];
`

func TestInputSoundAndSavesWorkInABrowser(t *testing.T) {
	exporttest.UseRuntimes(t)
	dir := t.TempDir()
	wt.Write(t, dir, "a.star", reporter)
	wt.Write(t, dir, "tone.ogg", string(wt.Must(os.ReadFile(filepath.FromSlash("../../world/game/sound/soundfile/testdata/tone.ogg")))))
	wt.Write(t, dir, project.FileName, `{"export": {"title": "Fish & </title> Chips"}}`)
	game := openGame(string(wt.Write(t, dir, "a.scene.json", `{"entities": [{"name": "A", "components": {"Script": {"File": "a.star"}}},
		{"name": "Under", "components": {"Tilemap": {"PlaceholderColors": ["#C04020", "#2080F0"], "Tiles": ["01", "10"]}},
			"children": [{"name": "Over", "components": {"Tilemap": {"Blend": "Difference", "Tint": "#FF8040", "Tiles": ["11"]}}}]}]}`)))
	url, b := host(t, game), exporttest.NewBrowser(t, pageSize)
	exporttest.Call(b, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: spies})
	prints := func(want string) { t.Helper(); b.WaitFor(fmt.Sprintf("window.printed == %q", want)) }
	tap := func(code string) { b.Key(code, true); b.Key(code, false) }
	b.Open(url)
	wt.Equal(t, b.Eval("document.title"), "Fish & </title> Chips")
	wt.Equal(t, b.Eval(`progress.value == progress.max && cover.hidden && touch.hidden`), "true")
	wt.OK(t, game.StartOnce())
	samePicture(t, b, game)

	b.Eval(`window.loser = game.getContext("webgl2").getExtension("WEBGL_lose_context"),
		game.addEventListener("webglcontextlost", () => setTimeout(() => loser.restoreContext())),
		game.addEventListener("webglcontextrestored", () => { window.restored = true }), loser.loseContext()`)
	b.WaitFor("window.restored")
	samePicture(t, b, game)

	b.Key("KeyA", true)
	prints(`["Left"] None`)
	b.Eval(`dispatchEvent(new Event("blur"))`)
	prints(`[] None`)

	wt.Equal(t, b.Eval("loudest"), "0")
	b.Eval("pad.axes[0] = 1, pad.buttons[0].pressed = true")
	prints(`["Right", "Jump"] None`)
	b.Eval("pad.axes[0] = 0, pad.buttons[0].pressed = false")
	tap("KeyZ") // A browser plays no sound until the player has done something.
	b.WaitFor("loudest > .1")

	b.Do(chromedp.EmulateViewport(int64(pageSize.X), int64(pageSize.Y), chromedp.EmulateTouch))
	touch := func(points ...*input.TouchPoint) {
		kind := map[bool]input.DispatchTouchEventType{true: input.DispatchTouchEventTypeTouchStart, false: input.DispatchTouchEventTypeTouchEnd}[points != nil]
		exporttest.Call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch(&input.TouchPoint{X: 300, Y: 100})
	prints(`["Select"] None`)
	touch()
	touch(&input.TouchPoint{X: 35, Y: 312, ID: new(1.0)}, &input.TouchPoint{X: 590, Y: 350, ID: new(2.0)})
	prints(`["Left", "Jump"] None`)
	touch()

	b.Key("AltLeft", true)
	tap("Enter")
	b.Key("AltLeft", false)
	b.WaitFor("document.fullscreenElement")
	prints(`[] None`) // Enter is bound to Use, which would have saved.

	tap("KeyE")
	b.WaitFor("localStorage.length == 1")
	b.Key("ArrowUp", true)
	b.WaitFor("!cover.hidden")
	wt.Equal(t, b.Message(), "The game has ended.")
	b.Open(url)
	prints(`[] None`)
	tap("KeyR")
	prints(`[] 7`)
	tap("ArrowDown")
	b.WaitFor("!cover.hidden")
	wt.Equal(t, strings.Split(b.Message(), "\n")[0], "The game cannot go on: a.star:11:13: fail: over <b> (on A)")
}
