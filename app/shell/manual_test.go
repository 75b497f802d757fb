package shell

import (
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/app/reference"
	"tilewright/world/editor/paint"
	"tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
)

func TestEveryPageThatTheManualOpensAtExists(t *testing.T) {
	pages := slices.Collect(maps.Values(windowPages))
	for _, tool := range paint.Tools() {
		if page := toolPage(tool); page != "" {
			pages = append(pages, page)
		}
	}
	for _, class := range field.Classes() {
		if page := reference.PageOf(class.Name); page != "" {
			pages = append(pages, page)
		}
	}
	for _, page := range pages {
		_, err := os.Stat(filepath.Join("../../docs", page))
		worldtest.OK(t, err)
	}
	for _, d := range inEditor(func() []*dockedPanel { return running.docked }) {
		if windowPages[d.name] == "" {
			t.Errorf("give the %s panel a page in windowPages", d.name)
		}
	}
}

// replaceBrowser puts a script in the place of the system's opener, and returns a function that waits for it to be
// given an address.
func (u user) replaceBrowser() (opened func() string) {
	tools := u.TempDir()
	u.must(os.Chmod(string(worldtest.Write(u, tools, "xdg-open", "#!/bin/sh\nprintf %s \"$1\" >\"$0.new\" && mv \"$0.new\" \"$0.url\"")), 0o700))
	u.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	return func() string {
		u.Helper()
		var address []byte
		u.eventually("a browser to be opened", func() bool {
			address, _ = os.ReadFile(tools + "/xdg-open.url")
			return address != nil
		})
		u.must(os.Remove(tools + "/xdg-open.url"))
		u.waitUntilIdle()
		return string(address)
	}
}

func TestTheManualOpensAtThePageForWhatIsInUse(t *testing.T) {
	u := openScene(t, redLevel)
	t.Setenv("TILEWRIGHT_MANUAL", worldtest.Must(filepath.Abs("../..")))
	opened := u.replaceBrowser()
	expect := func(page string) {
		t.Helper()
		address := worldtest.Must(url.Parse(opened()))
		if want := filepath.Join(os.Getenv("XDG_CACHE_HOME"), "tilewright/manual", page); address.Scheme != "file" || address.Path != want {
			t.Fatalf("the browser was sent to %s, want %s", address, want)
		}
		worldtest.Equal(t, strings.Contains(string(worldtest.Must(os.ReadFile(address.Path))), "<h1 id="), true)
	}

	u.keys("b")
	u.clickAt(u.cell(5, 5), 1)
	u.keys("shift+F1")
	expect("docs/painting.html")
	u.keys("w")
	u.click("Help menu", "Manual")
	expect("docs/selecting.html")
	u.keys("v", "F4", "shift+F1")
	expect("docs/play.html")
	u.keys("F4")

	u.click("Profiler panel")
	u.keys("ctrl+p")
	u.typeText("manual")
	u.keys("Return")
	expect("docs/profiler.html")

	running.Call(func() { running.Editor.Select(running.Editor.Scene.Find("Dot 100% ##")) })
	u.waitUntilIdle()
	for _, click := range []struct{ component, page string }{{"Sprite", "play"}, {"TopDownMovement", "movement"}} {
		header := scene.Types()[slices.IndexFunc(scene.Types(), func(t *scene.Type) bool { return t.Name == click.component })].Help
		u.click(header) // Folding it brings the next one into view.
		defer u.click(header)
		u.keys("shift+F1")
		expect("docs/" + click.page + ".html")
	}

	u.keys("ctrl+e", "shift+F1")
	expect("docs/shipping.html")
	u.mustSee("Export…")
	u.keys("Escape")

	u.click("Help menu", "Start Screen")
	u.keys("shift+F1")
	expect("README.html")
	u.keys("Escape")
}

func TestTheManualOpensAtThePagesOfFloatingWindows(t *testing.T) {
	u := openScene(t, redLevel)
	t.Setenv("TILEWRIGHT_MANUAL", worldtest.Must(filepath.Abs("../..")))
	opened := u.replaceBrowser()
	for chord, page := range map[string]string{"ctrl+shift+t": "tilesets", "ctrl+shift+g": "griff", "ctrl+shift+y": "types", "ctrl+n": "panels"} {
		u.open("level.scene.json")
		u.keys(chord, "shift+F1")
		worldtest.Equal(t, filepath.Base(opened()), page+".html")
	}
}

func TestAMissingManualIsReported(t *testing.T) {
	u := openScene(t, redLevel) // The test program is built far from any manual.
	u.keys("shift+F1")
	u.eventually("the error", func() bool {
		return inEditor(func() bool {
			lines := running.Editor.Log.Lines
			return len(lines) > 0 && strings.Contains(lines[len(lines)-1].Text, "the manual was not found")
		})
	})
}
