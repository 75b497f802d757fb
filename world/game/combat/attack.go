package combat

import (
	"cmp"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/movers"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Attack hurts what its collider touches or, with an Action or Automatic, what is in front of it when it swings.
type Attack struct {
	scene.Base

	Action    string      `help:"The input action that swings it in the direction it faces, like a sword. If this is empty, it hurts whatever its Collider touches."`
	Automatic bool        `help:"Swings by itself at whoever comes within Reach, as a monster does."`
	Needs     string      `help:"An item, such as Sword, that it needs before it can attack. The item must be in an Inventory on this entity or one of its parents."`
	Damage    int         `default:"1" min:"0" max:"1000000" step:"0.1" help:"The health that each hit takes."`
	Knockback fixed.Num   `default:"1" min:"0" max:"100" step:"0.05" zero:"None" help:"How many tiles a hit throws a Body back."`
	Interval  fixed.Num   `default:"0.4" min:"0" max:"3600" step:"0.02" help:"The seconds between swings. An attack by touch skips anyone who was hurt less than this long ago."`
	Team      string      `help:"It does not hurt members of this team. If this is empty, the team comes from the Health on this entity or one of its parents."`
	Layers    field.Names `help:"If given, it hurts only colliders on these physics layers."`
	Message   string      `help:"A message to send on each hit. It carries the entity that was hit."`

	Reach        fixed.Num   `group:"Swing" default:"1.25" min:"0.01" max:"100" step:"0.02" help:"How far a swing reaches from the attacker's center, in tiles."`
	Width        fixed.Num   `group:"Swing" default:"1.5" min:"0.01" max:"100" step:"0.02" help:"How wide a swing is, in tiles."`
	WindUp       fixed.Num   `group:"Swing" min:"0" max:"60" step:"0.01" zero:"None" help:"The seconds between the start of a swing and when it can hit. This gives the target time to dodge."`
	SwingTime    fixed.Num   `group:"Swing" default:"0.2" min:"0.02" max:"60" step:"0.01" help:"For how many seconds a swing can hit. It hits each entity once."`
	SwingColor   field.Color `group:"Swing" default:"#FFFFFFE6" help:"The color of the arc that shows a swing. Make it transparent if the sprite's Attack clip already shows the swing."`
	SwingMessage string      `group:"Swing" help:"A message to send on each swing. It carries this entity."`

	Swung scene.Event `help:"Raised with its entity at each swing."`
	Hit   scene.Event `help:"Raised with the entity that it hit."`

	Facing    fixed.Vec       `is:"unsaved,readonly,hidden" default:"1, 0" help:"The way that it swings."`
	SwingLeft int             `is:"unsaved,readonly,hidden" help:"How many steps of its swing are left, with those of the Wind Up."`
	Cooldown  int             `is:"unsaved,readonly,hidden" help:"In how many steps it can swing again."`
	Struck    field.EntityIDs `is:"unsaved,readonly,hidden" help:"The ids of those that this swing has hit."`
}

// AttackType describes the component, for the list of components.
var AttackType = scene.Define[Attack]("Combat", "Hurts and knocks back whatever it touches, like a slime or spikes. Give it an Action to make it swing like a sword.",
	field.Method("Swing()", "Swings as its Action does, and says whether it could."),
	field.Method("IsSwinging", "Whether a swing is under way."),
)

func (a *Attack) byTouch() bool { return !a.Automatic && strings.TrimSpace(a.Action) == "" }

// able says whether the attacker is alive, and has the item that it needs.
func (a *Attack) able() bool {
	if own := scene.Above[*Health](a.Entity()); own != nil && own.IsDead() {
		return false
	}
	if strings.TrimSpace(a.Needs) == "" {
		return true
	}
	held := scene.Above[*logic.Inventory](a.Entity())
	return held != nil && held.Count(a.Needs) > 0
}

// EndStep implements play.StepEnder. Attacks land once everything has moved.
func (a *Attack) EndStep(g *play.Game) error {
	if a.Cooldown > 0 {
		scene.Modify(a, func() { a.Cooldown, a.SwingLeft = a.Cooldown-1, max(a.SwingLeft-1, 0) })
	}
	var err error
	switch {
	case a.byTouch():
		err = a.touch()
	case a.Automatic:
		err = a.swingAtNearest()
	default:
		err = a.readAction(g)
	}
	if err != nil || !a.Entity().Alive() || !a.striking() {
		return err
	}
	return a.strike()
}

func (a *Attack) query() body.Query {
	return body.Query{Filter: tilemap.Filter{Only: a.Layers}, Except: a.Entity(), CollidersOnly: true, Triggers: true}
}

// victims lists, each once, the Health behind each of some colliders that the attack may hurt. A trigger on a child is
// taken for something that senses, and not for a part of the victim.
func (a *Attack) victims(found []*scene.Entity) (victims []*Health) {
	own, team := scene.Above[*Health](a.Entity()), a.Team
	if own != nil {
		team = cmp.Or(team, own.Team)
	}
	for _, e := range found {
		h, collider := scene.Above[*Health](e), scene.Get[*body.Collider](e)
		switch {
		case h == nil || h == own || h.IsDead() || slices.Contains(victims, h):
		case team != "" && SameTeam(team, h.Team):
		case collider != nil && collider.Trigger && e != h.Entity():
		default:
			victims = append(victims, h)
		}
	}
	return victims
}

// touch hurts those who touch the collider.
func (a *Attack) touch() error {
	collider := scene.Get[*body.Collider](a.Entity())
	if collider == nil || !collider.On || !a.able() {
		return nil
	}
	for _, victim := range a.victims(body.SpaceOf(a.Scene()).Touching(collider, a.query())) {
		if victim.hitWithin(movers.SecondsToSteps(a.Interval)) {
			continue
		}
		if err := a.hit(victim, body.CenterOf(victim.Entity()).Sub(collider.Center())); err != nil {
			return err
		}
	}
	return nil
}

// hit hurts a victim and throws it in a direction. With no Damage it only throws.
func (a *Attack) hit(victim *Health, way fixed.Vec) error {
	e := victim.Entity()
	if !e.Alive() || !e.Active() || !a.Entity().Alive() || victim.inGrace() { // An earlier hit's handlers may have changed the scene.
		return nil
	}
	hit := e.AsValue()
	if err := a.knockBack(e, way); err != nil {
		return err
	}
	movers.PlayOnce(e, facingOf(e), "Hurt")
	if _, err := victim.Damage(a.Damage, a.Entity()); err != nil {
		return err
	}
	if err := scene.Raise(a, "Hit", hit); err != nil {
		return err
	}
	return a.Scene().Send(a.Message, hit)
}

// knockBack throws an entity's body. One that falls is also thrown upward, so that it leaves spikes that it landed on.
func (a *Attack) knockBack(e *scene.Entity, way fixed.Vec) error {
	b := scene.Get[*body.Body](e)
	if b == nil {
		return nil
	}
	if b.Gravity != 0 {
		way = fixed.Vec{X: way.X.Sign(), Y: b.Gravity.Sign()}
	}
	return b.Knock(way.WithLength(a.Knockback))
}

// HidesField implements scene.FieldHider.
func (a *Attack) HidesField(f *field.Field) bool {
	return f.Group == "Swing" && a.byTouch() || f.Name == "Action" && a.Automatic
}

// Suggestions implements scene.ValueSuggester.
func (a *Attack) Suggestions(f *field.Field) []string {
	if g := play.Of(a.Scene()); g != nil && f.Name == "Action" {
		return g.Project().Settings.Controls.Names()
	}
	return tilemap.SuggestLayers(a.Scene(), f, "Layers")
}

// Problems implements scene.ProblemChecker.
func (a *Attack) Problems() []scene.Problem {
	problems := slices.Concat(play.ActionProblems(a.Scene(), "Action", a.Action), tilemap.LayerFieldProblems(a.Scene(), "Layers", a.Layers...))
	if a.byTouch() && scene.Get[*body.Collider](a.Entity()) == nil {
		problems = append(problems, scene.Problem{Field: "Action", Cause: "it cannot attack yet; set an Action to swing with, turn on Automatic, or add a Collider so that it hurts by touch"})
	}
	if strings.TrimSpace(a.Needs) != "" && scene.Above[*logic.Inventory](a.Entity()) == nil {
		problems = append(problems, scene.Problem{Field: "Needs", Cause: "it needs an Inventory on this entity or on one of its parents to hold the item"})
	}
	return problems
}
