package rules_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var shapes = []string{
	`"Shape": "Square"`, `"Shape": "Isometric"`, `"Shape": "Hex"`, `"Shape": "Hex", "StaggerAxis": "Columns", "StaggerIndex": "Even"`,
	`"Shape": "Staggered", "StaggerIndex": "Even"`, `"Shape": "Staggered", "StaggerAxis": "Columns"`,
}

// dressed opens a map whose tiles are see-through, so that none hides another, with a layer of rules.
func dressed(t testing.TB, fields string) (*editor.Editor, *tilemap.Tilemap, *rules.Rules) {
	ed := Open(t, `{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FFFFFF80"], `+fields+`}}}`)
	return ed, On[*tilemap.Tilemap](ed, "Level"), Must(ed.Art.AddRulesLayer())
}

func oneOf[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// someRule makes a rule. Without luck, nothing about it is random or off the grid.
func someRule(random *rand.Rand, luck bool) field.Value {
	side := oneOf(random, 1, 3, 3, 3, 5, 9)
	terms := slices.Repeat([]string{"?"}, side*side)
	for range 1 + random.IntN(3) {
		terms[random.IntN(len(terms))] = oneOf(random, "*", ".", "0", "1", "!0", "!1,2", "1-2")
	}
	var rows []string
	for row := range slices.Chunk(terms, side) {
		rows = append(rows, strings.Join(row, " "))
	}
	n := 10 * (1 + random.IntN(9))
	text := fmt.Sprintf(`"Pattern": %q, "BreakOnMatch": %v, "FlipX": %v, "FlipY": %v, "Outside": %s, "Every": %s, "From": [%d, 1]`,
		strings.Join(rows, "/"), random.IntN(2) == 0, random.IntN(3) == 0, random.IntN(3) == 0, oneOf(random, `"Empty"`, `"Skip"`, "1"),
		oneOf(random, "[1, 1]", "[1, 1]", "[2, 1]", "[3, 2]"), random.IntN(3))
	tiles := oneOf(random, fmt.Sprint(n), fmt.Sprint(n), fmt.Sprintf("[%d . / %d %d]", n, n+1, n+2))
	if luck {
		tiles += oneOf(random, "", ", 5-7")
		text += oneOf(random, "", `, "Chance": 40`, `, "Noise": 4`, `, "Rotate": true, "Checker": "Rows"`, `, "Pivot": [0.5, 1], "Checker": "Columns"`,
			`, "Offset": [-40, 3], "Scatter": [20, 9]`, `, "Opacity": 50`)
	}
	return JSON(fmt.Sprintf(`{%s, "Tiles": %q}`, text, tiles))
}

// beside finds a pattern's neighbor by walking across the screen.
func beside(m *tilemap.Tilemap, cell, step image.Point, flipX, flipY bool) image.Point {
	g := m.Geometry()
	size := g.CellSize()
	way := fixed.Vec{X: size.X * fixed.Num(step.X), Y: -size.Y * fixed.Num(step.Y)}
	if m.Shape != tilemap.Square {
		slant := fixed.Vec{X: size.X / 2, Y: size.Y / 2}
		if m.Shape == tilemap.Hex && m.StaggerAxis == tilemap.ShiftRows {
			slant.Y = size.Y * 3 / 4
		} else if m.Shape == tilemap.Hex {
			slant.X = size.X * 3 / 4
		}
		way = fixed.Vec{X: slant.X * fixed.Num(step.X-step.Y), Y: -slant.Y * fixed.Num(step.X+step.Y)}
	}
	if flipX {
		way.X = -way.X
	}
	if flipY {
		way.Y = -way.Y
	}
	return g.CellAt(g.Center(cell).Add(way))
}

// naive gives each cell's tiles, in no order, by trying every rule on every cell.
func naive(m *tilemap.Tilemap, r *rules.Rules) map[image.Point][]tile.Cell {
	laid, bounds := map[image.Point][]tile.Cell{}, image.Rectangle{Max: m.Size()}
	for cell := range tile.Each(tile.Box(bounds)) {
	tried:
		for _, rule := range r.Groups[0].Rules {
			counted := cell.Sub(image.Pt((r.Origin.X + rule.From.X).Floor(), (r.Origin.Y + rule.From.Y).Floor()))
			for flips, turn := range []tile.Turn{tile.AsDrawn, tile.Mirror, tile.MirrorTurn180, tile.Turn180} {
				x, y := flips&1 != 0, flips&2 != 0
				found := (!x || rule.FlipX) && (!y || rule.FlipY) && counted.X%rule.Every.X.Floor() == 0 && counted.Y%rule.Every.Y.Floor() == 0
				for step, term := range rule.Pattern.All() {
					if !found || !term.Asks() {
						continue
					}
					if at := beside(m, cell, step, x, y); at.In(bounds) {
						found = term.Allows(m.GetTile(at))
					} else {
						found = !rule.Outside.Skip && term.Allows(rule.Outside.Cell.Tile())
					}
				}
				for i, part := range rule.Tiles[0].Cells {
					if at := beside(m, cell, image.Pt(i%2, i/2), x, y); found && part != tile.Empty && at.In(bounds) {
						laid[at] = append(laid[at], tile.Of(part.Tile(), turn))
					}
				}
				if found && rule.BreakOnMatch {
					break tried
				}
			}
		}
	}
	return laid
}

func tilesAt(layer *tilemap.Tilemap, at image.Point) (cells []tile.Cell) {
	if stack, stacked := layer.Stacks.At(at); stacked {
		for _, stackedTile := range *stack {
			cells = append(cells, stackedTile.Cell)
		}
	} else if cell := layer.Cells().At(at); cell != tile.Empty {
		cells = append(cells, cell)
	}
	return cells
}

// someEdit changes the source in one of the ways that it can be.
func someEdit(m *tilemap.Tilemap, random *rand.Rand) error {
	at, number := image.Pt(random.IntN(m.Width()+2), random.IntN(m.Height()+2)), random.IntN(4)-1
	switch random.IntN(9) {
	case 0:
		return m.FillRect(at.X/2, at.Y/2, random.IntN(40), random.IntN(30), number, 0)
	case 1:
		return m.FloodFill(at, number, 0)
	case 2:
		_, err := m.Grow(image.Rect(-random.IntN(4), -random.IntN(4), 1, 1))
		return err
	case 3:
		return m.SetRowText(tile.Tiles, at.Y, "01.2.110")
	case 4:
		rows := m.Tiles()
		rows[0] = "1" + rows[0][1:]
		return m.SetTiles(rows[:max(len(rows)-random.IntN(3), 1)])
	}
	return m.SetTile(at, number, 0)
}

func TestRulesAgreeWithTryingEveryCell(t *testing.T) {
	for seed := range uint64(3 * len(shapes)) {
		random, shape := rand.New(rand.NewPCG(seed, 1)), shapes[int(seed)%len(shapes)]
		_, m, r := dressed(t, shape+`, "Tiles": ["0101.2", "1..0"]`)
		OK(t, m.SetTile(image.Pt(35, 8), 1, 0))
		for range 4 {
			Must(r.AddRule("", someRule(random, false)))
		}
		for edit := range 12 {
			OK(t, someEdit(m, random))
			if edit%4 != 3 {
				continue
			}
			want := naive(m, r)
			for at := range tile.Each(tile.Box{Max: m.Size()}) {
				if got := tilesAt(r.Layer(), at); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want[at]))) {
					t.Fatalf("seed %d, %s, edit %d: cell %v has %v, want %v", seed, shape, edit, at, got, want[at])
				}
			}
		}
	}
}

