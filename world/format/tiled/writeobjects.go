package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// isObject says whether an entity inside a layer is written as an object. Other entities go into the metadata.
func isObject(e *scene.Entity) bool {
	return e.Component(mapobject.Type) != nil && e.Component(tilemap.Type) == nil && e.Prefab() == ""
}

// objectsIn lists an entity's children that are objects. For the map, it also lists the objects at the top level.
func (w *writer) objectsIn(e *scene.Entity) []*scene.Entity {
	objects := slices.Clone(e.Children())
	if e == w.root.Entity() {
		objects = append(objects, w.roots...)
	}
	return slices.DeleteFunc(objects, func(o *scene.Entity) bool { return !isObject(o) || w.root.Entity().Within(o) })
}

// writeObjects writes an entity's objects into a layer. The residual is the entity's offset from the layer's origin.
func (w *writer) writeObjects(layer *node, e *scene.Entity, residual fixed.Vec) {
	layer.remove(func(child *node) bool { return child.tag == objectTag })
	for _, child := range w.objectsIn(e) {
		o := scene.Get[*mapobject.MapObject](child)
		n := w.objectNode(o)
		w.moveTo(n, o.Origin().Sub(e.Position()).Add(residual))
		w.storeFieldDiff(n, o)
		layer.add(n)
		w.writeEntity(n, child, noEffect, child.Position().Sub(e.Position()).Add(residual).Sub(w.positionOf(n)))
	}
}

// objectNode makes an object's element. It starts from the element that the object was read from, and changes only
// what has been edited.
func (w *writer) objectNode(o *mapobject.MapObject) *node {
	e := o.Entity()
	n := cmp.Or(w.record.objects[e.ID()].original.copyFor(w.dir), element(objectTag, "id", "", "x", "0", "y", "0"))
	w.writeID(n, e)
	if o.Template != "" && !samePath(w.dir, o.Template, resolve(w.dir, n.get("template"))) {
		n.set("template", pathText(w.dir, o.Template))
	}
	if t := w.templateOf(n); n.has("template") && (o.Template == "" || !canOverride(o, t.object)) {
		n = t.applyTo(n).clone()
		n.unset("template")
	}
	t, was := w.templateOf(n), w.objectOf(n)
	merged := t.applyTo(n)
	if name := merged.get("name"); e.Name() != name && !w.isUnnamed(o) {
		n.set("name", e.Name())
	}
	if merged.flag("visible", true) != isVisible(e) {
		setVisible(n, isVisible(e))
		if isVisible(e) && t.object != nil {
			n.set("visible", "1")
		}
	}
	if o.Class != was.Class {
		key := "type"
		if n.has("class") || w.file.root.get("version") == "1.9" {
			key = "class"
		}
		n.set(key, o.Class)
	}
	if o.Size != was.Size {
		n.set("width", o.Size.X.String())
		n.set("height", o.Size.Y.String())
	}
	if sizeless := o.Shape == mapobject.Point || o.Shape == mapobject.Polygon || o.Shape == mapobject.Polyline; sizeless && o.Shape != was.Shape {
		n.unset("width", "height")
	}
	n.change("rotation", was.Rotation.String(), o.Rotation.String())
	n.change("opacity", was.Opacity.String(), o.Opacity.String())
	w.writeShape(n, merged, &was, o)
	if list := propertiesOn(e); w.canWriteProperties(list) {
		w.writeProperties(n, t.object, w.declaredAsText(w.types.Class(o.ClassName()), list))
	}
	return n
}

// canOverride says whether Tiled can express how an object differs from its template. It cannot remove a template's
// property, class or size, for example. The template may be nil.
func canOverride(o *mapobject.MapObject, template *node) bool {
	if template == nil {
		return true
	}
	shape, _ := shapeIn(template)
	names := map[string]bool{}
	for _, p := range propertiesOn(o.Entity()) {
		names[p.Name] = true
	}
	return (shape == o.Shape || shape != mapobject.Tile && o.Shape != mapobject.Rectangle) &&
		(o.Class != "" || className(template) == "") && (o.Size != fixed.Vec{} || template.vec("width", "height", 0) == fixed.Vec{}) &&
		!slices.ContainsFunc(propertyNodes(template), func(p *node) bool { return !names[p.get("name")] })
}

