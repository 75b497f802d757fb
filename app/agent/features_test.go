package agent

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/app/script"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
)

// features are scripts: what gets ready, and after a | what is timed. The ground is selected, and is w cells wide.
var features = [][2]string{
	{"Paint a stroke", `|SceneView.PaintStroke([(2, 2), (40, 30)])`},
	{"Rectangle, whole map", `|SceneView.PaintRect(0, 0, w, w)`},
	{"Ellipse, whole map", `|SceneView.PaintEllipse(0, 0, w, w)`},
	{"Fill a sparse layer", `SceneView.ShowLayer(Find("Layer 2"))|SceneView.PaintFill((0, 0))`},
	{"Random rectangle", `SceneView.Tiles = [1, 2, 3]; SceneView.BrushMode = "Random"|SceneView.PaintRect(0, 0, w, w)`},
	{"Undo a whole map", `SceneView.PaintRect(0, 0, w, w)|Editor.Undo()`},
	{"Select same tile", `|SceneView.SelectSame(5)`},
	{"Move all layers", `SceneView.AllLayers = True; SceneView.SelectAll()|SceneView.MoveCells(3, 3)`},
	{"Copy and paste a layer", `SceneView.SelectAll()|SceneView.CopyCells(); SceneView.PasteCells((1, 1))`},
	{"Replace a tile", `|Art.ReplaceTile(5, 6)`},
	{"Resize", `|Art.ResizeMap(w - 9, w - 9, "Right")`},
	{"Add a layer", `|Art.AddTilemapLayer()`},
	{"Add a rule", `r = Art.AddRulesLayer()|r.AddRule("A", Pattern = "? ? ? / ? 5 ? / ? ? ?", Tiles = 1)`},
	{"Bake", `level.AutoTiles = "0-15"|level.Bake()`},
	{"Griff: fill a tile", `g = Art.Griff()|g.Fill(0, 0)`},
	{"Duplicate the map", `|Editor.Duplicate()`},
	{"Duplicate all things", `Editor.Select(Find("Things"))|Editor.Duplicate()`},
	{"Set a field on all", `Editor.Selection = Find("Things").Children|Editor.SetForSelection("Sprite", "Order", 3)`},
	{"Find a path", `|level.FindPath((0, 0), (w - 1, w - 1), True)`},
	{"Play a second", `|Game.Start(); Game.Step(60)`},
	{"Rewind and stop", `Game.Start(); Game.Step(60)|Game.Rewind(30); Game.Stop()`},
	{"Hash", `|Game.Hash()`},
	{"Profile a frame", `|Profiler.Frame()`},
	{"Save", `|Editor.Save("copy.scene.json")`},
	{"Open", `|Editor.Open("test.scene.json")`},
}

// tidy leaves the scene and the brush as they were.
const tidy = `
Game.Stop()
Editor.GoToStep(0)
Editor.Select(Find("Level"))
SceneView.SelectNone()
SceneView.AllLayers, SceneView.BrushMode, SceneView.Tile = False, "Plain", 0
level = Find("Level").GetComponent("Tilemap")
w = level.Width
`

// BenchmarkEveryFeature prints each feature's time by script, by agent and on the command line. TILEWRIGHT_FEATURES picks some by name.
func BenchmarkEveryFeature(b *testing.B) {
	program, wanted := filepath.Join(b.TempDir(), "tilewright"), regexp.MustCompile(os.Getenv("TILEWRIGHT_FEATURES"))
	build := exec.Command("go", "build", "-o", program, "../cmd/tilewright")
	wt.OK(b, build.Run())
	row := func(name string, works ...func()) {
		fmt.Printf("%-24s", name)
		for _, work := range works {
			began := time.Now()
			work()
			fmt.Printf(" %9.2f ms", time.Since(began).Seconds()*1000)
		}
	}
	for _, size := range wt.Productions {
		b.Run(size.Name, func(b *testing.B) {
			dir := b.TempDir()
			ed := wt.Must(editor.New(dir))
			wt.OK(b, ed.Open(size.Save(b, dir)))
			a := connect(b, func(in io.ReadCloser, out io.Writer) error { return Serve(b.Context(), ed, in, out) })
			call := func(tool, args string) {
				if result := a.call(tool, args); result.IsError {
					b.Fatal(args, result.Content[0].(*mcp.TextContent).Text)
				}
			}
			session := script.NewSession(ed, "bench")
			byScript := func(source string) { wt.OK(b, session.Run(b.Context(), source)) }
			byAgent := func(source string) { call("script_run", fmt.Sprintf(`{"source": %s}`, wt.Must(json.Marshal(source)))) }
			for _, feature := range features {
				if ready, timed, _ := strings.Cut(feature[1], "|"); wanted.MatchString(feature[0]) {
					byScript(tidy + ready)
					row(feature[0], func() { byScript(timed) })
					byAgent(tidy + ready)
					row(" by script, and by agent", func() { byAgent(timed) })
					fmt.Println()
				}
			}
			byScript(tidy)
			for _, tool := range [][2]string{
				{"entity_list", `{}`}, {"entity_get", `{"entity": "Level"}`}, {"entity_create", `{"name": "New", "components": {"Sprite": {}}}`},
				{"entity_set", `{"entity": "New", "position": [1, 2]}`}, {"entity_delete", `{"entity": "New"}`}, {"describe", `{}`}, {"screenshot", `{}`},
			} {
				if wanted.MatchString(tool[0]) {
					row(tool[0], func() { call(tool[0], tool[1]) })
					fmt.Println()
				}
			}
			wt.Write(b, dir, "dab.star", `SceneView.PaintLine(0, 0, 9, 9); Editor.Save("dab.scene.json")`)
			for _, line := range []string{
				"check test.scene.json", "script dab.star test.scene.json", "convert test.scene.json out.tmx", "convert out.tmx out.tmj",
				fmt.Sprint("render test.scene.json -o out.png --scale ", 64/float64(size.Side)), "export test.scene.json -o game",
			} {
				command := exec.Command(program, strings.Fields(line)...)
				command.Dir = dir
				if wanted.MatchString(line) {
					row(line, func() {
						if output, err := command.CombinedOutput(); err != nil {
							b.Fatalf("%s: %s", line, output)
						}
					})
					fmt.Println()
				}
			}
			wt.RanOnce(b)
		})
	}
}
