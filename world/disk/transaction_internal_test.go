package disk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// tree is the text of each file under a folder, hidden ones too.
type tree map[string]string

// The save that these tests make replaces, adds and removes files, in three folders.
var (
	oldTree   = tree{"maps/scene.json": "old scene", "art/sheet.png": "old sheet", "art/sheet.json": "old cut", "project.json": "old project"}
	newTree   = tree{"maps/scene.json": "new scene", "art/sheet.png": "new sheet", "art/more.png": "more", "project.json": "new project"}
	saveOrder = []string{"maps/scene.json", "art/more.png", "art/sheet.json", "art/sheet.png", "project.json"}
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) write(t *testing.T, dir string) string {
	for name, text := range files {
		path := filepath.Join(dir, name)
		ok(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
	}
	return dir
}

func readTree(t *testing.T, dir string) tree {
	files := tree{}
	ok(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text, _ := os.ReadFile(filepath.Join(dir, name)) // A broken link reads as empty.
			files[name] = string(text)
		}
		return err
	}))
	return files
}

func (files tree) visible() tree {
	files = maps.Clone(files)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(filepath.Base(name), ".tilewright-") })
	return files
}

func wantTree(t *testing.T, when string, got, want tree) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Fatalf("%s: the files are %q, want %q", when, got, want)
	}
}

func sweepAll(dir string) {
	for _, folder := range []string{"maps", "art", "."} {
		CleanUp(filepath.Join(dir, folder))
	}
}

func save(on system, dir string) (marked bool, err error) {
	err = transact(context.Background(), on, func(tx *Transaction) (err error) {
		tx.OnCommit(func() { marked = true })
		for _, name := range saveOrder {
			if text, kept := newTree[name]; kept && err == nil {
				err = tx.WriteBytes(filepath.Join(dir, name), []byte(text))
			} else if err == nil {
				err = tx.Remove(filepath.Join(dir, name))
			}
		}
		return err
	})
	return marked, err
}

// faultySystem asks a function before each call, which it numbers from 1.
type faultySystem struct {
	realSystem
	fault func(step int, call, name string) error
	steps int
	slept time.Duration
}

// soundSystem never fails, and does not wait for the disk.
func soundSystem() system {
	return &faultySystem{fault: func(int, string, string) error { return nil }}
}

func (s *faultySystem) try(call, name string, do func() error) error {
	s.steps++
	if err := s.fault(s.steps, call, filepath.Base(name)); err != nil {
		return &fs.PathError{Op: call, Path: name, Err: err}
	}
	return do()
}

func (s *faultySystem) Create(name string) (file *os.File, err error) {
	err = s.try("create", name, func() error { file, err = s.realSystem.Create(name); return err })
	return file, err
}

func (s *faultySystem) Write(file *os.File, data []byte) (int, error) {
	half, _ := file.Write(data[:len(data)/2])
	return len(data), s.try("write", file.Name(), func() error { _, err := file.Write(data[half:]); return err })
}

func (s *faultySystem) Sync(file *os.File) error {
	return s.try("sync", file.Name(), func() error { return nil })
}

func (s *faultySystem) Link(from, to string) error {
	return s.try("link", to, func() error { return os.Link(from, to) })
}

func (s *faultySystem) Rename(from, to string) error {
	return s.try("rename", to, func() error { return s.realSystem.Rename(from, to) })
}

func (s *faultySystem) Remove(name string) error {
	return s.try("remove", name, func() error { return os.Remove(name) })
}

func (s *faultySystem) Sleep(pause time.Duration) { s.slept += pause }

func TestEachFailedStepLeavesAllTheOldFilesOrAllTheNew(t *testing.T) {
	for _, links := range []bool{true, false} {
		failures := 0
		for at := 1; ; at++ {
			dir, when := oldTree.write(t, t.TempDir()), fmt.Sprint("links ", links, ", step ", at)
			on := &faultySystem{fault: func(step int, call, _ string) error {
				if step == at || call == "link" && !links {
					return syscall.EIO
				}
				return nil
			}}
			marked, err := save(on, dir)
			if marked != (err == nil) {
				t.Fatalf("%s: marked as saved %v, with the error %v", when, marked, err)
			}
			if err != nil {
				failures++
				wantTree(t, when, readTree(t, dir), oldTree)
				if strings.Contains(err.Error(), ".tmp") || !errors.Is(err, syscall.EIO) {
					t.Errorf("%s: the error is %v", when, err)
				}
			} else {
				wantTree(t, when, readTree(t, dir).visible(), newTree)
			}
			_, err = save(soundSystem(), dir)
			ok(t, err)
			wantTree(t, when+", retried", readTree(t, dir).visible(), newTree)
			if on.steps < at {
				break
			}
		}
		if failures < 25 {
			t.Errorf("only %d steps could fail the save", failures)
		}
	}
}

