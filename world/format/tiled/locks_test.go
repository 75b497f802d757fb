package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"tilewright/world/field"
	"tilewright/world/scene"
)

func TestALockedGroupLocksItsLayers(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", csv("Free", "0,0,0,0")+`<group name="G" locked="1"><group name="H">`+csv("In", "0,0,0,0")+`</group></group>`)).Scene
	locks := func(s *scene.Scene) string { return fmt.Sprint(layer(s, "Free").Locked, layer(s, "In").Locked) }
	f.same("false true", locks(s))
	f.same("1", fmt.Sprint(strings.Count(f.save(s, "same.tmx"), `locked="1"`)))
	f.ok(scene.Set(layer(s, "In"), "Locked", field.BoolOf(false)))
	f.same("false false", locks(f.reopen(s, "unlocked.tmx")))
}
