//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	wt "tilewright/world/editor/worldtest"
)

func TestAnInterruptLeavesNothingHalfWritten(t *testing.T) {
	dir := t.TempDir()
	row := `"` + strings.Repeat("01", 500) + `"`
	in := wt.Write(t, dir, "big.scene.json", `{"entities": [{"name": "L", "components": {"Tilemap": {"Tiles": [`+strings.Repeat(row+",", 999)+row+`]}}}]}`)
	out := wt.Write(t, dir, "out.png", "old")
	var said strings.Builder
	render := exec.Command("tilewright", "render", string(in), "-o", string(out))
	render.Stderr = &said
	wt.OK(t, render.Start())
	for deadline := time.Now().Add(20 * time.Second); len(wt.Must(filepath.Glob(filepath.Join(dir, ".tilewright-*")))) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never began to write")
		}
	}
	time.Sleep(500 * time.Millisecond) // By now a terminal would show progress.
	wt.OK(t, render.Process.Signal(os.Interrupt))
	wt.Fails(t, render.Wait(), "exit status 130")
	wt.Equal(t, said.String(), "tilewright: interrupted\n")
	wt.Equal(t, string(wt.Must(os.ReadFile(string(out)))), "old")
	wt.Equal(t, len(wt.Must(os.ReadDir(dir))), 2)
}

func TestAScriptTellsOfATilesetThatCannotBeRead(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "a.png", 8, 8)
	wt.Write(t, dir, "a.tileset.json", `{"columns": two}`)
	scene := wt.Write(t, dir, "a.scene.json", `{"entities": [{"name": "L", "components": {"Tilemap": {"Image": "a.png"}}}]}`)
	var out, errs strings.Builder
	wt.Equal(t, Main([]string{"script", string(wt.Write(t, dir, "a.star", "print(1)")), string(scene)}, &out, &errs), exitOK)
	if !strings.Contains(errs.String(), "a.tileset.json:1:") {
		t.Errorf("it said %q", errs.String())
	}
}
