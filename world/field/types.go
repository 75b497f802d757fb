package field

import (
	"encoding/hex"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/physics/fixed"
)

// Color is a color whose channels are not premultiplied by its alpha.
type Color struct{ R, G, B, A uint8 }

// White is the tint that changes nothing.
var White = Color{255, 255, 255, 255}

// ParseColor reads #RGB, #RRGGBB or #RRGGBBAA, with or without the #.
func ParseColor(text string) (Color, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "FF"
	}
	parts, err := hex.DecodeString(digits)
	if err != nil || len(parts) != 4 {
		return Color{}, fmt.Errorf("%.40q is not a color; write it as #RRGGBB or #RRGGBBAA", text)
	}
	return Color{parts[0], parts[1], parts[2], parts[3]}, nil
}

func (c Color) String() string {
	if c.A == 255 {
		return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02X%02X%02X%02X", c.R, c.G, c.B, c.A)
}

// Path is the path of a file. It is absolute in memory, so that Save As and undo cannot break it, and relative
// wherever users see it.
type Path string

// Is says whether a file's name has one of some endings, in any letter case.
func (p Path) Is(extensions ...string) bool {
	name := strings.ToLower(string(p))
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(name, extension) })
}

// Rows is a text of several lines, with one string for each line.
type Rows []string

// EntityID identifies an entity within its scene. 0 means no entity.
type EntityID uint32

// deletedID is never given to an entity.
const deletedID = ^EntityID(0)

// DeletedEntity is how a file says that a field names an entity which has been deleted. That is not the
// same as naming none: a trigger that waits for a deleted entity must not open for everyone.
func DeletedEntity() Value { return Object().With("deleted", BoolOf(true)) }

// Chooser is a small integer type whose values have names, shown as a drop-down list.
type Chooser interface{ Options() []string }

// Custom is implemented, on a pointer, by a field type that converts itself to and from a Value.
type Custom interface {
	Kind() Kind
	Encode(Context) Value
	Decode(Value, Context) error
}

// Names is a list of names, typed with commas or semicolons between them.
type Names []string

// Kind implements Custom.
func (*Names) Kind() Kind { return TextKind }

// Encode implements Custom.
func (n *Names) Encode(Context) Value { return TextOf(strings.Join(*n, ", ")) }

// Decode implements Custom.
func (n *Names) Decode(v Value, _ Context) error {
	rows, err := v.AsRows()
	for name := range strings.FieldsFuncSeq(strings.Join(rows, ","), func(r rune) bool { return r == ',' || r == ';' }) {
		name = strings.TrimSpace(name)
		if name != "" {
			*n = append(*n, name)
		}
	}
	return err
}

// Has says whether a name is listed, in any letter case.
func (n Names) Has(name string) bool {
	return slices.ContainsFunc(n, func(listed string) bool { return strings.EqualFold(listed, name) })
}

// Cell is the type of a field that holds a column and a row, or any other two whole numbers, as play state.
type Cell struct{ image.Point }

// Kind implements Custom.
func (*Cell) Kind() Kind { return DataKind }

// Encode implements Custom.
func (c *Cell) Encode(Context) Value { return ListOf(NumberOf(c.X), NumberOf(c.Y)) }

// Decode implements Custom.
func (c *Cell) Decode(v Value, _ Context) error {
	pair, err := v.AsVec()
	c.Point = image.Pt(int(pair.X/fixed.One), int(pair.Y/fixed.One))
	return err
}

// EntityIDs is a list of entities that a component keeps during play. It is hashed but never saved.
type EntityIDs []EntityID

// Kind implements Custom.
func (*EntityIDs) Kind() Kind { return DataKind }

// Encode implements Custom.
func (ids *EntityIDs) Encode(Context) Value { return ListFrom(*ids, NumberOf[EntityID]) }

// Decode implements Custom. Only the default, an empty list, is ever read.
func (*EntityIDs) Decode(Value, Context) error { return nil }
