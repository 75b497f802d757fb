package scenefile_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/scenefile"
	"tilewright/world/scene"
)

var scraps = []string{
	"-1", "0", "7", "99999999999999999999", "1e9", "0.5", "NaN", "-", "@", ",", ";", ":", "=", " ", "\t", "\n", "x", "#", "À", "\u0301", "\uFEFF", "\xff",
	`"`, "[", "]", "{", "}", "null", "true", `""`, "[]", "{}", `"children": [{"name": "A"}],`, `"part": "A",`, `"prefab": "none.prefab.json",`, `"id": 4,`,
}

func mutated(text string, r *rand.Rand) string {
	for range 1 + r.IntN(2) {
		at := r.IntN(len(text) + 1)
		end := min(at+r.IntN(4), len(text))
		text = text[:at] + scraps[r.IntN(len(scraps))] + text[end:]
	}
	return text
}

func decode(text string) (*scene.Scene, error) {
	file, err := disk.ParseJSON("fuzz.scene.json", []byte(text))
	if err != nil {
		return nil, err
	}
	s := format.NewScene(wt.Must(os.Getwd()))
	return s, scenefile.Decode(context.Background(), s, file)
}

// opensOrSaysWhere holds of any text: it is refused in one line, or saves as something that opens and saves the same.
func opensOrSaysWhere(t *testing.T, text string) {
	s, err := decode(text)
	if err != nil {
		if _, named := errors.AsType[*disk.FileError](err); !named || strings.Contains(err.Error(), "\n") {
			t.Fatalf("%q gives %q", text, err)
		}
		return
	}
	again, err := decode(wt.Text(s))
	if err != nil {
		t.Fatalf("%q saves as what does not open: %v", text, err)
	}
	wt.Equal(t, wt.Text(again), wt.Text(s))
}

func FuzzScene(f *testing.F) {
	f.Add(level)
	f.Fuzz(opensOrSaysWhere)
}

func TestMutatedScenes(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 1))
	seeds := []string{strings.Join(strings.Fields(level), ""), `{"entities":[` + mapOf(`"Tiles":["01"],"Pins":["0,0 1 on 0"]`, mapOf(`"Tiles":"1\n2","Turns":["3"]`, "")) + `]}`}
	for i := range 4000 {
		opensOrSaysWhere(t, mutated(seeds[i%len(seeds)], r))
	}
}

var typedRows = []string{
	"01.z\n.À", ".3\n7", "10-15, 20", "16-19 @6, 32-33 @2", "props.png 4x4", "3,7 21 on 16", "4 2 right\n9 2 down split 3", "4.25 2 Deck", "10 4 Deck, Box",
	"Deck: deck.png", "Report: #FFA300", "Walk: 0-3 @8", "Coin 3", "1,2\n3,4", "1,2 cost=3", "speed: float = 1.5", "#FF0000, #00FF00",
}

// Whatever is typed in a field that has a syntax is refused and changes nothing, or is saved and opens again.
func TestMutatedRows(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 2))
	for _, kind := range scene.Types() {
		for _, f := range kind.Fields {
			if f.Unsaved || !slices.Contains([]field.Kind{field.RowsKind, field.TileListKind, field.RunsKind, field.ColorsKind}, f.Kind) {
				continue
			}
			t.Run(kind.Name+"."+f.Name, func(t *testing.T) {
				s := wt.Must(decode(`{"entities": [{"name": "A", "components": {"` + kind.Name + `": {}}}]}`))
				c := s.Roots()[0].Component(kind)
				fits := slices.DeleteFunc(slices.Clone(typedRows), func(text string) bool { return scene.Set(c, f.Name, field.TextOf(text)) != nil })
				for i := range 120 {
					seeds := typedRows
					if len(fits) > 0 && i%4 > 0 {
						seeds = fits
					}
					text, before := mutated(seeds[r.IntN(len(seeds))], r), wt.Text(s)
					if err := scene.Set(c, f.Name, field.TextOf(text)); err != nil {
						wt.Equal(t, wt.Text(s), before)
					} else if _, err := decode(wt.Text(s)); err != nil {
						t.Fatalf("%q is taken, and then the scene does not open: %v", text, err)
					}
				}
			})
		}
	}
}
