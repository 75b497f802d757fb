package rules_test

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

const grassOnTop = `{"Pattern": ["? . ?", "? 1 ?", "? ? ?"], "Tiles": "7"}`

func rows(m *tilemap.Tilemap) string { return strings.Join(m.Tiles(), " ") }

func TestPaintingAndEditingRulesAreOneStepEach(t *testing.T) {
	ed, m, r := dressed(t, `"Tiles": ["...", ".1.", ".1."]`)
	id := Must(r.AddRule("Ground", JSON(grassOnTop)))
	OK(t, m.SetTile(image.Pt(1, 0), 1, 0))
	OK(t, r.SetRule(id, JSON(`{"flip y": true}`)))
	r.Entity().SetEnabled(false)
	OK(t, m.SetTile(image.Pt(0, 1), 1, 0))
	for _, want := range []string{".7. 7.. .7.", ".7. ... .7.", ".7. ... .7.", ".7. ... ...", "... .7. ...", "... ... ..."} {
		Equal(t, rows(r.Layer()), want)
		ed.Undo()
	}
}

func TestCellsPaintedByHandAreKept(t *testing.T) {
	ed, m, r := dressed(t, `"Tiles": ["....", "1111"]`)
	layer := r.Layer()
	OK(t, layer.SetTile(image.Pt(0, 0), 3, 0))
	Must(r.AddRule("", JSON(grassOnTop)))
	OK(t, layer.SetTile(image.Pt(1, 1), 7, 0))
	OK(t, layer.SetTile(image.Pt(2, 1), -1, 0))
	OK(t, m.FillRect(0, 0, 4, 2, 1, 0))
	Equal(t, rows(layer), "3777 .7..")
	Must(m.Grow(image.Rect(-31, -1, 1, 1)))
	Equal(t, scene.Value(r, rules.Type.Field("Kept")), field.TextsOf([]string{"31,1 1", "32,2 2"}))
	ed.Undo()
	OK(t, layer.SetTile(image.Pt(0, 0), -1, 0))
	OK(t, m.FillRect(0, 0, 4, 1, -1, 0))
	Equal(t, rows(layer), ".... 77.7")
	Equal(t, r.IsKept(image.Pt(0, 0)), false)
	OK(t, r.Release(2, 1, 1, 1))
	Equal(t, rows(layer), ".... 7777")
	Equal(t, r.Kept.Count(), 1)
}

func TestChanceAndNoiseStayPutAsTheMapGrows(t *testing.T) {
	_, m, r := dressed(t, `"Shape": "Hex"`)
	OK(t, m.FillRect(0, 0, 100, 100, 1, 0))
	Must(r.AddRule("", JSON(`{"Tiles": "2-4", "Chance": 30}`)))
	Must(r.AddRule("", JSON(`{"Tiles": 5, "Noise": 4}`)))
	before := r.Layer().Cells().Cut(image.Rect(0, 0, 100, 100))
	for text, share := range map[string]int{"2": 1000, "3": 1000, "4": 1000, "5": 3500} {
		if count := strings.Count(rows(r.Layer()), text); count < share*9/10 || count > share*11/10 {
			t.Errorf("%d cells have tile %s, want about %d", count, text, share)
		}
	}
	shift := Must(m.Grow(image.Rect(-5, -3, 1, 1)))
	OK(t, r.Dress())
	Equal(t, r.Layer().Cells().Cut(image.Rect(0, 0, 100, 100).Add(shift)), before)
}

func TestRotateTriesEachSideOfAHexagon(t *testing.T) {
	_, m, r := dressed(t, `"Shape": "Hex", "Tiles": [".....", ".....", ".....", "....."]`)
	Must(r.AddRule("", JSON(`{"Pattern": "? ? ? / ? . 1 / ? ? ?", "Tiles": 2, "Rotate": true}`)))
	for _, middle := range []image.Point{{2, 1}, {2, 2}} {
		OK(t, m.FillRect(0, 0, 5, 4, -1, 0))
		OK(t, m.SetTile(middle, 1, 0))
		var degrees []int
		for _, cell := range m.Neighbors(middle) {
			degrees = append(degrees, r.Layer().GetTurn(cell).Degrees())
		}
		Equal(t, degrees, []int{60, 120, 180, 240, 300, 0})
		Equal(t, strings.Count(rows(r.Layer()), "2"), 6)
	}
}

