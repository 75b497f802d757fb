package body

import (
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/scene"
)

// Outliner is a component that gives the Collider beside it a shape.
type Outliner interface {
	// SolidOutlines are polygons about the entity, in world units. One of two corners is a line.
	SolidOutlines() [][]fixed.Vec
}

// Limits on an outline.
const (
	mostCorners = 1024
	widest      = 10_000 * fixed.One
)

// Drawn is an Outline collider's shape. It is never changed, and a collider has the same one until its shape changes.
type Drawn struct {
	// Outlines are about the entity.
	Outlines [][]fixed.Vec
	// Pieces are about the collider's Center.
	Pieces []*shape.Convex

	// box is round the outlines.
	box fixed.Box
	// fault is why there are no pieces.
	fault string
}

var drawings = scene.NewCache[map[*Collider]*Drawn]()

// Drawn is nil unless the Shape is Outline.
func (c *Collider) Drawn() *Drawn {
	if c.Shape != Outline {
		return nil
	}
	return c.draw()
}

func (c *Collider) draw() *Drawn {
	var outlines [][]fixed.Vec
	if source := scene.Get[Outliner](c.Entity()); source != nil {
		outlines = source.SolidOutlines()
	}
	all := drawings.Of(c.Scene())
	if known := (*all)[c]; known != nil && slices.EqualFunc(known.Outlines, outlines, slices.Equal) {
		return known
	}
	if *all == nil || len(*all) > 2*c.Scene().Count() { // Most are then of colliders that are gone.
		*all = map[*Collider]*Drawn{}
	}
	(*all)[c] = newDrawn(outlines)
	return (*all)[c]
}

func newDrawn(outlines [][]fixed.Vec) *Drawn {
	d, corners := &Drawn{Outlines: outlines}, slices.Concat(outlines...)
	switch {
	case len(corners) == 0:
		d.fault = "an Outline needs a Map Object on the same entity that is more than a point"
	case fixed.Around(corners...).Size().Longest() > widest:
		d.fault = fmt.Sprintf("an outline spans at most %v units", widest)
	case slices.ContainsFunc(outlines, func(o []fixed.Vec) bool { return len(o) > mostCorners }):
		d.fault = fmt.Sprintf("an outline has at most %d corners", mostCorners)
	default:
		d.box = fixed.Around(corners...)
		for _, outline := range outlines {
			moved := make([]fixed.Vec, len(outline))
			for i, corner := range outline {
				moved[i] = corner.Sub(d.box.Center())
			}
			d.Pieces = append(d.Pieces, shape.Split(moved)...)
		}
	}
	return d
}

// Covers says whether a point, measured from the collider's Center, is in a piece.
func (d *Drawn) Covers(p fixed.Vec) bool {
	return slices.ContainsFunc(d.Pieces, func(piece *shape.Convex) bool { return piece.Contains(p) })
}

// pieces are what others meet. A body that walls stop moves as its hull, so that is what they meet of it.
func (p *proxy) pieces() []*shape.Convex {
	if p.form.drawn != nil && !p.free {
		return p.form.drawn.Pieces
	}
	return []*shape.Convex{p.hull}
}

func (p *proxy) overlaps(other *proxy) bool {
	for _, own := range p.pieces() {
		for _, theirs := range other.pieces() {
			if pair := (shape.Pair{Mover: theirs, Still: own, At: other.at.Sub(p.at)}); pair.Overlaps() {
				return true
			}
		}
	}
	return false
}
