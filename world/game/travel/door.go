package travel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/mapobject"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Opening is how a door is opened.
type Opening uint8

// The ways to open a door.
const (
	OnTouch Opening = iota
	OnUse
)

// Options implements field.Chooser.
func (Opening) Options() []string { return []string{"Touch", "Use"} }

// Door takes the game to another place when a player's entity touches or uses it.
type Door struct {
	scene.Base

	To        field.EntityID `help:"The entity that the door leads to, in this level or another. If this and Scene File are both empty, it uses the first link in the object's Properties."`
	SceneFile field.Path     `files:".scene.json .world .tmx .tmj .ldtk" help:"The scene, level or world that it leads to, if To is empty."`
	At        string         `help:"The name of the entity to arrive at in that file."`
	Fade      fixed.Num      `default:"0.25" min:"0" max:"600" step:"0.01" help:"How many seconds the screen takes to fade out. Fading back in takes the same time."`

	Opens Opening   `group:"Opening" help:"Whether walking into it is enough, or Use must be pressed beside it."`
	Size  fixed.Vec `group:"Opening" default:"1, 1" min:"0.001" max:"10000" help:"The door's width and height. If the entity has a Collider or a Map Object, that one's size is used instead."`
	Reach fixed.Num `group:"Opening" default:"0.75" min:"0" max:"10000" step:"0.05" help:"How far from the door the player can be when pressing Use."`

	Locked  bool   `group:"Lock" help:"Keeps it shut. A Switch or a Sequence can unlock it, and so can a Key."`
	Key     string `group:"Lock" help:"The item that unlocks the door. It is taken from the visitor's Inventory, and the door then stays unlocked."`
	Message string `group:"Lock" help:"A message to send when someone tries the door and it stays locked. It carries this entity."`

	Opened scene.Event `help:"Raised with the entity that goes through."`

	Visitors field.EntityIDs `is:"unsaved,readonly,hidden,derived" help:"The ids of the entities that are touching it."`
}

// DoorType describes the component, for the list of components.
var DoorType = scene.Define[Door]("Game", "Takes the player to another place, in this scene or another, when they touch or use it.",
	field.Method("Open(walker=None)", "Goes through, unless it is locked and the walker has no key."),
)

// Area is the box that a walker must touch.
func (d *Door) Area() fixed.Box {
	e := d.Entity()
	if collider := scene.Get[*body.Collider](e); collider != nil {
		return collider.Bounds()
	}
	if object := scene.Get[*mapobject.MapObject](e); object != nil && object.Shape != mapobject.Point {
		if outline := object.Outline(); len(outline) > 0 {
			return fixed.Around(outline...)
		}
	}
	return fixed.Centered(e.Position(), d.Size)
}

// UsesSize reports whether the door's own Size gives its Area.
func (d *Door) UsesSize() bool {
	object := scene.Get[*mapobject.MapObject](d.Entity())
	return d.Entity().Component(body.ColliderType) == nil && (object == nil || object.Shape == mapobject.Point)
}

// reaches reports whether a walker is within some distance of the door. A walker with no collider, or on a grid, is a point.
func (d *Door) reaches(walker *scene.Entity, distance fixed.Num) bool {
	area := d.Area().Grown(distance)
	collider := scene.Get[*body.Collider](walker)
	if collider == nil || walker.Component(gridmove.Type) != nil {
		return area.Contains(walker.Position())
	}
	const gap = fixed.One / 100
	if own := scene.Get[*body.Collider](d.Entity()); own != nil && own.WallLike() {
		return area.Grown(gap).Touches(collider.Bounds()) // A door that stops the walker is never overlapped.
	}
	return area.Grown(-gap).Touches(collider.Bounds())
}

