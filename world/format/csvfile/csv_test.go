package csvfile_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/disk"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

func again(t testing.TB, dir, text string) (string, error) {
	file, err := format.Open(string(Write(t, dir, "in.csv", text)))
	if err != nil {
		return "", err
	}
	out := filepath.Join(dir, "out.csv")
	OK(t, convert(file, out))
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
		",0,1,2\n0,0,-1,12\n1,-1,-1,-1\n2,-2147483645,1610612740,-1\n",
		"\t0\t1\t2\r\n0\t0.0\t\t12.0\r\n1\t\t\t\r\n2\t-2147483645\t1610612740\t\r\n\r\n",
		",,,,\n,0.0,1.0,2e0,\n0.0,0,-1,12,\n,,,,\n1.0,-1,-1,-1,\n2.0,-2147483645,1610612740,-1,\n",
		`"","V1","V2","V3"` + "\n\"1\",0,-1,12\n\"2\",-1,-1,-1\n\"3\",-2147483645,1610612740,-1\n",
		`"X1";"X2";"X3"` + "\n\"1\";0;-1;12\n\"2\";-1;-1;-1\n\"3\";-2147483645;1610612740;-1\n",
	} {
		Equal(t, Must(again(t, t.TempDir(), text)), clean)
	}
}

func TestAMapThatCountsUpKeepsItsFirstRow(t *testing.T) {
	for _, text := range []string{"-1,0,1\n0,5,5\n1,5,5\n", "0,1,-1\n0,5,5\n1,5,5\n", "0,1,2\n1,9,9\n2,9,9\n"} {
		Equal(t, Must(again(t, t.TempDir(), text)), text)
	}
}

func TestErrors(t *testing.T) {
	for text, says := range map[string]string{
		"1,2\n\n3,wall":                `in.csv:3:3: "wall" is not a tile's number`,
		",0,1\n0,3,wall":               `in.csv:2:5: "wall" is not`,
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
	OK(t, convert(&format.File{Scene: ed.Scene}, path))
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

func TestStackedTilesAreWrittenAndReadBack(t *testing.T) {
	for _, children := range []string{"", `{"name": "Top", "components": {"Tilemap": {"Tiles": ["..1"]}}}`} {
		ed := Open(t, `{"name": "Art", "components": {"Tilemap": {"Tiles": ["361"], "Stacks": ["0,0 2; 3", "1,0 4; 5 at 1,1; 6 turn 4"]}}, "children": [`+children+`]}`)
		path, file := filepath.Join(ed.Scene.Dir, "map.csv"), format.File{Scene: ed.Scene}
		stacks := func(m *tilemap.Tilemap) string {
			return fmt.Sprint(m.StackAt(image.Pt(0, 0)), m.StackAt(image.Pt(1, 0)), m.StackAt(image.Pt(2, 0)))
		}
		reopened := func() string {
			return stacks(scene.All[*tilemap.Tilemap](Must(format.Open(path)).Scene)[0])
		}
		OK(t, convert(&file, path))
		Equal(t, reopened(), "[2 3] [4 5 6] [1]")
		Equal(t, strings.Contains(fmt.Sprint(file.Notes), "offset or opacity. The tiles that have one (1 in Art)"), true)

		own := field.Path(filepath.Join(ed.Scene.Dir, "own.csv"))
		OK(t, ed.Art.ExportCSV(own))
		Equal(t, string(Must(os.ReadFile(filepath.Join(ed.Scene.Dir, "own.stack2.csv")))), "3,5,-1\n")
		OK(t, ed.Tilemap().FillRect(0, 0, 3, 1, 7, 0))
		OK(t, convert(&file, path))
		Equal(t, reopened(), "[7] [7] [7]")
		OK(t, ed.Art.ImportCSV(own))
		Equal(t, stacks(ed.Tilemap()), "[2 3] [4 5 6] [1]")
	}
}

func TestHeadingsAreNoticed(t *testing.T) {
	for text, noticed := range map[string]bool{
		"-1,0,1\n0,5,5\n1,5,5\n":                   true,
		",0,1,2\n0,5,5,5\n1,5,7,5\n":               false,
		",0,1,2\n0,5,5,5\n":                        false,
		"0,1,2\n1,9,9\n2,9,9\n":                    true,
		"\"\",\"1\",\"2\"\n\"1\",5,5\n\"2\",5,5\n": false,
		"\"1\",\"2\"\n\"1\",5,5\n\"2\",5,5\n":      false,
		",0,1,2\n0,5,5,5\n0,5,7,5\n":               false,
		"0,1,2\n3,4,5\n6,7,8\n":                    false,
		"0,1,2,3\n":                                false,
		"0\n1\n2\n":                                false,
		"0,0\n0,0\n":                               false,
	} {
		ed := Open(t, layered)
		path := Write(t, ed.Scene.Dir, "in.csv", text)
		OK(t, ed.Art.ImportCSV(path))
		for _, said := range []string{fmt.Sprint(ed.Log.Lines), fmt.Sprint(Must(format.Open(string(path))).Notes)} {
			if strings.Contains(said, "in.csv only count up") != noticed {
				t.Errorf("%q: %s", text, said)
			}
		}
	}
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

func convert(file *format.File, path string) error {
	return disk.Transact(func(tx *disk.Transaction) error { return file.Convert(tx, path) })
}
