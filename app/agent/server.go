// Package agent lets agents work on a scene by the Model Context Protocol, on its own or in the open editor.
package agent

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/app/script"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	"tilewright/world/field"
	"tilewright/world/panics"
)

const instructions = `Tilewright is a tilemap editor and 2D runtime. A scene is a tree of entities that hold components.
Start with describe and entity_list. World y is up; a map's rows count down from 0 at the top. Paths are relative to the scene's file.
Each call is one undo step, and one that fails changes nothing. Nothing reaches the disk until the command Editor.Save.`

// client is one connected agent.
type client struct {
	editor *editor.Editor
	// run does work on the editor's thread. session is made and used only there.
	run     func(func())
	session *script.Session
	// attached means that the scene is a user's, whose unsaved changes are not the agent's to drop.
	attached bool
}

type tool struct {
	name, help string
	// label names its undo step. A tool with none changes nothing.
	label    string
	params   field.Value
	required []string
	call     func(c *client, ctx context.Context, args field.Value) (mcp.Content, error)
}

func newServer(c *client) *mcp.Server {
	version := "unknown"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "tilewright", Version: version}, &mcp.ServerOptions{Instructions: instructions})
	for _, t := range tools() {
		server.AddTool(&mcp.Tool{
			Name: t.name, Description: t.help, InputSchema: t.schema(),
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.label == "", OpenWorldHint: new(false)},
		}, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			content, err := c.handle(ctx, t, request.Params.Arguments)
			result := &mcp.CallToolResult{IsError: err != nil}
			if content != nil {
				result.Content = append(result.Content, content)
			}
			if err != nil {
				result.Content = append(result.Content, text(err.Error()))
			}
			return result, nil
		})
	}
	return server
}

// arguments are parsed here and not by the SDK, so that fields keep their order and errors offer a near name.
func (t tool) arguments(raw []byte) (field.Value, error) {
	args := field.Object()
	if len(raw) > 0 {
		parsed, err := disk.ParseJSON("arguments", raw)
		args = parsed.Value
		if err != nil {
			return args, err
		}
	}
	if args.Shape != field.ObjectShape && args.Shape != field.NullShape {
		return args, args.Wants("its arguments in { }")
	}
	for _, name := range args.Keys {
		if !t.params.Has(name) {
			return args, field.Unknown("argument", name, t.params.Keys)
		}
	}
	if at := slices.IndexFunc(t.required, func(name string) bool { return args.Get(name).Shape == field.NullShape }); at >= 0 {
		return args, fmt.Errorf("%s needs the argument %s", t.name, t.required[at])
	}
	return args, nil
}

func (c *client) handle(ctx context.Context, t tool, raw []byte) (_ mcp.Content, err error) {
	defer panics.Recover(&err)
	args, err := t.arguments(raw)
	if err != nil {
		return nil, err
	}
	type answer struct {
		content mcp.Content
		err     error
	}
	answered := make(chan answer, 1)
	go c.run(func() { // A window that has closed may never run it.
		var a answer
		if a.err = ctx.Err(); a.err == nil {
			a.content, a.err = c.use(ctx, t, args)
		}
		answered <- a
	})
	select {
	case a := <-answered:
		return a.content, a.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *client) use(ctx context.Context, t tool, args field.Value) (content mcp.Content, err error) {
	defer panics.Recover(&err) // The user's open scene must outlive a fault in a tool.
	if c.session == nil {
		c.session = script.NewSession(c.editor, "Agent")
		c.session.KeepUnsaved = c.attached
	}
	if t.label == "" {
		return t.call(c, ctx, args)
	}
	err = c.editor.BatchWithLabel("Agent: "+t.label, func() (err error) {
		content, err = t.call(c, ctx, args)
		return err
	})
	c.editor.UpdateJournals() // What the agent is told is done must outlast a crash.
	c.editor.WaitForJournal(journal.Forever)
	return content, err
}

func text(s string) mcp.Content { return &mcp.TextContent{Text: s} }

func data(v field.Value) mcp.Content { return text(string(disk.FormatJSON(v))) }

// mostMessageBytes allows the text of a 4096×4096 map, several times over.
const mostMessageBytes = 256 << 20

// Serve answers one agent until its input ends. Nothing else may use the editor meanwhile.
func Serve(ctx context.Context, ed *editor.Editor, in io.ReadCloser, out io.Writer) error {
	var turn sync.Mutex
	return newServer(&client{editor: ed, run: func(work func()) {
		turn.Lock()
		defer turn.Unlock()
		work()
	}}).Run(ctx, &mcp.IOTransport{Reader: in, Writer: staysOpen{out}, MaxLineLength: mostMessageBytes})
}

type staysOpen struct{ io.Writer }

func (staysOpen) Close() error { return nil }
