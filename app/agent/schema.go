package agent

import (
	"encoding/json"
	"math"

	"tilewright/app/reference"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// of is the JSON schema for a value of any of some types, or with none of any type.
func of(help string, types ...string) field.Value {
	schema := field.Object()
	if len(types) == 1 {
		schema.Add("type", field.TextOf(types[0]))
	} else if len(types) > 1 {
		schema.Add("type", field.TextsOf(types))
	}
	if help != "" {
		schema.Add("description", field.TextOf(help))
	}
	return schema
}

func listOf(help string, item field.Value) field.Value { return of(help, "array").With("items", item) }

func pairSchema(help string) field.Value {
	return listOf(help, of("", "number")).With("minItems", field.NumberOf(2)).With("maxItems", field.NumberOf(2))
}

func (t tool) schema() json.RawMessage {
	return disk.FormatJSON(of("", "object").With("properties", t.params).
		With("required", field.TextsOf(t.required)).With("additionalProperties", field.BoolOf(false)))
}

// componentsSchema has every component and every field that can be set. Only one tool carries the
// help, since an agent reads every schema at the start of every conversation.
func componentsSchema(help string, withHelp bool, types ...string) field.Value {
	said := func(help string) string {
		if withHelp {
			return help
		}
		return ""
	}
	components := field.Object()
	for _, t := range scene.Types() {
		fields := field.Object()
		for _, f := range t.Fields {
			if !f.ReadOnly {
				fields.Add(f.Name, fieldSchema(f, said(f.Help)))
			}
		}
		components.Add(t.Name, of(said(t.Help), types...).With("properties", fields))
	}
	return of(help, "object").With("properties", components)
}

func fieldSchema(f *field.Field, help string) field.Value {
	switch f.Kind {
	case field.BoolKind:
		return of(help, "boolean")
	case field.IntKind, field.TileKind:
		return ranged(of(help, "integer"), f)
	case field.NumberKind:
		return ranged(of(help, "number"), f)
	case field.PairKind:
		return pairSchema(help)
	case field.ChoiceKind:
		return of(help, "string").With("enum", field.TextsOf(f.Options))
	case field.TextKind, field.ColorKind, field.FileKind, field.TileListKind, field.RunsKind:
		return of(help, "string")
	case field.ColorsKind, field.RowsKind:
		return listOf(help, of("", "string"))
	case field.EntityKind:
		return of(help, "string", "integer", "null")
	}
	return of(help + " Takes: " + reference.Takes(f))
}

func ranged(schema field.Value, f *field.Field) field.Value {
	if !math.IsInf(f.Min, 0) {
		schema.Add("minimum", field.NumberOf(f.Min))
	}
	if !math.IsInf(f.Max, 0) {
		schema.Add("maximum", field.NumberOf(f.Max))
	}
	return schema
}
