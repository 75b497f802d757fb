package ldtk

import (
	"cmp"
	"image"
	"reflect"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
	"tilewright/world/tilemap/tilesets"
)

// cellWriter writes the cells of one layer of one level.
type cellWriter struct {
	*writer
	layer *layerView
	def   layerDef
	// bounds is the cells that the layer has in LDtk, and resized says that the first text had others.
	bounds  image.Rectangle
	resized bool
	grid    int
	// line is the line break and indent before the layer's members.
	line string
	// tileset is the layer's tileset in the project, and set is the same tileset in the layer's map.
	tileset tilesetDef
	set     tilesets.Tileset
}

// withCells returns the layer with its IntGrid values and its tiles.
func (c *cellWriter) withCells(layer field.Value) (field.Value, error) {
	was := valueOr(c.layer.was, layerView{})
	if layer.Get("__type").Text == "IntGrid" && (c.resized || !sameCells(was.values, c.layer.values)) {
		layer = layer.Without("intGrid").With("intGridCsv", printValues(layer.Get("intGridCsv").Text, c.line, c.values()))
	}
	if !c.resized && sameCells(was.tiles, c.layer.tiles) && sameRules(was.rules(), c.layer.rules()) {
		return layer, nil
	}
	return c.withTiles(layer)
}

func (c *cellWriter) withTiles(layer field.Value) (field.Value, error) {
	key, fill := "autoLayerTiles", c.addAutoTiles
	if layer.Get("__type").Text == "Tiles" {
		key, fill = "gridTiles", c.addPlacedTiles
	}
	list, err := readTileList(layer.Get(key).Text, c.line)
	if err != nil {
		return layer, err
	}
	if c.layer.tiles != nil {
		c.checkBounds(c.layer.tiles)
		fill(list)
	}
	return layer.With(key, list.print(c.def.ranks())), nil
}

// sameCells says whether two layers, either of which may be nil, have the same cells and stacks.
func sameCells(a, b *tilemap.Tilemap) bool {
	if a == nil || b == nil {
		return a == b
	}
	size := image.Rectangle{Max: a.Cells().Size()}.Union(b.Cells().Bounds()).Max
	return a.Cells().HashAt(size) == b.Cells().HashAt(size) && slices.Equal(a.Map().TilesetRefs(), b.Map().TilesetRefs()) &&
		holdsStacks(a.Stacks, b.Stacks) && holdsStacks(b.Stacks, a.Stacks)
}

func holdsStacks(all, some sparse.Stacks) bool {
	for at, stack := range some.All() {
		if same, _ := all.At(at); same == nil || !slices.Equal(*same, *stack) {
			return false
		}
	}
	return true
}

// sameRules says whether two components, either of which may be nil, lay the same tiles for the same reasons.
func sameRules(a, b *rules.Rules) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Seed == b.Seed && equalGroups(a.Groups, b.Groups) && sameCells(a.SourceLayer(), b.SourceLayer())
}

func equalGroups(a, b rules.Groups) bool { return reflect.DeepEqual(a, b) || len(a)+len(b) == 0 }

func (c *cellWriter) checkBounds(m *tilemap.Tilemap) {
	for _, box := range grid.Outside(m.Cells().Bounds(), c.bounds) {
		if !m.Cells().Blank(box) {
			c.lose(m.Entity(), "the cells outside the level")
		}
	}
}

func (c *cellWriter) values() []int {
	values, m := make([]int, c.bounds.Dx()*c.bounds.Dy()), c.layer.values
	if m == nil {
		return values
	}
	c.checkBounds(m)
	for i := range values {
		cell := m.Cells().At(image.Pt(i%c.bounds.Dx(), i/c.bounds.Dx()))
		if cell.Tile() == 0 {
			c.lose(m.Entity(), "the value 0, which means an empty cell in LDtk")
		}
		values[i] = max(cell.Tile(), 0)
	}
	if m.Cells().HasTurns() || !m.Stacks.Empty() {
		c.lose(m.Entity(), "turned or stacked values")
	}
	return values
}

// stackAt returns what a cell shows, from the bottom up.
func stackAt(m *tilemap.Tilemap, at image.Point) sparse.Stack {
	if stack, stacked := m.Stacks.At(at); stacked {
		return *stack
	}
	if cell := m.Cells().At(at); cell != tile.Empty {
		return sparse.Stack{{Cell: cell, Alpha: 255}}
	}
	return nil
}

// unchangedAt says whether a cell shows what it did when it was opened.
func (c *cellWriter) unchangedAt(at image.Point) bool {
	was := c.layer.was
	return !c.resized && was != nil && was.tiles != nil && was.read.first == c.set.First && valueOr(was.read.Tileset, 0) == c.tileset.UID &&
		slices.Equal(stackAt(was.tiles, at), stackAt(c.layer.tiles, at))
}

// cellOf returns the cell that a tile belongs to when it is read.
func (c *cellWriter) cellOf(t savedTile) image.Point {
	return sparse.NearestCell(t.corner, image.Pt(c.grid, c.grid), c.bounds)
}

func (c *cellWriter) oldTilesByCell(list *tileList) map[image.Point][]savedTile {
	byCell := map[image.Point][]savedTile{}
	for _, t := range list.old {
		at := c.cellOf(t.savedTile)
		byCell[at] = append(byCell[at], t.savedTile)
	}
	return byCell
}

