package light

import (
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/game/body"
	"tilewright/world/scene"
)

// solid is a collider that may cast a shadow, and where it is.
type solid struct {
	collider *body.Collider
	box      fixed.Box
	drawn    *body.Drawn
}

func (s solid) holds(p fixed.Vec) bool {
	return s.box.Contains(p) && (s.drawn == nil || s.drawn.Covers(p.Sub(s.box.Center())))
}

type moment struct {
	scene   *scene.Scene
	version uint64
}

// addColliders leaves out those that the light is in, such as that of whoever carries it.
func (c *caster) addColliders(l *Light, eye fixed.Vec, reach fixed.Box) {
	if now := (moment{l.Scene(), l.Scene().Version()}); now != c.listed {
		c.listed, c.solids = now, c.solids[:0]
		for _, collider := range scene.All[*body.Collider](now.scene) {
			if collider.WallLike() {
				c.solids = append(c.solids, solid{collider, collider.Bounds(), collider.Drawn()})
			}
		}
	}
	for _, s := range c.solids {
		if !s.box.Touches(reach) || s.holds(eye) || !l.ColliderLayers.Has(s.collider.Layer) || l.IgnoreLayers.Has(s.collider.Layer) {
			continue
		}
		if s.drawn != nil {
			for _, piece := range s.drawn.Pieces {
				c.addPolygon(piece.Corners, s.box.Center(), fixed.One)
			}
			continue
		}
		corners := s.box.Corners()
		if s.collider.Shape != body.Circle {
			c.addPolygon(corners[:], fixed.Vec{}, fixed.One)
			continue
		}
		var round [16]fixed.Vec
		for i := range round {
			round[i] = fixed.V(math.Sincos(2 * math.Pi * float64(i) / float64(len(round)))).Scale(s.collider.Radius)
		}
		c.addPolygon(round[:], s.box.Center(), fixed.One)
	}
}
