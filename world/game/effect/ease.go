package effect

import "tilewright/physics/fixed"

// Ease is how a tween speeds up and slows down.
type Ease uint8

// The eases.
const (
	Smooth Ease = iota
	Linear
	In
	Out
	Overshoot
	Bounce
	Elastic
)

// Options implements field.Chooser.
func (Ease) Options() []string {
	return []string{"Smooth", "Linear", "In", "Out", "Overshoot", "Bounce", "Elastic"}
}

// At returns how much of the way has been gone when a part of the time has passed. It is exactly 0 at 0 and 1 at 1.
func (e Ease) At(t fixed.Num) fixed.Num {
	const one = fixed.One
	left := one - t
	switch e {
	case Smooth:
		return (one - fixed.Direction(180*t).X) / 2
	case In:
		return t.Mul(t)
	case Out:
		return one - left.Mul(left)
	case Overshoot:
		const swing = one * 17 / 10 // It goes a tenth too far.
		return one - left.Mul(left).Mul((one+swing).Mul(left)-swing)
	case Bounce:
		return bounce(t)
	case Elastic:
		return one - left.Mul(left).Mul(left).Mul(fixed.Direction(3*360*t).X)
	}
	return t
}

// bounce is a fall followed by three hops, each a quarter as high as the one before.
func bounce(t fixed.Num) fixed.Num {
	// Time is measured so that the fall takes 1. The hops then take 1, 1/2 and 1/4.
	t = t * 11 / 4
	top, half := fixed.Num(0), fixed.One
	for range 3 {
		if t > top+half {
			top, half = top+half+half/2, half/2
		}
	}
	return fixed.One - half.Mul(half) + (t - top).Mul(t-top)
}
