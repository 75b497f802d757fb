package griff_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/editor/griff"
	"tilewright/world/editor/journal"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
)

func noisy[T draw.Image](picture T, bytes func(T) []byte) T {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range bytes(picture) {
		bytes(picture)[i] = uint8(random.Uint32())
	}
	return picture
}

var side32 = image.Rect(0, 0, 32, 32)

func glassy() *image.NRGBA {
	return noisy(image.NewNRGBA(side32), func(p *image.NRGBA) []byte { return p.Pix })
}

func indexed(colors int) *image.Paletted {
	var palette color.Palette
	for i := range colors {
		palette = append(palette, color.NRGBA{R: uint8(i / 2), G: 9, A: uint8(i / 2 * 40)}) // Each is there twice.
	}
	picture := image.NewPaletted(side32, palette)
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i % colors)
	}
	return picture
}

func chunk(kind, data string) []byte {
	body := []byte(kind + data)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

func pngOf(picture image.Image, chunks ...[]byte) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return string(slices.Concat(file.Next(33), slices.Concat(chunks...), file.Bytes()))
}

func read(path field.Path) string { return string(wt.Must(os.ReadFile(string(path)))) }

func decoded(path field.Path) image.Image {
	return wt.Must(png.Decode(bytes.NewBufferString(read(path))))
}

