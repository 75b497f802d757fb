package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// eyes holds how far each player's view is from a camera's own position. Every machine works out
// all of them, so only which one it draws differs.
type eyes [play.MaxPlayers]fixed.Vec

// Kind implements field.Custom.
func (*eyes) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (e *eyes) Encode(field.Context) (list field.Value) {
	for i := 0; *e != (eyes{}) && i < len(e); i++ {
		list = field.ListOf(append(list.Items, field.VecOf(e[i]))...)
	}
	return list
}

// Decode implements field.Custom. Only the default is ever read.
func (*eyes) Decode(field.Value, field.Context) error { return nil }

// followPlayers moves each other player's view, given where the camera was and now is.
func (c *Camera) followPlayers(target *scene.Entity, was, at fixed.Vec) {
	g := play.Of(c.Scene())
	var next eyes
	for player := 2; g != nil && target != nil && player <= play.MaxPlayers; player++ {
		if !g.InputFrom(player).Present() {
			continue
		}
		if own := play.Counterpart(target, player); own != play.Counterpart(target, 1) {
			next[player-1] = c.toward(own, was.Add(c.Eyes[player-1])).Sub(at)
		}
	}
	if next != c.Eyes {
		scene.Touch(c)
		c.Eyes = next
	}
}

// cameraOf is the camera that a player looks through: their own, or else the first that is shared, or else the first.
func cameraOf(s *scene.Scene, player int) *Camera {
	cameras := scene.All[*Camera](s)
	for _, owner := range [...]int{player, 0} {
		for _, c := range cameras {
			if play.OwnerOf(c.Entity()) == owner {
				return c
			}
		}
	}
	if len(cameras) > 0 {
		return cameras[0]
	}
	return nil
}

func localPlayer(s *scene.Scene) int {
	if g := play.Of(s); g != nil {
		return g.LocalPlayer()
	}
	return 1
}

func (c *Camera) eyeOf(player int) fixed.Vec { return c.Entity().Position().Add(c.Eyes[player-1]) }

// ParallaxOffsetFor is how far parallax moves an entity's picture for a player. It follows from the scene alone, so play may use it.
func ParallaxOffsetFor(player int, e *scene.Entity) fixed.Vec {
	camera := cameraOf(e.Scene(), player)
	if camera == nil {
		return fixed.Vec{}
	}
	lens := ViewContext{Center: new(camera.eyeOf(player))}
	return lens.ParallaxOffset(e)
}

// OwnerParallaxOffset is DriftSeenBy the entity's owner, or else player 1.
func OwnerParallaxOffset(e *scene.Entity) fixed.Vec {
	return ParallaxOffsetFor(max(play.OwnerOf(e), 1), e)
}

// WithParallax makes what a Crowd draws keep with the parallax of an entity.
func WithParallax(e *scene.Entity, draw func(Drawable, fixed.Num)) func(Drawable, fixed.Num) {
	by := ParallaxOffsetFor(localPlayer(e.Scene()), e)
	return func(figure Drawable, feet fixed.Num) {
		figure.Box = figure.Box.Moved(by)
		draw(figure, feet+by.Y)
	}
}

// onScreen says how far to move what is inside a camera so that it stays on this machine's screen,
// and whether it is on another player's.
func (c *Camera) onScreen() (shift fixed.Vec, anothers bool) {
	e, player := c.Entity(), localPlayer(c.Scene())
	if scene.Get[Drawer](e) != nil { // It rides on something that is seen.
		return shift, false
	}
	owner := play.OwnerOf(e)
	return c.Eyes[player-1], owner != 0 && owner != player && c.Scene().Recording() && c != cameraOf(c.Scene(), player)
}
