package script_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/app/script"
	"tilewright/world/editor"
)

func profiled(t *testing.T, dir, source string) error {
	t.Helper()
	ed, err := editor.New(dir)
	if err != nil {
		t.Fatal(err)
	}
	return script.NewSession(ed, "test").Run(t.Context(), source)
}

func TestFollowingTheAdviceCutsTheBatches(t *testing.T) {
	if err := profiled(t, t.TempDir(), `
sprites = []
for i in range(10):
    Spawn("Map %d" % i).AddComponent("Tilemap", Tiles=["0" * 10] * 10, Order=2 * i)
    sprites.append(Spawn("Dot %d" % i, at=(i, -1)).AddComponent("Sprite", Order=2 * i + 1))
frame = Profiler.Frame(320, 200)
if len(frame.Batches) != 20 or '"Dot 0" is before "Map 1"' not in frame.Advice or frame.Overdraw < 2:
    fail(frame)
for sprite in sprites:
    sprite.Order = 100
frame = Profiler.Frame(320, 200)
if [b.Why for b in frame.Batches] != ["first of the frame", "sprites after a map"] or frame.Advice:
    fail(frame)
`); err != nil {
		t.Fatal(err)
	}
}

func TestARecordingHasEveryStepAndSystem(t *testing.T) {
	dir := t.TempDir()
	if err := profiled(t, dir, `
for i in range(3):
    Spawn("Hero", at=(3 * i, 0)).AddComponent("TopDownMovement")
Game.Start()
Game.Hold("Right")
Profiler.Start()
Game.Step(30)
Game.Rewind(25)
Profiler.Save("a.json")
Game.Step(30)
Profiler.Save("a.pprof")
calls = {s.Name: s.Calls for s in Profiler.Systems()}
if calls["TopDownMovement"] != 3 or calls["Physics"] != 1:
    fail(calls)
`); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, "a.json"))
	var trace struct {
		TraceEvents []struct {
			Name, Ph string
			TS, Dur  float64
		}
	}
	if err := json.Unmarshal(text, &trace); err != nil {
		t.Fatal(err)
	}
	counts, end := map[string]int{}, 0.0
	for _, e := range trace.TraceEvents {
		counts[e.Name]++
		if strings.HasSuffix(strings.ToLower(e.Name), "step") {
			end = e.TS + e.Dur
		} else if e.Ph != "X" || e.TS+e.Dur > end+.01 {
			t.Fatalf("%v is not inside its step, which ends at %v", e, end)
		}
	}
	if counts["Step"] != 30 || counts["Replayed step"] > 5 || counts["Physics"] != 30+counts["Replayed step"] {
		t.Errorf("the trace has %v", counts)
	}
	packed, _ := os.ReadFile(filepath.Join(dir, "a.pprof"))
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if samples, _ := io.ReadAll(unpacked); !bytes.Contains(samples, []byte("nanoseconds")) {
		t.Error("the pprof file is no CPU profile")
	}
	for source, want := range map[string]string{`Profiler.Save("a.txt")`: "ends in .json", `Profiler.Frame(0, 1)`: "from 1 to 8192"} {
		if err := profiled(t, dir, source); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", source, err)
		}
	}
}

func TestScriptsAreListedByFileFunctionAndEntity(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"idle.star": "def Update(self):\n    pass\n",
		"busy.star": "def Update(self):\n    for i in range(200000 if self.Name == 'Busy 7' else 0):\n        pass\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := profiled(t, dir, `
for i in range(20):
    Spawn("Busy %d" % i).AddComponent("Script", File="busy.star")
Spawn("Idle").AddComponent("Script", File="idle.star")
Game.Start()
Profiler.Start()
Game.Step(30)
Profiler.Stop()
found = sorted([(s.File[-9:], s.Function, s.Calls, len(s.Entities)) for s in Profiler.Scripts()])
if found != [("busy.star", "Update", 20, 5), ("idle.star", "Update", 1, 1)]:
    fail(found)
if "Busy 7" not in [e.Name for s in Profiler.Scripts() for e in s.Entities]:
    fail(Profiler.Scripts())
`); err != nil {
		t.Fatal(err)
	}
}
