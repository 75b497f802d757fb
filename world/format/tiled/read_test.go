package tiled_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/format"
	"tilewright/world/format/tiled"
	"tilewright/world/tile"
)

func TestAMapBecomesARootWithLayers(t *testing.T) {
	f := newFolder(t)
	file := f.rich()
	var names []string
	for e := range file.Scene.Entities() {
		names = append(names, e.Name())
	}
	f.same("Ground Sky Props Trees Logic Things Tile #1 Polygon #2 Text #3", strings.Join(names, " "))
	ground, trees := layer(file.Scene, "Ground"), layer(file.Scene, "Trees")
	f.same("01 100 [.4 ..] false", fmt.Sprint(ground.Tiles()[0], " ", ground.GetTile(image.Pt(0, 1)), ground.Turns(), ground.Solid))
	f.same("101 #FF800040 true {1 0.5}", fmt.Sprint(trees.GetTile(image.Pt(1, 0)), trees.Tint, trees.Entity().Hidden(), trees.Entity().Position()))
	f.same("{{0 -2.25} {3 0.5}}", fmt.Sprint(*file.Frame))
	f.has(strings.Join(file.Notes, "\n"), "door.tx")
	f.same("[]", fmt.Sprint(file.Check("rich.tmx")))
}

func TestEveryWayOfWritingCellsReadsAlike(t *testing.T) {
	tmx := func(data string) string {
		return small("", sheetA+`<layer name="L" width="2" height="2">`+data+`</layer>`)
	}
	tmj := func(data string) string {
		return `{"width":2,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"image":"a.png","tilewidth":8,"tileheight":8}],
			"layers":[{"type":"tilelayer","name":"L","width":2,"height":2,` + data + `}]}`
	}
	for name, text := range map[string]string{
		"tags.tmx":    tmx(`<data><tile gid="1"/><tile/><tile gid='3'></tile><tile gid="4" /></data>`),
		"crlf.TMX":    "\uFEFF" + tmx("<data encoding=\"csv\">\r\n1, 0,\r\n3,4\r\n</data>"),
		"comment.tmx": tmx(`<data encoding="csv">1,0,<!-- , -->&#10;3,<![CDATA[4]]></data>`),
		"base64.tmx":  tmx("<data encoding=\"base64\"> AQAAAAAA\n  AAADAAAABAAAAA== </data>"),
		"list.json":   tmj(`"data":[1, 0, 3, 4]`),
		"floats.tmj":  tmj(`"data":[1.0, 0.00, 3.0,4.0]`),
		"base64.tmj":  tmj(`"encoding":"base64","compression":"","data":"AQAAAAAAAAADAAAABAAAAA=="`),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.same("[0. 23]", fmt.Sprint(layer(f.open(name, text).Scene, "L").Tiles()))
		})
	}
}

func TestAFractionIsNoTile(t *testing.T) {
	f := newFolder(t)
	_, err := format.Open(f.write("m.tmx", small("", sheetA+csv("L", "1,0,3,4.05"))))
	f.has(fmt.Sprint(err), `"4.05" is not a tile's number`)
}

func TestFlipBitsBecomeTurnsAndComeBack(t *testing.T) {
	const h, v, d, sixth = 1 << 31, 1 << 30, 1 << 29, 1 << 28
	for orientation, turns := range map[string]map[uint32]tile.Turn{
		"orthogonal": {d | h: 1, h | v: 2, d | v: 3, h: 4, d | h | v: 5, v: 6, d: 7},
		"hexagonal":  {d: tile.TurnOf(false, 60), sixth: tile.TurnOf(false, 120), h | v | d: tile.TurnOf(false, 240), h | d: tile.TurnOf(true, 60), v: 6},
	} {
		f := newFolder(t)
		for bits, turn := range turns {
			cells := fmt.Sprint(bits|1, ",0,\n0,0")
			s := f.open("m.tmx", small(`hexsidelength="4" orientation="`+orientation+`"`, sheetA+csv("L", cells))).Scene
			f.same(turn.String(), layer(s, "L").GetTurn(image.Point{}).String())
			f.has(f.save(s, "m.tmx"), cells)
		}
	}
}

func TestCellsLandWhereTiledDrawsThem(t *testing.T) {
	// The middle of cell (1, 1) and the picture's size, in pixels.
	for attrs, want := range map[string]string{
		`orientation="orthogonal"`:                                                      "12 12 of 16 16",
		`orientation="isometric"`:                                                       "8 12 of 16 16",
		`orientation="staggered" staggeraxis="y" staggerindex="odd"`:                    "16 8 of 20 12",
		`orientation="staggered" staggeraxis="x" staggerindex="even"`:                   "8 12 of 12 20",
		`orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="4"`: "12 10 of 20 14",
		`orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="3"`:  "9 16 of 12 20",
	} {
		f := newFolder(t)
		file := f.open("m.tmx", small(attrs, sheetA+csv("L", "1,1,1,1")))
		at := layer(file.Scene, "L").CellCenter(image.Pt(1, 1)).Sub(fixed.Vec{X: file.Frame.Min.X, Y: file.Frame.Max.Y})
		f.same(want, fmt.Sprint(at.X*8, -at.Y*8, " of ", file.Frame.Size().X*8, file.Frame.Size().Y*8))
	}
}

