package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

type ruleSetKey struct {
	layer, first int
	tileset      *tileset
}

func (l *loadedLevel) layerOf(def *int) *layer {
	if i := slices.IndexFunc(l.layers, func(layer *layer) bool { return def != nil && layer.Def == *def }); i >= 0 {
		return l.layers[i]
	}
	return nil
}

// addRules gives a layer a Rules component. Its tiles stay as LDtk saved them until a cell near them is edited.
func (b *builder) addRules(l *loadedLevel, layer *layer) error {
	source, set := layer, b.tilesets[valueOr(layer.Tileset, 0)]
	if layer.Kind == "AutoLayer" {
		source = l.layerOf(layer.def.Source)
	}
	if layer.Kind == "Tiles" || layer.tiles == 0 || set == nil || source == nil || source.values == 0 {
		return nil
	}
	key := ruleSetKey{layer.Def, layer.first, set}
	groups, known := b.ruleSets[key]
	if !known {
		read := ruleReader{layer, source, set.slicing.Columns, set.slicing.Columns * set.slicing.Rows}
		if err := read.groups(&groups); err != nil {
			return err
		}
		b.ruleSets[key] = groups
	}
	groups = slices.Clone(groups)
	for i, def := range layer.def.Groups {
		groups[i].Off, groups[i].PerLevel = !l.uses(layer, def), def.Optional || len(def.Biomes) > 0
	}
	fields := field.Object().With("Source", field.NumberOf(source.values)).With("Seed", field.NumberOf(layer.Seed)).With("Dice", field.TextOf("LDtk")).
		With("Dressed", field.BoolOf(true)).With("Slack", field.NumberOf(layer.Grid-set.slicing.TileWidth)).With("LeastID", field.NumberOf(min(max(b.project.NextUID, 1), 1e9)))
	if mask := l.layerOf(layer.def.KilledBy); mask != nil && mask.Kind == "Tiles" {
		fields.Add("Avoid", field.NumberOf(mask.tiles))
	}
	added, err := b.scene.Entity(layer.tiles).AddComponent(rules.Type.Name, fields)
	if r, ok := added.(*rules.Rules); ok {
		scene.Modify(r, func() { r.Groups = groups })
	}
	return err
}

// uses says whether a group of rules is on in this level. A group with biomes depends on the level's biomes, and any
// other on its own switch.
func (l *loadedLevel) uses(layer *layer, group ruleGroupDef) bool {
	active := valueOr(group.Active, true)
	i := slices.IndexFunc(l.Fields, func(f fieldData) bool { return layer.def.Biome != nil && f.Def == *layer.def.Biome })
	if !active || len(group.Biomes) == 0 || i < 0 {
		return active && !group.Optional || slices.Contains(layer.Chosen, group.UID)
	}
	biomes := make([]string, 1)
	if json.Unmarshal(l.Fields[i].Value, &biomes[0]) != nil {
		_ = json.Unmarshal(l.Fields[i].Value, &biomes) // What is neither a name nor a list of them is no biome.
	}
	lacking := slices.DeleteFunc(slices.Clone(group.Biomes), func(biome string) bool { return slices.Contains(biomes, biome) })
	return len(lacking) == 0 || group.BiomeMode == 0 && len(lacking) < len(group.Biomes)
}

// ruleReader converts a layer's rules to the form that a scene file has, so that the same code validates both.
type ruleReader struct {
	layer, source  *layer
	columns, count int
}

func (r ruleReader) groups(into *rules.Groups) error {
	list := field.ListOf()
	for _, group := range r.layer.def.Groups {
		inside := field.ListOf()
		for _, def := range group.Rules {
			rule, err := r.rule(def)
			if err != nil {
				return fmt.Errorf("rule %d: %w", def.UID, err)
			}
			inside.Items = append(inside.Items, rule)
		}
		list.Items = append(list.Items, field.Object().With("Name", field.TextOf(group.Name)).With("Rules", inside))
	}
	return into.Decode(list, field.Context{})
}

