package shell

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"tilewright/app/export/archive"
	"tilewright/world/editor/worldtest"
	"tilewright/world/project"
)

func TestExportListsWhatItPackedAndNamesWhatIsMissing(t *testing.T) {
	u := openScene(t, `{"entities": []}`)
	u.write("hero.scene.json", `{"entities": [{"name": "Hero", "components": {"Sprite": {"Image": "hero.png"}}}]}`)
	u.open("hero.scene.json")
	u.keys("ctrl+e")
	u.box("Also pack")
	u.keys("Return")
	u.box("file name")
	u.keys("Return")
	u.box("hero.scene.json: Hero: Sprite: Image: hero.png: no such file")
	u.click("OK")
	if _, err := os.Stat(u.path("hero")); err == nil {
		t.Fatal("a game with a missing image was written")
	}
	worldtest.Image(t, u.dir, "hero.png", 8, 8)
	u.click("Game menu", "Export…", "Title")
	u.typeText("Hero's Day")
	u.click("Window")
	u.typeText("wide")
	u.keys("Return")
	u.box(`needs a size such as 1920x1080, from 64 to 16384 pixels a side, not "wide"`)
	assertEqual(u, "whether a refused form changed the project", false, running.Editor.Modified)
	u.click("Window")
	u.keys("ctrl+a")
	u.typeText("800x600")
	u.keys("Return")
	u.box("file name")
	u.keys("Return")
	u.box("tilewright.project.json")
	u.click("OK")
	files, done := archive.OpenFile(u.path("hero"))
	defer done()
	if files == nil {
		t.Fatal("no game was written")
	}
	worldtest.Equal(t, worldtest.Must(files.Game()).Project().Settings.Export, project.GameExport{Title: "Hero's Day", WindowSize: project.WindowSize{X: 800, Y: 600}})
	u.keys("ctrl+z")
	assertEqual(u, "whether one undo left changes", false, running.Editor.Modified)
}

func TestPlayOffersToPackAFileWhoseNameAScriptBuilds(t *testing.T) {
	u := openScene(t, `{"entities": []}`)
	worldtest.Image(t, u.dir, "foes/bat.png", 8, 8)
	u.write("a.star", "def Start(self): self.Entity.AddComponent('Sprite', Image = 'foes/%s.png' % 'bat')")
	u.write("a.scene.json", `{"entities": [{"name": "A", "components": {"Script": {"File": "a.star"}}}]}`)
	u.open("a.scene.json")
	u.keys("F5")
	u.box("foes/bat.png")
	u.click("Pack Them Too")
	u.keys("F8")
	u.click("Keep")
	assertEqual(u, "the project's list", "foes/bat.png", func() string { return strings.Join(running.Editor.Project.Settings.Export.Files, " ") })
	u.keys("F5")
	u.mustNotSee("Pack Them Too")
	u.keys("F8", "ctrl+z")
}

func TestPlayInBrowserServesTheGameAndOpensIt(t *testing.T) {
	u, tools := openGame(t), t.TempDir()
	var module bytes.Buffer
	zipper := gzip.NewWriter(&module)
	worldtest.Must(io.WriteString(zipper, "\x00asm"+archive.Comment))
	u.must(zipper.Close())
	worldtest.Write(t, tools, "web.wasm.gzip", module.String())
	worldtest.Write(t, tools, "wasm_exec.js", "")
	t.Setenv("TILEWRIGHT_RUNTIMES", tools)
	opened := u.replaceBrowser()
	u.click("Game menu", "Play in Browser")
	response := worldtest.Must(http.Get(opened() + archive.FileName))
	defer func() { _ = response.Body.Close() }()
	game := worldtest.Must(io.ReadAll(response.Body))
	worldtest.Equal(t, archive.Read(bytes.NewReader(game), int64(len(game))).Scene, "game/level/level.scene.json")
}
