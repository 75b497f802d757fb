package sound

import (
	"tilewright/world/field"
	"tilewright/world/scene"
)

// checkContent finds nothing wrong in a browser, which decodes for itself and so is built without the decoders.
func checkContent(*scene.Scene, field.Path) error { return nil }
