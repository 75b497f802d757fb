package screen

import (
	"cmp"
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Anchor is a corner, a side or the middle of a box.
type Anchor uint8

// The anchors, row by row.
const (
	TopLeft Anchor = iota
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
)

// Options implements field.Chooser.
func (Anchor) Options() []string {
	return []string{"TopLeft", "Top", "TopRight", "Left", "Center", "Right", "BottomLeft", "Bottom", "BottomRight"}
}

// place returns a box of some size at the anchor of another.
func (a Anchor) place(size image.Point, within image.Rectangle) image.Rectangle {
	spare := within.Size().Sub(size)
	return image.Rectangle{Max: size}.Add(within.Min).Add(image.Pt(spare.X*int(a%3)/2, spare.Y*int(a/3)/2))
}

// Stretch says in which directions a box fills the one that it is in.
type Stretch uint8

// The stretches. Both is Across and Down together.
const (
	NoStretch Stretch = iota
	Across
	Down
	Both
)

// Options implements field.Chooser.
func (Stretch) Options() []string { return []string{"None", "Across", "Down", "Both"} }

// Arrange says how the things inside a box are placed.
type Arrange uint8

// The arrangements.
const (
	Free Arrange = iota
	Column
	Row
)

// Options implements field.Chooser.
func (Arrange) Options() []string { return []string{"Free", "Column", "Row"} }

// Layout gives an entity a box on its screen. The entity's position moves the box from there, in screen pixels.
type Layout struct {
	scene.Base

	Anchor  Anchor    `default:"Center" help:"The part of the screen, or of its parent box, that it is attached to. The entity's position shifts it from there, in pixels."`
	Margin  int       `min:"0" max:"4096" step:"0.1" help:"The empty space around it, in pixels."`
	Size    fixed.Vec `min:"0" max:"4096" step:"0.5" zero:"Auto" help:"Its width and height in pixels. At 0 it is sized to fit its contents."`
	Stretch Stretch   `help:"Fills the screen, or the box that it is inside, in these directions."`
	Arrange Arrange   `help:"Whether the things inside it are lined up, or are placed by their own anchors."`
	Gap     int       `default:"4" min:"0" max:"4096" step:"0.1" help:"The pixels between the things that it lines up."`
}

// LayoutType describes the component, for the list of components.
var LayoutType = scene.Define[Layout](category, "A box on a screen, which can line up what is inside it in a column or a row.")

// folderLayout is for an entity with no Layout. It fills its parent, so it only groups what is inside it.
var folderLayout = &Layout{Anchor: Center, Stretch: Both}

func layoutOf(e *scene.Entity) *Layout { return cmp.Or(scene.Get[*Layout](e), folderLayout) }

// HidesField implements scene.FieldHider. A dialogue box places itself.
func (l *Layout) HidesField(f *field.Field) bool {
	return f.Name == "Gap" && l.Arrange == Free || scene.Get[*DialogueBox](l.Entity()) != nil
}

// Problems implements scene.ProblemChecker.
func (l *Layout) Problems() []scene.Problem {
	if stage.OnScreen(l.Entity()) || l.Entity().PrefabRoot() != nil {
		return nil
	}
	return []scene.Problem{{Field: "Anchor", Cause: "it shows only inside an entity that has a Screen"}}
}

// content is a component that draws inside its entity's box.
type content interface {
	// naturalSize is the size that it would like, where it has some width to fit in.
	naturalSize(c *stage.Canvas, width int) image.Point
	// draw draws it in a box, given the same width. look is how the entity's button changes its colors.
	draw(c *stage.Canvas, box image.Rectangle, width int, look buttonLook)
}

// node is an entity whose size has been worked out.
type node struct {
	entity *scene.Entity
	layout *Layout
	// size is its size before any stretching, and width is the room that its contents had.
	size     image.Point
	width    int
	padding  image.Point
	children []node
}

// pixels rounds a size or an offset to whole pixels.
func pixels(v fixed.Vec) image.Point {
	return image.Pt((v.X + fixed.Half).Floor(), (v.Y + fixed.Half).Floor())
}

// measure works out the sizes of an entity and of all inside it, where they have some width to fit in.
func measure(c *stage.Canvas, e *scene.Entity, width int) node {
	n := node{entity: e, layout: layoutOf(e)}
	if panel := scene.Get[*Panel](e); panel != nil {
		n.padding = pixels(panel.Padding)
	}
	given := pixels(n.layout.Size)
	if n.layout.Stretch&Across != 0 {
		given.X = 0
	}
	n.width = max(cmp.Or(given.X, width-2*n.layout.Margin)-2*n.padding.X, 1)
	inside := n.measureChildren(c)
	for _, component := range e.Components() {
		if own, ok := component.(content); ok {
			inside = largest(inside, own.naturalSize(c, n.width))
		}
	}
	inside = inside.Add(n.padding.Mul(2))
	n.size = image.Pt(cmp.Or(given.X, inside.X), cmp.Or(given.Y, inside.Y))
	return n
}

// measureChildren measures what is inside the node, and returns the room that it all takes.
func (n *node) measureChildren(c *stage.Canvas) (room image.Point) {
	for _, e := range n.entity.Children() {
		if !e.Enabled() || e.Hidden() || scene.Get[stage.ScreenDrawer](e) != nil {
			continue
		}
		var start image.Point
		gap := n.layout.Gap * min(len(n.children), 1)
		switch n.layout.Arrange {
		case Column:
			start.Y = room.Y + gap
		case Row:
			start.X = room.X + gap
		}
		child := measure(c, e, n.width-start.X)
		room = largest(room, start.Add(child.outerSize()))
		n.children = append(n.children, child)
	}
	return room
}

func largest(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }

func (n *node) outerSize() image.Point { return n.size.Add(image.Pt(2, 2).Mul(n.layout.Margin)) }

// boxIn returns the node's box, given the room that its parent has for it.
func (n *node) boxIn(room image.Rectangle) image.Rectangle {
	room = room.Inset(n.layout.Margin)
	size := n.size
	if n.layout.Stretch&Across != 0 {
		size.X = room.Dx()
	}
	if n.layout.Stretch&Down != 0 {
		size.Y = room.Dy()
	}
	moved := pixels(n.entity.DrawnLocalPosition())
	return n.layout.Anchor.place(size, room).Add(image.Pt(moved.X, -moved.Y))
}

func inset(box image.Rectangle, by image.Point) image.Rectangle {
	return image.Rectangle{Min: box.Min.Add(by), Max: box.Max.Sub(by)}
}

// draw draws the node in a box, and then what is inside it.
func (n *node) draw(c *stage.Canvas, box image.Rectangle, highlighted *Button) {
	button, panel := scene.Get[*Button](n.entity), scene.Get[*Panel](n.entity)
	look := button.look(highlighted)
	c.Quads = append(c.Quads, stage.ScreenQuad{Entity: n.entity, Box: box, Catches: button != nil || panel != nil && panel.visible()})
	if panel != nil {
		panel.draw(c, box, look)
	}
	inside := inset(box, n.padding)
	for _, component := range n.entity.Components() {
		if own, ok := component.(content); ok {
			own.draw(c, inside, n.width, look)
		}
	}
	first := len(c.Quads)
	for i := range n.children {
		child, room := &n.children[i], inside
		switch n.layout.Arrange {
		case Column:
			room.Max.Y = room.Min.Y + child.outerSize().Y
			inside.Min.Y = room.Max.Y + n.layout.Gap
		case Row:
			room.Max.X = room.Min.X + child.outerSize().X
			inside.Min.X = room.Max.X + n.layout.Gap
		}
		child.draw(c, child.boxIn(room), highlighted)
	}
	for i := first; button != nil && i < len(c.Quads); i++ {
		c.Quads[i].Catches = false // A click on what is inside a button is a click on the button.
	}
}
