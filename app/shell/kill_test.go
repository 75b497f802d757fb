package shell

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// paintAndBeKilled is crashIfChild on a large map. It is killed as soon as the window shows the cell that it has painted.
func (u user) paintAndBeKilled(how string) {
	running.Call(func() {
		v := running.Editor.SceneView
		v.View = view.Centered(mapNamed("Level").CellCenter(image.Pt(1, 0)), 40, v.View.Size)
		running.Report(v.SetTile(9))
	})
	switch how {
	case "kill after saving":
		u.clickAt(u.cell(2, 0), 1)
		u.keys("ctrl+s")
	case "kill during play":
		u.keys("F5")
		running.Call(func() { running.view.ShowGame = false })
	}
	u.hold(1, u.cell(1, 0))
	u.must(exec.Command("xdotool", "mouseup", "1").Run())
	for {
		running.Call(func() {
			if !imgui.IsAnyMouseDown() && mapNamed("Level").GetTile(image.Pt(1, 0)) == 9 {
				fmt.Println("broken", how)
				_ = wt.Must(os.FindProcess(os.Getpid())).Kill()
			}
		})
	}
}

func TestAKillLosesNoStrokeOnALargeMap(t *testing.T) {
	const side = 3000
	r, rows := rand.New(rand.NewPCG(1, 1)), make([]string, side)
	for y := range rows {
		row := make([]byte, side)
		for x := range row {
			row[x] = byte('0' + r.IntN(8))
		}
		rows[y] = string(row)
	}
	level := `{"entities": [{"name": "Level", "components": {"Tilemap": {"Tiles": ["` + strings.Join(rows, `","`) + `"]}}}]}`
	for _, how := range []string{"kill after opening", "kill after saving", "kill during play"} {
		u := user{t, t.TempDir()}
		u.write("level.scene.json", level)
		u.crashed(how)
		left := inEditor(running.Editor.JournalFolder.Recoverable)
		if len(left) == 0 || !left[0].Of(u.path("level.scene.json")) || left[0].Changed() {
			t.Fatalf("a %s left %v", how, left)
		}
		back := wt.Must(editor.New("."))
		u.must(back.Show(wt.Must(editor.Recover(context.Background(), left[0]))))
		back.CloseJournal()
		expected := slices.Clone(rows)
		expected[0] = rows[0][:1] + "9" + rows[0][2:]
		if how == "kill after saving" {
			expected[0] = rows[0][:1] + "99" + rows[0][3:]
		}
		if got := wt.On[*tilemap.Tilemap](back, "Level").Tiles(); !slices.Equal(got, expected) {
			t.Errorf("after a %s the map starts %.8s, and should %.8s", how, got[0], expected[0])
		}
	}
}
