package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"golang.org/x/image/math/f64"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// A proxy is an object that shows engines an entity which is neither a layer nor one of a layer's Map Objects: a
// sprite, a collider, a prefab's copy or a marker.
//
// The entity's main proxy has its name, place and properties, and holds the rest of the entity in its metadata. So
// copying that object in Tiled copies the entity. Where the entity belongs in the Hierarchy, the metadata of its parent
// has a placeholder. Any further sprites and colliders, on the entity or inside its prefab, are attached proxies, which
// link to their owner's object.
//
// Each proxy remembers what was written. On opening, the entity is built as it was saved, and then takes whatever has
// been changed since.

// proxyKind is the component that a proxy shows. These names are stored.
type proxyKind string

const (
	spriteProxy    proxyKind = "Sprite"
	colliderProxy  proxyKind = "Collider"
	mapObjectProxy proxyKind = "MapObject"
	pointProxy     proxyKind = "Point"
)

// The derived properties of proxies, and the layers that are made for them.
const (
	prefabProperty = "prefab"
	ownerProperty  = "owner"

	entitiesLayer  = "Entities"
	collidersLayer = "Colliders"
)

// proxyKey identifies a proxy from one save to the next. An entity's main proxy has no kind.
type proxyKey struct {
	entity scene.ID
	kind   proxyKind
}

// proxyRecord keeps what a proxy has in its file, but the scene has no place for.
type proxyRecord struct {
	id       int
	original preserved
	// layer is the entity of the object layer that the proxy was read from, or 0 for a layer that was made for it.
	layer scene.ID
	// class is set if the proxy was given a class in Tiled.
	class *string
}

// screenBox returns the middle and the size on Tiled's screen of an object's picture or shape. Only a picture's
// middle takes its rotation into account.
func (s space) screenBox(n *node) (middle, size pixels) {
	at, size := s.onScreen(pixels{n.number("x", 0), n.number("y", 0)}), pixels{n.number("width", 0), n.number("height", 0)}
	switch corners := n.child("polygon").points(); {
	case n.has("gid"):
		toMiddle := f64.Vec2{size.x / 2, -size.y / 2}
		if s.shape == tilemap.Isometric {
			toMiddle[0] = 0
		}
		toMiddle = Rotation(n.number("rotation", 0)).Apply(toMiddle)
		return at.add(pixels{toMiddle[0], toMiddle[1]}), size
	case len(corners) > 0:
		low, high := s.onScreen(corners[0]), s.onScreen(corners[0])
		for _, corner := range corners {
			p := s.onScreen(corner)
			low, high = pixels{min(low.x, p.x), min(low.y, p.y)}, pixels{max(high.x, p.x), max(high.y, p.y)}
		}
		return at.add(pixels{(low.x + high.x) / 2, (low.y + high.y) / 2}), high.sub(low)
	}
	return at.add(s.onScreen(pixels{size.x / 2, size.y / 2})), size
}

// proxyPlace returns the point that a proxy is placed by, relative to the tilemap's origin: a Map Object's origin, or
// else the proxy's middle. The offset is that of its layer and of the groups around that.
func (s space) proxyPlace(n *node, kind proxyKind, offset pixels) fixed.Vec {
	at, _ := s.screenBox(n)
	if kind == mapObjectProxy {
		at = s.onScreen(pixels{n.number("x", 0), n.number("y", 0)})
	}
	return s.toWorld(at.add(offset).add(s.anchor(element(objectLayer))))
}

// eachLayer visits the layers in a map or a group, each with its parent and with its offset added to its groups'.
func eachLayer(parent *node, outer pixels, visit func(layer, parent *node, offset pixels)) {
	for _, layer := range parent.layers() {
		visit(layer, parent, outer.add(offsetOf(layer)))
		eachLayer(layer, outer.add(offsetOf(layer)), visit)
	}
}

// tilesetWith returns the element, among a map's tilesets, that a gid belongs to, or nil.
func tilesetWith(sets []*node, gid uint32) (found *node, index int) {
	first := 0
	for _, n := range sets {
		if from := n.integer("firstgid"); from <= int(gid&gidMask) && from >= first {
			found, first = n, from
		}
	}
	return found, int(gid&gidMask) - first
}

// proxyState describes what can be edited in Tiled of a proxy, other than its name and its properties. It names a tile
// by its image, because Tiled renumbers gids.
func (s space) proxyState(n *node, kind proxyKind, sets []*node, offset pixels) (state field.Value) {
	pair := func(p pixels) field.Value {
		return field.ListOf(field.NumberOf(math.Round(p.x*1000)/1000), field.NumberOf(math.Round(p.y*1000)/1000))
	}
	middle, size := s.screenBox(n)
	state.Add("box", field.ListOf(pair(middle.add(offset)), pair(size)))
	state.Add("class", field.TextOf(className(n)))
	if set, index := tilesetWith(sets, n.gid()); n.has("gid") {
		source := cmp.Or(set.get("source"), set.child("image").get("source"), set.get("name"))
		state.Add("tile", field.TextOf(fmt.Sprint(source, " ", index)))
	}
	if flips := n.gid() >> FlipShift; flips != 0 {
		state.Add("flips", field.NumberOf(flips))
	}
	if degrees := n.number("rotation", 0); degrees != 0 && kind == spriteProxy {
		state.Add("rotation", field.NumberOf(math.Round(degrees*1000)/1000))
	}
	if !n.flag("visible", true) {
		state.Add("hidden", field.BoolOf(true))
	}
	if shape, inside := shapeIn(n); kind == colliderProxy {
		state.Add("shape", field.TextOf(shape.Options()[shape]))
	} else if kind == mapObjectProxy {
		state.Add("shape", hashOf(shape, n.number("rotation", 0), inside.points(), cmp.Or(inside, n).text))
	}
	return state
}

// propertyHashes gives a short hash of each of an element's custom properties, by name.
func propertyHashes(n *node) (hashes field.Value) {
	for _, p := range propertyNodes(n) {
		hashes = hashes.With(p.get("name"), hashOf(disk.FormatJSON(propertyJSON(p))))
	}
	return hashes
}

func hashOf(parts ...any) field.Value {
	return field.TextOf(fmt.Sprintf("%08x", uint32(xxh3.HashString(fmt.Sprintln(parts...)))))
}

// nearlyEqual compares two lists of pixels. Tiled saves them with only six digits.
func nearlyEqual(a, b field.Value) bool {
	return slices.EqualFunc(a.Items, b.Items, func(a, b field.Value) bool { return math.Abs(a.Number-b.Number) <= 0.002+1e-5*math.Abs(a.Number) })
}
