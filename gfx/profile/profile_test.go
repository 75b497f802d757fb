package profile_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/app/script"
	"tilewright/gfx"
	"tilewright/gfx/profile"
	"tilewright/world/editor"
)

func TestOverdrawEqualsCountingEachPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var measured profile.Overdraw
	for range 200 {
		list := gfx.List{Size: image.Pt(1+random.IntN(4), 1+random.IntN(30))}
		for range random.IntN(20) {
			x, y := random.Int32N(8)-4, random.Int32N(40)-5
			list.Quads = append(list.Quads, gfx.Quad{X0: x, Y0: y, X1: x + random.Int32N(9), Y1: y + random.Int32N(20)})
		}
		measured.Measure(&list)
		sum, most := 0, 0
		for i := range list.Size.X * list.Size.Y {
			at, count := image.Pt(i%list.Size.X, i/list.Size.X), 0
			for _, quad := range list.Quads {
				if at.In(quad.Box()) {
					count++
				}
			}
			sum, most = sum+count, max(most, count)
			if measured.Heat.Row(at.Y)[at.X] != profile.Scale[min(count, len(profile.Scale)-1)] {
				t.Fatalf("%v is drawn %d times, and has another colour", at, count)
			}
		}
		if mean := float64(sum) / float64(list.Size.X*list.Size.Y); measured.Mean != mean || measured.Most != most {
			t.Fatalf("got %v and %d, want %v and %d", measured.Mean, measured.Most, mean, most)
		}
	}
}

func TestEachBatchSaysWhyItIsApart(t *testing.T) {
	pages, atlas, second, large := &gfx.Texture{Pages: true}, &gfx.Texture{}, &gfx.Texture{}, &gfx.Texture{Single: true}
	for _, c := range []struct {
		a, b        gfx.Batch
		why, advice string
	}{
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: pages}, "a map after sprites", "between maps"},
		{gfx.Batch{Texture: pages}, gfx.Batch{Texture: atlas}, "sprites after a map", "between maps"},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: large}, "a large picture has its own texture", "1,024 pixels"},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: second}, "the last texture was full", "no longer fit"},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: atlas, Smooth: true}, "smoothed beside sharp", "smaller than it is"},
		{gfx.Batch{Texture: atlas}, gfx.Batch{Texture: pages, Multiply: true}, "light is multiplied in", "Light"},
	} {
		few, many := &gfx.List{Batches: []gfx.Batch{c.a, c.b}}, &gfx.List{Batches: slices.Repeat([]gfx.Batch{c.a, c.b}, 10)}
		if why := profile.Why(few, 1); why != c.why || profile.Advice(few) != "" {
			t.Errorf("got %q and %q, want %q and no advice", why, profile.Advice(few), c.why)
		}
		if advice := profile.Advice(many); !strings.HasPrefix(advice, "19 of 20") || !strings.Contains(advice, c.advice) {
			t.Errorf("%s: the advice is %q", c.why, advice)
		}
	}
}

func run(t *testing.T, dir, source string) error {
	t.Helper()
	ed, err := editor.New(dir)
	if err != nil {
		t.Fatal(err)
	}
	return script.NewSession(ed, "test").Run(t.Context(), source)
}

func TestFollowingTheAdviceCutsTheBatches(t *testing.T) {
	if err := run(t, t.TempDir(), `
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
	if err := run(t, dir, `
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
		if counts[e.Name]++; strings.HasSuffix(strings.ToLower(e.Name), "step") {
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
		if err := run(t, dir, source); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", source, err)
		}
	}
}
