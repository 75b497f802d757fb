package engines

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tilewright/gfx/snapshot"
	"tilewright/world/art"
	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/format"
	"tilewright/world/tilemap"
)

// godotSection holds a section's properties, and its heading under "".
type godotSection map[string]string

// godotScene holds a .tscn file's resources by the text that refers to them, and its nodes by their paths.
type godotScene map[string]godotSection

var (
	godotAttribute = regexp.MustCompile(`(\w+)="([^"]*)"`)
	godotReference = regexp.MustCompile(`(Sub|Ext)Resource\("[^"]*"\)`)
	godotNumber    = regexp.MustCompile(`[(, ](-?[\d.]+)`)
)

// readGodot fails where Godot's loader would: on a resource or a parent that has not come yet, or on a repeated name.
func readGodot(t *testing.T, dir, name string) godotScene {
	scene := godotScene{}
	for _, text := range strings.Split(strings.TrimSpace(read(dir, name)), "\n\n")[1:] {
		lines, attributes := strings.Split(text, "\n"), map[string]string{}
		for _, match := range godotAttribute.FindAllStringSubmatch(lines[0], -1) {
			attributes[match[1]] = match[2]
		}
		section, needs := godotSection{"": lines[0]}, godotReference.FindAllString(text, -1)
		for _, line := range lines[1:] {
			key, value, _ := strings.Cut(line, " = ")
			section[key] = value
		}
		key := "."
		switch parent := attributes["parent"]; {
		case strings.HasPrefix(text, "[ext_resource"):
			key, section["path"] = `ExtResource("`+attributes["id"]+`")`, filepath.Join(dir, attributes["path"])
			wt.Must(os.Stat(section["path"]))
		case strings.HasPrefix(text, "[sub_resource"):
			key = `SubResource("` + attributes["id"] + `")`
		case parent != "":
			key, needs = strings.TrimPrefix(parent+"/"+attributes["name"], "./"), append(needs, parent)
		}
		if scene[key] != nil || slices.ContainsFunc(needs, func(need string) bool { return scene[need] == nil }) {
			t.Fatalf("Godot cannot load:\n%s", text)
		}
		scene[key] = section
	}
	return scene
}

// pair reads a Vector2 or a Vector2i, which is zero if it is absent.
func (s godotSection) pair(key string) (x, y float64) {
	if numbers := godotNumber.FindAllStringSubmatch(s[key], -1); numbers != nil {
		return wt.Must(strconv.ParseFloat(numbers[0][1], 64)), wt.Must(strconv.ParseFloat(numbers[1][1], 64))
	}
	return 0, 0
}

func (s godotSection) point(key string) image.Point {
	x, y := s.pair(key)
	return image.Pt(int(x), int(y))
}

// mapToLocal is the middle of a cell, as Godot's TileSet works it out.
func (s godotSection) mapToLocal(column, row int16) (x, y float64) {
	x, y = float64(column), float64(row)
	along, across, line := &x, &y, row
	if s["tile_offset_axis"] == "1" {
		along, across, line = &y, &x, column
	}
	switch layout := s["tile_layout"]; {
	case s["tile_shape"] == "":
	case layout == "5":
		x, y = (x-y)/2, x+y
	case (line&1 == 1) == (layout == ""):
		*along += .5
	}
	*across *= map[string]float64{"": 1, "1": .5, "2": 1, "3": .75}[s["tile_shape"]]
	width, height := s.pair("tile_size")
	return (x + .5) * width, (y + .5) * height
}

