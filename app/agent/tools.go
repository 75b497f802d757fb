package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/app/reference"
	"tilewright/app/script"
	"tilewright/gfx/snapshot"
	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
)

// maxAnswerBytes keeps a huge map or a chatty script from filling an agent's context.
const maxAnswerBytes = 100_000

func tools() []tool {
	entity := schemaOf("An entity's name or id.", "string", "integer")
	commonParams := field.Object().
		With("name", schemaOf("Its name, which need not be unique.", "string")).
		With("parent", schemaOf("The name or id of the entity to put it inside, or null for the top.", "string", "integer", "null")).
		With("position", pairSchema("Where it is from its parent, with y up.")).
		With("enabled", schemaOf("Whether it is drawn and takes part in play.", "boolean")).
		With("hidden", schemaOf("Hides it, but leaves it in play.", "boolean"))
	return []tool{{
		name: "describe", help: "Lists the components, fields and commands. With a name, gives that one's fields and members with their help, ranges and defaults.",
		params: field.Object().With("name", schemaOf(`A component or a global, such as Tilemap or SceneView, or "all".`, "string")),
		call:   (*client).describe,
	}, {
		name: "entity_list", help: "Lists the scene's entities in Hierarchy order, each with its id, name, parent's id and components.",
		params: field.Object().With("component", schemaOf("Lists only the entities that have this component.", "string")).
			With("offset", schemaOf("How many to skip.", "integer")).With("limit", schemaOf(fmt.Sprintf("The most to list; %d unless given.", defaultLimit), "integer")),
		call: (*client).listEntities,
	}, {
		name: "entity_get", help: "Gives an entity with every field of every component, and anything wrong with them.",
		params: field.Object().With("entity", entity), required: []string{"entity"},
		call: (*client).getEntity,
	}, {
		name: "entity_create", label: "Create", help: "Makes an entity, written as in a scene file. A Tilemap with no Image inside a map is a layer of that map.",
		params: commonParams.With("components", componentsSchema("Its components by type, each with its fields.", true, "object")).
			With("children", listOf("Entities to make inside it, in the same form.", schemaOf("", "object"))),
		required: []string{"name"}, call: (*client).createEntity,
	}, {
		name: "entity_set", label: "Set", help: "Changes an entity. What is not given stays as it is.",
		params: commonParams.With("entity", entity).
			With("components", componentsSchema("Fields to set, by component. A component that it lacks is added, and null removes one.", false, "object", "null")),
		required: []string{"entity"}, call: (*client).setEntity,
	}, {
		name: "entity_delete", label: "Delete", help: "Deletes an entity and all inside it.",
		params: field.Object().With("entity", entity), required: []string{"entity"},
		call: (*client).deleteEntity,
	}, {
		name: "command", label: "Command", help: "Calls any method that scripts can, or reads or sets a property, and gives the result. Examples: " +
			"Art.AddTilemapLayer, SceneView.PaintLine, Tilemap.SetTile, Editor.Select, Editor.Undo, Editor.Save, Game.Step. describe lists them all.",
		params: field.Object().With("name", schemaOf("A class and its member, or a function such as Send.", "string")).
			With("args", listOf("Its arguments. Give an entity by name or id. A property takes none to be read, and one to be set.", schemaOf(""))).
			With("keywords", schemaOf("Further arguments, by name.", "object")).
			With("entity", schemaOf("For a member of Entity or of a component: the entity's name or id. The selected one unless given.", "string", "integer")),
		required: []string{"name"}, call: (*client).command,
	}, {
		name: "script_run", label: "Script", help: "Runs Starlark, a dialect of Python, with the names that describe lists. Returns what it printed, " +
			`and the value of a last expression. Globals last from call to call. Example: Find("Level").GetComponent("Tilemap").FillRect(0, 0, 8, 4, 1)`,
		params: field.Object().With("source", schemaOf("The script.", "string")), required: []string{"source"},
		call: (*client).runScript,
	}, {
		name: "screenshot", help: "Draws the scene as a PNG.",
		params: field.Object().
			With("view", schemaOf("all fits the whole scene (the default), scene is where the editor's Scene view looks, and game is what the camera shows.", "string").With("enum", field.TextsOf(views))).
			With("entity", schemaOf("Fits this entity, by name or id, in place of a view.", "string", "integer")).
			With("width", schemaOf(fmt.Sprintf("In pixels, up to %d; %d unless given.", maxShotSide, defaultShotSize.X), "integer")).
			With("height", schemaOf(fmt.Sprintf("In pixels, up to %d; %d unless given.", maxShotSide, defaultShotSize.Y), "integer")),
		call: (*client).screenshot,
	}}
}

