package shell

import (
	"errors"
	"image"
	"os"
	"os/exec"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
)

func (u user) git(args ...string) {
	u.Helper()
	git := exec.Command("git", append([]string{"-C", u.dir, "-c", "user.name=A", "-c", "user.email=a@example.com"}, args...)...)
	git.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if output, err := git.CombinedOutput(); err != nil {
		u.Fatalf("git %v: %v: %s", args, err, output)
	}
}

func TestSwitchingBranchReloadsAllButUnsavedWork(t *testing.T) {
	u := openScene(t, `{"entities": []}`)
	u.git("init")
	commit := func(branch, tiles string, columns int) {
		u.git("checkout", "-b", branch)
		u.must(errors.Join(os.RemoveAll(u.path("art")), os.MkdirAll(u.path("art"), 0o700)))
		if columns > 0 {
			wt.Image(t, u.path("art"), "sheet.png", 16*columns, 16)
			u.write("art/sheet.tileset.json", `{"tileWidth": 16, "tileHeight": 16}`)
		}
		u.write("sign.prefab.json", `{"name": "Sign", "children": [{"name": "`+branch+`"}]}`)
		u.write("tilewright.project.json", `{"layers": ["`+branch+`"]}`)
		u.write("level.scene.json", `{"entities": [{"name": "Level", "components": {"Tilemap": {"Image": "art/sheet.png", "Tiles": ["`+tiles+`"]}}}, {"prefab": "sign.prefab.json"}]}`)
		u.git("add", "-A")
		u.git("commit", "-m", branch)
	}
	commit("one", "0101", 2)
	commit("bare", "0101", 0)
	commit("two", "2210", 3)
	u.open("level.scene.json")
	switchTo := func(branch, tiles string, columns int, modified bool) {
		t.Helper()
		u.git("checkout", branch)
		u.eventually("branch "+branch, func() bool {
			return inEditor(func() bool {
				ed := running.Editor
				picture, err := ed.Scene.Art.Image(field.Path(u.path("art/sheet.png")))
				return strings.Join(mapNamed("Level").Tiles(), "") == tiles && ed.Scene.Find(branch) != nil && ed.Project.Settings.Layers[0] == branch &&
					(err != nil && columns == 0 || err == nil && picture.Size.X == 16*columns)
			})
		})
		assertEqual(u, "modified", modified, running.Editor.Modified)
	}
	switchTo("one", "0101", 2, false)
	switchTo("two", "2210", 3, false)
	switchTo("bare", "0101", 0, false)
	switchTo("one", "0101", 2, false)
	u.must(inEditor(func() error { return mapNamed("Level").SetTile(image.Point{}, 1, 0) }))
	switchTo("two", "1101", 3, true)
	u.keys("ctrl+s")
	u.click("Cancel")
}
