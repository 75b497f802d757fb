package display

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

// rule says how one painted tile is shown. The zero value shows it as it is.
type rule struct {
	autotile  *autotile
	variants  *variants
	animation *animation
}

// family identifies the tiles that count as the same tile for joining, such as the pieces of one autotile. It is the
// number of one of them plus 1, or 0 for an empty cell.
type family = uint16

// autotile is a run of pieces, or one of the autotiles on an RPG Maker sheet.
type autotile struct {
	family family
	// joins is indexed by family, and is true for the other families that this autotile joins. It may be nil.
	joins []bool
	// pieces gives the piece for each value of art.Neighbors. It is nil for an RPG Maker autotile, whose pieces are
	// built from quarters.
	pieces *[256]tile.Cell
	// dual is true if the pieces are drawn where four cells meet.
	dual bool
}

// variants is a weighted choice of tiles. limits holds the running totals of their weights.
type variants struct {
	tiles  []tile.Cell
	limits []uint64
}

// rules holds an Appearance's autotiles, variants and animations. byTile and families are indexed by tile number plus 1,
// and end at the last tile that has a rule.
type rules struct {
	byTile   []rule
	families []family
	// extraJoins lists, for each family, the other families that it joins.
	extraJoins map[family][]family
	timings    []timing
	// These say whether any tile is an autotile, an RPG Maker autotile, a dual grid or a tile with variants.
	hasAutotiles, quartered, dual, hasVariants bool
	// lattice is true if no rows or columns are shifted, so that every cell has its neighbors at the same offsets.
	lattice bool
	// probes lists the neighbors that autotiles look at. The index is 1 for an odd column, plus 2 for an odd row.
	probes [4][]probe
	// reach is how many cells away the furthest of those neighbors is.
	reach    int
	problems []scene.Problem
}

func (r *rules) of(cell tile.Cell) rule {
	if i := int(uint16(cell)); i < len(r.byTile) {
		return r.byTile[i]
	}
	return rule{}
}

func (r *rules) familyOf(cell tile.Cell) family {
	if i := int(uint16(cell)); i < len(r.families) {
		return r.families[i]
	}
	return family(cell)
}

// edit returns a tile's rule for changing. The pointer is valid only until the next call.
func (r *rules) edit(number int) *rule {
	for len(r.byTile) <= number+1 {
		r.byTile, r.families = append(r.byTile, rule{}), append(r.families, family(len(r.families)))
	}
	return &r.byTile[number+1]
}

// IsAutotile says whether a tile's picture depends on its neighbors.
func (ap *Appearance) IsAutotile(number int) bool {
	return number < tile.Count && ap.rules.of(tile.Plain(number)).autotile != nil
}

// IsDualGrid reports whether a tile is an autotile whose pieces are drawn between cells.
func (ap *Appearance) IsDualGrid(number int) bool {
	return ap.IsAutotile(number) && ap.rules.of(tile.Plain(number)).autotile.dual
}

// HasAutotiles reports whether any tile is an autotile.
func (ap *Appearance) HasAutotiles() bool { return ap.rules.hasAutotiles }

// HasVariants reports whether any tile has random variants.
func (ap *Appearance) HasVariants() bool { return ap.rules.hasVariants }

// NeedsEdges reports whether there are RPG Maker autotiles, for which a Layer's Edges must be set.
func (ap *Appearance) NeedsEdges() bool { return ap.rules.quartered }

// Problems lists the autotiles and animations that cannot work, and were left out.
func (ap *Appearance) Problems() []scene.Problem { return ap.rules.problems }

// Joins reports whether a cell that holds tile a joins a neighbor that holds tile b. It does if they are the same
// autotile or the same plain tile, or if a's tileset says so. The reverse need not be true.
func (ap *Appearance) Joins(a, b int) bool {
	if min(a, b) < 0 || max(a, b) >= tile.Count {
		return false
	}
	own, other := ap.rules.familyOf(tile.Plain(a)), ap.rules.familyOf(tile.Plain(b))
	return own == other || slices.Contains(ap.rules.extraJoins[own], other)
}

// compile works out the rules from the tilesets and the map's fields. The map's own runs are added last, and so win.
func (ap *Appearance) compile() {
	r := &ap.rules
	geometry := ap.Geometry(ap.Cell)
	r.extraJoins, r.lattice = map[family][]family{}, geometry.Period() == image.Pt(1, 1)
	sheets := slices.DeleteFunc(slices.Clone(ap.Tilesets), func(set tilesets.Tileset) bool { return set.Sheet == nil || set.First+set.Count > tile.Count })
	for _, set := range sheets {
		ap.addSheet(set)
	}
	ap.addMapRuns()
	if r.hasAutotiles {
		r.findProbes(geometry)
	}
	for _, set := range sheets {
		r.addJoins(set)
	}
	for _, each := range r.byTile {
		if a := each.autotile; a != nil && a.joins == nil && len(r.extraJoins[a.family]) > 0 {
			a.joins = make([]bool, int(slices.Max(r.extraJoins[a.family]))+1)
			for _, other := range r.extraJoins[a.family] {
				a.joins[other] = true
			}
		}
	}
}

