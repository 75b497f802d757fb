package mapobject

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Route is a property that holds a path or a point, with its points in the world.
type Route struct {
	Name   string
	Points []fixed.Vec
	// Single is true for a point property, which holds at most one point.
	Single bool

	owner *Properties
}

// Routes lists an entity's path and point properties, including those that it inherits.
func Routes(e *scene.Entity) (routes []Route) {
	p := scene.Get[*Properties](e)
	if p == nil {
		return nil
	}
	for slot := range p.Slots() {
		if slot.Type == types.PathType || slot.Type == types.PointType {
			routes = append(routes, Route{slot.Label, p.pointsInWorld(slot.Property), slot.Type == types.PointType, p})
		}
	}
	return routes
}

// RouteNamed returns one of an entity's Routes, and false if it has none of that name.
func RouteNamed(e *scene.Entity, name string) (Route, bool) {
	for _, route := range Routes(e) {
		if route.Name == name {
			return route, true
		}
	}
	return Route{}, false
}

// pixels returns the coordinates that the entity's paths are in.
func (p *Properties) pixels() FilePixels {
	return FilePixels{pixelSpaceIn(p.Scene(), p.Entity().Parent()), p.Entity().Position()}
}

func (p *Properties) pointsInWorld(property types.Property) []fixed.Vec {
	points := property.Points()
	for i, point := range points {
		points[i] = p.pixels().Position(point)
	}
	return points
}

// Set gives the property other points in the world, as an undoable edit.
func (r Route) Set(points []fixed.Vec) error {
	value := field.ListFrom(points, func(point fixed.Vec) field.Value { return field.VecOf(r.owner.pixels().Of(point)) })
	if r.Single && len(points) == 0 {
		value = field.TextOf("")
	} else if r.Single {
		value = value.Items[len(points)-1]
	}
	return r.owner.Set(r.Name, value)
}

// Add adds a point to the end of a path, or sets a point property.
func (r Route) Add(point fixed.Vec) error { return r.Set(append(slices.Clip(r.Points), point)) }

// handles returns a handle on each point. A path also has one to add a point between each two, and one after the last.
func (r Route) handles(spacing fixed.Num) (handles []Handle) {
	for i, point := range r.Points {
		handles = append(handles, Handle{Kind: MovePoint, At: point, point: i, route: r.Name})
	}
	if r.Single || len(r.Points) == 0 {
		return handles
	}
	before := LinkPoint(r.owner.Entity())
	for i, point := range r.Points {
		way := point.Sub(before)
		if i > 0 && way.Longest() >= 4*spacing {
			handles = append(handles, Handle{Kind: AddPoint, At: fixed.Around(before, point).Center(), point: i - 1, route: r.Name})
		}
		if i == len(r.Points)-1 && way != (fixed.Vec{}) {
			handles = append(handles, Handle{Kind: AddPoint, At: point.Add(way.WithLength(3 * spacing)), point: i, route: r.Name})
		}
		before = point
	}
	return handles
}

// routeDrag is a drag of one of a route's handles. The route holds the points as they were before the drag.
type routeDrag struct {
	route  Route
	handle Handle
}

func (d routeDrag) Reset() error { return d.route.Set(d.route.Points) }

func (d routeDrag) To(point fixed.Vec, _ bool) error {
	points := slices.Clone(d.route.Points)
	if d.handle.Kind == AddPoint {
		return d.route.Set(slices.Insert(points, d.handle.point+1, point))
	}
	points[d.handle.point] = point
	return d.route.Set(points)
}
