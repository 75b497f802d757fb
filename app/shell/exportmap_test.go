package shell

import (
	"os"
	"strings"
	"testing"
)

func TestExportMapWritesNowAndOnEverySaveUntilStopped(t *testing.T) {
	u := openScene(t, `{"entities": []}`)
	u.write("cave.scene.json", `{"entities": [{"name": "Level", "components": {"Tilemap": {"Tiles": ["01"]}}}]}`)
	u.open("cave.scene.json")
	u.click("File menu", "Export Map…", "Writes a .lua file.", everySaveHelp)
	u.keys("Return", "Return")
	if !strings.Contains(u.read("cave.lua"), "1,2") {
		t.Fatal(u.read("cave.lua"))
	}
	u.must(os.Remove(u.path("cave.lua")))
	u.keys("ctrl+s")
	u.read("cave.lua")
	u.keys("ctrl+shift+e")
	u.click("Stops exporting to this file. The file is not deleted.", "Cancel")
	u.must(os.Remove(u.path("cave.lua")))
	u.keys("ctrl+s")
	if _, err := os.Stat(u.path("cave.lua")); err == nil {
		t.Fatal("a save still exports")
	}
}