func TestADiskThatStopsWorkingLeavesASaveThatMatchesItsMark(t *testing.T) {
	unfinished := 0
	for at := 1; ; at++ {
		dir := oldTree.write(t, t.TempDir())
		on := &faultySystem{fault: func(step int, call, _ string) error {
			if step >= at && call == "rename" {
				return syscall.EIO
			}
			return nil
		}}
		marked, err := save(on, dir)
		if errors.Is(err, errUnfinished) {
			unfinished++
		}
		ok(t, Recover(filepath.Join(dir, "project.json")))
		wantTree(t, fmt.Sprint("step ", at), readTree(t, dir), map[bool]tree{false: oldTree, true: newTree}[marked])
		if err == nil {
			break
		}
	}
	if unfinished == 0 {
		t.Error("every save could be taken back")
	}
}

const childVariable = "TILEWRIGHT_TEST_SAVE"

func child(args ...string) *exec.Cmd {
	command := exec.Command(os.Args[0])
	command.Env, command.Stderr = append(os.Environ(), childVariable+"="+strings.Join(args, "\n")), os.Stderr
	return command
}

func TestMain(m *testing.M) {
	switch args := strings.Split(os.Getenv(childVariable), "\n"); args[0] {
	case "kill":
		saveUntilKilled(args[1], args[2], args[3])
	case "count":
		count(args[1], args[2])
	default:
		m.Run()
	}
}

// saveUntilKilled kills the process at a step, given by its number or as a call and a name. Another such step fails.
func saveUntilKilled(dir, killAt, failAt string) {
	_, _ = save(&faultySystem{fault: func(step int, call, name string) error {
		here := []string{strconv.Itoa(step), call + " " + name}
		if slices.Contains(here, killAt) {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			time.Sleep(time.Minute)
		}
		if slices.Contains(here, failAt) {
			return syscall.EIO
		}
		return nil
	}}, dir)
}

func killedSave(t *testing.T, killAt, failAt string) (dir string, killed bool) {
	dir = oldTree.write(t, filepath.Join(t.TempDir(), "game"))
	return dir, child("kill", dir, killAt, failAt).Run() != nil
}

func TestAKillAtEachStepLeavesAllTheOldFilesOrOnceReopenedAllTheNew(t *testing.T) {
	for _, failAt := range []string{"", "rename project.json"} { // The second is killed while it takes the save back too.
		finished := 0
		for at := 1; ; at++ {
			dir, killed := killedSave(t, strconv.Itoa(at), failAt)
			if !killed {
				break
			}
			through := saveOrder[at%len(saveOrder)]
			moved, when := readTree(t, dir).write(t, t.TempDir()), fmt.Sprint(failAt, " step ", at, " through ", through)
			want := readTree(t, moved).visible()
			ChecksumOf(filepath.Join(moved, through))
			if got := readTree(t, moved).visible(); !maps.Equal(want, oldTree) || !maps.Equal(got, oldTree) {
				wantTree(t, when, got, newTree)
				want, finished = newTree, finished+1
			}
			sweepAll(moved)
			wantTree(t, when+", swept", readTree(t, moved), want)
			_, err := save(soundSystem(), dir)
			ok(t, err)
			wantTree(t, fmt.Sprint(failAt, " step ", at, ", retried"), readTree(t, dir), newTree)
		}
		if finished == 0 {
			t.Error("no kill came after the commit")
		}
	}
}

func TestRecoveryKeepsWhatOthersDidAfterTheKill(t *testing.T) {
	for name, c := range map[string]struct {
		killAt        string
		meanwhile, to tree
	}{
		"a checkout of the old files":   {"rename more.png", oldTree, oldTree},
		"an edit before any file moved": {"rename scene.json", tree{"project.json": "theirs"}, oldTree},
		"an edit to a file still old":   {"rename sheet.png", tree{"project.json": "theirs"}, newTree},
		"an edit to a file already new": {"rename more.png", tree{"maps/scene.json": "theirs"}, newTree},
	} {
		dir, _ := killedSave(t, c.killAt, "")
		sweepAll(c.meanwhile.write(t, dir))
		want := maps.Clone(c.to)
		maps.Copy(want, c.meanwhile)
		wantTree(t, name, readTree(t, dir), want)
	}
}

func TestACopyOfOneFolderDoesNotEndTheSaveOfTheOthers(t *testing.T) {
	dir, _ := killedSave(t, "rename scene.json", "")
	copied := readTree(t, filepath.Join(dir, "maps")).write(t, filepath.Join(dir, "copied"))
	CleanUp(copied)
	wantTree(t, "the copy", readTree(t, copied), tree{"scene.json": "old scene"})
	ok(t, os.RemoveAll(copied))
	sweepAll(dir)
	wantTree(t, "the project", readTree(t, dir), newTree)
}

