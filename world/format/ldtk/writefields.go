package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// fieldWriter saves the properties of an entity or a level as its fields.
type fieldWriter struct {
	*writer
	// was is the entity as it was opened, or nil.
	entity, was *scene.Entity
	// nameOf, if set, gives the name that a definition has in the scene.
	nameOf func(def field.Value) string
	// at is the entity's place in its layer, and grid is the size of that layer's cells. moved says that it was elsewhere.
	at    image.Point
	grid  int
	moved bool
}

func named(list types.PropertyList, name string) *types.Property {
	if i := slices.IndexFunc(list, func(p types.Property) bool { return p.Name == name }); i >= 0 {
		return &list[i]
	}
	return nil
}

// withFields returns an entity or a level with the values of the fields that were edited.
func (w fieldWriter) withFields(owner field.Value, defs []field.Value) field.Value {
	fields, own, before := slices.Clone(owner.Get("fieldInstances").Items), propertiesOf(w.entity), propertiesOf(w.was)
	for _, def := range defs {
		name := def.Get("identifier").Text
		if w.nameOf != nil {
			name = w.nameOf(def)
		}
		now, was := named(own, name), named(before, name)
		kind, _ := kindOf(def)
		same := now != nil && was != nil && now.Equal(*was) && (kind != "F_Point" || !w.moved) && (kind != "F_EntityRef" || w.scene == w.opened)
		at := fieldIndex(fields, def)
		if same || now == nil && (at < 0 || was == nil && usesDefault(fields[at])) {
			continue
		}
		if at < 0 {
			at, fields = len(fields), append(fields, blank(blankField))
		}
		values := w.editorValues(def, now)
		if edited := w.doc.withValues(fields[at], def, values); now == nil || !edited.Get("__value").Equal(fields[at].Get("__value")) || w.overrides(fields[at]) {
			fields[at] = edited
		}
	}
	return withList(owner, "fieldInstances", fields)
}

// overrides says whether an entity's field that follows its default must now have a value of its own. A level always
// shows all its values as its own.
func (w fieldWriter) overrides(f field.Value) bool { return w.grid > 0 && usesDefault(f) }

func usesDefault(f field.Value) bool {
	values := f.Get("realEditorValues").Items
	return len(values) == 0 || values[0].Shape == field.NullShape && f.Get("__value").Shape != field.ListShape
}

// editorValues converts a property, which may be nil.
func (w fieldWriter) editorValues(def field.Value, p *types.Property) (values []field.Value) {
	if p == nil {
		return nil
	}
	items := types.PropertyList{*p}
	if isList := p.Type == types.ListType || p.Type == types.PathType; isList != def.Get("isArray").Bool {
		w.lose(w.entity, "the property %s, which is not of its field's type", p.Name)
		return nil
	} else if isList {
		items = slices.Clone(p.Inside)
		for _, point := range p.Points() {
			items = append(items, types.Property{Type: types.PointType}.WithPoints(point))
		}
	}
	for _, item := range items {
		value, held := w.editorValue(def, item)
		if !held {
			w.lose(w.entity, "the value of the property %s", p.Name)
		}
		values = append(values, value)
	}
	return values
}

