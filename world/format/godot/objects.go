package godot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/math/f64"

	"tilewright/world/field"
	"tilewright/world/format/tiled"
)

// addObject adds an object's node: a sprite, a label, a marker, a path, or an area or a body with a shape.
func (x *exporter) addObject(layer *section, object tiled.Element) {
	add := func(class string) *section {
		node := x.addNode(layer, cmp.Or(object.Text("name"), x.ClassOf(object), "Object"), ofType(class))
		x.objects[object.Int("id")] = node
		x.described = append(x.described, source{node, object})
		setLook(node, object)
		if class != "Label" {
			node.setUnless(zero, "position", vector(x.Position(object)))
		}
		node.setUnless("0", "rotation", number(object.Number("rotation", 0)*math.Pi/180))
		return node
	}
	outline := x.Outline(object)
	switch tile := x.TileOf(object.GID()); {
	case tile != nil:
		x.addSprite(add("Node2D"), object, tile)
	case object.Shape() == "text":
		x.setText(add("Label"), object)
	case len(outline) == 0:
		add("Marker2D")
	case object.Shape() == "polyline" || len(outline) < 3:
		add("Path2D").set("curve", x.curve(outline))
	case x.isTrue(object, tiled.CollidesProperty):
		x.addShape(add("StaticBody2D"), object, outline)
	default:
		x.addShape(add("Area2D"), object, outline)
	}
}

// isTrue says whether an element has a property that is true.
func (x *exporter) isTrue(e tiled.Element, name string) bool {
	return slices.ContainsFunc(x.PropertiesOf(e), func(p tiled.Property) bool { return p.Name == name && p.Value().Bool })
}

// addShape gives an area or a body its shape. Upright rectangles and circles have shapes of their own in Godot.
func (x *exporter) addShape(node *section, object tiled.Element, outline []f64.Vec2) {
	size := f64.Vec2{object.Number("width", 0), object.Number("height", 0)}
	add := func(class string) *section {
		child := x.addNode(node, "Shape", ofType(class))
		child.setUnless("false", "one_way_collision", strconv.FormatBool(x.isTrue(object, tiled.OneWayProperty)))
		return child
	}
	var shape *section
	switch upright := x.Text("orientation") != "isometric" && x.Text("orientation") != "oblique"; {
	case upright && object.Shape() == "rectangle":
		shape = x.addResource("RectangleShape2D")
		shape.set("size", vector(size))
	case upright && object.Shape() == "ellipse" && size[0] == size[1]:
		shape = x.addResource("CircleShape2D")
		shape.set("radius", float(size[0]/2))
	default:
		add("CollisionPolygon2D").set("polygon", vectors(outline))
		return
	}
	child := add("CollisionShape2D")
	child.set("position", vector(f64.Vec2{size[0] / 2, size[1] / 2}))
	child.set("shape", shape.reference)
}

func (x *exporter) curve(points []f64.Vec2) string {
	var data []f64.Vec2
	for _, p := range points {
		data = append(data, f64.Vec2{}, f64.Vec2{}, p) // Two handles come before each point.
	}
	curve := x.addResource("Curve2D")
	curve.set("_data", `{"points": `+vectors(data)+"}")
	curve.set("point_count", strconv.Itoa(len(points)))
	return curve.reference
}

func (x *exporter) setText(label *section, object tiled.Element) {
	const wrapAtWords = "3"
	text, at := object.Child("text"), x.Position(object)
	label.set("offset_left", float(at[0]))
	label.set("offset_top", float(at[1]))
	label.set("offset_right", float(at[0]+object.Number("width", 0)))
	label.set("offset_bottom", float(at[1]+object.Number("height", 0)))
	label.set("theme_override_colors/font_color", color(text.Color("color", field.Color{A: 255}), 1))
	label.set("theme_override_font_sizes/font_size", number(text.Number("pixelsize", 16)))
	label.set("text", quote(text.Content()))
	label.setUnless("-1", "horizontal_alignment", strconv.Itoa(slices.Index([]string{"left", "center", "right", "justify"}, text.Text("halign"))))
	label.setUnless("-1", "vertical_alignment", strconv.Itoa(slices.Index([]string{"top", "center", "bottom"}, text.Text("valign"))))
	if text.Flag("wrap", false) {
		label.set("autowrap_mode", wrapAtWords)
	}
}

