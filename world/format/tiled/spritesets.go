package tiled

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap/tilesets"
)

// A sprite's image becomes a tileset at the end of the map's, unless the map has that tileset already. Opening the map
// leaves those tilesets out of the tilemap, as long as no cell has been painted from one in Tiled.

// spriteLook is what sprites must have in common to share a tileset: a sheet or, with no image, a color.
type spriteLook struct {
	ref   tilesets.Ref
	color field.Color
}

// spriteSet is the tileset for the sprites with one look, while it is being written.
type spriteSet struct {
	spriteLook
	objects []tileObject
	// clips holds, by the frame that a sprite starts on, the frames that it plays.
	clips map[int][]art.Frame
}

// writeSprite makes an object show a sprite's first frame.
func (w *writer) writeSprite(n *node, s *stage.Sprite) {
	upright := s.Upright()
	w.setSize(n, upright.Box.Size())
	n.setNumber("rotation", s.Rotation.Float(), 0)
	n.set("gid", "0")
	object, look, sheet := tileObject{node: n}, spriteLook{color: s.Tint}, s.Sheet()
	if upright.FlipX {
		object.gid |= flipX << FlipShift
	}
	if upright.FlipY {
		object.gid |= flipY << FlipShift
	}
	first, frames := clipOf(s)
	if sheet != nil {
		first = min(first, len(sheet.Tiles)-1)
		object.gid |= uint32(first)
		look = spriteLook{ref: tilesets.Ref{Name: s.Image, Columns: s.Columns, Rows: s.Rows}}
		if frames == nil && sheet.Tags == nil && w.mapDrawsAlike(sheet, first) {
			w.tileObjects[s.Image] = append(w.tileObjects[s.Image], object)
			return
		}
	}
	set := w.spriteSets[look]
	if set == nil {
		set = &spriteSet{spriteLook: look, clips: map[int][]art.Frame{}}
		w.spriteSets[look] = set
	}
	set.objects = append(set.objects, object)
	if frames != nil && set.clips[first] == nil {
		set.clips[first] = frames
	}
}

// toMiddle returns how far the middle of an entity's sprite is from the entity. It is zero for one with no sprite.
func toMiddle(e *scene.Entity) fixed.Vec {
	s := scene.Get[*stage.Sprite](e)
	if s == nil {
		return fixed.Vec{}
	}
	return mapobject.Rotated(s.Upright().Box.Center(), s.Rotation)
}

// clipOf returns the frame that a sprite starts on, and the frames of the clip that it plays, if any.
func clipOf(s *stage.Sprite) (first int, frames []art.Frame) {
	clip := s.PlayingClip()
	if clip == nil || s.Image == "" {
		return s.Frame, nil
	}
	if clip.Tag != nil {
		return clip.Tag.Cycle[0].Tile, framesOfTag(clip.Tag)
	}
	for frame := clip.First; frame <= min(clip.Last, len(s.Sheet().Tiles)-1) && clip.Len() > 1; frame++ {
		frames = append(frames, art.Frame{Tile: frame, Milliseconds: max(int(1000/clip.Rate.Float()+0.5), 1), Hold: clip.Once && frame == clip.Last})
	}
	return clip.First, frames
}

// framesOfTag writes out a tag's repeats, since a tile's animation has no count. One with very many loops instead.
func framesOfTag(tag *art.Tag) (frames []art.Frame) {
	const mostFrames = 1024
	switch {
	case len(tag.Cycle) == 1:
		return nil
	case tag.Count == 0 || tag.Count > mostFrames:
		return tag.Cycle
	}
	for i := range tag.Count {
		frames = append(frames, tag.Cycle[i%len(tag.Cycle)])
	}
	frames[tag.Count-1].Hold = true
	return frames
}

