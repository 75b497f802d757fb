package agent

import (
	"bytes"
	"encoding/json"
	"image/color"
	"image/png"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/world/editor"
)

type tester struct {
	testing.TB
	*mcp.ClientSession
	// ended gets the server's result.
	ended chan error
}

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func newEditor(t *testing.T) *editor.Editor { return must[*editor.Editor](t)(editor.New(t.TempDir())) }

func connect(t testing.TB, serve func(io.ReadCloser, io.Writer) error) tester {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- serve(serverIn, serverOut)
		_, _ = serverOut.Close(), serverIn.Close()
	}()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session := must[*mcp.ClientSession](t)(client.Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil))
	t.Cleanup(func() { _ = session.Close() })
	return tester{t, session, ended}
}

func alone(t *testing.T) (tester, *editor.Editor) {
	ed := newEditor(t)
	return connect(t, func(in io.ReadCloser, out io.Writer) error { return Serve(t.Context(), ed, in, out) }), ed
}

func (a tester) call(name, args string) *mcp.CallToolResult {
	a.Helper()
	return must[*mcp.CallToolResult](a.TB)(a.CallTool(a.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(args)}))
}

// expect makes calls, each a tool, its arguments and a part of its answer. An error's starts with "!".
func (a tester) expect(calls ...[3]string) {
	a.Helper()
	for _, call := range calls {
		result, got := a.call(call[0], call[1]), ""
		for _, content := range result.Content {
			got += " " + content.(*mcp.TextContent).Text
		}
		want, fails := strings.CutPrefix(call[2], "!")
		if got = strings.Join(strings.Fields(got), " "); result.IsError != fails || !strings.Contains(got, want) {
			a.Errorf("%s %s\ngave %s\nwant %s", call[0], call[1], got, call[2])
		}
	}
}

var makeLevel = [3]string{"entity_create", `{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF0000", "#0000FF"], "Tiles": ["01"]}}}`, `"id": 1`}

func TestToolsHaveSchemasFromTheRegistry(t *testing.T) {
	a, _ := alone(t)
	var names []string
	for _, tool := range must[*mcp.ListToolsResult](t)(a.ListTools(t.Context(), nil)).Tools {
		names = append(names, tool.Name)
		if schema := string(must[[]byte](t)(json.Marshal(tool.InputSchema))); tool.Name == "entity_create" && !strings.Contains(schema, `"enum":["Square","Isometric"`) {
			t.Errorf("no Shape in %s", schema)
		}
	}
	if want := strings.Fields("command describe entity_create entity_delete entity_get entity_list entity_set screenshot script_run"); !slices.Equal(names, want) {
		t.Errorf("tools %v, want %v", names, want)
	}
}

