package play

// System moves many components together, as bodies that collide must be. It runs after the Movers.
type System interface {
	// Start runs once, after the Starters.
	Start(g *Game)
	Step(g *Game) error
}

type namedSystem struct {
	System
	name string
}

var systems []namedSystem

// AddSystem must be called when the package loads. The name is for the Profiler.
func AddSystem(name string, s System) System {
	systems = append(systems, namedSystem{s, name})
	return s
}
