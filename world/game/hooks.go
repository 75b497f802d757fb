package game

import (
	"reflect"

	"tilewright/world/game/body"
	"tilewright/world/game/chase"
	"tilewright/world/game/combat"
	"tilewright/world/game/conflict"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/effect"
	"tilewright/world/game/fog"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/level"
	"tilewright/world/game/light"
	"tilewright/world/game/line"
	"tilewright/world/game/mapedit"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/movers"
	"tilewright/world/game/rooms"
	"tilewright/world/game/rules"
	"tilewright/world/game/screen"
	"tilewright/world/game/scripting"
	"tilewright/world/game/sequence"
	"tilewright/world/game/sound"
	"tilewright/world/game/tactics"
	"tilewright/world/game/travel"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/scene/transfer"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
)

// Hook is an interface that a component implements to take part in something, such as a step or drawing.
type Hook struct {
	Interface reflect.Type
	// Components are the pointer types of the listed Components that implement it.
	Components []reflect.Type
}

// Hooks lists every hook, with the components that have it. Hooks are found at run time by their methods, so a misspelt
// method would just never be called. Naming the component here turns that into a compile error, and a test keeps
// the list complete. docs/architecture.md says what each hook is for.
func Hooks() []Hook {
	return []Hook{
		// Playing
		hook[play.Starter](new(logic.GameControl), new(logic.Counter), new(logic.Switch), new(conveyor.Conveyor), new(rooms.WallRooms), new(gridmove.GridMovement),
			new(gridmove.GridPatrol), new(mapedit.MapEditor), new(scripting.Script), new(tactics.Tactics), new(tactics.TacticsUnit)),
		hook[play.Resumer](new(screen.Screen), new(sequence.Sequence), new(scripting.Script)),
		hook[play.StateSaver](new(conveyor.Conveyor), new(conveyor.ConveyorPort)),
		hook[play.Updater](new(effect.Tween), new(logic.GameControl), new(play.PlayerSpawner), new(logic.Counter), new(logic.Recipe), new(logic.Switch), new(conveyor.Conveyor),
			new(movers.TopDownMovement), new(movers.Vehicle), new(gridmove.GridMovement), new(gridmove.SelectionControls), new(line.LineTool),
			new(combat.Turret), new(mapedit.MapEditor), new(scripting.Script), new(tactics.Tactics), new(tactics.TacticsUnit), new(line.Placer)),
		hook[play.Sleeper](new(effect.Tween), new(logic.GameControl), new(logic.Counter), new(logic.Recipe), new(logic.Switch), new(scripting.Script)),
		hook[play.Mover](new(conveyor.Conveyor), new(gridmove.GridMovement), new(combat.Turret)),
		hook[play.AfterStepper](new(stage.Camera), new(conveyor.Conveyor), new(fog.Fog), new(fog.Sight)),
		hook[play.StepEnder](new(movers.PlatformerMovement), new(rooms.WallRooms), new(combat.Attack)),
		hook[play.Unpausable](new(sequence.Sequence), new(effect.Tween), new(logic.GameControl)),
		hook[play.MouseTool](new(line.LineTool), new(line.Placer)),
		hook[play.KeyTaker](new(sequence.Sequence), new(screen.Screen), new(screen.DialogueBox)),
		hook[screen.Runner](new(sequence.Sequence), new(logic.GameControl)),
		hook[scene.MessageReceiver](new(sequence.Sequence), new(effect.Tween), new(effect.Particles), new(effect.CameraShake),
			new(screen.Screen),
			new(logic.GameControl), new(logic.Counter), new(logic.Switch), new(scripting.Script), new(combat.Health),
			new(sound.SoundEffect), new(sound.BackgroundMusic), new(sound.VolumeControl)),
		hook[scene.MessageFilter](new(sequence.Sequence), new(effect.Tween), new(effect.Particles), new(effect.CameraShake), new(screen.Screen),
			new(logic.GameControl), new(logic.Counter), new(logic.Switch), new(combat.Health), new(sound.SoundEffect), new(sound.BackgroundMusic), new(sound.VolumeControl)),
		hook[scene.EventHandler](new(scripting.Script)),
		hook[scene.EventObserver](new(sequence.Sequence), new(effect.Tween), new(effect.Particles), new(effect.CameraShake),
			new(sound.SoundEffect), new(sound.BackgroundMusic)),
		hook[scene.HookHandler](new(scripting.Script)),
		hook[sequence.Runner](new(sequence.Sequence), new(scripting.Script)),
		hook[sequence.Caller](new(scripting.Script)),
		hook[logic.Traveler](new(travel.Carried)),
		hook[logic.Sender](new(sequence.Sequence)),
		hook[logic.Outputter](new(logic.Counter), new(logic.Inventory), new(logic.Recipe), new(logic.Switch), new(conveyor.Conveyor),
			new(conveyor.ConveyorPort), new(rooms.WallRooms), new(gridmove.SelectionControls), new(gridmove.TurnTaker), new(combat.Health),
			new(tactics.Tactics),
			new(sound.VolumeControl)),

		// Moving
		hook[body.Driver](new(movers.Patrol), new(movers.PlatformerMovement), new(movers.TopDownMovement), new(movers.Vehicle), new(chase.FreeChaser)),
		hook[body.Flier](new(movers.Vehicle)),
		hook[body.Outliner](new(mapobject.MapObject)),
		hook[gridmove.Pilot](new(gridmove.Chaser), new(gridmove.GridPatrol), new(gridmove.Pushable), new(tactics.TacticsUnit)),
		hook[gridmove.Bumper](new(combat.BumpAttack)),
		hook[gridmove.Performer](new(combat.Turret)),
		hook[rooms.GridMover](new(gridmove.GridMovement)),
		hook[conveyor.BeltLayer](new(line.LineTool)),
		hook[tilemap.CellBlocker](new(conveyor.Conveyor)),

		// Drawing
		hook[stage.Drawer](new(stage.Sprite), new(logic.Text)),
		hook[stage.Measurer](new(logic.Text)),
		hook[stage.MultiDrawer](new(conveyor.Conveyor), new(gridmove.SelectionControls), new(line.LineTool), new(combat.Health),
			new(combat.Turret), new(tactics.Tactics), new(combat.Attack), new(line.Placer)),
		hook[stage.Guider](new(stage.Camera), new(combat.Attack), new(chase.FreeChaser), new(line.Footprint)),
		hook[stage.Blinker](new(combat.Health)),
		hook[stage.OnMapDrawer](new(conveyor.Conveyor)),
		hook[stage.Stander](new(body.Collider), new(gridmove.GridMovement)),
		hook[stage.ViewDrawer](new(mapobject.ImageLayer), new(mapobject.MapObject), new(mapobject.Patch)),
		hook[stage.ChildOrderer](new(mapobject.ObjectLayer)),
		hook[stage.ScreenDrawer](new(screen.Screen), new(screen.DialogueBox)),
		hook[stage.LightSource](new(light.Light)),
		hook[stage.EffectPreviewer](new(effect.Particles)),
		hook[stage.FloorTinter](new(rooms.WallRooms)),
		hook[tilemap.AnimationDriver](new(conveyor.Conveyor)),

		// Editing
		hook[scene.Initializer](new(screen.Label), new(screen.DialogueBox),
			new(tilemap.Tilemap), new(mapobject.ObjectLayer), new(rules.Rules), new(logic.Text), new(conveyor.Conveyor),
			new(conveyor.ConveyorPort), new(rooms.WallRooms), new(gridmove.GridMovement), new(gridmove.SelectionControls), new(fog.Fog),
			new(scripting.Script), new(tactics.Tactics)),
		hook[scene.PrefabFollower](new(rules.Rules)),
		hook[scene.Finisher](new(tilemap.Tilemap), new(mapobject.MapObject), new(rules.Rules), new(logic.Counter),
			new(movers.PlatformerMovement)),
		hook[scene.FieldObserver](new(screen.Screen),
			new(mapobject.MapProperties), new(mapobject.Properties),
			new(tilemap.Tilemap), new(stage.Sprite), new(mapobject.MapObject), new(rules.Rules), new(logic.Counter),
			new(logic.Inventory), new(logic.Switch), new(scripting.Script)),
		hook[scene.FieldDelegator](new(tilemap.Tilemap)),
		hook[scene.MemorySharer](new(tilemap.Tilemap)),
		hook[artfiles.Relinker](new(tilemap.Tilemap)),

		// The Inspector
		hook[scene.ProblemChecker](new(sequence.Sequence), new(effect.Tween), new(effect.Particles), new(effect.CameraShake),
			new(travel.Door), new(screen.Screen), new(screen.Layout), new(screen.Panel), new(screen.Image), new(screen.Bar), new(screen.Label), new(screen.Button), new(screen.DialogueBox),
			new(logic.GameControl), new(mapobject.MapProperties), new(mapobject.Properties),
			new(level.Level), new(tilemap.Tilemap), new(play.PlayerSpawner), new(stage.Camera), new(stage.Sprite), new(body.Collider),
			new(mapobject.ImageLayer), new(mapobject.MapObject), new(mapobject.Patch), new(rules.Rules), new(logic.Counter), new(logic.Inventory),
			new(logic.Recipe), new(logic.Switch), new(logic.Text), new(conveyor.Conveyor), new(conveyor.ConveyorPort), new(rooms.WallRooms),
			new(movers.Patrol), new(movers.PlatformerMovement), new(movers.TopDownMovement), new(movers.Vehicle), new(gridmove.Chaser),
			new(gridmove.GridMovement), new(line.LineTiles), new(line.LineTool), new(line.Placer), new(combat.Turret), new(fog.Sight), new(light.Light),
			new(mapedit.MapEditor), new(scripting.Script), new(tactics.TacticsUnit), new(combat.Attack), new(chase.FreeChaser),
			new(sound.SoundEffect), new(sound.BackgroundMusic)),
		hook[scene.HintProvider](new(travel.Door), new(screen.Bar), new(screen.Label),
			new(conflict.Conflict), new(movers.TopDownMovement), new(line.LineTool), new(conveyor.ConveyorPort), new(line.Placer)),
		hook[scene.FieldHider](new(sequence.Sequence), new(effect.Tween), new(effect.Particles), new(effect.CameraShake),
			new(travel.Door), new(screen.Layout), new(screen.Panel), new(screen.Image), new(screen.Bar), new(screen.Button),
			new(logic.GameControl), new(tilemap.Tilemap), new(stage.Sprite), new(body.Body), new(body.Collider), new(mapobject.MapObject),
			new(mapobject.Patch), new(logic.Counter), new(logic.Switch), new(conveyor.Conveyor), new(conveyor.ConveyorPort), new(movers.Patrol),
			new(movers.Vehicle), new(gridmove.Chaser), new(gridmove.GridMovement), new(line.LineTool), new(line.Placer), new(line.Footprint), new(fog.Sight), new(light.Light),
			new(mapedit.MapEditor), new(combat.Attack), new(combat.Health), new(chase.FreeChaser),
			new(sound.SoundEffect), new(sound.BackgroundMusic), new(scripting.Script)),
		hook[scene.ValueSuggester](new(stage.Sprite), new(travel.Door), new(sequence.Sequence), new(effect.Tween), new(effect.Particles), new(effect.CameraShake),
			new(screen.Screen), new(screen.Bar),
			new(logic.GameControl), new(mapobject.MapObject), new(tilemap.Tilemap), new(body.Collider), new(logic.Counter), new(logic.Switch), new(logic.Text),
			new(conveyor.Conveyor), new(rooms.WallRooms), new(line.Placer), new(gridmove.GridMovement), new(light.Light), new(combat.Attack),
			new(sound.SoundEffect), new(sound.BackgroundMusic), new(sound.VolumeControl)),
		hook[scene.RowCounter](new(conveyor.Conveyor)),

		// A map's cells
		hook[tilemap.Observer](new(rules.Rules), new(mapedit.MapEditor)),
		hook[tilemap.Generator](new(rules.Rules)),
		hook[tilemap.CellShifter](new(stage.Backdrop), new(rules.Rules), new(conveyor.Conveyor), new(rooms.WallRooms), new(gridmove.Chaser),
			new(gridmove.GridMovement), new(gridmove.GridPatrol), new(line.LineTool), new(mapedit.MapEditor), new(tactics.Tactics)),
		hook[tilemap.CellHolder](new(conveyor.Conveyor)),
		hook[tilemap.Enclosure](new(level.Level)),
		hook[tilemap.TileUser](new(conflict.Conflict), new(line.Placer), new(movers.Vehicle), new(mapedit.MapEditor),
			new(sound.SoundEffect), new(sound.BackgroundMusic)),
		hook[tilemap.ValueSource](),
		hook[mapobject.Classes](),
		hook[mapobject.ClassRenamer](new(scripting.Script)),
		hook[mapobject.OffsetKeeper](),

		// Files, the hash, rewinds and the network
		hook[scene.FieldOmitter](new(tilemap.Tilemap)),
		hook[scene.IDIndependent](new(level.Level), new(tilemap.Tilemap), new(mapobject.ImageLayer), new(mapobject.MapObject), new(mapobject.ObjectLayer)),
		hook[scene.DataOnly](new(stage.Backdrop), new(stage.Parallax), new(mapobject.MapProperties), new(mapobject.Properties)),
		hook[play.AutoNumbered](new(mapobject.MapObject)),
		hook[play.Unhashed](new(level.Level), new(play.GameSpeed)),
		hook[play.StateHasher](new(tilemap.Tilemap), new(conveyor.Conveyor), new(conveyor.ConveyorPort), new(rooms.WallRooms),
			new(scripting.Script)),
		hook[play.StateSuspender](new(conveyor.Conveyor)),
		hook[scene.MemoryEstimator](new(mapedit.MapEditor), new(scripting.Script)),
		hook[transfer.StateSerializer](new(tilemap.Tilemap), new(conveyor.Conveyor), new(conveyor.ConveyorPort), new(rooms.WallRooms),
			new(mapedit.MapEditor), new(scripting.Script)),
		hook[transfer.Filter](),
	}
}

func hook[T any](components ...T) Hook {
	h := Hook{Interface: reflect.TypeFor[T]()}
	for _, c := range components {
		h.Components = append(h.Components, reflect.TypeOf(c))
	}
	return h
}
