package play

import "tilewright/world/scene"

// preview is what Preview has made of the commands so far, so that it runs each only once.
type preview struct {
	trial    scene.Trial
	commands int
}

// EditVersion changes whenever the scene that Stop would keep does. Steps and rewinds leave it alone.
func (g *Game) EditVersion() uint64 {
	if !g.playing {
		return g.scene.Version()
	}
	g.collect()
	return g.editVersion
}

// Preview shows a function the scene as Stop would leave it if it kept the changes made from outside the game.
// The function must not change it. Play then goes on as if nothing had happened.
// It costs about as much as rewinding to the start and coming back.
func (g *Game) Preview(look func()) error {
	if err := g.ready(true); err != nil {
		return err
	}
	g.collect()
	played := [][]scene.Change{g.prelude}
	for _, made := range g.spans[:g.applied] {
		played = append(played, made.changes)
	}
	_, err := g.inside(true, func() error {
		g.scene.Try(&g.preview.trial, played, func() {
			_ = g.applyLasting(g.commands[g.preview.commands:]) // Stop reports those that no longer fit.
			g.preview.commands = len(g.commands)
		}, look)
		return nil
	})
	return err
}

// applyLasting makes the changes that Stop keeps. One that no longer fits must not lose the rest.
func (g *Game) applyLasting(commands []command) (skipped []error) {
	for _, c := range commands {
		if c.Passing {
			continue
		}
		if err := c.Apply(g.scene); err != nil {
			skipped = append(skipped, err)
		}
	}
	return skipped
}

// setCommands replaces the log of commands with one that has the same first few.
func (g *Game) setCommands(commands []command, same int) {
	if same < g.preview.commands {
		g.preview = preview{}
	}
	if lastingIn(g.commands) != lastingIn(commands[:same]) || lastingIn(commands) != lastingIn(commands[:same]) {
		g.editVersion = g.scene.Version()
	}
	g.commands = commands
}