// withImage opens a map of one image of 2×2 tiles, with a red pencil on its first.
func withImage(t *testing.T, name, content string) (*editor.Editor, *griff.Canvas, field.Path) {
	dir := t.TempDir()
	path := wt.Write(t, dir, name, content)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "`+name+`", "Columns": 2, "Rows": 2, "Tiles": ["01", "23"]}}}`)
	ed.Art.GriffSettings().Color = red
	return ed, wt.Must(ed.Art.Griff("")), path
}

var dot = []image.Point{{1, 1}}

func TestSavingChangesOnlyWhatWasDrawn(t *testing.T) {
	gamma := chunk("gAMA", "\x00\x00\xb1\x8f")
	for name, before := range map[string]image.Image{
		"straight alpha": glassy(),
		"16 bits":        noisy(image.NewNRGBA64(side32), func(p *image.NRGBA64) []byte { return p.Pix }),
		"a palette":      indexed(10),
		"a full palette": indexed(256),
		"grey":           noisy(image.NewGray(side32), func(p *image.Gray) []byte { return p.Pix }),
	} {
		t.Run(name, func(t *testing.T) {
			file := pngOf(before, gamma)
			ed, painter, path := withImage(t, "a.png", file)
			wt.OK(t, painter.Draw(dot))
			wt.Equal(t, [2]bool{ed.Modified(), read(path) == file}, [2]bool{true, true})
			wt.Equal(t, len(ed.Log.Lines) > 0, name == "a full palette")
			wt.OK(t, ed.Save(""))
			after := decoded(path)
			for at := range art.Points(side32) {
				if want := before.At(at.X, at.Y); at == dot[0] {
					wt.Equal(t, color.NRGBAModel.Convert(after.At(1, 1)), color.Color(color.NRGBA(red)))
				} else if got := after.At(at.X, at.Y); got != want && (name != "grey" || color.GrayModel.Convert(got) != want) {
					t.Fatalf("%v was %v and is %v", at, want, got)
				}
			}
			if was, ok := before.(*image.Paletted); ok && len(was.Palette) < 256 {
				wt.Equal(t, after.(*image.Paletted).Pix[40:], was.Pix[40:])
			}
			wt.Equal(t, bytes.Contains([]byte(read(path)), gamma), true)
			wt.Must(ed.ReloadArt(path)) // As the window does, hearing of its own save.
			ed.Undo()
			wt.OK(t, ed.Save(""))
			wt.Equal(t, reflect.TypeOf(decoded(path)) == reflect.TypeOf(before) || name == "grey", true)
			same(t, art.FromImage(decoded(path)), art.FromImage(before))
		})
	}
}

func TestAnImageThatCannotBeSavedWholeIsDrawnOnAsACopy(t *testing.T) {
	var photo bytes.Buffer
	wt.OK(t, jpeg.Encode(&photo, glassy(), nil))
	for name, file := range map[string]string{"a.jpg": photo.String(), "a.png": pngOf(glassy(), chunk("acTL", "\x00\x00\x00\x01\x00\x00\x00\x00"))} {
		ed, painter, path := withImage(t, name, file)
		wt.Fails(t, painter.Draw(dot), "PNG copy")
		was, set := wt.Must(painter.ColorAt(image.Pt(5, 5))), wt.Must(ed.Art.Tileset(""))
		wt.Fails(t, set.Grow(2, 3), "PNG copy")
		copied := wt.Must(set.UseCopy("", 0))
		wt.OK(t, wt.Must(ed.Art.Griff("")).Draw(dot))
		wt.OK(t, ed.Save(""))
		wt.Equal(t, read(path), file)
		wt.Equal(t, ed.Tilemap().Image, in(ed, "a copy.png"))
		saved := wt.Must(art.NewLibrary().Pixels(copied))
		wt.Equal(t, [2]field.Color{saved.At(dot[0]).Color(), saved.At(image.Pt(5, 5)).Color()}, [2]field.Color{red, was})
	}
}

func TestAnotherProgramsPixelsAreNeverDroppedUnasked(t *testing.T) {
	ed, painter, path := withImage(t, "a.png", pngOf(glassy()))
	wt.OK(t, painter.Draw(dot))
	theirs := read(wt.Image(t, ed.Scene.Dir, "a.png", 32, 32))
	wt.Must(ed.ReloadArt(path))
	wt.Equal(t, wt.Must(painter.ColorAt(dot[0])), red)
	wt.Fails(t, ed.Save(""), "Another program has changed a.png")
	wt.Equal(t, read(path), theirs)
	wt.OK(t, ed.Overwrite(""))

	wt.Image(t, ed.Scene.Dir, "a.png", 32, 32)
	wt.Must(ed.ReloadArt(path))
	label, _ := ed.Scene.History.UndoLabel()
	wt.Equal(t, label, "Reload a.png")
	wt.Equal(t, ed.Modified(), false)
	wt.Equal(t, wt.Must(painter.ColorAt(dot[0])), field.White)
	ed.Undo()
	wt.Equal(t, wt.Must(painter.ColorAt(dot[0])), red)

	wt.OK(t, ed.Open(field.Path(ed.Path())))
	ed.Tilemap().Appearance()
	wt.Write(t, ed.Scene.Dir, "a.png", pngOf(glassy())) // Nothing tells a script's editor.
	wt.Equal(t, wt.Must(wt.Must(ed.Art.Griff("")).ColorAt(dot[0])), field.Color(glassy().NRGBAAt(1, 1)))
}

func TestANewTilesetIsWrittenOnSaveAndOverNothing(t *testing.T) {
	ed, painter := blank(t, 8, 3, 2)
	painter.Color = blue
	wt.OK(t, painter.Draw(dot))
	wt.Equal(t, len(wt.Must(filepath.Glob(string(in(ed, "new*"))))), 0)
	wt.Image(t, ed.Scene.Dir, "taken.png", 4, 4)
	for name, says := range map[string]string{"new": "exists already", "taken.png": "exists already", "a.jpg": "is a PNG", "no/a": "no such folder", ".png": "needs a name", "a?": "cannot hold"} {
		_, err := ed.Art.NewTileset(in(ed, name), 8, 8, 1, 1)
		wt.Fails(t, err, says)
	}
	for _, n := range [][4]int{{0, 8, 1, 1}, {16, 16, 1025, 1}, {1, 1, 1000, 1000}, {1 << 40, 1, 1 << 40, 1}, {4096, 4096, 4, 4}} {
		_, err := ed.Art.NewTileset(in(ed, "b"), n[0], n[1], n[2], n[3])
		wt.Fails(t, err, "at ")
	}
	wt.OK(t, ed.Save(""))
	sheet := art.NewLibrary().Sheet(in(ed, "new.png"), 0, 0)
	wt.Equal(t, [3]int{sheet.Columns, sheet.Rows, sheet.TileSize.X}, [3]int{3, 2, 8})
	wt.Equal(t, decoded(in(ed, "new.png")).At(1, 1), color.Color(color.NRGBA(blue)))
}

func TestAnUntitledScenesNewImageGoesWhereTheSceneIsSaved(t *testing.T) {
	first, chosen := t.TempDir(), t.TempDir()
	ed := wt.Must(editor.New(first))
	level := wt.Must(ed.Scene.Spawn("Level", nil))
	wt.Must(level.AddComponent("Tilemap", field.Value{}))
	ed.Select(level)
	painter := wt.Must(ed.Art.NewTileset(in(ed, "new"), 8, 8, 3, 2))
	painter.Color = blue
	wt.OK(t, painter.Draw(dot))
	wt.Write(t, chosen, "new.png", "another's")
	wt.Fails(t, ed.Art.SaveWithNewImages(field.Path(filepath.Join(chosen, "level.txt")), ed.Save), "level.txt")
	wt.Equal(t, ed.Tilemap().Image, in(ed, "new.png"))
	wt.OK(t, ed.Art.SaveWithNewImages(field.Path(filepath.Join(chosen, "level.scene.json")), ed.Save))
	wt.Equal(t, len(wt.Must(os.ReadDir(first))), 0)
	wt.Equal(t, read(in(ed, "new.png")), "another's")
	wt.Equal(t, decoded(in(ed, "new 2.png")).At(1, 1), color.Color(color.NRGBA(blue)))
	sheet := opened(field.Path(ed.Path())).Tilemap().Appearance().Tilesets[0].Sheet
	wt.Equal(t, [2]int{sheet.Columns, sheet.Rows}, [2]int{3, 2})
	wt.Equal(t, sheet.Name, in(ed, "new 2.png"))
}

// crashed is the editor that recovers what another has in its journal.
func crashed(t *testing.T, ed *editor.Editor) *editor.Editor {
	ed.JournalFolder = journal.Folder(t.TempDir())
	ed.StartJournal()
	defer ed.CloseJournal()
	ed.WaitForJournal(journal.Forever)
	next, folder := wt.Must(editor.New(".")), journal.Folder(t.TempDir())
	wt.Write(t, string(folder), "left.journal", read(field.Path(wt.Must(filepath.Glob(filepath.Join(string(ed.JournalFolder), "*.journal")))[0])))
	wt.OK(t, next.Show(wt.Must(editor.Recover(context.Background(), folder.Recoverable()[0]))))
	t.Cleanup(next.CloseJournal)
	return next
}

func TestAnUnexplainedResizeOutlastsACrash(t *testing.T) {
	ed, _, path := withImage(t, "a.png", pngOf(glassy()))
	wt.Must(ed.ReloadArt(wt.Image(t, ed.Scene.Dir, "a.png", 64, 64)))
	wt.OK(t, ed.Tilemap().SetTile(image.Point{}, 1, 0))
	next := crashed(t, ed)
	wt.OK(t, next.Save(""))
	wt.Equal(t, opened(field.Path(next.Path())).Art.Resized(), []field.Path{path})
}

func TestUnsavedPixelsOutlastACrash(t *testing.T) {
	ed, painter, path := withImage(t, "a.png", pngOf(glassy()))
	set := wt.Must(ed.Art.Tileset(""))
	for i, edit := range []func(){
		func() { wt.OK(t, painter.Draw(dot)) },
		func() { wt.OK(t, ed.Save("")); ed.Undo() },
		func() { wt.OK(t, set.Grow(3, 2)); wt.OK(t, set.Move(0, 2, 1, 1, 1)) },
		func() { wt.OK(t, wt.Must(ed.Art.NewTileset(in(ed, "b"), 8, 8, 4, 1)).Draw(dot)) },
		func() { wt.Must(set.UseCopy("", 0)) },
	} {
		edit()
		next := crashed(t, ed)
		wt.Equal(t, next.Scene.Art.UnsavedImages(), ed.Scene.Art.UnsavedImages())
		same(t, tilesOf(next), tilesOf(ed))
		if i == 2 {
			before := read(path)
			wt.Image(t, ed.Scene.Dir, "a.png", 32, 32)
			wt.Fails(t, crashed(t, ed).Save(""), "Another program has changed a.png")
			wt.Write(t, ed.Scene.Dir, "a.png", before)
		}
	}
	next := crashed(t, ed)
	wt.OK(t, next.Save(""))
	wt.OK(t, next.Open(field.Path(next.Path())))
	same(t, tilesOf(next), tilesOf(ed))
}
