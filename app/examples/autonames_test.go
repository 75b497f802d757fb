package examples_test

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestTheHashLeavesOutTheAutoNameOfAnObjectThatAFieldRefersTo(t *testing.T) {
	hash := func(name string) uint64 {
		return wt.Open(t, `{"name": "`+name+`", "components": {"MapObject": {}}}, {"name": "Eye", "components": {"Camera": {"Follow": "`+name+`"}}}`).Game.Hash()
	}
	wt.Equal(t, hash("Sign #3 2"), hash("Sign #6"))
}
