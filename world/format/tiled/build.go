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

// part is an entity that stands for the map or for one of its layers.
type part struct {
	// holder is the map or the layer. own is the tile layer with the entity's cells, or nil.
	holder, own *node
	entity      *scene.Entity
	// inner are the layers that hold the entity's own objects and image.
	inner []*node
	// in and innerOf, for an object of such a layer, are that layer and the part that has it.
	in      *node
	innerOf *part
}

func (p *part) tilemap() *tilemap.Tilemap { return scene.Get[*tilemap.Tilemap](p.entity) }

// plan is an entity yet to be built. One that was only carried has no part, and its children in its data.
type plan struct {
	data field.Value
	part *part
	kids []plan
}

// placed is a plan with its index among its siblings.
type placed struct {
	plan
	index float64
}

// withPlaced puts some plans among others, each at its index.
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

func (p plan) bind(e *scene.Entity) {
	if p.part != nil {
		p.part.entity = e
	}
	for i, kid := range p.kids {
		kid.bind(e.Children()[i])
	}
}

// build makes the scene, and says which tilesets need more numbers than they have.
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
	origin, _ := r.carried[r.root].Get(originKey).AsVec() // With none, the world's.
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

// surround plans the entities round the map, and puts the map in the place of the first null.
// The map must be built at its origin, since other maps line up with it as they are built.
func surround(list field.Value, root plan, origin fixed.Vec) (plans []plan, found bool) {
	for _, data := range list.Items {
		p := plan{data: data}
		if !found && data.Shape == field.NullShape {
			p, found = root.at(origin), true
		} else if !found {
			position, _ := data.Get("position").AsVec() // Building checks it.
			p.kids, found = surround(data.Get("children"), root, origin.Sub(position))
		}
		plans = append(plans, p)
	}
	return plans, found
}

// ownLayer is the tile layer that holds the cells of the entity for a map or a layer.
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

func (r *reader) plan(holder *node, outer shade) plan {
	carried, own := r.carried[holder], r.ownLayer(holder)
	p := plan{part: &part{holder: holder, own: own}}
	if holder.tag == objectTag {
		r.objectParts = append(r.objectParts, p.part)
	} else {
		r.parts = append(r.parts, p.part)
	}
	p.data = patched(r.said(holder, own, outer), carried.Get(setKey), carried.Get(wasKey)).Without("children")
	if holder != r.root && r.templateOf(holder).over(holder).flag("visible", true) { // Shown again in Tiled, if it was ever off.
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

// embedTilesets gives the library the map's tilesets, and names them in the root's fields.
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
		if ref.Columns != cut.Columns || ref.Rows != cut.Rows { // It has been cut anew in Tiled.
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

// freeName renames a tileset if another map of the world has its name for a different one.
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

// keepAll hands each entity the elements that it came from.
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
