package shell

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tilewright/app/settings"
	"tilewright/ui"
	"tilewright/world/progress"
)

type brokenPanel struct{}

func (brokenPanel) Draw(*ui.Context) { panic("broken panel") }

// crashIfChild is the other editor that crashed starts: it paints a cell and then fails. In any other process it does nothing.
func crashIfChild(t *testing.T) {
	how := os.Getenv("TILEWRIGHT_CRASH")
	if how == "" {
		return
	}
	u := user{t, os.Getenv("TILEWRIGHT_CRASH_IN")}
	t.Setenv("XDG_CONFIG_HOME", os.Getenv("TILEWRIGHT_CRASH_HOME"))
	running.Call(func() { running.Editor.JournalFolder, _ = settings.Journals() })
	u.open("level.scene.json")
	if strings.HasPrefix(how, "kill") {
		u.paintAndBeKilled(how)
	}
	u.clickAt(u.cell(1, 0), 1)
	running.Call(func() {
		if how == "panel" {
			running.docked[0].panel = brokenPanel{}
		}
	})
	if how == "worker" {
		go func() { panic("broken worker") }()
	}
	select {}
}

// crashed runs another editor on the user's level until it crashes, and gives what that printed.
func (u user) crashed(how string) string {
	other := exec.Command(os.Args[0], "-test.run=^TestAWorkersPanicIsOfferedBackOnOpening$", "-test.timeout=1m")
	other.Env = append(os.Environ(), "TMPDIR="+u.TempDir(), "TILEWRIGHT_CRASH="+how, "TILEWRIGHT_CRASH_IN="+u.dir, "TILEWRIGHT_CRASH_HOME="+os.Getenv("XDG_CONFIG_HOME"))
	output, _ := other.CombinedOutput()
	if !strings.Contains(string(output), "broken "+how) {
		u.Fatalf("the other editor said:\n%s", output)
	}
	return string(output)
}

func TestAWorkersPanicIsOfferedBackOnOpening(t *testing.T) {
	crashIfChild(t)
	u := painter(t)
	u.crashed("worker")
	running.Call(func() {
		running.Report(running.Editor.NewScene())
		running.open(u.path("level.scene.json"))
	})
	u.click("Recover")
	u.assertTiles("Level", ".0.... ...... ...... ......")
	assertEqual(u, "modified", true, running.Editor.Modified)
	if u.read("level.scene.json") != blankLevel {
		t.Error("recovering wrote the file")
	}
	u.keys("ctrl+s")
	if left, _ := filepath.Glob(filepath.Join(string(running.Editor.JournalFolder), "*.journal")); len(left) > 0 {
		t.Errorf("saving left %v", left)
	}
}

func TestAPanelsPanicIsOnTheStartScreen(t *testing.T) {
	u := painter(t)
	said := regexp.MustCompile(`your work is in (.*)`).FindStringSubmatch(u.crashed("panel"))
	if said == nil {
		t.Fatal("no copy was named")
	}
	if copied, _ := os.ReadFile(said[1]); !strings.Contains(string(copied), `".0...."`) {
		t.Errorf("the copy is %s", copied)
	}
	u.click("Help menu", "Start Screen", "Recover the changes", "Later", "Recover the changes", "Recover")
	u.assertTiles("Level", ".0.... ...... ...... ......")
}

func TestSlowWorkCanBeCancelled(t *testing.T) {
	u := painter(t)
	stopped := make(chan error, 1)
	running.Call(func() {
		running.tasks = append(running.tasks, task{title: "Saving", then: func(error) { t.Error("it carried on") }, work: func(ctx context.Context) (err error) {
			for ; err == nil; time.Sleep(time.Millisecond) {
				err = progress.Advance(ctx, 1)
			}
			stopped <- err
			return err
		}})
	})
	u.eventually("the work stop", func() bool { // The editor answers no calls meanwhile.
		u.must(exec.Command("xdotool", "sleep", "0.4", "key", "Escape", "sleep", "0.2").Run())
		return len(stopped) > 0
	})
	u.waitUntilIdle()
	assertEqual(u, "the Console", "Saving was cancelled", func() string { return running.Editor.Log.Lines[0].Text })
	running.Call(func() { running.Editor.Select(mapNamed("Level").Entity()) })
	u.clickAt(u.cell(0, 0), 1)
	u.assertTiles("Level", "0..... ...... ...... ......")
}
