package editor_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
)

func TestASheetThatGrewOrWasScaledWaitsForAnAnswer(t *testing.T) {
	for sidecar, fields := range map[string]string{"": `"Columns": 10, "Rows": 10,`, `{"tileWidth": 2, "tileHeight": 2}`: "", `{"columns": 10, "rows": 10}`: ""} {
		for i := range 8 {
			closed, grown, times := i&1 == 0, i&2 == 0, 2+i/4
			t.Run(fmt.Sprint(sidecar, closed, grown, times), func(t *testing.T) {
				ed := twoSheets(t, sidecar, fields)
				dir, own := ed.Scene.Dir, field.Path(ed.Path())
				other := field.Path(filepath.Join(dir, "other.scene.json"))
				OK(t, ed.Save(other))
				OK(t, ed.Save(own))
				land := Image(t, dir, "land.png", 20*times, 20*times)
				if closed {
					OK(t, ed.Open(own))
				} else {
					Must(ed.ReloadArt(land))
				}
				asks := func() {
					t.Helper()
					Equal(t, ed.Art.Resized(), []field.Path{land})
					Fails(t, errors.Join(ed.Check()...), "land.png was 20×20 pixels")
					Equal(t, ed.Tilemap().Appearance().Tilesets[0].Count, 100)
				}
				answer, want := func() error { return Must(ed.Art.Tileset(land)).MarkGrown() }, asPainted
				if !grown {
					answer = func() error { return Must(ed.Art.Tileset(land)).MarkScaled() }
					want = []string{fmt.Sprintf("land(1,1)(%d,%[1]d)", 2*times), asPainted[1]}
				}
				answered := func() {
					t.Helper()
					Equal(t, origins(ed), want)
					Equal(t, len(ed.Check())+len(ed.Art.Resized()), 0)
				}
				asks()
				OK(t, answer())
				answered()
				Fails(t, answer(), "no change of size")
				ed.Undo()
				asks()

				Fails(t, ed.Save(field.Path(filepath.Join(dir, "out.tmx"))), "scaled up?")
				OK(t, ed.Save(""))
				OK(t, ed.Open(own))
				asks()
				Equal(t, strings.Contains(fmt.Sprint(ed.Log.Lines), "MarkGrown()"), true)
				OK(t, answer())
				OK(t, ed.Save(""))
				for _, path := range []field.Path{own, other} {
					OK(t, ed.Open(path))
					answered()
				}
			})
		}
	}
}

func TestASheetThatCannotHaveBeenScaledHasGrown(t *testing.T) {
	ed := twoSheets(t, "", `"Columns": 10, "Rows": 10,`)
	Equal(t, origins(ed), asPainted)
	Must(ed.ReloadArt(Image(t, ed.Scene.Dir, "land.png", 26, 26)))
	Equal(t, origins(ed), asPainted)
	Equal(t, []int{ed.Tilemap().Appearance().Tilesets[0].Count, len(ed.Art.Resized())}, []int{169, 0})
}

func TestAQuestionEndsWithSlicingOrTheOldImage(t *testing.T) {
	ed := twoSheets(t, `{"tileWidth": 2, "tileHeight": 2}`, "")
	Equal(t, origins(ed), asPainted)
	for _, step := range []struct{ side, questions int }{{40, 1}, {40, 1}, {20, 0}, {60, 1}} {
		Must(ed.ReloadArt(Image(t, ed.Scene.Dir, "land.png", step.side, step.side)))
		Equal(t, len(ed.Art.Resized()), step.questions)
	}
	OK(t, Must(ed.Art.Tileset("")).Slice(6, 6, 0, 0))
	Equal(t, len(ed.Art.Resized()), 0)
	Equal(t, origins(ed), []string{"land(1,1)(6,6)", asPainted[1]})
}