func (r ruleReader) rule(def ruleDef) (field.Value, error) {
	if def.Size < 1 || def.Size > rules.MaxPattern || def.Size%2 == 0 || len(def.Pattern) != def.Size*def.Size {
		return field.Value{}, fmt.Errorf("a pattern is a square of 1, 3, 5, 7 or %d", rules.MaxPattern)
	}
	pattern, possible := make(rules.Pattern, len(def.Pattern)), true
	for i, value := range def.Pattern {
		pattern[i] = r.source.def.term(value)
		possible = possible && (value <= 0 || pattern[i].Asks())
	}
	picks, err := r.picks(def)
	if err != nil {
		return field.Value{}, err
	}
	outside := rules.Outside{Skip: def.Outside == nil}
	if value := valueOr(def.Outside, 0); value > 0 && value < tile.Count {
		outside.Cell = tile.Of(value, tile.AsDrawn)
	}
	checker := rules.Checker(max(slices.Index(checkers, def.Checker), 0))
	switch checker { // A checker ignores the offset along its own axis.
	case rules.CheckerRows:
		def.FromX = 0
	case rules.CheckerColumns:
		def.FromY = 0
	}
	offset := image.Pt(def.OffsetX+def.LeastX, def.OffsetY+def.LeastY)
	if def.Mode == "Stamp" {
		offset = offset.Add(r.layer.def.stampShift(r.layer.Grid))
	} else {
		def.PivotX, def.PivotY = 0, 0
	}
	rule := field.Object()
	add := rule.Add
	add("ID", field.NumberOf(def.UID))
	add("Enabled", field.BoolOf(valueOr(def.Active, true) && possible))
	add("Pattern", pattern.Encode(field.Context{}))
	add("Tiles", picks.Encode(field.Context{}))
	add("Chance", field.NumberOf(min(max(math.Ceil(valueOr(def.Chance, 1)*100), 0), 100))) // LDtk compares it with a random whole number.
	add("BreakOnMatch", field.BoolOf(def.Break))
	add("FlipX", field.BoolOf(def.FlipX))
	add("FlipY", field.BoolOf(def.FlipY))
	add("Outside", outside.Encode(field.Context{}))
	add("Every", pair(float64(max(def.EveryX, 1)), float64(max(def.EveryY, 1))))
	add("From", pair(float64(def.FromX), float64(def.FromY)))
	add("Checker", field.TextOf(checker.Options()[checker]))
	add("Pivot", pair(def.PivotX, def.PivotY))
	add("Offset", pointValue(offset))
	add("Scatter", pair(float64(max(def.MostX-def.LeastX, 0)), float64(max(def.MostY-def.LeastY, 0))))
	add("Opacity", field.NumberOf(math.Round(min(max(valueOr(def.Alpha, 1), 0), 1)*1e4)/100))
	if def.Noisy {
		add("Noise", field.NumberOf(min(max(1/cmp.Or(def.Scale, 0.2), 1), 1000)))
		add("NoiseDetail", field.NumberOf(int(min(max(def.Octaves, 1), 8))))
		add("NoiseSeed", field.NumberOf(int(min(math.Abs(def.Seed), 2e9))))
	}
	return rule, nil
}

// In a pattern, anyValue asks for any value at all, and a multiple of perGroup asks for a group of values.
const anyValue, perGroup = 1_000_001, 1000

// checkers has LDtk's name for each rules.Checker.
var checkers = []string{"None", "Horizontal", "Vertical"}

// stampShift is how far the layer's pivot moves a stamp, in pixels.
func (def layerDef) stampShift(grid int) image.Point {
	return image.Pt(int(def.PivotX*float64(grid)), int(def.PivotY*float64(grid)))
}

// term reads one cell of a pattern. The cell asks for a value, for any value, or for a group of values, written as
// 1000 × (uid + 1). A negative number forbids what the positive number asks for.
func (def layerDef) term(value int) rules.Term {
	t, size := rules.Term{Not: value < 0}, max(value, -value)
	switch {
	case size == anyValue:
		t.Any = true
	case size >= perGroup:
		var members []int
		for i, member := range def.Values {
			if member.Group == size/perGroup-1 {
				members = append(members, cmp.Or(member.Value, i+1))
			}
		}
		t.Tiles = tile.ListOf(members)
	case size > 0:
		t.Tiles = tile.ListOf([]int{size})
	}
	return t
}

// picks lays each stamp's tiles out as they lie in the sheet.
func (r ruleReader) picks(def ruleDef) (picks rules.Picks, _ error) {
	lists := def.Picks
	if lists == nil && len(def.OldTiles) > 0 {
		lists = [][]int{def.OldTiles}
	}
	if def.Mode != "Stamp" {
		lists = slices.Collect(slices.Chunk(slices.Concat(lists...), 1))
	}
	if len(lists) > rules.MaxPicks {
		return nil, fmt.Errorf("it picks from more than %d tiles", rules.MaxPicks)
	}
	for _, ids := range lists {
		var box image.Rectangle
		for _, id := range ids {
			if id < 0 || id >= r.count {
				return nil, fmt.Errorf("tile %d is off its tileset", id)
			}
			box = box.Union(grid.One(image.Pt(id%r.columns, id/r.columns)))
		}
		stamp := tile.Stamp{Size: image.Pt(max(box.Dx(), 1), max(box.Dy(), 1))}
		if max(stamp.Size.X, stamp.Size.Y) > rules.MaxStamp {
			return nil, fmt.Errorf("a stamp is at most %d tiles across and down", rules.MaxStamp)
		}
		stamp.Cells = make([]tile.Cell, stamp.Size.X*stamp.Size.Y)
		for _, id := range ids {
			stamp.Cells[(id/r.columns-box.Min.Y)*stamp.Size.X+id%r.columns-box.Min.X] = tile.Of(r.layer.first+id, tile.AsDrawn)
		}
		picks = append(picks, stamp)
	}
	return picks, nil
}
