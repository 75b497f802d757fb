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

// family is shared by the tiles that count as one for joining. That of no tile is 0.
type family = uint16

// autotile is a run, or one kind on an RPG Maker sheet.
type autotile struct {
	family family
	// joins is true for each further family that it joins, or is nil.
	joins []bool
	// pieces is by art.Neighbors, and nil for one built from quarters.
	pieces *[256]tile.Cell
	dual   bool
}

// variants picks a tile by a number below the last of its limits.
type variants struct {
	tiles  []tile.Cell
	limits []uint64
}

// rules is a Look's autotiles, variants and animations. Its slices go by a cell's tile + 1, and may stop short.
type rules struct {
	byTile   []rule
	families []family
	// extraJoins is, by family, the further families that it joins.
	extraJoins map[family][]family
	timings    []timing
	// joining, quartered, dual and varied say whether any tile is of that kind.
	hasAutotiles, quartered, dual, hasVariants bool
	// lattice says that every cell has its neighbors in the next columns and rows.
	lattice bool
	// probes go by whether a cell's column (1) and row (2) are odd. They reach so many cells away.
	probes   [4][]probe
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

// edit gives a tile's rule, to be used before the next call.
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

// Joins says whether a cell that holds a joins a neighbor that holds b: they are the same autotile
// or the same plain tile, or a was told to join b. It need not hold the other way round.
func (ap *Appearance) Joins(a, b int) bool {
	if min(a, b) < 0 || max(a, b) >= tile.Count {
		return false
	}
	own, other := ap.rules.familyOf(tile.Plain(a)), ap.rules.familyOf(tile.Plain(b))
	return own == other || slices.Contains(ap.rules.extraJoins[own], other)
}

// compile works out the rules. The map's own runs come last, and so win.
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

func (ap *Appearance) addSheet(set tilesets.Tileset) {
	r, sheet := &ap.rules, set.Sheet
	if sheet.Quartered() {
		r.hasAutotiles, r.quartered = true, true
		for kind := range set.Count {
			*r.edit(set.First + kind) = rule{autotile: &autotile{family: family(tile.Plain(set.First + kind))}, animation: r.water(sheet.Layout.Frames(kind))}
		}
	}
	for _, run := range sheet.Tileset.Runs {
		if sheet.Has(run.Pieces...) && !sheet.Quartered() {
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
	for _, piece := range run.Pieces {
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

func (r *rules) addJoins(set tilesets.Tileset) {
	tell := func(number, other int) {
		own := r.familyOf(tile.Plain(set.First + number))
		r.extraJoins[own] = append(r.extraJoins[own], r.familyOf(tile.Plain(set.First+other)))
	}
	numbers := slices.Sorted(maps.Keys(set.Sheet.Tileset.Tiles))
	for _, number := range numbers { // A piece's variants belong to its run.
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
				tell(number, other)
			}
		}
	}
	for kind := range set.Sheet.Layout.Count() {
		for other := 0; set.Sheet.Quartered() && other < set.Count; other++ {
			if other != kind && set.Sheet.Layout.Joins(kind, other) {
				tell(kind, other)
			}
		}
	}
}

// addMapRuns adds Auto Tiles and Animated Tiles. A run that cannot work is marked and left out.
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
			cause = "is one frame; give the last too, as in 16-19 @6"
		}
		if usable("AnimatedTiles", run.Range, cause) {
			r.addAnimatedRun(run)
		}
	}
}

// whyUnusable says why a run cannot be had from the tilesets, or nothing.
func (ap *Appearance) whyUnusable(run tile.Range) string {
	set, known := ap.TilesetOf(run.First)
	switch {
	case run.Last >= tile.Count:
		return fmt.Sprintf("is past the last tile number, %d", tile.Count-1)
	case set.Sheet == nil: // Placeholder colours go round for ever.
		return ""
	case !known || !set.Has(run.Last):
		return fmt.Sprintf("is past the end of %s, whose last tile is %d", set.Title(), set.First+set.Count-1)
	case set.Sheet.Quartered():
		return fmt.Sprintf("is on %s, whose tiles are autotiles already", set.Title())
	}
	return ""
}
