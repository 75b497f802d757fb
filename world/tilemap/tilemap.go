package tilemap

import (
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/layout"
	"tilewright/world/tilemap/relief"
	"tilewright/world/tilemap/sparse"
	"tilewright/world/tilemap/tilesets"
)

// Tilemap is a map or, with no Image and inside a map, one of that map's layers.
type Tilemap struct {
	scene.Base

	Image             field.Path     `group:"Tileset" files:"images" help:"The image of the map's first tileset. A tilemap that is inside another and has no image is a layer of that map."`
	Columns           int            `group:"Tileset" is:"shared" min:"0" max:"4096" step:"0.1" zero:"From tileset file" help:"The number of tiles across the image. If this is 0, the number comes from the image's tileset file."`
	Rows              int            `group:"Tileset" is:"shared" min:"0" max:"4096" step:"0.1" zero:"From tileset file" help:"The number of tiles down the image. If this is 0, the number comes from the image's tileset file."`
	MoreTilesets      tilesets.Refs  `group:"Tileset" is:"shared" help:"More tilesets, one per line, such as props.png 4x4. Each one's tile numbers start at the next multiple of 100."`
	PlaceholderColors []field.Color  `group:"Tileset" is:"shared" help:"The colors that tiles are drawn in when there is no image. Tile 0 uses the first color, tile 1 the second, and the list repeats."`
	PlaceholderGrid   bool           `group:"Tileset" is:"shared" help:"Draws a thin line round each placeholder tile."`
	TileNames         tilesets.Names `group:"Tileset" is:"shared" help:"Names for tiles or plain values, one per line, such as 1 Wall."`
	AutoTiles         tile.List      `group:"Tileset" is:"shared" help:"Ranges of tiles that join up with their neighbors as you paint. Give 16 tiles, such as 16-31 or just 16, or 47 tiles for a blob autotile that also joins at corners."`
	AnimatedTiles     tile.Runs      `group:"Tileset" is:"shared" help:"Ranges of tiles that play as animations, with their speed. For example, 16-19 @6 plays tiles 16 to 19 at 6 frames per second."`

	Shape        Shape          `group:"Grid" is:"shared" help:"The shape of the cells."`
	TileSize     fixed.Num      `group:"Grid" is:"shared" default:"1" min:"0.001" max:"10000" help:"A cell's width in world units."`
	TileHeight   fixed.Num      `group:"Grid" is:"shared" min:"0" max:"16" zero:"Automatic" help:"The height of a tile's picture, in tile widths. If this is 0, it is as tall as the cell, or on isometric maps as tall as the art."`
	CellPixels   fixed.Vec      `group:"Grid" is:"shared" min:"0" max:"4096" step:"0.2" zero:"Auto" help:"A cell's size in pixels of the art. If you set this, tiles keep their own size and line up with the cell's bottom left corner, as in Tiled."`
	StaggerAxis  StaggerAxis    `group:"Grid" is:"shared" help:"Whether rows or columns are shifted. Columns gives flat-topped hexagons."`
	StaggerIndex StaggerIndex   `group:"Grid" is:"shared" help:"Whether the odd or the even rows or columns are shifted."`
	HexSide      fixed.Num      `group:"Grid" is:"shared" default:"0.5" min:"0.001" max:"1" help:"The length of a hexagon's straight sides, as a fraction of its length from point to point."`
	Skew         fixed.Vec      `group:"Grid" is:"shared" min:"-4096" max:"4096" step:"0.2" help:"How far each row is shifted right, and each column down. It is in pixels if Cell Pixels is set, and otherwise in sixteenths of a cell."`
	FixedSize    bool           `group:"Grid" is:"shared" help:"Stops the map from growing when you paint past its edges. Only Resize Map changes its size. A level in a world always has a fixed size."`
	LinesUpWith  field.EntityID `group:"Grid" is:"shared" help:"Another tilemap to line up with. This map takes its cell size and shape, and snaps to its grid. It keeps its own position and cell numbers."`

	StepHeight fixed.Num      `group:"Height" is:"shared" default:"0.5" min:"0.05" max:"2" step:"0.01" help:"How far one step of height lifts a cell, as a fraction of the cell's height on screen."`
	MaxStep    int            `group:"Height" is:"shared" default:"1" min:"0" max:"64" step:"0.05" help:"The biggest difference in height, in steps, that can be walked without a ramp. Anything higher is a cliff."`
	SideColor  field.Color    `group:"Height" is:"shared" help:"The color of the sides of raised ground. If it is transparent, each cell uses the color of its tile."`
	Heights    relief.Heights `group:"Height" is:"shared,hidden" help:"The raised cells of an isometric map, one per line. For example, 3,7 2 raises cell 3,7 by two steps, and 3,8 0 UpRight makes cell 3,8 a ramp."`

	LayerType LayerType   `group:"Look" help:"What the layer is for. Ground is the level itself, Overlay is drawn over characters, Objects holds props, and Fog Of War hides each cell until someone sees it."`
	Visible   bool        `group:"Look" default:"true" help:"Draws this layer's tiles."`
	Locked    bool        `group:"Look" help:"Keeps the painting tools off this layer. Scripts and the game can still change it."`
	Tint      field.Color `group:"Look" default:"#FFFFFF" help:"Multiplies the tiles' colors and opacity."`
	Blend     blend.Mode  `group:"Look" help:"How the tiles' colors combine with what is under them."`
	Order     int         `group:"Look" min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`
	SortByY   bool        `group:"Look" help:"Sorts each row of tiles with the sprites, so that characters can walk behind them. Turn on the camera's Sort By Y too."`
	DrawOrder DrawOrder   `group:"Look" is:"shared" help:"Which tile is on top when two overlap. The one further in this direction is drawn last."`

	Collision        CollisionModel `group:"Collision" is:"shared" help:"How walls are decided. With Solid, whole layers are walls. With Tileset, each tile has the collision type set in its tileset, and Ground layers are checked from the top down."`
	CollisionEnabled bool           `group:"Collision" is:"shared,unsaved" default:"true" help:"Turn this off to let bodies and point checks pass through the map during play. It still blocks grid movers and paths."`
	Layer            string         `group:"Collision" default:"Default" help:"The physics layer that this layer's walls are on."`
	IgnoreLayers     field.Names    `group:"Collision" help:"Physics layers whose bodies pass through this layer's walls."`
	Solid            bool           `group:"Collision" is:"always" help:"Makes this layer's tiles solid, as walls and floors. The tiles listed below are exceptions."`
	BackgroundTiles  tile.List      `group:"Collision" is:"shared" help:"Tiles that never collide, such as 10-15, 20."`
	OneWayTiles      tile.List      `group:"Collision" is:"shared" help:"Platforms to jump up through and land on."`
	LadderTiles      tile.List      `group:"Collision" is:"shared" help:"Tiles that never collide and can be climbed."`
	SlopeUpTiles     tile.List      `group:"Collision" is:"shared" help:"Slopes that rise to the right."`
	SlopeDownTiles   tile.List      `group:"Collision" is:"shared" help:"Slopes that fall to the right."`

	_ field.Rows `group:"Cells" name:"Tiles" help:"The cells as text, one line per row. A dot is an empty cell. Tiles are written 0-9, then a-z, then A-Z, then letters from À on."`
	_ field.Rows `group:"Cells" name:"Turns" help:"How each cell's tile is rotated. A dot is not rotated, 1 to 3 are quarter turns clockwise, 4 to 7 are mirrored and then turned, and 8 to f are the 60° turns of hex maps."`

	Baked bool        `group:"Cells" help:"Shows autotiles and variants exactly as painted, without joining them up. Bake Layer turns this on."`
	Pins  sparse.Pins `group:"Cells" help:"Autotile cells whose look is locked, one per line. For example, 3,7 21 on 16 shows tile 21 at column 3, row 7 for as long as tile 16 is painted there."`

	Stacks sparse.Stacks `group:"Cells" help:"Cells that show several tiles, or a tile shifted off the grid, until you paint over them. An example is 3,7 12; 40 at 2,-3 alpha 90."`

	VariantOrigin fixed.Vec `is:"shared,hidden" help:"The cell that random variants are counted from, so that they stay put as the map grows."`
	Laps          fixed.Num `is:"unsaved,readonly,hidden" default:"-1" help:"How many times this layer's Animated Tiles have played through, if something other than time moves them."`

	cells *tile.Grid
	// cache is a pointer, so that undo, which copies the component, leaves it alone.
	cache *cache
}

