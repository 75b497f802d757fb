package tiled

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// MetadataProperty names the custom property, on a map or a layer, that carries what Tiled has no place for.
const MetadataProperty = "tilewright"

// The members of the property's JSON.
const (
	setKey      = "set"      // how the entity differs from what its layer says; null takes a member away
	wasKey      = "was"      // what the layer said of those members, so that a later edit in Tiled wins
	childrenKey = "children" // entities inside that are not layers, each with its index
	indexKey    = "index"    // a place among the parent's children
	ownKey      = "own"      // the layer holds its parent's own cells
	turnsKey    = "turns"    // x, y and turn of each cell that Tiled cannot turn so
	paintedKey  = "painted"  // for a box of cells, the tile written and the tile painted, where they differ
	piecesKey   = "pieces"   // by name, the autotile that each tile of a tileset of pieces belongs to
	leafKey     = "leaf"     // the depth, offset and alpha that the layer's tiles have in its parent's stacks
	stacksKey   = "stacks"   // the stacks that their layers would not give back, and the cells painted under them
	apartKey    = "apart"    // the map's first layer is not the root's own
	sceneKey    = "scene"    // the entities round the map, with null in its place
	extraKey    = "extra"    // members of a scene file that this version does not know
	originKey   = "origin"   // where Tiled's cell (0, 0) is in the world
	cellsBoxKey = "cells"    // an infinite map's grid, as left, top, right and bottom
	tilesetsKey = "tilesets" // embedded tilesets that the file does not describe, by name
	editsKey    = "edits"    // by name, set and was for a tileset that the file does describe
	standInsKey = "standIns" // by name, the tileset that one in the file was made from
	spareKey    = "spare"    // how many of the last tilesets are in the file only because objects use them
	driftKey    = "drift"    // how far the entity is from where its layer or object says
	orderKey    = "order"    // the order of the entity's components
	fieldsKey   = "fields"   // set and was for the fields of a Map Object
	innerKey    = "inner"    // the fingerprint of a layer that holds its parent's own objects or image
	indicesKey  = "indices"  // the places of an inner layer's objects among the parent's children
	placeKey    = "place"    // in a world: the x and y that were written, and where the World Map and its map are
	outsideKey  = "outside"  // in a world: the places at the top of the Hierarchy of the last entities in a World Map
	besideKey   = "beside"   // the places of the rest of them among the entities beside the map
)

func isCarrier(p *node) bool { return p.tag == "property" && p.get("name") == MetadataProperty }

// unload takes the property off a node and parses it.
func unload(n *node) (disk.JSON, error) {
	properties := n.child("properties")
	found := properties.those(isCarrier)
	if len(found) == 0 {
		return disk.JSON{}, nil
	}
	properties.remove(isCarrier)
	if len(properties.kids) == 0 {
		n.remove(func(kid *node) bool { return kid == properties })
	}
	carried, err := disk.ParseJSON(MetadataProperty+" property", []byte(cmp.Or(found[0].get("value"), found[0].text, "{}")))
	if err != nil {
		return carried, found[0].errorf("%v", err)
	}
	return carried, nil
}

// load puts the property on a node, if there is anything to carry.
func load(n *node, carried field.Value) {
	if len(carried.Keys) == 0 {
		return
	}
	if n.child("properties") == nil {
		n.kids = slices.Insert(n.kids, 0, element("properties"))
	}
	p, text := element("property", "name", MetadataProperty), jsontext.Value(bytes.TrimSpace(disk.FormatJSON(carried)))
	const shortLine = 200
	p.text = string(text)
	if len(text) < shortLine && text.Compact() == nil {
		p.text = ""
		p.set("value", string(text))
	}
	n.child("properties").add(p)
}

// put adds a member unless it is an empty object or list.
func put(into *field.Value, key string, v field.Value) {
	if len(v.Items) > 0 {
		into.Add(key, v)
	}
}

// differences says how to get from what a layer says to what an entity is.
func differences(said, is field.Value) (set, was field.Value) {
	for _, key := range slices.Concat(is.Keys, said.Without(is.Keys...).Keys) {
		switch from, to := said.Get(key), is.Get(key); {
		case from.Shape == field.ObjectShape && to.Shape == field.ObjectShape:
			setInside, wasInside := differences(from, to)
			put(&set, key, setInside)
			put(&was, key, wasInside)
		case !from.Equal(to):
			set.Add(key, to)
			if said.Has(key) {
				was.Add(key, from)
			}
		}
	}
	return set, was
}

// editBetween returns the result of diff as an object with the members setKey and wasKey, or null if nothing differs.
func editBetween(said, is field.Value) (edit field.Value) {
	set, was := differences(said, is)
	put(&edit, setKey, set)
	put(&edit, wasKey, was)
	return edit
}

// patched undoes differences, but for the members that the layer no longer says as it did.
func patched(said, set, was field.Value) field.Value {
	for key, to := range set.Members {
		switch from := said.Get(key); {
		case from.Shape == field.ObjectShape && to.Shape == field.ObjectShape:
			said = said.With(key, patched(from, to, was.Get(key)))
		case !from.Equal(was.Get(key)):
		case to.Shape == field.NullShape:
			said = said.Without(key)
		default:
			said = said.With(key, to)
		}
	}
	return said
}

func numbersOf(numbers ...int) field.Value {
	list := field.ListOf()
	for _, n := range numbers {
		list.Items = append(list.Items, field.NumberOf(n))
	}
	return list
}
