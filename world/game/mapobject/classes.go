package mapobject

import (
	"cmp"
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Definition returns the object's class, or nil if it has none or the project does not define it.
func (o *MapObject) Definition() *types.Class { return o.Scene().Types().Class(o.ClassName()) }

// TileOf names one of the tiles of the map that an entity is in, or is measured by.
func TileOf(e *scene.Entity, number int) types.Tile {
	if appearance := pixelSpaceIn(e.Scene(), e).appearance; appearance != nil {
		if set, found := appearance.TilesetOf(number); found && nameOf(set) != "" {
			return types.Tile{Tileset: nameOf(set), Index: number - set.First}
		}
	}
	return types.Tile{Index: number}
}

// TileNumber is the reverse of TileOf. It returns -1 if the map lacks the tile's tileset.
func TileNumber(e *scene.Entity, tile types.Tile) int {
	if tile.Tileset == "" {
		return tile.Index
	}
	if set, found := pixelSpaceIn(e.Scene(), e).tileset(tile.Tileset); found && tile.Index < set.Count {
		return set.First + tile.Index
	}
	return -1
}

// ClassNamed finds one of the project's classes.
func ClassNamed(s *scene.Scene, name string) (*types.Class, error) {
	if class := s.Types().Class(name); class != nil {
		return class, nil
	}
	return nil, field.Unknown("class", name, s.Types().ClassNames())
}

// objectOf returns the shape that a class gives a new object.
func (s *pixelSpace) objectOf(class *types.Class) MapObject {
	o := MapObject{Shape: Shape(max(slices.Index(types.Shapes, class.Shape), 0)), Size: cmp.Or(class.Size, s.pixels)}
	if s.ground.Diamonds && class.Tile == nil && o.Shape < Text { // Along the ground, a diamond is a square as wide as it is tall on screen.
		o.Size = cmp.Or(class.Size, fixed.Vec{X: s.pixels.Y, Y: s.pixels.Y})
	}
	switch tile := class.Tile; {
	case hasLook(class):
		o.Pivot = *class.Look.Pivot
	case tile != nil:
		o.Shape, o.Tileset, o.Index = Tile, tile.Tileset, tile.Index
		if sheet := s.sheet(tile.Tileset); sheet != nil && sheet.Tile(tile.Index) != nil {
			o.Size = cmp.Or(class.Size, fixed.FromPoint(sheet.Tile(tile.Index).Size))
		}
	case o.hasPoints():
		o.Points = Points{{}, {X: o.Size.X}, o.Size}
	case o.Shape == Text:
		o.Text = field.Rows{class.Name}
	}
	if o.sizeless() {
		o.Size = fixed.Vec{}
	}
	return o
}

func hasLook(class *types.Class) bool {
	return class.Look.Pivot != nil && class.Look.Tile == class.Tile && (class.Shape == "" || class.Shape == types.Shapes[Rectangle] || class.Shape == types.Shapes[Ellipse])
}

// lookOf returns the fields of Map Object that a class gives an entity that becomes one of its objects.
func lookOf(class *types.Class, e *scene.Entity) field.Value {
	drafted := pixelSpaceIn(e.Scene(), e.Parent()).objectOf(class)
	return drafted.look(e.Scene())
}

// MakeObject makes an entity an object of a class, with the class's look and size, and with Properties. It fails if
// the level already has the most that the class allows.
func MakeObject(e *scene.Entity, class *types.Class) (*MapObject, error) {
	added, err := e.AddComponent(Type.Name, lookOf(class, e).With("Class", field.TextOf(class.Name)))
	if err != nil {
		return nil, err
	}
	o := added.(*MapObject)
	e.Attach(PropertiesType)
	if hasLook(class) && class.Look.Patch.Shape != field.NullShape {
		scene.Modify(o, func() { o.Opacity = 0 })
		_, err = e.AddComponent(PatchType.Name, class.Look.Patch)
	}
	return o, cmp.Or(err, o.checkMost())
}

// AddObject makes an object of a class inside a layer. It must be called inside an edit.
func AddObject(layer *scene.Entity, className string) (*scene.Entity, error) {
	class, err := ClassNamed(layer.Scene(), className)
	if err != nil {
		return nil, err
	}
	e, err := layer.Scene().Spawn(layer.Scene().FreeName(class.Name), layer)
	if err == nil {
		_, err = MakeObject(e, class)
	}
	return e, err
}

// census counts the objects of each class that has a Most, level by level.
type census struct {
	version uint64
	counts  map[classInLevel]int
	// extra holds the objects that come after the most that their level may have.
	extra map[*MapObject]bool
}

type classInLevel struct {
	class *types.Class
	level *level.Level
}

var censuses = scene.NewCache[census]()

func censusOf(s *scene.Scene) *census {
	c := censuses.Of(s)
	if c.counts != nil && c.version == s.Version() {
		return c
	}
	*c = census{s.Version(), map[classInLevel]int{}, map[*MapObject]bool{}}
	for _, o := range scene.AllIncludingOff[*MapObject](s) {
		if class := o.Definition(); class != nil && class.Most > 0 {
			key := classInLevel{class, level.Of(o.Entity())}
			c.counts[key]++
			c.extra[o] = c.counts[key] > class.Most
		}
	}
	return c
}

// checkMost returns an error if the object's level has more objects of its class than the class allows.
func (o *MapObject) checkMost() error {
	class := o.Definition()
	if class == nil || class.Most == 0 {
		return nil
	}
	if count := censusOf(o.Scene()).counts[classInLevel{class, level.Of(o.Entity())}]; count > class.Most {
		return fmt.Errorf("a level may have at most %d of %s, not %d", class.Most, class.Name, count)
	}
	return nil
}

// classChanged gives the object the properties of its new class, unless its level has the most of those already.
func (o *MapObject) classChanged() error {
	if Inherits(o.Entity(), PropertiesType) {
		o.Entity().Attach(PropertiesType)
	}
	return o.checkMost()
}

// classProblems reports an object that is one too many for its level, and a class's prefab that cannot be read.
func (o *MapObject) classProblems() []scene.Problem {
	class := o.Definition()
	if class != nil && class.Most > 0 && censusOf(o.Scene()).extra[o] {
		return scene.FieldProblems("Class", o.checkMost())
	}
	if class == nil || class.Prefab == "" {
		return nil
	}
	_, err := o.Scene().PrefabModel(class.Prefab)
	return scene.FieldProblems("Class", err)
}

// Suggestions implements scene.ValueSuggester.
func (o *MapObject) Suggestions(f *field.Field) []string {
	if f.Name != "Class" {
		return nil
	}
	return o.Scene().Types().ClassNames()
}
