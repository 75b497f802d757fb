// Package level is what a game needs to know of a world: several levels that lie side by side, each in a file of its own.
//
// A world opens as one scene, with an entity for each level at the top of the Hierarchy. That entity has the Level
// component, and holds all that is in the level's file. A Layout is the world's own file, read with no scene.
// Package format loads and saves the levels, and world/editor/worlds edits them. A field that names an entity in
// another level is saved as a field.Link.
package level

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Level holds one of a world's levels.
type Level struct {
	scene.Base

	File   field.Path `files:".scene.json .tmx .tmj .json" help:"The file that this level is saved to, when the scene is saved as a .world. If this is empty, the file is named after the level."`
	Depth  int        `min:"-1000" max:"1000" step:"0.05" help:"The floor that it is on. Each depth is shown on its own, so levels at different depths may lie over each other."`
	Shares bool       `help:"Keeps its tilesets, layers and rules the same as in the other levels that have Shares turned on."`
	Joins  bool       `help:"Lets its autotiles and rules join up with the cells of neighboring levels."`
	Size   fixed.Vec  `is:"hidden" min:"0" help:"The level's width and height, for a level with several maps, such as one from LDtk. If this is 0, it is the size of its map."`

	// listed is the box that the world's file gives the level, from the entity's position.
	listed fixed.Box
}

// Type is the component's entry in the registry.
var Type = scene.Define[Level]("Level", "One of the levels of a world, with a file of its own.",
	field.Method("Box", "Where its map is in the world."),
	field.Method("Map", "Its first tilemap, which gives it its size."),
).Formerly("WorldMap")

// IgnoresID implements scene.IDIndependent.
func (*Level) IgnoresID() {}

// ExcludeFromHash implements play.Unhashed.
func (*Level) ExcludeFromHash() {}

// All lists a scene's levels, in Hierarchy order, and then those that a game has parked.
func All(s *scene.Scene) (levels []*Level) {
	for _, root := range slices.Concat(s.Roots(), s.Parked()) {
		if l := scene.Get[*Level](root); l != nil {
			levels = append(levels, l)
		}
	}
	return levels
}

// Of returns the level that an entity is or is inside, or nil. The entity may be nil.
func Of(e *scene.Entity) *Level { return scene.Above[*Level](e) }

// NameOf is what the level in a file is called until it is renamed.
func NameOf(file field.Path) string {
	name := filepath.Base(string(file))
	return strings.TrimSuffix(name, ExtensionOf(file))
}

// ExtensionOf returns the ending of a level's file, which is two words for a scene.
func ExtensionOf(file field.Path) string {
	if file.Is(sceneExtension) {
		return string(file[len(file)-len(sceneExtension):])
	}
	return filepath.Ext(string(file))
}

const sceneExtension = ".scene.json"

// CheckName refuses a name that a level's file could not have on every system.
func CheckName(name string) error {
	const longest = 200
	if name == "" || len(name) > longest || name != strings.Trim(name, " .") || strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf(`%.40q cannot name a level's file: it needs letters, no dot or space at its ends, and none of / \ : * ? " < > |`, name)
	}
	return nil
}

// Name is the name of the level's entity.
func (l *Level) Name() string { return l.Entity().Name() }

// FileNamed is the level's File under another name.
func (l *Level) FileNamed(name string) field.Path {
	return field.Path(filepath.Join(filepath.Dir(string(l.File)), name+ExtensionOf(l.File)))
}

// Loaded reports whether the level's file has been read, or it never had one.
func (l *Level) Loaded() bool { return !l.Entity().Unloaded() }

// Map returns the level's first tilemap, or nil.
func (l *Level) Map() *tilemap.Tilemap {
	for e := range l.Entity().Descendants() {
		if m := scene.Get[*tilemap.Tilemap](e); m != nil {
			return m
		}
	}
	return nil
}

// SetListedBox gives the level the box in the world that it has while it has no map. It is no edit.
func (l *Level) SetListedBox(box fixed.Box) { l.listed = box.Moved(l.Entity().Position().Neg()) }

// HasSize reports whether the level has a Size of its own.
func (l *Level) HasSize() bool { return l.Size != fixed.Vec{} }

// Box is where the level is in the world. It is known before the level is loaded.
func (l *Level) Box() fixed.Box {
	if corner := l.Entity().Position(); l.HasSize() {
		return fixed.Around(corner, corner.Add(fixed.Vec{X: l.Size.X, Y: -l.Size.Y}))
	}
	if m := l.Map(); m != nil {
		return m.Bounds()
	}
	return l.listed.Moved(l.Entity().Position())
}

// Encloses implements tilemap.Enclosure.
func (l *Level) Encloses(m *tilemap.Tilemap) bool { return l.HasSize() || m == l.Map() }

// Problems implements scene.ProblemChecker.
func (l *Level) Problems() []scene.Problem {
	if !l.Loaded() {
		files := l.Scene().Loader.FS
		if _, err := files.Stat(string(l.File)); err != nil {
			cause := " is missing" + files.CaseHint(string(l.File)) + ". Put it back, or set File to where it is now"
			return []scene.Problem{{Field: "File", Cause: l.Scene().Context().Relative(l.File) + cause}}
		}
	}
	return nil
}
