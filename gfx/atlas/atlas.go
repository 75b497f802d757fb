// Package atlas packs small pictures into shared textures, so that sprites and tiles from different images can be drawn
// in one batch. Its Atlas uses shelf packing: each texture is filled with rows of pictures of similar height.
package atlas

import (
	"fmt"
	"image"
	"math"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/world/art"
)

// Atlas stores each picture when it is first asked for.
type Atlas struct {
	store gfx.Store
	side  int
	frame int

	entries  map[key]*Entry
	textures []*gfx.Texture
	shelves  []shelf
	// free is where the next shelf goes. Its texture is unused from there down.
	free gfx.Location
	// last is the entry that was last asked for, since neighboring sprites often have the same picture.
	last *Entry
	// stored counts the texels of all entries, and inUse those of the entries asked for in this frame.
	stored, inUse int
}

// key is a picture and the number of times that its size has been halved.
type key struct {
	picture  *art.Picture
	halvings int
}

// Entry says where a picture is stored, and at what size.
type Entry struct {
	gfx.Location
	Size     image.Point
	key      key
	lastUsed int
}

// shelf is a row of pictures of about one height.
type shelf struct {
	next   gfx.Location
	height int
}

// New makes an atlas whose textures are side texels across and down.
func New(store gfx.Store, side int) *Atlas {
	return &Atlas{store: store, side: side, entries: map[key]*Entry{}}
}

// NextFrame starts a frame, after which earlier entries must not be used. It empties the atlas if most of what is
// stored is no longer in use.
func (a *Atlas) NextFrame() {
	if a.stored > 3*a.inUse+2*a.side*a.side {
		for _, texture := range a.textures {
			a.store.Free(texture)
		}
		*a = *New(a.store, a.side)
	}
	a.last, a.inUse, a.frame = nil, 0, a.frame+1
}

// Find returns the entry for a picture, at the size that best suits drawing it width pixels wide.
func (a *Atlas) Find(picture *art.Picture, width float64) *Entry {
	wanted := key{picture: picture}
	for size := float64(picture.Size.X); size > 1 && width < size/math.Sqrt2; size /= 2 {
		wanted.halvings++
	}
	if a.last != nil && a.last.key == wanted {
		return a.last
	}
	found := a.entries[wanted]
	if found == nil {
		found = a.add(wanted)
		a.entries[wanted] = found
	}
	if found.lastUsed != a.frame {
		found.lastUsed = a.frame
		a.inUse += found.Size.X * found.Size.Y
	}
	a.last = found
	return found
}

func (a *Atlas) add(wanted key) *Entry {
	size := wanted.picture.Size
	size = image.Pt(max(size.X>>wanted.halvings, 1), max(size.Y>>wanted.halvings, 1))
	picture := raster.Resized(wanted.picture, size, false)
	if max(size.X, size.Y) > a.side/2 {
		a.stored += size.X * size.Y
		own := gfx.Location{Texture: a.addTexture(fmt.Sprintf("Large picture %d×%d", size.X, size.Y), size)}
		own.Texture.Dedicated = true
		a.store.Upload(own, picture)
		return &Entry{Location: own, Size: size, key: wanted}
	}
	picture = raster.Padded(picture)
	a.stored += picture.Size.X * picture.Size.Y
	location := a.reserve(picture.Size)
	a.store.Upload(location, picture)
	location.At = location.At.Add(image.Pt(1, 1))
	return &Entry{Location: location, Size: size, key: wanted}
}

func (a *Atlas) addTexture(name string, size image.Point) *gfx.Texture {
	a.textures = append(a.textures, &gfx.Texture{Name: name, Size: size})
	return a.textures[len(a.textures)-1]
}

// reserve finds room on a shelf for a picture of some size, and starts a new shelf if there is none.
func (a *Atlas) reserve(size image.Point) gfx.Location {
	for i := len(a.shelves) - 1; i >= 0; i-- {
		if s := &a.shelves[i]; size.Y <= s.height && 2*size.Y > s.height && s.next.At.X+size.X <= a.side {
			location := s.next
			s.next.At.X += size.X
			return location
		}
	}
	if a.free.Texture == nil || a.free.At.Y+size.Y > a.side {
		a.free = gfx.Location{Texture: a.addTexture(fmt.Sprint("Atlas ", len(a.textures)+1), image.Pt(a.side, a.side))}
	}
	a.shelves = append(a.shelves, shelf{a.free, size.Y})
	a.free.At.Y += size.Y
	return a.reserve(size)
}
