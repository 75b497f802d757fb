package stage

import "tilewright/world/scene"

// Blinker is a component that makes a sprite blink. Blinking is only drawn, and changes nothing in the scene.
type Blinker interface {
	// BlinkedOut returns the sprite that is not to be drawn now, or nil.
	BlinkedOut() *Sprite
}

// blinkedOut is the set of sprites that are not to be drawn now. It is usually nil, which is quick to look in.
func blinkedOut(s *scene.Scene) (sprites map[Drawer]bool) {
	for _, blinker := range scene.All[Blinker](s) {
		sprite := blinker.BlinkedOut()
		if sprite == nil {
			continue
		}
		if sprites == nil {
			sprites = map[Drawer]bool{}
		}
		sprites[sprite] = true
	}
	return sprites
}
