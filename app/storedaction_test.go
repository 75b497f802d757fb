package app

import (
	"errors"
	"testing"

	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
)

func TestFightsAndPlacersOpenWhole(t *testing.T) {
	ed := openStored(t, "format1e/action", "level.scene.json")
	wt.OK(t, errors.Join(ed.Check()...))
	// No value in the file is its field's default, so one that was not read shows.
	for _, stored := range wt.Must(disk.OS.ReadJSON(ed.Path())).Get("entities").Items {
		e := ed.Scene.Find(stored.Get("name").Text)
		for kind, fields := range stored.Get("components").Members {
			c := wt.Must(e.GetComponent(kind))
			for name := range fields.Members {
				if f := c.Type().Field(name); scene.Value(c, f).Equal(f.Default) {
					t.Errorf("%s: %s.%s was not read", e.Name(), kind, name)
				}
			}
		}
	}
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(10))
}
