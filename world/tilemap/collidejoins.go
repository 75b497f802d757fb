package tilemap

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/tile"
)

// adjoining is which neighbours a Wall or Fence tile has. Bit i of sides is the geometry's side i,
// and bit i of corners the cell across the corner that ends that side.
type adjoining struct {
	kind           blockID
	sides, corners uint8
}

// The sides of a square or a diamond, along the grid.
const (
	joinsUp = 1 << iota
	joinsRight
	joinsDown
	joinsLeft
)

// joined is the block for a Wall or Fence tile, given what is round it on its layer.
func (k *kit) joined(kind blockID, cells *tile.Grid, size, cell image.Point) blockID {
	own, sides := cells.At(cell).Tile(), k.geometry.Sides(cell)
	bit := func(other image.Point, i int) uint8 {
		number := cells.At(other).Tile()
		if !other.In(image.Rectangle{Max: size}) || number == own || number != tile.None && k.look.Joins(own, number) {
			return 1 << i
		}
		return 0
	}
	j := adjoining{kind: kind}
	for i, side := range sides {
		next := cell.Add(side)
		j.sides |= bit(next, i)
		if kind == joinedWall && len(sides) == 4 {
			j.corners |= bit(next.Add(k.geometry.Sides(next)[(i+1)%4]), i)
		}
	}
	id, known := k.byJoins[j]
	if !known {
		id = k.shapeJoined(j)
		k.byJoins[j] = id
	}
	return id
}

func (k *kit) shapeJoined(j adjoining) blockID {
	corners := k.geometry.Corners()
	switch fence := j.kind == joinedFence; {
	case fence && (len(corners) != 4 || j.sides&(joinsLeft|joinsRight) == joinsLeft|joinsRight):
		return wholeBlock
	case fence:
		return k.add(&Block{Pieces: j.fenceMask().pieces(corners), Wall: true})
	case len(corners) == 4:
		return k.add(&Block{Pieces: j.wallMask().pieces(corners)})
	}
	block := new(Block)
	for i, from := range corners {
		if to := corners[(i+1)%len(corners)]; j.sides>>i&1 == 0 {
			block.Pieces = append(block.Pieces, shape.Polygon(from, to, to.Part(1, 2), from.Part(1, 2)))
		}
	}
	return k.add(block)
}

// quarterMask is a cell cut four by four: a bit for each, in rows from the top left.
type quarterMask uint16

var (
	sideBands     = [4]quarterMask{0x000F, 0x8888, 0xF000, 0x1111}
	cornerSquares = [4]quarterMask{0x0008, 0x8000, 0x1000, 0x0001}
)

func (j adjoining) wallMask() (mask quarterMask) {
	for i := range 4 {
		if j.sides>>i&1 == 0 {
			mask |= sideBands[i]
		}
		if j.corners>>i&1 == 0 {
			mask |= cornerSquares[i]
		}
	}
	return mask
}

func (j adjoining) fenceMask() quarterMask {
	mask := ^(sideBands[1] | sideBands[3])
	for _, i := range []int{1, 3} {
		if j.sides>>i&1 != 0 && j.sides&(joinsUp|joinsDown) != 0 {
			mask |= sideBands[i]
		}
	}
	return mask
}

// pieces covers the mask with few boxes, laid along the sides of a cell with four corners.
func (mask quarterMask) pieces(corners []fixed.Vec) (pieces []*shape.Convex) {
	at := func(x, y int) fixed.Vec {
		return corners[0].Add(corners[1].Sub(corners[0]).Part(fixed.Num(x), 4)).Add(corners[3].Sub(corners[0]).Part(fixed.Num(y), 4))
	}
	for mask != 0 {
		first := bits.TrailingZeros16(uint16(mask))
		left, top := first%4, first/4
		width := min(bits.TrailingZeros16(^uint16(mask>>first)), 4-left)
		bottom := top
		for run := quarterMask(1<<width-1) << first; bottom < 4 && mask&run == run; run <<= 4 {
			mask &^= run
			bottom++
		}
		pieces = append(pieces, shape.Polygon(at(left, top), at(left+width, top), at(left+width, bottom), at(left, bottom)))
	}
	return pieces
}