// editorValue converts one value, and says whether the field can hold it.
func (w fieldWriter) editorValue(def field.Value, p types.Property) (_ field.Value, held bool) {
	kind, _ := kindOf(def)
	number, _ := strconv.ParseFloat(p.Value, 64) // It is used only if the property is a number.
	text := func(s string) field.Value { return editorValue("V_String", field.TextOf(s)) }
	member := func(name string) string { return valueOr(named(p.Inside, name), types.Property{}).Value }
	switch {
	case p.Value == "" && p.Type != types.ClassType && (p.Type != types.StringType || kind == "F_Enum"):
		return field.Value{}, p.Type != types.ListType
	case kind == "F_Int" && p.Type == types.IntType:
		return editorValue("V_Int", field.NumberOf(number)), math.Abs(number) <= math.MaxInt32 && clamped(number, def).Number == number
	case kind == "F_Float" && (p.Type == types.FloatType || p.Type == types.IntType):
		return editorValue("V_Float", field.NumberOf(number)), clamped(number, def).Number == number
	case kind == "F_Bool" && p.Type == types.BoolType:
		return editorValue("V_Bool", field.BoolOf(p.Value == "true")), true
	case kind == "F_Color" && p.Type == types.ColorType:
		c, _ := field.ParseColor(p.Value) // Parse checked it.
		return editorValue("V_Int", field.NumberOf(rgbOf(c))), c.A == 255
	case (kind == "F_String" || kind == "F_Text" || kind == "F_Enum") && p.Type == types.StringType:
		return text(p.Value), true
	case kind == "F_Path" && p.Type == types.FileType:
		return text(p.DisplayValue(w.paths)), true
	case kind == "F_Point" && p.Type == types.PointType && w.grid > 0:
		cell := types.CellOf(p.Points()[0], w.at, w.grid)
		return text(fmt.Sprint(cell.X, ",", cell.Y)), true
	case kind == "F_Point" && member("cx") != "" && member("cy") != "":
		return text(member("cx") + "," + member("cy")), true
	case kind == "F_Tile" && p.Type == types.TileType:
		rect := w.rectOf(p.Tile())
		return text(fmt.Sprint(intOf(rect.Get("x")), ",", intOf(rect.Get("y")), ",", intOf(rect.Get("w")), ",", intOf(rect.Get("h")))),
			rect.Get("tilesetUid").Equal(def.Get("tilesetUid"))
	case kind == "F_Tile" && member("w") != "":
		sheet := w.first.resolve(w.tilesetDefs[intOf(def.Get("tilesetUid"))].Image)
		return text(member("x") + "," + member("y") + "," + member("w") + "," + member("h")), member("image") == string(sheet)
	case kind == "F_EntityRef" && p.Type == types.ObjectType && w.iids[p.Entity()] != "":
		return text(w.iids[p.Entity()]), true
	case kind == "F_EntityRef" && p.Type == types.ObjectType:
		return field.Value{}, w.scene.Entity(p.Entity()) == nil
	case kind == "F_EntityRef" && w.placed[member("entityIid")].link.Has("entityIid"):
		return text(member("entityIid")), true
	}
	return field.Value{}, false
}

func rgbOf(c field.Color) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }

// rectOf returns a tile as LDtk names it, or null.
func (w *writer) rectOf(t types.Tile) field.Value {
	if t.Tileset == "" || t.Index < 0 {
		return field.Value{}
	}
	def := w.tilesetDef(w.scene.Art.Sheet(t.Tileset, 0, 0))
	if def.Grid == 0 {
		return field.Value{}
	}
	corner := def.cornerOf(image.Pt(t.Index%def.size().X, t.Index/def.size().X))
	return rectValue(field.NumberOf(def.UID), [4]int{corner.X, corner.Y, def.Grid, def.Grid})
}

// withNewFieldDefs adds a definition for each property that was given to an entity and that no definition has. Its default
// is null, so other entities do not gain it, unless it is of a type that LDtk cannot leave empty.
func (w *writer) withNewFieldDefs(defs []field.Value, e *scene.Entity, isKnown func(name string) bool) []field.Value {
	before := propertiesOf(w.asOpened(e))
	for _, p := range propertiesOf(e) {
		was := named(before, p.Name)
		if isKnown(p.Name) || indexOf(defs, "identifier", field.TextOf(p.Name)) >= 0 || p.Name == iidProperty || was != nil && was.Equal(p) {
			continue
		}
		if p.Name == tagsProperty && p.Type == types.ListType && e.Parent() != nil {
			continue // They are its definition's. Saving checks that they still are.
		}
		f := types.Field{Property: types.Property{Name: p.Name, Type: p.Type, Custom: p.Custom}, Item: firstOf(p.Inside)}
		if p.Type != types.ListType {
			f.Item = nil
		}
		members := w.typeMembers(f, cmp.Or(f.Item, &p).Tile())
		if members.Shape == field.NullShape || freeIdentifier(p.Name, defs) != p.Name {
			w.lose(e, "the property %s", p.Name)
			continue
		}
		def := blank(blankFieldDef).With("identifier", field.TextOf(p.Name)).With("uid", w.doc.newUID()).With("canBeNull", field.BoolOf(true))
		defs = append(slices.Clip(defs), carry(def, field.Value{}, members))
	}
	return defs
}
