package mapobject

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// placeOnGrid returns the entity's place in its layer and that layer's Grid, in pixels. The grid is 0 if it has none.
func (p *Properties) placeOnGrid() (at image.Point, grid int) {
	parent := p.Entity().Parent()
	layer := scene.Get[*ObjectLayer](parent)
	if layer == nil || layer.Grid == 0 {
		return at, 0
	}
	space := pixelSpaceIn(p.Scene(), parent)
	return wholePixels(space.along(space.ground, p.Entity().LocalPosition())).Floor(), layer.Grid
}

// withValues returns all the properties, own or inherited, but for the optional ones that have no value.
func (p *Properties) withValues() types.PropertyList {
	class := p.Class()
	return slices.DeleteFunc(slices.Clone(p.All()), func(property types.Property) bool {
		if f := class.Field(property.Name); f == nil || !f.Optional || f.Type == types.ListType {
			return false
		}
		own, _ := p.Rows.Find(property.Name)
		return own == nil
	})
}

// WithDefaultsFilledIn gives each object its class's defaults as its own while a function writes the scene's file. It is for
// a file whose readers will not have the classes.
func WithDefaultsFilledIn(s *scene.Scene, write func() error) error {
	for _, p := range scene.AllIncludingOff[*Properties](s) {
		own := p.Rows
		p.Rows = p.withValues()
		defer func() { p.Rows = own }()
	}
	return write()
}

// forScripts returns the properties as scripts get them. In a layer with a Grid, each point is a cell.
func (p *Properties) forScripts() types.PropertyList {
	whole := p.withValues()
	if at, grid := p.placeOnGrid(); grid > 0 {
		for i := range whole {
			whole[i] = whole[i].AsCells(at, grid)
		}
	}
	return whole
}

// withPointsForCells converts a value for a point or a path, or for a part of one, that is given in the form that Get
// returns in a layer with a Grid. It returns any other name and value as they are.
func (p *Properties) withPointsForCells(name string, value field.Value) (string, field.Value, error) {
	at, grid := p.placeOnGrid()
	outer, _, dotted := strings.Cut(name, ".")
	_, old := p.All().Find(outer)
	inCells := dotted || value.Has("cx") || len(value.Items) > 0 && value.Items[0].Has("cx")
	if grid == 0 || !inCells || old.Type != types.PointType && old.Type != types.PathType {
		return name, value, nil
	}
	list := types.PropertyList{old.AsCells(at, grid)}
	path, part := list.Find(name)
	if path == nil {
		return name, value, fmt.Errorf("%s has no part %s", outer, name)
	}
	if part.Type == types.PointType { // It has no cell yet.
		part.Type = types.ClassType
	}
	next, err := assignCells(part, value)
	cells := list.With(list, path, next)[0]
	return outer, field.TextOf(old.WithCells(cells, at, grid).Value), err
}

// assignCells gives a value to a list of cells, a cell, or a cell's column or row.
func assignCells(old types.Property, value field.Value) (types.Property, error) {
	f := types.Field{Property: types.Property{Type: old.Type}}
	if old.Type == types.ListType {
		f.Item = &types.Property{Type: types.ClassType}
	}
	return new(types.Set).Assign(f, old, value, field.Context{})
}
