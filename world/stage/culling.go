package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// offstage remembers the boxes of still sprites that have many siblings, so that those out of view
// cost a read along one slice, and not a walk through their entities.
type offstage struct {
	scene     *scene.Scene
	structure uint64
	feed      scene.ChangeFeed
	// calm means that little has changed since the last sort. Otherwise remembering would only cost time.
	calm     bool
	siblings map[*scene.Entity][]stillBox
	byID     map[scene.ID]*stillBox
}

type stillBox struct {
	fixed.Box
	known bool
	sheet *art.Sheet
}

func (b *stillBox) current() bool { return b.known && (b.sheet == nil || b.sheet.Current()) }

func (o *offstage) catchUp(s *scene.Scene) {
	o.calm = o.feed.CatchUp(s, func(id scene.ID) {
		if still := o.byID[id]; still != nil {
			still.known = false
		}
	})
	if !o.calm || o.scene != s || o.structure != s.Structure() {
		*o = offstage{scene: s, structure: s.Structure(), feed: o.feed}
	}
}

// boxesOf has an entry for each of some siblings, or is nil if they are not worth it.
func (o *offstage) boxesOf(siblings []*scene.Entity) []stillBox {
	const many = 256
	if !o.calm || len(siblings) < many {
		return nil
	}
	if o.siblings == nil {
		o.siblings, o.byID = map[*scene.Entity][]stillBox{}, make(map[scene.ID]*stillBox, len(siblings))
	}
	boxes := o.siblings[siblings[0]]
	if boxes == nil {
		boxes = make([]stillBox, len(siblings))
		o.siblings[siblings[0]] = boxes
		for i, e := range siblings {
			o.byID[e.ID()] = &boxes[i]
		}
	}
	return boxes
}

// stillSprite is an entity's sprite, if that is all that it draws and it plays no clip.
func stillSprite(e *scene.Entity) (sprite *Sprite) {
	if e.Hidden() || !e.Enabled() || len(e.Children()) > 0 {
		return nil
	}
	for _, c := range e.Components() {
		switch c := c.(type) {
		case *Sprite:
			sprite = c
			if c.Clip != "" {
				return nil
			}
		case *SortGroup, OnMapDrawer, *tilemap.Tilemap, MultiDrawer, Drawer, ViewDrawer:
			return nil
		}
	}
	return sprite
}

// gatherAll is gather for siblings.
func (s *Sorter) gatherAll(siblings []*scene.Entity, at fixed.Vec) fixed.Num {
	feet := noFeet
	var boxes []stillBox
	if !s.drifts {
		boxes = s.offstage.boxesOf(siblings)
	}
	for i, e := range siblings {
		if boxes != nil && !boxes[i].current() {
			boxes[i].known = false
			if sprite := stillSprite(e); sprite != nil {
				boxes[i] = stillBox{sprite.Drawable(at.Add(e.LocalPosition())).Box, true, sprite.Sheet()}
			}
		}
		if boxes != nil && boxes[i].known && !s.area.Touches(boxes[i].Box) {
			feet = min(feet, boxes[i].Min.Y)
		} else {
			feet = min(feet, s.gather(e, at))
		}
	}
	return feet
}
