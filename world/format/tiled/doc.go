// Package tiled reads and writes the maps and tilesets of the Tiled editor, in XML and in JSON.
//
// Both syntaxes are parsed into one tree of nodes, shaped as the XML is. A reader turns that tree into a
// scene's entities, and a writer turns the entities back into a tree. Map is the result of reading.
//
// Neither program's data is lost on the way through the other:
//
//   - What a map holds that the scene has no use for is preserved, as elements, in TiledData components.
//   - What a scene holds that Tiled has no place for is stored as JSON in one custom property, named by
//     MetadataProperty. The code calls that JSON an element's metadata.
//
// The entity that an element describes by itself, without its metadata, is the implied entity. Metadata holds
// the difference between the implied entity and the actual one. It also remembers the implied values, so that
// a value that was changed in Tiled afterwards wins over the metadata.
//
// Sprites, colliders and prefabs' copies are written as objects, which the code calls proxies (see proxy.go). Fields
// that engines should see, such as Solid, are written as derived properties (see derived.go). Package bake draws the
// images that Tiled needs in place of some art.
//
// A save builds the whole tree anew, and then prints it over the text of the old file (see oldFile), so
// that only what was edited shows in a diff.
//
// Three names recur. The elem of an entity is the map, layer or object element that stands for the entity.
// Its cellLayer is the tile layer that holds the entity's own cells: the elem itself, or a layer inside the
// elem if that is the map or a group. A gid is Tiled's number for a tile, counted across a map's tilesets.
package tiled