// arg reads an argument, or gives a default if it was left out.
func arg[T any](args field.Value, name string, read func(field.Value) (T, error), otherwise T) (T, error) {
	if args.Get(name).Shape == field.NullShape {
		return otherwise, nil
	}
	value, err := read(args.Get(name))
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return value, err
}

func intFrom(low, high int) func(field.Value) (int, error) {
	return func(v field.Value) (int, error) {
		n, err := v.AsInt()
		if err == nil && (n < low || n > high) {
			err = v.Wants(fmt.Sprintf("a number from %d to %d", low, high))
		}
		return n, err
	}
}

func (c *client) describe(_ context.Context, args field.Value) (mcp.Content, error) {
	name, err := arg(args, "name", field.Value.AsText, "")
	name, _, _ = strings.Cut(name, ".")
	switch {
	case err != nil:
		return nil, err
	case name == "":
		return text(reference.Overview()), nil
	case name == "all":
		return text(reference.Markdown()), nil
	}
	var names []string
	for _, class := range field.Classes() {
		names = append(names, class.Name)
		if field.SameName(class.Name, name) {
			return text(reference.Class(class)), nil
		}
	}
	return nil, field.Unknown("component or global", name, names)
}

func (c *client) command(ctx context.Context, args field.Value) (mcp.Content, error) {
	name, err := arg(args, "name", field.Value.AsText, "")
	if list := args.Get("args"); list.Shape != field.ListShape && list.Shape != field.NullShape {
		err = fmt.Errorf("args: %w", list.Wants("a list"))
	}
	if named := args.Get("keywords"); named.Shape != field.ObjectShape && named.Shape != field.NullShape {
		err = fmt.Errorf("keywords: %w", named.Wants("an object"))
	}
	if err != nil {
		return nil, err
	}
	result, err := c.session.Do(ctx, script.Command{Name: name, Entity: args.Get("entity"), Args: args.Get("args"), Keywords: args.Get("keywords")})
	if err != nil {
		return nil, err
	}
	return data(toJSONValue(result)), nil
}

func (c *client) runScript(ctx context.Context, args field.Value) (mcp.Content, error) {
	source, err := arg(args, "source", field.Value.AsText, "")
	if err != nil {
		return nil, err
	}
	var printed strings.Builder
	log, echo := &c.editor.Log, c.editor.Log.Echo
	defer func() { log.Echo = echo }()
	log.Echo = func(line play.LogLine) {
		if printed.Len() <= maxAnswerBytes {
			printed.WriteString(line.Text + "\n")
		}
		if echo != nil {
			echo(line)
		}
	}
	err = c.session.Run(ctx, source)
	switch {
	case printed.Len() > maxAnswerBytes:
		return text(strings.ToValidUTF8(printed.String()[:maxAnswerBytes], "") + "\n… the rest is left out"), err
	case printed.Len() == 0 && err != nil:
		return nil, err
	}
	return text(printed.String()), err
}

const maxShotSide = 4096

var (
	defaultShotSize = image.Pt(1024, 576)
	views           = []string{"all", "scene", "game"}
)

func (c *client) screenshot(_ context.Context, args field.Value) (mcp.Content, error) {
	width, badWidth := arg(args, "width", intFrom(1, maxShotSide), defaultShotSize.X)
	height, badHeight := arg(args, "height", intFrom(1, maxShotSide), defaultShotSize.Y)
	which, badView := arg(args, "view", func(v field.Value) (int, error) { return v.AsChoice(views) }, 0)
	entity, badEntity := arg(args, "entity", c.entity, nil)
	if err := errors.Join(badWidth, badHeight, badView, badEntity); err != nil {
		return nil, err
	}
	s, size := c.editor.Scene, image.Pt(width, height)
	fit := func(box fixed.Box) view.View { return view.Centered(box.Center(), view.Fit(box, size), size) }
	shot := stage.WindowViewport(s, size)
	switch sceneView := c.editor.SceneView.View; {
	case entity != nil:
		shot.View = fit(editor.Extent(entity))
	case views[which] == "scene" && sceneView.Size.X > 0:
		shot.View = fit(sceneView.Box())
	case views[which] != "game":
		box, _ := stage.Extent(s.Roots()...)
		shot.View = fit(box)
	}
	draw := snapshot.World
	if entity == nil && views[which] == "game" {
		draw = snapshot.View
	}
	var png bytes.Buffer
	if err := snapshot.EncodePNG(&png, draw(s, shot.View, shot.Background)); err != nil {
		return nil, err
	}
	return &mcp.ImageContent{Data: png.Bytes(), MIMEType: "image/png"}, nil
}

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
