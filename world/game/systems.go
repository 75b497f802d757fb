package game

import (
	"tilewright/world/game/body"
	"tilewright/world/game/chase"
	"tilewright/world/game/effect"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/screen"
	"tilewright/world/game/sequence"
	"tilewright/world/game/sound"
	"tilewright/world/game/travel"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// Systems is one step of a game, from top to bottom. The order decides play: changing it changes every game's hash.
var Systems = []play.System{
	sound.StartSystem,         // When a scene begins, so does its music.
	mapobject.ClassSystem,     // When play begins, objects get the behavior of their classes.
	screen.System,             // Menus, buttons and the dialogue box take the input that was meant for them.
	play.UpdateSystem,         // Components decide what to do: scripts, drivers of movers, tools and machines.
	play.MoveSystem,           // Grid movers glide, and belts carry their items.
	chase.System,              // Free chasers look for their targets, and choose where to head.
	body.System,               // Bodies are steered, move and collide, and triggers notice them.
	gridmove.ChaserPathSystem, // Chasers' paths are worked out ahead.
	gridmove.TurnSystem,       // The turn passes on, now that every mover has moved.
	sequence.System,           // Sequences start on Use or touch, and play their steps. So do scripts that wait.
	play.AfterStepSystem,      // Cameras, fog and maps that line up follow where everything ended up.
	play.EndStepSystem,        // Components tell others what the step came to.
	effect.System,             // New entities play their effects, and streams of particles flow.
	sound.System,              // New entities and steps onto tiles make their sounds.
	travel.System,             // Doors open, and the game changes scene, saves or quits.
}

// New makes a game of a scene that runs the Systems. It has not started.
func New(s *scene.Scene, p *project.Project) *play.Game { return play.New(s, p, Systems) }
