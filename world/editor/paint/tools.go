package paint

import (
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
)

// tools lists every tool. The names that scripts use, the actions with their shortcuts,
// and the tools that players get in the in-game editor all come from this list. To add a tool, write its handler
// in a new file and add a line at the end. A line in a palette's toolIcons gives it a button and a menu item.
var tools = []toolInfo{
	Select:    {"Select", "V", onEntities, newSelectTool, "Selects and moves things."},
	Brush:     {"Brush", "B", paintsCells, newBrushTool, "Paints the cells that you drag over."},
	Rectangle: {"Rectangle", "R", paintsCells, newRectangleTool, "Fills the box that you drag out."},
	Fill:      {"Fill", "G", paintsCells, newFillTool, "Fills an area of connected cells that have the same tile."},
	Line:      {"Line", "L", paintsCells, newLineTool, "Draws a line that can bend once. Each tile is turned to follow the line."},
	Ellipse:   {"Ellipse", "O", paintsCells, newEllipseTool, "Fills the ellipse that you drag out."},
	BoxSelect: {"BoxSelect", "S", selectsCells, newBoxSelectTool, "Selects the cells that you drag over. Shift adds and Ctrl subtracts; drag the selection to move it."},
	Wand:      {"Wand", "W", selectsCells, newWandTool, "Selects an area of connected cells that have the same tile. Shift adds and Ctrl subtracts."},
	SameTile:  {"SameTile", "Shift+W", selectsCells, newSameTileTool, "Selects every cell of the layer that holds the tile that you click. Shift adds and Ctrl subtracts."},

	PlaceObject:   {"PlaceObject", "A", onObjects, newPlaceTool, "Places the class or prefab that is picked in the palette. Shift+click deletes an object."},
	DrawRectangle: {"DrawRectangle", "Alt+R", onObjects, newBoxTool(mapobject.Rectangle), "Drag out a rectangle object."},
	DrawEllipse:   {"DrawEllipse", "Alt+O", onObjects, newBoxTool(mapobject.Ellipse), "Drag out an ellipse object."},
	DrawPoint:     {"DrawPoint", "I", onObjects, newBoxTool(mapobject.Point), "Click to place a point object."},
	DrawPolygon:   {"DrawPolygon", "Alt+P", onObjects, newPathTool(mapobject.Polygon), "Draws a polygon. Click each corner, then click the first corner again to finish."},
	DrawPolyline:  {"DrawPolyline", "Alt+L", onObjects, newPathTool(mapobject.Polyline), "Draws a line through several points. Click each point, and double-click the last."},
	DrawText:      {"DrawText", "T", onObjects, newBoxTool(mapobject.Text), "Click or drag out a box, and type."},
	Link:          {"Link", "C", onObjects, newLinkTool, "Click an object, and then the target to link it to."},

	Height: {"Height", "U", shapesGround, newHeightTool, "On an isometric map, raises the cells that you drag over, or all the selected cells, by one step. Hold Shift to lower them."},
	Ramp:   {"Ramp", "Shift+U", shapesGround, newRampTool, "Click a cell to make it a ramp up to the higher ground next to it. Click again to turn the ramp, or Shift+click to remove it."},
}

// Tool is an index into the list of tools.
type Tool uint8

// These are the tools that other code refers to by name. A new tool needs no constant.
const (
	Select Tool = iota
	Brush
	Rectangle
	Fill
	Line
	Ellipse
	BoxSelect
	Wand
	SameTile
	PlaceObject
	DrawRectangle
	DrawEllipse
	DrawPoint
	DrawPolygon
	DrawPolyline
	DrawText
	Link
	Height
	Ramp
)

type toolInfo struct {
	name, shortcut string
	kind           toolKind
	newHandler     func(*Painter) handler
	help           string
}

// toolKind says what a tool works on.
type toolKind uint8

const (
	onEntities toolKind = iota
	onObjects
	paintsCells
	selectsCells
	shapesGround
)

// handler is the code of one tool. The Painter makes a new handler after each drag, so a handler's fields are the
// state of one drag and never need resetting. A tool embeds cellTool or entityTool, which have defaults for most of
// these methods.
type handler interface {
	// press is called when the button goes down. If it starts a drag, move and then release or cancel follow.
	press(at Pointer) (dragging bool, err error)
	// move is called during a drag, and once more just before release.
	move(at Pointer) error
	release(at Pointer) error
	// cancel takes back what the drag has changed so far.
	cancel()
	// preview shows what the tool would do, or returns nil. It is called every frame, in a drag or not.
	preview(at Pointer) *Preview
	// slow says whether the next press, or in a drag the release, may take long enough to need a progress bar.
	slow(at Pointer) bool
}

// Tools returns every tool.
func Tools() (all []Tool) {
	for i := range tools {
		all = append(all, Tool(i))
	}
	return all
}

// Options implements field.Chooser.
func (Tool) Options() (names []string) {
	for _, tool := range tools {
		names = append(names, tool.name)
	}
	return names
}

func (t Tool) String() string { return tools[t].name }

// Title is the tool's name in menus.
func (t Tool) Title() string { return field.Label(t.String()) }

// Shortcut is the key that chooses the tool, unless the user has changed it.
func (t Tool) Shortcut() string { return tools[t].shortcut }

// Help is the tool's tooltip.
func (t Tool) Help() string { return tools[t].help }

// OnCells says whether the tool works on a map's cells, and not on entities.
func (t Tool) OnCells() bool { return t.PaintsCells() || t.SelectsCells() || t.ShapesGround() }

// OnObjects says whether the tool makes or links objects.
func (t Tool) OnObjects() bool { return tools[t].kind == onObjects }

// PaintsCells says whether the tool lays the brush on a map.
func (t Tool) PaintsCells() bool { return tools[t].kind == paintsCells }

// SelectsCells says whether the tool changes which cells are selected.
func (t Tool) SelectsCells() bool { return tools[t].kind == selectsCells }

// ShapesGround says whether the tool changes the height of an isometric map.
func (t Tool) ShapesGround() bool { return tools[t].kind == shapesGround }
