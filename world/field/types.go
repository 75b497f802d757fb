package field

import (
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Color is not premultiplied.
type Color struct{ R, G, B, A uint8 }

// White changes nothing as a tint.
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

// Path is a file. It is absolute in memory, so that Save As and undo cannot break it,
// and relative wherever users see it.
type Path string

// Is says whether a file's name has one of some endings, in any letter case.
func (p Path) Is(extensions ...string) bool {
	name := strings.ToLower(string(p))
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(name, extension) })
}

// Rows is text a row to a line.
type Rows []string

// EntityID names an entity within its scene. 0 is none.
type EntityID uint32

// deletedID is never given to an entity.
const deletedID = ^EntityID(0)

// DeletedEntity is how a file says that a field names an entity which has been deleted. That is not the
// same as naming none: a trigger that waits for a deleted entity must not open for everyone.
func DeletedEntity() Value { return Object().With("deleted", BoolOf(true)) }

// Entities looks entities up for the fields that name one.
type Entities interface {
	IDOf(name string) EntityID
	NameOf(id EntityID) (name string, ok bool)
}

// Context is what a value's meaning depends on.
type Context struct {
	// Dir is the folder that paths are relative to. With none they are absolute.
	Dir      string
	Entities Entities
	// Within, if set, is a folder that paths may not leave.
	Within string
	// NoLinks means that the paths are not the operating system's, so Inside has no links to follow.
	NoLinks bool
	// Redirect, if set, hears of each path that is resolved, and gives the one to use in its place.
	Redirect func(Path) Path
	// Renumber, if set, gives the number to write for an entity's id, or 0 to write none.
	Renumber func(EntityID) EntityID
}

// Resolve turns a path as written into a Path.
func (c Context) Resolve(written string) (Path, error) {
	if written = strings.TrimSpace(written); written == "" {
		return "", nil
	}
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Dir, path)
	}
	if c.Within != "" && !c.Inside(c.Within, path) {
		return "", fmt.Errorf("%s is outside the project folder", written)
	}
	path = filepath.Clean(path)
	if c.Redirect != nil {
		return c.Redirect(Path(path)), nil
	}
	return Path(path), nil
}

// Relative writes a Path as users see it.
func (c Context) Relative(path Path) string {
	if relative, err := filepath.Rel(c.Dir, string(path)); err == nil && path != "" {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(string(path))
}

// Inside says whether a path, with links followed, is in or under a folder.
func Inside(folder, path string) bool { return Context{}.Inside(folder, path) }

// Inside is the function Inside, but follows no links if NoLinks is set.
func (c Context) Inside(folder, path string) bool {
	if !c.NoLinks {
		folder, path = followLinks(folder), followLinks(path)
	}
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// followLinks resolves as much of a path as exists.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(followLinks(parent), filepath.Base(path))
	}
	return path
}

// Chooser is a small integer type whose values have names, shown as a drop-down list.
type Chooser interface{ Options() []string }

// Custom is implemented, on a pointer, by a field type with a form of its own.
type Custom interface {
	Kind() Kind
	Encode(Context) Value
	Decode(Value, Context) error
}
