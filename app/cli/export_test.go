//go:build cgo && linux

package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"tilewright/app/export/exporttest"
	"tilewright/app/window/xvfb"
	"tilewright/world/editor/worldtest"
)

func TestAnExportedGameRunsAloneInAnEmptyFolder(t *testing.T) {
	exporttest.UseRuntimes(t)
	source, empty, temporary := t.TempDir(), t.TempDir(), t.TempDir()
	worldtest.Image(t, source, "coin.png", 8, 8)
	worldtest.Write(t, source, "coin.prefab.json", `{"name": "Coin", "components": {"Sprite": {"Image": "coin.png"}}}`)
	worldtest.Write(t, source, "quest.scene.json", `{"entities": [{"name": "A", "components": {"Script": {"File": "a.star"}}}]}`)
	worldtest.Write(t, source, "a.star", "def Update(self):\n  if Find('Coin'): fail('over')\n  print(Instantiate('coin.prefab.json').GetComponent('Sprite').Image)")
	game := filepath.Join(empty, "game")
	if printed, code := printedBy("export", source, "-o", game); code != exitOK || !strings.Contains(printed, "kB  coin.png\n") {
		t.Fatalf("export gave %d: %s", code, printed)
	}
	worldtest.OK(t, os.RemoveAll(source))
	t.Setenv("DISPLAY", "") // So that it is put back.
	stop, err := xvfb.Start()
	worldtest.OK(t, err)
	defer stop()
	for _, c := range []struct {
		args, env, want string
		code            int
	}{
		{"--size 320x200", "", "coin.png\na.star:2:24: fail: over (on A)\n", exitFailure},
		{"--version", "", "quest, made with Tilewright", exitOK},
		{"--join localhost:1", "", "game: --join needs --code", exitUsage},
		{"--notices", "", "Tilewright, and each game exported from it", exitOK},
		{"--help", "", "Usage: game [flags]", exitOK},
		{"--host localhost:99999 --delay 1", "", `"localhost:99999" is not an address`, exitFailure},
		{"--host --delay 999", "", "game: the delay is from 0", exitUsage},
		{"edit", "", "game: unexpected argument edit", exitUsage},
		{"", "MESA_GL_VERSION_OVERRIDE=3.3", "tilewright: needs OpenGL 4.1", exitFailure},
		{"", "DISPLAY=", "tilewright: there is no display", exitFailure},
	} {
		run := exec.CommandContext(t.Context(), game, strings.Fields(c.args)...)
		run.Dir, run.Env = empty, append([]string{"DISPLAY=" + os.Getenv("DISPLAY"), "TMPDIR=" + temporary, "HOME=" + t.TempDir()}, strings.Fields(c.env)...)
		printed, _ := run.CombinedOutput()
		if !strings.HasPrefix(string(printed), c.want) || run.ProcessState.ExitCode() != c.code || c.env != "" && strings.Count(string(printed), "\n") != 1 {
			t.Errorf("%s game %s gave %d and %q, want %d and %q", c.env, c.args, run.ProcessState.ExitCode(), printed, c.code, c.want)
		}
	}
	for _, env := range []string{"", "MESA_GL_VERSION_OVERRIDE=3.3"} { // Started from an icon, it has nowhere to print.
		run := exec.CommandContext(t.Context(), game)
		run.Env = append([]string{"DISPLAY=" + os.Getenv("DISPLAY"), "HOME=" + t.TempDir(), "JOURNAL_STREAM=1:2"}, strings.Fields(env)...)
		worldtest.OK(t, run.Start())
		dismissAlert(t, "quest")
		worldtest.Fails(t, run.Wait(), "exit status 1")
	}
	worldtest.Equal(t, len(worldtest.Must(os.ReadDir(temporary))), 0)
	worldtest.Equal(t, len(worldtest.Must(os.ReadDir(empty))), 1)

	scene := string(worldtest.Write(t, t.TempDir(), "a.scene.json", `{"entities": []}`))
	for args, want := range map[string]string{
		"-o " + game:                        "Exported game: 2 files",
		"-o " + scene:                       "is there already and is not an exported game",
		"-o other.exe --target linux":       "is for the target windows, not linux",
		"-o " + empty:                       "is a folder",
		"-o other --runtime " + game:        "is an exported game",
		"-o other --runtime " + scene:       "is not a build of Tilewright",
		"-o other --runtime " + empty + "x": "no such file",
	} {
		if printed, _ := printedBy(append([]string{"export", scene}, strings.Fields(args)...)...); !strings.Contains(printed, want) {
			t.Errorf("export %s printed %q, want %q", args, printed, want)
		}
	}
}

// xdotool runs that program, and returns the last word that it printed.
func xdotool(t *testing.T, args ...string) string {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	printed, err := exec.CommandContext(ctx, "xdotool", args...).Output()
	if err != nil {
		t.Fatalf("xdotool %v: %v", args, err)
	}
	words := append([]string{""}, strings.Fields(string(printed))...)
	return words[len(words)-1]
}

func dismissAlert(t *testing.T, title string) {
	t.Helper()
	xdotool(t, "mousemove", "--window", xdotool(t, "search", "--sync", "--onlyvisible", "--name", "^"+title+" cannot go on$"), "20", "20", "key", "Return")
}

func TestAGameHasItsTitleAndSizeAndFillsTheScreen(t *testing.T) {
	exporttest.UseRuntimes(t)
	source, game := t.TempDir(), filepath.Join(t.TempDir(), "game")
	worldtest.Write(t, source, "tilewright.project.json", `{"export": {"title": "Moon Quest", "windowSize": "320x200"}}`)
	worldtest.Write(t, source, "a.scene.json", `{"entities": []}`)
	if printed, code := printedBy("export", source, "-o", game); code != exitOK {
		t.Fatal(printed)
	}
	t.Setenv("DISPLAY", "") // So that it is put back.
	stop, err := xvfb.Start()
	worldtest.OK(t, err)
	defer stop()
	run, printed := exec.Command(game), new(strings.Builder)
	run.Env, run.Stdout = append(os.Environ(), "SDL_GAMECONTROLLERCONFIG=# Mine\n"+strings.Repeat("0", 32)+",Good,a:b0,\nbad line"), printed
	worldtest.OK(t, run.Start())
	end := sync.OnceFunc(func() { _, _ = run.Process.Kill(), run.Wait() })
	defer end()
	window := xdotool(t, "search", "--sync", "--onlyvisible", "--name", "^Moon Quest$")
	worldtest.Equal(t, xdotool(t, "getwindowgeometry", window), "320x200")
	for _, c := range [][2]string{{"F11", "1400x900"}, {"alt+Return", "320x200"}} {
		// A key that comes before the game listens is lost, so it is sent until it has an effect.
		for tries := 0; xdotool(t, "getwindowgeometry", window) != c[1]; tries++ {
			if tries == 1200 {
				t.Fatalf("%s did not make the window %s", c[0], c[1])
			}
			if tries%100 == 10 {
				xdotool(t, "mousemove", "--window", window, "20", "20", "key", c[0])
			}
			time.Sleep(50 * time.Millisecond)
		}
	}
	end()
	worldtest.Equal(t, strings.HasPrefix(printed.String(), "SDL_GAMECONTROLLERCONFIG:3: not a gamepad mapping"), true)
}
