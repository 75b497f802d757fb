package bindings

import (
	"testing"

	"tilewright/app/script"
	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/project"
)

func TestTheGlobalsFollowTheTabInFront(t *testing.T) {
	ed := wt.Open(t, `{"name": "A"}`)
	wt.OK(t, script.NewSession(ed, "Test").Run(t.Context(), `
network, export = Network, Export
network.Delay = 7
first = export.Files()
Editor.NewTab()
got = [network.Delay, export.Files()[0], first == export.Files()]
Editor.ShowTab(0)
if got + [network.Delay] != [3, "game.scene.json", False, 7]:
    fail(got)
`))
}

func TestExportSettingsAreCheckedUndoneAndSaved(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "foes/bat.png", 8, 8)
	wt.Write(t, dir, "a.star", "def Start(self): self.Entity.AddComponent('Sprite', Image = 'foes/%s.png' % 'bat')")
	ed := wt.OpenIn(t, dir, `{"name": "A", "components": {"Script": {"File": "a.star"}}}`)
	run := func(source string) error {
		return script.NewSession(ed, "Test").RunFile(t.Context(), string(wt.Write(t, dir, "test.star", source)))
	}
	wt.OK(t, run(`
Game.Start()
Game.Stop()
Export.Listed += Export.Unlisted()
if (Export.Listed, Export.Unlisted()) != (["foes/bat.png"], []): fail(Export.Listed)
Editor.Undo()
if Export.Listed or "foes/bat.png" in Export.Files(): fail(Export.Listed)
Export.Target, Export.Title, Export.Icon, Export.WindowSize = "Web", " Bat\n Cave ", "foes/bat.png", "1280 × 720"
Export.Listed = ["foes\\", "", "./foes"]
Editor.Save()`))
	for source, want := range map[string]string{
		`Export.Target = "Amiga"`: "linux, windows, macos or web", `Export.WindowSize = "9x9"`: "from 64 to 16384",
		`Export.Icon = "a.star"`: "a.star", `Export.Listed = ["../x"]`: "outside the project folder",
	} {
		wt.Fails(t, run(source), want)
	}
	wt.Equal(t, wt.Must(project.Open(disk.OS, dir)).Settings.Export,
		project.GameExport{Target: project.Web, Title: "Bat Cave", Icon: "foes/bat.png", WindowSize: project.WindowSize{X: 1280, Y: 720}, Files: []string{"foes"}})
}
