package rules

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// MaxRules is the most rules, and the most groups, on one layer.
const MaxRules = 4096

// Rule lays a tile where a pattern is found.
type Rule struct {
	ID           int       `min:"0" max:"2000000000" help:"The number that identifies this rule in scripts, and that seeds its random choices. It is unique within the layer."`
	Name         string    `help:"A note to yourself."`
	Enabled      bool      `default:"true" help:"Whether the rule is used."`
	Pattern      Pattern   `default:"*" is:"always" help:"The pattern to look for around a cell of the source layer, as a square of 1 to 9 rows. ? matches anything, * any tile, . an empty cell, 3 tile 3, !3 anything but tile 3, and 3,5-7 any of those tiles."`
	Tiles        Picks     `help:"The tiles to place. One is picked at random from a list such as 12, 14-16. A block of tiles is written [4 5 / 12 13]."`
	Chance       fixed.Num `default:"100" min:"0" max:"100" help:"The chance, in percent, that the tile is placed where the pattern matches."`
	BreakOnMatch bool      `default:"true" help:"Skips the rules below this one on cells where it places a tile. If this is off, their tiles show underneath."`
	FlipX        bool      `help:"Also looks for the pattern flipped left to right, and flips the tile to match."`
	FlipY        bool      `help:"Also looks for the pattern upside down, and flips the tile to match."`
	Rotate       bool      `help:"Also looks for the pattern rotated in steps of 90°, or 60° on hex maps, and rotates the tile to match."`
	Outside      Outside   `help:"How to treat cells beyond the map's edge: as Empty, as the tile with this number, or Skip to never match there."`
	Every        fixed.Vec `default:"1, 1" min:"1" max:"16384" help:"Applies the rule only every so many columns and rows."`
	From         fixed.Vec `min:"-16384" max:"16384" help:"The column and row that Every counts from."`
	Checker      Checker   `help:"Staggers the cells that Every picks, like a brick wall, by shifting every other row or column by one cell."`
	Noise        fixed.Num `min:"0" max:"1000" help:"Limits the rule to random patches about this many cells wide, which cover half the map. At 0 it applies everywhere."`
	NoiseDetail  int       `default:"2" min:"1" max:"8" help:"How ragged the patches are."`
	NoiseSeed    int       `min:"0" max:"2000000000" help:"Change this to get different patches. Rules with the same noise settings use the same patches."`
	Pivot        fixed.Vec `min:"0" max:"1" help:"The point of a block of tiles that is placed on the cell. 0, 0 is its top left and 1, 1 is its bottom right."`
	Offset       fixed.Vec `min:"-512" max:"512" help:"Shifts the tile right and down by this many pixels."`
	Scatter      fixed.Vec `min:"0" max:"512" help:"Shifts the tile by a further random amount, up to this many pixels."`
	Opacity      fixed.Num `default:"100" min:"0" max:"100" help:"The tile's opacity, in percent."`
}

// RuleClass is a rule's entry in the registry.
var RuleClass = field.Declare[*Rule]("Rule", "One of a Rules component's rules. These are the keyword arguments of AddRule and SetRule.")

// Checker is which lines of a rule's Every are shifted.
type Checker uint8

// The checkers.
const (
	NoChecker Checker = iota
	CheckerRows
	CheckerColumns
)

// Options implements field.Chooser.
func (Checker) Options() []string { return []string{"None", "Rows", "Columns"} }

var blankRule = func() (r Rule) {
	for _, f := range RuleClass.Fields {
		if err := f.Set(reflect.ValueOf(&r), f.Default, field.Context{}); err != nil {
			panic(err)
		}
	}
	return r
}()

// NewRule has every default, and no ID.
func NewRule() Rule { return blankRule }