func TestAnAgentBuildsALevel(t *testing.T) {
	a, ed := alone(t)
	a.expect(makeLevel,
		[3]string{"describe", `{}`, "PaintLine(fromX, fromY, toX, toY)"},
		[3]string{"describe", `{"name": "tilemap"}`, "`Solid` | true or false"},
		[3]string{"command", `{"name": "Editor.Select", "args": ["Level"]}`, "null"},
		[3]string{"command", `{"name": "Art.AddTilemapLayer"}`, `"id": 2`},
		[3]string{"command", `{"name": "SceneView.Tile", "args": [1]}`, "null"},
		[3]string{"command", `{"name": "SceneView.PaintLine", "args": [0, 1, 2, 1]}`, "null"},
		[3]string{"entity_get", `{"entity": 2}`, `"Tiles": [ "...", "111" ]`},
		[3]string{"command", `{"name": "Tilemap.SetTile", "entity": "Level", "args": [[0, 0], 1], "keywords": {"turn": "Turn90"}}`, "null"},
		[3]string{"command", `{"name": "Tilemap.GetTurn", "entity": 1, "args": [0, 0]}`, `"Turn90"`},
		[3]string{"command", `{"name": "Tilemap.PictureOf", "args": [0, 0]}`, `"Min": [0.0, -1.0]`},
		[3]string{"command", `{"name": "Spawn", "args": ["Hero"], "keywords": {"at": [1, 2]}}`, `"name": "Hero"`},
		[3]string{"command", `{"name": "Entity.AddComponent", "entity": "Hero", "args": ["Camera", {"Size": [4, 3]}]}`, `"name": "Hero"`},
		[3]string{"entity_set", `{"entity": "Hero", "parent": 1, "position": [3, 0], "components": {"Camera": null, "Sprite": {"Image": "gone.png"}}}`, `"problems"`},
		[3]string{"entity_list", `{"component": "Sprite"}`, `"total": 1, "entities": [ { "id": 3, "name": "Hero", "parent": 1, "components": [ "Sprite" ]`},
		[3]string{"entity_set", `{"entity": 2, "components": {"Tilemap": {"Turns": ["...1"], "Tiles": ["...1"]}}}`, `"id": 2`},
		[3]string{"script_run", `{"source": "x = Find('Hero')\nprint(Editor.Selected.GetComponent('Tilemap').GetTurn(3, 0))"}`, "TileTurn.Turn90"},
		[3]string{"script_run", `{"source": "x.Position"}`, "(3.0, 0.0)"},
		[3]string{"entity_delete", `{"entity": "Hero"}`, "deleted"},
		[3]string{"command", `{"name": "Editor.Save", "args": ["a.scene.json"]}`, "null"},
	)
	if saved := must[[]byte](t)(os.ReadFile(ed.Path())); !bytes.Contains(saved, []byte(`"11.."`)) || bytes.Contains(saved, []byte("Hero")) {
		t.Errorf("saved %s", saved)
	}
}

func TestSequencesFollowAnAgentsRename(t *testing.T) {
	a, _ := alone(t)
	a.expect(makeLevel,
		[3]string{"entity_create", `{"name": "Cue", "components": {"Sequence": {"Steps": [{"Show": "Level"}]}}}`, `"id": 2`},
		[3]string{"entity_set", `{"entity": "Level", "name": "Cave"}`, `"Cave"`},
		[3]string{"entity_get", `{"entity": "Cue"}`, `"Cave"`},
	)
}

func TestEachCallIsOneUndoStepOrNone(t *testing.T) {
	a, ed := alone(t)
	a.expect(makeLevel,
		[3]string{"entity_set", `{"entity": 1, "name": "Map", "hidden": true, "components": {"Tilemap": {"Order": 2, "Solid": false}}}`, "Map"},
		[3]string{"script_run", `{"source": "for i in range(3): Spawn('x')"}`, ""},
		[3]string{"entity_set", `{"entity": 1, "name": "Lost", "components": {"Tilemap": {"Solids": true}}}`, "!no field Solids; did you mean Solid?"},
		[3]string{"entity_create", `{"name": "Lost", "components": {"Tilemap": {"TileSize": -1}}}`, "!TileSize: must be from"},
		[3]string{"script_run", `{"source": "Spawn('Lost')\nprint('so far')\nfail('no')"}`, "!so far Agent:3:5: fail: no"},
		[3]string{"entity_get", `{"entity": "Mapp"}`, "!did you mean Map?"},
		[3]string{"entity_get", `{"entty": 1}`, "!no argument entty; did you mean entity?"},
		[3]string{"entity_delete", `{}`, "!needs the argument entity"},
		[3]string{"entity_delete", `{"entity": ""}`, "!needs a name or an id"},
		[3]string{"command", `{"name": "Art.AddTilemapLayers"}`, "!did you mean Art.AddTilemapLayer?"},
		[3]string{"command", `{"name": "Tilemap.Width"}`, "!none is given or selected"},
		[3]string{"screenshot", `{"width": 100000}`, "!from 1 to 4096"},
	)
	steps := 0
	for ; ed.Scene.Find("Lost") == nil && ed.Undo(); steps++ {
	}
	if steps != 3 || ed.Scene.Count() != 0 {
		t.Errorf("%d undo steps left %d entities, want 3 and 0", steps, ed.Scene.Count())
	}
}

