// Package conflict has the Conflict component. A merge leaves one wherever two people changed the same thing: the scene
// then has our side, and the component holds theirs until someone chooses.
package conflict

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Kind is what taking their side does.
type Kind uint8

// The kinds.
const (
	// Value sets a setting or a field of the entity, adds or removes a component, or replaces a tileset.
	Value Kind = iota
	// Cells paints cells of the layer.
	Cells
	// Delete deletes the entity.
	Delete
	// Restore brings back a child that we deleted.
	Restore
)

// Options implements field.Chooser.
func (Kind) Options() []string { return []string{"Value", "Cells", "Delete", "Restore"} }

// Conflict is on a child of the entity that it is about, and so follows that entity through every edit and format. One
// about the whole scene is at the top.
type Conflict struct {
	scene.Base

	About  string     `is:"hidden" help:"What the two sides did, in words."`
	Kind   Kind       `is:"hidden" help:"What taking their side does."`
	Path   field.Rows `is:"hidden" help:"The keys that lead to the value in the entity's data, or in the scene's."`
	Theirs Data       `is:"hidden" help:"Their value, or their entity."`
	Strips Strips     `is:"hidden" help:"Their cells, counted from the one that this entity is on."`
}

// Type is the component's entry in the registry.
var Type = scene.Define[Conflict]("", "Marks a merge conflict, where two people changed the same thing. It holds the other person's version.",
	field.Method("Words", "What the two sides did, and to which entity."),
	field.Method("KeepOurs()", "Leaves things as they are, and removes the conflict."),
	field.Method("TakeTheirs()", "Makes the other side's change, and removes the conflict."))

// Data is a field that holds any value as it is.
type Data struct{ Value field.Value }

// Kind implements field.Custom.
func (*Data) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (d *Data) Encode(field.Context) field.Value { return d.Value }

// Decode implements field.Custom.
func (d *Data) Decode(v field.Value, _ field.Context) error {
	d.Value = v
	return nil
}

// All lists the conflicts in a scene, those inside entities that are turned off too.
func All(s *scene.Scene) []*Conflict { return scene.AllIncludingOff[*Conflict](s) }

// KeepOurs removes the conflict, as one undo step.
func (c *Conflict) KeepOurs() { c.Scene().DestroyAll("Keep Ours", []*scene.Entity{c.Entity()}) }

// TakeTheirs makes the other side's change and removes the conflict, as one undo step.
func (c *Conflict) TakeTheirs() error {
	s, target := c.Scene(), c.Entity().Parent()
	return s.Do("Take Theirs", func() (err error) {
		switch {
		case c.Kind == Restore:
			_, err = s.Build(target, field.ListOf(c.Theirs.Value), scene.Source{Context: s.Context(), Stored: true})
		case c.Kind == Cells:
			err = c.paint()
		case c.Kind == Delete && target != nil:
			target.Destroy()
			return nil
		case target == nil:
			err = c.setInScene()
		default:
			err = c.setInEntity(target)
		}
		c.Entity().Destroy()
		return err
	})
}

var errNoPlace = errors.New("their change can no longer be applied here; keep ours")

func (c *Conflict) key(i int) string {
	if i < len(c.Path) {
		return c.Path[i]
	}
	return ""
}

func (c *Conflict) setInScene() error {
	s, value := c.Scene(), c.Theirs.Value
	switch {
	case c.key(0) == "children":
		return reorder(s, nil, s.Roots(), value)
	case c.key(0) != "tilesets":
		scene.Assign(s, "", &s.Extra, s.Extra.With(c.key(0), value))
		return nil
	}
	file, err := disk.ParseJSON(c.key(1), disk.FormatJSON(value))
	if err != nil {
		return err
	}
	tileset, err := art.DecodeTileset(file, file.Value, s.Dir)
	if err != nil {
		return err
	}
	name, _ := s.Context().Resolve(c.key(1)) // Only a confined context fails.
	return tilemap.ReplaceTileset(s, name, tileset, func() {})
}