func TestOverlappingTilesDrawInTheOrderOfTheirRules(t *testing.T) {
	_, _, r := dressed(t, `"Tiles": ["012"]`)
	for _, rule := range []string{`{"Pattern": "0", "Tiles": 5}`, `{"Pattern": "1", "Tiles": "[6 6]", "Pivot": [0.5, 0]}`, `{"Pattern": "2", "Tiles": 7}`} {
		Must(r.AddRule("", JSON(rule)))
	}
	Equal(t, scene.Value(r.Layer(), tilemap.Type.Field("Stacks")), field.TextsOf([]string{"0,0 5 depth 12", "1,0 6 at -16,0 depth 8", "2,0 7 depth 4; 6 at -16,0 depth 8"}))
}

func TestAnotherMapCanBeTheSourceAndRulesCanChain(t *testing.T) {
	dir := t.TempDir()
	Image(t, dir, "art.png", 64, 64)
	Image(t, dir, "more.png", 16, 16)
	ed := OpenIn(t, dir, `{"name": "Plan", "components": {"Tilemap": {"Tiles": ["..", "11"]}}},
		{"name": "Art", "components": {"Tilemap": {"Image": "art.png", "Columns": 4, "Rows": 4, "MoreTilesets": ["more.png 1x1"]},
			"Rules": {"Source": "Plan", "Avoid": "Props", "Groups": [{"Rules": [{"Pattern": "? . ? / ? 1 ? / ? ? ?", "Tiles": 100}]}]}},
		 "children": [{"name": "Props", "components": {"Tilemap": {}}}, {"name": "Tufts", "components": {"Tilemap": {"Solid": true},
			"Rules": {"Groups": [{"Rules": [{"Pattern": "? ? ? / ? ? ? / ? 100 ?", "Tiles": 3}]}]}}}]}`)
	plan, art, tufts := On[*tilemap.Tilemap](ed, "Plan"), On[*tilemap.Tilemap](ed, "Art"), On[*tilemap.Tilemap](ed, "Tufts")
	Equal(t, rows(tufts), "33 ..")
	Equal(t, ed.Modified(), false)
	OK(t, On[*tilemap.Tilemap](ed, "Props").SetTile(image.Pt(1, 1), 0, 0))
	Equal(t, rows(tufts), "3. ..")
	Must(plan.Grow(image.Rect(-1, 0, 1, 1)))
	OK(t, plan.SetTile(image.Pt(0, 1), 1, 0))
	Equal(t, rows(tufts), "33. ...")
	Equal(t, art.CellCenter(image.Point{}), plan.CellCenter(image.Point{}))
	Equal(t, tufts.IsWalkable(fixed.V(-.5, -.5)), false)

	Set(t, art, "Columns", "32")
	OK(t, plan.SetTile(image.Pt(0, 1), 2, 0))
	OK(t, plan.SetTile(image.Pt(0, 1), 1, 0))
	Equal(t, []int{art.GetTile(image.Pt(0, 1)), art.GetTile(image.Pt(1, 1))}, []int{200, 200})
	Equal(t, rows(tufts), "33. ...")
	Fails(t, scene.Set(On[*rules.Rules](ed, "Art"), "Source", field.TextOf("Tufts")), "not one whose own rules read this layer")
}

func TestAnotherShapeIsDressedAnew(t *testing.T) {
	_, m, r := dressed(t, `"Tiles": ["...", ".1.", "..."]`)
	Must(r.AddRule("", JSON(`{"Pattern": "? ? ? / 1 ? ? / ? ? ?", "Tiles": 2}`)))
	Equal(t, rows(r.Layer()), "... ..2 ...")
	Set(t, m, "Shape", `"Hex"`)
	Equal(t, rows(r.Layer()), "... ... ..2")
}

