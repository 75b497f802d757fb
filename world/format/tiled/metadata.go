package tiled

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// MetadataProperty is the name of the custom property in which a map, a layer or an object stores what Tiled has no
// place for. Its value is a JSON object.
const MetadataProperty = "tilewright"

// These are the members of the metadata. They are a stored format, so their values must never change.
const (
	setKey          = "set"      // how the actual entity differs from the implied one; null removes a member
	wasKey          = "was"      // the implied values of those members, which reveal a later edit in Tiled
	childrenKey     = "children" // the child entities that are not layers, each with its index
	indexKey        = "index"    // the entity's index among its parent's children
	cellLayerKey    = "own"      // true if the layer holds the cells of its parent entity
	turnsKey        = "turns"    // x, y and turn of each cell whose turn no gid can express
	paintedKey      = "painted"  // for a box of cells, the tile written and the tile painted, where they differ
	piecesKey       = "pieces"   // in older saves: by name, the autotile of each tile in a tileset of pieces
	stackLevelKey   = "leaf"     // the depth, offset and alpha of the layer's tiles in its parent's stacks
	stacksKey       = "stacks"   // the stacks that cannot be rebuilt from their layers, and their painted cells
	separateRootKey = "apart"    // true if the map's first layer does not hold the root entity's cells
	sceneKey        = "scene"    // the entities outside the map, with null where the map belongs
	extraKey        = "extra"    // members of a scene file that this version does not know
	originKey       = "origin"   // where Tiled's cell (0, 0) is in the world
	cellsBoxKey     = "cells"    // an infinite map's grid, as left, top, right and bottom
	tilesetsKey     = "tilesets" // embedded tilesets that the file does not describe, by name
	editsKey        = "edits"    // by name, the edits to each tileset that the file does describe
	standInsKey     = "standIns" // by name, the scene's tileset that a tileset in the file stands in for
	objectOnlyKey   = "spare"    // how many of the last tilesets are in the file only because objects use them
	residualKey     = "drift"    // the entity's offset from the position of its layer or object
	orderKey        = "order"    // the order of the entity's components
	fieldsKey       = "fields"   // the edits to the fields of a Map Object
	innerKey        = "inner"    // the fingerprint of a layer that holds its parent entity's objects or image
	indicesKey      = "indices"  // the indices of an inner layer's objects among the parent's children
	besideKey       = "beside"   // the indices of an inner layer's other objects among the map's siblings

	derivedKey     = "derived"   // by name, the value that each derived property was written with
	shapesKey      = "shapes"    // on a tile: a hash of the shapes that were made for it
	dualKey        = "dual"      // by id, a hash of each layer that shows this layer's dual grid
	autotilesKey   = "autotiles" // by name, the first tile and the number of autotiles in each tileset of RPG Maker pieces
	spritesKey     = "sprites"   // in a stand-in: true if the tileset is in the file only for sprites
	mapOnlyKey     = "mapOnly"   // in an edit: true if it is not meant for the tileset's file
	madeKey        = "made"      // the first name of a layer that was made for proxies
	placeholderKey = "proxy"     // in place of an entity: its id, which its main proxy has too
	showsKey       = "shows"     // a proxy's kind
	partKey        = "part"      // the place, in its owner's tree, of the entity whose component a proxy shows
	entityKey      = "entity"    // what a main proxy's object does not say of its entity
	objectIDKey    = "object"    // the id that an object was written with
	attachedKey    = "attached"  // the proxies that were attached to an object
	writtenKey     = "written"   // a proxy's state as it was written or, in a stand-in, a hash of its tiles
	hashesKey      = "hashes"    // by name, a hash of each property that both a proxy and its entity's data have
)

func isMetadataProperty(p *node) bool {
	return p.tag == "property" && p.get("name") == MetadataProperty
}

// takeMetadata removes the metadata property from an element, and parses it.
func takeMetadata(n *node) (disk.JSON, error) {
	found := propertyNamed(n, MetadataProperty)
	if found == nil {
		return disk.JSON{}, nil
	}
	for p := found; p != nil; p = propertyNamed(n, MetadataProperty) {
		removeProperty(n, p)
	}
	metadata, err := disk.ParseJSON(MetadataProperty+" property", []byte(cmp.Or(found.get("value"), found.text, "{}")))
	if err != nil {
		return metadata, found.errorf("%v", err)
	}
	return metadata, nil
}

// attachMetadata adds the metadata property to an element, unless the metadata is empty.
func attachMetadata(n *node, metadata field.Value) {
	if len(metadata.Keys) == 0 {
		return
	}
	p, text := element("property", "name", MetadataProperty), jsontext.Value(bytes.TrimSpace(disk.FormatJSON(metadata)))
	const shortLine = 200
	p.text = string(text)
	if (len(text) < shortLine || metadata.Has(showsKey)) && text.Compact() == nil { // A map may have thousands of proxies.
		p.text = ""
		p.set("value", string(text))
	}
	addProperty(n, p)
}

// addUnlessEmpty adds a member to an object, unless the value is an empty object or list.
func addUnlessEmpty(into *field.Value, key string, v field.Value) {
	if len(v.Items) > 0 {
		into.Add(key, v)
	}
}

// diff compares two objects, recursively. The result set has the actual value of each member that differs, or null if
// the member is gone, and was has the implied value.
func diff(implied, actual field.Value) (set, was field.Value) {
	for _, key := range slices.Concat(actual.Keys, implied.Without(actual.Keys...).Keys) {
		switch from, to := implied.Get(key), actual.Get(key); {
		case from.Shape == field.ObjectShape && to.Shape == field.ObjectShape:
			setInside, wasInside := diff(from, to)
			addUnlessEmpty(&set, key, setInside)
			addUnlessEmpty(&was, key, wasInside)
		case !from.Equal(to):
			set.Add(key, to)
			if implied.Has(key) {
				was.Add(key, from)
			}
		}
	}
	return set, was
}

// editBetween returns the result of diff as an object with the members setKey and wasKey, or null if nothing differs.
func editBetween(implied, actual field.Value) (edit field.Value) {
	set, was := diff(implied, actual)
	addUnlessEmpty(&edit, setKey, set)
	addUnlessEmpty(&edit, wasKey, was)
	return edit
}

// applyDiff applies the result of diff. It skips each member whose implied value is no longer the one in was, because
// that member has been edited in Tiled since.
func applyDiff(implied, set, was field.Value) field.Value {
	for key, to := range set.Members {
		switch from := implied.Get(key); {
		case from.Shape == field.ObjectShape && to.Shape == field.ObjectShape:
			implied = implied.With(key, applyDiff(from, to, was.Get(key)))
		case !from.Equal(was.Get(key)):
		case to.Shape == field.NullShape:
			implied = implied.Without(key)
		default:
			implied = implied.With(key, to)
		}
	}
	return implied
}

func numbersOf(numbers ...int) field.Value { return field.ListFrom(numbers, field.NumberOf) }
