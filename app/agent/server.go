// Package agent lets AI agents work on a scene through the Model Context Protocol. Serve answers one agent with no
// window. Listen lets agents attach to an open editor through a socket, and Attach is the agent's end of that socket.
// The tools that agents can call are listed in tools.go.
package agent

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/app/script"
	"tilewright/app/version"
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
	// onEditorThread calls a function on the editor's thread. session is made and used only on that thread.
	onEditorThread func(func())
	session        *script.Session
	// attached means that a user has the scene open, so the agent may not drop its unsaved changes.
	attached bool
}

// tool is one of the tools that the server offers to agents.
type tool struct {
	name, help string
	// label names the tool's undo step. A tool with no label changes nothing.
	label    string
	params   field.Value
	required []string
	call     func(c *client, ctx context.Context, args field.Value) (mcp.Content, error)
}

func newServer(c *client) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "tilewright", Version: version.Number}, &mcp.ServerOptions{Instructions: instructions})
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

// arguments parses and checks a call's arguments. The SDK is not used for this, so that fields keep their order and
// errors suggest a near name.
func (t tool) arguments(raw []byte) (field.Value, error) {
	args := field.Object()
	if len(raw) > 0 {
		parsed, err := disk.ParseJSON("arguments", raw)
		if err != nil {
			return args, err
		}
		args = parsed.Value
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

// handle runs a tool on the editor's thread, and waits for its answer or for the call to be cancelled.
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
	go c.onEditorThread(func() { // In a goroutine, since a window that has closed may never run the function.
		var a answer
		if a.err = ctx.Err(); a.err == nil {
			a.content, a.err = c.callTool(ctx, t, args)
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

// callTool runs a tool, as one undo step if the tool changes anything. It must be called on the editor's thread.
func (c *client) callTool(ctx context.Context, t tool, args field.Value) (content mcp.Content, err error) {
	defer panics.Recover(&err) // The user's open scene must outlive a fault in a tool.
	if c.session == nil {
		c.session = script.NewSession(c.editor, "Agent")
		c.session.KeepUnsaved = c.attached
	}
	if t.label == "" {
		return t.call(c, ctx, args)
	}
	c.editor.Log.Report(c.editor.World.LoadAll()) // An agent sees the whole world.
	err = c.editor.BatchWithLabel("Agent: "+t.label, func() (err error) {
		content, err = t.call(c, ctx, args)
		return err
	})
	c.editor.UpdateJournals() // A change must be in the journal before the agent is told that it is done.
	c.editor.WaitForJournal(journal.Forever)
	return content, err
}

func text(s string) mcp.Content { return &mcp.TextContent{Text: s} }

func data(v field.Value) mcp.Content { return text(string(disk.FormatJSON(v))) }

// maxMessageBytes allows the text of a 4096×4096 map, several times over.
const maxMessageBytes = 256 << 20

// Serve answers one agent until its input ends. Nothing else may use the editor meanwhile.
func Serve(ctx context.Context, ed *editor.Editor, in io.ReadCloser, out io.Writer) error {
	var editorLock sync.Mutex
	return newServer(&client{editor: ed, onEditorThread: func(work func()) {
		editorLock.Lock()
		defer editorLock.Unlock()
		work()
	}}).Run(ctx, &mcp.IOTransport{Reader: in, Writer: nopCloser{out}, MaxLineLength: maxMessageBytes})
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
