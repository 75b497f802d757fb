package sound

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Occasion is what makes a component play its sound.
type Occasion uint8

// The occasions.
const (
	OnStart Occasion = iota
	OnMessage
	OnEvent
	OnTile
	OnScript
)

// Options implements field.Chooser.
func (Occasion) Options() []string { return []string{"Start", "Message", "Event", "Tile", "Script"} }

// Trigger holds the fields that say when a sound plays, which effects and music share.
type Trigger struct {
	PlayOn    Occasion       `group:"When" help:"What plays it: the start of the scene, a message, an event, a step onto a tile, or only a script."`
	PlayedBy  string         `group:"When" help:"The message that plays it."`
	Event     string         `group:"When" help:"The event that plays it, such as Hurt or Health.Changed. It must come from a component on this entity or its parent."`
	Tiles     tile.List      `group:"When" help:"The tiles that play the sound when its entity steps onto one. If this is empty, any tile does. A looping sound stops on other tiles."`
	Map       field.EntityID `group:"When" help:"The map or single layer whose tiles are checked. If this is empty, it uses the map that the entity is in, or else the first map. For a whole map, the topmost tile counts."`
	StoppedBy string         `group:"When" help:"A message that stops it."`

	LastCell field.Cell `is:"unsaved,readonly,hidden" help:"The cell that its entity was last seen on."`
	Placed   bool       `is:"unsaved,readonly,hidden" help:"Whether its entity has been seen on a cell."`
	InAir    bool       `is:"unsaved,readonly,hidden" help:"Whether its entity was off the ground."`
}

// triggered is a component with a Trigger.
type triggered interface {
	scene.Component
	Play() error
	Stop() error
}

// ListensFor implements scene.MessageFilter.
func (t *Trigger) ListensFor() scene.MessageNames { return scene.MessageNames{t.PlayedBy, t.StoppedBy} }

func (t *Trigger) receive(c triggered, message string) error {
	switch {
	case playing(c) == nil:
		return nil
	case t.PlayOn == OnMessage && logic.MatchesMessage(t.PlayedBy, message):
		return c.Play()
	case logic.MatchesMessage(t.StoppedBy, message):
		return c.Stop()
	}
	return nil
}

func (t *Trigger) observe(c triggered, sender scene.Component, event string) error {
	if t.PlayOn != OnEvent || playing(c) == nil {
		return nil
	}
	if logic.MatchesEvent(t.Event, sender, event) {
		return c.Play()
	}
	return nil
}

// footstep is what an entity has come onto in a step.
type footstep uint8

const (
	noFootstep footstep = iota
	ontoListedTile
	ontoOtherTile
)

// followFeet notes where the entity is, and says what it has come onto: from another cell, or from the air.
func (t *Trigger) followFeet(c scene.Component) footstep {
	m := tilemap.For(c, t.Map)
	if m == nil {
		return noFootstep
	}
	feet, inAir := feetOf(c.Entity())
	cell := m.CellAt(feet)
	if !t.Placed && inAir { // A body that begins on the ground does not know it until it has moved.
		return noFootstep
	}
	if t.Placed && inAir == t.InAir && (inAir || cell == t.LastCell.Point) {
		return noFootstep
	}
	stepped := t.Placed && !inAir
	scene.Touch(c)
	t.LastCell.Point, t.Placed, t.InAir = cell, true, inAir
	switch under := topTile(m, cell); {
	case under == tile.None || len(t.Tiles) > 0 && !t.Tiles.Has(under):
		return ontoOtherTile
	case stepped:
		return ontoListedTile
	}
	return noFootstep
}

// forgetCell keeps an entity's arrival in a scene from counting as a step.
func (t *Trigger) forgetCell(c scene.Component) {
	if t.Placed {
		scene.Touch(c)
		t.Placed = false
	}
}

// feetOf is the point by which an entity stands on a tile. Seen from the side, where bodies fall, it is just below the collider.
func feetOf(e *scene.Entity) (feet fixed.Vec, inAir bool) {
	const probe = fixed.One / 100
	b := scene.Above[*body.Body](e)
	if b == nil {
		return e.Position(), false
	}
	collider := scene.Get[*body.Collider](b.Entity())
	switch {
	case collider == nil:
		return e.Position(), false
	case b.Gravity <= 0:
		return collider.Center(), false
	}
	box := collider.Bounds()
	return fixed.Vec{X: box.Center().X, Y: box.Min.Y - probe}, !b.IsGrounded
}

// topTile is a layer's tile, or the one that lies on top among the layers of a map.
func topTile(m *tilemap.Tilemap, cell image.Point) int {
	if m.IsLayer() {
		return m.GetTile(cell)
	}
	for _, layer := range slices.Backward(m.Layers()) {
		if found := layer.GetTile(cell); found != tile.None && layer.Entity().Active() {
			return found
		}
	}
	return tile.None
}

func (t *Trigger) hidesField(f *field.Field) bool {
	switch f.Name {
	case "PlayedBy":
		return t.PlayOn != OnMessage
	case "Event":
		return t.PlayOn != OnEvent
	case "Tiles", "Map":
		return t.PlayOn != OnTile
	}
	return false
}

func (t *Trigger) suggestions(c scene.Component, f *field.Field) []string {
	if f.Name == "Event" {
		return logic.EventsNear(c)
	}
	return logic.MessagesSent(c.Entity().Scene())
}

func (t *Trigger) problems(c scene.Component, file field.Path) []scene.Problem {
	s := c.Entity().Scene()
	problems := scene.FieldProblems("File", CheckFile(s, file))
	switch t.PlayOn {
	case OnMessage:
		if t.PlayedBy == "" {
			problems = append(problems, scene.Problem{Field: "PlayedBy", Cause: "name the message that plays it"})
		}
	case OnEvent:
		problems = append(problems, scene.FieldProblems("Event", logic.CheckEvent(c, t.Event))...)
	case OnTile:
		problems = append(problems, tilemap.MapFieldProblems(s, "Map", t.Map)...)
	}
	return problems
}
