package engines

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tilewright/app/examples"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// These clients are Debian's, and build.sh installs them.

func TestClientsFindWhatTheExamplesHold(t *testing.T) {
	dir := t.TempDir()
	var names, facts []string
	for _, example := range examples.All {
		names = append(names, example.Name)
		facts = append(facts, exportExample(t, example, filepath.Join(dir, example.Name))...)
	}
	slices.Sort(facts)
	t.Run("Tiled", func(t *testing.T) {
		for _, name := range names {
			assertTiledExportsTheSame(t, filepath.Join(dir, name, name+".tmx"), filepath.Join(dir, name, name+".lua"))
		}
	})
	t.Run("LÖVE", func(t *testing.T) {
		args := []string{filepath.Join("testdata", "love")}
		for _, name := range names {
			args = append(args, filepath.Join(dir, name, name+".lua"))
		}
		wt.Equal(t, sortedLines(run(t, "love", args...)), facts)
	})
	t.Run("Phaser", func(t *testing.T) { wt.Equal(t, sortedLines(runPhaser(t, dir, names)), facts) })
}

func TestLuaIsTiledsOwnForAllThatAMapCanHold(t *testing.T) {
	ed, dir := openEverything(t)
	for _, options := range [][]string{nil, {"--embed-tilesets"}} {
		wt.OK(t, ed.ExportMap(field.Path(filepath.Join(dir, "ours.lua")), options != nil))
		assertTiledExportsTheSame(t, ed.Path(), filepath.Join(dir, "ours.lua"), options...)
	}
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	command, home := exec.CommandContext(t.Context(), program, args...), t.TempDir()
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home)
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return string(output)
}

func sortedLines(text string) []string {
	return slices.Sorted(strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n"))
}

func assertTiledExportsTheSame(t *testing.T, tmx, ours string, options ...string) {
	t.Helper()
	theirs := filepath.Join(filepath.Dir(ours), "theirs.lua")
	run(t, "tiled", append(options, "--export-map", "lua", tmx, theirs)...)
	if differences := run(t, "luajit", filepath.Join("testdata", "compare.lua"), ours, theirs); differences != "" {
		t.Errorf("%s %v differs from Tiled's export:\n%s", ours, options, differences)
	}
}

// runPhaser serves the maps in a folder on the loopback address, and returns what the page reports.
func runPhaser(t *testing.T, dir string, names []string) string {
	if _, err := os.Stat(filepath.Join("testdata", "node_modules", "phaser")); err != nil {
		install := exec.CommandContext(t.Context(), "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		install.Dir = "testdata"
		if output, err := install.CombinedOutput(); err != nil {
			t.Fatalf("npm: %v\n%s", err, output)
		}
	}
	reports, routes := make(chan []byte, 8), http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir("testdata")))
	routes.Handle("/maps/", http.StripPrefix("/maps", http.FileServer(http.Dir(dir))))
	routes.HandleFunc("POST /facts", func(_ http.ResponseWriter, r *http.Request) { reports <- wt.Must(io.ReadAll(r.Body)) })
	server := httptest.NewServer(routes)
	defer server.Close()

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 { // Chromium will not start as root with its sandbox.
		args = append(args, "--no-sandbox")
	}
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	browser := exec.CommandContext(ctx, "chromium", append(args, server.URL+"/phaser.html?map="+strings.Join(names, "&map="))...)
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	browser.Cancel = func() error { return syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) }
	var failure error
	ended := make(chan struct{})
	go func() {
		failure = browser.Run()
		close(ended)
	}()
	select {
	case report := <-reports:
		stop()
		<-ended
		return string(report)
	case <-ended:
		stop()
		t.Fatalf("chromium ended before the page reported: %v", failure)
		return ""
	}
}

