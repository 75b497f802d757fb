package editor

import (
	"tilewright/world/field"
	"tilewright/world/game/rules"
)

var ruleMembers = []*field.Member{
	field.Method("AddRulesLayer()", "Adds a layer that is dressed by rules as the selected one is painted, and gives its Rules. Painting stays on the selected one."),
}

// AddRulesLayer adds a layer that is dressed from the selected one.
func (a *Art) AddRulesLayer() (*rules.Rules, error) {
	m := a.editor.Tilemap()
	if m == nil {
		return nil, errNoTilemap
	}
	return rules.AddLayer(m)
}
