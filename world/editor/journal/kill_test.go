//go:build unix

package journal_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/tile"
)

func TestMain(m *testing.M) {
	switch os.Getenv("TILEWRIGHT_CHILD") {
	case "paint":
		paintForever(os.Args[1], journal.Folder(os.Args[2]))
	case "fill the disk":
		saveToAFullDisk(os.Args[1])
	default:
		os.Exit(m.Run())
	}
}

func child(job string, args ...string) *exec.Cmd {
	command := exec.Command(os.Args[0], args...)
	command.Env, command.Stderr = append(os.Environ(), "TILEWRIGHT_CHILD="+job), os.Stderr
	return command
}

func must(err error) { wt.Must(0, err) }

const side = 96

// stroke is the nth box painted, and its tile.
func stroke(n int) (image.Rectangle, int) {
	r := rand.New(rand.NewPCG(uint64(n), 0))
	return image.Rect(r.IntN(side), r.IntN(side), r.IntN(side), r.IntN(side)), r.IntN(8)
}

// strokesIn is how many strokes a scene says that it has.
func strokesIn(ed *editor.Editor) int { return ed.Scene.Find("Count").Position().X.Floor() }

// resume opens a file as a user would who takes any work that is offered.
func resume(path string, folder journal.Folder) *editor.Editor {
	ed := wt.Must(editor.New("."))
	must(ed.Open(field.Path(path)))
	if left := folder.Recoverable(); len(left) > 0 {
		must(ed.Show(wt.Must(editor.Recover(context.Background(), left[0]))))
	}
	return ed
}

func paintForever(path string, folder journal.Folder) {
	ed := wt.Must(editor.New("."))
	ed.JournalFolder = folder
	ed.StartJournal()
	must(ed.Open(field.Path(path)))
	fmt.Println("ready", 0)
	if left := folder.Recoverable(); len(left) > 0 {
		must(ed.Show(wt.Must(editor.Recover(context.Background(), left[0]))))
	}
	for n := strokesIn(ed) + 1; ; n++ {
		box, number := stroke(n)
		must(ed.Tilemap().FillRect(box.Min.X, box.Min.Y, box.Dx(), box.Dy(), number, 0))
		ed.Scene.Find("Count").SetPosition(fixed.V(float64(n), 0))
		keep(ed)
		fmt.Println("finished", n)
		if n%7 == 0 {
			must(ed.Overwrite(""))
			fmt.Println("saved", n)
		}
	}
}

// killSoon lets a painter run for a moment after it has said a word, and notes the last of each thing that it said.
func killSoon(t *testing.T, painter *exec.Cmd, word string, wait time.Duration, said map[string]int) {
	lines := bufio.NewScanner(wt.Must(painter.StdoutPipe()))
	wt.OK(t, painter.Start())
	for lines.Scan() {
		var what string
		var n int
		wt.Must(fmt.Sscan(lines.Text(), &what, &n))
		said[what] = n
		if what == word {
			time.AfterFunc(wait, func() { _ = painter.Process.Kill() })
		}
	}
	wt.Fails(t, painter.Wait(), "killed")
}

func wantStrokes(t *testing.T, ed *editor.Editor, atLeast int) {
	t.Helper()
	count := strokesIn(ed)
	if count < atLeast {
		t.Fatalf("there are %d strokes of %d", count, atLeast)
	}
	for y := range side {
		for x := range side {
			if at, want := image.Pt(x, y), painted(image.Pt(x, y), count); ed.Tilemap().GetTile(at) != want {
				t.Fatalf("after %d strokes cell %v is %d, want %d", count, at, ed.Tilemap().GetTile(at), want)
			}
		}
	}
}

type paintedBox struct {
	box    image.Rectangle
	number int
}

var strokes []paintedBox

// painted is the oracle: the last stroke over a cell.
func painted(at image.Point, count int) int {
	for len(strokes) <= count {
		box, number := stroke(len(strokes))
		strokes = append(strokes, paintedBox{box, number})
	}
	for n := count; n > 0; n-- {
		if at.In(strokes[n].box) {
			return strokes[n].number
		}
	}
	return tile.None
}

