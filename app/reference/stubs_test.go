package reference

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	_ "tilewright/app/script" // It offers the globals of editor scripts.
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/scripting"
)

// These tests put the stubs to Pyright, which is what completes Python in VS Code and in most other editors.

// pyright returns a command for one of Pyright's programs, in a new project folder that has the stubs.
func pyright(t *testing.T, program string, args ...string) *exec.Cmd {
	path := wt.Must(filepath.Abs(filepath.Join("testdata", "node_modules", "pyright", program)))
	if _, err := os.Stat(path); err != nil {
		install := exec.CommandContext(t.Context(), "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		install.Dir = "testdata"
		if output, err := install.CombinedOutput(); err != nil {
			t.Fatalf("npm: %v\n%s", err, output)
		}
	}
	command := exec.CommandContext(t.Context(), "node", append([]string{path}, args...)...)
	command.Dir = t.TempDir()
	wt.Write(t, command.Dir, "__builtins__.pyi", Stubs())
	return command
}

func TestTheStubsAndTheTemplateAreSoundPython(t *testing.T) {
	command := pyright(t, "index.js", ".")
	wt.Write(t, command.Dir, "template.py", scripting.Template)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output[:min(len(output), 4000)])
	}
}

// languageServer speaks the Language Server Protocol to a program.
type languageServer struct {
	*testing.T
	to     io.Writer
	from   *textproto.Reader
	lastID int
}

func (s *languageServer) send(members string) {
	message := `{"jsonrpc": "2.0", ` + members + "}"
	wt.Must(fmt.Fprintf(s.to, "Content-Length: %d\r\n\r\n%s", len(message), message))
}

// ask sends a request, and returns the labels of the items in its result.
func (s *languageServer) ask(method, params string) (labels []string) {
	s.lastID++
	s.send(fmt.Sprintf(`"id": %d, "method": %q, "params": %s`, s.lastID, method, params))
	for {
		body := make([]byte, wt.Must(strconv.Atoi(wt.Must(s.from.ReadMIMEHeader()).Get("Content-Length"))))
		wt.Must(io.ReadFull(s.from.R, body))
		var reply struct {
			ID     int
			Method string
			Error  struct{ Message string }
			Result struct{ Items []struct{ Label string } }
		}
		wt.OK(s, json.Unmarshal(body, &reply))
		if reply.ID == s.lastID && reply.Method == "" {
			wt.Equal(s, reply.Error.Message, "")
			for _, item := range reply.Result.Items {
				labels = append(labels, item.Label)
			}
			return labels
		}
	}
}

func TestTheStubsComplete(t *testing.T) {
	command := pyright(t, "langserver.index.js", "--stdio")
	server := languageServer{T: t, to: wt.Must(command.StdinPipe()), from: textproto.NewReader(bufio.NewReader(wt.Must(command.StdoutPipe())))}
	wt.OK(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // The test's context has killed it.
	folder := (&url.URL{Scheme: "file", Path: command.Dir}).String()
	server.ask("initialize", fmt.Sprintf(`{"rootUri": %q, "workspaceFolders": [{"uri": %[1]q, "name": "game"}], "capabilities": {}}`, folder))
	server.send(`"method": "initialized", "params": {}`)
	for i, test := range []struct{ typed, want, unwanted string }{
		{`Insta`, "Instantiate", ""},
		{`self.`, "Position", "Solid"},
		{`self.State.`, "setdefault", "Position"},
		{`self.GetComponent("`, `"Health"`, ""},
		{`self.GetComponent("Tilemap").`, "SetTile", "FlipX"},
		{`FindAll("Sprite")[0].`, "FlipX", "SetTile"},
		{`Find("A").Children[0].AddComponent("Tilemap", Sol`, "Solid=", ""},
		{`Find("A").GetComponent("Counter").Changed.`, "Add", ""},
		{`Input.`, "Held", "Delta"},
		{`Game.Scene.`, "endswith", "Loader"},
		{`TileTurn.`, "Turn90", ""},
		{`Editor.`, "NewScript", ""},
	} {
		file, line := fmt.Sprint(folder, "/foes/", i, scripting.Extension), "    "+test.typed
		server.send(fmt.Sprintf(`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": %q, "languageId": "python", "version": 1, "text": %q}}`, file, scripting.Template+line))
		got := server.ask("textDocument/completion", fmt.Sprintf(`{"textDocument": {"uri": %q}, "position": {"line": %d, "character": %d}}`, file, strings.Count(scripting.Template, "\n"), len(line)))
		if !slices.Contains(got, test.want) || slices.Contains(got, test.unwanted) {
			t.Errorf("%s offers %.300s; want %s, and not %q", test.typed, fmt.Sprint(got), test.want, test.unwanted)
		}
	}
}
