package body

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Shape is a collider's shape.
type Shape uint8

// The shapes.
const (
	Box Shape = iota
	Circle
	Outline
)

// Options implements field.Chooser.
func (Shape) Options() []string { return []string{"Box", "Circle", "Outline"} }

// Collider gives its entity a shape that stops bodies or, as a trigger, notices them.
type Collider struct {
	scene.Base

	Shape  Shape     `help:"A box, a circle, or the outline of the Map Object on the same entity."`
	Size   fixed.Vec `default:"1, 1" min:"0.001" max:"10000" help:"The box's width and height."`
	Radius fixed.Num `default:"0.5" min:"0.001" max:"5000" help:"The circle's radius."`
	Offset fixed.Vec `min:"-10000" max:"10000" help:"How far its center is from the entity's position."`
	On     bool      `default:"true" help:"Turn this off so that nothing collides with it, and its body passes through everything."`
	OneWay bool      `help:"Blocks only what comes from above, like a platform that you can jump up through."`

	Layer        string      `group:"Layers" default:"Default" help:"The physics layer that it is on."`
	IgnoreLayers field.Names `group:"Layers" help:"Physics layers that pass through it, and that it passes through."`

	Trigger     bool           `group:"Trigger" help:"Makes it detect colliders that enter it, instead of blocking them."`
	TriggeredBy field.EntityID `group:"Trigger" help:"If you set this, the trigger detects only this entity."`
	Message     string         `group:"Trigger" help:"A message to send whenever something enters the trigger. It carries the entity that entered."`
	Pickup      bool           `group:"Trigger" help:"Turns this entity off when something enters the trigger, like a coin that is collected."`

	Entered scene.Event `help:"Raised with an entity that came into the trigger."`
	Exited  scene.Event `help:"Raised with an entity that left the trigger, or None if it was destroyed."`

	Visitors   field.EntityIDs `is:"unsaved,readonly,hidden" help:"The ids of the entities in the trigger."`
	Resting    bool            `is:"unsaved,readonly,hidden,derived" help:"Whether its body stood still in the last step."`
	RestsAt    fixed.Vec       `is:"unsaved,readonly,hidden,derived" help:"Where its body stood still."`
	GroundAt   fixed.Vec       `is:"unsaved,readonly,hidden,derived" help:"Where its body's ground was."`
	GroundSpan int             `is:"unsaved,readonly,hidden,derived" help:"The columns and rows of that ground, if it is a map."`
}

// ColliderType describes the component, for the list of components.
var ColliderType = scene.Define[Collider]("Physics", "A shape that blocks bodies and rays. As a trigger, it detects what enters it instead.")

// motionShape is the collider's shape, in the form that a motion.World takes.
func (c *Collider) motionShape() motion.Shape {
	if c.Shape == Circle {
		return motion.CircleShape(c.Radius)
	}
	if outline := c.Outline(); outline != nil {
		return motion.Shape{Size: outline.Bounds.Size(), Outline: outline}
	}
	return motion.Shape{Size: c.Size}
}

// Center is the collider's middle in the world.
func (c *Collider) Center() fixed.Vec { return c.centerOf(c.Outline()) }

// CenterOf is the middle of an entity's collider or, if it has none, its position.
func CenterOf(e *scene.Entity) fixed.Vec {
	if c := scene.Get[*Collider](e); c != nil {
		return c.Center()
	}
	return e.Position()
}

// centerOf is Center, for a caller that already has the collider's Outline.
func (c *Collider) centerOf(outline *motion.Outline) fixed.Vec {
	at := c.Entity().Position().Add(c.Offset)
	if outline != nil {
		return at.Add(outline.Bounds.Center())
	}
	return at
}

// Feet implements stage.Stander.
func (c *Collider) Feet() fixed.Vec { return c.Center().Sub(c.Entity().Position()) }

// Bounds is the box round the collider in the world.
func (c *Collider) Bounds() fixed.Box {
	shape := c.motionShape()
	return fixed.Centered(c.centerOf(shape.Outline), shape.Size)
}

// Footprint gives the corners, measured from Center, of the diamond that collides with isometric walls of a slant.
func (c *Collider) Footprint(slant fixed.Num) []fixed.Vec {
	return c.motionShape().Footprint(slant).Hull().Corners
}

// Filter says which physics layers the collider collides with.
func (c *Collider) Filter() tilemap.Filter {
	return tilemap.Filter{Layer: c.Layer, Ignore: c.IgnoreLayers}
}

// WallLike says whether the collider stops things from every side, as rooms and shadows need.
func (c *Collider) WallLike() bool { return c.On && !c.Trigger && !c.OneWay }

// HidesField implements scene.FieldHider.
func (c *Collider) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Size":
		return c.Shape != Box
	case "Radius":
		return c.Shape != Circle
	case "OneWay":
		return c.Trigger
	case "TriggeredBy", "Message", "Pickup":
		return !c.Trigger
	}
	return false
}

// Problems implements scene.ProblemChecker.
func (c *Collider) Problems() []scene.Problem {
	problems := tilemap.LayerProblems(c.Scene(), c.Layer, c.IgnoreLayers)
	switch outline := c.Outline(); {
	case outline == nil:
	case outline.Err != nil:
		problems = append(problems, scene.Problem{Field: "Shape", Cause: outline.Err.Error()})
	case len(slices.Concat(outline.Polygons...)) == 0:
		problems = append(problems, scene.Problem{Field: "Shape", Cause: "the Outline shape needs a Map Object on the same entity, and that object cannot be a point"})
	}
	return problems
}

// Suggestions implements scene.ValueSuggester.
func (c *Collider) Suggestions(f *field.Field) []string {
	return tilemap.SuggestLayers(c.Scene(), f, "Layer", "IgnoreLayers")
}

// Outliner is a component that gives its shape to the Collider on the same entity.
type Outliner interface {
	// SolidOutlines are polygons in world units, measured from the entity. A polygon with two corners is a line.
	SolidOutlines() [][]fixed.Vec
}

var outlineCaches = scene.NewCache[map[*Collider]*motion.Outline]()

// Outline is the collider's polygons, or nil unless its Shape is Outline.
// It returns the same pointer until the polygons change, so callers can compare pointers.
func (c *Collider) Outline() *motion.Outline {
	if c.Shape != Outline {
		return nil
	}
	return c.cachedOutline()
}

func (c *Collider) cachedOutline() *motion.Outline {
	var polygons [][]fixed.Vec
	if source := scene.Get[Outliner](c.Entity()); source != nil {
		polygons = source.SolidOutlines()
	}
	cache := outlineCaches.Of(c.Scene())
	if known := (*cache)[c]; known != nil && slices.EqualFunc(known.Polygons, polygons, slices.Equal) {
		return known
	}
	if *cache == nil || len(*cache) > 2*c.Scene().Count() { // Most entries are then for colliders that are gone.
		*cache = map[*Collider]*motion.Outline{}
	}
	(*cache)[c] = motion.NewOutline(polygons)
	return (*cache)[c]
}
