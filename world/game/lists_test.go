package game_test

import (
	"io/fs"
	"os"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game"
	"tilewright/world/scene"
)

func TestEveryDefinedComponentIsListed(t *testing.T) {
	for _, class := range field.Classes() {
		_, err := scene.TypeNamed(class.Name)
		if err != nil && class.GoType.Implements(reflect.TypeFor[scene.Component]()) {
			t.Errorf("add the type of %v to Components in world/game/components.go", class.GoType)
		}
	}
}

func TestEachHookListsTheComponentsThatHaveIt(t *testing.T) {
	for _, hook := range game.Hooks() {
		for _, c := range game.Components {
			if c.GoType.Implements(hook.Interface) && !slices.Contains(hook.Components, c.GoType) {
				t.Errorf("add new(%v) to hook[%v] in world/game/hooks.go", c.GoType.Elem(), hook.Interface)
			}
		}
	}
}

func TestEveryInterfaceThatComponentsAreSearchedForIsAHook(t *testing.T) {
	search, source := regexp.MustCompile(`(?:\bscene\.|[^.\w])(?:All|Get)\[(\w+\.)?([A-Z]\w+)\]`), os.DirFS("../..")
	known := []string{"scene.Component"}
	for _, hook := range game.Hooks() {
		known = append(known, hook.Interface.String())
	}
	found := 0
	wt.OK(t, fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		for _, match := range search.FindAllStringSubmatch(string(wt.Must(fs.ReadFile(source, name))), -1) {
			found++
			if match[1] == "" {
				match[1] = path.Base(path.Dir(name)) + "."
			}
			if !slices.Contains(known, match[1]+match[2]) {
				t.Errorf("%s looks for a %s%s; add it to Hooks in world/game/hooks.go", name, match[1], match[2])
			}
		}
		return nil
	}))
	wt.Equal(t, found > 0, true)
}

func TestTheArchitecturePageListsEveryHookAndItsMethods(t *testing.T) {
	rows := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+\\.\\w+)` \\| (.*?) \\|").FindAllStringSubmatch(string(wt.Must(os.ReadFile("../../docs/architecture.md"))), -1) {
		rows[row[1]] = row[2]
	}
	for _, hook := range game.Hooks() {
		row, listed := rows[hook.Interface.String()]
		if !listed {
			t.Errorf("add %v to the table of hooks in docs/architecture.md", hook.Interface)
			continue
		}
		for method := range strings.SplitSeq(row, ", ") {
			if _, has := hook.Interface.MethodByName(strings.Trim(method, "`")); !has {
				t.Errorf("docs/architecture.md gives %v the method %s", hook.Interface, method)
			}
		}
	}
}
