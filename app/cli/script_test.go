package cli

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func readDoc(t *testing.T, name string) string {
	page, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func writeScript(t *testing.T, name, source string) {
	if err := os.WriteFile(name, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
}

// printedBy runs a command line, and gives both streams together.
func printedBy(args ...string) (string, int) {
	var printed bytes.Buffer
	code := Main(args, &printed, &printed)
	return printed.String(), code
}

func TestTheReferenceIsCurrent(t *testing.T) {
	want, _ := printedBy("reference")
	if diff := cmp.Diff(readDoc(t, "reference.md"), want); diff != "" {
		t.Errorf("run: CGO_ENABLED=0 go run ./app/cmd/tilewright reference > docs/reference.md\n%s", diff)
	}
}

// A sample starts with its file's name. One that is followed by text is run, and must print that.
func TestTheScriptsInTheDocsRun(t *testing.T) {
	page := readDoc(t, "scripts.md")
	samples := regexp.MustCompile("```python\n(# (\\S+)\n[^`]*)```\n(?:\n```text\n([^`]*)```)?").FindAllStringSubmatch(page, -1)
	if len(samples) == 0 || len(samples) != strings.Count(page, "```python") {
		t.Fatalf("only %d samples start with a file's name", len(samples))
	}
	t.Chdir(t.TempDir())
	for _, sample := range samples {
		source, name, want := sample[1], sample[2], sample[3]
		if writeScript(t, name, source); want != "" {
			if got, _ := printedBy("script", name); got != want {
				t.Errorf("%s printed\n%s\nwant\n%s", name, got, want)
			}
		}
	}
}

func TestScriptCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	writeScript(t, "show.star", "print(Editor.Args, Editor.Entities)")
	writeScript(t, "fail.star", "\nfail('no')")
	writeScript(t, "a.scene.json", `{"entities": [{"name": "A", "components": {"Script": {"File": "typo.star"}}}]}`)
	writeScript(t, "typo.star", "def Update(self): Fnd('x')")
	for _, test := range []struct {
		line, want string
		code       int
	}{
		{"script show.star", "[] []\n", exitOK},
		{"script show.star -- a.scene.json -x", `["a.scene.json", "-x"] []`, exitOK},
		{"script show.star a.scene.json -- 1", `["1"] [<Entity "A">]`, exitOK},
		{"script fail.star", "fail.star:2:5: fail: no\n", exitFault},
		{"script gone.star", "gone.star: ", exitFault},
		{"script show.star gone.scene.json", "gone.scene.json: ", exitFault},
		{"script", "tilewright: ", exitUsage},
		{"script show.star a b", "tilewright: ", exitUsage},
		{"mcp a.scene.json --attach", "tilewright: ", exitUsage},
		{"check a.scene.json", "a.scene.json: A: Script: File: typo.star:1:19: no name Fnd; did you mean Find?\n", exitFault},
	} {
		if got, code := printedBy(strings.Fields(test.line)...); !strings.HasPrefix(got, test.want) || code != test.code {
			t.Errorf("%s gave %d and %q, want %d and %q", test.line, code, got, test.code, test.want)
		}
	}
}
