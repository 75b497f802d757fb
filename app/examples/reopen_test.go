package examples_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tilewright/app/examples"
	"tilewright/gfx/snapshot"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
)

var (
	seeds     = flag.Uint64("seeds", 150, "how many runs of random commands to save and open again")
	firstSeed = flag.Uint64("seed", 0, "the first of those runs")
)

// Tiled maps to start from. They are spelled as Tiled would not, so that a rewrite shows.
const (
	sheets = `<tileset firstgid='1' name="a" tilewidth="8" tileheight="8"><image source="a.png" width="32" height="16"/></tileset>
		<tileset firstgid="20" source="b.tsx"/>`
	finiteLayers = `<imagelayer id="1" name="Sky" offsetx="4" offsety="2"><image source="b.png"/></imagelayer>
		<layer id="2" name="Ground" width="3" height="2"><data encoding="csv">1,2147483650,3,20,0,4</data></layer>
		<group id="3" name="Mist" opacity="0.5" tintcolor="#ff8000" offsetx="8" offsety="-4" locked="1">
			<layer id="4" name="Trees" width="3" height="2" opacity="0.5"><data encoding="csv">0,21,0,5,6,0</data></layer></group>`
	infiniteLayers = `<layer id="2" name="Ground" width="3" height="2"><data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,2,20,4</chunk></data></layer>`
	objectLayers   = `<group id="5" name="Logic" parallaxx="0.5"><objectgroup id="6" name="Things" opacity="0.8">
		<object id="1" gid="21" x="8" y="16" width="8" height="8"/>
		<object id="2" name="Path" x="1.5" y="2.33333"><properties><property name="to" type="object" value="1"/></properties><polygon points="0,0 4,0.5 4,4"/></object>
		<object id="3" type="Sign" x="0" y="0" width="20" height="9"><text pixelsize="8">Hi</text></object></objectgroup></group>`
)

func tiledMap(attrs, layers string) string {
	return `<map ` + attrs + ` width="3" height="2" tilewidth="8" tileheight="8" nextlayerid="7" nextobjectid="4">` + sheets + layers + objectLayers + `</map>`
}

// start is files to write, the first of which is opened, or else the name of an example.
type start struct {
	example string
	files   []string
}

var starts = []start{
	{files: []string{"m.tmx", tiledMap(`orientation="orthogonal"`, finiteLayers)}},
	{files: []string{"m.tmx", tiledMap(`orientation="isometric"`, finiteLayers)}},
	{files: []string{"m.tmx", tiledMap(`orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even"`, finiteLayers)}},
	{files: []string{"m.tmx", tiledMap(`orientation="staggered" infinite="1"`, infiniteLayers)}},
	{files: []string{"m.tmj", `{"width":2,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"source":"b.tsx"}],
		"layers":[{"type":"tilelayer","id":1,"name":"Ground","width":2,"height":1,"data":[1,2]}]}`}},
	{files: []string{
		"w.world", `{"maps":[{"fileName":"m.tmx","x":0,"y":0,"width":24,"height":16},{"fileName":"n.tmx","x":28,"y":-8}],"type":"world"}`,
		"m.tmx", tiledMap(`orientation="orthogonal"`, finiteLayers), "n.tmx", tiledMap(`orientation="orthogonal" infinite="1"`, infiniteLayers),
	}},
	{files: []string{"s.scene.json", `{"entities":[
		{"name":"Level","components":{"Tilemap":{"Image":"a.png","Columns":4,"Rows":2,"Tiles":["0123","4..5"]}},"children":[{"name":"Top","components":{"Tilemap":{}}}]},
		{"name":"Hero","components":{"Sprite":{"Image":"b.png"}}},{"name":"Eye","components":{"Camera":{"Follow":"Hero"}}}]}`}},
	{files: []string{"s.scene.json", `{"entities":[{"name":"Level","components":{"Tilemap":{"Shape":"Hex","Tiles":["01","10"]}}}]}`}},
	{example: "any"},
}

