package pack

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func TestAnExportKeepsFramesAndTagsButNoNames(t *testing.T) {
	dir := t.TempDir()
	worldtest.OK(t, os.CopyFS(dir, os.DirFS("../../testdata/format1e/effects")))
	ed := open(t, filepath.Join(dir, "show.scene.json"))
	game, p := shipped(t, ed)
	for name, file := range p.entries {
		if bytes.Contains(file.data, []byte("Private")) {
			t.Errorf("%s holds the name of a layer or a frame", name)
		}
	}
	for _, name := range []string{"Slime", "Spinner"} {
		got, want := scene.Get[*stage.Sprite](game.Scene().Find(name)).Sheet(), worldtest.On[*stage.Sprite](ed, name).Sheet()
		worldtest.Equal(t, len(got.Tags), 3)
		for i, tag := range want.Tags {
			worldtest.Equal(t, got.Tags[i].Cycle, tag.Cycle)
			worldtest.Equal(t, got.Tags[i].Count, tag.Count)
		}
		for i, frame := range want.Tiles {
			worldtest.Equal(t, got.Tile(i).Row(12), frame.Row(12))
		}
	}
}
