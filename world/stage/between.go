package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// ClockLag is the scene's Lag for what moves with its Clock, which stands still while the game has paused itself.
func ClockLag(s *scene.Scene) fixed.Num {
	if lag := s.Lag(); lag > 0 && !play.Of(s).PlayPaused() {
		return lag
	}
	return 0
}

// drawnCenter returns the middle of this machine's view as it is drawn: between two steps, and shaken.
func (c *Camera) drawnCenter() fixed.Vec {
	s, player := c.Scene(), LocalPlayer(c.Scene())
	center := c.Entity().DrawnPosition()
	if c.Eyes[player-1] != (fixed.Vec{}) {
		center = c.eyeTrail.Drawn(s, c.viewCenterFor(player))
	}
	return center.Add(shakeOf(s))
}

// spriteTrails hold a sprite's rotation and scale before the latest step.
type spriteTrails struct{ rotation, scale scene.Trail }

// degreesPerUnit scales a rotation for its Trail, so that a sudden turn of 45° counts as a jump.
const degreesPerUnit = 60

// noteChange lets a sprite be drawn between the rotation and scale that it had and those that it has.
func (s *Sprite) noteChange(before *Sprite) {
	if s.trails == nil {
		s.trails = new(spriteTrails)
	}
	const circle = 360 * fixed.One
	laps := fixed.Num(fixed.FloorDiv(s.Rotation-before.Rotation+circle/2, circle)) // It goes the short way round.
	s.trails.rotation.Note(s.Scene(), fixed.Vec{X: (before.Rotation + laps*circle) / degreesPerUnit})
	s.trails.scale.Note(s.Scene(), before.Scale)
}

// drawnPose returns the sprite's rotation and scale as they are drawn, which may be between two steps.
func (s *Sprite) drawnPose() (rotation fixed.Num, scale fixed.Vec) {
	if s.trails == nil {
		return s.Rotation, s.Scale
	}
	now := fixed.Vec{X: s.Rotation / degreesPerUnit}
	behind := now.Sub(s.trails.rotation.Drawn(s.Scene(), now))
	return s.Rotation - behind.X*degreesPerUnit, s.trails.scale.Drawn(s.Scene(), s.Scale)
}

// settled reports whether the sprite is drawn just as the latest step left it.
func (s *Sprite) settled() bool {
	rotation, scale := s.drawnPose()
	return rotation == s.Rotation && scale == s.Scale && s.Entity().DrawnPosition() == s.Entity().Position()
}
