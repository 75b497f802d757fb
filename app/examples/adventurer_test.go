package examples

import (
	"slices"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/combat"
	"tilewright/world/game/screen"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// adventurer plays the adventure as a player does: it looks at the game, and changes it only by holding actions.
type adventurer struct {
	*testing.T
	game *play.Game
	// echo, if set, is told of all that is held.
	echo func(steps int, actions []string)
}

func (a adventurer) find(name string) *scene.Entity { return a.game.Scene().Find(name) }
func (a adventurer) at() fixed.Vec                  { return a.find("Hero").Position() }
func (a adventurer) health() *combat.Health         { return scene.Get[*combat.Health](a.find("Hero")) }
func (a adventurer) has(item string) bool {
	return scene.Get[*logic.Inventory](a.find("Hero")).Count(item) > 0
}

func (a adventurer) isOn(name string) bool { return a.find(name) != nil && a.find(name).Active() }

func (a adventurer) isOpen(name string) bool { return scene.Get[*screen.Screen](a.find(name)).Open }

// said is what the dialogue box shows.
func (a adventurer) said() string {
	if box := scene.Get[*screen.DialogueBox](a.find("Dialogue Box")); box != nil && box.Showing {
		return box.Text
	}
	return ""
}

func (a adventurer) hold(steps int, actions ...string) {
	a.Helper()
	wt.OK(a, a.game.Hold(actions...))
	wt.OK(a, a.game.Step(steps))
	if a.echo != nil {
		a.echo(steps, actions)
	}
}

func (a adventurer) press(actions ...string) {
	a.Helper()
	for _, action := range actions {
		a.hold(2, action)
		a.hold(4)
	}
}

// until does something again and again, for at most a minute of the game, until it has had an effect.
func (a adventurer) until(what string, done func() bool, do func()) {
	a.Helper()
	for end := a.game.Scene().Steps + 60*play.StepsPerSecond; !done(); do() {
		if a.game.Scene().Steps > end {
			a.Fatalf("no %s: the hero is at %v in %s with %d health, reading %q", what, a.at(), a.game.ScenePath(), a.health().Current(), a.said())
		}
	}
}

// read waits for words, and goes through them until the box closes. Each question gets the next answer, counted from 0.
func (a adventurer) read(answers ...int) {
	a.Helper()
	a.until("words", func() bool { return a.said() != "" }, func() { a.hold(1) })
	a.until("end to the words", func() bool { return a.said() == "" }, func() {
		a.hold(2 * len(a.said()))
		if len(scene.Get[*screen.DialogueBox](a.find("Dialogue Box")).Choices) > 0 {
			a.press(slices.Repeat([]string{"Down"}, answers[0])...)
			answers = answers[1:]
		}
		a.press("Use")
	})
}

// toward lists the keys that lead along a way, with some slack on each axis.
func toward(way fixed.Vec, slack fixed.Num) (keys []string) {
	for i, key := range []string{"Left", "Right", "Down", "Up"} {
		if []fixed.Num{-way.X, way.X, -way.Y, way.Y}[i] > slack {
			keys = append(keys, key)
		}
	}
	return keys
}

// nearestFoe is the way to the nearest thing that can be hit, within a distance. With harmful, bushes and pots do not count.
func (a adventurer) nearestFoe(within fixed.Num, harmful bool) (way fixed.Vec, found bool) {
	for _, h := range scene.All[*combat.Health](a.game.Scene()) {
		gap := h.Entity().Position().Sub(a.at())
		if h != a.health() && gap.Length() < within && (!harmful || scene.Get[*combat.Attack](h.Entity()) != nil) {
			way, within, found = gap, gap.Length(), true
		}
	}
	return way, found
}

// stepToward walks a way for a moment, unless something is near enough to swing at.
func (a adventurer) stepToward(way fixed.Vec) {
	a.Helper()
	foe, near := a.nearestFoe(fixed.One*7/4, true)
	if !near {
		foe, near = a.nearestFoe(fixed.One*5/4, false)
	}
	if !near || !a.has("Sword") {
		a.hold(1, toward(way, fixed.One/16)...)
		return
	}
	a.hold(1, append(toward(foe, foe.Length()/3), "Attack")...)
	a.hold(1)
	if king := a.find("Bone King"); king != nil && king.Position().Sub(a.at()).Length() < 2*fixed.One {
		a.hold(10, toward(a.at().Sub(king.Position()), fixed.One/4)...) // He hits back at whoever stays close.
	}
}

// walk goes through some points, given as x and y in turn.
func (a adventurer) walk(points ...float64) {
	a.Helper()
	for point := range slices.Chunk(points, 2) {
		way := func() fixed.Vec { return fixed.V(point[0], point[1]).Sub(a.at()) }
		a.until("arrival", func() bool { return way().Length() < fixed.One/8 }, func() { a.stepToward(way()) })
	}
}

// push walks one way until something has happened.
func (a adventurer) push(key, what string, done func() bool) {
	a.Helper()
	a.until(what, done, func() { a.hold(1, key) })
}

func (a adventurer) enter(key, file string) {
	a.Helper()
	a.push(key, file, func() bool { return a.game.ScenePath() == file+".scene.json" })
	a.hold(30)
}

func (a adventurer) use(key string) {
	a.Helper()
	a.hold(20, key)
	a.press("Use")
}

// fightUntil goes after the nearest enemy until an entity is on, or has been picked up.
func (a adventurer) fightUntil(reward string) {
	a.Helper()
	a.until(reward, func() bool { return a.isOn(reward) || a.has(reward) }, func() {
		way, _ := a.nearestFoe(9*fixed.One, true)
		a.stepToward(way)
	})
}
