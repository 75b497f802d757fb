package tiled

import (
	"maps"
	"slices"

	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// nameTilesets notes what the scene calls the tilesets that tile objects use.
func (r *reader) nameTilesets() {
	for _, set := range r.sets {
		r.names = append(r.names, namedSet{set.firstGID(), resolve(r.dir, set.ref.get(nameAttr))})
	}
}

// furnish sets the fields that need the entities, or the grid, to exist. The scene is too new to need undo steps.
func (r *reader) furnish() error {
	r.nameTilesets()
	for _, p := range slices.Backward(r.objectParts) { // Where an id repeats, links lead to the first.
		r.objects[p.holder.whole("id")] = p.entity
	}
	for _, p := range r.objectParts {
		if err := r.furnishObject(p); err != nil {
			return err
		}
	}
	r.undrift()
	for _, p := range r.parts {
		r.giveProperties(p.entity, described(p.holder, p.own))
		if layer := scene.Get[*mapobject.ImageLayer](p.entity); layer != nil && p.holder.tag == imageLayer {
			layer.Image = r.imageOfLayer(p.holder)
		}
	}
	root := r.parts[0].entity
	if p := scene.Get[*mapobject.MapProperties](root); p != nil && len(p.Rows) == 0 {
		p.Rows = r.propertiesOf(propertyNodes(r.root))
	}
	if b := scene.Get[*stage.Backdrop](root); b != nil {
		b.ParallaxOrigin = r.parallaxOrigin(r.root)
	}
	for _, path := range slices.Sorted(maps.Keys(r.templates)) {
		if name := r.tilesetOf(r.templates[path]).name; isTilesetFile(name) && !slices.Contains(r.library.Embedded(), name) {
			var set tileset
			set.readFile(name, r.library)
			r.library.Embed(name, set.cut)
			r.library.Source(name).Err = set.fault
		}
	}
	return nil
}

func (r *reader) furnishObject(p *part) error {
	n, e := p.holder, p.entity
	if p.in == nil {
		e.SetLocalPosition(r.placeOf(n))
	} else {
		e.SetPosition(p.innerOf.entity.Position().Add(r.placeOf(p.in)).Add(r.placeOf(n)))
	}
	r.giveProperties(e, r.templateOf(n).over(n))
	o := scene.Get[*mapobject.MapObject](e)
	if o == nil {
		return nil
	}
	read := r.objectOf(n)
	read.Base = o.Base
	if read.Shape != mapobject.Text { // Tiled has no place for a shape's own color, so that was carried.
		read.Color = o.Color
	}
	*o = read
	return r.restoreFields(n, o)
}

// giveProperties leaves alone those that were carried.
func (r *reader) giveProperties(e *scene.Entity, from *node) {
	if p := scene.Get[*mapobject.Properties](e); p != nil && len(p.Rows) == 0 {
		p.Rows = r.propertiesOf(propertyNodes(from))
	}
}
