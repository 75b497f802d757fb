package play

import (
	"slices"

	"tilewright/world/project"
)

// ResetBindings gives the built-in actions their first buttons. The project's own actions stay.
func (g *Game) ResetBindings() error {
	now, first := g.project.Settings.Controls, project.DefaultControls()
	if slices.EqualFunc(now[:len(first)], first, func(a, b project.Action) bool { return slices.Equal(a.Bindings, b.Bindings) }) {
		return nil
	}
	return g.setControls(append(first, now[len(first):]...), nil)
}
