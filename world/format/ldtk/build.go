package ldtk

import (
	"cmp"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// builder turns a project's levels into entities.
type builder struct {
	project     *projectData
	layerDefs   map[int]layerDef
	entityDefs  map[int]entityDef
	tilesetDefs map[int]tilesetDef

	scene *scene.Scene
	// unit is how many pixels make a world unit.
	unit     float64
	cells    int64
	tilesets map[int]*tileset
	// ids holds, by iid, the scene's id for each LDtk entity that is being opened. claimed marks the ids that are in
	// use, since an iid may repeat.
	ids     map[string]scene.ID
	claimed map[scene.ID]bool
	lastID  scene.ID
	pending []pendingCells
	// ruleSets are the groups of rules that have been read, by layer and first tile.
	ruleSets map[ruleSetKey]rules.Groups
	notes    []string
}

// pendingCells holds the cells for a tilemap that is yet to be built.
type pendingCells struct {
	id     scene.ID
	cells  *tile.Grid
	stacks sparse.Stacks
}

func byUID[T any](all []T, uid func(T) int) map[int]T {
	found := map[int]T{}
	for _, one := range all {
		found[uid(one)] = one
	}
	return found
}

func newBuilder(p *projectData, s *scene.Scene) *builder {
	return &builder{
		project: p, scene: s, tilesets: map[int]*tileset{}, ids: map[string]scene.ID{}, claimed: map[scene.ID]bool{}, ruleSets: map[ruleSetKey]rules.Groups{},
		layerDefs:   byUID(p.Defs.Layers, func(d layerDef) int { return d.UID }),
		entityDefs:  byUID(p.Defs.Entities, func(d entityDef) int { return d.UID }),
		tilesetDefs: byUID(p.Defs.Tilesets, func(d tilesetDef) int { return d.UID }),
	}
}

func (b *builder) newID() scene.ID {
	b.lastID++
	return b.lastID
}

func (b *builder) resolve(written string) field.Path {
	path, _ := b.scene.Context().Resolve(written) // Only a confined context fails.
	return path
}

// node is an entity yet to be built.
type node struct {
	id   scene.ID
	name string
	// x and y are in pixels, right and down from the level's corner, or a level's from the world's.
	x, y       float64
	hidden     bool
	components field.Value
	children   []*node
}

func (b *builder) add(parent *node, name string, x, y float64) *node {
	n := &node{id: b.newID(), name: name, x: x, y: y, components: field.Object()}
	parent.children = append(parent.children, n)
	return n
}

func pair(x, y float64) field.Value { return field.ListOf(field.NumberOf(x), field.NumberOf(y)) }

func alphaOf(opacity *float64) uint8 {
	return uint8(math.Round(255 * min(max(valueOr(opacity, 1), 0), 1)))
}

func tintOf(opacity *float64) field.Value {
	return color{R: 255, G: 255, B: 255, A: alphaOf(opacity)}.value()
}

// describe describes a node that lies x and y pixels from its parent. Its children's positions are relative to x0 and
// y0.
func (b *builder) describe(n *node, x, y, x0, y0 float64) field.Value {
	children := field.ListOf()
	for _, child := range n.children {
		cx, cy := child.x, child.y
		if child.components.Has("Backdrop") { // Positions inside a level are relative to the level.
			cx, cy = 0, 0
		}
		children.Items = append(children.Items, b.describe(child, child.x-x0, child.y-y0, cx, cy))
	}
	return field.Value{
		Shape: field.ObjectShape, Keys: []string{"id", "name", "position", "hidden", "components", "children"},
		Items: []field.Value{field.NumberOf(n.id), field.TextOf(n.name), pair(x/b.unit, -y/b.unit), field.BoolOf(n.hidden), n.components, children},
	}
}

func (b *builder) open(file source, chosen *choice) (frame fixed.Box, err error) {
	wanted := chosen.world.Levels
	if chosen.level != nil {
		wanted = []levelData{*chosen.level}
	}
	levels := make([]*level, len(wanted))
	for i, data := range wanted {
		if levels[i], err = b.load(file, data); err != nil {
			return frame, err
		}
	}
	b.unit = float64(unitOf(levels[0], b.project.DefaultGrid))
	top := new(node)
	group := top
	arrange(levels, chosen.world.Layout)
	if chosen.level != nil {
		levels[0].X, levels[0].Y = 0, 0
	} else {
		group = b.add(top, chosen.world.Name, 0, 0)
		group.components.Add("Backdrop", field.Object().With("Color", b.project.Color.value()))
	}
	for _, l := range levels {
		if err := b.addLevel(group, l, group != top); err != nil {
			return frame, err
		}
	}
	if _, err := b.scene.Build(nil, b.describe(top, 0, 0, 0, 0).Get("children"), scene.Source{Context: b.scene.Context(), Stored: true}); err != nil {
		return frame, err
	}
	for _, f := range b.pending {
		m := scene.Get[*tilemap.Tilemap](b.scene.Entity(f.id))
		m.InitCells(f.cells)
		m.Stacks = f.stacks
	}
	var corners []fixed.Vec
	for _, l := range levels {
		for _, layer := range l.layers {
			if err := b.addRules(l, layer); err != nil {
				b.notes = append(b.notes, layer.errorf("its tiles are shown, but its rules are left out: %w", err).Error())
			}
		}
		x, y := float64(l.X), float64(l.Y)
		corners = append(corners, fixed.V(x/b.unit, -y/b.unit), fixed.V((x+float64(l.Width))/b.unit, -(y+float64(l.Height))/b.unit))
	}
	return fixed.Around(corners...), nil
}

// unitOf returns the number of pixels in a world unit, which is the size of a cell in the lowest layer of tiles.
func unitOf(l *level, usual int) int {
	if layers := append(l.tileLayers(), l.layers...); len(layers) > 0 {
		return layers[0].Grid
	}
	return max(usual, 1)
}

// tileLayers lists the layers that have tiles. Those with parallax come last, since the first map sets a scene's
// scale.
func (l *level) tileLayers() (layers []*layer) {
	for _, parallax := range []bool{false, true} {
		for _, layer := range l.layers {
			if layer.hasTiles() && layer.hasParallax() == parallax {
				layers = append(layers, layer)
			}
		}
	}
	return layers
}

func (layer *layer) hasTiles() bool {
	return layer.Kind == "Tiles" || layer.Kind == "AutoLayer" || layer.Kind == "IntGrid" && layer.Tileset != nil
}

func (layer *layer) hasParallax() bool { return layer.def.ParallaxX != 0 || layer.def.ParallaxY != 0 }

func (b *builder) addLevel(parent *node, l *level, inWorld bool) error {
	n := b.add(parent, l.Name, float64(l.X), float64(l.Y))
	width, height := float64(l.Width), float64(l.Height)
	n.components.Add("Backdrop", field.Object().With("Color", l.Color.value()).With("ParallaxOrigin", pair(width/2/b.unit, -height/2/b.unit)))
	if err := b.addFields(n, l.Fields, l.IID, nil); err != nil {
		return err
	}
	// Tiles come first, since the editor starts on the first tilemap. Order does the stacking.
	maps := map[int]*tileMap{}
	for _, layer := range l.tileLayers() {
		if err := b.addTiles(n, l, layer, maps); err != nil {
			return err
		}
	}
	objects := n // Inside a map, they are saved with it in Tiled's formats.
	if i := slices.IndexFunc(n.children, func(m *node) bool { return !m.components.Has("Parallax") }); i >= 0 {
		objects = n.children[i]
	}
	for _, layer := range l.layers {
		var err error
		switch layer.Kind {
		case "IntGrid":
			err = b.addValues(n, l, layer)
		case "Entities":
			err = b.addEntities(objects, layer)
		}
		if err != nil {
			return err
		}
	}
	lowest := 0
	if len(l.layers) > 0 {
		lowest = l.layers[0].order
	}
	if l.Image != "" && l.ImageAt != nil {
		b.addImage(objects, l, lowest-1)
	}
	if inWorld { // Only one Backdrop shows, and levels may lie on each other.
		const furthest = 30000
		n.components.Add("SortGroup", field.Object().With("Order", field.NumberOf(min(max(l.Depth, -furthest), furthest))))
		b.add(n, "Background Color", width/2, height/2).components.Add("Sprite", field.Object().
			With("Size", pair(width/b.unit, height/b.unit)).With("Tint", l.Color.value()).With("Order", field.NumberOf(lowest-2)))
	}
	return nil
}

func (b *builder) addLayer(parent *node, layer *layer) *node {
	n := b.add(parent, layer.Name, float64(layer.OffsetX), float64(layer.OffsetY))
	if layer.hasParallax() {
		n.components.Add("Parallax", field.Object().With("Factor", pair(1-layer.def.ParallaxX, 1-layer.def.ParallaxY)))
	}
	return n
}

// addTilemap adds a layer's entity with a Tilemap. If ownGrid is false, the tilemap is a layer of its parent and uses
// the parent's grid.
func (b *builder) addTilemap(parent *node, l *level, layer *layer, ownGrid bool, fields field.Value, cells pendingCells) *node {
	n, scale := b.addLayer(parent, layer), 1.0
	if layer.hasParallax() && layer.def.Scales { // It is placed as LDtk shows it from the level's middle. Its offset is not scaled.
		scale = max(1-layer.def.ParallaxX, 0.01)
		n.x, n.y = n.x+float64(l.Width)/2*layer.def.ParallaxX, n.y+float64(l.Height)/2*layer.def.ParallaxY
	}
	if grid := float64(layer.Grid); ownGrid {
		fields = fields.With("TileSize", field.NumberOf(grid*scale/b.unit)).With("CellPixels", pair(grid, grid))
	}
	n.components.Add("Tilemap", fields.With("Solid", field.BoolOf(false)).With("Tint", tintOf(layer.Opacity)).With("Order", field.NumberOf(layer.order)))
	cells.id = n.id
	b.pending = append(b.pending, cells)
	return n
}

func (b *builder) addImage(parent *node, l *level, order int) {
	at := l.ImageAt
	x, y, width, height, fit := at.TopLeft[0], at.TopLeft[1], at.Crop[2]*at.Scale[0], at.Crop[3]*at.Scale[1], "Stretch"
	crop := [4]int{int(math.Round(at.Crop[0])), int(math.Round(at.Crop[1])), int(math.Round(at.Crop[2])), int(math.Round(at.Crop[3]))}
	if l.ImageFit == "Repeat" {
		x, y, width, height, fit, crop = 0, 0, float64(l.Width), float64(l.Height), "Repeat", [4]int{}
	}
	group := b.add(parent, "Background", 0, 0)
	group.components.Add(mapobject.ObjectLayerType.Name, field.Object().With("Order", field.NumberOf(order)))
	n := b.add(group, "Background Image", x, y)
	n.components.Add(mapobject.Type.Name, field.Object().With("Size", pair(width, height)).With("Opacity", field.NumberOf(0)))
	n.components.Add(mapobject.PatchType.Name, patchOf(l.Image, crop, fit))
}

func patchOf(image string, part [4]int, fit string) field.Value {
	return field.Object().With("Image", field.TextOf(image)).With("Fit", field.TextOf(cmp.Or(fit, "Stretch"))).
		With("Corner", pair(float64(part[0]), float64(part[1]))).With("Span", pair(float64(part[2]), float64(part[3])))
}
