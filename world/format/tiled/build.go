package tiled

import (
	"cmp"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// binding pairs an element of the map with the entity that is built from it.
type binding struct {
	// elem is the map, a layer or an object. cellLayer is the tile layer with the entity's cells, or nil.
	elem, cellLayer *node
	entity          *scene.Entity
	// innerLayers are the layers that hold the entity's own objects and image.
	innerLayers []*node
	// For an object in an inner layer, innerLayer is that layer and innerOwner is the binding that has the layer.
	innerLayer *node
	innerOwner *binding
}

func (p *binding) tilemap() *tilemap.Tilemap { return scene.Get[*tilemap.Tilemap](p.entity) }

// plan describes an entity that is yet to be built. An entity that comes from the metadata has no binding, and its
// children are in its data.
type plan struct {
	data     field.Value
	binding  *binding
	children []plan
}

// indexedPlan is a plan with the index that it must have among its siblings.
type indexedPlan struct {
	plan
	index float64
}

// insertPlans inserts more plans into a list, each at its index.
func insertPlans(plans []plan, more []indexedPlan) []plan {
	slices.SortStableFunc(more, func(a, b indexedPlan) int { return cmp.Compare(a.index, b.index) })
	all := make([]plan, 0, len(plans)+len(more))
	for _, next := range more {
		before := int(min(max(next.index-float64(len(all)), 0), float64(len(plans))))
		all = append(append(all, plans[:before]...), next.plan)
		plans = plans[before:]
	}
	return append(all, plans...)
}

func (p plan) describe() field.Value {
	if len(p.children) == 0 {
		return p.data
	}
	return p.data.With("children", field.ListFrom(p.children, plan.describe))
}

func (p plan) at(position fixed.Vec) plan {
	p.data = p.data.With("position", field.VecOf(position))
	return p
}

// bind points the bindings in a plan at the entities that were built from it.
func (p plan) bind(e *scene.Entity) {
	if p.binding != nil {
		p.binding.entity = e
	}
	for i, child := range p.children {
		child.bind(e.Children()[i])
	}
}

// build builds the entities and their cells, replacing those of any earlier attempt. The result is that of decodeCells.
func (r *reader) build() (needed map[int]int, err error) {
	r.bindings, r.objectBindings, r.beside, r.deleted = nil, nil, nil, nil
	for _, p := range r.proxies {
		p.planned = false
	}
	if r.worldMap == nil {
		r.scene = r.scene.Loader.NewScene(r.dir)
		r.links = r.scene
		r.scene.Art, r.scene.Extra = r.library, r.metadata[r.root].Get(extraKey)
		if err := r.scene.Project().AdoptCarried(r.scene.Extra, r.dir); err != nil {
			return nil, err
		}
	} else {
		for _, stale := range slices.Clone(r.worldMap.Children()) {
			stale.Destroy()
		}
	}
	root := r.plan(r.root, noEffect)
	fields, err := r.embedTilesets(fieldsOf(root.data))
	if err != nil {
		return nil, r.root.errorf("%v", err)
	}
	root.data = withFields(root.data, fields)
	origin, _ := r.metadata[r.root].Get(originKey).AsVec() // The default is the world's origin.
	top, found := r.planSurroundings(r.metadata[r.root].Get(sceneKey), root, origin)
	if !found {
		top = append(top, root.at(origin))
	}
	top = append(insertPlans(top, r.beside), r.planUnplaced()...)
	built, err := r.scene.Build(r.worldMap, plan{children: top}.describe().Get("children"), scene.Source{Context: field.Context{Dir: r.dir, Entities: r.scene}, Stored: true, Section: r.section})
	if err != nil {
		return nil, r.root.errorf("%v", err)
	}
	for i, p := range top {
		p.bind(built[i])
	}
	if m := r.bindings[0].tilemap(); m == nil || m.IsLayer() || len(m.Appearance().Tilesets) < len(r.sets)-r.objectOnly {
		return nil, r.root.errorf("the %s property leaves the map without its tilemap", MetadataProperty)
	}
	if err := r.preserveElements(); err != nil {
		return nil, err
	}
	return r.decodeCells()
}

// planSurroundings plans the entities outside the map, and puts the map in place of the first null among them. The map
// must be built at its origin, since other maps line up with it as they are built.
func (r *reader) planSurroundings(list field.Value, root plan, origin fixed.Vec) (plans []plan, found bool) {
	for _, data := range list.Items {
		switch p := (plan{data: data}); {
		case !found && data.Shape == field.NullShape:
			plans, found = append(plans, root.at(origin)), true
		case !found && holdsMap(data):
			position, _ := data.Get("position").AsVec() // Scene.Build reports a bad position.
			p.children, found = r.planSurroundings(data.Get("children"), root, origin.Sub(position))
			plans = append(plans, p)
		default:
			plans = append(plans, r.planStored(data)...)
		}
	}
	return plans, found
}

// holdsMap says whether an entity's data is, or has among its descendants, the null that stands for the map.
func holdsMap(data field.Value) bool {
	return data.Shape == field.NullShape || slices.ContainsFunc(data.Get("children").Items, holdsMap)
}

// cellLayerOf returns the tile layer that holds the cells of an element's entity, or nil.
func (r *reader) cellLayerOf(elem *node) *node {
	if elem.tag == tileLayer {
		return elem
	}
	for _, layer := range elem.findAll(tileLayer) {
		if r.metadata[layer].Get(cellLayerKey).Bool && !hasParallax(layer) {
			return layer
		}
	}
	if elem == r.root && !r.metadata[elem].Get(separateRootKey).Bool {
		return defaultRootLayer(elem)
	}
	return nil
}

// plan plans the entity for the map, a layer or an object, and all the entities inside it.
func (r *reader) plan(elem *node, outer groupEffect) plan {
	metadata, cellLayer := r.metadata[elem], r.cellLayerOf(elem)
	p := plan{binding: &binding{elem: elem, cellLayer: cellLayer}}
	if elem.tag == objectTag {
		r.objectBindings = append(r.objectBindings, p.binding)
	} else {
		r.bindings = append(r.bindings, p.binding)
	}
	p.data = applyDiff(r.impliedEntity(elem, cellLayer, outer), metadata.Get(setKey), metadata.Get(wasKey)).Without("children")
	if elem != r.root && r.templateOf(elem).applyTo(elem).flag("visible", true) { // It is visible in Tiled, so it cannot be turned off.
		p.data = p.data.Without("enabled")
	}
	if fields := fieldsOf(p.data); cellLayer != nil || elem == r.root {
		if cellLayer.flag("visible", true) {
			fields = fields.Without("Visible")
		}
		p.data = withFields(p.data, fields.With("Solid", field.BoolOf(fields.Get("Solid").Bool || r.derived[cellLayer][SolidProperty].now == "true")))
	}
	p.data = withOrder(p.data, metadata.Get(orderKey))
	var later []indexedPlan
	if elem == r.root {
		r.belowRoot = cellLayer != nil
	}
	for _, layer := range elem.filter(func(child *node) bool { return child.isLayer() || child.tag == objectTag && elem.tag == objectLayer }) {
		if layer == cellLayer {
			r.belowRoot = r.belowRoot && elem != r.root
			continue
		}
		if r.isInner(layer, outer.with(elem)) {
			later = append(later, r.planInner(layer, p.binding)...)
			continue
		}
		if layer.tag == imageLayer && r.metadata[layer].Has(innerKey) { // The inner layer was changed in Tiled, so the image gets an entity of its own.
			p.data = p.data.With("components", p.data.Get("components").Without(mapobject.ImageLayerType.Name))
		}
		child := r.plan(layer, outer.with(elem))
		if r.metadata[layer].Has(indexKey) {
			later = append(later, indexedPlan{child, r.metadata[layer].Get(indexKey).Number})
		} else {
			p.children = append(p.children, child)
		}
	}
	for _, data := range metadata.Get(childrenKey).Items {
		for _, child := range r.planStored(data.Without(indexKey)) {
			later = append(later, indexedPlan{child, data.Get(indexKey).Number})
		}
	}
	p.children = insertPlans(p.children, later)
	return p
}

// embedTilesets adds the map's tilesets to the library, and returns the root Tilemap's fields with the tilesets named
// in them.
func (r *reader) embedTilesets(fields field.Value) (field.Value, error) {
	metadata := r.metadata[r.root]
	for name, v := range metadata.Get(tilesetsKey).Members {
		def, err := art.DecodeTileset(metadata, v, r.dir)
		if err != nil {
			return fields, err
		}
		r.library.Embed(resolve(r.dir, name), def)
	}
	var refs tilesets.Refs
	for i, set := range r.sets {
		name := relative(r.dir, set.name)
		from := metadata.Get(standInsKey).Get(name)
		ref := tilesets.Ref{Name: resolve(r.dir, from.Get("image").Text), Columns: int(from.Get("columns").Number), Rows: int(from.Get("rows").Number)}
		ref.TileSize.X, ref.TileSize.Y = int(from.Get("tileWidth").Number), int(from.Get("tileHeight").Number)
		if from.Has("image") && !set.extended && (ref.Name != "" || i == 0) {
			r.followStandIn(set, ref.Name)
			refs = append(refs, ref)
			set.ref.set(nameAttr, relative(r.dir, ref.Name))
			continue
		}
		def, err := set.edited(metadata, r.dir)
		if err != nil {
			return fields, err
		}
		set.name, def = r.freeName(set.name, def)
		r.library.Embed(set.name, def)
		r.library.Entry(set.name).Err = set.err
		set.ref.set(nameAttr, relative(r.dir, set.name))
		ref.Name = set.name
		if ref.Columns != def.Columns || ref.Rows != def.Rows { // It has been sliced differently in Tiled.
			ref = tilesets.Ref{Name: set.name}
		}
		refs = append(refs, ref)
	}
	refs = refs[:len(refs)-r.objectOnly]
	if len(refs) == 0 {
		return fields, nil
	}
	return fields.With("Image", field.TextOf(relative(r.dir, refs[0].Name))).
		With("Columns", field.NumberOf(refs[0].Columns)).With("Rows", field.NumberOf(refs[0].Rows)).
		With("MoreTilesets", new(refs[1:]).Encode(field.Context{Dir: r.dir})), nil
}

// freeName renames a tileset if another map of the world already has a different tileset with that name.
func (r *reader) freeName(wanted field.Path, def *art.Tileset) (field.Path, *art.Tileset) {
	name, named := wanted, def
	for n := 2; r.worldMap != nil && r.library.Entry(name).Embedded && !r.sameTileset(name, r.library.Entry(name).Tileset, named); n++ {
		name, named = numbered(wanted, n), new(*def)
		if len(def.Pictures) == 0 {
			named.Image = cmp.Or(def.Image, wanted)
		}
	}
	return name, named
}

// sameTileset compares two tilesets for one name. One that was sliced by its tile size may leave out its columns and
// rows, which one that is read from Tiled's element always has.
func (r *reader) sameTileset(name field.Path, a, b *art.Tileset) bool {
	counted := func(def art.Tileset) art.Tileset {
		if len(def.Tiles) == 0 {
			def.Tiles = nil
		}
		if def.Columns|def.Rows != 0 || def.TileWidth == 0 {
			return def
		}
		if whole, err := r.library.Image(cmp.Or(def.Image, name)); err == nil {
			def.Columns, def.Rows = tilesAlong(&def, whole.Size.X, def.TileWidth), tilesAlong(&def, whole.Size.Y, def.TileHeight)
		}
		return def
	}
	return reflect.DeepEqual(counted(*a), counted(*b))
}

// preserveElements gives each entity a TiledData with the elements that it was read from.
func (r *reader) preserveElements() error {
	if cellLayer := r.bindings[0].cellLayer; cellLayer != nil && cellLayer == defaultRootLayer(r.root) {
		for _, layer := range r.root.children[:slices.Index(r.root.children, cellLayer)] {
			if layer.isLayer() {
				layer.set(belowRootAttr, "1")
			}
		}
	}
	for _, p := range r.bindings {
		added, err := p.entity.AddComponent(Type.Name, field.Value{})
		if err != nil {
			return p.elem.errorf("%v", err)
		}
		data := added.(*TiledData)
		if p.elem == r.root {
			data.Map = preserve(r.root, r.dir)
		} else if p.cellLayer != nil && p.cellLayer != p.elem {
			data.Group = preserve(p.elem, r.dir)
		} else {
			data.Layer = preserve(p.elem, r.dir)
		}
		if p.cellLayer != nil {
			data.Layer = preserve(p.cellLayer, r.dir)
		}
		for _, layer := range p.innerLayers {
			if layer.tag == imageLayer {
				data.Image = preserve(layer, r.dir)
			} else {
				data.Objects = preserve(layer, r.dir)
			}
		}
	}
	return nil
}
