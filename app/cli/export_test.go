//go:build cgo && linux

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/app/window/xvfb"
	"tilewright/world/editor/worldtest"
)

func TestAnExportedGameRunsAloneInAnEmptyFolder(t *testing.T) {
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
	worldtest.Equal(t, len(worldtest.Must(os.ReadDir(temporary))), 0)
	worldtest.Equal(t, len(worldtest.Must(os.ReadDir(empty))), 1)

	scene := string(worldtest.Write(t, t.TempDir(), "a.scene.json", `{"entities": []}`))
	for args, want := range map[string]string{
		"-o " + game:                        "Exported game: 2 files",
		"-o " + scene:                       "is there already and is not an exported game",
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
