// Package reference writes the registry as Markdown, for the docs and for agents.
package reference

import (
	"fmt"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// section is a heading of the reference, with the classes under it.
type section struct {
	title   string
	classes []*field.Class
}

func sections() []section {
	globals, components, others := section{"Globals", []*field.Class{scripting.Functions}}, section{title: "Components"}, section{title: "Other types"}
	for _, c := range field.Classes() {
		switch {
		case c == scripting.Functions:
		case componentOf(c) != nil:
			components.classes = append(components.classes, c)
		case c.Global() != nil, c.Options() != nil:
			globals.classes = append(globals.classes, c)
		default:
			others.classes = append(others.classes, c)
		}
	}
	return []section{globals, components, others}
}

func componentOf(c *field.Class) *scene.Type {
	if at := slices.IndexFunc(scene.Types(), func(t *scene.Type) bool { return t.Class == c }); at >= 0 {
		return scene.Types()[at]
	}
	return nil
}

// Markdown is the whole reference.
func Markdown() string {
	page := "# Reference\n\nEvery name that [scripts](scripts.md) and [agents](agents.md) can use. Fields have the same names in scene files.\n" +
		"Each section links to the page on its topic, which has the script samples.\n" +
		"`tilewright reference > docs/reference.md` writes this page from the registry.\n\n"
	for _, s := range sections() {
		var links []string
		for _, c := range s.classes {
			links = append(links, fmt.Sprintf("[%s](#%s)", c.Name, strings.ToLower(c.Name)))
		}
		page += fmt.Sprintf("- **%s:** %s\n", s.title, strings.Join(links, ", "))
	}
	for _, s := range sections() {
		page += "\n## " + s.title + "\n"
		for _, c := range s.classes {
			page += "\n" + summary(c) + topicLink(c.Name) + contents(c)
		}
	}
	return page
}

// Overview lists every class with its help and the names in it.
func Overview() string {
	var page strings.Builder
	for _, s := range sections() {
		fmt.Fprintf(&page, "## %s\n\n", s.title)
		for _, c := range s.classes {
			names := c.Names()[:len(c.Fields)]
			for _, m := range c.Members {
				names = append(names, m.Signature())
			}
			fmt.Fprintf(&page, "- **%s**: %s %s\n", c.Name, c.Help, strings.Join(append(names, c.Options()...), ", "))
		}
		page.WriteString("\n")
	}
	return page.String()
}

// Class describes one class in Markdown.
func Class(c *field.Class) string { return summary(c) + contents(c) }

func summary(c *field.Class) string {
	page := "### " + c.Name + "\n\n" + c.Help
	if scripting.EditorOnly(c) {
		page += " For editor scripts and agents only."
	}
	if t := componentOf(c); t != nil && len(t.Needs) > 0 {
		page += " It brings: " + strings.Join(t.Needs, ", ") + "."
	}
	return page + "\n"
}

// contents lists a class's options, fields and members in tables.
func contents(c *field.Class) (page string) {
	if options := c.Options(); options != nil {
		page = "\nValues: `" + strings.Join(options, "`, `") + "`.\n"
	}
	var fields, members string
	for _, f := range c.Fields {
		if !f.Hidden || !f.ReadOnly || f.Scripted() { // The rest is a component's own bookkeeping.
			fields += row("`"+f.Name+"`", Takes(f), defaultOf(f), f.Help)
		}
	}
	for _, m := range c.Members {
		help := m.Help
		if m.Params == nil && !scripting.Assignable(c, m.Name) {
			help += " Read only."
		}
		members += row("`"+m.Signature()+"`", help)
	}
	return page + table(fields, "Field", "Takes", "Default", "Meaning") + table(members, "Member", "Meaning")
}

// Takes says in words what values a field has.
func Takes(f *field.Field) string {
	takes := strings.TrimSpace(string(f.Kind) + " " + f.Range())
	if f.Options != nil {
		takes = strings.Join(f.Options, ", ")
	}
	if f.ReadOnly && !f.Scripted() {
		takes += "; read only"
	}
	return takes
}

func defaultOf(f *field.Field) string {
	text := strings.Join(strings.Fields(string(disk.FormatJSON(f.Default))), " ")
	if slices.Contains([]string{"null", `""`, "[]"}, text) {
		return ""
	}
	return "`" + text + "`"
}

var cellEscapes = strings.NewReplacer("|", `\|`, "<", "&lt;", "\n", " ")

func row(cells ...string) string {
	for i := range cells {
		cells[i] = cellEscapes.Replace(cells[i])
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func table(rows string, headings ...string) string {
	if rows == "" {
		return ""
	}
	return "\n" + row(headings...) + strings.Repeat("|---", len(headings)) + "|\n" + rows
}

// topic is a page of the manual, with the classes that it explains.
type topic struct{ title, page, classes string }

var topics = []topic{
	{"Painting", "painting.md", "Art SceneView Tilemap TileTurn TileTurns SortGroup"},
	{"Brushes", "brushes.md#the-number-keys", "SavedBrushes"},
	{"Layer types", "shapes.md#layer-types", "Fog Sight"},
	{"Rules", "rules.md", "Rules Rule"},
	{"Tilesets", "tilesets.md", "Tileset CellValues"},
	{"Griff", "griff.md", "Griff"},
	{"Objects", "objects.md", "Backdrop FoundObject ImageLayer MapObject MapProperties ObjectLayer Objects Parallax Properties"},
	{"Types", "types.md", "Project"},
	{"Worlds", "worlds.md", "Level World"},
	{"Working with git", "git.md", "Conflict"},
	{"The panels", "panels.md", "Create Editor Tab"},
	{"Shortcuts", "shortcuts.md", "Window"},
	{"Play", "play.md", "Camera Game GameSpeed Input Sprite Time"},
	{"Scenes and saved games", "scenes.md", "Carried Door GameControl"},
	{"Switches, counters and text", "logic.md", "Counter Inventory Recipe Switch Text"},
	{"Sound", "sound.md", "BackgroundMusic Music Sound SoundEffect SoundMix VolumeControl"},
	{"Screens", "screens.md", "Bar Button DialogueBox Image Label Layout Panel Screen"},
	{"Sequences", "sequences.md", "Sequence"},
	{"Collision", "collision.md", "Collider Physics"},
	{"Free movement", "movement.md", "Body Patrol PlatformerMovement TopDownMovement Vehicle"},
	{"Grid movers", "grid-movers.md", "BumpAttack Chaser GridMovement GridPatrol Pushable SelectionControls Tactics TacticsUnit TurnTaker Turret"},
	{"Fights", "fights.md", "Attack FreeChaser Health"},
	{"Rooms", "rooms.md", "RoomDoor WallRoom WallRooms"},
	{"Effects", "effects.md", "CameraShake Particles Tween"},
	{"Lights", "lights.md", "AmbientLight Light"},
	{"Conveyors", "conveyors.md", "Conveyor ConveyorCellKind ConveyorPort"},
	{"Lines", "lines.md", "LineDrag LineJoin LineTiles LineTool"},
	{"Placing buildings", "placing.md", "Footprint Placer"},
	{"The in-game map editor", "map-editor.md", "MapEditor"},
	{"Network games", "network.md", "Network Owner PlayerSpawner"},
	{"Exporting", "shipping.md", "Export"},
	{"Tiled maps", "tiled.md", "TiledData WorldMap"},
	{"LDtk", "ldtk.md", "Patch"},
	{"Scripts", "scripts.md", "Entity Event Functions Math Random Script"},
	{"The Profiler", "profiler.md", "Profiler"},
}

// topicOf returns the topic that explains a class, if there is one.
func topicOf(class string) (topic, bool) {
	for _, t := range topics {
		if slices.Contains(strings.Fields(t.classes), class) {
			return t, true
		}
	}
	return topic{}, false
}

// topicLink is a paragraph that links to the page on a class, if there is one.
func topicLink(class string) string {
	if t, found := topicOf(class); found {
		return "\nSee [" + t.title + "](" + t.page + ").\n"
	}
	return ""
}

// PageOf returns the name of the file in docs that explains a class, or "" if there is none.
func PageOf(class string) string {
	t, _ := topicOf(class)
	page, _, _ := strings.Cut(t.page, "#")
	return page
}
