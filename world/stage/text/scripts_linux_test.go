package text

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/opentype"

	"tilewright/world/scene"
)

// worldly returns a built-in font in a project that has fallback fonts for five scripts.
func worldly(t *testing.T, typeface Typeface) *Font {
	t.Helper()
	s := scene.New(t.TempDir())
	for _, name := range []string{"noto/NotoSansArabic-Regular.ttf", "noto/NotoSansHebrew-Regular.ttf", "noto/NotoSansDevanagari-Regular.ttf", "noto/NotoSansThai-Regular.ttf", "wqy/wqy-microhei.ttc"} {
		data, err := os.ReadFile(filepath.Join("/usr/share/fonts/truetype", name))
		if err != nil {
			t.Fatalf("the test needs fonts-noto-core and fonts-wqy-microhei: %v", err)
		}
		write(t, s, filepath.Join(FallbackFolder, filepath.Base(name)), data)
	}
	font, _ := FontOf(s, typeface, "") // Only a file can fail.
	return font
}

func TestScriptsAreShaped(t *testing.T) {
	font := worldly(t, Smooth)
	for text, want := range map[string]string{
		"ببب":     "uniFE90 uniFE92 uniFE91", // From the left: the final, middle and first forms.
		"لا":      "uniFEFB",                 // Two letters become one.
		"क्ष":     "kassadeva",
		"कि":      "ivowelsign03deva kadeva", // The vowel is written after its consonant, and drawn before it.
		"ב\u200D": "uni05D1",
	} {
		var names []string
		for _, g := range (Style{Text: text, Font: font, Size: 20}).layOut(noLimit)[0].glyphs {
			if g.advance > 0 {
				names = append(names, g.face.(*outlineFace).GlyphName(opentype.GID(g.id)))
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestMixedDirectionsAreSeenInOrder(t *testing.T) {
	for _, typeface := range []Typeface{Smooth, Pixel} {
		font := worldly(t, typeface)
		for _, c := range []struct {
			text        string
			want        []int
			rightToLeft bool
		}{
			{"a אב c", []int{0, 1, 3, 2, 4, 5}, false},
			{"אב 12!", []int{5, 3, 4, 2, 1, 0}, true},
			{"a אב 12 ג", []int{0, 1, 8, 7, 5, 6, 4, 3, 2}, false},
			{"12 א bc", []int{5, 6, 4, 3, 2, 0, 1}, true},
		} {
			line := Style{Text: c.text, Font: font, Size: 16}.layOut(noLimit)[0]
			var got []int
			for _, g := range line.glyphs {
				got = append(got, g.index)
			}
			if !slices.Equal(got, c.want) || line.rightToLeft != c.rightToLeft {
				t.Errorf("%q is seen as %v, want %v", c.text, got, c.want)
			}
		}
	}
}

func TestScriptsWrapByTheirOwnRules(t *testing.T) {
	font := worldly(t, Smooth)
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{"鍵は水車の下です。", 82, "鍵は水車|の下で|す。"}, // No line starts with a full stop.
		{"שלום עולם יפה", 100, "שלום עולם|יפה"},
		{"ที่ที่", 5, "ที่|ที่"},
	} {
		if got := strings.Join(Style{Text: c.text, Font: font, Size: 20, Width: c.width}.Lines(), "|"); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestTallLettersAreNotCutOff(t *testing.T) {
	style := label("ปี้ ญู لِّ", Pixel, 32)
	style.Font = worldly(t, Pixel)
	picture := style.Label()
	if ink := inkOf(picture); !ink.In(picture.Bounds().Inset(1)) || style.Font.CheckGlyphs(style.Text) != nil {
		t.Errorf("the ink is %v in %v", ink, picture.Size)
	}
}
