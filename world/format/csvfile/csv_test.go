package csvfile_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/csvfile"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	. "tilewright/world/worldtest"
)

func again(t testing.TB, dir, text string) (string, error) {
	file, err := format.Open(string(Write(t, dir, "in.csv", text)))
	if err != nil {
		return "", err
	}
	out := filepath.Join(dir, "out.csv")
	OK(t, file.Convert(out))
	return string(Must(os.ReadFile(out))), nil
}

func TestFormsOfOneFile(t *testing.T) {
	const clean = "0,-1,12\n-1,-1,-1\n-2147483645,1610612740,-1\n"
	for _, text := range []string{
		clean,
		"0e+00,-1.0e+00,1.2e+01\n-1\n-2147483645,1610612740",
		"\uFEFF0;;12\r\n;;\r\n2147483651;1610612740;\r\n",
		"\n0\t-1\t12\t\n\n-1\n-2147483645\t1610612740\n\t\t\n\n",
		"sep=;\n\"0\";\"\";\"12\"\n-1;-1\n-2147483645;1610612740",
		" 0,\t-1, 12.0,,\r , ,\r-2147483645,1610612740,\r  \r",
	} {
		Equal(t, Must(again(t, t.TempDir(), text)), clean)
	}
}

func TestFaults(t *testing.T) {
	for text, says := range map[string]string{
		"1,2\n\n3,wall":                `in.csv:3:3: "wall" is not a tile's number`,
		"1;2,5":                        `in.csv:1:3: "2,5" is not`,
		"1,-2":                         "in.csv:1:3: a tile is from 0 to",
		"1,\"2":                        "in.csv:1:",
		",,\n":                         "no tile numbers",
		strings.Repeat("1,", 20000):    "in.csv:1: a map is at most 16384",
		strings.Repeat("1\n", 1<<14+1): "in.csv:16385:1: a map is at most 16384",
	} {
		_, err := again(t, t.TempDir(), text)
		Fails(t, err, says)
	}
}

const layered = `{"name": "Floor", "components": {"Tilemap": {"Tiles": ["01", "2."], "Turns": [".4", "1."]}}, "children": [
	{"name": "Up", "children": [{"name": "a/b", "components": {"Tilemap": {"Tiles": [".3"]}}}]}, {"name": "floor", "components": {"Tilemap": {}}}]}`

func TestAFileToALayer(t *testing.T) {
	ed := Open(t, layered)
	path := filepath.Join(ed.Scene.Dir, "map.csv")
	OK(t, disk.Transact(func(tx *disk.Transaction) error { return csvfile.Write(tx, ed.Scene, path) }))
	for name, want := range map[string]string{"map_Floor.csv": "0,-2147483647\n-1610612734,-1\n", "map_Up_a_b.csv": "-1,3\n-1,-1\n", "map_floor_2.csv": "-1,-1\n-1,-1\n"} {
		Equal(t, string(Must(os.ReadFile(filepath.Join(ed.Scene.Dir, name)))), want)
	}
	OK(t, ed.Open(field.Path(path)))
	Equal(t, len(scene.All[*tilemap.Tilemap](ed.Scene)), 3)
	Equal(t, On[*tilemap.Tilemap](ed, "Floor").Turns(), field.Rows{".4", "1."})
	Fails(t, ed.Save(""), "never saved over")
}

func TestImportIsOneStep(t *testing.T) {
	ed := Open(t, layered)
	before := Text(ed.Scene)
	ed.Select(ed.Scene.Find("a/b"))
	OK(t, ed.Art.ImportCSV(Write(t, ed.Scene.Dir, "in.csv", "5,-1,6")))
	Equal(t, ed.Tilemap().Tiles(), field.Rows{"5.6", "..."})
	ed.Undo()
	Equal(t, Text(ed.Scene), before)
	Fails(t, ed.Art.ExportCSV(field.Path(ed.Path())), "must end in .csv")
}

func FuzzRead(f *testing.F) {
	random, parts := rand.New(rand.NewPCG(1, 2)), strings.Split("0|7|-1|,|,|,|;|\t|\n|\n|\r\n|\r|\"| |.0|2147483651|x", "|")
	for range 200 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		f.Add(text.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		dir := t.TempDir()
		if clean, err := again(t, dir, text); err == nil {
			Equal(t, Must(again(t, dir, clean)), clean)
		}
	})
}
