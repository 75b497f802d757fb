package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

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
		{"script fail.star", "fail.star:2:5: fail: no\n", exitFailure},
		{"script gone.star", "gone.star: ", exitFailure},
		{"script show.star gone.scene.json", "gone.scene.json: ", exitFailure},
		{"script", "tilewright: ", exitUsage},
		{"script show.star a b", "tilewright: ", exitUsage},
		{"mcp a.scene.json --attach", "tilewright: ", exitUsage},
		{"check a.scene.json", "a.scene.json: A: Script: File: typo.star:1:19: no name Fnd; did you mean Find?\n", exitFailure},
	} {
		if got, code := printedBy(strings.Fields(test.line)...); !strings.HasPrefix(got, test.want) || code != test.code {
			t.Errorf("%s gave %d and %q, want %d and %q", test.line, code, got, test.code, test.want)
		}
	}
}
