// Package combat holds Health, and the components that take health away: Attack, which hurts by touch or with a swing,
// BumpAttack, which hits what its grid mover steps into, and Turret, which shoots.
package combat

import (
	"errors"
	"fmt"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/movers"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Death is what happens to an entity with no health left.
type Death uint8

// The things that can happen on death.
const (
	TurnOff Death = iota
	Destroy
	Stay
)

// Options implements field.Chooser.
func (Death) Options() []string { return []string{"TurnOff", "Destroy", "Stay"} }

// Bar is when a health bar shows.
type Bar uint8

// The times at which a bar can show.
const (
	WhenHurt Bar = iota
	Always
	Never
)

// Options implements field.Chooser.
func (Bar) Options() []string { return []string{"WhenHurt", "Always", "Never"} }

// Health lets an entity be hurt.
type Health struct {
	scene.Base

	Max     int       `default:"3" min:"1" max:"1000000" step:"0.1" help:"Its full health, which it starts the game with."`
	Team    string    `help:"Attacks and turrets do not hurt their own team. If this is empty, anyone can hurt it."`
	Grace   fixed.Num `min:"0" max:"60" step:"0.02" help:"How many seconds it is safe from damage after a hit."`
	OnDeath Death     `help:"What happens to the entity when its health runs out."`
	Message string    `help:"A message to send when it dies. It carries this entity."`

	HurtMessage string `help:"A message to send each time it is hurt. It carries this entity."`
	HealedBy    string `help:"A message that heals it, such as one sent by a heart pickup. It ignores the message if that carries a different entity with Health."`
	HealAmount  int    `default:"1" min:"1" max:"1000000" step:"0.1" help:"How much health the Healed By message restores."`

	ShowBar  Bar         `group:"Look" help:"When to show a health bar above its sprite."`
	BarColor field.Color `group:"Look" default:"#7BD65A" help:"The color of the health that is left."`
	Blinks   bool        `group:"Look" default:"true" help:"Makes its sprite blink during the Grace time after a hit."`

	Changed scene.Event `help:"Raised with its health after damage or healing."`
	Hurt    scene.Event `help:"Raised with the entity that hurt it, or None."`
	Died    scene.Event `help:"Raised with the entity that killed it, or None."`

	Lost  int `is:"unsaved,readonly,hidden" help:"How far below Max it is."`
	HitAt int `is:"unsaved,readonly,hidden" default:"-1" help:"The step of the last hit."`
}

// HealthType describes the component, for the list of components.
var HealthType = scene.Define[Health]("Combat", "Gives the entity health that attacks can take away, and a health bar.",
	field.Method("Current", "The health that is left."),
	field.Method("IsDead", "Whether none is left."),
	field.Method("Damage(amount=1, by=None)", "Takes health away, and says whether it could."),
	field.Method("Heal(amount=1)", "Gives health back, up to Max."),
)

// Current is the health that is left.
func (h *Health) Current() int { return max(h.Max-h.Lost, 0) }

// IsDead says whether no health is left.
func (h *Health) IsDead() bool { return h.Current() == 0 }

// checkChange returns an error if health cannot change by an amount now.
func (h *Health) checkChange(amount int) error {
	switch {
	case amount < 0:
		return fmt.Errorf("the amount must be at least 0, not %d", amount)
	case !h.Scene().Recording():
		return errors.New("health changes only during play; set Max, or call Game.Start() first")
	}
	return nil
}

func (h *Health) hitWithin(steps int) bool { return h.HitAt >= 0 && h.Scene().Clock-h.HitAt < steps }

func (h *Health) inGrace() bool { return h.hitWithin((h.Grace * play.StepsPerSecond).Floor()) }

// Damage takes health away, and says whether it could.
func (h *Health) Damage(amount int, by *scene.Entity) (bool, error) {
	if err := h.checkChange(amount); err != nil || amount == 0 || h.IsDead() || h.inGrace() {
		return false, err
	}
	scene.Modify(h, func() { h.Lost, h.HitAt = h.Lost+min(amount, h.Current()), h.Scene().Clock })
	err := scene.Raise(h, "Changed", field.NumberOf(h.Current()))
	if err == nil {
		err = scene.Announce(h, "Hurt", by.AsValue(), &h.HurtMessage)
	}
	if err == nil && h.IsDead() {
		err = h.die(by)
	}
	return true, err
}

func (h *Health) die(by *scene.Entity) error {
	e := h.Entity()
	if err := scene.Announce(h, "Died", by.AsValue(), &h.Message); err != nil || !h.IsDead() || !e.Alive() { // A handler may have healed or destroyed the entity.
		return err
	}
	switch h.OnDeath {
	case TurnOff:
		e.SetEnabled(false)
	case Destroy:
		e.Destroy()
	}
	return nil
}

// Heal gives health back.
func (h *Health) Heal(amount int) error {
	if err := h.checkChange(amount); err != nil || amount == 0 || h.Lost == 0 {
		return err
	}
	scene.Modify(h, func() { h.Lost = max(min(h.Lost, h.Max)-amount, 0) })
	return scene.Raise(h, "Changed", field.NumberOf(h.Current()))
}

// ListensFor implements scene.MessageFilter.
func (h *Health) ListensFor() scene.MessageNames { return scene.MessageNames{h.HealedBy} }

// Receive implements scene.MessageReceiver. A pickup sends its message with whoever took it, so only that one is healed.
func (h *Health) Receive(message string, value field.Value) error {
	if !logic.MatchesMessage(h.HealedBy, message) || !h.Scene().Recording() {
		return nil
	}
	if value.Shape == field.EntityShape {
		if meant := scene.Above[*Health](h.Scene().Entity(scene.ID(value.Number))); meant != nil && meant != h {
			return nil
		}
	}
	return h.Heal(h.HealAmount)
}

// HidesField implements scene.FieldHider.
func (h *Health) HidesField(f *field.Field) bool {
	return f.Name == "HealAmount" && h.HealedBy == "" || f.Name == "Blinks" && h.Grace == 0
}

// attackableHealth is an entity's Health if an attacker may hurt it, or else nil.
func attackableHealth(e, attacker *scene.Entity) *Health {
	h, own := scene.Get[*Health](e), scene.Get[*Health](attacker)
	if h == nil || h == own || h.IsDead() || own != nil && own.Team != "" && SameTeam(own.Team, h.Team) {
		return nil
	}
	return h
}

// SameTeam compares two team names. It ignores letter case and outer spaces, since the name is typed on each member.
func SameTeam(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }

// SpriteDrawable is the picture of an entity's sprite, or else of its first child's. With none it is an empty unit box.
func SpriteDrawable(e *scene.Entity) stage.Drawable {
	if sprite := movers.SpriteOf(e); sprite != nil {
		return sprite.Drawable(sprite.Entity().DrawnPosition())
	}
	return stage.Drawable{Box: fixed.Centered(e.DrawnPosition(), fixed.Vec{X: fixed.One, Y: fixed.One})}
}

// flashSteps is how long a sprite is red after a hit.
const flashSteps = 12

// BlinkedOut implements stage.Blinker. The blinking follows the red flash.
func (h *Health) BlinkedOut() *stage.Sprite {
	const stepsPerBlink = 4
	since := h.Scene().Clock - h.HitAt - flashSteps
	if !h.Blinks || !h.inGrace() || h.IsDead() || since < 0 || since/stepsPerBlink%2 == 1 {
		return nil
	}
	return movers.SpriteOf(h.Entity())
}

// Drawables implements stage.MultiDrawer. It draws the bar, and a red flash after a hit.
func (h *Health) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	const barOrder, mostPips = 900, 10
	flashing, barred := h.hitWithin(flashSteps), h.ShowBar == Always || h.ShowBar == WhenHurt && h.Lost > 0
	if !flashing && !barred {
		return
	}
	sprite, draw := SpriteDrawable(h.Entity()), stage.WithParallax(h.Entity(), draw)
	sprite.Tint = field.Color{R: 255, G: 40, B: 40, A: 230}
	if flashing {
		draw(sprite, sprite.Box.Min.Y-fixed.One/1000)
	}
	if !barred {
		return
	}
	width := sprite.Box.Size().X * 7 / 8
	line := width / 28
	bar := fixed.Centered(fixed.Vec{X: sprite.Box.Center().X, Y: sprite.Box.Max.Y + 3*line}, fixed.Vec{X: width, Y: 3 * line})
	draw(stage.SolidBox(bar.Grown(line), field.Color{R: 20, G: 22, B: 27, A: 230}, barOrder), 0)
	pips, each := h.Current(), (width+line)/fixed.Num(h.Max)
	if h.Max > mostPips {
		pips, each = min(pips, 1), fixed.MulDiv(width, fixed.Num(pips), fixed.Num(h.Max))+line
	}
	bar.Max.X = bar.Min.X + each - line
	for pip := range fixed.Num(pips) {
		draw(stage.SolidBox(bar.Moved(fixed.Vec{X: pip * each}), h.BarColor, barOrder+1), 0)
	}
}

// OutputNames implements logic.Outputter.
func (*Health) OutputNames() []string { return []string{"Health", "MaxHealth"} }

// ReadOutput implements logic.Outputter.
func (h *Health) ReadOutput(name, _ string) (field.Value, error) {
	if name == "Health" {
		return field.NumberOf(h.Current()), nil
	}
	return field.NumberOf(h.Max), nil
}