// addSprite shows an object's tile under its node, with a body if the tile has collision shapes.
func (x *exporter) addSprite(node *section, object tiled.Element, tile *tiled.FlatTile) {
	placed := x.AroundObject(object)
	var sprite *section
	if frames := tile.Frames(); len(frames) > 0 {
		sprite = x.addNode(node, "Sprite", ofType("AnimatedSprite2D"))
		sprite.set("sprite_frames", x.spriteFrames(tile, frames))
		sprite.set("autoplay", quote("default"))
	} else {
		sprite = x.addNode(node, "Sprite", ofType("Sprite2D"))
		if tile.HasArt() {
			sprite.set("texture", x.tileTexture(tile))
		}
	}
	sprite.setUnless(zero, "position", vector(placed.Middle(tile.Size())))
	upright := placed
	if _, _, transposed := tiled.Flips(object.GID()); transposed {
		upright = placed.Then(tiled.Rotation(-90))
		sprite.set("rotation", number(math.Pi/2))
	}
	sprite.setUnless(one, "scale", vector(f64.Vec2{math.Abs(upright[0]), math.Abs(upright[4])}))
	sprite.setUnless("false", "flip_h", strconv.FormatBool(upright[0] < 0))
	sprite.setUnless("false", "flip_v", strconv.FormatBool(upright[4] < 0))
	if shapes := tile.Shapes(); len(shapes) > 0 {
		body := x.addNode(node, "Body", ofType("StaticBody2D"))
		for _, shape := range shapes {
			x.addNode(body, "Shape", ofType("CollisionPolygon2D")).set("polygon", vectors(polygonOf(shape, placed)))
		}
	}
}

// tileTexture returns a texture of a tile's own pixels.
func (x *exporter) tileTexture(tile *tiled.FlatTile) string {
	if !tile.HasArt() {
		return "null"
	}
	whole := x.texture(tile.Image)
	if tile.Box == tile.Image.Picture.Bounds() {
		return whole
	}
	if x.parts[tile] == "" {
		part := x.addResource("AtlasTexture")
		part.set("atlas", whole)
		part.set("region", rectangle(tile.Box))
		x.parts[tile] = part.reference
	}
	return x.parts[tile]
}

func (x *exporter) spriteFrames(tile *tiled.FlatTile, frames []tiled.FlatFrame) string {
	if x.animations[tile] != "" {
		return x.animations[tile]
	}
	items := make([]string, len(frames))
	for i, frame := range frames {
		items[i] = fmt.Sprintf(`{"duration": %s, "texture": %s}`, seconds(frame), x.tileTexture(frame.Tile))
	}
	animation := x.addResource("SpriteFrames")
	animation.set("animations", `[{"frames": [`+strings.Join(items, ", ")+`], "loop": true, "name": &"default", "speed": 1.0}]`)
	x.animations[tile] = animation.reference
	return animation.reference
}

// seconds is how long a frame lasts. Godot cannot hold a frame for good, so such a frame lasts a day.
func seconds(frame tiled.FlatFrame) string {
	const day = 24 * 60 * 60 * 1000
	return float(float64(cmp.Or(frame.Milliseconds, day)) / 1000)
}

// polygonOf places one of a tile's shapes. Godot has no lines among them, so a line becomes a strip half a pixel wide.
func polygonOf(shape tiled.FlatShape, placed tiled.Transform) (polygon []f64.Vec2) {
	for _, p := range shape.Points {
		polygon = append(polygon, placed.Apply(p))
	}
	if len(polygon) > 2 {
		return polygon
	}
	from, to := polygon[0], polygon[1]
	length := 2 * math.Hypot(to[0]-from[0], to[1]-from[1])
	aside := tiled.Move((from[1]-to[1])/cmp.Or(length, 1), (to[0]-from[0])/cmp.Or(length, 1))
	return append(polygon, aside.Apply(to), aside.Apply(from))
}
