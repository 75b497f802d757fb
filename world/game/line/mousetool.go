package line

import (
	"fmt"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// This file has what LineTool and Placer share as tools in a player's hand: the mouse, and the money.

// pointerOn is the point on a map's ground that a player's mouse is over.
func pointerOn(m *tilemap.Tilemap, in *play.Input) fixed.Vec {
	return m.GroundSeenAt(in.Pointer().Sub(stage.ParallaxOffsetFor(in.Player(), m.Entity())))
}

// focus gives a tool the mouse, and takes the mouse from the other tools that have the same owner.
func focus(tool play.MouseTool) error {
	s, owner := tool.Entity().Scene(), play.OwnerOf(tool.Entity())
	return s.Do("Focus Tool", func() error {
		for _, other := range scene.AllIncludingOff[play.MouseTool](s) {
			if kind := other.Type(); kind != LineToolType && kind != PlacerType || play.OwnerOf(other.Entity()) != owner {
				continue
			}
			if err := scene.Set(other, "Controllable", field.BoolOf(other == tool)); err != nil {
				return err
			}
		}
		return nil
	})
}

// readFocusAction picks a tool up, or puts it down, if its action has been pressed. The action may be empty.
func readFocusAction(g *play.Game, tool play.MouseTool, action string) error {
	if action = strings.TrimSpace(action); action == "" {
		return nil
	}
	pressed, err := g.PressedFor(tool.Entity(), action)
	switch {
	case pressed && tool.HasMouse():
		err = scene.Set(tool, "Controllable", field.BoolOf(false))
	case pressed:
		err = focus(tool)
	}
	if err != nil {
		return fmt.Errorf("%s: %s: FocusAction: %w", tool.Entity().Name(), tool.Type().Name, err)
	}
	return nil
}

// purse is the Counter that pays for what a tool builds. The counter may be nil.
type purse struct{ counter *logic.Counter }

// purseOf finds the Counter on the entity that a tool's Money names or, with none, the one that the tool is on or inside.
func purseOf(tool scene.Component, money field.EntityID) purse {
	if money != 0 {
		return purse{scene.Get[*logic.Counter](tool.Entity().Scene().Entity(money))}
	}
	return purse{scene.Above[*logic.Counter](tool.Entity())}
}

// money is what the player can spend.
func (p purse) money() int {
	if p.counter == nil {
		return 0
	}
	return max(p.counter.Value, 0)
}

func (p purse) pay(price int) error {
	if p.counter == nil {
		return nil
	}
	return p.counter.Add(-price)
}

func (p purse) problems(cost int) []scene.Problem {
	if cost > 0 && p.counter == nil {
		return []scene.Problem{{Field: "Money", Cause: "choose an entity with a Counter, which the Cost is paid from"}}
	}
	return nil
}
