package scenefile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tilewright/world/format"
)

const level = `{
  "format": 1,
  "later": {
    "data": [1, 2]
  },
  "tilesets": {
    "art/a.png": {
      "tileWidth": 8
    }
  },
  "entities": [
    {
      "id": 4,
      "name": "Level",
      "position": [0.5, -2],
      "components": {
        "Tilemap": {
          "Image": "art/a.png",
          "Solid": true,
          "Tiles": [
            "0À",
            ".z"
          ],
          "Turns": [
            ".3",
            ".."
          ],
          "Newer": 1
        },
        "Unheard": {}
      }
    }
  ]
}
`

// resave opens a text under one name, and saves it under another.
func resave(t *testing.T, text, from, to string) (string, error) {
	dir := t.TempDir()
	from, to = filepath.Join(dir, from), filepath.Join(dir, to)
	if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(from, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	file, err := format.Open(from)
	if err == nil {
		err = file.Save(to)
	}
	saved, _ := os.ReadFile(to)
	return string(saved), err
}

func TestASceneSavesAsItWasRead(t *testing.T) {
	for name, test := range map[string]struct{ text, from, to, want string }{
		"clean":      {level, "a.scene.json", "a.scene.json", level},
		"plain name": {level, "a.json", "a.json", level},
		"Windows":    {"\uFEFF" + strings.NewReplacer("\n", "\r\n", "art/", `art\\`).Replace(level), "A.SCENE.JSON", "b.scene.json", level},
		"typed":      {strings.NewReplacer(`"name"`, `"Name"`, "Tilemap", "tilemap", "À", "A\u0300").Replace(level), "a.scene.json", "a.scene.json", level},
		"elsewhere":  {level, "a.scene.json", "art/b.scene.json", strings.ReplaceAll(level, "art/", "")},
	} {
		got, err := resave(t, test.text, test.from, test.to)
		if diff := cmp.Diff(test.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestErrorsHaveTheirPosition(t *testing.T) {
	for _, test := range [][3]string{
		{`"format": 1`, `"format": 9`, ":2:13: format 9 is newer"},
		{`".z"`, `".?"`, ":22:13: Level: Tilemap: Tiles: row 1, column 1"},
		{`[0.5, -2]`, `true`, ":15:19: Level: position"},
		{`"tileWidth": 8`, `"tileWidth": "x"`, ":8:20: tileWidth"},
		{`"entities"`, `"things"`, `:1:1: not a scene`},
	} {
		if _, err := resave(t, strings.Replace(level, test[0], test[1], 1), "a.scene.json", "b.scene.json"); !strings.Contains(fmt.Sprint(err), "a.scene.json"+test[2]) {
			t.Errorf("got %v, want %s", err, test[2])
		}
	}
}