// look returns a cell's place in the tileset and its flips. It reports a tile that LDtk cannot show.
func (c *cellWriter) look(cell tile.Cell) (t savedTile, held bool) {
	if !c.set.Has(cell.Tile()) {
		c.lose(c.layer.tiles.Entity(), "tiles from a second tileset, since a layer has one")
		return t, false
	}
	place, flips := c.set.PlaceOf(cell.Tile()), slices.Index(flipTurns[:], cell.Turn())
	if !place.In(image.Rectangle{Max: c.tileset.size()}) {
		c.lose(c.layer.tiles.Entity(), "tiles that were added to %s since LDtk last saved the project", c.tileset.Name)
		return t, false
	}
	if flips < 0 {
		c.lose(c.layer.tiles.Entity(), "tiles that are turned by a quarter, since LDtk only flips them")
	}
	return savedTile{source: c.tileset.cornerOf(place), flips: uint8(max(flips, 0))}, true
}

// shownAt lists the tiles that a cell shows, as they would be saved if nothing were known of where they came from.
func (c *cellWriter) shownAt(at image.Point, pivot [2]float64) (shown []savedTile) {
	slack := c.grid - c.tileset.Grid
	for _, stacked := range stackAt(c.layer.tiles, at) {
		if t, held := c.look(stacked.Cell); held {
			t.corner = at.Mul(c.grid).Add(stacked.Offset).Add(image.Pt(0, slack)).Sub(alignment(pivot, t.flips, slack))
			t.alpha, t.cell = stacked.Alpha, at.Y*c.bounds.Dx()+at.X
			shown = append(shown, t)
		}
	}
	return shown
}

func (c *cellWriter) add(list *tileList, tiles []savedTile, opacities map[int]float64) {
	for _, t := range tiles {
		opacity := opacities[t.rule]
		if alphaOf(&opacity) != t.alpha {
			opacity = opacityFor(t.alpha)
		}
		list.add(t, c.tileset.idAt(t.source), opacity)
	}
}

func (c *cellWriter) addPlacedTiles(list *tileList) {
	old := c.oldTilesByCell(list)
	for at := range tile.Each(tile.Box(c.bounds)) {
		if c.unchangedAt(at) {
			c.add(list, old[at], nil)
			continue
		}
		shown := c.shownAt(at, [2]float64{c.def.PivotX, c.def.PivotY})
		for i, t := range shown {
			shown[i].corner, shown[i].alpha = at.Mul(c.grid), 255
			if shown[i] != t && c.grid != c.tileset.Grid {
				c.note(c.layer.tiles.Entity(), "its tiles are not the size of its cells, so LDtk lines the new ones up by the layer's pivot")
			} else if shown[i] != t {
				c.lose(c.layer.tiles.Entity(), "the offsets and opacity of tiles that no rule laid")
			}
		}
		c.add(list, shown, nil)
	}
}

// addAutoTiles saves each tile with the rule that laid it, as LDtk does, and with those that are laid but covered.
func (c *cellWriter) addAutoTiles(list *tileList) {
	old, laid, opacities := c.oldTilesByCell(list), map[image.Point][]savedTile{}, map[int]float64{}
	r, ranks := cmp.Or(c.layer.rules(), new(rules.Rules)), c.def.ranks()
	if r.Source != 0 {
		r.Trace(func(one rules.LaidTile) {
			if t, held := c.look(one.Cell); held && one.Anchor.In(c.bounds) {
				opacities[one.Rule.ID] = opacityOf(one.Rule)
				t.corner, t.alpha = one.Corner, alphaOf(new(opacityOf(one.Rule)))
				t.rule, t.cell = one.Rule.ID, one.Anchor.Y*c.bounds.Dx()+one.Anchor.X
				laid[c.cellOf(t)] = append(laid[c.cellOf(t)], t)
			}
		})
	}
	for at := range tile.Each(tile.Box(c.bounds)) {
		tiles := laid[at]
		slices.SortStableFunc(tiles, func(a, b savedTile) int { return cmp.Or(ranks[a.rule]-ranks[b.rule], a.cell-b.cell) })
		if c.unchangedAt(at) && !slices.EqualFunc(tiles, old[at], looksAlike) {
			tiles = old[at]
		} else if shown := c.shownAt(at, [2]float64{}); !c.unchangedAt(at) && (r.Kept.Has(at) || !among(shown, tiles)) {
			tiles = c.paintedByHand(shown, r)
		}
		c.add(list, tiles, opacities)
	}
}

// paintedByHand gives tiles that no rule laid to the top rule, since LDtk drops an auto tile that has no rule.
func (c *cellWriter) paintedByHand(tiles []savedTile, r *rules.Rules) []savedTile {
	active, e := r.Groups.Active(), c.layer.tiles.Entity()
	if len(active) == 0 {
		if len(tiles) > 0 {
			c.lose(e, "tiles on an auto layer that has no rules")
		}
		return nil
	}
	c.note(e, "the cells that were painted by hand are saved, but LDtk's rules will paint over them when something near them changes")
	for i := range tiles {
		tiles[i].rule = active[0].ID
	}
	return tiles
}

func looksAlike(a, b savedTile) bool {
	return a.corner == b.corner && a.source == b.source && a.flips == b.flips && a.alpha == b.alpha
}

// among says whether each of some tiles looks like one in another list.
func among(some, all []savedTile) bool {
	return !slices.ContainsFunc(some, func(t savedTile) bool {
		return !slices.ContainsFunc(all, func(other savedTile) bool { return looksAlike(t, other) })
	})
}

func (v layerView) rules() *rules.Rules {
	if v.tiles == nil {
		return nil
	}
	return scene.Get[*rules.Rules](v.tiles.Entity())
}

// ranks numbers a layer's rules from the one that is drawn first.
func (def layerDef) ranks() map[int]int {
	ranks := map[int]int{}
	for _, group := range slices.Backward(def.Groups) {
		for _, rule := range slices.Backward(group.Rules) {
			ranks[rule.UID] = len(ranks) + 1
		}
	}
	return ranks
}
