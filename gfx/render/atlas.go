package render

import (
	"fmt"
	"image"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/world/art"
)

const atlasSide = 2048

// atlas packs small pictures into shared textures, so that sprites and tiles of any image draw in one batch.
type atlas struct {
	renderer *Renderer
	entries  map[atlasKey]*entry
	textures []*gfx.Texture
	shelves  []shelf
	// open is the texture that new shelves go in, from a height down.
	open spot
	// last is the entry last asked for: neighbours are often alike.
	last *entry
	// held and inUse count texels: all that are stored, and those drawn in this frame.
	held, inUse int
}

type atlasKey struct {
	picture  *art.Picture
	halvings int
}

type entry struct {
	key  atlasKey
	spot spot
	size image.Point
	used int
}

// shelf is a row of pictures of about one height.
type shelf struct {
	next   spot
	height int
}

// tidy starts afresh once most of what is stored has gone out of use.
func (a *atlas) tidy() {
	if a.entries == nil || a.held > 3*a.inUse+2*atlasSide*atlasSide {
		for _, texture := range a.textures {
			a.renderer.free(texture)
		}
		*a = atlas{renderer: a.renderer, entries: map[atlasKey]*entry{}}
	}
	a.last, a.inUse = nil, 0
}

// find is where a picture is, shrunk by half so many times.
func (a *atlas) find(picture *art.Picture, halvings int) *entry {
	key := atlasKey{picture, halvings}
	if a.last != nil && a.last.key == key {
		return a.last
	}
	found := a.entries[key]
	if found == nil {
		found = a.store(key)
		a.entries[key] = found
	}
	if found.used != a.renderer.frame {
		found.used, a.inUse = a.renderer.frame, a.inUse+found.size.X*found.size.Y
	}
	a.last = found
	return found
}

func (a *atlas) store(key atlasKey) *entry {
	size := key.picture.Size
	size = image.Pt(max(size.X>>key.halvings, 1), max(size.Y>>key.halvings, 1))
	picture := raster.Resized(key.picture, size, false)
	if max(size.X, size.Y) > atlasSide/2 {
		a.held += size.X * size.Y
		own := spot{texture: a.addTexture(fmt.Sprintf("Large picture %d×%d", size.X, size.Y), size)}
		a.renderer.upload(own.texture, own.at, picture)
		return &entry{key: key, spot: own, size: size}
	}
	picture = raster.Padded(picture)
	a.held += picture.Size.X * picture.Size.Y
	room := a.reserve(picture.Size)
	a.renderer.upload(room.texture, room.at, picture)
	return &entry{key: key, spot: spot{room.texture, room.at.Add(image.Pt(1, 1))}, size: size}
}

func (a *atlas) addTexture(name string, size image.Point) *gfx.Texture {
	texture := a.renderer.newTexture(gfx.Texture{Name: name, Size: size})
	a.textures = append(a.textures, texture)
	return texture
}

func (a *atlas) reserve(size image.Point) spot {
	for i := len(a.shelves) - 1; ; i-- {
		if i < 0 {
			if a.open.texture == nil || a.open.at.Y+size.Y > atlasSide {
				a.open = spot{texture: a.addTexture(fmt.Sprint("Atlas ", len(a.textures)+1), image.Pt(atlasSide, atlasSide))}
			}
			a.shelves, i = append(a.shelves, shelf{a.open, size.Y}), len(a.shelves)
			a.open.at.Y += size.Y
		}
		if s := &a.shelves[i]; size.Y <= s.height && 2*size.Y > s.height && s.next.at.X+size.X <= atlasSide {
			room := s.next
			s.next.at.X += size.X
			return room
		}
	}
}
