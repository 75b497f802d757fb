package shell

import (
	"os"
	"testing"

	"tilewright/app/export"
	"tilewright/world/editor/worldtest"
)

func TestExportListsWhatItPackedAndNamesWhatIsMissing(t *testing.T) {
	u := openScene(t, `{"entities": []}`)
	u.write("hero.scene.json", `{"entities": [{"name": "Hero", "components": {"Sprite": {"Image": "hero.png"}}}]}`)
	u.open("hero.scene.json")
	u.keys("ctrl+e", "Return")
	u.box("hero.scene.json: Hero: Sprite: Image: hero.png: no such file")
	u.click("OK")
	if _, err := os.Stat(u.path("hero")); err == nil {
		t.Fatal("a game with a missing image was written")
	}
	worldtest.Image(t, u.dir, "hero.png", 8, 8)
	u.click("Game menu", "Export…")
	u.keys("Return")
	u.box("tilewright.project.json")
	u.click("OK")
	game := export.OpenArchive(u.path("hero"))
	if game == nil {
		t.Fatal("no game was written")
	}
	game.Close()
}
