package text

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"tilewright/world/field"
	"tilewright/world/scene"
)

func write(t *testing.T, s *scene.Scene, name string, data []byte) field.Path {
	t.Helper()
	path := filepath.Join(s.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return field.Path(path)
}

// imageWith encodes an image that has white boxes on a ground.
func imageWith(t *testing.T, size image.Point, ground color.NRGBA, boxes ...image.Rectangle) []byte {
	t.Helper()
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			picture.Set(x, y, ground)
			if slices.ContainsFunc(boxes, image.Pt(x, y).In) {
				picture.Set(x, y, color.White)
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func inFile(t *testing.T, s *scene.Scene, path field.Path, text string, size float64) Style {
	t.Helper()
	font, err := FontOf(s, Smooth, path)
	if err != nil {
		t.Fatal(err)
	}
	return Style{Text: text, Font: font, Size: size, Color: field.White}
}

const bmText = `info face="My char font" size=-4 padding=0,0,0,0
common lineHeight=5 base=4 pages=1
page id=0 file="my page.png"
chars count=2
char id=65 x=0 y=0 width=2 height=3 xoffset=0 yoffset=1 xadvance=4 page=0 chnl=15
char id=66 x=3 y=0 width=1 height=1 xoffset=1 yoffset=0 xadvance=3 page=0 chnl=15
kernings count=1
kerning first=65 second=66 amount=-2
`

const bmXML = `<?xml version="1.0"?><font><info face="x" size="4"/><common lineHeight="5" base="4"/><pages><page id="0" file="my page.png" /></pages>
<chars count="2"><char id="65" x="0" y="0" width="2" height="3" xoffset="0" yoffset="1" xadvance="4" page="0"/>
<char id="66" x="3" y="0" width="1" height="1" xoffset="1" yoffset="0" xadvance="3" page="0"/></chars>
<kernings><kerning first="65" second="66" amount="-2"/></kernings></font>`

func TestBMFont(t *testing.T) {
	for _, ground := range []color.NRGBA{{}, {A: 255}} {
		for _, file := range []string{bmText, strings.ReplaceAll(bmText, "\n", "\r\n"), bmXML} {
			s := scene.New(t.TempDir())
			write(t, s, "my page.png", imageWith(t, image.Pt(4, 4), ground, image.Rect(0, 0, 2, 2), image.Rect(0, 2, 1, 3), image.Rect(3, 0, 4, 1)))
			path := write(t, s, "a.fnt", []byte(file))
			if got, want := drawn(inFile(t, s, path, "ABA", 4).Label()), "...#... ##...## ##...## #....#."; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			if got := inFile(t, s, path, "A\nA", 12).LabelSize(); got != image.Pt(18, 36) {
				t.Errorf("three times the size is %v", got)
			}
		}
	}
}

func TestGridFont(t *testing.T) {
	for _, c := range []struct {
		rows, rowOfA int
		ground       color.NRGBA
	}{{6, 2, color.NRGBA{}}, {16, 4, color.NRGBA{}}, {6, 2, color.NRGBA{R: 255, B: 255, A: 255}}, {16, 4, color.NRGBA{A: 255}}} {
		// Both 6 rows of 8 pixels and 16 rows of 3 are 48 high.
		s, height := scene.New(t.TempDir()), 48/c.rows
		exclamation := image.Rect(4, 0, 5, 1).Add(image.Pt(0, (c.rowOfA-2)*height))
		path := write(t, s, "a.png", imageWith(t, image.Pt(64, 48), c.ground, exclamation, image.Rect(4, 0, 7, 2).Add(image.Pt(0, c.rowOfA*height))))
		if got, want := drawn(inFile(t, s, path, "A !A", 1).Label()), "###.....#...### ###.........###"; got != want {
			t.Errorf("%+v: got %s, want %s", c, got, want)
		}
	}
}

func TestBadFontsSayWhy(t *testing.T) {
	s := scene.New(t.TempDir())
	write(t, s, "my page.png", imageWith(t, image.Pt(4, 4), color.NRGBA{}))
	for name, c := range map[string]struct{ file, want string }{
		"empty.ttf":   {"", "empty.ttf: is not a TrueType or OpenType font"},
		"cut.ttf":     {string(goregular.TTF[:400]), "cut.ttf: is a damaged font"},
		"binary.fnt":  {"BMF\x03", "binary form"},
		"other.fnt":   {"MZ", "is not a BMFont file"},
		"outside.fnt": {strings.Replace(bmText, "x=3", "x=30", 1), "outside.fnt:6:1: the character does not lie on"},
		"number.fnt":  {strings.Replace(bmText, "base=4", "base=four", 1), `number.fnt:2:1: base is "four"`},
		"page.fnt":    {strings.Replace(bmText, "my page", "lost", 1), "lost.png"},
		"odd.png":     {string(imageWith(t, image.Pt(50, 50), color.NRGBA{})), "is 50×50 pixels"},
	} {
		font, err := FontOf(s, Pixel, write(t, s, name, []byte(c.file)))
		if err == nil || !strings.Contains(err.Error(), c.want) || font.face != Pixel.Font().face {
			t.Errorf("%s: %v, want %q and the built-in font", name, err, c.want)
		}
	}
}

func TestADamagedFontNeverCrashes(t *testing.T) {
	random, usable := rand.New(rand.NewPCG(5, 6)), 0
	for range 200 {
		data := slices.Clone(goregular.TTF)
		for range 4 {
			data[random.IntN(1<<random.IntN(17))] = byte(random.IntN(256))
		}
		if parsed, err := parseOutlines(data, 0); err == nil {
			usable++
			Style{Text: "The quick é", Font: &Font{face: parsed}, Size: 4, Width: 40}.Label()
		}
	}
	if usable == 0 {
		t.Error("no damaged font was drawn")
	}
}

func TestAFontIsReadAgainWhenItsFileChanges(t *testing.T) {
	s := scene.New(t.TempDir())
	path := write(t, s, "a.ttf", goregular.TTF)
	if first := inFile(t, s, path, "a", 20); first != inFile(t, s, path, "a", 20) || !slices.Equal(first.Label().Pix, label("a", Regular, 20).Label().Pix) {
		t.Error("the font is not the file's, or is not kept")
	}
	write(t, s, "a.ttf", gobold.TTF)
	for _, file := range s.Art.Files() {
		s.Art.Reload(file)
	}
	if !slices.Equal(inFile(t, s, path, "a", 20).Label().Pix, label("a", Bold, 20).Label().Pix) {
		t.Error("the old font is still drawn")
	}
}