// Here the oracle is the rules run afresh. Undo, replay and a saved file must all come to the same.
func TestDressingBitByBitIsDressingAllAtOnce(t *testing.T) {
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 2))
		ed, m, r := dressed(t, shapes[max(int(seed%8)-2, 0)]+`, "Tiles": ["0101.2", "1..0"]`)
		if seed%2 == 1 {
			Set(t, m, "PlaceholderColors", `["#FFFFFF", "#FFFFFF80", "#FFFFFF"]`)
			Set(t, r, "Dice", `"LDtk"`)
		}
		for range 4 {
			Must(r.AddRule("", someRule(random, true)))
		}
		edit := func() {
			switch random.IntN(8) {
			case 0:
				OK(t, r.Layer().FillRect(random.IntN(m.Width()), random.IntN(m.Height()), 2, 1, random.IntN(3)-1, 0))
			case 1:
				OK(t, r.SetRule(1+random.IntN(4), someRule(random, true)))
			default:
				OK(t, someEdit(m, random))
			}
		}
		before := Text(ed.Scene)
		OK(t, ed.Game.Start())
		var hashes []uint64
		for range 8 {
			edit()
			hashes = append(hashes, ed.Game.Hash())
			OK(t, ed.Game.Step(1))
		}
		played := Text(ed.Scene)
		OK(t, r.Dress())
		Equal(t, Text(ed.Scene), played)
		OK(t, ed.Game.Seek(4))
		Equal(t, ed.Game.Hash(), hashes[4])
		OK(t, ed.Game.Seek(8))
		OK(t, ed.Game.Stop(true))
		Equal(t, Text(ed.Scene), played)
		ed.Undo()
		Equal(t, Text(ed.Scene), before)
		ed.Redo()
		OK(t, ed.Save(""))
		OK(t, ed.Open(field.Path(ed.Path())))
		OK(t, scene.All[*rules.Rules](ed.Scene)[0].Dress())
		Equal(t, Text(ed.Scene), played)
	}
}

func TestWholeChunksOfOneTileAreDressedAsAnyOthers(t *testing.T) {
	_, m, r := dressed(t, `"Tiles": ["."]`)
	for _, rule := range []string{`{"Pattern": "? . ? / ? 1 ? / ? ? ?", "Tiles": 4, "FlipY": true}`, `{"Pattern": "2", "Tiles": 5, "Every": [3, 1]}`, `{"Pattern": "1", "Tiles": 6}`} {
		Must(r.AddRule("", JSON(rule)))
	}
	for _, number := range []int{1, 2, 0} {
		OK(t, m.FillRect(0, 0, 170, 140, number, 0))
		OK(t, m.SetTile(image.Pt(95, 96), -1, 0))
		want := naive(m, r)
		for at := range tile.Each(tile.Box{Max: m.Size()}) {
			if got := tilesAt(r.Layer(), at); !slices.Equal(got, want[at]) {
				t.Fatalf("filled with %d, cell %v has %v, want %v", number, at, got, want[at])
			}
		}
	}
}
