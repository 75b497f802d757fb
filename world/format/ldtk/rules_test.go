package ldtk_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// open reads a level of 8×3 cells whose bottom row has the values 1, 1, 2, 3, under an auto layer with some
// groups of rules. The tile saved in its top right cell is one that no rule lays.
func open(t *testing.T, groups string) (ed *editor.Editor, values, tiles *tilemap.Tilemap) {
	dir := t.TempDir()
	Image(t, dir, "sheet.png", 32, 32)
	const size = `"__gridSize": 8, "__cWid": 8, "__cHei": 3`
	ed = Must(editor.New(dir))
	OK(t, ed.Open(Write(t, dir, "game.ldtk", `{"jsonVersion": "1.5.3", "defs": {
		"tilesets": [{"uid": 1, "relPath": "sheet.png", "pxWid": 32, "pxHei": 32, "tileGridSize": 8}],
		"layers": [{"uid": 2, "intGridValues": [{"value": 1}, {"value": 2, "groupUid": 1}, {"value": 3, "groupUid": 1}]}, {"uid": 4, "tilesetDefUid": 1},
			{"uid": 3, "autoSourceLayerDefUid": 2, "autoTilesKilledByOtherLayerUid": 4, "tilesetDefUid": 1, "biomeFieldUid": 9, "autoRuleGroups": [`+groups+`]}]},
		"levels": [{"identifier": "One", "pxWid": 64, "pxHei": 24,
			"fieldInstances": [{"__identifier": "biome", "__type": "Array<LocalEnum.Biome>", "__value": ["Snow", "Cave"], "defUid": 9}],
			"layerInstances": [{"__identifier": "Props", "__type": "Tiles", "layerDefUid": 4, `+size+`},
			{"__identifier": "Art", "__type": "AutoLayer", "layerDefUid": 3, `+size+`, "seed": 4242, "optionalRules": [20], "autoLayerTiles": [{"px": [56, 0], "src": [24, 24]}]},
			{"__identifier": "Plan", "__type": "IntGrid", "layerDefUid": 2, `+size+`, "intGridCsv": [`+strings.Repeat("0, ", 16)+`1, 1, 2, 3, 0, 0, 0, 0]}]}]}`)))
	return ed, On[*tilemap.Tilemap](ed, "Plan"), On[*tilemap.Tilemap](ed, "Art")
}

func rows(m *tilemap.Tilemap) string { return strings.Join(m.Tiles(), " ") }

func ruleOf(fields string) string {
	return `"rules": [{"uid": 7, "breakOnMatch": true, ` + fields + `}]`
}

const onOnes = `"size": 1, "pattern": [1], "tileRectsIds": [[5]]`

func TestOnlyCellsNearAnEditAreDressedAnew(t *testing.T) {
	ed, values, tiles := open(t, "{"+ruleOf(onOnes)+"}")
	Equal(t, rows(tiles), ".......f ........ ........")
	OK(t, values.SetTile(image.Pt(6, 0), 1, 0))
	Equal(t, rows(tiles), "......5f ........ ........")
	OK(t, On[*tilemap.Tilemap](ed, "Props").SetTile(image.Pt(6, 0), 0, 0))
	Equal(t, rows(tiles), ".......f ........ ........")
}

