package mapobject

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Shape is what an object is.
type Shape uint8

// The shapes.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Text
	Tile
)

// Options implements field.Chooser.
func (Shape) Options() []string {
	return []string{"Rectangle", "Ellipse", "Capsule", "Point", "Polygon", "Polyline", "Text", "Tile"}
}

// Across is the horizontal alignment of a text in its box.
type Across uint8

// Options implements field.Chooser.
func (Across) Options() []string { return []string{"Left", "Center", "Right", "Justify"} }

// Down is the vertical alignment of a text in its box.
type Down uint8

// Options implements field.Chooser.
func (Down) Options() []string { return []string{"Top", "Center", "Bottom"} }

// MapObject is a shape, a text or a tile that lies anywhere on a map. It is measured in the map's pixels, right and
// down from its entity. On an isometric map, shapes are slanted to lie along the ground.
type MapObject struct {
	scene.Base

	Shape    Shape      `help:"Texts and tiles show in the game. The other shapes only mark places, and show in the editor."`
	Class    string     `help:"What kind of object it is. If you choose one of the project's classes, it gets that class's properties."`
	Size     fixed.Vec  `step:"0.25" is:"always" default:"16, 16" help:"The width and height in the map's pixels. For a tile object, 0 means the tile's own size."`
	Pivot    fixed.Vec  `step:"0.01" min:"-100" max:"100" help:"The point of the shape's box that sits at the entity's position. 0, 0 is the top left and 1, 1 is the bottom right."`
	Points   Points     `help:"The corners, one per line, in pixels measured right and down from the entity."`
	Rotation fixed.Num  `step:"0.5" help:"Degrees clockwise about the entity."`
	Opacity  fixed.Num  `default:"1" min:"0" max:"1" step:"0.01" help:"0 is see-through and 1 is solid."`
	Template field.Path `files:".tx .tj" help:"The Tiled template that this object came from. A Tiled map saves only what differs from the template. Clear this to save everything."`

	_ bool `name:"Solid" is:"unsaved" help:"Makes it solid, by adding a Collider in the shape of its outline. Turning this off removes the Collider."`

	_            int        `group:"Tile" name:"Tile" is:"tile,unsaved" help:"Its tile's number in the map, or -1 if the map lacks its tileset."`
	Tileset      field.Path `group:"Tile" files:"images" help:"The tileset that its tile is in."`
	Index        int        `group:"Tile" min:"0" step:"0.1" help:"The tile's place in that tileset, from 0."`
	FlipX        bool       `group:"Tile" help:"Mirrors the tile left to right."`
	FlipY        bool       `group:"Tile" help:"Turns the tile upside down."`
	FlipDiagonal bool       `group:"Tile" help:"Flips the tile along its diagonal, before the other flips are applied."`

	Text      field.Rows  `group:"Text" help:"What it says."`
	Color     field.Color `default:"#000000" help:"The color of the text or the shape. If a shape's color is black, it uses the color of its class or layer."`
	FontSize  int         `group:"Text" default:"16" min:"1" max:"4096" help:"The height of the font in the map's pixels."`
	Font      string      `group:"Text" help:"The font that Tiled uses. Here the text is drawn in the built-in one."`
	Wrap      bool        `group:"Text" help:"Breaks lines at the edge of the box."`
	Bold      bool        `group:"Text" help:"Draws heavier letters."`
	Italic    bool        `group:"Text" help:"Slants the letters."`
	Underline bool        `group:"Text" help:"Draws a line under the letters."`
	Strikeout bool        `group:"Text" help:"Draws a line through the letters."`
	Across    Across      `group:"Text" help:"How the text is aligned horizontally in its box."`
	Down      Down        `group:"Text" help:"How the text is aligned vertically in its box."`

	Number int `is:"hidden" min:"0" help:"Its id in the Tiled map that it came from, or 0."`
}

// Type describes the component, for the list of components.
var Type = scene.Define[MapObject]("Level", "A shape, text or tile that can be placed anywhere on a map. In a Tiled map it is saved as an object.",
	field.Method("ClassName", "Its Class or, with none, its tile's."),
	field.Method("Outline", "The corners in the world of its shape, or of its picture's box."),
	field.Method("Contains(point)", "Whether a point in the world is inside its outline."),
)

// HidesField implements scene.FieldHider.
func (o *MapObject) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Points":
		return !o.hasPoints()
	case "Size":
		return o.sizeless()
	case "Pivot":
		return o.Shape > Capsule
	case "Solid":
		return o.Shape == Point
	case "Color":
		return o.Shape == Tile
	case "Template":
		return o.Template == ""
	case "FlipDiagonal":
		return !o.FlipDiagonal || o.Shape != Tile
	}
	return f.Group == "Tile" && o.Shape != Tile || f.Group == "Text" && o.Shape != Text
}

// FieldChanged implements scene.FieldObserver: a new shape starts as something that can be seen.
func (o *MapObject) FieldChanged(f *field.Field, _ scene.Component) error {
	if f.Name == "Class" {
		return o.classChanged()
	}
	if f.Name != "Shape" {
		return nil
	}
	if o.Shape == Tile && o.Tileset == "" && o.pixelSpace().tilemap != nil {
		return o.SetTile(0)
	}
	scene.Modify(o, func() {
		if o.Size == (fixed.Vec{}) && o.Shape != Point && o.Shape != Tile {
			o.Size = Type.Blank().(*MapObject).Size
		}
		if len(o.Points) == 0 && o.hasPoints() {
			o.Points = Points{{}, {X: o.Size.X}, o.Size}
		} else if len(o.Text) == 0 && o.Shape == Text {
			o.Text, o.Size.X = field.Rows{"Text"}, max(o.Size.X, fixed.FromInt(3*o.FontSize))
		}
		o.clearUnused()
	})
	return nil
}

