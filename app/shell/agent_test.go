package shell

import (
	"io"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/app/agent"
)

func TestAnAttachedAgentsCallShowsAtOnceAndIsOneUndoStep(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF0000"], "Tiles": ["....", "...."]}}}]}`)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(agent.Attach(serverIn, serverOut)) }()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	u.must(err)
	defer func() { _ = session.Close() }()

	at := u.cell(2, 1)
	before := u.pixel(at)
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "script_run", Arguments: map[string]string{
		"source": "m = Find('Level').GetComponent('Tilemap')\nm.SetTile(0, 0, 0)\nm.SetTile(2, 1, 0)\nSpawn('Marker')",
	}})
	u.must(err)
	if result.IsError {
		t.Fatal(result.Content[0])
	}
	u.eventually("the painted tile", func() bool { return u.pixel(at) != before })
	u.assertTiles("Level", "0... ..0.")
	u.keys("ctrl+z")
	u.assertTiles("Level", ".... ....")
	assertEqual(u, "the entities", 1, running.Editor.Scene.Count)
	assertEqual(u, "modified", false, running.Editor.Modified)
}
