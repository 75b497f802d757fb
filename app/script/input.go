package script

import "tilewright/world/play"

// input is what Input means here: in a scene's script, its entity's owner's.
func (e *env) input() *play.Input {
	if e.host != nil && e.host.running != nil {
		return e.game().InputOf(e.host.running.Entity())
	}
	return &e.game().Input
}
