package types

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// Points returns the points of a path, or the one point of a point. They are in the map's pixels, right and down from
// the entity, so that they move with it.
func (p Property) Points() (points []fixed.Vec) {
	if p.Type != PointType && p.Type != PathType {
		return nil
	}
	for pair := range strings.SplitSeq(p.Value, ";") {
		if point, err := field.TextOf(pair).AsVec(); err == nil {
			points = append(points, point)
		}
	}
	return points
}

// WithPoints returns a point or a path with other points.
func (p Property) WithPoints(points ...fixed.Vec) Property {
	pairs := make([]string, len(points))
	for i, point := range points {
		pairs[i] = point.X.String() + ", " + point.Y.String()
	}
	p.Value = strings.Join(pairs, "; ")
	return p
}

// Extended returns a path with one more point, which goes on the way that the path was going.
func (p Property) Extended() Property {
	points, step := append([]fixed.Vec{{}}, p.Points()...), fixed.V(32, 0)
	last := points[len(points)-1]
	if len(points) > 1 {
		step = cmp.Or(last.Sub(points[len(points)-2]), step)
	}
	return p.WithPoints(append(points[1:], last.Add(step))...)
}

// parsePoints reads a pair for a point. For a path it reads a list of pairs, or a text with semicolons between them.
func (p Property) parsePoints(v field.Value) (string, error) {
	pairs := v.Items
	if p.Type == PointType {
		pairs = []field.Value{v}
	} else if v.Shape == field.TextShape {
		pairs = field.TextsOf(strings.FieldsFunc(strings.TrimSpace(v.Text), func(r rune) bool { return r == ';' || r == '\n' })).Items
	} else if v.Shape != field.ListShape {
		return "", v.Wants("a list of points")
	}
	points := make([]fixed.Vec, len(pairs))
	for i, pair := range pairs {
		var err error
		if points[i], err = pair.AsVec(); err != nil {
			return "", err
		}
	}
	return p.WithPoints(points...).Value, nil
}

// Tile names a tile by its tileset and its place there, so that it is the same tile in every level.
type Tile struct {
	// Tileset is empty for a map that has no images. Index is then the tile's number in the map, or -1 for no tile.
	Tileset field.Path
	Index   int
}

// ParseTile reads a tile's number, or a tileset and an index such as props.png#12.
func ParseTile(v field.Value, c field.Context) (tile Tile, err error) {
	if mark := strings.LastIndexByte(v.Text, '#'); mark >= 0 {
		tile.Tileset, err = c.Resolve(v.Text[:mark])
		v.Text = v.Text[mark+1:]
	}
	index, indexErr := v.AsInt()
	if indexErr != nil || index < -1 {
		return tile, v.Wants("a tile's number, or a tileset and a place such as props.png#12")
	}
	tile.Index = index
	return tile, err
}

// Text is the tile as users see it.
func (t Tile) Text(c field.Context) string {
	t.Tileset = field.Path(c.Relative(t.Tileset))
	return t.value()
}

// value is the tile as a Property holds it.
func (t Tile) value() string {
	switch {
	case t.Index < 0:
		return ""
	case t.Tileset == "":
		return strconv.Itoa(t.Index)
	}
	return fmt.Sprintf("%s#%d", t.Tileset, t.Index)
}

// Tile returns the tile that a tile property holds.
func (p Property) Tile() Tile {
	mark := strings.LastIndexByte(p.Value, '#')
	index, _ := strconv.Atoi(cmp.Or(p.Value[mark+1:], "-1")) // Parse checked it.
	return Tile{field.Path(p.Value[:max(mark, 0)]), index}
}

// WithTile returns a tile property with another tile.
func (p Property) WithTile(t Tile) Property {
	p.Value = t.value()
	return p
}
