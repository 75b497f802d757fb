package art_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
)

func write(t *testing.T, path string, data []byte) field.Path {
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return field.Path(path)
}

// ruler is an image whose red is x and whose green is y.
func ruler(t *testing.T, width, height int) field.Path {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.Set(i%width, i/width, color.NRGBA{R: uint8(i % width), G: uint8(i / width), A: 255})
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return write(t, filepath.Join(t.TempDir(), "a.png"), data.Bytes())
}

func TestSheetsAreCutAsTheirTilesetSays(t *testing.T) {
	for _, test := range []struct {
		sidecar       string
		columns, rows int
		want          string // columns, rows, then the last tile's size and first pixel
	}{
		{"", 0, 0, "1 1 (20,10) ff000000"},
		{"", 4, 2, "4 2 (5,5) ff0f0500"},
		{`{"columns": 2, "rows": 2}`, 0, 0, "2 2 (10,5) ff0a0500"},
		{`{"Columns": 2, "rows": 2}`, 5, 1, "5 1 (4,10) ff100000"},
		{`{"tileWidth": 4, "tileHeight": 3, "margin": 1, "spacing": 2}`, 0, 0, "3 2 (4,3) ff0d0600"},
		{`{"columns": 2, "colorKey": "#0A0000"}`, 0, 0, "2 1 (10,10) 0"},
		{`{"pictures": [{"tile": 2, "image": "a.png", "box": [3, 4, 2, 1]}]}`, 0, 0, "3 1 (2,1) ff030400"},
	} {
		path := ruler(t, 20, 10)
		if test.sidecar != "" {
			write(t, art.SidecarOf(path), []byte(test.sidecar))
		}
		sheet := art.NewLibrary().Sheet(path, test.columns, test.rows)
		if sheet.Err != nil {
			t.Fatal(sheet.Err)
		}
		last := sheet.Tile(len(sheet.Tiles) - 1)
		if got := fmt.Sprintf("%d %d %v %x", sheet.Columns, sheet.Rows, last.Size, last.Row(0)[0]); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestBadArtSaysWhyAndKeepsItsNumbers(t *testing.T) {
	dir, whole := t.TempDir(), ruler(t, 20, 10)
	data, _ := os.ReadFile(string(whole))
	write(t, art.SidecarOf(whole), []byte("{\n\"margin\": -1}"))
	for path, want := range map[field.Path]string{
		field.Path(filepath.Join(dir, "gone.png")):          "gone.png: ",
		write(t, filepath.Join(dir, "text.png"), []byte{1}): "not a PNG",
		write(t, filepath.Join(dir, "cut.png"), data[:50]):  "damaged",
		ruler(t, art.MaxImageSide+1, 1):                     "each side must be",
		ruler(t, 2, 2):                                      "too small for 4×2",
		whole:                                               "a.tileset.json:1:1: margin must be",
	} {
		if sheet := art.NewLibrary().Sheet(path, 4, 2); len(sheet.Tiles) != 8 || !strings.Contains(fmt.Sprint(sheet.Err), want) {
			t.Errorf("%d tiles and %v; want 8 and %s", len(sheet.Tiles), sheet.Err, want)
		}
	}
}

func TestAnEditedTilesetIsSavedWithWhatWasUnknown(t *testing.T) {
	path, library := ruler(t, 20, 10), art.NewLibrary()
	write(t, art.SidecarOf(path), []byte(`{"columns": 2, "later": [1]}`))
	before, edited := library.Sheet(path, 0, 0), *library.Entry(path).Tileset
	edited.Columns = 4
	library.Entry(path).Tileset = &edited
	library.Reload(field.Path(art.SidecarOf(path)))
	if before.Current() || library.Sheet(path, 0, 0).Columns != 4 {
		t.Error("the sheet does not follow its tileset")
	}
	err := disk.Transact(library.SaveTilesets)
	if text, _ := os.ReadFile(art.SidecarOf(path)); err != nil || string(text) != "{\n  \"format\": 1,\n  \"columns\": 4,\n  \"later\": [1]\n}\n" {
		t.Errorf("saved %s, %v", text, err)
	}
}

func TestAnEmbeddedTilesetWritesNoFile(t *testing.T) {
	path, library := ruler(t, 20, 10), art.NewLibrary()
	library.Embed(path, &art.Tileset{Columns: 2})
	err := disk.Transact(library.SaveTilesets)
	if _, missing := os.Stat(art.SidecarOf(path)); err != nil || missing == nil {
		t.Errorf("saving gave %v, and the file %v", err, missing)
	}
}

func TestStraighteningLosesNothingThatShows(t *testing.T) {
	for i := range 1 << 16 {
		pixel := art.Premultiply(field.Color{R: uint8(i), G: 255, A: uint8(i >> 8)})
		if again := art.Premultiply(art.Unpremultiply(pixel)); again != pixel {
			t.Fatalf("%08x became %08x", pixel, again)
		}
	}
}
