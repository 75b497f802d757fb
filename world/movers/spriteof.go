package movers

import (
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// SpriteOf is the sprite that Face turns, or nil.
func SpriteOf(e *scene.Entity) *stage.Sprite { return spriteOf(e) }
