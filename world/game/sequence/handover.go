package sequence

import (
	"slices"
	"strings"

	"tilewright/world/game/travel"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// A run must often outlast its entity: a chest hides itself and then says what was in it, and a bed goes to another
// scene and talks on there. The run is then handed over to an entity of its own, which destroys itself when the run ends.

// handOver moves the run to a new entity, and goes on with it there. A loop is not moved, since nothing could ever stop it.
func (p *playback) handOver(carried bool) error {
	if p.next() == nil || p.Loops || p.Aside {
		return nil
	}
	e, err := p.scene.Spawn(strings.TrimSuffix(p.owner.Entity().Name(), handOverSuffix)+handOverSuffix, nil)
	if err != nil {
		return err
	}
	if carried {
		c := e.Attach(travel.CarriedType).(*travel.Carried)
		scene.Modify(c, func() { c.Moves = false })
	}
	newOwner, r := e.Attach(Type).(*Sequence), p.Run
	scene.Modify(newOwner, func() { newOwner.StartsOn, newOwner.Temporary, newOwner.Runs = OnMessage, true, Runs{r} })
	p.drop()
	p.owner = newOwner
	return nil
}

// handOverSuffix ends the name of an entity that was made to finish a run.
const handOverSuffix = " (steps left)"

// outlive keeps the run going if its component is on an entity that is about to go, or inside it.
func (p *playback) outlive(going *scene.Entity) error {
	if !p.owner.Entity().Within(going) {
		return nil
	}
	if p.Loops {
		p.Hid = true
		p.store()
	}
	return p.handOver(isCarried(p.owner.Entity()))
}

// travel hands the run over unless its entity goes to the next scene anyway.
func (p *playback) travel() error {
	if isCarried(p.owner.Entity()) {
		return nil
	}
	return p.handOver(true)
}

func isCarried(e *scene.Entity) bool { return scene.Above[*travel.Carried](e) != nil }

// loading reports whether the game is on its way to another scene.
func loading(g *play.Game) bool {
	return slices.ContainsFunc(g.State().Requests, func(r play.Request) bool { return r.Action == play.Load })
}