func blank(t *testing.T, name string) string {
	row := `"` + strings.Repeat(".", side) + `"`
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": [`+strings.Repeat(row+",", side-1)+row+`]}}}, {"name": "Count"}`)
	wt.OK(t, ed.Save(field.Path(filepath.Join(t.TempDir(), name))))
	return ed.Path()
}

func draftsBeside(path string) []string {
	return wt.Must(filepath.Glob(filepath.Join(filepath.Dir(path), ".tilewright-*")))
}

func TestTwoHundredKillsLoseNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(200, 0))
	for _, name := range []string{"map.scene.json", "map.tmx"} {
		path, folder, said := blank(t, name), journal.Folder(t.TempDir()), map[string]int{}
		var recoverable, midSave int
		for round := range 100 {
			word := "ready"
			if round%10 == 0 { // So that some saves end, however slow the machine is.
				word = "saved"
			}
			killSoon(t, child("paint", path, string(folder)), word, time.Duration(r.IntN(20_000))*time.Microsecond, said)
			wantStrokes(t, resume(path, ""), said["saved"])
			recoverable += len(folder.Recoverable())
			copied := filepath.Join(t.TempDir(), "copy") // Recovering takes a journal over, and the next painter needs it.
			wt.OK(t, os.CopyFS(copied, os.DirFS(string(folder))))
			ed := resume(path, journal.Folder(copied))
			wantStrokes(t, ed, said["finished"])
			ed.CloseJournal()
			midSave += len(draftsBeside(path))
			disk.CleanUp(filepath.Dir(path))
			wt.Equal(t, draftsBeside(path), nil)
		}
		t.Logf("%s: %d strokes; %d kills left a journal, and %d came in the middle of a save", name, said["finished"], recoverable, midSave)
		if said["saved"] == 0 || recoverable == 0 {
			t.Error("the kills came too soon to show anything")
		}
	}
}

func saveToAFullDisk(path string) {
	ed := resume(path, "")
	must(ed.Tilemap().FillRect(0, 0, side, side, 1, 0))
	signal.Ignore(syscall.SIGXFSZ)
	var limit syscall.Rlimit
	must(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2000, Max: limit.Max}))
	fmt.Println(errors.Is(ed.Save(""), syscall.EFBIG), ed.Modified())
	must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(ed.Save(field.Path(filepath.Join(filepath.Dir(path), "later.scene.json"))))
}

func TestAFullDiskLeavesTheOldFileAndTheWork(t *testing.T) {
	for _, name := range []string{"map.scene.json", "map.tmx", "map.tmj"} {
		path := blank(t, name)
		before := disk.ChecksumOf(path)
		wt.Equal(t, string(wt.Must(child("fill the disk", path).Output())), "true true\n")
		wt.Equal(t, disk.ChecksumOf(path), before)
		wt.Equal(t, draftsBeside(path), nil)
		wt.Equal(t, resume(filepath.Join(filepath.Dir(path), "later.scene.json"), "").Tilemap().GetTile(image.Pt(9, 9)), 1)
	}
}

func TestAReadOnlyFolderLeavesTheOldFileAndTheWork(t *testing.T) {
	ed := resume(blank(t, "map.scene.json"), "")
	before := disk.ChecksumOf(ed.Path())
	wt.Must(ed.Scene.Spawn("New", nil))
	wt.OK(t, os.Chmod(ed.Scene.Dir, 0o555))
	var err error
	wt.AsOrdinaryUser(t, ed.Scene.Dir, func() { err = ed.Save("") })
	wt.OK(t, os.Chmod(ed.Scene.Dir, 0o700))
	wt.Fails(t, err, "map.scene.json: permission denied")
	wt.Equal(t, []bool{disk.ChecksumOf(ed.Path()) == before, ed.Modified()}, []bool{true, true})
}
