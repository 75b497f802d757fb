package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// aim returns the point that a player's view heads for, given where its target is. The target pushes the Dead Zone
// along, and the view drifts ahead of the zone's middle in the way that it was last pushed. So a step back within the
// zone does not swing the view round.
func (c *Camera) aim(player int, target fixed.Vec) fixed.Vec {
	const driftSteps = play.StepsPerSecond / 2
	if c.DeadZone == (fixed.Vec{}) && c.LookAhead == (fixed.Vec{}) {
		return target
	}
	i := player - 1
	was, heading, lead := c.Focuses[i], c.Headings[i], c.Leads[i]
	focus := fixed.Vec{
		X: min(max(was.X, target.X-c.DeadZone.X/2), target.X+c.DeadZone.X/2),
		Y: min(max(was.Y, target.Y-c.DeadZone.Y/2), target.Y+c.DeadZone.Y/2),
	}
	pushed := focus.Sub(was)
	// Only an axis that looks ahead counts, so that a jump does not undo the look to the side.
	way := fixed.Vec{X: pushed.X.Sign() * c.LookAhead.X.Sign(), Y: pushed.Y.Sign() * c.LookAhead.Y.Sign()}
	switch {
	case play.JustEntered(c.Scene()) || pushed.Longest() > c.Size.Longest()/4: // The target has been put here, and has not walked.
		focus, heading, lead = target, fixed.Vec{}, fixed.Vec{}
	case way != (fixed.Vec{}):
		heading = way
	}
	wanted := fixed.Vec{X: heading.X * c.LookAhead.X, Y: heading.Y * c.LookAhead.Y}
	lead = lead.Add(wanted.Sub(lead).Part(1, driftSteps))
	if focus != was || heading != c.Headings[i] || lead != c.Leads[i] {
		scene.Touch(c)
		c.Focuses[i], c.Headings[i], c.Leads[i] = focus, heading, lead
	}
	return focus.Add(lead)
}

// Guides implements Guider. It outlines the Dead Zone: where it is during play, and otherwise in the middle of the view.
func (c *Camera) Guides() []Outline {
	if c.DeadZone == (fixed.Vec{}) {
		return nil
	}
	middle := c.Box().Center()
	if c.Scene().Recording() && c.Scene().Entity(c.Follow) != nil {
		middle = c.Focuses[LocalPlayer(c.Scene())-1]
	}
	corners := fixed.Centered(middle, c.DeadZone).Corners()
	return []Outline{{Corners: corners[:]}}
}