// draw draws a TileMapLayer as Godot does. The layer's tiles must not overlap.
func (g godotScene) draw(t *testing.T, canvas *art.Picture, layer godotSection) {
	set := g[layer["tile_set"]]
	data := wt.Must(base64.StdEncoding.DecodeString(strings.Split(layer["tile_map_data"], `"`)[1]))
	cells := make([]struct{ X, Y, Source, AtlasX, AtlasY, Alternative int16 }, len(data)/12)
	wt.Equal(t, data[:len(data)%12], []byte{0, 0})
	wt.Must(binary.Decode(data[2:], binary.LittleEndian, cells))
	for _, c := range cells {
		atlas, key := g[set[fmt.Sprint("sources/", c.Source)]], fmt.Sprintf("%d:%d/%d", c.AtlasX, c.AtlasY, c.Alternative&0xFFF)
		if atlas[key] == "" {
			t.Fatalf("there is no tile %+v", c)
		}
		is := func(name string, bit int) bool { return atlas[key+"/"+name] == "true" != (c.Alternative>>bit&1 == 1) }
		texture, size := wt.Must(art.Load(disk.OS, g[atlas["texture"]]["path"])), atlas.point("texture_region_size")
		step := size.Add(atlas.point("separation"))
		region := atlas.point("margins").Add(image.Pt(int(c.AtlasX)*step.X, int(c.AtlasY)*step.Y))
		if is("transpose", 14) {
			size.X, size.Y = size.Y, size.X
		}
		x, y := set.mapToLocal(c.X, c.Y)
		left, top := layer.pair("position")
		corner := image.Pt(int(math.Round(left+x-float64(size.X)/2)), int(math.Round(top+y-float64(size.Y)/2))).Sub(atlas.point(key + "/texture_origin"))
		for to := range art.Points(image.Rectangle{Max: size}) {
			from := to
			if is("flip_h", 12) {
				from.X = size.X - 1 - from.X
			}
			if is("flip_v", 13) {
				from.Y = size.Y - 1 - from.Y
			}
			if is("transpose", 14) {
				from.X, from.Y = from.Y, from.X
			}
			if pixel, at := texture.Row(region.Y + from.Y)[region.X+from.X], corner.Add(to); pixel != 0 && at.In(canvas.Bounds()) {
				canvas.Row(at.Y)[at.X] = pixel
			}
		}
	}
}

// The editor's own renderer is the oracle, which other tests hold to Tiled's.
func TestGodotAndLayerPicturesShowWhatTheEditorShows(t *testing.T) {
	const side = 14
	var gids [side * side]string
	for i := range gids {
		gids[i] = "0"
	}
	for i := range 16 { // Three cells apart, so that they do not overlap and every second one is on a shifted line.
		gids[(2+i/4*3)*side+2+i%4*3] = fmt.Sprint(1 + i%3 + i/8*4 + i%8<<29)
	}
	for _, grid := range []string{
		`orientation="orthogonal"`, `orientation="isometric"`, `orientation="oblique" skewx="6" skewy="-2"`,
		`orientation="staggered" staggeraxis="y" staggerindex="odd"`, `orientation="staggered" staggeraxis="x" staggerindex="even"`,
		`orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even"`, `orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd"`,
	} {
		t.Run(grid, func(t *testing.T) {
			dir := t.TempDir()
			writeArt(t, dir, "a.png", 36, 36)
			writeArt(t, dir, "b.png", 20, 36)
			path := wt.Write(t, dir, "m.tmx", fmt.Sprintf(`<map %s width="%d" height="%[2]d" tilewidth="16" tileheight="16">
				<tileset firstgid="1" name="A" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="a.png"/>
				 <tile id="1"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="100"/></animation></tile></tileset>
				<tileset firstgid="5" name="B" tilewidth="10" tileheight="18"><tileoffset x="2" y="-1"/><image source="b.png"/></tileset>
				<layer name="L" width="%[2]d" height="%[2]d"><data encoding="csv">%s</data></layer></map>`, grid, side, strings.Join(gids[:], ",")))
			file, ed, rendered := wt.Must(format.Open(string(path))), openMap(t, path), new(bytes.Buffer)
			wt.OK(t, snapshot.WritePNG(rendered, file.Scene, wt.Must(snapshot.Whole(file.Scene, file.Frame, 1))))
			want := art.FromImage(wt.Must(png.Decode(rendered)))

			wt.OK(t, ed.ExportMap(in(dir, "m.layers.json"), false))
			assertLooksLike(t, "the PNG", wt.Must(art.Load(disk.OS, filepath.Join(dir, "m.layers.L.png"))), want)

			wt.OK(t, ed.ExportMap(in(dir, "m.tscn"), false))
			scene, canvas := readGodot(t, dir, "m.tscn"), art.NewPicture(want.Size)
			if strings.Contains(grid, "oblique") { // The skew lifts the map's last column above its origin.
				x, y := scene["L"].pair("position")
				scene["L"]["position"] = fmt.Sprintf("(%v, %v)", x, y+2*side)
			}
			scene.draw(t, canvas, scene["L"])
			assertLooksLike(t, "Godot", canvas, want)
		})
	}
}

