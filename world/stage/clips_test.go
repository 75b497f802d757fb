package stage_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage"
)

// withSlime opens a sprite beside the sample's art: slime.aseprite, and sheet.png with its sheet.json.
func withSlime(t *testing.T, fields, others string) (*editor.Editor, *stage.Sprite) {
	dir := t.TempDir()
	wt.OK(t, os.CopyFS(dir, os.DirFS("../../app/testdata/format1e/effects")))
	ed := wt.OpenIn(t, dir, `{"name": "Slime", "components": {"Sprite": {`+fields+`}`+others+`}}`)
	return ed, wt.On[*stage.Sprite](ed, "Slime")
}

func TestAsepritesTagsAreClips(t *testing.T) {
	for _, image := range []string{"slime.aseprite", "sheet.png"} {
		ed, sprite := withSlime(t, `"Image": "`+image+`", "Clips": ["idle 3 @1"]`, "")
		wt.Equal(t, sprite.Problems(), nil)
		wt.Equal(t, sprite.Suggestions(nil), []string{"idle", "Walk", "Attack"})
		wt.Fails(t, sprite.Play("Wlak"), "did you mean Walk")
		wt.OK(t, ed.Game.Start())
		for clip, want := range map[string]string{"Walk": "000011211000011", "attack": "333222222222222", "Idle": "333333333333333"} {
			wt.OK(t, sprite.Play(clip))
			got := ""
			for range want { // A frame every 50 ms.
				got += string(rune('0' + sprite.ShownFrame()))
				wt.OK(t, ed.Game.Step(3))
			}
			wt.Equal(t, got, want)
			wt.Equal(t, sprite.Finished(), clip == "attack")
		}
	}
}

func TestATrimmedSheetGivesTheFramesOfItsAsepriteFile(t *testing.T) {
	ed, sprite := withSlime(t, `"Image": "sheet.png"`, "")
	trimmed := sprite.Sheet()
	wt.Set(t, sprite, "Image", `"slime.aseprite"`)
	wt.Equal(t, len(sprite.Sheet().Tiles), 4)
	for i, frame := range sprite.Sheet().Tiles {
		for y := range 16 {
			wt.Equal(t, trimmed.Tile(i).Row(y), frame.Row(y))
		}
	}
	wt.Equal(t, len(ed.Scene.Art.Sheet(sprite.Image, 0, 0).Tiles), 1) // As a tileset, it is still its first frame.
	wt.Set(t, sprite, "Columns", "2")
	wt.Equal(t, []int{len(sprite.Sheet().Tiles), len(sprite.AllClips())}, []int{2, 0})
}

func TestAMoverPlaysTags(t *testing.T) {
	ed, sprite := withSlime(t, `"Image": "slime.aseprite"`, `, "TopDownMovement": {}`)
	b := wt.Board{Editor: ed, T: t}
	b.Run(10, "Left")
	wt.Equal(t, sprite.Clip, "Walk")
	b.Run(60)
	wt.Equal(t, sprite.Clip, "Idle")
}

func editData(t *testing.T, ed *editor.Editor, old, now string) {
	text := string(wt.Must(os.ReadFile(filepath.Join(ed.Scene.Dir, "sheet.json"))))
	wt.Must(ed.ReloadArt(wt.Write(t, ed.Scene.Dir, "sheet.json", strings.ReplaceAll(text, old, now))))
}

func TestADataFileThatIsExportedAgainIsReadAgain(t *testing.T) {
	ed, sprite := withSlime(t, `"Image": "sheet.png"`, "")
	wt.Equal(t, sprite.AllClips()[1].Name, "Walk")
	editData(t, ed, "Walk", "Run")
	wt.Equal(t, sprite.AllClips()[1].Name, "Run")
	editData(t, ed, "frameTags", "other")
	wt.Equal(t, sprite.Suggestions(nil), []string{"All"})
}

func TestABadDataFileIsReported(t *testing.T) {
	for _, c := range [][3]string{
		{`"to": 3`, `"to": 4`, `the tag "Attack" is for frames 2 to 4, but the last is 3`},
		{`"x": 48`, `"x": 49`, "frame 3 is outside the image"},
		{`"duration": 50`, `"duration": -1`, "duration needs a whole number"},
		{`"rotated": false`, `"rotated": true`, "rotated on its sheet"},
		{`{"w": 16, "h": 16}`, `{"w": 60000, "h": 60000}`, "limit of 134 million pixels"},
		{`"meta": {`, `"meta": `, ""},
	} {
		dir := t.TempDir()
		wt.Image(t, dir, "sheet.png", 64, 16)
		wt.Write(t, dir, "sheet.json", strings.ReplaceAll(string(wt.Must(os.ReadFile("../../app/testdata/format1e/effects/sheet.json"))), c[0], c[1]))
		sheet := wt.On[*stage.Sprite](wt.OpenIn(t, dir, `{"name": "It", "components": {"Sprite": {"Image": "sheet.png"}}}`), "It").Sheet()
		wt.Fails(t, sheet.Err, "sheet.json")
		wt.Fails(t, sheet.Err, c[2])
	}
}
