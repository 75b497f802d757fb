package tiled

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"golang.org/x/image/colornames"

	"tilewright/physics/fixed"
	"tilewright/world/art/blend"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// file is what reading a map and writing one share.
type file struct {
	files disk.FS
	root  *node
	dir   string
	space
	// unit is the pixels in a world unit, for a map in a world, and otherwise 0.
	unit int
	// under is true among the layers that are drawn below the root's own.
	under     bool
	templates map[field.Path]*template
	projects  projects
	// names are the map's tilesets, in order of gid. Only reading needs them.
	names []namedSet
	// objects are by their ids in the file.
	objects map[int]*scene.Entity
}

func newFile(files disk.FS, root *node, dir string) file {
	return file{files: files, root: root, dir: dir, projects: projects{}, templates: map[field.Path]*template{}, objects: map[int]*scene.Entity{}}
}

// rootName is the root entity's name where it is not one of the map's layers.
const rootName = "Map"

// shade is what groups pass down to their layers.
type shade struct {
	// by is what colours are multiplied by: red, green, blue and alpha, from 0 to 1.
	by     [4]float64
	locked bool
}

var unshaded = shade{by: [4]float64{1, 1, 1, 1}}

// parseColor reads Tiled's #RGB, #RRGGBB, #AARRGGBB or a web color's name. Digits with no # are no color to it.
func parseColor(text string) (field.Color, error) {
	if named, known := colornames.Map[strings.ToLower(text)]; known {
		return field.Color(named), nil
	}
	digits, marked := strings.CutPrefix(text, "#")
	if !marked {
		return field.Color{}, errNoColor
	}
	if len(digits) == 8 {
		digits = digits[2:] + digits[:2]
	}
	return field.ParseColor(digits)
}

var errNoColor = errors.New("not a color")

// colorKey is the color that an image element draws see-through, or the zero color. It alone needs no #.
func colorKey(picture *node) field.Color {
	key, err := parseColor("#" + strings.TrimPrefix(picture.get("trans"), "#"))
	if err == nil {
		key.A = 255
	}
	return key
}

// under adds a layer's tint, opacity and lock to what the groups round it pass down.
func (s shade) under(layer *node) shade {
	if tint, err := parseColor(layer.get("tintcolor")); err == nil {
		for i, part := range [...]uint8{tint.R, tint.G, tint.B, tint.A} {
			s.by[i] *= float64(part) / 255
		}
	}
	s.locked = s.locked || layer.flag("locked", false)
	s.by[3] *= min(max(layer.number("opacity", 1), 0), 1)
	return s
}

func (s shade) color() field.Color {
	part := func(i int) uint8 { return uint8(math.Round(min(s.by[i], 1) * 255)) }
	return field.Color{R: part(0), G: part(1), B: part(2), A: part(3)}
}

// tint sets a layer's tint and opacity so that, under this shade, it comes nearest to a colour.
func (s shade) tint(layer *node, wanted field.Color) {
	now, own := s.under(layer).color(), unshaded
	for i, part := range [...]uint8{wanted.R, wanted.G, wanted.B, wanted.A} {
		own.by[i] = min(float64(part)/255/max(s.by[i], 1e-9), 1)
	}
	now.A = wanted.A
	if now != wanted {
		c := own.color()
		layer.set("tintcolor", fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
		if c.R&c.G&c.B == 255 {
			layer.unset("tintcolor")
		}
	}
	if s.under(layer).color().A != wanted.A {
		makeTintOpaque(layer)
		layer.setNumber("opacity", own.by[3], 1)
	}
}

// said describes the entity that the file alone gives, less its place, cells and tilesets.
// The holder is the map or a layer. Own, if not nil, is the layer with the entity's cells.
// Outer is what the holder's groups pass down.
func (f *file) said(holder, own *node, outer shade) field.Value {
	if holder.tag == objectTag {
		return f.saidOfObject(holder)
	}
	entity, fields := field.Object().With("name", field.TextOf(holder.get("name"))), field.Object()
	if holder.tag == "map" {
		name := rootName
		if own != nil {
			name = own.get("name")
		}
		entity, fields = entity.With("name", field.TextOf(name)), f.fields()
		if f.unit != 0 && f.unit != f.cell.X {
			fields.Add("TileSize", field.NumberOf(max(fixed.FromInt(f.cell.X).Div(fixed.FromInt(f.unit)).Decimal(), 0.001)))
		}
	} else if !holder.flag("visible", true) {
		entity.Add("hidden", field.BoolOf(true))
	}
	put(&entity, "components", f.dressing(holder, own, outer))
	if own == nil && holder.tag != "map" {
		return entity
	}
	if own != holder {
		outer = outer.under(holder)
		if !own.flag("visible", true) {
			fields.Add("Visible", field.BoolOf(false))
		}
	}
	if outer.under(own).locked {
		fields.Add("Locked", field.BoolOf(true))
	}
	if blendOf(own) != blend.Normal {
		fields.Add("Blend", blendField(own))
	}
	if tint := outer.under(own).color(); tint != field.White {
		fields.Add("Tint", field.TextOf(tint.String()))
	}
	return withFields(entity, fields)
}

func fieldsOf(entity field.Value) field.Value { return entity.Get("components").Get("Tilemap") }

func withFields(entity, fields field.Value) field.Value {
	return entity.With("components", entity.Get("components").With("Tilemap", fields))
}

// firstPlain is the layer that the root entity is, unless the file says otherwise: the
// lowest that is drawn, if that is a tile layer with no offset or parallax. It may be nil.
func firstPlain(m *node) *node {
	for _, layer := range m.layers() {
		if layer.tag == tileLayer && offsetOf(layer) == (pixels{}) && layer.whole("x")|layer.whole("y") == 0 && scrollsPlainly(layer) {
			return layer
		}
		for inside := range layer.tree {
			if inside.tag == tileLayer {
				return nil
			}
		}
	}
	return nil
}
