package runtime_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"tilewright/app/examples"
	"tilewright/app/runtime"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/play"
)

// stepTime is rounded up, so that each frame of this length runs exactly one step.
const stepTime = time.Second/play.StepsPerSecond + 1

func anyButton(string) bool { return true }

func inMemory(t *testing.T, dir fs.FS) fstest.MapFS {
	files := fstest.MapFS{}
	wt.OK(t, fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Data: wt.Must(fs.ReadFile(dir, name))}
		}
		return err
	}))
	return files
}

func zipped(t *testing.T, files fs.FS) fs.FS {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	wt.OK(t, archive.AddFS(files))
	wt.OK(t, archive.Close())
	return wt.Must(zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len())))
}

func TestAGamePlaysFromAnyFSAsInTheEditor(t *testing.T) {
	const steps = 90
	for _, name := range []string{"meadow", "platformer"} {
		dir, example := t.TempDir(), wt.Must(examples.Named(name))
		wt.OK(t, example.Write(dir))
		ed := wt.Must(editor.New(dir))
		wt.OK(t, ed.Open(field.Path(example.SceneIn(dir))))
		wt.OK(t, ed.Game.Start())
		wt.OK(t, ed.Game.Hold("Right"))
		wt.OK(t, ed.Game.Step(steps))

		memory := inMemory(t, os.DirFS(dir))
		wt.OK(t, os.RemoveAll(dir))
		for _, files := range []fs.FS{memory, zipped(t, memory)} {
			game := wt.Must(runtime.Open(t.Context(), files, example.SceneIn("."), ""))
			wt.OK(t, game.StartOnce())
			var input runtime.Input
			input.Set("Right", true)
			for range steps {
				wt.OK(t, input.Advance(game.Game, stepTime, anyButton))
			}
			wt.Equal(t, game.Time.Steps(), steps)
			wt.Equal(t, game.Hash(), ed.Game.Hash())
		}
	}
}

func TestButtonsBecomeActions(t *testing.T) {
	game := wt.Must(runtime.Open(t.Context(), fstest.MapFS{
		"a.scene.json": {Data: []byte(`{"entities": [{"name": "A", "components": {"Script": {"File": "a.star"}}}]}`)},
		"a.star":       {Data: []byte("def Update(self): print(Input.Held('Right'))")},
	}, "a.scene.json", ""))
	var held string
	game.Log = &play.Log{Echo: func(line play.LogLine) { held = line.Text }}
	wt.OK(t, game.StartOnce())
	var input runtime.Input
	expect := func(err error, want string) {
		t.Helper()
		wt.OK(t, err)
		wt.Equal(t, held, want)
	}

	// A tap waits for a step, and counts in that step alone.
	input.Set("Right", true)
	input.Set("Right", false)
	expect(input.Advance(game.Game, 0, anyButton), "")
	expect(input.Advance(game.Game, stepTime, anyButton), "True")
	expect(input.Advance(game.Game, stepTime, anyButton), "False")

	input.Set("Right", true)
	expect(input.Advance(game.Game, stepTime, func(string) bool { return false }), "False")
	expect(input.Advance(game.Game, stepTime, anyButton), "True")
	expect(input.AdvanceUnfocused(game.Game, stepTime), "False")

	// What a script holds is left alone.
	wt.OK(t, game.Hold("Right"))
	expect(input.AdvanceUnfocused(game.Game, stepTime), "True")
}
