// Package atlas packs small pictures into shared textures, so that sprites and tiles of any
// image draw in one batch.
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
	// open is the texture that new shelves go in, from a height down.
	open gfx.Location
	// last is the entry last asked for: neighbours are often alike.
	last *Entry
	// held and inUse count texels: all that are stored, and those asked for in this frame.
	held, inUse int
}

type key struct {
	picture  *art.Picture
	halvings int
}

// Entry is where a picture is.
type Entry struct {
	gfx.Location
	Size image.Point
	key  key
	used int
}

// shelf is a row of pictures of about one height.
type shelf struct {
	next   gfx.Location
	height int
}

// New makes an atlas whose textures are so many texels square.
func New(store gfx.Store, side int) *Atlas {
	return &Atlas{store: store, side: side, entries: map[key]*Entry{}}
}

// NextFrame ends the life of all entries, and starts afresh once most of what is stored has gone out of use.
func (a *Atlas) NextFrame() {
	if a.held > 3*a.inUse+2*a.side*a.side {
		for _, texture := range a.textures {
			a.store.Free(texture)
		}
		*a = *New(a.store, a.side)
	}
	a.last, a.inUse, a.frame = nil, 0, a.frame+1
}

// Find is where a picture is, at the size that best suits drawing it so many pixels wide.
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
	if found.used != a.frame {
		found.used, a.inUse = a.frame, a.inUse+found.Size.X*found.Size.Y
	}
	a.last = found
	return found
}

func (a *Atlas) add(wanted key) *Entry {
	size := wanted.picture.Size
	size = image.Pt(max(size.X>>wanted.halvings, 1), max(size.Y>>wanted.halvings, 1))
	picture := raster.Resized(wanted.picture, size, false)
	if max(size.X, size.Y) > a.side/2 {
		a.held += size.X * size.Y
		own := gfx.Location{Texture: a.addTexture(fmt.Sprintf("Large picture %d×%d", size.X, size.Y), size)}
		own.Texture.Dedicated = true
		a.store.Upload(own, picture)
		return &Entry{Location: own, Size: size, key: wanted}
	}
	picture = raster.Padded(picture)
	a.held += picture.Size.X * picture.Size.Y
	room := a.reserve(picture.Size)
	a.store.Upload(room, picture)
	room.At = room.At.Add(image.Pt(1, 1))
	return &Entry{Location: room, Size: size, key: wanted}
}

func (a *Atlas) addTexture(name string, size image.Point) *gfx.Texture {
	a.textures = append(a.textures, &gfx.Texture{Name: name, Size: size})
	return a.textures[len(a.textures)-1]
}

func (a *Atlas) reserve(size image.Point) gfx.Location {
	for i := len(a.shelves) - 1; ; i-- {
		if i < 0 {
			if a.open.Texture == nil || a.open.At.Y+size.Y > a.side {
				a.open = gfx.Location{Texture: a.addTexture(fmt.Sprint("Atlas ", len(a.textures)+1), image.Pt(a.side, a.side))}
			}
			a.shelves, i = append(a.shelves, shelf{a.open, size.Y}), len(a.shelves)
			a.open.At.Y += size.Y
		}
		if s := &a.shelves[i]; size.Y <= s.height && 2*size.Y > s.height && s.next.At.X+size.X <= a.side {
			room := s.next
			s.next.At.X += size.X
			return room
		}
	}
}
