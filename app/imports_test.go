package app

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// ranks orders the folders inside a folder. A package imports from its own folder and from those of lower rank.
var ranks = map[string]map[string]int{
	"tilewright": {"physics": 0, "world": 1, "shaders": 2, "gfx": 3, "ui": 4, "inspector": 5, "hierarchy": 5, "palette": 5, "app": 6},
	"tilewright/world": {
		"panics": -1, "progress": -1, "tile": 0, "field": 1, "disk": 2, "art": 3, "project": 3, "scene": 4, "tilemap": 5,
		"play": 6, "stage": 7, "logic": 8, "game": 9, "format": 10, "editor": 11,
	},
}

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

// folderIn is the folder directly inside a parent that holds a package, or "" if the package is elsewhere.
func folderIn(parent, path string) string {
	rest, inside := strings.CutPrefix(path, parent+"/")
	if !inside {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "/")
	return folder
}

func TestImportsGoOneWay(t *testing.T) {
	// Tests inside world may build their scenes with the editor, so only the top folders rank tests' imports too.
	for parent, imports := range map[string]string{
		"tilewright":       `{{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`,
		"tilewright/world": `{{join .Imports " "}}`,
	} {
		for _, line := range goList(t, "-f", "{{.ImportPath}} "+imports, parent+"/...") {
			paths := strings.Fields(line)
			own := folderIn(parent, paths[0])
			rank, known := ranks[parent][own]
			if !known {
				t.Errorf("%s is in no ranked folder of %s", paths[0], parent)
			}
			for _, imported := range paths[1:] {
				if other := folderIn(parent, imported); other != "" && other != own && ranks[parent][other] >= rank {
					t.Errorf("%s imports %s", paths[0], imported)
				}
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

func TestDrawingKnowsNoFeatureOrEditor(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./gfx/...") {
		paths := strings.Fields(line)
		if paths[0] == "tilewright/gfx/render/rendertest" { // It builds whole scenes for tests.
			continue
		}
		for _, imported := range paths[1:] {
			if group := folderIn("tilewright/world", imported); group == "game" || group == "editor" {
				t.Errorf("%s depends on %s", paths[0], imported)
			}
		}
	}
}

func TestGamesNeedNoEditor(t *testing.T) {
	for _, line := range goList(t, "-deps", "-f", `{{.ImportPath}} {{and .CgoFiles (not .Standard) "cgo"}}`, "./app/runtime", "./app/network", "./app/export") {
		path, cgo, _ := strings.Cut(line, " ")
		if cgo == "cgo" || strings.Contains(path, "imgui") || folderIn("tilewright", path) == "ui" || folderIn("tilewright/world", path) == "editor" {
			t.Errorf("playing a game needs %s", path)
		}
	}
}

func TestTheRuntimeHoldsNoEditor(t *testing.T) {
	paths := goList(t, "-deps", "./app/cmd/runtime")
	if !slices.Contains(paths, "tilewright/app/runtime") {
		t.Errorf("the program does not use package runtime: %v", paths)
	}
	for _, path := range paths {
		if strings.Contains(path, "imgui") || strings.Contains(path, "kong") || strings.Contains(path, "goldmark") || folderIn("tilewright/world", path) == "editor" {
			t.Errorf("the runtime needs %s", path)
		}
	}
}

// Floating-point results differ between processors, so no package that decides play may use the vector library.
func TestOnlyDrawingUsesMathgl(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./physics/...", "./world/...") {
		path, imports, _ := strings.Cut(line, " ")
		if strings.Contains(imports, "go-gl/mathgl") && !strings.HasPrefix(path, "tilewright/world/stage") {
			t.Errorf("%s imports mathgl", path)
		}
	}
}