// mapDrawsAlike says whether an object from one of the map's own tilesets would look like a sprite's frame.
func (w *writer) mapDrawsAlike(sheet *art.Sheet, frame int) bool {
	look := w.root.Appearance()
	at := slices.IndexFunc(look.Tilesets, func(set tilesets.Tileset) bool { return set.Sheet != nil && set.Sheet.Name == sheet.Name })
	if at < 0 {
		return false
	}
	set, def := look.Tilesets[at], sheet.Tileset
	return set.Sheet.Columns == sheet.Columns && set.Sheet.Rows == sheet.Rows && set.Sheet.TileSize == sheet.TileSize &&
		def.Offset == [2]int{} && def.Anchor == "" && !def.KeepAspect && len(look.FramesOf(set, frame)) == 0
}

// sortedSpriteSets lists the sprites' tilesets in an order that does not depend on the entities'.
func (w *writer) sortedSpriteSets() []*spriteSet {
	return slices.SortedFunc(maps.Values(w.spriteSets), func(a, b *spriteSet) int {
		return cmp.Or(cmp.Compare(a.ref.Name, b.ref.Name), a.ref.Columns-b.ref.Columns, a.ref.Rows-b.ref.Rows, cmp.Compare(a.color.String(), b.color.String()))
	})
}

// spriteTileset makes the element for the sprites with one look.
func (w *writer) spriteTileset(set *spriteSet) *node {
	if set.ref.Name == "" {
		return w.bakedTileset(w.baker().Square(set.color), "square", &art.Tileset{})
	}
	sheet := *w.scene.Art.Frames(set.ref.Name, set.ref.Columns, set.ref.Rows)
	def := *sheet.Tileset
	def.Offset, def.Anchor, def.KeepAspect, def.FitToCell = [2]int{}, "", false, false // A sprite ignores these.
	sheet.Tileset = &def
	var n *node
	if sheet.Err != nil || len(def.Pictures) > 0 || sheet.Tags == nil && w.tiledSlicesAlike(&sheet, sheet.TileSize) {
		n = tilesetNode(&sheet, cmp.Or(sheet.TileSize, image.Pt(1, 1)), w.dir, w.scene.Art)
	} else {
		n = w.bakedTileset(w.baker().Sheet(&sheet), sheet.Title(), &def)
	}
	animated := &art.Tileset{Tiles: map[int]art.TileInfo{}}
	for first, frames := range set.clips {
		animated.Tiles[first] = art.TileInfo{Frames: frames}
	}
	w.updateTiles(n, animated, nil)
	return n
}

// separateSpriteSets takes the sprites' tilesets out of the map's own.
func (r *reader) separateSpriteSets() {
	r.sets = slices.DeleteFunc(r.sets, func(set tileset) bool {
		forSprites := r.standIn(set).Get(spritesKey).Bool
		if forSprites {
			r.spriteSets = append(r.spriteSets, set)
		}
		return forSprites
	})
}

// standIn returns what the metadata says of the scene's tileset that one of the map's stands in for.
func (r *reader) standIn(set tileset) field.Value {
	return r.metadata[r.root].Get(standInsKey).Get(relative(r.dir, set.name))
}

// spriteSetOf returns the sprites' tileset that an object's tile is from, or nil.
func (r *reader) spriteSetOf(object *node) *tileset {
	n, _ := tilesetWith(r.tilesetNodes, object.gid())
	if at := slices.IndexFunc(r.spriteSets, func(set tileset) bool { return set.ref == n }); at >= 0 {
		return &r.spriteSets[at]
	}
	return nil
}

// frameOf returns the sheet and the frame that a sprite needs to show an object's tile.
func (r *reader) frameOf(object *node) (ref tilesets.Ref, frame int) {
	n, frame := tilesetWith(r.tilesetNodes, object.gid())
	if set := r.spriteSetOf(object); set != nil {
		from := r.standIn(*set)
		return tilesets.Ref{Name: cmp.Or(resolve(r.dir, from.Get("image").Text), set.name), Columns: int(from.Get("columns").Number), Rows: int(from.Get("rows").Number)}, frame
	}
	ref.Name = resolve(r.dir, n.get(nameAttr))
	for _, own := range r.bindings[0].tilemap().TilesetRefs() {
		if own.Name == ref.Name {
			return own, frame
		}
	}
	return ref, frame
}