func TestTilesetsAreNumberedByHundreds(t *testing.T) {
	f := newFolder(t)
	f.write("sets/loose.tsj", `{"type":"tileset","name":"loose","tiles":[{"id":0,"image":"../a.png"},{"id":130,"image":"../b.png","x":2,"y":2,"width":5,"height":3}]}`)
	m := layer(f.open("m.tmx", small("", sheetA+`<tileset firstgid="9" source="sets/loose.tsj"/>
		<tileset firstgid="140" tilewidth="6" tileheight="6" margin="1" spacing="2"><tileoffset x="1" y="-1"/><image source="a.png"/></tileset>`+
		csv("L", "8,9,139,147"))).Scene, "L")
	var got []string
	for _, at := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		got = append(got, fmt.Sprint(m.GetTile(at), m.Appearance().Box(m.Cells().At(at))))
	}
	f.same("7 (0,0)-(8,8); 100 (0,-8)-(32,8); 230 (0,5)-(5,8); 307 (1,1)-(7,7)", strings.Join(got, "; "))
}

func TestOldJSONKeepsItsProperties(t *testing.T) {
	f := newFolder(t)
	s := f.open("old.json", `{"version":1,"width":1,"height":1,"tilewidth":8,"tileheight":8,"properties":{"depth":3},"propertytypes":{"depth":"int"},"layers":[],"mine":{"data":[1,2]},
		"tilesets":[{"firstgid":1,"image":"a.png","tilewidth":8,"tileheight":8,"tiles":{"2":{"terrain":[0,-1,0,0]}},"tileproperties":{"5":{"wet":"yes"}}}]}`).Scene
	f.has(f.save(s, "new.tmx"), `<property name="depth" type="int" value="3"/>`, `terrain="0,,0,0"`, `<tile id="5">`, `name="wet" value="yes"`)
	f.has(f.save(f.reopen(s, "new.tmx"), "new.tmj"), `"mine": {"data":[1,2]}`)
}

func TestBadMapsGetOneLine(t *testing.T) {
	data := func(attrs, text string) string {
		return small("", sheetA+`<layer name="L" width="2" height="2"><data `+attrs+`>`+text+`</data></layer>`)
	}
	for text, want := range map[string]string{
		"":                               ":1:1: the file is empty",
		"<map>\n<layer>":                 ":2:8: the file ends too soon",
		"<tileset/>":                     "needs a Tiled map",
		small(`orientation="round"`, ""): ":1:1: round maps cannot be shown",
		small(`orientation="oblique" skewx="8" skewy="8"`, ""):                                                       "flattens the cells",
		small("", `<objectgroup><object x="1,5"/></objectgroup>`):                                                    `:2:14: object: x needs a number, not "1,5"`,
		small("", `<layer opacity="x"/>`):                                                                            `:2:1: layer: opacity needs a number, not "x"`,
		small("", csv("L", "1,0,0,0")):                                                                               "tile 1 is in none of the map's tilesets",
		data(`encoding="csv"`, "\n1,2,\n3,x"):                                                                        `:4:3: layer "L": "x" is not a tile's number`,
		data(`encoding="csv"`, "1,2,3"):                                                                              "the cells end in row 1",
		data(`encoding="csv"`, "1,2,3,4,5"):                                                                          "more cells than 2×2",
		data(`encoding="csv"`, "1,2,3,99999999"):                                                                     "past the limit",
		data(`encoding="hex"`, "1"):                                                                                  `not "hex"`,
		data(`encoding="base64" compression="zlib"`, "AAAAAAAA"):                                                     "the cells are damaged",
		data(`encoding="csv"`, `<chunk x="90000" y="0" width="1" height="1">1</chunk>`):                              "from 0 to 16384 cells",
		`<map width="99999" height="2" tilewidth="8" tileheight="8"/>`:                                               "not 99999×2",
		`<map width="-1" height="2" tilewidth="8" tileheight="8"/>`:                                                  "not -1×2",
		`<map width="16384" height="16384" tilewidth="8" tileheight="8">` + strings.Repeat("<layer/>", 9) + "</map>": "more than the limit",
		small("", strings.Repeat("<layer/>", tiled.MaxLayers+1)):                                                     "at most 4096 layers",
		small("", strings.Repeat("<group>", 200)):                                                                    "nested more than",
		small("", `<properties><property name="tilewright" value="{"/></properties>`):                                ":2:13: tilewright property:1:2: the file ends too soon",
		"{\"tilewidth\":8,\"tileheight\":8,\n\"layers\":[{\"type\":\"sound\"}]}":                                     `:2:11: a layer's type`,
	} {
		f := newFolder(t)
		_, err := format.Open(f.write("bad.tmx", text))
		f.has(fmt.Sprint(err), "bad.tmx:", want)
		if strings.Contains(fmt.Sprint(err), "\n") {
			t.Errorf("more than one line: %v", err)
		}
	}
}
