package text

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tilewright/world/art"
	"tilewright/world/field"
)

func label(text string, typeface Typeface, size float64) Style {
	return Style{Text: text, Font: typeface.Font(), Size: size, Color: field.White}
}

// drawn shows a picture's inked part as rows of # and dots.
func drawn(picture *art.Picture) string {
	var rows []string
	picture = picture.Part(inkOf(picture))
	for y := range picture.Size.Y {
		row := ""
		for _, pixel := range picture.Row(y) {
			row += string(".#"[pixel>>31])
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

// Scenes were first drawn with x/image's font.Drawer, and must keep their look.
func TestLatinLooksAsAPlainDrawerDrawsIt(t *testing.T) {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, size := range []float64{8, 13, 21.5, 48, 256} {
		for _, words := range []string{"Score: 1200", "AVATAR office, Tokyo!", " Ærø  façade ", "Привет Ωμέγα", "a\tb"} {
			face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
			if err != nil {
				t.Fatal(err)
			}
			style, spaced := label(words, Smooth, size), strings.ReplaceAll(words, "\t", "    ")
			margin, got := style.Margin(), style.Label()
			want := image.NewAlpha(image.Rect(0, 0, font.MeasureString(face, spaced).Ceil()+2*margin, face.Metrics().Height.Ceil()+2*margin))
			pen := font.Drawer{Dst: want, Src: image.Opaque, Face: face, Dot: fixed.P(margin, margin+face.Metrics().Ascent.Ceil())}
			pen.DrawString(spaced)
			if got.Size != want.Rect.Size() {
				t.Fatalf("%q at %g is %v, want %v", words, size, got.Size, want.Rect.Size())
			}
			for i, pixel := range got.Pix {
				if difference := int(pixel>>24) - int(want.Pix[i]); max(difference, -difference) > 32 { // The two round a point to a 64th of a pixel differently.
					t.Fatalf("%q at %g: pixel %d is off by %d", words, size, i, difference)
				}
			}
		}
	}
}

func TestWrapping(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{"one two three", 0, "one two three"},
		{"one two three", 42, "one two|three"},
		{"one   two", 20, "one|two"},
		{"a\n\nb\r\nc", 100, "a||b|c"},
		{"well-known", 40, "well-|known"},
		{"ooooooooo oo", 22, "oooo|oooo|o oo"},
		{"oo oo\u00A0oo", 32, "oo|oo\u00A0oo"},
		{"oo", 1, "o|o"},
		{"e\u0301e\u0301", 1, "e\u0301|e\u0301"},
	} {
		style := label(c.text, Pixel, 8)
		style.Width = c.width
		if got := strings.Join(style.Lines(), "|"); got != c.want {
			t.Errorf("%q in %d pixels is %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestWrappingMatchesAddingOneWordAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("a of the mill village lantern I wow")
	for range 300 {
		style := label("", Typeface(random.IntN(2)), float64(8*(1+random.IntN(3))))
		width := int(style.Size) * (5 + random.IntN(20))
		var all, want []string
		for i := range 1 + random.IntN(30) {
			word := words[random.IntN(len(words))]
			all = append(all, word)
			if i > 0 {
				style.Text = want[len(want)-1] + " " + word
			}
			if i > 0 && style.LabelSize().X <= width {
				want[len(want)-1] = style.Text
			} else {
				want = append(want, word)
			}
		}
		style.Text, style.Width = strings.Join(all, " "), width
		if got := style.Lines(); !slices.Equal(got, want) || style.LabelSize().X != width {
			t.Fatalf("in %d pixels: %q, want %q", width, got, want)
		}
	}
}

func TestAlignment(t *testing.T) {
	for align, left := range map[Align]int{Start: 1, Natural: 1, Center: 18, End: 34} {
		style := label("o", Pixel, 8)
		style.Width, style.Align = 40, align
		if got := inkOf(style.Label()).Min.X; got != left {
			t.Errorf("alignment %d starts at %d, want %d", align, got, left)
		}
	}
}

func TestJustifyFillsOnlyTheLinesThatWrap(t *testing.T) {
	for text, fills := range map[string]bool{"o o o oooooooo": true, "o o o\no o": false, "ooooo oooooooooo": false} {
		style := label(text, Pixel, 8)
		style.Wrap, style.Align = true, Justify
		if ink := inkOf(style.InBox(image.Pt(60, 8))); ink.Min.X > 1 || ink.Max.X >= 58 != fills {
			t.Errorf("the first line of %q covers %v", text, ink)
		}
	}
}

func TestHiddenLettersKeepTheirRoom(t *testing.T) {
	style := label("Où est\nla clé ?", Pixel, 8)
	style.Width = 30
	whole := style.Label()
	var before []art.Pixel
	for style.Hidden = utf8.RuneCountInString(style.Text); style.Hidden >= 0; style.Hidden-- {
		now := style.Label()
		for i, pixel := range now.Pix {
			if pixel != 0 && pixel != whole.Pix[i] {
				t.Fatalf("with %d hidden, a letter has moved", style.Hidden)
			}
		}
		letters := []rune(style.Text)
		shown := len(letters) - style.Hidden
		if shown == 0 && !inkOf(now).Empty() || shown > 0 && slices.Equal(before, now.Pix) != (letters[shown-1] <= ' ') {
			t.Fatalf("letter %d did not appear in its turn", shown)
		}
		before = now.Pix
	}
}

func TestThePixelFont(t *testing.T) {
	pixels := Pixel.Font().face
	seen := map[string]rune{}
	characters := "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßŒœĄąĆćĘęŁłŃńŚśŹźŻżČčĎďĚěŇňŘřŠšŤťŮůŽžŐőŰűĞğİıŞşĂăȘșȚț¿¡€♥♡★←↑→↓▶▼"
	for character := '!'; character <= '~'; character++ {
		characters += string(character)
	}
	for _, character := range characters {
		picture := label(string(character), Pixel, 8).Label()
		look := inkOf(picture).String() + drawn(picture)
		if other, taken := seen[look]; taken || !pixels.has(character) {
			t.Errorf("%q is missing, or looks like %q", character, other)
		}
		seen[look] = character
	}
	for text, want := range map[string]string{"é": "..#. .#.. .... .##. #..# #### #... .###", "e\u0301": "..#. .#.. .... .##. #..# #### #... .###", "ï": "#.# ... .#. .#. .#. .#. .#."} {
		if got := drawn(label(text, Pixel, 8).Label()); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
	// At any size its pixels are whole squares, with a square outline.
	dot := label(".", Pixel, 19)
	dot.Outline = field.Color{A: 255}
	if got := drawn(dot.Label()); got != strings.TrimSpace(strings.Repeat("###### ", 6)) || dot.Font.Fit(19) != 16 {
		t.Errorf("a dot is %s", got)
	}
}

func TestMissingGlyphsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"Привет ♥\t\u200D\u2003": "",
		"a 日本 日":                 `no font has a glyph for '日' (U+65E5), '本' (U+672C); put one that does in the project's fallback-fonts folder`,
		"一二三四五六七":                "and 2 more",
		"q\u0E48":                "for '\u0E48' (U+0E48);",
	} {
		if err := Pixel.Font().CheckGlyphs(text); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestAnyTextCanBeDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	characters := []rune("ab (1\t\n\r\x00\u0301\u200D\u202E\u2067\u2069\u2029\u0085\uFFFDאبकि้日😀")
	for range 2000 {
		text := "x"
		for range random.IntN(12) {
			text = string(characters[random.IntN(len(characters))]) + text
		}
		style := label(text, Typeface(random.IntN(2)), 8)
		style.Width, style.Hidden = random.IntN(30), random.IntN(5)
		if got := style.Label().Size; got != style.LabelSize() {
			t.Fatalf("%q is drawn %v and measured %v", text, got, style.LabelSize())
		}
	}
}

func BenchmarkDialogue(b *testing.B) {
	for name, typeface := range map[string]Typeface{"Smooth": Smooth, "Pixel": Pixel} {
		style := label(strings.Repeat("The key is under the old mill. ", 5), typeface, 32)
		style.Width = 900
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				style.Label()
			}
		})
	}
}