// openStart opens one of the starts in a new folder.
func openStart(t *testing.T, seed uint64) *editor.Editor {
	dir, from := t.TempDir(), starts[seed%uint64(len(starts))]
	for i, name := range []string{"a.png", "b.png", "extra.png"} {
		picture := image.NewNRGBA(image.Rect(0, 0, 32, 16))
		for j := range picture.Pix {
			picture.Pix[j] = byte(j*(7+2*i)+j/128*11) | byte(j%4/3*255)
		}
		var data bytes.Buffer
		wt.OK(t, png.Encode(&data, picture))
		wt.Write(t, dir, name, data.String())
	}
	wt.Write(t, dir, "b.tsx", `<tileset name="b" tilewidth="8" tileheight="8"><image source="b.png"/></tileset>`)
	for file := range slices.Chunk(from.files, 2) {
		wt.Write(t, dir, file[0], file[1])
	}
	example := examples.All[int(seed)/len(starts)%len(examples.All)]
	path := example.SceneIn(dir)
	if from.example == "" {
		path = filepath.Join(dir, from.files[0])
	} else {
		wt.OK(t, example.Write(dir))
	}
	ed := wt.Must(editor.New(dir))
	wt.OK(t, ed.Open(field.Path(path)))
	return ed
}

// eachRun opens a start for each seed.
func eachRun(t *testing.T, count uint64, run func(*testing.T, *editor.Editor, *rand.Rand)) {
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { run(t, openStart(t, seed), rand.New(rand.NewPCG(seed, 14))) })
	}
}

// editAtRandom logs its commands, so that a test that fails lists them.
func editAtRandom(t *testing.T, ed *editor.Editor, r *rand.Rand) {
	for range 1 + r.IntN(14) {
		t.Log(randomCommand(ed, r))
	}
}

// fieldsOf lists all that the Hierarchy and the Inspector show, less the ids, labels and empty Properties that a Tiled map gives out.
func fieldsOf(s *scene.Scene) (lines []string) {
	context := s.Context()
	context.Renumber = s.StableIDs()
	var show func(v field.Value) string
	show = func(v field.Value) string {
		text := fmt.Sprint(v.Bool, v.Number, v.Keys)
		if v.Shape == field.TextShape {
			text = v.Text
		}
		for _, item := range v.Items {
			text += "|" + show(item)
		}
		return text
	}
	for e := range s.Entities() {
		name, labeled := e.Name(), scene.Get[play.AutoNumbered](e)
		if labeled != nil && labeled.HasAutoName() && name != "Guard #2" {
			name = "(label)"
		}
		lines = append(lines, fmt.Sprintf("%q: %d children, at %v, on %v, hidden %v %s", name, len(e.Children()), e.LocalPosition(), e.Enabled(), e.Hidden(), e.Prefab()))
		for _, c := range e.ComponentsInHashOrder() {
			if p, inherits := c.(*mapobject.Properties); c.Type() == tiled.Type || inherits && len(p.Rows) == 0 {
				continue
			}
			lines = append(lines, name+" has "+c.Type().Name)
			for _, f := range c.Type().Fields {
				if value := f.Get(reflect.ValueOf(c), context); !value.Equal(f.Default) && !f.ReadOnly && (labeled == nil || !labeled.IsAutoNumber(f)) {
					lines = append(lines, fmt.Sprintf("%s.%s: %s", name, f.Name, show(value)))
				}
			}
		}
	}
	return lines
}

// pictureOf draws all of a scene, with its marks, at no more than a few hundred pixels a side.
func pictureOf(t *testing.T, s *scene.Scene) []byte {
	whole, err := snapshot.Whole(s, nil, 1)
	if err != nil {
		return []byte(err.Error())
	}
	shrink := 1 + max(whole.Size.X, whole.Size.Y)/256
	var picture bytes.Buffer
	size := whole.Size.Div(shrink).Add(image.Pt(1, 1))
	wt.OK(t, snapshot.WritePNG(&picture, s, view.View{Left: whole.Left, Top: whole.Top, Scale: whole.Scale / float64(shrink), Size: size}))
	return picture.Bytes()
}