func TestRulesStayLiveThroughTiled(t *testing.T) {
	dir := t.TempDir()
	Image(t, dir, "art.png", 64, 64)
	ed := OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "art.png", "Columns": 4, "Rows": 4, "Tiles": ["..", "1."]}}}`)
	Must(Must(ed.Art.AddRulesLayer()).AddRule("", JSON(grassOnTop)))
	path := field.Path(filepath.Join(dir, "level.tmx"))
	OK(t, ed.Save(path))
	OK(t, ed.Open(path))
	Equal(t, rows(On[*tilemap.Tilemap](ed, "Dressing")), ".. 7.")
	OK(t, ed.Tilemap().SetTile(image.Pt(0, 0), 1, 0))
	Equal(t, rows(On[*tilemap.Tilemap](ed, "Dressing")), "7. ..")
}

func TestCommandsArrangeRulesAndGroups(t *testing.T) {
	ed, _, r := dressed(t, `"Tiles": ["1"]`)
	first, second := Must(r.AddRule("A", JSON(`{"Tiles": 2}`))), Must(r.AddRule("B", JSON(`{"Tiles": "3"}`)))
	for _, c := range []struct {
		err  func() error
		want string
	}{
		{func() error { return r.MoveGroup("B", 0) }, "3"},
		{func() error { return r.EnableGroup("B", false) }, "2"},
		{func() error { return r.MoveRule(second, 0, "A") }, "3"},
		{func() error {
			return r.SetRule(Must(r.DuplicateRule(second)), JSON(`{"Tiles": [4], "Name": "copied"}`))
		}, "3"},
		{func() error { return r.RemoveRule(second) }, "4"},
		{func() error { return r.RenameGroup("A", "Top") }, "4"},
		{func() error { return r.MoveRule(first, -5, "") }, "2"},
		{func() error { return r.RemoveGroup("B") }, "2"},
	} {
		OK(t, c.err())
		Equal(t, rows(r.Layer()), c.want)
	}
	Equal(t, Must(r.AddGroup("Top")), "Top 2")
	if saved := strings.Join(strings.Fields(Text(ed.Scene)), " "); !strings.Contains(saved, `{ "ID": 3, "Name": "copied", "Pattern": [ "*" ], "Tiles": "4" }`) {
		t.Fatal(saved)
	}
}

func TestTextOfRules(t *testing.T) {
	rule := Must(rules.NewRule().With(JSON(`{"pattern": "\r\n!. !* ?\r\n\r\n 3,5–7\t!4 ? / ? ? 12\r\n", "TILES": "3 4;5, [1,2/. 3] 9 9", "Outside": "skip"}`)))
	Equal(t, rule.Describe(false).Equal(JSON(`{"Pattern": ["    *  .  ?", "3,5-7 !4  ?", "    ?  ? 12"], "Tiles": "3-5, [1 2 / . 3], 9, 9", "Outside": "Skip"}`)), true)
	_, _, r := dressed(t, `"Tiles": ["1"]`)
	Must(r.AddRule("", field.Value{}))
	for fields, says := range map[string]string{
		`{"Pattern": "1 1 / 1 1"}`: "1, 3, 5, 7 or 9 rows, not 2", `{"Pattern": "111/111/111"}`: "row 1 has 1 cells", `{"Pattern": "x"}`: `"x" is not allowed in a pattern`,
		`{"Tiles": "[1 2 / 3]"}`: "needs as many tiles", `{"Tiles": "[1"}`: "has no ]", `{"Tiles": "0-9999"}`: "at most 4096", `{"Chance": 101}`: "from 0 to 100",
		`{"Chanse": 1}`: "did you mean Chance", `{"ID": 1}`: "1 is taken", `{"Outside": "wall"}`: "Empty, Skip or a tile", `{"Every": [0, 1]}`: "from 1 to",
	} {
		_, err := r.AddRule("", JSON(fields))
		Fails(t, err, says)
	}
	Fails(t, r.RemoveRule(9), "no rule has the ID 9")
	Fails(t, r.MoveRule(1, 0, "Grop"), "did you mean Group")
	Equal(t, r.Groups.Count(), 1)
	Equal(t, r.Layer().GetTile(image.Point{}), tile.None)
}

func TestReplacingATileChangesTheRulesThatLayIt(t *testing.T) {
	ed, m, r := dressed(t, `"Tiles": ["1."]`)
	Must(r.AddRule("", JSON(grassOnTop)))
	Must(tilemap.Substitute(ed.Scene, []tilemap.Substitution{{Layer: r.Layer(), From: 7, To: 8}}))
	OK(t, m.SetTiles([]string{".1"}))
	Equal(t, rows(r.Layer()), ".8")
}

func TestDressingDoesNotStopAMapShrinking(t *testing.T) {
	_, m, first := dressed(t, `"Tiles": ["1111", "1111"]`)
	second := Must(rules.AddLayer(first.Layer()))
	OK(t, second.Entity().MoveTo(m.Entity(), 0))
	Must(first.AddRule("", JSON(`{"Pattern": "?", "Tiles": 2}`)))
	Must(second.AddRule("", JSON(`{"Pattern": "? ? ? / ? 2 . / ? ? ?", "Tiles": 3}`)))
	OK(t, m.SetTiles([]string{"111"}))
	Equal(t, rows(second.Layer()), "..3")
	OK(t, m.Edges().Resize("Resize", image.Rect(1, -1, 2, 1)))
	Equal(t, rows(second.Layer()), "3 3")
}

// The dressing here is not what the rule gives, as an import's may not be.
func TestCopiesKeepTheirDressingAndFollowTheirPrefab(t *testing.T) {
	ed := Open(t, `{"name": "Room", "children": [{"name": "Art", "components": {
		"Tilemap": {"Tiles": ["9.."]}, "Rules": {"Source": "Plan", "Dressed": true, "Groups": [{"Rules": [{"Tiles": 7}]}]}}},
		{"name": "Plan", "components": {"Tilemap": {"Tiles": ["1.."]}}}]}`)
	room := ed.Scene.Find("Room")
	OK(t, room.MakePrefab(field.Path(filepath.Join(ed.Scene.Dir, "room.prefab.json"))))
	copyID := Must(room.Duplicate())
	own, copied := scene.Get[*rules.Rules](room.Find("Art")), scene.Get[*rules.Rules](copyID.Find("Art"))
	Equal(t, rows(copied.Layer()), "9..")
	OK(t, own.SetRule(1, JSON(`{"Tiles": 5}`)))
	OK(t, own.SourceLayer().SetTile(image.Pt(1, 0), 1, 0))
	OK(t, room.ApplyPrefab())
	OK(t, copied.SourceLayer().SetTiles([]string{".11"}))
	Equal(t, []string{rows(own.Layer()), rows(copied.Layer())}, []string{"55.", ".55"})
}

func TestACopyWithItsOwnCellsFollowsItsPrefabsRules(t *testing.T) {
	ed := Open(t, `{"name": "Room", "children": [{"name": "Art", "components": {
		"Tilemap": {}, "Rules": {"Source": "Plan", "Groups": [{"Rules": [{"Tiles": 7}]}]}}},
		{"name": "Plan", "components": {"Tilemap": {"Tiles": ["1.."]}}}]}`)
	room := ed.Scene.Find("Room")
	OK(t, room.MakePrefab(field.Path(filepath.Join(ed.Scene.Dir, "room.prefab.json"))))
	own, copied := scene.Get[*rules.Rules](room.Find("Art")), scene.Get[*rules.Rules](Must(room.Duplicate()).Find("Art"))
	OK(t, copied.SourceLayer().SetTiles([]string{".11"}))
	OK(t, copied.Layer().SetTile(image.Pt(2, 0), 9, 0))
	OK(t, own.SetRule(1, JSON(`{"Tiles": 5}`)))
	OK(t, room.ApplyPrefab())
	Equal(t, rows(copied.Layer()), ".59")
	ed.Undo()
	Equal(t, rows(copied.Layer()), ".79")
}
