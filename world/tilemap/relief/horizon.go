package relief

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// Horizon is the outline, on screen, of the higher ground in front of something. What is below it is hidden.
type Horizon []Top

// Unhidden is the height of a Horizon where it hides nothing.
const Unhidden = fixed.Num(math.MinInt64)

// At returns the height of the horizon at some distance across the screen.
func (h Horizon) At(x fixed.Num) fixed.Num {
	height := Unhidden
	for _, corners := range h {
		end := corners[1]
		if x < corners[0].X {
			end = corners[3]
		}
		if x < corners[3].X || x >= corners[1].X {
			continue
		}
		// A ramp that rises toward the viewer can be highest on screen at its bottom corner.
		middle := max(corners[0].Y, corners[2].Y)
		height = max(height, middle+fixed.MulDiv(end.Y-middle, x-corners[0].X, end.X-corners[0].X))
	}
	return height
}

// HorizonOver returns the ground that hides part of a picture, which covers a box on screen and stands in a cell at a
// height in steps. It is nil if nothing does.
func (s *Surface) HorizonOver(picture fixed.Box, cell image.Point, standing fixed.Num) (horizon Horizon) {
	if fixed.FromInt(s.Highest) <= standing {
		return nil
	}
	const widest = 64 // In half cells to each side.
	own, size := s.Geometry.Center(cell), s.Geometry.CellSize()
	half, lowest := size.Part(1, 2), picture.Min.Y-s.MaxLift()-size.Y/2
	first, last := fixed.FloorDiv(picture.Min.X-own.X, max(half.X, 1)), -fixed.FloorDiv(own.X-picture.Max.X, max(half.X, 1))
	// Each column is the cells that lie straight below one another on screen.
	for column := max(first, -widest); column <= min(last, widest); column++ {
		for ahead := 2 - column&1; ahead <= 2*widest+4*MaxHeight; ahead += 2 {
			front := grid.Stepped(s.Geometry, cell, image.Pt((ahead+column)/2, (ahead-column)/2))
			center := s.Geometry.Center(front)
			if center.Y < lowest {
				break
			}
			highest := fixed.FromInt(s.Corners(front).Highest())
			if highest > standing && center.Y+half.Y+s.Lift(highest) > picture.Min.Y {
				horizon = append(horizon, s.Top(front))
			}
		}
	}
	return horizon
}

// Move moves the horizon on screen.
func (h Horizon) Move(by fixed.Vec) {
	for i := range h {
		for corner := range h[i] {
			h[i][corner] = h[i][corner].Add(by)
		}
	}
}
