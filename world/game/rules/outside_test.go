package rules_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rules"
)

// Grass, tile 7, lies over each 1 of the plan.
const lawn = `{"name": "Plan", "components": {"Tilemap": {"Image": "a.png", "Columns": 4, "Rows": 4, "Tiles": ["...", "1..", "...", "...", "2.2"]}},
	"children": [{"name": "Art", "components": {"Tilemap": {}, "Rules": {"Source": "Plan", "Groups": [{"Rules": [{"Pattern": "? ? ? / ? ? ? / ? 1 ?", "Tiles": 7}]}]}}}]}`

func TestDressingFollowsWhatAnotherProgramEdited(t *testing.T) {
	const scene, tmx = "out.scene.json", "out.tmx"
	for _, c := range []struct {
		file  string
		edits []string
		want  string
		kept  int
	}{
		{scene, nil, "7.. ... ... ... ...", 0},
		{scene, []string{`"1.."`, `"..1"`}, "..7 ... ... ... ...", 0},
		{scene, []string{`"2.2"`, `"212"`}, "7.. ... ... .7. ...", 0},
		{scene, []string{`"Tiles": "7"`, `"Tiles": "8"`}, "8.. ... ... ... ...", 0},
		{scene, []string{`"7.."`, `".7."`, `"2.2"`, `"212"`}, ".7. ... ... .7. ...", 2},
		{scene, []string{`"7.."`, `"75."`, `"1.."`, `"..1"`}, ".57 ... ... ... ...", 1},
		{tmx, nil, "7.. ... ... ... ...", 0},
		{tmx, []string{"2,0,0", "0,0,2"}, "..7 ... ... ... ...", 0},
		{tmx, []string{"8,0,0", "8,8,0"}, "77. ... ... ... ...", 1},
	} {
		dir := t.TempDir()
		Image(t, dir, "a.png", 16, 16)
		ed, path := OpenIn(t, dir, lawn), filepath.Join(dir, c.file)
		OK(t, ed.Save(field.Path(path)))
		OK(t, ed.Open(Write(t, dir, c.file, strings.NewReplacer(c.edits...).Replace(string(Must(os.ReadFile(path)))))))
		for _, modified := range []bool{c.edits != nil, false} {
			r := On[*rules.Rules](ed, "Art")
			if got := rows(r.Layer()); got != c.want || r.Kept.Count() != c.kept || ed.Modified() != modified {
				t.Errorf("%s %v: got %s with %d kept, modified %v", c.file, c.edits, got, r.Kept.Count(), ed.Modified())
			}
			OK(t, ed.Save(""))
			OK(t, ed.Open(field.Path(path)))
		}
	}
}

// The file was saved with these checksums, and then one cell of its plan was changed.
func TestStoredChecksumsStillMatch(t *testing.T) {
	ed := Must(editor.New("."))
	OK(t, ed.Open("testdata/edited.scene.json"))
	layer := On[*rules.Rules](ed, "Art").Layer()
	// Its first row has an 8 that the rules do not lay, which would count as painted by hand if that row's checksum differed.
	Equal(t, []int{layer.GetTile(image.Pt(0, 0)), layer.GetTile(image.Pt(1, 3)), On[*rules.Rules](ed, "Art").Kept.Count()}, []int{8, 7, 0})
}