// setInEntity treats a value that is left out as a file does: it stands for the default.
func (c *Conflict) setInEntity(e *scene.Entity) (err error) {
	switch value := c.Theirs.Value; c.key(0) {
	case "name":
		e.SetName(value.Text)
	case "position":
		position, _ := value.AsVec()
		e.SetLocalPosition(position)
	case "parent":
		err = e.SetParent(e.Scene().Entity(scene.ID(value.Number)))
	case "children":
		err = reorder(e.Scene(), e, e.Children(), value)
	case "components":
		err = c.setInComponent(e)
	default:
		err = errNoPlace
	}
	return err
}

func (c *Conflict) setInComponent(e *scene.Entity) error {
	name, value := c.key(1), c.Theirs.Value
	component, err := e.GetComponent(name)
	switch {
	case err != nil:
		return err
	case len(c.Path) == 2 && value.Shape == field.NullShape:
		return e.RemoveComponent(name)
	case len(c.Path) == 2:
		_, err = e.AddComponent(name, value)
		return err
	case component == nil || component.Type().Field(c.key(2)) == nil:
		return errNoPlace
	case value.Shape == field.NullShape && e.PrefabRoot() != nil:
		return e.RevertField(name, c.key(2))
	case value.Shape == field.NullShape:
		value = component.Type().Field(c.key(2)).Default
	}
	return scene.Set(component, c.key(2), value)
}

// reorder sorts an entity's children, or the roots, by a list of ids. Those that are not listed go last.
func reorder(s *scene.Scene, parent *scene.Entity, children []*scene.Entity, ids field.Value) error {
	fromEnd := map[scene.ID]int{}
	for i, id := range ids.Items {
		fromEnd[scene.ID(id.Number)] = i - len(ids.Items)
	}
	sorted := slices.SortedStableFunc(slices.Values(children), func(a, b *scene.Entity) int { return cmp.Compare(fromEnd[a.ID()], fromEnd[b.ID()]) })
	for _, child := range sorted {
		if err := child.MoveTo(parent, len(sorted)); err != nil {
			return err
		}
	}
	return nil
}

// TileMap implements tilemap.TileUser.
func (c *Conflict) TileMap() *tilemap.Tilemap {
	return scene.Get[*tilemap.Tilemap](c.Entity().Parent())
}

func (c *Conflict) paint() error {
	layer := c.TileMap()
	if layer == nil {
		return errNoPlace
	}
	origin := layer.CellAt(c.Entity().Position())
	for _, strip := range c.Strips {
		if err := layer.Writer().Paint(tile.Box(strip.Box().Add(origin)), tile.Single(strip.Cell), image.Point{}); err != nil {
			return err
		}
	}
	return nil
}

// Outline is the corners in the world of the cells that the conflict is about, or of a unit square round its entity.
func (c *Conflict) Outline() []fixed.Vec {
	layer := c.TileMap()
	if layer == nil || len(c.Strips) == 0 {
		at := c.Entity().Position()
		corners := fixed.Around(at).Grown(fixed.One / 2).Corners()
		return corners[:]
	}
	return layer.Outline(c.Strips.Box().Add(layer.CellAt(c.Entity().Position())))
}

// Previews shows their cells, for a conflict about cells.
func (c *Conflict) Previews() []stage.Preview {
	layer := c.TileMap()
	if layer == nil || len(c.Strips) == 0 {
		return nil
	}
	tiles, erased := tile.NewGrid(c.Strips.Box().Max), tile.NewGrid(c.Strips.Box().Max)
	for _, strip := range c.Strips {
		tiles.Paint(tile.Box(strip.Box()), tile.Single(strip.Cell), image.Point{})
		if strip.Cell == tile.Empty {
			erased.Paint(tile.Box(strip.Box()), tile.Single(tile.Marker), image.Point{})
		}
	}
	return []stage.Preview{{Map: layer, Corner: layer.CellAt(c.Entity().Position()), Tiles: tiles, Shade: erased, Erase: true}}
}

// Words says what the conflict is about, and in which entity.
func (c *Conflict) Words() string {
	if target := c.Entity().Parent(); target != nil {
		return target.Name() + ": " + c.About
	}
	return c.About
}

// Hints implements scene.HintProvider.
func (c *Conflict) Hints() []scene.Problem { return []scene.Problem{{Cause: c.About}} }
