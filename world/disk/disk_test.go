package disk_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
)

func file(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "f.json")
	if err := os.WriteFile(path, []byte(text), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(text) != want || len(entries) != 1 {
		t.Errorf("the folder has %v, and the file %q; want only %q", entries, text, want)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path, full := file(t, "old"), errors.New("the disk is full")
	err := disk.Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return full
	})
	if !errors.Is(err, full) || !strings.HasPrefix(err.Error(), path) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}

func TestAWriteFollowsLinksAndKeepsTheMode(t *testing.T) {
	path, link := file(t, "old"), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	if err := disk.WriteBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestWhatCannotBeWrittenIsNamed(t *testing.T) {
	path := file(t, "old")
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string]string{path: "read-only", filepath.Dir(path): "not an ordinary file", path + "s/f": ""} {
		var err string
		wt.AsOrdinaryUser(t, filepath.Dir(path), func() { err = fmt.Sprint(disk.WriteBytes(target, nil)) })
		if !strings.HasPrefix(err, target+": ") || !strings.Contains(err, want) || strings.Contains(err, ".tmp") {
			t.Errorf("%s: got %s", target, err)
		}
	}
	wantOnly(t, path, "old")
}

func TestAReadOnlyFileIsSavedJustWhenTheSystemWouldWriteIt(t *testing.T) {
	path := file(t, "old")
	wt.OK(t, os.Chmod(path, 0o444))
	allowed := os.WriteFile(path, []byte("old"), 0) == nil
	wt.Equal(t, disk.WriteBytes(path, []byte("new")) == nil, allowed)
	wt.Equal(t, wt.Must(os.Stat(path)).Mode().Perm(), 0o444)
}

func TestByteOrderMarks(t *testing.T) {
	for _, stored := range []string{"é1", "\xEF\xBB\xBFé1", "\xFF\xFE\xE9\x001\x00", "\xFE\xFF\x00\xE9\x001"} {
		if text, err := disk.OS.ReadText(file(t, stored)); string(text) != "é1" || err != nil {
			t.Errorf("%q reads as %q, %v", stored, text, err)
		}
	}
}

func TestErrorsHaveTheirPosition(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "f: the file is empty",
		"{\r\n\"é\": x}":         "f:2:6: ",
		"{\"a\": [1,\n":          "f:2:1: the file ends too soon",
		"{} {}":                  "f:1:5: more text follows",
		`{"a": 1, "a": 2}`:       "f:1:10: duplicate",
		strings.Repeat("[", 999): "f:1:257: nested more than",
		`{"format": 2}`:          "f:1:12: format 2 is newer",
	} {
		parsed, err := disk.ParseJSON("f", []byte(text))
		if err == nil {
			err = parsed.CheckFormat(1)
		}
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func TestJSONIsLaidOutAsItWasRead(t *testing.T) {
	const text = "{\n  \"at\": [1.50, -2e3],\n  \"rows\": [\n    \"\\\"é\",\n    null\n  ],\n  \"none\": {}\n}\n"
	parsed, err := disk.ParseJSON("f", []byte(text))
	if got := string(disk.FormatJSON(parsed.Value)); got != text || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestLongListsCanBeLeftUnparsed(t *testing.T) {
	parsed, err := disk.ParseJSONSkipping("f", []byte(`{"a": {"data": [1, 2]}, "data": ["x"], "b": [3]}`), "data")
	skipped := parsed.Get("a").Get("data")
	got := fmt.Sprintf("%d %s %d %s %v %v", len(skipped.Items), parsed.Raw(skipped), len(parsed.Get("data").Items), parsed.Raw(parsed.Get("b")), parsed.FullyParsed(), err)
	if want := "0 [1, 2] 1 [3] false <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
