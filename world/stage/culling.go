package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// culler speeds up scenes with very many sprites. Where an entity has many children, it caches the boxes of those that
// are static sprites, so that the ones out of view can be skipped by reading one slice, without visiting their
// entities.
type culler struct {
	scene     *scene.Scene
	structure uint64
	feed      scene.ChangeFeed
	// enabled says that little has changed since the last sort. Otherwise, caching would cost more than it saves.
	enabled bool
	// siblings has the boxes for each list of siblings, keyed by the first in the list.
	siblings map[*scene.Entity][]cachedBox
	byID     map[scene.ID]*cachedBox
}

// cachedBox is a sprite's box in the world, if known is set, and the sheet that its size came from.
type cachedBox struct {
	fixed.Box
	known bool
	sheet *art.Sheet
}

func (b *cachedBox) current() bool { return b.known && (b.sheet == nil || b.sheet.Current()) }

// catchUp forgets the boxes of the entities that have changed since the last sort.
func (c *culler) catchUp(s *scene.Scene) {
	c.enabled = c.feed.CatchUp(s, func(id scene.ID) {
		if box := c.byID[id]; box != nil {
			box.known = false
		}
	})
	if !c.enabled || c.scene != s || c.structure != s.Structure() {
		*c = culler{scene: s, structure: s.Structure(), feed: c.feed}
	}
}

// boxesOf returns an entry for each of some siblings, or nil if caching is not worthwhile for them.
func (c *culler) boxesOf(siblings []*scene.Entity) []cachedBox {
	const many = 256
	if !c.enabled || len(siblings) < many {
		return nil
	}
	if c.siblings == nil {
		c.siblings, c.byID = map[*scene.Entity][]cachedBox{}, make(map[scene.ID]*cachedBox, len(siblings))
	}
	boxes := c.siblings[siblings[0]]
	if boxes == nil {
		boxes = make([]cachedBox, len(siblings))
		c.siblings[siblings[0]] = boxes
		for i, e := range siblings {
			c.byID[e.ID()] = &boxes[i]
		}
	}
	return boxes
}

// staticSprite returns an entity's sprite if the entity draws nothing else and it neither plays a clip nor is on its
// way between two steps. Otherwise it returns nil.
func staticSprite(e *scene.Entity) (sprite *Sprite) {
	if e.Hidden() || !e.Enabled() || len(e.Children()) > 0 {
		return nil
	}
	for _, c := range e.Components() {
		switch c := c.(type) {
		case *Sprite:
			sprite = c
			if c.Clip != "" || !c.settled() {
				return nil
			}
		case *SortGroup, OnMapDrawer, *tilemap.Tilemap, MultiDrawer, Drawer, ViewDrawer:
			return nil
		}
	}
	return sprite
}

// gatherAll calls gather for each of some siblings, skipping those that are known to be out of view.
func (s *Sorter) gatherAll(siblings []*scene.Entity, at fixed.Vec) fixed.Num {
	bottom := noBottom
	var boxes []cachedBox
	if !s.hasParallax {
		boxes = s.culler.boxesOf(siblings)
	}
	for i, e := range siblings {
		if boxes != nil && !boxes[i].current() {
			boxes[i].known = false
			if sprite := staticSprite(e); sprite != nil {
				boxes[i] = cachedBox{sprite.Drawable(at.Add(e.LocalPosition())).Box, true, sprite.Sheet()}
			}
		}
		if boxes != nil && boxes[i].known && !s.area.Touches(boxes[i].Box) {
			bottom = min(bottom, boxes[i].Min.Y)
		} else {
			bottom = min(bottom, s.gather(e, at))
		}
	}
	return bottom
}