func TestRulesMeanWhatTheyDoInLDtk(t *testing.T) {
	const none, ones = "........ ........ ........", "........ ........ 55......"
	for _, c := range []struct{ group, rule, want, stacks string }{
		{``, onOnes, ones, ""},
		{`"active": false,`, onOnes, none, ""},
		{`"uid": 20, "isOptional": true,`, onOnes, ones, ""},
		{`"uid": 21, "isOptional": true,`, onOnes, none, ""},
		{`"requiredBiomeValues": ["Snow", "Lava"],`, onOnes, ones, ""},
		{`"requiredBiomeValues": ["Snow", "Lava"], "biomeRequirementMode": 1,`, onOnes, none, ""},
		{``, `"size": 1, "pattern": [2000], "tileIds": [5]`, "........ ........ ..55....", ""},
		{``, `"size": 1, "pattern": [5000], "tileIds": [5]`, none, ""},
		{``, `"size": 3, "pattern": [0,0,0, 0,1000001,-1000001, 0,0,0], "tileRectsIds": [[5]], "flipX": true`, "........ ........ ...5....", ""},
		{``, `"size": 3, "pattern": [0,0,0, 0,1000001,-1000001, 0,0,0], "tileRectsIds": [[5]], "flipX": true, "outOfBoundsValue": 0`, "........ ........ 5..5....", ""},
		{``, `"size": 1, "pattern": [0], "tileRectsIds": [[5]], "xModulo": 3, "xOffset": 1, "checker": "Horizontal"`, "5..5..5. ..5..5.. 5..5..5.", ""},
		{``, `"size": 1, "pattern": [3], "tileRectsIds": [[1, 5, 6]], "tileMode": "Stamp", "pivotY": 1`, "........ ...1.... ...56...", ""},
		{``, `"size": 1, "pattern": [3], "tileRectsIds": [[5]], "alpha": 0.5, "tileXOffset": 5, "tileRandomYMin": -2, "tileRandomYMax": -2`, "........ ........ ....5...", "4,2 5 at -3,-2 alpha 128 depth 4"},
	} {
		ed, _, tiles := open(t, "{"+c.group+ruleOf(c.rule)+"}")
		OK(t, On[*rules.Rules](ed, "Art").Dress())
		stacks := Must(scene.Value(tiles, tilemap.Type.Field("Stacks")).AsRows())
		if got := fmt.Sprint(rows(tiles), stacks); got != c.want+"["+c.stacks+"]" {
			t.Errorf("%s %s: got %s, want %s[%s]", c.group, c.rule, got, c.want, c.stacks)
		}
	}
}

// The oracle works in doubles, as JavaScript does.
func TestChanceRollsAsInLDtk(t *testing.T) {
	ed, values, tiles := open(t, "{"+ruleOf(`"size": 1, "pattern": [1], "tileRectsIds": [[1], [2], [3]], "chance": 0.555`)+"}")
	OK(t, ed.World.ResizeLevel(values.Entity(), 90, 70, 0, 0))
	OK(t, values.FillRect(0, 0, 90, 70, 1, 0))
	OK(t, On[*rules.Rules](ed, "Art").Dress())
	for i := range 90 * 70 {
		h := int32(4242 + 7 + i%90*374761393 + i/90*668265263)
		h = int32(int64(float64(h^h>>13) * 1274126177))
		want := int(h^h>>16)%3 + 1
		if float64((h^h>>16)%100) >= 55.5 {
			want = -1
		}
		Equal(t, tiles.GetTile(image.Pt(i%90, i/90)), want)
	}
}

func TestALayerWithAFaultyRuleStillOpens(t *testing.T) {
	ed, _, tiles := open(t, "{"+ruleOf(`"size": 1, "pattern": [1], "tileRectsIds": [[99]]`)+"}")
	Equal(t, rows(tiles), ".......f ........ ........")
	if notes := fmt.Sprint(ed.Log); On[*rules.Rules](ed, "Art") != nil || !strings.Contains(notes, "its rules are left out: rule 7: tile 99 is off its tileset") {
		t.Fatal(notes)
	}
}

