package rules

import (
	"fmt"
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// MaxRules is the most rules, and the most groups, on one layer.
const MaxRules = 4096

// Rule lays a tile where a pattern is found.
type Rule struct {
	ID           int       `min:"0" max:"2000000000" help:"Names the rule in commands, and seeds its chance. No two on a layer share one."`
	Name         string    `help:"A note to yourself."`
	Enabled      bool      `default:"true" help:"Whether the rule is used."`
	Pattern      Pattern   `default:"*" is:"always" help:"What the source must hold round a cell, as a square of 1 to 9 rows: ? whatever, * any tile, . none, 3 that tile, !3 not that, 3,5-7 any of those."`
	Tiles        Picks     `help:"What is laid: one of these at random, such as 12, 14-16. A stamp is written [4 5 / 12 13]."`
	Chance       fixed.Num `default:"100" min:"0" max:"100" help:"How often it is laid where the pattern is found, in percent."`
	BreakOnMatch bool      `default:"true" help:"Where it is laid, the rules below it are not tried. Off, their tiles show under its own."`
	FlipX        bool      `help:"Also looks for the pattern flipped left to right, and flips the tile to match."`
	FlipY        bool      `help:"Also looks for the pattern upside down, and flips the tile to match."`
	Rotate       bool      `help:"Also looks for the pattern turned by quarters, or on hexagons by sixths, and turns the tile to match."`
	Outside      Outside   `help:"What counts as lying past the map's edge: Empty, a tile's number, or Skip to fail there."`
	Every        fixed.Vec `default:"1, 1" min:"1" max:"16384" help:"Tries only one in so many columns and rows."`
	From         fixed.Vec `min:"-16384" max:"16384" help:"The column and row that Every counts from."`
	Checker      Checker   `help:"Shifts every other row, or column, of Every by one cell, as in a brick wall."`
	Noise        fixed.Num `min:"0" max:"1000" help:"Keeps the rule to patches about so many cells across, which cover half the map. 0 is everywhere."`
	NoiseDetail  int       `default:"2" min:"1" max:"8" help:"How ragged the patches are."`
	NoiseSeed    int       `min:"0" max:"2000000000" help:"Which patches. Rules with the same noise share them."`
	Pivot        fixed.Vec `min:"0" max:"1" help:"The part of a stamp that lies on the cell: 0, 0 is its top left and 1, 1 its bottom right."`
	Offset       fixed.Vec `min:"-512" max:"512" help:"Moves the tile, in the art's pixels right and down."`
	Scatter      fixed.Vec `min:"0" max:"512" help:"Moves it further, at random, by up to so many pixels."`
	Opacity      fixed.Num `default:"100" min:"0" max:"100" help:"How solid the tile looks, in percent."`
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

// With is a copy with some fields, given as an object, set.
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
