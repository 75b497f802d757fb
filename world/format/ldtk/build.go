package ldtk

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// builder turns a project's levels into entities.
type builder struct {
	files       *sources
	project     *projectData
	types       *types.Set
	layerDefs   map[int]layerDef
	entityDefs  map[int]entityDef
	tilesetDefs map[int]tilesetDef

	scene  *scene.Scene
	chosen choice
	levels []*loadedLevel
	// origin is the place in its world of a level that is opened alone, in pixels.
	origin image.Point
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

func newBuilder(s *scene.Scene, files *sources) (*builder, error) {
	p := new(projectData)
	if err := decode(files.project, files.project.whole(), p); err != nil {
		return nil, err
	}
	b := &builder{
		files: files, project: p, scene: s, tilesets: map[int]*tileset{}, ids: map[string]scene.ID{}, claimed: map[scene.ID]bool{}, ruleSets: map[ruleSetKey]rules.Groups{},
		layerDefs:   byUID(p.Defs.Layers, func(d layerDef) int { return d.UID }),
		entityDefs:  byUID(p.Defs.Entities, func(d entityDef) int { return d.UID }),
		tilesetDefs: byUID(p.Defs.Tilesets, func(d tilesetDef) int { return d.UID }),
	}
	b.types = b.readTypes()
	return b, nil
}

// These name the entities that show a level's background.
const (
	backgroundName      = "Background"
	backgroundImageName = "Background Image"
	backgroundColorName = "Background Color"
)

func (b *builder) newID() scene.ID {
	b.lastID++
	return b.lastID
}

func (b *builder) resolve(written string) field.Path {
	path, _ := b.scene.Context().Resolve(written) // Only a confined context fails.
	return path
}

func (b *builder) open(chosen choice) (frame fixed.Box, err error) {
	world := b.project.worlds()[chosen.worldIndex]
	boxes, levels := make([]image.Rectangle, len(world.Levels)), make([]*loadedLevel, chosen.count)
	for i, l := range world.Levels {
		boxes[i] = image.Rectangle{Max: image.Pt(int(l.Width), int(l.Height))}.Add(image.Pt(l.X, l.Y))
	}
	corners := arrange(boxes, world.Layout)[chosen.levelIndex:]
	if chosen.count == 0 {
		return frame, errors.New("a project needs at least one level")
	}
	if !chosen.whole {
		b.origin = corners[0]
	}
	for i := range levels {
		if levels[i], err = b.load(world.Levels[chosen.levelIndex+i]); err != nil {
			return frame, err
		}
		levels[i].X, levels[i].Y = corners[i].X-b.origin.X, corners[i].Y-b.origin.Y
	}
	b.chosen, b.levels, b.unit = chosen, levels, float64(unitOf(levels[0], b.project.DefaultGrid))
	top := new(node)
	if chosen.whole {
		b.add(top, world.Name, 0, 0).components.Add("Backdrop", field.Object().With("Color", b.project.Color.value()))
	}
	for _, l := range levels {
		if err := b.addLevel(top, l, chosen.whole); err != nil {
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
	var extremes []fixed.Vec
	for _, l := range levels {
		for _, layer := range l.layers {
			if err := b.addRules(l, layer); err != nil {
				b.notes = append(b.notes, layer.errorf("its tiles are shown, but its rules are left out: %w", err).Error())
			}
		}
		x, y := float64(l.X), float64(l.Y)
		extremes = append(extremes, fixed.V(x/b.unit, -y/b.unit), fixed.V((x+float64(l.Width))/b.unit, -(y+float64(l.Height))/b.unit))
	}
	return fixed.Around(extremes...), nil
}

// unitOf returns the number of pixels in a world unit, which is the size of a cell in the lowest layer of tiles.
func unitOf(l *loadedLevel, usual int) int {
	if layers := append(l.tileLayers(), l.layers...); len(layers) > 0 {
		return layers[0].Grid
	}
	return max(usual, 1)
}

// tileLayers lists the layers that have tiles. Those with parallax come last, since the first map sets a scene's
// scale.
func (l *loadedLevel) tileLayers() (layers []*layer) {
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

// maxDepth is the furthest from 0 that a Level's Depth can be.
const maxDepth = 1000

// isLike says whether two levels have the same layers with the same tilesets, so that their tiles are numbered alike.
func (l *loadedLevel) isLike(other *loadedLevel) bool {
	return slices.EqualFunc(l.layers, other.layers, func(a, b *layer) bool { return a.Def == b.Def && valueOr(a.Tileset, -1) == valueOr(b.Tileset, -1) })
}

func (b *builder) addLevel(parent *node, l *loadedLevel, inWorld bool) error {
	n := b.add(parent, l.Name, float64(l.X), float64(l.Y))
	width, height := float64(l.Width), float64(l.Height)
	n.components.Add("Backdrop", field.Object().With("Color", l.Color.value()).With("ParallaxOrigin", pair(width/2/b.unit, -height/2/b.unit)))
	l.id = n.id
	depth := field.NumberOf(min(max(l.Depth, -maxDepth), maxDepth))
	n.components.Add(level.Type.Name, field.Object().With("Size", pair(width/b.unit, height/b.unit)).With("Depth", depth).
		With("Shares", field.BoolOf(l.isLike(b.levels[0]))))
	if err := (fieldReader{builder: b}).addFields(n, l.Fields, l.IID, nil); err != nil {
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
			err = b.addEntities(objects, l, layer)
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
		n.components.Add("SortGroup", field.Object().With("Order", depth))
		b.add(n, backgroundColorName, width/2, height/2).components.Add("Sprite", field.Object().
			With("Size", pair(width/b.unit, height/b.unit)).With("Tint", l.Color.value()).With("Order", field.NumberOf(lowest-2)))
	}
	return nil
}

// addLayer adds a layer's entity, and returns it with the scale that parallax draws it at.
func (b *builder) addLayer(parent *node, l *loadedLevel, layer *layer) (_ *node, scale float64) {
	n := b.add(parent, layer.Name, float64(layer.OffsetX), float64(layer.OffsetY))
	if !layer.hasParallax() {
		return n, 1
	}
	n.components.Add("Parallax", field.Object().With("Factor", pair(1-layer.def.ParallaxX, 1-layer.def.ParallaxY)))
	if !layer.def.Scales {
		return n, 1
	}
	// It is placed as LDtk shows it from the level's middle. Its offset is not scaled.
	n.x, n.y = n.x+float64(l.Width)/2*layer.def.ParallaxX, n.y+float64(l.Height)/2*layer.def.ParallaxY
	return n, max(1-layer.def.ParallaxX, 0.01)
}

// addTilemap adds a layer's entity with a Tilemap. If ownGrid is false, the tilemap is a layer of its parent and uses
// the parent's grid.
func (b *builder) addTilemap(parent *node, l *loadedLevel, layer *layer, ownGrid bool, fields field.Value, cells pendingCells) *node {
	n, scale := b.addLayer(parent, l, layer)
	if grid := float64(layer.Grid); ownGrid {
		fields = fields.With("TileSize", field.NumberOf(grid*scale/b.unit)).With("CellPixels", pair(grid, grid))
	}
	n.components.Add("Tilemap", fields.With("Solid", field.BoolOf(false)).With("Tint", tintOf(layer.Opacity)).With("Order", field.NumberOf(layer.order)))
	cells.id = n.id
	b.pending = append(b.pending, cells)
	return n
}

func (b *builder) addImage(parent *node, l *loadedLevel, order int) {
	at := l.ImageAt
	x, y, width, height, fit := at.TopLeft[0], at.TopLeft[1], at.Crop[2]*at.Scale[0], at.Crop[3]*at.Scale[1], "Stretch"
	crop := [4]int{int(math.Round(at.Crop[0])), int(math.Round(at.Crop[1])), int(math.Round(at.Crop[2])), int(math.Round(at.Crop[3]))}
	if l.ImageFit == "Repeat" {
		x, y, width, height, fit, crop = 0, 0, float64(l.Width), float64(l.Height), "Repeat", [4]int{}
	}
	group := b.add(parent, backgroundName, 0, 0)
	group.components.Add(mapobject.ObjectLayerType.Name, field.Object().With("Order", field.NumberOf(order)).With("Backdrop", field.BoolOf(true)))
	n := b.add(group, backgroundImageName, x, y)
	n.components.Add(mapobject.Type.Name, field.Object().With("Size", pair(width, height)).With("Opacity", field.NumberOf(0)))
	n.components.Add(mapobject.PatchType.Name, patchOf(l.Image, crop, fit))
}

func patchOf(image string, part [4]int, fit string) field.Value {
	return field.Object().With("Image", field.TextOf(image)).With("Fit", field.TextOf(cmp.Or(fit, "Stretch"))).
		With("Corner", pair(float64(part[0]), float64(part[1]))).With("Span", pair(float64(part[2]), float64(part[3])))
}