// clearUnused resets the fields that the object's shape has no use for, since a Tiled map has no place for them.
func (o *MapObject) clearUnused() {
	for _, f := range Type.Fields {
		if !f.Computed && o.HidesField(f) && f.Name != "Template" {
			f.Storage(reflect.ValueOf(o)).Set(f.Storage(reflect.ValueOf(Type.Blank())))
		}
	}
	if o.sizeless() {
		o.Size = fixed.Vec{}
	}
}

// Finish implements scene.Finisher: a shape that has no size starts without one, as it is in a Tiled map.
func (o *MapObject) Finish(given func(string) bool) error {
	if o.sizeless() && !given("Size") {
		scene.Modify(o, func() { o.Size = fixed.Vec{} })
	}
	return nil
}

func (o *MapObject) sizeless() bool { return o.hasPoints() || o.Shape == Point }

// Tile returns the tile's number in the map, or -1 if the map lacks its tileset.
func (o *MapObject) Tile() int {
	if set, found := o.pixelSpace().tileset(o.Tileset); found && o.Shape == Tile && o.Index < set.Count {
		return set.First + o.Index
	}
	return -1
}

// SetTile makes the object show one of its map's tiles. -1 changes nothing.
func (o *MapObject) SetTile(number int) error {
	if number < 0 {
		return nil
	}
	if appearance := o.pixelSpace().appearance; appearance != nil {
		if set, found := appearance.TilesetOf(number); found {
			scene.Modify(o, func() {
				o.Shape, o.Tileset, o.Index = Tile, nameOf(set), number-set.First
				o.clearUnused()
			})
			return nil
		}
	}
	return fmt.Errorf("%s is not on a map that has a tile %d", o.Entity().Name(), number)
}

// Problems implements scene.ProblemChecker.
func (o *MapObject) Problems() []scene.Problem {
	return slices.Concat(o.classProblems(), o.tileProblems(), o.textProblems())
}

func (o *MapObject) textProblems() []scene.Problem {
	if len(o.Text) == 0 {
		return nil
	}
	return scene.FieldProblems("Text", o.font().CheckGlyphs(strings.Join(o.Text, "\n")))
}

func (o *MapObject) tileProblems() []scene.Problem {
	if o.Shape != Tile || o.Tileset == "" {
		return nil
	}
	space := o.pixelSpace()
	sheet := space.sheet(o.Tileset)
	_, inMap := space.tileset(o.Tileset)
	if sheet.Err != nil && !inMap { // The map reports the errors of its own tilesets.
		return scene.FieldProblems("Tileset", sheet.Err)
	}
	if sheet.Err == nil && sheet.Tile(o.Index) == nil {
		return []scene.Problem{{Field: "Index", Cause: fmt.Sprintf("%s has no tile %d", sheet.Title(), o.Index)}}
	}
	return nil
}

// Outline returns the corners of the shape, or of the picture's box, in the world.
func (o *MapObject) Outline() []fixed.Vec {
	space := o.pixelSpace()
	return space.toWorld(o.corners(space), o.Entity().Position())
}

// Contains says whether a point in the world is inside the outline.
func (o *MapObject) Contains(point fixed.Vec) bool {
	return o.Shape != Polyline && fixed.Encloses(o.Outline(), point)
}

// Points is a field that holds a list of points, one to a row.
type Points []fixed.Vec

// Kind implements field.Custom.
func (*Points) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (points *Points) Encode(field.Context) field.Value {
	rows := make([]string, len(*points))
	for i, p := range *points {
		rows[i] = p.X.String() + ", " + p.Y.String()
	}
	return field.TextsOf(rows)
}

// Decode implements field.Custom. It also takes a list of pairs.
func (points *Points) Decode(v field.Value, _ field.Context) error {
	items := v.Items
	if v.Shape != field.ListShape {
		rows, err := v.AsRows()
		if err != nil {
			return err
		}
		items = field.TextsOf(rows).Items
	}
	*points = slices.Grow(*points, len(items))
	for i, item := range items {
		if item.Shape == field.TextShape && strings.TrimSpace(item.Text) == "" {
			continue
		}
		p, err := item.AsVec()
		if err != nil {
			return v.Row(i).Errorf("line %d: %v", i+1, err)
		}
		*points = append(*points, p)
	}
	return nil
}

// autoName matches the name given to an object that has none in its Tiled map: its class or shape, then # and its id. A
// copy's name also ends in a count.
var autoName = regexp.MustCompile(`^(.*) #\d+( \d+)?$`)

// IgnoresID implements scene.IDIndependent.
func (*MapObject) IgnoresID() {}

// Label returns the class or shape in the entity's name, if the name was generated for an unnamed object.
func (o *MapObject) Label() (kind string, labeled bool) {
	if parts := autoName.FindStringSubmatch(o.Entity().Name()); parts != nil {
		return parts[1], true
	}
	return "", false
}

// HasTellingName says whether the entity's name is worth writing beside the object. A text says enough itself, and a name
// such as Tile #12 tells nothing.
func (o *MapObject) HasTellingName() bool {
	kind, _, numbered := strings.Cut(o.Entity().Name(), " #")
	return o.Shape != Text && (!numbered || !slices.Contains(o.Shape.Options(), kind))
}

// HasAutoName implements play.AutoNumbered.
func (o *MapObject) HasAutoName() bool { return autoName.MatchString(o.Entity().Name()) }

// IsAutoNumber implements play.AutoNumbered: a new or copied object gets its Number from the map that it is saved in.
func (*MapObject) IsAutoNumber(f *field.Field) bool { return f.Name == "Number" }