func TestScreenshot(t *testing.T) {
	a, _ := alone(t)
	a.call("screenshot", `{}`)
	a.expect(makeLevel)
	for _, view := range []string{`"view": "all"`, `"view": "scene"`, `"view": "game"`, `"entity": 1`} {
		shot := a.call("screenshot", `{"width": 80, "height": 40, `+view+`}`).Content[0].(*mcp.ImageContent)
		picture, err := png.Decode(bytes.NewReader(shot.Data))
		if err != nil {
			t.Fatal(err)
		}
		if color.RGBAModel.Convert(picture.At(20, 20)) != (color.RGBA{255, 0, 0, 255}) || color.RGBAModel.Convert(picture.At(60, 20)) != (color.RGBA{0, 0, 255, 255}) {
			t.Errorf("%s: got %v and %v", view, picture.At(20, 20), picture.At(60, 20))
		}
	}
}

// ownFolders keeps a test away from the sockets of editors that are really open.
func ownFolders(t *testing.T) string {
	home := must[string](t)(os.MkdirTemp("", "tw")) // Short, for a socket's path.
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("XDG_RUNTIME_DIR", "")
	return home
}

func listening(t *testing.T) (*editor.Editor, io.Closer) {
	var thread sync.Mutex
	ed := newEditor(t)
	listener := must[io.Closer](t)(Listen(ed, func(work func()) {
		go func() {
			thread.Lock()
			defer thread.Unlock()
			work()
		}()
	}))
	t.Cleanup(func() { _ = listener.Close() })
	return ed, listener
}

func attach(in io.ReadCloser, out io.Writer) error { return Attach(in, out) }

func TestAttachDrivesTheNewestEditor(t *testing.T) {
	ownFolders(t)
	if err := Attach(strings.NewReader(""), io.Discard); err == nil || !strings.Contains(err.Error(), "no editor is open") {
		t.Errorf("with no editor: %v", err)
	}
	older, _ := listening(t)
	newer, closer := listening(t)
	_, crashed := listening(t)
	crashed.(*net.UnixListener).SetUnlinkOnClose(false)
	_ = crashed.Close()

	a := connect(t, attach)
	a.expect(makeLevel, [3]string{"command", `{"name": "Editor.NewScene"}`, "!not saved"})
	if left := must[[]os.DirEntry](t)(os.ReadDir(socketFolders()[0])); older.Scene.Count() != 0 || newer.Scene.Count() != 1 || len(left) != 2 {
		t.Errorf("%d and %d entities, and the sockets %v", older.Scene.Count(), newer.Scene.Count(), left)
	}
	_ = closer.Close()
	if err := <-a.ended; err == nil {
		t.Error("closing the editor was no error")
	}
	a = connect(t, attach)
	a.expect(makeLevel)
	_ = a.Close()
	if <-a.ended != nil || older.Scene.Count() != 1 {
		t.Error("the older editor was not reached, or not left cleanly")
	}
}

func TestTheSocketsFolderIsPrivate(t *testing.T) {
	home := ownFolders(t)
	listening(t)
	folder := socketFolders()[0]
	if mode := must[os.FileInfo](t)(os.Stat(folder)).Mode().Perm(); mode != 0o700 {
		t.Errorf("mode %o", mode)
	}
	if err := os.Chmod(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	_, listenErr := Listen(newEditor(t), nil)
	for _, err := range []error{listenErr, Attach(strings.NewReader(""), io.Discard)} {
		if err == nil || !strings.Contains(err.Error(), "only you can open") {
			t.Errorf("in an open folder: %v", err)
		}
	}
	t.Setenv("XDG_CACHE_HOME", filepath.Join(home, strings.Repeat("long", 30)))
	t.Setenv("XDG_RUNTIME_DIR", filepath.Join(home, "run"))
	listening(t)
	connect(t, attach).expect(makeLevel)
}
