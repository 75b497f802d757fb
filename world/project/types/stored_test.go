package types_test

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/project/types"
)

func TestTheSettingsOfAClassMayComeInAnyOrder(t *testing.T) {
	const fields, optional = `"fields": ["hp: int = 1"]`, `"optional": ["hp"]`
	for _, settings := range []string{fields + "," + optional, optional + "," + fields} {
		set := wt.Must(types.Decode(wt.JSON(`{"classes": [{"name": "Guard", `+settings+`}]}`), field.Context{}))
		wt.Equal(t, set.Classes[0].Fields[0].Optional, true)
	}
}
