package reference

import "strings"

// topics lists the pages of the manual, each with the classes that it explains.
var topics = []struct{ title, page, classes string }{
	{"Painting", "painting.md", "Art SceneView Tilemap TileTurn TileTurns SortGroup"},
	{"Brushes", "brushes.md#the-number-keys", "SavedBrushes"},
	{"Layer types", "shapes.md#layer-types", "Fog Sight"},
	{"Rules", "rules.md", "Rules Rule"},
	{"Tilesets", "tilesets.md", "Tileset CellValues"},
	{"Griff", "griff.md", "Griff"},
	{"Objects", "objects.md", "Backdrop ImageLayer MapObject MapProperties ObjectLayer Parallax Properties"},
	{"The panels", "panels.md", "Create Editor Tab"},
	{"Shortcuts", "shortcuts.md", "Window"},
	{"Play", "play.md", "Camera Game GameSpeed Input Sprite Time"},
	{"Switches, counters and text", "logic.md", "Counter Inventory Recipe Switch Text"},
	{"Collision", "collision.md", "Collider Physics"},
	{"Free movement", "movement.md", "Body Patrol PlatformerMovement TopDownMovement Vehicle"},
	{"Grid movers", "grid-movers.md", "BumpAttack Chaser GridMovement GridPatrol Health Pushable SelectionControls Tactics TacticsUnit TurnTaker Turret"},
	{"Rooms", "rooms.md", "WallRoom WallRooms"},
	{"Lights", "lights.md", "AmbientLight Light"},
	{"Conveyors", "conveyors.md", "Conveyor ConveyorCellKind ConveyorPort"},
	{"Lines", "lines.md", "LineDrag LineJoin LineTiles LineTool"},
	{"The in-game map editor", "map-editor.md", "MapEditor"},
	{"Network games", "network.md", "Network Owner PlayerSpawner"},
	{"Exporting", "shipping.md", "Export"},
	{"Tiled maps", "files.md#tiled-maps", "TiledData WorldMap"},
	{"LDtk", "ldtk.md", "Patch"},
	{"Scripts", "scripts.md", "Entity Event Functions Math Random Script"},
	{"The Profiler", "profiler.md", "Profiler"},
}

// topicOf is a paragraph that links to the page on a class, if there is one.
func topicOf(class string) string {
	for _, t := range topics {
		if strings.Contains(" "+t.classes+" ", " "+class+" ") {
			return "\nSee [" + t.title + "](" + t.page + ").\n"
		}
	}
	return ""
}
