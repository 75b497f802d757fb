package app

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// rooms ranks the top folders. A package imports only from its own folder and from lower ranks.
var rooms = map[string]int{"physics": 0, "world": 1, "shaders": 2, "gfx": 3, "ui": 4, "inspector": 5, "hierarchy": 5, "palette": 5, "app": 6}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	list := exec.Command("go", append([]string{"list"}, args...)...)
	list.Dir, list.Stderr = "..", os.Stderr
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func TestImportsGoOneWay(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`, "./...") {
		paths := strings.Fields(line)
		room := func(path string) string { return strings.Split(path+"/", "/")[1] }
		rank, known := rooms[room(paths[0])]
		if !known {
			t.Errorf("%s is outside the nine folders", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "tilewright/") && room(imported) != room(paths[0]) && rooms[room(imported)] >= rank {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestOnlyTheWindowUsesCgo(t *testing.T) {
	pure := []string{"./physics/...", "./world/...", "./gfx/snapshot", "./app/script/..."}
	for _, path := range goList(t, slices.Concat([]string{"-deps", "-f", `{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}`}, pure)...) {
		if path != "" {
			t.Errorf("%s uses cgo", path)
		}
	}
}
