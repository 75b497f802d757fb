package ldtk

import (
	"math"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// node is an entity yet to be built.
type node struct {
	id   scene.ID
	name string
	// x and y are in pixels, right and down from the level's corner, or a level's from the world's.
	x, y       float64
	hidden     bool
	components field.Value
	children   []*node
}

func (b *builder) add(parent *node, name string, x, y float64) *node {
	n := &node{id: b.newID(), name: name, x: x, y: y, components: field.Object()}
	parent.children = append(parent.children, n)
	return n
}

func pair(x, y float64) field.Value { return field.ListOf(field.NumberOf(x), field.NumberOf(y)) }

func alphaOf(opacity *float64) uint8 {
	return uint8(math.Round(255 * min(max(valueOr(opacity, 1), 0), 1)))
}

func tintOf(opacity *float64) field.Value {
	return color{R: 255, G: 255, B: 255, A: alphaOf(opacity)}.value()
}

// describe describes a node that lies x and y pixels from its parent. Its children's positions are relative to x0 and
// y0.
func (b *builder) describe(n *node, x, y, x0, y0 float64) field.Value {
	children := field.ListOf()
	for _, child := range n.children {
		cx, cy := child.x, child.y
		if child.components.Has("Backdrop") { // Positions inside a level are relative to the level.
			cx, cy = 0, 0
		}
		children.Items = append(children.Items, b.describe(child, child.x-x0, child.y-y0, cx, cy))
	}
	return field.Value{
		Shape: field.ObjectShape, Keys: []string{"id", "name", "position", "hidden", "components", "children"},
		Items: []field.Value{field.NumberOf(n.id), field.TextOf(n.name), pair(x/b.unit, -y/b.unit), field.BoolOf(n.hidden), n.components, children},
	}
}
