package runtime

import "math"

// wheel turns scrolling into taps of buttons. A button comes up between two notches, so that each counts as a press
// however fast the wheel spins.
type wheel struct {
	// turned is the part of a notch, left and up, that has not yet made a tap. Trackpads scroll by such parts.
	turned [2]float64
	// waiting lists the buttons that are yet to be tapped. The first is down, unless resting is set.
	waiting []string
	resting bool
}

// wheelButtons names the buttons for the negative and the positive way along each axis.
var wheelButtons = [2][2]string{{"Mouse Wheel Right", "Mouse Wheel Left"}, {"Mouse Wheel Down", "Mouse Wheel Up"}}

// turn adds some scrolling, and returns the taps that it made.
func (w *wheel) turn(left, up float64) []string {
	// Taps past this many are dropped, so that the game does not go on scrolling long after the wheel has stopped.
	const mostWaiting = 8
	before := len(w.waiting)
	for axis, by := range [...]float64{left, up} {
		if by*w.turned[axis] < 0 {
			w.turned[axis] = 0
		}
		notches, rest := math.Modf(w.turned[axis] + by)
		w.turned[axis] = rest
		button := wheelButtons[axis][0]
		if notches > 0 {
			button = wheelButtons[axis][1]
		}
		for n := math.Abs(notches); n > 0 && len(w.waiting) < mostWaiting; n-- {
			w.waiting = append(w.waiting, button)
		}
	}
	return w.waiting[before:]
}

func (w *wheel) down(button string) bool {
	return !w.resting && len(w.waiting) > 0 && w.waiting[0] == button
}

// stepped moves on, once the game has run with the buttons as they are.
func (w *wheel) stepped() {
	w.resting = !w.resting && len(w.waiting) > 0
	if w.resting {
		w.waiting = w.waiting[1:]
	}
}
