package ldtk

import (
	"cmp"
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

// ruleWriter converts a layer's rules to LDtk's.
type ruleWriter struct {
	*writer
	// def is the layer's definition, and source is that of the IntGrid that it reads.
	def, source layerDef
	grid        int
	tileset     tilesetDef
	set         tilesets.Tileset
}

// withRules returns a layer's definition with the edits that were made to its rules in one level. before is the same
// layer's rules as they were opened, in the same or another level, and beforeSet is its tileset in that map.
func (w ruleWriter) withRules(def field.Value, now, before rules.Groups, beforeSet tilesets.Tileset) field.Value {
	if equalGroups(now, before) && w.set.First == beforeSet.First {
		return def
	}
	old, earlier := def.Get("autoRuleGroups").Items, w
	earlier.set = beforeSet
	saved, savedDefs := map[int]field.Value{}, map[int]ruleDef{}
	for i, group := range old {
		for j, rule := range group.Get("rules").Items {
			saved[intOf(rule.Get("uid"))], savedDefs[intOf(rule.Get("uid"))] = rule, w.def.Groups[i].Rules[j]
		}
	}
	var groups []field.Value
	for i, group := range now {
		out := blank(blankRuleGroup)
		if at := matchGroup(old, now, i); at >= 0 {
			out = old[at]
		} else {
			out = out.With("uid", w.doc.newUID()).With("active", field.BoolOf(!group.Off))
		}
		was := slices.IndexFunc(before, func(g rules.Group) bool { return g.Name == group.Name })
		if was < 0 {
			out = out.With("name", field.TextOf(group.Name))
		}
		if (was < 0 || before[was].Off != group.Off) && !out.Get("isOptional").Bool && len(out.Get("requiredBiomeValues").Items) == 0 {
			out = out.With("active", field.BoolOf(!group.Off))
		}
		list := make([]field.Value, len(group.Rules))
		for j := range group.Rules {
			rule, members := &group.Rules[j], field.Value{}
			into, known := saved[rule.ID]
			if g, k, found := before.Find(rule.ID); found && known {
				members = earlier.members(&before[g].Rules[k], savedDefs[rule.ID])
			} else if !known {
				into = blank(blankRule)
			}
			list[j] = withOldTiles(carry(into, members, w.members(rule, savedDefs[rule.ID])))
			if !list[j].Equal(into) {
				out = refresh(out, "usesWizard", field.BoolOf(false)) // LDtk's assistant would write the group's rules anew.
			}
		}
		groups = append(groups, withList(out, "rules", list))
	}
	return withList(def, "autoRuleGroups", groups)
}

// matchGroup returns the index of the saved group that has the first of a group's rules or else its name, or -1.
func matchGroup(saved []field.Value, groups rules.Groups, index int) int {
	owner := func(group field.Value) int {
		named := slices.IndexFunc(groups, func(g rules.Group) bool { return g.Name == group.Get("name").Text })
		if named >= 0 && find(saved, "name", group.Get("name")).At == group.At {
			return named
		}
		for _, rule := range group.Get("rules").Items {
			if at, _, found := groups.Find(intOf(rule.Get("uid"))); found {
				return at
			}
		}
		return -1
	}
	return slices.IndexFunc(saved, func(group field.Value) bool { return owner(group) == index })
}

// withOldTiles keeps the list of tiles that LDtk read before 1.5 up to date, in a rule that has it.
func withOldTiles(rule field.Value) field.Value {
	if rule.Get("tileIds").Shape != field.ListShape || !rule.Has("tileRectsIds") {
		return rule
	}
	var ids []field.Value
	for _, pick := range rule.Get("tileRectsIds").Items {
		ids = append(ids, pick.Items...)
	}
	return rule.With("tileIds", field.ListOf(ids...))
}

func opacityOf(rule *rules.Rule) float64 { return math.Round(rule.Opacity.Float()*100) / 1e4 }

// chanceOf returns a chance that LDtk counts as the same whole percent. It multiplies by 100, which makes 0.07 more than 7.
func chanceOf(rule *rules.Rule) float64 {
	percent := math.Ceil(rule.Chance.Float())
	if chance := percent / 100; chance*100 <= percent {
		return chance
	}
	return math.Nextafter(percent/100, 0)
}

// members describes a rule as LDtk does. Where several descriptions would do, it follows the saved one.
func (w ruleWriter) members(rule *rules.Rule, saved ruleDef) field.Value {
	stamps := slices.ContainsFunc(rule.Tiles, func(s tile.Stamp) bool { return len(s.Cells) > 1 }) || saved.Mode == "Stamp"
	mode, offset, scatter := "Single", rule.Offset.Floor().Sub(image.Pt(saved.LeastX, saved.LeastY)), rule.Scatter.Floor()
	if stamps {
		mode, offset = "Stamp", offset.Sub(w.def.stampShift(w.grid))
	}
	var outside field.Value
	if !rule.Outside.Skip {
		outside = field.NumberOf(max(rule.Outside.Cell.Tile(), 0))
	}
	v := field.Object()
	number := func(key string, n int) { v.Add(key, field.NumberOf(n)) }
	number("uid", rule.ID)
	v.Add("active", field.BoolOf(rule.Enabled))
	number("size", 2*rule.Pattern.Radius()+1)
	v.Add("tileRectsIds", field.ListFrom(rule.Tiles, w.pick))
	v.Add("alpha", field.NumberOf(opacityOf(rule)))
	v.Add("chance", field.NumberOf(chanceOf(rule)))
	v.Add("breakOnMatch", field.BoolOf(rule.BreakOnMatch))
	v.Add("pattern", w.pattern(rule.Pattern, saved.Pattern))
	v.Add("flipX", field.BoolOf(rule.FlipX))
	v.Add("flipY", field.BoolOf(rule.FlipY))
	number("xModulo", rule.Every.X.Floor())
	number("yModulo", rule.Every.Y.Floor())
	number("xOffset", rule.From.X.Floor())
	number("yOffset", rule.From.Y.Floor())
	number("tileXOffset", offset.X)
	number("tileYOffset", offset.Y)
	number("tileRandomXMax", saved.LeastX+scatter.X)
	number("tileRandomYMax", saved.LeastY+scatter.Y)
	v.Add("checker", field.TextOf(checkers[rule.Checker]))
	v.Add("tileMode", field.TextOf(mode))
	v.Add("pivotX", field.NumberOf(rule.Pivot.X.Decimal()))
	v.Add("pivotY", field.NumberOf(rule.Pivot.Y.Decimal()))
	v.Add("outOfBoundsValue", outside)
	v.Add("perlinActive", field.BoolOf(rule.Noise > 0))
	if rule.Noise > 0 {
		number("perlinSeed", rule.NoiseSeed)
		v.Add("perlinScale", field.NumberOf(rule.PerlinScale()))
		number("perlinOctaves", rule.NoiseDetail)
	}
	return v
}

func (w ruleWriter) pick(stamp tile.Stamp) field.Value {
	ids := field.ListOf()
	for _, cell := range stamp.Cells {
		if w.set.Has(cell.Tile()) {
			ids.Items = append(ids.Items, field.NumberOf(w.tileset.idAt(w.tileset.cornerOf(w.set.PlaceOf(cell.Tile())))))
		}
	}
	return ids
}

func (w ruleWriter) pattern(pattern rules.Pattern, saved []int) field.Value {
	numbers := make([]field.Value, len(pattern))
	for i, term := range pattern {
		if len(saved) == len(pattern) && w.source.term(saved[i]).Equal(term) {
			numbers[i] = field.NumberOf(saved[i])
		} else if term.Not {
			numbers[i] = field.NumberOf(-w.numberFor(term))
		} else {
			numbers[i] = field.NumberOf(w.numberFor(term))
		}
	}
	return field.ListOf(numbers...)
}

// numberFor returns the number that stands for a term's values. For a list that is no group, it is the first value.
func (w ruleWriter) numberFor(term rules.Term) int {
	term.Not = false
	switch {
	case term.Any:
		return anyValue
	case !term.Asks():
		return 0
	case len(term.Tiles) > 1 || term.Tiles[0].Len() > 1:
		for _, value := range w.source.Values {
			if group := (value.Group + 1) * perGroup; w.source.term(group).Equal(term) {
				return group
			}
		}
	}
	return term.Tiles[0].First
}

// asLDtkRuns returns a rule without the differences that change nothing in LDtk, and with its tiles counted from the first
// of its tileset.
func asLDtkRuns(rule rules.Rule, first int) rules.Rule {
	rule.Chance, rule.Opacity = fixed.FromFloat(math.Ceil(rule.Chance.Float())), fixed.FromFloat(opacityOf(&rule))
	if rule.Noise > 0 {
		rule.Noise = fixed.FromFloat(rule.PerlinScale())
	} else {
		rule.NoiseDetail, rule.NoiseSeed = 0, 0
	}
	if !slices.ContainsFunc(rule.Tiles, func(s tile.Stamp) bool { return len(s.Cells) > 1 }) {
		rule.Pivot = fixed.Vec{}
	}
	rule.Tiles = rule.Tiles.Renumbered(func(number int) int { return max(number-first, tile.None) })
	return rule
}

// optionalRules lists the uids of the optional groups that are on in a level.
func optionalRules(def layerDef, r *rules.Rules) field.Value {
	on, groups := field.ListOf(), cmp.Or(r, new(rules.Rules)).Groups
	for i, group := range def.Groups {
		if group.Optional && len(groups) == len(def.Groups) && !groups[i].Off {
			on.Items = append(on.Items, field.NumberOf(group.UID))
		}
	}
	return on
}
