// Package mapobject holds what map editors such as Tiled and LDtk put on a map besides tiles.
//
// A MapObject is a shape, a text or a tile at any position, and its Handles reshape it. An ObjectLayer orders and tints the
// objects inside it, an ImageLayer is one large picture, and a Patch fills an object's box with part of an image.
//
// Properties and MapProperties hold custom properties, as a PropertyList. They inherit values from the object's tile and
// from the map's Classes.
package mapobject