// assertLooksLike compares pictures. The editor smooths a tile that it turns by 60°, and exports keep its pixels sharp,
// so on hexagons colors may be a little off, and so may the tiles' edges.
func assertLooksLike(t *testing.T, what string, got, want *art.Picture) {
	t.Helper()
	wt.Equal(t, got.Size, want.Size)
	slack, drawn, different := 0, 0, 0
	if strings.Contains(t.Name(), "hexagonal") {
		slack = 10
	}
	for i, pixel := range want.Pix {
		if alpha := pixel >> 24; alpha == 255 {
			drawn++
		} else if alpha > 0 {
			continue
		}
		isOff := func(shift int) bool {
			gap := int(got.Pix[i]>>shift&255) - int(pixel>>shift&255)
			return max(gap, -gap) > slack
		}
		if slices.ContainsFunc([]int{0, 8, 16, 24}, isOff) {
			different++
		}
	}
	if drawn < 2500 || different > slack*drawn/200 {
		t.Errorf("%s differs in %d of %d pixels", what, different, drawn)
	}
}

func TestGodotGetsCollisionDataAnimationAndObjects(t *testing.T) {
	ed, dir := openEverything(t)
	wt.OK(t, ed.ExportMap(in(dir, "a.tscn"), false))
	g := readGodot(t, dir, "a.tscn")
	set := g[g["Ground"]["tile_set"]]
	land, redrawn := g[set["sources/0"]], g[set["sources/1"]]
	for _, c := range [][2]string{
		{land["0:0/0/custom_data_0"] + set["custom_data_layer_0/name"] + set["custom_data_layer_0/type"], `2"cost"2`},
		{set["custom_data_layer_1/name"] + set["custom_data_layer_1/type"], `"note"0`},
		{land["0:0/0/custom_data_2"] + set["custom_data_layer_2/name"], `"Grass""class"`},
		{land["1:0/0/physics_layer_0/polygon_0/points"], "PackedVector2Array(-4, -4, 4, -4, 4, -2, -4, -2)"},
		{land["1:0/0/physics_layer_0/polygon_0/one_way"] + set["physics_layer_0/collision_layer"], "true1"},
		{redrawn["0:0/animation_frame_0/duration"] + " " + redrawn["0:0/animation_frame_1/duration"], "0.25 1.0"},
		{g["Ground"]["modulate"], "Color(0, 1, 0, 0.5)"},
		{g["Far/Sky Parallax"]["scroll_scale"] + g["Far/Sky Parallax/Sky"]["visible"], "Vector2(0.5, 1)false"},
		{g["."]["metadata/exit__door_"], `NodePath("Things/Door_1")`},
		{g["."]["metadata/story"], `"Line one\\\n\"Line two\" ]] é"`},
		{g["Things/Chest"]["metadata/opens"] + g["Things/Chest"]["metadata/gold"], `NodePath("../../Things/Door_1")5`},
		{g["Things/Chest/Sprite"]["position"] + g["Things/Chest/Sprite"]["autoplay"], `Vector2(4, -4)"default"`},
		{g["Things/Door_1"][""], `[node name="Door_1" parent="Things" type="StaticBody2D" groups=["Door"]]`},
		{g["Things/Door_1"]["rotation"] + " " + g["Things/Door_1"]["metadata/max_hp"], "1.570796 3.0"},
		{g[g["Things/Door_1/Shape"]["shape"]]["size"] + g[g["Things/Pond/Shape"]["shape"]]["radius"], "Vector2(4, 6)2.0"},
		{g["Things/Start"]["position"] + g[g["Things/Route"]["curve"]]["point_count"], "Vector2(5, 6)3"},
		{g["Things/Zone/Shape"]["polygon"] + g["Things/Sign"]["text"], `PackedVector2Array(0, 0, 4, 0, 4, 4)"Hi \"you\""`},
		{g["Things/Tree/Sprite"]["scale"] + g["Things/Tree/Sprite"]["flip_h"], "Vector2(2, 1)true"},
	} {
		wt.Equal(t, c[0], c[1])
	}
}

