package cli

import (
	"testing"

	"tilewright/world/editor/worldtest"
)

func TestLevelFlag(t *testing.T) {
	t.Chdir(t.TempDir())
	worldtest.Write(t, ".", "game.ldtk", `{"levels": [{"identifier": "Cave", "pxWid": 8, "pxHei": 8}, {"identifier": "Tower", "pxWid": 8, "pxHei": 8}]}`)
	writeScript(t, "name.star", "print(Editor.Entities[0].Name, Editor.Args)")
	for want, args := range map[string][]string{
		"Cave []\n":             {"script", "name.star", "game.ldtk"},
		"Tower []\n":            {"script", "--level", "Tower", "name.star", "game.ldtk"},
		"World []\n":            {"script", "name.star", "--level=World", "game.ldtk"},
		"Tower [\"--level\"]\n": {"script", "name.star", "game.ldtk", "--level", "tower", "--", "--level"},
		"game.ldtk: no level Towr; did you mean Tower? (it has Cave, Tower, World)\n": {"render", "game.ldtk", "--level", "Towr", "-o", "a.png"},
	} {
		got, _ := printedBy(args...)
		worldtest.Equal(t, got, want)
	}
}