// exportExample writes an example as TMX, TMJ and Lua, with one more object. It returns the facts that a client must
// find.
func exportExample(t *testing.T, example examples.Example, dir string) []string {
	wt.OK(t, example.Write(dir))
	ed := wt.Must(editor.New(dir))
	wt.OK(t, ed.Open(field.Path(example.SceneIn(dir))))
	sign := wt.Must(ed.Scene.Spawn("Sign", nil))
	wt.Must(sign.AddComponent("MapObject", wt.JSON(`{"Class": "Note"}`)))
	wt.Must(sign.AddComponent("Properties", wt.JSON(`{"Rows": ["words: string = Café \"]]\" 100%", "reward: int = 7", "read: bool = true"]}`)))
	stem := filepath.Join(dir, example.Name)
	wt.OK(t, ed.ExportMap(field.Path(stem+".lua"), true))
	wt.OK(t, ed.ExportMap(field.Path(stem+".phaser.json"), false))
	wt.OK(t, ed.Save(field.Path(stem+".tmx")))
	wt.OK(t, ed.Save(field.Path(stem+".tmj")))

	var saved jsonLayer
	wt.OK(t, json.Unmarshal(wt.Must(os.ReadFile(stem+".tmj")), &saved))
	r := factReader{t: t, ed: ed, name: example.Name}
	for _, set := range saved.Tilesets {
		if set.ImageWidth > 0 {
			r.add("tileset", set.FirstGID, set.ImageWidth, set.ImageHeight)
		}
	}
	r.addLayers(saved.Layers, "", 0, 0)
	all := strings.Join(r.facts, "\n") + "\n"
	for _, want := range []string{"\tSign\tNote\t", "\twords\tCafé \"]]\" 100%\n", "\treward\t7\n", "\tread\ttrue\n"} {
		if !strings.Contains(all, want) {
			t.Errorf("%s: the saved map lacks %q", example.Name, want)
		}
	}
	if r.checkedLayers == 0 {
		t.Errorf("%s: the saved map has none of the scene's layers", example.Name)
	}
	return r.facts
}

// jsonLayer is a map, a layer or an object in a TMJ file.
type jsonLayer struct {
	Name, Type             string
	ID, GID                uint32
	X, Y, OffsetX, OffsetY float64
	Data                   []uint32
	Layers, Objects        []jsonLayer
	Tilesets               []struct{ FirstGID, ImageWidth, ImageHeight int }
	Properties             []struct {
		Name, Type string
		Value      any
	}
}

const flipBits = 0xF << 28

type factReader struct {
	t             *testing.T
	ed            *editor.Editor
	name          string
	facts         []string
	checkedLayers int
}

func (r *factReader) add(words ...any) {
	fact := r.name
	for _, word := range words {
		fact += fmt.Sprint("\t", word)
	}
	r.facts = append(r.facts, fact)
}

func (r *factReader) addProperties(owner any, of jsonLayer) {
	for _, p := range of.Properties {
		if p.Name != "tilewright" && !slices.Contains([]string{"object", "class", "list"}, p.Type) {
			r.add("property", owner, p.Name, p.Value)
		}
	}
}

func (r *factReader) addLayers(layers []jsonLayer, prefix string, x, y float64) {
	for _, layer := range layers {
		name, left, top := prefix+layer.Name, x+layer.OffsetX, y+layer.OffsetY
		r.addLayers(layer.Layers, name+"/", left, top)
		for _, object := range layer.Objects {
			r.add("object", object.ID, object.Name, object.Type, int(math.Floor(left+object.X+.25)), int(math.Floor(top+object.Y+.25)), object.GID&^flipBits)
			r.addProperties(object.ID, object)
		}
		if layer.Type != "tilelayer" {
			continue
		}
		cells := make([]string, len(layer.Data))
		for i, gid := range layer.Data {
			cells[i] = fmt.Sprint(gid&^flipBits, map[bool]string{true: "turned"}[gid&flipBits != 0])
		}
		r.add("cells", name, strings.Join(cells, " "))
		r.addProperties(name, layer)
		r.checkAgainstScene(layer)
	}
}

// checkAgainstScene makes sure that a layer has a tile in just the cells where the scene's layer of that name has one.
func (r *factReader) checkAgainstScene(layer jsonLayer) {
	for _, m := range scene.All[*tilemap.Tilemap](r.ed.Scene) {
		if m.Entity().Name() != layer.Name || len(layer.Data) != m.Width()*m.Height() {
			continue
		}
		r.checkedLayers++
		for cell := range tile.Each(tile.Box(m.Cells().Bounds())) {
			if gid := layer.Data[cell.Y*m.Width()+cell.X]; (gid == 0) != (m.GetTile(cell) == tile.None) {
				r.t.Fatalf("%s: %s has gid %d for tile %d at %v", r.name, layer.Name, gid, m.GetTile(cell), cell)
			}
		}
	}
}
