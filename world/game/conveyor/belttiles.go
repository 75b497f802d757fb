package conveyor

import (
	"image"
	"iter"

	"tilewright/physics/fixed"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// LapsOf implements tilemap.AnimationDriver.
func (c *Conveyor) LapsOf(layer *tilemap.Tilemap) (fixed.Num, display.CellLaps, bool) {
	if layer.Entity().ID() != c.BeltTiles {
		return 0, nil, false
	}
	m, n := c.Tilemap(), c.Network()
	if m == nil || !n.HasOwnSpeeds() {
		return c.laps(0), nil, true
	}
	return c.laps(0), beltPace{c, m.CellAt(layer.CellCenter(image.Point{})), n.Version()}, true
}

func (c *Conveyor) laps(own int) fixed.Num { return fixed.Num(c.travel(own)) * lengthUnit }

// beltPace is a conveyor's speeds as of a version, for a layer whose first cell lies on corner.
type beltPace struct {
	conveyor *Conveyor
	corner   image.Point
	version  uint64
}

func (p beltPace) LapsAt(cell image.Point) (fixed.Num, bool) {
	belt, _ := p.conveyor.network.BeltAt(cell.Add(p.corner))
	return p.conveyor.laps(belt.Speed), belt.Speed != 0
}

func (p beltPace) AllLaps() iter.Seq2[int, fixed.Num] {
	return func(yield func(int, fixed.Num) bool) {
		for speed := range p.conveyor.network.OwnSpeeds() {
			if !yield(speed, p.conveyor.laps(speed)) {
				return
			}
		}
	}
}