func TestARecordFromElsewhereChangesNothingItDidNotStage(t *testing.T) {
	const temp = ".tilewright-0-0-A.tmp"
	files := tree{"outside.txt": "mine", "clone/scene.json": "mine", "clone/" + temp: "theirs", "clone/other.txt": "theirs"}
	sample := files.write(t, t.TempDir())
	mine, theirs := ChecksumOf(filepath.Join(sample, "outside.txt")), ChecksumOf(filepath.Join(sample, "clone", temp))
	recordOf := func(name, temp string, before, after Checksum) string {
		return fmt.Sprintf(`{"id": "A", "folders": ["."], "files": [{"name": %q, "draft": %q, "before": "%d", "after": "%d"}]}`, name, temp, before, after)
	}
	open := func(record func(dir string) string) tree {
		dir := files.write(t, t.TempDir())
		ok(t, os.Symlink("../outside.txt", filepath.Join(dir, "clone/link.txt")))
		ok(t, os.Symlink("../made.txt", filepath.Join(dir, "clone", lockName)))
		tree{"clone/" + recordName: record(dir)}.write(t, dir)
		_, err := OS.ReadText(filepath.Join(dir, "clone/scene.json"))
		ok(t, errors.Join(err, os.Remove(filepath.Join(dir, "clone/link.txt"))))
		return readTree(t, dir).visible()
	}
	if got := open(func(string) string { return recordOf("scene.json", temp, mine, theirs) }); got["clone/scene.json"] != "theirs" {
		t.Fatal("a sound record was not finished, so the cases below show nothing")
	}
	for _, record := range []string{
		recordOf("../outside.txt", temp, mine, theirs), recordOf("../outside.txt", temp, mine, 0), recordOf("DIR/outside.txt", temp, mine, theirs),
		recordOf("link.txt", temp, mine, theirs), recordOf("link.txt", temp, mine, 0), recordOf(".git", temp, 0, theirs),
		recordOf("scene.json", "other.txt", mine, theirs), recordOf("new.txt", "../outside.txt", 0, mine),
		recordOf("scene.json", temp, 0, theirs), recordOf("scene.json", temp, mine, theirs+2),
		strings.Replace(recordOf("outside.txt", temp, mine, 0), `["."]`, `[".."]`, 1), `{"id": "A", "fol`, "",
	} {
		got := open(func(dir string) string { return strings.Replace(record, "DIR", filepath.ToSlash(dir), 1) })
		wantTree(t, record, got, files.visible())
	}
}

// count adds one to the number in two files, some times over, and starts again when another process came first.
func count(first, second string) {
	stale := errors.New("stale")
	for done := 0; done < countsEach; {
		was := ChecksumOf(first)
		text, _ := OS.ReadText(first)
		n, _ := strconv.Atoi(string(text))
		switch err := Transact(func(tx *Transaction) error {
			tx.Check(func() error { return map[bool]error{true: stale}[ChecksumOf(first) != was] })
			next := []byte(strconv.Itoa(n + 1))
			return errors.Join(tx.WriteBytes(first, next), tx.WriteBytes(second, next))
		}); {
		case err == nil:
			done++
		case err != stale:
			panic(err)
		}
	}
}

const countsEach = 15

func TestRacingProcessesLoseNoSave(t *testing.T) {
	dir := tree{"a/n.txt": "0", "b/n.txt": "0"}.write(t, t.TempDir())
	a, b := filepath.Join(dir, "a/n.txt"), filepath.Join(dir, "b/n.txt")
	racers := []*exec.Cmd{child("count", a, b), child("count", b, a), child("count", a, b), child("count", b, a)}
	for _, racer := range racers {
		ok(t, racer.Start())
	}
	for _, racer := range racers {
		ok(t, racer.Wait())
	}
	total := strconv.Itoa(len(racers) * countsEach)
	wantTree(t, "after the race", readTree(t, dir), tree{"a/n.txt": total, "b/n.txt": total})
}

func TestARenameThatAScannerBlocksIsRetried(t *testing.T) {
	for refusals, want := range map[int]tree{5: newTree, 1000: oldTree} {
		dir, left := oldTree.write(t, t.TempDir()), refusals
		on := &faultySystem{fault: func(_ int, call, name string) error {
			if call == "rename" && name == "sheet.png" && left > 0 {
				left--
				return syscall.EACCES
			}
			return nil
		}}
		_, err := save(on, dir)
		wantTree(t, fmt.Sprint(refusals, " refusals"), readTree(t, dir), want)
		if (err == nil) != (refusals == 5) || on.slept == 0 || on.slept > 3*time.Second {
			t.Errorf("%d refusals: got %v after waiting %v", refusals, err, on.slept)
		}
	}
}

func TestOneFileUnderTwoNames(t *testing.T) {
	dir := tree{"real/a.txt": "old"}.write(t, t.TempDir())
	ok(t, os.Symlink("real", filepath.Join(dir, "link")))
	write := func(first, second string) error {
		return Transact(func(tx *Transaction) error {
			return errors.Join(tx.WriteBytes(filepath.Join(dir, "real/a.txt"), []byte(first)), tx.WriteBytes(filepath.Join(dir, "link/a.txt"), []byte(second)),
				tx.WriteBytes(filepath.Join(dir, "link/b.txt"), []byte(second)))
		})
	}
	ok(t, write("same", "same"))
	if err := write("one", "other"); !strings.Contains(fmt.Sprint(err), "two different things") {
		t.Errorf("got %v", err)
	}
	wantTree(t, "at the end", readTree(t, filepath.Join(dir, "real")), tree{"a.txt": "same", "b.txt": "same"})
}