// cache holds what is worked out from the fields and from the scene.
type cache struct {
	appearance *display.Appearance
	// structure is the scene's Structure when inside was listed. inside is every tilemap under this one.
	structure uint64
	inside    []*Tilemap
}

// Type is the component's entry in the registry.
var Type = scene.Define[Tilemap]("Level", "A grid of tiles to paint on.",
	slices.Concat(tilemapMembers, collisionMembers, stackMembers, valueMembers, nameMembers, heightMembers)...)

var tilemapMembers = []*field.Member{
	field.Method("Width", "The number of columns."),
	field.Method("Height", "The number of rows."),
	field.Method("Opacity", "How solid this layer is drawn, from 0 to 1: its Tint's alpha."),
	field.Method("GetTile(cell)", "The tile painted in a cell, or -1."),
	field.Method("ShownTile(cell)", "The tile that a cell shows after autotiling, variants and animation, or -1."),
	field.Method("Pin(cell, tile=-1)", "Makes a cell show a tile, or with -1 the piece that it shows now, whatever its neighbors."),
	field.Method("Unpin(cell)", "Lets a pinned cell join its neighbors again."),
	field.Method("IsPinned(cell)", "Whether a cell's piece is pinned."),
	field.Method("Bake()", "Paints this layer's cells with the pieces that they show, and stops them joining."),
	field.Method("SetTile(cell, tile, turn=AsDrawn)", "Lays a tile; -1 clears the cell. The map grows right and down to hold it."),
	field.Method("GetTurn(cell)", "How a cell is turned."),
	field.Method("SetTurn(cell, turn)", "Turns the tile already in a cell."),
	field.Method("FillRect(x, y, w, h, tile, turn=AsDrawn)", "Lays a tile in a box of cells."),
	field.Method("FloodFill(cell, tile, turn=AsDrawn)", "Lays a tile in a cell and in all joined to it that hold the same tile."),
	field.Method("PlaceholderColorOf(tile)", "The placeholder color that a tile is drawn in."),
	field.Method("CellAt(point)", "The cell under a point in the world."),
	field.Method("CellCenter(cell)", "The middle of a cell in the world."),
	field.Method("PointAt(along)", "The point in the world so many columns and rows along the grid."),
	field.Method("GridAt(point)", "How many columns and rows along the grid a point is."),
	field.Method("Neighbors(cell)", "The four or six cells that share a side with a cell."),
	field.Method("OutlineOf(x, y, w=1, h=1)", "The corners in the world of the outline round a box of cells."),
	field.Method("PictureOf(cell)", "The box in the world where a cell's tile is drawn."),
}

