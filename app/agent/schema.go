package agent

import (
	"encoding/json"
	"math"

	"tilewright/app/reference"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// schemaOf is the JSON schema of a value that has one of some types. With no types, any value is allowed.
func schemaOf(help string, types ...string) field.Value {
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

func listOf(help string, item field.Value) field.Value {
	return schemaOf(help, "array").With("items", item)
}

func pairSchema(help string) field.Value {
	return listOf(help, schemaOf("", "number")).With("minItems", field.NumberOf(2)).With("maxItems", field.NumberOf(2))
}

func (t tool) schema() json.RawMessage {
	return disk.FormatJSON(schemaOf("", "object").With("properties", t.params).
		With("required", field.TextsOf(t.required)).With("additionalProperties", field.BoolOf(false)))
}

// componentsSchema describes every component, with every field that can be set. Only one tool's schema has the help
// texts, since an agent reads every schema at the start of every conversation.
func componentsSchema(help string, withHelp bool, types ...string) field.Value {
	optionalHelp := func(help string) string {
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
				fields.Add(f.Name, fieldSchema(f, optionalHelp(f.Help)))
			}
		}
		components.Add(t.Name, schemaOf(optionalHelp(t.Help), types...).With("properties", fields))
	}
	return schemaOf(help, "object").With("properties", components)
}

func fieldSchema(f *field.Field, help string) field.Value {
	switch f.Kind {
	case field.BoolKind:
		return schemaOf(help, "boolean")
	case field.IntKind, field.TileKind:
		return withRange(schemaOf(help, "integer"), f)
	case field.NumberKind:
		return withRange(schemaOf(help, "number"), f)
	case field.PairKind:
		return pairSchema(help)
	case field.ChoiceKind:
		return schemaOf(help, "string").With("enum", field.TextsOf(f.Options))
	case field.TextKind, field.ColorKind, field.FileKind, field.TileListKind, field.RunsKind:
		return schemaOf(help, "string")
	case field.ColorsKind, field.RowsKind:
		return listOf(help, schemaOf("", "string"))
	case field.EntityKind:
		return schemaOf(help, "string", "integer", "null")
	}
	return schemaOf(help + " Takes: " + reference.Takes(f))
}

func withRange(schema field.Value, f *field.Field) field.Value {
	if !math.IsInf(f.Min, 0) {
		schema.Add("minimum", field.NumberOf(f.Min))
	}
	if !math.IsInf(f.Max, 0) {
		schema.Add("maximum", field.NumberOf(f.Max))
	}
	return schema
}
