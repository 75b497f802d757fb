package scenefile_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/progress"
	"tilewright/world/tile"
)

// many is a pattern so many times with commas between, each with its number in place of #.
func many(count int, pattern string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i+1))
	}
	return strings.Join(parts, ",")
}

func mapOf(fields, children string) string {
	return `{"name": "Map", "components": {"Tilemap": {` + fields + `}}, "children": [` + children + `]}`
}

// hollow is the largest grid, from little text.
var hollow = `"Tiles": ["` + strings.Repeat("0", tile.MaxSide) + `",` + many(tile.MaxSide-1, `"0"`) + `]`

func TestSmallFilesThatWouldCostMuchAreRefused(t *testing.T) {
	dir := t.TempDir()
	wt.Write(t, dir, "hollow.prefab.json", mapOf(hollow, ""))
	wt.Write(t, dir, "0.prefab.json", `{"name": "Leaf"}`)
	for n := range 40 {
		wt.Write(t, dir, fmt.Sprint(n+1, ".prefab.json"), `{"name": "Pair", "children": [`+many(2, fmt.Sprintf(`{"prefab": "%d.prefab.json"}`, n))+`]}`)
	}
	for name, test := range map[string]struct{ entities, says string }{
		"empty layers on a huge grid": {mapOf(hollow, many(2000, mapOf("", ""))), "at most 4294967296 cells"},
		"copies of a huge map":        {many(100, `{"prefab": "hollow.prefab.json"}`), "at most 4294967296 cells"},
		"layers":                      {mapOf("", many(5000, mapOf("", ""))), "at most 4096 layers"},
		"prefabs that double":         {`{"prefab": "40.prefab.json"}`, "at most 1000000 entities"},
		"a wide entity":               {`{"name": "A",` + many(20_000, `"k#": 1`) + `}`, "at most 256 members"},
		"a wide component":            {mapOf(many(20_000, `"k#": 1`), ""), "at most 256 members"},
		"repeated ranges":             {mapOf(`"BackgroundTiles": "`+many(1000, "0-64000")+`"`, ""), "BackgroundTiles lists more than"},
		"repeated runs":               {mapOf(`"AnimatedTiles": "`+many(1000, "0-64000 @#")+`"`, ""), "AnimatedTiles lists more than"},
		"tilesets":                    {mapOf(`"MoreTilesets": [`+many(700, `"a.png"`)+`]`, ""), "at most 642 tilesets"},
		"cuts":                        {many(500, mapOf(`"Image": "#.png", "Columns": 4096, "Rows": 4096`, "")), "cut its images into at most"},
		"depth":                       {strings.Repeat("[", 100_000), "nested more than 256 deep"},
	} {
		t.Run(name, func(t *testing.T) {
			path := wt.Write(t, dir, "a.scene.json", `{"entities": [`+test.entities+`]}`)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := format.Open(string(path))
			runtime.ReadMemStats(&after)
			wt.Fails(t, err, test.says)
			wt.Fails(t, err, "a.scene.json:1:")
			if used := after.TotalAlloc - before.TotalAlloc; used > 40<<20 {
				t.Errorf("refusing it took %d MB", used>>20)
			}
		})
	}
}

func TestWhatCouldNotBeOpenedIsNotSaved(t *testing.T) {
	ed := wt.Open(t, mapOf(hollow, many(9, mapOf(`"Tiles": ["0"]`, ""))))
	before := disk.ChecksumOf(ed.Path())
	wt.Fails(t, ed.Save(""), "larger than the limit of 2 GB")
	wt.Equal(t, disk.ChecksumOf(ed.Path()), before)
}

func TestANewerFormatIsRefusedInEveryKindOfFile(t *testing.T) {
	for _, name := range []string{"a.scene.json", "a.tileset.json", "a.prefab.json", "tilewright.project.json"} {
		dir := t.TempDir()
		wt.Image(t, dir, "a.png", 8, 8)
		wt.Write(t, dir, "a.prefab.json", `{"name": "A"}`)
		path := wt.Write(t, dir, "a.scene.json", `{"entities": [{"prefab": "a.prefab.json"},`+mapOf(`"Image": "a.png"`, "")+`]}`)
		wt.Write(t, dir, name, `{"Format": 2.0, "name": "A", "entities": []}`)
		ed := wt.Must(editor.New(t.TempDir()))
		err := ed.Open(path)
		wt.Fails(t, errors.Join(append(ed.Check(), err)...), name+":1:12: format 2 is newer")
	}
}

func TestACancelledSaveOrOpenChangesNothing(t *testing.T) {
	ed := wt.Open(t, mapOf(`"Tiles": ["01"]`, ""))
	wt.OK(t, ed.Tilemap().SetTile(image.Pt(0, 0), 5, 0))
	before := disk.ChecksumOf(ed.Path())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wt.OK(t, ed.Scene.During(ctx, func() error {
		wt.Equal(t, []bool{errors.Is(ed.Save(""), progress.ErrCancelled), errors.Is(ed.Open(field.Path(ed.Path())), progress.ErrCancelled)}, []bool{true, true})
		return nil
	}))
	wt.Equal(t, []bool{disk.ChecksumOf(ed.Path()) == before, ed.Modified(), len(wt.Must(os.ReadDir(ed.Scene.Dir))) == 1}, []bool{true, true, true})
}

// The builder reads rows whose field is spelled in another case, so it is the oracle.
func TestRowsReadInOnePassAreAsTheBuilderReadsThem(t *testing.T) {
	r, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	rows := func(letters []rune) string {
		list := make([]string, r.IntN(40))
		for y := range list {
			for range r.IntN(70) {
				list[y] += string(letters[r.IntN(len(letters))])
			}
		}
		return string(disk.FormatJSON(field.TextsOf(list)))
	}
	for range 60 {
		fields := func() string {
			return `"Tiles": ` + rows([]rune("0z. À一𠀀")[:3+r.IntN(5)]) + `, "Turns": ` + rows([]rune("..017f"))
		}
		entities := mapOf(fields(), mapOf(fields(), ""))
		wt.Equal(t, wt.Text(wt.OpenIn(t, dir, entities).Scene), wt.Text(wt.OpenIn(t, dir, strings.ReplaceAll(entities, `"Tiles"`, `"tiles"`)).Scene))
	}
}

// BenchmarkFile opens, paints and saves maps of random tiles.
func BenchmarkFile(b *testing.B) {
	for _, size := range []struct{ side, layers int }{{1024, 4}, {10_000, 1}} {
		b.Run(fmt.Sprintf("%dx%d", size.side, size.layers), func(b *testing.B) {
			r, row, rows := rand.New(rand.NewPCG(1, 1)), make([]byte, size.side), make([]string, size.side)
			for y := range rows {
				for x := range row {
					row[x] = byte(tile.Rune(r.IntN(60)))
				}
				rows[y] = string(row)
			}
			fields := `"Tiles": ` + string(disk.FormatJSON(field.TextsOf(rows)))
			ed := wt.Open(b, mapOf(fields, many(size.layers-1, mapOf(fields, ""))))
			n := 0
			for _, step := range []struct {
				name string
				run  func() error
			}{
				{"Open", func() error { _, err := format.Open(ed.Path()); return err }},
				{"Paint", func() error { n++; return ed.Tilemap().FillRect(n%1000, n%999, 8, 8, n%60, 0) }},
				{"Save", func() error { return ed.Save(field.Path(filepath.Join(ed.Scene.Dir, "out.scene.json"))) }},
			} {
				b.Run(step.name, func(b *testing.B) {
					for b.Loop() {
						wt.OK(b, step.run())
					}
				})
			}
		})
	}
}
