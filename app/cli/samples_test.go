package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tilewright/app/examples"
	"tilewright/world/editor/worldtest"
)

// sample is a block of Python in the manual.
type sample struct {
	source string
	// prints is the block of text right after it, if one is shown.
	prints string
	shown  bool
}

var (
	fileComment = regexp.MustCompile(`^# (\S+\.star)\b`)
	callback    = regexp.MustCompile(`(?m)^def (Start|Update|OnMessage)\(`)
)

// file is the name in a sample's opening comment, if it has one.
func (s sample) file() string {
	if named := fileComment.FindStringSubmatch(s.source); named != nil {
		return named[1]
	}
	return "sample.star"
}

// The samples of a page run in order, in one folder. It starts with the files in testdata/samples/PAGE.txtar,
// if there is one. At its top, "example NAME" adds an example's files, and "image NAME" a sheet of 128×128 pixels.
//
// An editor script runs on an empty scene. A scene's script NAME.star is played by the archive's play-NAME.star,
// which checks what the page does not show. With none, it plays for a second on an entity of its own.
func TestTheManualsSamplesRun(t *testing.T) {
	pages := readManual()
	archives := worldtest.Must(filepath.Glob("testdata/samples/*.txtar"))
	for name, p := range pages {
		if fences := strings.Count(string(p.source), "```py"); fences != len(p.samples) {
			t.Errorf("%s has %d samples, and only %d would run", name, fences, len(p.samples))
		}
		if p.samples == nil {
			continue
		}
		archive := new(txtar.Archive)
		own := filepath.Join("testdata/samples", strings.TrimSuffix(filepath.Base(name), ".md")+".txtar")
		if at := slices.Index(archives, own); at >= 0 {
			archive, archives = worldtest.Must(txtar.ParseFile(own)), slices.Delete(archives, at, at+1)
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			enterFolderOf(t, archive)
			for _, s := range p.samples {
				s.run(t)
			}
			if left := worldtest.Must(filepath.Glob("play-*.star")); left != nil {
				t.Errorf("%v played no sample", left)
			}
		})
	}
	if len(archives) > 0 {
		t.Errorf("no page has samples for %v", archives)
	}
}

func enterFolderOf(t *testing.T, archive *txtar.Archive) {
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	t.Chdir(t.TempDir())
	for line := range strings.Lines(string(archive.Comment)) {
		switch kind, name, _ := strings.Cut(strings.TrimSpace(line), " "); kind {
		case "example":
			worldtest.OK(t, worldtest.Must(examples.Named(name)).Write("."))
		case "image":
			worldtest.Image(t, ".", name, 128, 128)
		}
	}
	worldtest.OK(t, txtar.Write(archive, "."))
}

func (s sample) run(t *testing.T) {
	file := s.file()
	writeScript(t, file, s.source)
	if mistakes, code := printedBy("check", file); code != exitOK && !strings.HasPrefix(s.prints, mistakes) {
		t.Errorf("%s\nfails the check: %s", s.source, mistakes)
	}
	if callback.MatchString(s.source) {
		alone := fmt.Sprintf("Spawn('Sample').AddComponent('Script', File = %q)\nGame.Start()\nGame.Step(60)", file)
		file = "play-" + file
		if _, err := os.Stat(file); err != nil {
			writeScript(t, file, alone)
		}
		defer func() { worldtest.OK(t, os.Remove(file)) }()
	}
	got, code := printedBy("script", file)
	// Only a sample that shows its error may fail.
	if s.shown && got != s.prints || !s.shown && code != exitOK {
		t.Errorf("%s\ngave exit code %d and printed\n%s\nwhere the page shows\n%s", s.source, code, got, s.prints)
	}
}