// addSheet adds the autotiles, animations and variants that a tileset describes.
func (ap *Appearance) addSheet(set tilesets.Tileset) {
	r, sheet := &ap.rules, set.Sheet
	if sheet.Quartered() {
		r.hasAutotiles, r.quartered = true, true
		for kind := range set.Count {
			*r.edit(set.First + kind) = rule{autotile: &autotile{family: family(tile.Plain(set.First + kind))}, animation: r.water(sheet.Layout.Frames(kind))}
		}
	}
	for _, run := range sheet.Tileset.Runs {
		if sheet.Has(run.Tiles()...) && !sheet.Quartered() {
			ap.addRun(run, set.First)
		}
	}
	for _, number := range slices.Sorted(maps.Keys(sheet.Tileset.Tiles)) {
		info := sheet.Tileset.Tiles[number]
		if !sheet.Has(number) {
			continue
		}
		if played := r.frames(set, info.Frames); played != nil {
			r.edit(set.First + number).animation = played
		}
		if len(info.Variants) > 0 && sheet.Has(info.Variants...) {
			r.addVariants(set, number, info.Variants)
		}
	}
}

// addRun adds an autotile whose pieces are numbered from first.
func (ap *Appearance) addRun(run art.Run, first int) {
	r := &ap.rules
	a := &autotile{family: family(tile.Plain(first + run.Pieces[0])), pieces: new([256]tile.Cell), dual: run.Kind == art.DualGrid}
	if a.dual && !r.lattice {
		r.problems = append(r.problems, scene.Problem{Field: "Shape", Cause: "a dual grid needs a Square or Isometric map"})
		return
	}
	for n := range a.pieces {
		a.pieces[n] = tile.Plain(first + run.Pieces[run.Kind.PieceFor(art.Neighbors(n))])
	}
	for _, piece := range run.Tiles() {
		r.edit(first + piece).autotile = a
		r.families[first+piece+1] = a.family
	}
	r.hasAutotiles, r.dual = true, r.dual || a.dual
}

func (r *rules) addVariants(set tilesets.Tileset, number int, others []int) {
	const precision = 1 << 16
	v, total := new(variants), uint64(0)
	for _, each := range append([]int{number}, slices.DeleteFunc(slices.Clone(others), func(other int) bool { return other == number })...) {
		weight := 1.0
		if given := set.Sheet.Tileset.Tiles[each].Weight; given != nil {
			weight = *given
		}
		total += uint64(math.Ceil(weight * precision))
		v.tiles, v.limits = append(v.tiles, tile.Plain(set.First+each)), append(v.limits, total)
	}
	if total > 0 {
		r.edit(set.First+number).variants, r.hasVariants = v, true
	}
}

// addJoins records which other tiles a tileset's autotiles join. Call it once all autotiles have been added.
func (r *rules) addJoins(set tilesets.Tileset) {
	addJoin := func(number, other int) {
		own := r.familyOf(tile.Plain(set.First + number))
		r.extraJoins[own] = append(r.extraJoins[own], r.familyOf(tile.Plain(set.First+other)))
	}
	numbers := slices.Sorted(maps.Keys(set.Sheet.Tileset.Tiles))
	for _, number := range numbers { // The variants of an autotile's piece count as part of that autotile.
		if own := r.of(tile.Plain(set.First + number)); set.Sheet.Has(number) && own.autotile != nil && own.variants != nil {
			for _, variant := range own.variants.tiles {
				if r.edit(variant.Tile()).autotile == nil {
					r.families[variant] = own.autotile.family
				}
			}
		}
	}
	for _, number := range numbers {
		for _, other := range set.Sheet.Tileset.Tiles[number].Joins {
			if set.Sheet.Has(number, other) {
				addJoin(number, other)
			}
		}
	}
	for kind := range set.Sheet.Layout.Count() {
		for other := 0; set.Sheet.Quartered() && other < set.Count; other++ {
			if other != kind && set.Sheet.Layout.Joins(kind, other) {
				addJoin(kind, other)
			}
		}
	}
}

// addMapRuns adds the map's Auto Tiles and Animated Tiles. A run that cannot work is reported as a problem and left out.
func (ap *Appearance) addMapRuns() {
	r := &ap.rules
	usable := func(name string, run tile.Range, cause string) bool {
		if cause == "" {
			cause = ap.whyUnusable(run)
		}
		if cause != "" {
			r.problems = append(r.problems, scene.Problem{Field: name, Cause: fmt.Sprint(run, " ", cause)})
		}
		return cause == ""
	}
	for _, run := range ap.AutoTiles {
		kind, cause := art.Sides, ""
		switch length := len(kind.Order()); {
		case run.Len() == 1:
			run.Last = run.First + length - 1
		case run.Len() == len(art.Blob.Order()):
			kind = art.Blob
		case run.Len()%length != 0:
			cause = fmt.Sprintf("is %d tiles; an autotile is 16, or 47 for a blob", run.Len())
		}
		if usable("AutoTiles", run, cause) {
			for pieces := range slices.Chunk(slices.Collect(tile.List{run}.All()), len(kind.Order())) {
				ap.addRun(art.Run{Kind: kind, Pieces: pieces}, 0)
			}
		}
	}
	for _, run := range ap.AnimatedTiles {
		cause := ""
		if run.Len() == 1 {
			cause = "is only one frame; give the last frame too, as in 16-19 @6"
		}
		if usable("AnimatedTiles", run.Range, cause) {
			r.addAnimatedRun(run)
		}
	}
}

// whyUnusable returns why the tilesets do not have a run of tiles, or "" if they do.
func (ap *Appearance) whyUnusable(run tile.Range) string {
	set, known := ap.TilesetOf(run.First)
	switch {
	case run.Last >= tile.Count:
		return fmt.Sprintf("is past the last tile number, %d", tile.Count-1)
	case set.Sheet == nil: // Placeholder colours repeat, so every number has a tile.
		return ""
	case !known || !set.Has(run.Last):
		return fmt.Sprintf("is past the end of %s, whose last tile is %d", set.Title(), set.First+set.Count-1)
	case set.Sheet.Quartered():
		return fmt.Sprintf("is on %s, whose tiles are autotiles already", set.Title())
	}
	return ""
}