// noteVisitors updates Visitors, and returns the first that is new, or nil.
func (d *Door) noteVisitors(walkers []*scene.Entity) (newcomer *scene.Entity) {
	var visitors field.EntityIDs
	for _, walker := range walkers {
		if d.Opens == OnTouch && d.reaches(walker, 0) {
			visitors = append(visitors, walker.ID())
			if newcomer == nil && !slices.Contains(d.Visitors, walker.ID()) {
				newcomer = walker
			}
		}
	}
	if !slices.Equal(visitors, d.Visitors) {
		scene.Touch(d)
		d.Visitors = visitors
	}
	return newcomer
}

// step opens the door if a walker has come into it or used it.
func (d *Door) step(g *play.Game, walkers []*scene.Entity) error {
	if newcomer := d.noteVisitors(walkers); newcomer != nil {
		return d.Open(newcomer)
	}
	for _, walker := range walkers {
		if d.Opens == OnUse && g.InputOf(walker).WentDown("Use") && d.reaches(walker, d.Reach) {
			return d.Open(walker)
		}
	}
	return nil
}

// Open goes through the door, unless it is locked and the walker, which may be nil, has no key.
func (d *Door) Open(walker *scene.Entity) error {
	g := play.Of(d.Scene())
	if err := d.unlock(walker); err != nil {
		return err
	}
	if d.Locked {
		return d.Scene().Send(d.Message, d.Entity().AsValue())
	}
	request := play.Request{Action: play.Load, To: d.target(), File: d.SceneFile, At: strings.TrimSpace(d.At), Fade: d.Fade}
	if walker != nil {
		request.Walker = walker.ID()
	}
	if err := g.Request(request); err != nil {
		return fmt.Errorf("%s: Door: %w", d.Entity().Name(), err)
	}
	return scene.Raise(d, "Opened", walker.AsValue())
}

func (d *Door) unlock(walker *scene.Entity) error {
	inventory, key := scene.Get[*logic.Inventory](walker), strings.TrimSpace(d.Key)
	if !d.Locked || inventory == nil || key == "" {
		return nil
	}
	had, err := inventory.Remove(key, 1)
	if had {
		scene.Modify(d, func() { d.Locked = false })
	}
	return err
}

// target is the id of the entity or link that the door leads to, or 0 if it leads to its SceneFile or nowhere.
func (d *Door) target() scene.ID {
	properties := scene.Get[*mapobject.Properties](d.Entity())
	if d.To != 0 || d.SceneFile != "" || properties == nil {
		return d.To
	}
	var first scene.ID
	for _, property := range properties.All() {
		if property.Type == types.ObjectType {
			first = cmp.Or(first, property.Entity())
		}
	}
	return first
}

// HidesField implements scene.FieldHider.
func (d *Door) HidesField(f *field.Field) bool {
	switch f.Name {
	case "SceneFile":
		return d.To != 0
	case "At":
		return d.To != 0 || d.SceneFile == ""
	case "Size":
		return !d.UsesSize()
	case "Reach":
		return d.Opens != OnUse
	case "Key", "Message":
		return !d.Locked
	}
	return false
}

// Problems implements scene.ProblemChecker.
func (d *Door) Problems() []scene.Problem {
	s, to := d.Scene(), d.target()
	link, linked := s.UnresolvedLink(to)
	switch {
	case linked:
		return play.SceneProblems(s, "To", link.File)
	case to == 0 && d.SceneFile != "":
		return play.ArrivalProblems(s, "SceneFile", d.SceneFile, "At", d.At)
	case to != 0 && s.Entity(to) == nil:
		return []scene.Problem{{Field: "To", Cause: "the entity that it led to has been deleted"}}
	}
	return nil
}

// Suggestions implements scene.ValueSuggester.
func (d *Door) Suggestions(f *field.Field) []string {
	if f.Name == "At" {
		return play.ArrivalNames(d.Scene(), d.SceneFile)
	}
	return nil
}

// Hints implements scene.HintProvider. A class's prefab rightly leads nowhere, so that is no Problem.
func (d *Door) Hints() []scene.Problem {
	if d.target() == 0 && d.SceneFile == "" {
		return []scene.Problem{{Field: "To", Cause: "it leads nowhere yet; choose an entity or a Scene File"}}
	}
	return nil
}