// Init implements scene.Initializer.
func (m *Tilemap) Init() { m.cells, m.cache = new(tile.Grid), new(cache) }

// Opacity is the Tint's alpha, from 0 to 1.
func (m *Tilemap) Opacity() float64 { return float64(m.Tint.A) / 255 }

// SetOpacity sets the Tint's alpha.
func (m *Tilemap) SetOpacity(opacity float64) error {
	if !(opacity >= 0 && opacity <= 1) {
		return fmt.Errorf("an opacity is from 0 to 1, not %v", opacity)
	}
	tint := m.Tint
	tint.A = uint8(opacity*255 + .5)
	return m.Scene().Do("Set Opacity", func() error { return scene.Set(m, "Tint", field.TextOf(tint.String())) })
}

// Finish implements scene.Finisher.
func (m *Tilemap) Finish(given func(string) bool) error {
	if !given("Solid") {
		scene.Modify(m, func() { m.Solid = !m.IsLayer() })
	}
	m.SnapToGuide()
	return nil
}

// FieldChanged implements scene.FieldObserver.
func (m *Tilemap) FieldChanged(f *field.Field, before scene.Component) error {
	old := before.(*Tilemap)
	switch f.Name {
	case "Image", "Columns", "Rows", "MoreTilesets", "PlaceholderColors":
		if !m.IsLayer() && !old.IsLayer() {
			return m.Tilesets().Renumber(old.numberedTilesets())
		}
	case "LinesUpWith":
		if m.LinesUpWith != 0 && m.guide() == m {
			return errBadGuide
		}
	}
	if f.Name == "LinesUpWith" || slices.Contains(shapeFields, f.Name) {
		m.SnapToGuide() // SnapAll would miss this map if it is turned off.
		SnapAll(m.Scene())
		if m.Shape != old.Shape || m.StaggerAxis != old.StaggerAxis || m.StaggerIndex != old.StaggerIndex || m.LinesUpWith != old.LinesUpWith {
			m.notifyReshaped()
		}
	}
	return nil
}