// filesIn reads a folder's files by name.
func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	wt.OK(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(wt.Must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return files
}

// saved saves, and says whether it could. A format may refuse what it cannot hold, but must then write nothing.
func saved(t *testing.T, ed *editor.Editor, path field.Path) bool {
	before := filesIn(t, ed.Scene.Dir)
	err := ed.Save(path)
	if err == nil {
		return true
	}
	if path.Is(".scene.json") || !strings.Contains(err.Error(), "Save As .scene.json") && !strings.Contains(err.Error(), "the level ") {
		t.Fatal(err)
	}
	wt.Equal(t, filesIn(t, ed.Scene.Dir), before)
	return false
}

// afterPlay is the hash a few steps into a game, or as far as it gets.
func afterPlay(t *testing.T, g *play.Game) uint64 {
	if g.Start() == nil {
		_ = g.Step(3)
	}
	hash := g.Hash()
	wt.OK(t, g.Stop(false))
	return hash
}

// reopened saves in some format, and checks the file against the scene. It gives nil if the format refused.
func reopened(t *testing.T, ed *editor.Editor, r *rand.Rand) *editor.Editor {
	names := []string{filepath.Base(ed.Path()), "as.scene.json", "as.tmx", "as.tmj"}
	if field.Path(ed.Path()).Is(level.WorldExtension) {
		names = []string{names[0], names[0], names[1]}
	}
	path := field.Path(filepath.Join(ed.Scene.Dir, names[r.IntN(len(names))]))
	t.Log("save as", filepath.Base(string(path)))
	fields, picture, hash := fieldsOf(ed.Scene), pictureOf(t, ed.Scene), ed.Game.Hash()
	if !saved(t, ed, path) {
		return nil
	}
	again := wt.Must(editor.New(ed.Scene.Dir))
	wt.OK(t, again.Open(path))
	wt.Equal(t, fieldsOf(again.Scene), fields)
	switch {
	case again.Game.Hash() != hash:
		t.Fatal("the hash differs")
	case !bytes.Equal(pictureOf(t, again.Scene), picture):
		t.Fatal("the picture differs")
	case afterPlay(t, again.Game) != afterPlay(t, ed.Game):
		t.Fatal("the hash differs after some steps")
	}
	return again
}

func TestWhatYouSawIsWhatReopens(t *testing.T) {
	var refused uint64
	eachRun(t, *seeds, func(t *testing.T, ed *editor.Editor, r *rand.Rand) {
		for range 3 { // What was reopened is edited and saved in its turn.
			editAtRandom(t, ed, r)
			if ed = reopened(t, ed, r); ed == nil {
				refused++
				return
			}
		}
	})
	t.Logf("%d of %d runs ended in a refusal", refused, *seeds)
	if refused > 1+*seeds/2 {
		t.Error("too few scenes were saved")
	}
}

func TestEditsThatWereUndoneSaveTheFirstBytes(t *testing.T) {
	eachRun(t, *seeds/2, func(t *testing.T, ed *editor.Editor, r *rand.Rand) {
		if field.Path(ed.Path()).Is(".scene.json") { // A scene that was written by hand gets ids.
			wt.OK(t, ed.Save(""))
		}
		first := filesIn(t, ed.Scene.Dir)
		editAtRandom(t, ed, r)
		if r.IntN(2) == 0 {
			t.Log("saved in between:", saved(t, ed, field.Path(ed.Path())))
		}
		for ed.Scene.History.Undo() {
		}
		wt.OK(t, ed.Save(""))
		now := filesIn(t, ed.Scene.Dir)
		for name, text := range first {
			if now[name] != text {
				t.Log(name)
				wt.Equal(t, now[name], text)
			}
		}
	})
}