// writeShape updates an object's element n, given that element with its template applied and the object as it was
// read.
func (w *writer) writeShape(n, merged *node, was, o *mapobject.MapObject) {
	if o.Shape == mapobject.Tile && o.Tileset == "" && (was.Shape != o.Shape || was.Index != o.Index) { // No gid stands for a tile of no tileset.
		n.unset("gid")
		n.remove(isShape)
		return
	}
	if o.Shape == mapobject.Tile {
		if n.has("gid") || was.Shape != o.Shape || was.Tileset != o.Tileset || was.Index != o.Index || flipsOf(was) != flipsOf(o) {
			w.tileObjects[o.Tileset] = append(w.tileObjects[o.Tileset], tileObject{n, flipsOf(o) | merged.gid()&(turn120<<FlipShift) | uint32(o.Index)&gidMask})
		}
		if was.Shape != o.Shape {
			n.remove(isShape)
		}
		return
	}
	_, before := shapeIn(merged)
	inside := element(shapeTags[o.Shape])
	if was.Shape == o.Shape && before != nil {
		inside = before.clone()
	}
	if o.Shape == mapobject.Text {
		writeText(inside, was, o)
	} else if (o.Shape == mapobject.Polygon || o.Shape == mapobject.Polyline) && (was.Shape != o.Shape || !slices.Equal(was.Points, o.Points)) {
		corners := make([]string, len(o.Points))
		for i, p := range o.Points {
			corners[i] = p.X.String() + "," + p.Y.String()
		}
		inside.set("points", strings.Join(corners, " "))
	}
	if was.Shape == o.Shape && (before == nil || inside.text == before.text && slices.Equal(inside.attrs, before.attrs)) {
		return
	}
	n.unset("gid")
	n.remove(isShape)
	if o.Shape != mapobject.Rectangle {
		n.add(inside)
	}
}

func flipsOf(o *mapobject.MapObject) (flags uint32) {
	for i, on := range [...]bool{o.FlipDiagonal, o.FlipY, o.FlipX} {
		if on {
			flags |= flipDiagonal << i << FlipShift
		}
	}
	return flags
}

func writeText(n *node, was, o *mapobject.MapObject) {
	if !slices.Equal(was.Text, o.Text) {
		n.text = strings.Join(o.Text, "\n")
	}
	n.change("fontfamily", was.Font, o.Font)
	n.change("pixelsize", strconv.Itoa(was.FontSize), strconv.Itoa(o.FontSize))
	n.change("color", colorText(was.Color), colorText(o.Color))
	for name, on := range textFlags(o) {
		n.setFlag(name, *on)
	}
	n.change("halign", acrossWords[was.Across], acrossWords[o.Across])
	n.change("valign", downWords[was.Down], downWords[o.Down])
}

// tileObject is an object that shows a tile. Its gid is relative to its tileset's first gid, which is not known yet.
type tileObject struct {
	node *node
	gid  uint32
}

// placeTiles writes the gids of the objects that use one tileset, and returns one more than the highest tile that they
// use.
func placeTiles(objects []tileObject, first int) (used int) {
	for _, object := range objects {
		used = max(used, int(object.gid&gidMask)+1)
		if gid := object.gid + uint32(first); object.node.gid() != gid {
			object.node.set("gid", fmt.Sprint(gid))
		}
	}
	return used
}

// objectTileset makes the element for a tileset that only objects use.
func (w *writer) objectTileset(sheet *art.Sheet) *node {
	if n := w.linkTo(sheet); n != nil {
		return n
	}
	for _, x := range ExternalTilesets(w.edited) { // The object has come from another map of the world.
		if n := element("tileset", "firstgid", "1", "source", pathText(w.dir, x.File)); x.Name == sheet.Name && w.slicesAsSheet(n, sheet) {
			return n
		}
	}
	n := tilesetNode(numberedAsInTiled(sheet), cmp.Or(sheet.TileSize, image.Pt(1, 1)), w.dir, w.scene.Art)
	w.updateTiles(n, sheet.Tileset, nil)
	return n
}

// numberedAsInTiled returns a sheet whose tiles Tiled numbers as the scene does. If Tiled would count them in another
// order, it is a collection of images, each of which is a part of the one image.
func numberedAsInTiled(sheet *art.Sheet) *art.Sheet {
	if sheet.Err != nil || sheet.Quartered() || sheet.Layout == art.Plain && sheet.InOrder() {
		return sheet
	}
	boxed, def := *sheet, *sheet.Tileset
	boxed.Tileset, def.Pictures, def.Margin, def.Spacing = &def, nil, 0, 0
	for number := range sheet.Tiles {
		cutout := sheet.CutoutAt(sheet.PlaceOf(number))
		def.Pictures = append(def.Pictures, art.CollectionImage{Tile: number, Image: cutout.Path, Box: [4]int{cutout.Box.Min.X, cutout.Box.Min.Y, cutout.Box.Dx(), cutout.Box.Dy()}})
	}
	return &boxed
}

// linkTo makes an element that refers to the Tiled file that a tileset came from. It returns nil if there is no such
// file, or if the file slices the image differently.
func (w *writer) linkTo(sheet *art.Sheet) *node {
	if sheet != nil && isTilesetFile(sheet.Name) {
		if n := element("tileset", "firstgid", "1", "source", pathText(w.dir, sheet.Name)); w.slicesAsSheet(n, sheet) {
			return n
		}
	}
	return nil
}
