package play

// System moves many components together, as bodies that collide must be. It runs after the Movers.
type System interface {
	// Start runs once, after the Starters.
	Start(g *Game)
	Step(g *Game) error
}

var systems []System

// AddSystem must be called when the package loads.
func AddSystem(s System) System {
	systems = append(systems, s)
	return s
}
