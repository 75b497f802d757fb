package bindings

import (
	"testing"

	"tilewright/app/script"
	wt "tilewright/world/editor/worldtest"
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
