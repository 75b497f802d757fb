package app

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestStoredScriptFieldsOpenWhole(t *testing.T) {
	ed := openStored(t, "format1e/scripts", "level.scene.json")
	wt.OK(t, ed.Game.Start())
	wt.Equal(t, ed.Log.Lines[0].Text, "6.5 3 Hero [1, 2, 3]")
}