// The test lays tiles as LDtk does, on a 6×5 level of 8-pixel cells. The rules must then leave each in the cell that the import gave it.
func TestImportAndRulesGiveATileTheSameCell(t *testing.T) {
	dir := t.TempDir()
	Image(t, dir, "sheet.png", 96, 96)
	for _, side := range []int{4, 8, 12, 32} {
		for _, offset := range []image.Point{{}, {3, -5}, {4, 4}, {-9, 8}} {
			for _, at := range []image.Point{{1, 1}, {4, 3}} {
				for flips := range 4 {
					// The pattern asks for a 2 to the right of the cell and below it, or for that flipped.
					way := image.Pt(1-flips&1*2, 1-flips&2)
					values, two := slices.Repeat([]string{"0"}, 30), at.Add(way)
					values[at.Y*6+at.X], values[two.Y*6+two.X] = "1", "2"
					var saved []string
					for i := range 2 { // The stamp is two tiles across, with its pivot between them.
						corner := at.Mul(8).Add(image.Pt((offset.X+8*i-4)*way.X, offset.Y*way.Y))
						picture := image.Rect(0, 0, side, side).Add(corner).Add(image.Pt(flips&1, flips>>1).Mul(8 - side))
						if picture.Overlaps(image.Rect(0, 0, 48, 40)) {
							saved = append(saved, fmt.Sprintf(`{"px": [%d, %d], "src": [%d, 0], "f": %d}`, corner.X, corner.Y, i*side, flips))
						}
					}
					ed := Must(editor.New(dir))
					OK(t, ed.Open(Write(t, dir, "game.ldtk", fmt.Sprintf(`{"jsonVersion": "1.5.3", "defs": {
						"tilesets": [{"uid": 1, "relPath": "sheet.png", "pxWid": 96, "pxHei": 96, "tileGridSize": %d}],
						"layers": [{"uid": 2, "intGridValues": [{"value": 1}, {"value": 2}], "tilesetDefUid": 1, "autoRuleGroups": [{"rules": [{"uid": 7,
							"size": 3, "pattern": [0,0,0, 0,1,0, 0,0,2], "flipX": true, "flipY": true, "tileRectsIds": [[0, 1]], "tileMode": "Stamp", "pivotX": 0.5,
							"tileXOffset": %d, "tileYOffset": %d}]}]}]},
						"levels": [{"identifier": "One", "pxWid": 48, "pxHei": 40, "layerInstances": [{"__identifier": "Art", "__type": "IntGrid", "layerDefUid": 2,
							"__gridSize": 8, "__cWid": 6, "__cHei": 5, "intGridCsv": [%s], "autoLayerTiles": [%s]}]}]}`,
						side, offset.X, offset.Y, strings.Join(values, ","), strings.Join(saved, ",")))))
					tiles := On[*tilemap.Tilemap](ed, "Art")
					imported := placed(tiles)
					OK(t, On[*rules.Rules](ed, "Art").Dress())
					if dressed := placed(tiles); !slices.Equal(dressed, imported) {
						t.Errorf("side %d, offset %v, cell %v, flips %d: imported %v, dressed %v", side, offset, at, flips, imported, dressed)
					}
				}
			}
		}
	}
}

// placed lists each tile of a layer with its cell and its offset.
func placed(m *tilemap.Tilemap) (all []string) {
	for at := range tile.Each(tile.Box(m.Cells().Bounds())) {
		stack, stacked := m.Stacks.At(at)
		if !stacked {
			stack = &sparse.Stack{{Cell: m.Cells().At(at)}}
		}
		for _, stacked := range *stack {
			if stacked.Cell != tile.Empty {
				all = append(all, fmt.Sprint(at, stacked.Cell, stacked.Offset))
			}
		}
	}
	slices.Sort(all)
	return all
}

func TestAMisspeltLevelIsSuggestedFromPastThoseListed(t *testing.T) {
	dir := t.TempDir()
	levels := strings.Join(strings.Fields("A B C D E F G H Cavern J"), `"}, {"identifier": "`)
	path := Write(t, dir, "game.ldtk", `{"jsonVersion": "1.5.3", "levels": [{"identifier": "`+levels+`"}]}`)
	Fails(t, Must(editor.New(dir)).OpenLevel(path, "Cavren"), "did you mean Cavern?")
}

func TestALayerKillsAutoTilesByColumnAndRowWhateverItsGrid(t *testing.T) {
	ed := openGame(t, "", func(text string) string {
		text = strings.Replace(text, `"identifier": "Walls",`, `"identifier": "Walls", "autoTilesKilledByOtherLayerUid": 3,`, 1)
		return strings.ReplaceAll(text, `"Tiles", "__cWid": 4, "__cHei": 3, "__gridSize": 8`, `"Tiles", "__cWid": 8, "__cHei": 6, "__gridSize": 4`)
	})
	OK(t, layer(ed, "Props").SetTile(image.Pt(1, 2), 0, 0))
	Equal(t, rows(layer(ed, "Walls")), ".... .... 5...")
}
