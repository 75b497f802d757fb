// Package game puts the features together. Each folder under it is one feature, and this package has the
// three lists that say how they are wired: Components, Systems and Hooks. New makes a game that runs them.
package game

import (
	"tilewright/world/game/body"
	"tilewright/world/game/brush"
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
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// Components lists what an entity can hold, a feature to a line. Being here is what lets a component be added in
// the Inspector, saved, undone, rewound, and reached from scripts and agents.
var Components = []*scene.Type{
	tilemap.Type, tilemap.CellValuesType,
	stage.CameraType, stage.ParallaxType, stage.BackdropType, stage.SpriteType, stage.SortGroupType, stage.AmbientLightType,
	play.OwnerType, play.PlayerSpawnerType, play.GameSpeedType,
	logic.CounterType, logic.GameControlType, logic.InventoryType, logic.RecipeType, logic.SwitchType, logic.TextType,
	body.BodyType, body.ColliderType,
	chase.Type,
	combat.AttackType, combat.BumpAttackType, combat.HealthType, combat.TurretType,
	conflict.Type,
	conveyor.Type, conveyor.ConveyorPortType,
	effect.TweenType, effect.ParticlesType, effect.CameraShakeType,
	fog.SightType, fog.FogType,
	gridmove.ChaserType, gridmove.Type, gridmove.GridPatrolType, gridmove.SelectionControlsType, gridmove.PushableType, gridmove.TurnTakerType,
	level.Type,
	light.LightType,
	line.FootprintType, line.LineTilesType, line.LineToolType, line.PlacerType,
	mapedit.Type,
	mapobject.ObjectLayerType, mapobject.ImageLayerType, mapobject.Type, mapobject.PatchType, mapobject.PropertiesType, mapobject.MapPropertiesType,
	movers.PatrolType, movers.PlatformerMovementType, movers.TopDownMovementType, movers.VehicleType,
	rooms.WallRoomsType,
	rules.Type,
	screen.ScreenType, screen.LayoutType, screen.PanelType, screen.ImageType, screen.BarType, screen.LabelType, screen.ButtonType, screen.DialogueBoxType,
	scripting.Type,
	sequence.Type,
	sound.SoundEffectType, sound.BackgroundMusicType, sound.SoundMixType, sound.VolumeControlType,
	tactics.TacticsType, tactics.TacticsUnitType,
	travel.CarriedType, travel.DoorType,
	brush.SavedBrushesType,
}
