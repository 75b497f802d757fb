package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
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

func TestObjectAndImageLayersKeepTheirLocks(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", csv("Tiles", "0,0,0,0")+`<group name="G" locked="1"><objectgroup name="Things"/><imagelayer name="Sky"/></group>`)).Scene
	locks := func(s *scene.Scene) string {
		return fmt.Sprint(mapobject.OnLockedLayer(s.Find("Things")), mapobject.OnLockedLayer(s.Find("Sky")))
	}
	f.same("true true", locks(s))
	f.ok(scene.Set(s.Find("Things").Component(mapobject.ObjectLayerType), "Locked", field.BoolOf(false)))
	f.same("false true", locks(f.open("again.tmx", f.save(s, "changed.tmx")).Scene))
}