// shapeFields names the fields that decide the grid, which a map takes from the map that it lines up with.
var shapeFields = []string{"Shape", "TileSize", "CellPixels", "StaggerAxis", "StaggerIndex", "HexSide", "Skew"}

// FieldOwner implements scene.FieldDelegator.
func (m *Tilemap) FieldOwner(f *field.Field) scene.Component {
	switch {
	case slices.Contains(shapeFields, f.Name):
		return m.guide()
	case f.Shared:
		return m.Map()
	}
	return m
}

// HidesField implements scene.FieldHider.
func (m *Tilemap) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Columns", "Rows", "MoreTilesets":
		return m.Image == "" && len(m.MoreTilesets) == 0
	case "PlaceholderColors", "PlaceholderGrid":
		return m.Image != ""
	case "StaggerAxis", "StaggerIndex":
		return m.Shape != Hex && m.Shape != Staggered
	case "Baked":
		return !m.Baked
	case "TileNames":
		return m.Image != "" && len(m.TileNames) == 0
	case "StepHeight", "MaxStep", "SideColor":
		return !m.CanHaveHeight()
	case "Stacks":
		return m.Stacks.Empty()
	case "Pins":
		return m.Pins.Empty()
	case "Skew":
		return m.Shape != Oblique
	case "HexSide":
		return m.Shape != Hex
	case "TileHeight":
		return m.CellPixels != fixed.Vec{}
	}
	return false
}

// OmitsField implements scene.FieldOmitter: an empty layer takes its size from its map.
func (m *Tilemap) OmitsField(f *field.Field) bool {
	return f.Name == "Tiles" && m.IsLayer() && m.Map().cells.Size() == m.Size() && m.cells.Used().Empty()
}

// Problems implements scene.ProblemChecker.
func (m *Tilemap) Problems() []scene.Problem {
	problems := LayerProblems(m.Scene(), m.Layer, m.IgnoreLayers)
	if m.IsLayer() {
		return problems
	}
	for i, set := range m.Appearance().Tilesets {
		name := "MoreTilesets"
		if i == 0 {
			name = "Image"
		}
		if set.Sheet != nil && set.Sheet.Err != nil {
			problems = append(problems, scene.Problem{Field: name, Cause: set.Sheet.Err.Error()})
		} else if set.First+set.Count > tile.Count {
			problems = append(problems, scene.Problem{Field: name, Cause: fmt.Sprintf("%s runs past the last tile number, %d", set.Title(), tile.Count-1)})
		} else if set.Sheet != nil {
			for _, cause := range set.Sheet.Problems() {
				problems = append(problems, scene.Problem{Field: name, Cause: cause})
			}
		}
	}
	problems = append(problems, m.Appearance().Problems()...)
	if m.LinesUpWith != 0 && m.guide() == m && m.Scene().Entity(m.LinesUpWith) != nil {
		problems = append(problems, scene.Problem{Field: "LinesUpWith", Cause: errBadGuide.Error()})
	}
	return problems
}

// CollisionModel is what decides where a map blocks.
type CollisionModel uint8

// The models.
const (
	// BySolid makes walls of each layer that has Solid on.
	BySolid CollisionModel = iota
	// ByTileset asks the tileset about the topmost tile of the Ground layers.
	ByTileset
)

// Options implements field.Chooser.
func (CollisionModel) Options() []string { return []string{"Solid", "Tileset"} }

// LayerType is what a layer is for.
type LayerType uint8

// The layer types.
const (
	Ground LayerType = iota
	Overlay
	Objects
	FogOfWar
)

// Options implements field.Chooser.
func (LayerType) Options() []string { return []string{"Ground", "Overlay", "Objects", "FogOfWar"} }

// The types of the grid's fields. Package layout describes them.
type (
	Shape        = layout.Shape
	StaggerAxis  = layout.StaggerAxis
	StaggerIndex = layout.StaggerIndex
	DrawOrder    = layout.DrawOrder
)

// The values of the grid's fields.
const (
	Square       = layout.Square
	Isometric    = layout.Isometric
	Hex          = layout.Hex
	Staggered    = layout.Staggered
	Oblique      = layout.Oblique
	ShiftRows    = layout.ShiftRows
	ShiftColumns = layout.ShiftColumns
	ShiftOdd     = layout.ShiftOdd
	ShiftEven    = layout.ShiftEven
	RightDown    = layout.RightDown
	RightUp      = layout.RightUp
	LeftDown     = layout.LeftDown
	LeftUp       = layout.LeftUp
)
