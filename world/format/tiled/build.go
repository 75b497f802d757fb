package tiled

import (
	"cmp"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// binding pairs an element of the map with the entity that is built from it.
type part struct {
	// elem is the map, a layer or an object. cellLayer is the tile layer with the entity's cells, or nil.
	holder, own *node
	entity      *scene.Entity
	// innerLayers are the layers that hold the entity's own objects and image.
	inner []*node
	// For an object in an inner layer, innerLayer is that layer and innerOwner is the binding that has the layer.
	in      *node
	innerOf *part
}

func (p *part) tilemap() *tilemap.Tilemap { return scene.Get[*tilemap.Tilemap](p.entity) }

// plan describes an entity that is yet to be built. An entity that comes from the metadata has no binding, and its
// children are in its data.
type plan struct {
	data field.Value
	part *part
	kids []plan
}

// indexedPlan is a plan with the index that it must have among its siblings.
type placed struct {
	plan
	index float64
}

// insertPlans inserts more plans into a list, each at its index.
func withPlaced(plans []plan, more []placed) []plan {
	slices.SortStableFunc(more, func(a, b placed) int { return cmp.Compare(a.index, b.index) })
	all := make([]plan, 0, len(plans)+len(more))
	for _, next := range more {
		before := int(min(max(next.index-float64(len(all)), 0), float64(len(plans))))
		all = append(append(all, plans[:before]...), next.plan)
		plans = plans[before:]
	}
	return append(all, plans...)
}

func (p plan) describe() field.Value {
	if len(p.kids) == 0 {
		return p.data
	}
	children := field.ListOf()
	for _, kid := range p.kids {
		children.Items = append(children.Items, kid.describe())
	}
	return p.data.With("children", children)
}

func (p plan) at(position fixed.Vec) plan {
	p.data = p.data.With("position", field.VecOf(position))
	return p
}

// bind points the bindings in a plan at the entities that were built from it.
func (p plan) bind(e *scene.Entity) {
	if p.part != nil {
		p.part.entity = e
	}
	for i, kid := range p.kids {
		kid.bind(e.Children()[i])
	}
}

// build builds the entities and their cells, replacing those of any earlier attempt. It returns what decodeCells does.
func (r *reader) build() (needed map[int]int, err error) {
	r.parts, r.objectParts, r.beside = nil, nil, nil
	if r.holder == nil {
		r.scene = r.scene.Loader.NewScene(r.dir)
		r.scene.Art, r.scene.Extra = r.library, r.carried[r.root].Get(extraKey)
	} else {
		for _, stale := range slices.Clone(r.holder.Children()) {
			stale.Destroy()
		}
	}
	root := r.plan(r.root, unshaded)
	fields, err := r.embedTilesets(fieldsOf(root.data))
	if err != nil {
		return nil, r.root.errorf("%v", err)
	}
	root.data = withFields(root.data, fields)
	origin, _ := r.carried[r.root].Get(originKey).AsVec() // The default is the world's origin.
	top, found := surround(r.carried[r.root].Get(sceneKey), root, origin)
	if !found {
		top = append(top, root.at(origin))
	}
	top = withPlaced(top, r.beside)
	built, err := r.scene.Build(r.holder, plan{kids: top}.describe().Get("children"), scene.Source{Context: field.Context{Dir: r.dir, Entities: r.scene}, Stored: true})
	if err != nil {
		return nil, r.root.errorf("%v", err)
	}
	for i, p := range top {
		p.bind(built[i])
	}
	if m := r.parts[0].tilemap(); m == nil || m.IsLayer() || len(m.Appearance().Tilesets) < len(r.sets)-r.spare {
		return nil, r.root.errorf("the %s property leaves the map without its tilemap", MetadataProperty)
	}
	if err := r.keepAll(); err != nil {
		return nil, err
	}
	return r.fill()
}

// planSurroundings plans the entities outside the map, and puts the map in place of the first null among them. The map
// must be built at its origin, since other maps line up with it as they are built.
func surround(list field.Value, root plan, origin fixed.Vec) (plans []plan, found bool) {
	for _, data := range list.Items {
		p := plan{data: data}
		if !found && data.Shape == field.NullShape {
			p, found = root.at(origin), true
		} else if !found {
			position, _ := data.Get("position").AsVec() // Scene.Build reports a bad position.
			p.kids, found = surround(data.Get("children"), root, origin.Sub(position))
		}
		plans = append(plans, p)
	}
	return plans, found
}

// cellLayerOf returns the tile layer that holds the cells of an element's entity, or nil.
func (r *reader) ownLayer(holder *node) *node {
	if holder.tag == tileLayer {
		return holder
	}
	for _, layer := range holder.children(tileLayer) {
		if r.carried[layer].Get(ownKey).Bool && scrollsPlainly(layer) {
			return layer
		}
	}
	if holder == r.root && !r.carried[holder].Get(apartKey).Bool {
		return firstPlain(holder)
	}
	return nil
}

// plan plans the entity for the map, a layer or an object, and all the entities inside it.
func (r *reader) plan(holder *node, outer shade) plan {
	carried, own := r.carried[holder], r.ownLayer(holder)
	p := plan{part: &part{holder: holder, own: own}}
	if holder.tag == objectTag {
		r.objectParts = append(r.objectParts, p.part)
	} else {
		r.parts = append(r.parts, p.part)
	}
	p.data = patched(r.said(holder, own, outer), carried.Get(setKey), carried.Get(wasKey)).Without("children")
	if holder != r.root && r.templateOf(holder).over(holder).flag("visible", true) { // It is visible in Tiled, so it cannot be turned off.
		p.data = p.data.Without("enabled")
	}
	if fields := fieldsOf(p.data); own != nil || holder == r.root {
		if own.flag("visible", true) {
			fields = fields.Without("Visible")
		}
		p.data = withFields(p.data, fields.With("Solid", field.BoolOf(fields.Get("Solid").Bool)))
	}
	p.data = withOrder(p.data, carried.Get(orderKey))
	var later []placed
	if holder == r.root {
		r.under = own != nil
	}
	for _, layer := range holder.those(func(kid *node) bool { return kid.isLayer() || kid.tag == objectTag && holder.tag == objectLayer }) {
		if layer == own {
			r.under = r.under && holder != r.root
			continue
		}
		if r.isInner(layer, outer.under(holder)) {
			later = append(later, r.planInner(layer, p.part)...)
			continue
		}
		if layer.tag == imageLayer && r.carried[layer].Has(innerKey) {
			p.data = withoutImage(p.data)
		}
		if kid := r.plan(layer, outer.under(holder)); r.carried[layer].Has(indexKey) {
			later = append(later, placed{kid, r.carried[layer].Get(indexKey).Number})
		} else {
			p.kids = append(p.kids, kid)
		}
	}
	for _, data := range carried.Get(childrenKey).Items {
		later = append(later, placed{plan{data: data.Without(indexKey)}, data.Get(indexKey).Number})
	}
	p.kids = withPlaced(p.kids, later)
	return p
}

// embedTilesets adds the map's tilesets to the library, and returns the root Tilemap's fields with the tilesets named
// in them.
func (r *reader) embedTilesets(fields field.Value) (field.Value, error) {
	carried := r.carried[r.root]
	for name, v := range carried.Get(tilesetsKey).Members {
		cut, err := art.DecodeTileset(carried, v, r.dir)
		if err != nil {
			return fields, err
		}
		r.library.Embed(resolve(r.dir, name), cut)
	}
	var refs tilesets.Refs
	for i, set := range r.sets {
		name := relative(r.dir, set.name)
		from := carried.Get(standInsKey).Get(name)
		ref := tilesets.Ref{Name: resolve(r.dir, from.Get("image").Text), Columns: int(from.Get("columns").Number), Rows: int(from.Get("rows").Number)}
		ref.TileSize.X, ref.TileSize.Y = int(from.Get("tileWidth").Number), int(from.Get("tileHeight").Number)
		if from.Has("image") && !set.stretched && (ref.Name != "" || i == 0) {
			refs = append(refs, ref)
			set.ref.set(nameAttr, relative(r.dir, ref.Name))
			continue
		}
		cut, err := set.edited(carried, r.dir)
		if err != nil {
			return fields, err
		}
		set.name, cut = r.freeName(set.name, cut)
		r.library.Embed(set.name, cut)
		r.library.Entry(set.name).Err = set.fault
		set.ref.set(nameAttr, relative(r.dir, set.name))
		ref.Name = set.name
		if ref.Columns != cut.Columns || ref.Rows != cut.Rows { // It has been sliced differently in Tiled.
			ref = tilesets.Ref{Name: set.name}
		}
		refs = append(refs, ref)
	}
	if refs = refs[:len(refs)-r.spare]; len(refs) == 0 {
		return fields, nil
	}
	return fields.With("Image", field.TextOf(relative(r.dir, refs[0].Name))).
		With("Columns", field.NumberOf(refs[0].Columns)).With("Rows", field.NumberOf(refs[0].Rows)).
		With("MoreTilesets", new(refs[1:]).Encode(field.Context{Dir: r.dir})), nil
}

// freeName renames a tileset if another map of the world already has a different tileset with that name.
func (r *reader) freeName(wanted field.Path, cut *art.Tileset) (field.Path, *art.Tileset) {
	name, named := wanted, cut
	for n := 2; r.holder != nil && r.library.Entry(name).Embedded && !reflect.DeepEqual(r.library.Entry(name).Tileset, named); n++ {
		name, named = numbered(wanted, n), new(*cut)
		if len(cut.Pictures) == 0 {
			named.Image = cmp.Or(cut.Image, wanted)
		}
	}
	return name, named
}

// preserveElements gives each entity a TiledData with the elements that it was read from.
func (r *reader) keepAll() error {
	if own := r.parts[0].own; own != nil && own == firstPlain(r.root) {
		for _, layer := range r.root.kids[:slices.Index(r.root.kids, own)] {
			if layer.isLayer() {
				layer.set(underAttr, "1")
			}
		}
	}
	for _, p := range r.parts {
		added, err := p.entity.AddComponent(Type.Name, field.Value{})
		if err != nil {
			return p.holder.errorf("%v", err)
		}
		data := added.(*TiledData)
		if p.holder == r.root {
			data.Map = keep(r.root, r.dir)
		} else if p.own != nil && p.own != p.holder {
			data.Group = keep(p.holder, r.dir)
		} else {
			data.Layer = keep(p.holder, r.dir)
		}
		if p.own != nil {
			data.Layer = keep(p.own, r.dir)
		}
		for _, layer := range p.inner {
			if layer.tag == imageLayer {
				data.Image = keep(layer, r.dir)
			} else {
				data.Objects = keep(layer, r.dir)
			}
		}
	}
	return nil
}