// With returns a copy with some fields set, which are given as an object.
func (r Rule) With(fields field.Value) (Rule, error) {
	if fields.Shape != field.ObjectShape && fields.Shape != field.NullShape {
		return r, fields.Wants("a rule in { }")
	}
	for name, value := range fields.Members {
		f := RuleClass.Field(name)
		if f == nil {
			return r, value.WrapError(field.Unknown("rule field", name, RuleClass.Names()))
		}
		if err := f.Set(reflect.ValueOf(&r), value, field.Context{}); err != nil {
			return r, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return r, nil
}

// Describe gives the fields as an object: all of them, or those that a file needs.
func (r Rule) Describe(all bool) field.Value {
	data := field.Object()
	for _, f := range RuleClass.Fields {
		if value := f.Get(reflect.ValueOf(&r), field.Context{}); all || f.Always || !value.Equal(f.Default) {
			data.Add(f.Name, value)
		}
	}
	return data
}

// Group is rules that are turned on and off together.
type Group struct {
	Name  string
	Off   bool
	Rules []Rule
	// PerLevel means that levels which share the group each turn it on or off for themselves.
	PerLevel bool
}

// Groups is all of a layer's rules, from the one that is tried first and drawn on top. It is never changed in place.
type Groups []Group

// Kind implements field.Custom.
func (*Groups) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (groups *Groups) Encode(field.Context) field.Value {
	return field.ListFrom(*groups, func(g Group) field.Value {
		data := field.Object().With("Name", field.TextOf(g.Name))
		if g.Off {
			data.Add("Enabled", field.BoolOf(false))
		}
		if g.PerLevel {
			data.Add("PerLevel", field.BoolOf(true))
		}
		return data.With("Rules", field.ListFrom(g.Rules, func(r Rule) field.Value { return r.Describe(false) }))
	})
}

var errManyRules = fmt.Errorf("a layer has at most %d rules, and as many groups", MaxRules)

// Decode implements field.Custom. Rules with no ID, or one that is taken, get a new one.
func (groups *Groups) Decode(v field.Value, _ field.Context) error {
	if v.Shape != field.ListShape && v.Shape != field.NullShape {
		return v.Wants(`a list of groups, such as [{"Name": "Grass", "Rules": []}]`)
	}
	*groups = nil
	count := 0
	for i, data := range v.Items {
		g, err := decodeGroup(data, MaxRules-count)
		count += len(g.Rules)
		if err == nil && i >= MaxRules {
			err = data.WrapError(errManyRules)
		}
		if err != nil {
			return fmt.Errorf("group %d: %w", i+1, err)
		}
		g.Name = groups.freeName(g.Name)
		*groups = append(*groups, g)
	}
	taken := map[int]bool{0: true}
	for _, g := range *groups {
		for i := range g.Rules {
			if taken[g.Rules[i].ID] {
				g.Rules[i].ID = groups.freeID()
			}
			taken[g.Rules[i].ID] = true
		}
	}
	return nil
}

// decodeGroup reads one group, which may have at most room rules.
func decodeGroup(data field.Value, room int) (g Group, err error) {
	if data.Shape != field.ObjectShape {
		return g, data.Wants("a group in { }")
	}
	for key, value := range data.Members {
		switch {
		case field.SameName("Name", key):
			g.Name, err = value.AsText()
		case field.SameName("Enabled", key):
			g.Off, err = value.AsBool()
			g.Off = !g.Off
		case field.SameName("PerLevel", key):
			g.PerLevel, err = value.AsBool()
		case !field.SameName("Rules", key):
			err = value.WrapError(field.Unknown("group field", key, []string{"Name", "Enabled", "PerLevel", "Rules"}))
		case value.Shape != field.ListShape:
			err = value.Wants("a list of rules")
		case len(value.Items) > room:
			err = value.WrapError(errManyRules)
		default:
			g.Rules = make([]Rule, len(value.Items))
			for i, item := range value.Items {
				if g.Rules[i], err = NewRule().With(item); err != nil {
					return g, fmt.Errorf("rule %d: %w", i+1, err)
				}
			}
		}
		if err != nil {
			return g, err
		}
	}
	return g, nil
}

func (groups Groups) indexOf(name string) int {
	return slices.IndexFunc(groups, func(g Group) bool { return g.Name == name })
}

// freeName is a name like the one wanted that no group has.
func (groups Groups) freeName(wanted string) string {
	wanted = cmp.Or(wanted, "Group")
	if groups.indexOf(wanted) < 0 {
		return wanted
	}
	taken := map[string]bool{}
	for _, g := range groups {
		taken[g.Name] = true
	}
	for n := 2; ; n++ {
		if name := fmt.Sprint(wanted, " ", n); !taken[name] {
			return name
		}
	}
}

func (groups Groups) freeID() (id int) {
	for _, g := range groups {
		for i := range g.Rules {
			id = max(id, g.Rules[i].ID)
		}
	}
	if id < int(RuleClass.Field("ID").Max) {
		return id + 1
	}
	for id = 1; ; id++ {
		if _, _, taken := groups.Find(id); !taken {
			return id
		}
	}
}

// Find returns the index of the group that has the rule with an ID, and the rule's index in that group.
func (groups Groups) Find(id int) (group, index int, found bool) {
	for group, g := range groups {
		for index := range g.Rules {
			if g.Rules[index].ID == id {
				return group, index, true
			}
		}
	}
	return 0, 0, false
}

// SharedWith returns a copy of the groups for another level, whose present groups are own. A PerLevel group stays on or
// off as it is there.
func (groups Groups) SharedWith(own Groups) Groups {
	shared := slices.Clone(groups)
	for i, g := range shared {
		at := own.indexOf(g.Name)
		if at < 0 && len(own) == len(groups) { // It has just been renamed.
			at = i
		}
		if g.PerLevel && at >= 0 {
			shared[i].Off = own[at].Off
		}
	}
	return shared
}

// Count is the number of rules.
func (groups Groups) Count() (count int) {
	for _, g := range groups {
		count += len(g.Rules)
	}
	return count
}

// clone is a copy whose groups and rules may be changed.
func (groups Groups) clone() Groups {
	groups = slices.Clone(groups)
	for i := range groups {
		groups[i].Rules = slices.Clone(groups[i].Rules)
	}
	return groups
}
