package tiled

import (
	"image"
	"strconv"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// tileCollision is a tile's collision objects, and the size of its picture.
type tileCollision struct {
	objects []*node
	size    image.Point
}

// upgraded brings up to date what a carried edit remembers of the tileset's shapes and frames.
// Earlier versions read some of those differently. Without this they would seem to have been
// changed in Tiled since, and the user's edit would be dropped. Said is the tileset as it is read now.
func (t *tileset) upgraded(edit, said field.Value) (field.Value, error) {
	was := edit.Get(wasKey)
	for _, key := range edit.Get(setKey).Get("tiles").Keys {
		id, _ := strconv.Atoi(key) // Decoding the tileset refuses a key that is no number.
		earlier, err := disk.Encode(t.readEarlier(id))
		if err != nil {
			return was, err
		}
		for _, member := range []string{"shapes", "frames"} {
			remembered, current := was.Get("tiles").Get(key), said.Get("tiles").Get(key).Get(member)
			if then := earlier.Get(member); !then.Equal(current) && then.Equal(remembered.Get(member)) {
				was = was.With("tiles", was.Get("tiles").With(key, remembered.With(member, current)))
			}
		}
	}
	return was, nil
}

// readEarlier is a tile's shapes and frames as earlier versions read them: with no template, isometric
// grid or line, with a capsule as an ellipse, and with no frame shorter than a millisecond.
func (t *tileset) readEarlier(id int) (earlier art.TileInfo) {
	for _, frame := range t.cut.Tiles[id].Frames {
		earlier.Frames = append(earlier.Frames, art.Frame{Tile: frame.Tile, Milliseconds: max(frame.Milliseconds, 1)})
	}
	for _, object := range t.collisions[id].objects {
		if object.child("capsule") != nil {
			object = object.clone()
			object.child("capsule").tag = "ellipse"
		}
		for _, shape := range (collisionSpace{size: t.collisions[id].size}).shapesOf(object) {
			if len(shape) > 2 {
				earlier.Shapes = append(earlier.Shapes, shape)
			}
		}
	}
	return earlier
}