func TestOnlySolidLayersCollideInGodotAndTheTilesetsFileIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	writeArt(t, dir, "a.png", 8, 8)
	const tileset = `<tileset name="A" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>`
	wt.Write(t, dir, "a.tsx", tileset)
	ed := openMap(t, wt.Write(t, dir, "m.tmx", `<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="a.tsx"/>
		<layer name="Back" width="1" height="1"><data encoding="csv">1</data></layer><layer name="Walls" width="1" height="1"><data encoding="csv">1</data></layer></map>`))
	wt.Set(t, wt.On[*tilemap.Tilemap](ed, "Walls"), "Solid", "true")
	wt.OK(t, ed.ExportMap(in(dir, "m.tscn"), false))
	g := readGodot(t, dir, "m.tscn")
	wt.Equal(t, []string{g["Back"]["collision_enabled"], g["Walls"]["collision_enabled"]}, []string{"false", ""})
	assertHas(t, g[g[g["Walls"]["tile_set"]]["sources/0"]]["0:0/0/physics_layer_0/polygon_0/points"], "-4, -4", "4, 4")
	wt.Equal(t, read(dir, "a.tsx"), tileset)
}

func TestArtOutsideAGodotProjectIsCopiedIn(t *testing.T) {
	ed, _ := openEverything(t)
	project := t.TempDir()
	wt.Write(t, project, "project.godot", "")
	wt.OK(t, ed.ExportMap(in(project, "a.tscn"), false))
	g := readGodot(t, project, "a.tscn")
	wt.Equal(t, g[g[g[g["Ground"]["tile_set"]]["sources/0"]]["texture"]]["path"], filepath.Join(project, "a.godot.land.png"))
}

func TestGodotGetsASpritesRotationAndScale(t *testing.T) {
	dir := t.TempDir()
	writeArt(t, dir, "a.png", 16, 16)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Tiles": ["0"]}}},
		{"name": "Saw", "position": [3, -2], "components": {"Sprite": {"Image": "a.png", "Rotation": 90, "Scale": [-2, 3]}}}`)
	wt.OK(t, ed.ExportMap(in(dir, "a.tscn"), false))
	g, found := readGodot(t, dir, "a.tscn"), 0
	for path, sprite := range g {
		parent, is := strings.CutSuffix(path, "Saw/Sprite")
		if !is {
			continue
		}
		found++
		node := g[parent+"Saw"]
		sin, cos := math.Sincos(wt.Must(strconv.ParseFloat(node["rotation"], 64)))
		left, top := node.pair("position")
		x, y := sprite.pair("position")
		wt.Equal(t, []float64{math.Round(100 * sin), math.Round(left + x*cos - y*sin), math.Round(top + x*sin + y*cos)}, []float64{100, 48, 32})
		wt.Equal(t, sprite["scale"]+sprite["flip_h"], "Vector2(2, 3)true")
	}
	wt.Equal(t, found, 1)
}
