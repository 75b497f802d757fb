package tile

import (
	"cmp"
	"image"
	"math"
	"strconv"
)

// Turn is how a cell's tile is drawn: mirrored left to right or not, and then rotated clockwise.
type Turn uint8

// The eight turns of a square. Turns 8 to 15 are a hexagon's 60°, 120°, 240° and 300°, then those mirrored.
const (
	AsDrawn Turn = iota
	Turn90
	Turn180
	Turn270
	Mirror
	MirrorTurn90
	MirrorTurn180
	MirrorTurn270

	// TurnCount is one more than the last turn.
	TurnCount = 16
)

var turnDegrees = [TurnCount]int{0, 90, 180, 270, 0, 90, 180, 270, 60, 120, 240, 300, 60, 120, 240, 300}

// TurnOf finds the turn that mirrors (or not) and then goes so far clockwise.
// An angle that no turn has is rounded to a quarter.
func TurnOf(mirrored bool, degrees int) Turn {
	degrees = (degrees%360 + 360) % 360
	for turn := range Turn(TurnCount) {
		if turn.Mirrored() == mirrored && turn.Degrees() == degrees {
			return turn
		}
	}
	return TurnOf(mirrored, (degrees+45)/90*90)
}

// Mirrored says whether the tile is flipped left to right before it is turned.
func (t Turn) Mirrored() bool { return t&Mirror != 0 }

// Degrees is how far clockwise the tile is turned.
func (t Turn) Degrees() int { return turnDegrees[t%TurnCount] }

// Sideways says whether the turn swaps a picture's width and height.
func (t Turn) Sideways() bool { return t.Degrees()%180 == 90 }

// Then applies another turn to the tile as it now looks.
func (t Turn) Then(next Turn) Turn {
	if next.Mirrored() {
		return TurnOf(!t.Mirrored(), next.Degrees()-t.Degrees())
	}
	return TurnOf(t.Mirrored(), next.Degrees()+t.Degrees())
}

// Turned is a quarter further clockwise.
func (t Turn) Turned() Turn { return t.Then(Turn90) }

// FlippedX is flipped left to right on screen.
func (t Turn) FlippedX() Turn { return t.Then(Mirror) }

// FlippedY is flipped upside down on screen.
func (t Turn) FlippedY() Turn { return t.Then(MirrorTurn180) }

// Apply turns a direction (y up) as the tile is turned, by whole quarters.
func (t Turn) Apply(way image.Point) image.Point {
	if t.Mirrored() {
		way.X = -way.X
	}
	for range (t.Degrees() + 45) / 90 {
		way = image.Pt(way.Y, -way.X)
	}
	return way
}

// Place is where a cell of a box, rows counting down, ends up when the whole box is turned.
func (t Turn) Place(cell, size image.Point) image.Point {
	to := t.Apply(image.Pt(cell.X, -cell.Y))
	far := t.Apply(image.Pt(size.X-1, 1-size.Y))
	return image.Pt(to.X-min(far.X, 0), max(far.Y, 0)-to.Y)
}

// Source returns which pixel of a picture of some size is shown at a pixel of the turned picture. It may lie outside the
// picture.
func (t Turn) Source(pixel, size image.Point) image.Point {
	turned, by := t.Fit(size), rotations[t%TurnCount]
	right, down := float64(2*pixel.X+1-turned.X)/2, float64(2*pixel.Y+1-turned.Y)/2
	right, down = right*by.cos+down*by.sin, down*by.cos-right*by.sin
	if t.Mirrored() {
		right = -right
	}
	return image.Pt(int(math.Floor(right+float64(size.X)/2)), int(math.Floor(down+float64(size.Y)/2)))
}

var rotations = func() (all [TurnCount]struct{ sin, cos float64 }) {
	for turn := range all {
		all[turn].sin, all[turn].cos = math.Sincos(float64(turnDegrees[turn]) * math.Pi / 180)
	}
	return all
}()

// Fit is the size of a box once it is turned.
func (t Turn) Fit(size image.Point) image.Point {
	if t.Sideways() {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// String is the turn's name in scripts.
func (t Turn) String() string {
	name := ""
	if t.Mirrored() {
		name = "Mirror"
	}
	if t.Degrees() != 0 {
		name += "Turn" + strconv.Itoa(t.Degrees())
	}
	return cmp.Or(name, "AsDrawn")
}

var turnNames = func() (names []string) {
	for turn := range Turn(TurnCount) {
		names = append(names, turn.String())
	}
	return names
}()

// Options names every turn, so that a turn can be a field or be given by name. The slice must not be changed.
func (Turn) Options() []string { return turnNames }

// Describe says in words how a tile is turned, or nothing if it is as drawn.
func (t Turn) Describe() string {
	turned := "turned " + strconv.Itoa(t.Degrees()) + "°"
	switch {
	case t == AsDrawn:
		return ""
	case t == Mirror:
		return "flipped"
	case t == MirrorTurn180:
		return "upside down"
	case t.Mirrored():
		return "flipped, " + turned
	}
	return turned
}

var right, down = image.Pt(1, 0), image.Pt(0, -1)

// Pointing is the turn that points a tile drawn pointing right the given way.
// A slanted way counts as the nearest straight one.
func Pointing(way image.Point) Turn {
	best, furthest := AsDrawn, 0
	for turn := range Mirror {
		points := turn.Apply(right)
		if along := points.X*way.X + points.Y*way.Y; along > furthest {
			best, furthest = turn, along
		}
	}
	return best
}

// Corner is the turn for a corner drawn coming in from the left and going out at the
// bottom, on a line that travels one way in and another out.
func Corner(in, out image.Point) Turn {
	turn := Pointing(in)
	if turn.Apply(down) == Pointing(out).Apply(right).Mul(-1) {
		return MirrorTurn180.Then(turn)
	}
	return turn
}
