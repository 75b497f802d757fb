package pack

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"

	"tilewright/app/sysfonts"
	"tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/stage/text"
)

func useFontsIn(t *testing.T, folders ...string) {
	text.UseSystemFonts(sysfonts.In(folders...))
	t.Cleanup(func() { text.UseSystemFonts(nil) })
}

func TestAGameLooksTheSameOnAMachineWithNoFonts(t *testing.T) {
	const fonts = "/usr/share/fonts/"
	for _, c := range []struct {
		folder, words string
		// unseen is text that the game could make up as it plays.
		unseen string
		most   int
	}{
		{"truetype/noto", "مرحبًا، 12 שָׁלוֹם क्षत्रिय น้ำ", "غظ؟ श्री", 500_000},
		{"truetype/wqy", "鍵は水車の下 한글", "下の鍵", 900_000},
		{"truetype/dejavu", "☃ Ḝ ⇒", "⇒☃", 400_000},
		{"opentype/urw-base35", "Ѣ Ѳ", "Ѵ", 200_000},
	} {
		t.Run(c.folder, func(t *testing.T) {
			useFontsIn(t, fonts+c.folder)
			dir := folder(t, map[string]string{"a.scene.json": with(`"Text": {"Text": "` + c.words + `"}`)})
			ed := open(t, filepath.Join(dir, "a.scene.json"))
			worldtest.Equal(t, len(ed.File().Check("a")), 0)
			draw := func(font *text.Font, words string) []uint32 {
				return text.Style{Text: words, Font: font, Size: 30, Color: field.White}.Label().Pix
			}
			want := draw(text.Smooth.Font(), c.words+c.unseen)
			game, p := shipped(t, ed)
			text.UseSystemFonts(nil)
			worldtest.Equal(t, slices.Equal(draw(worldtest.Must(text.FontOf(game.Scene(), text.Smooth, "")), c.words+c.unseen), want), true)
			worldtest.Equal(t, strings.Contains(strings.Join(p.notes, ""), "check that its license"), true)
			if p.totalBytes > int64(c.most) {
				t.Errorf("the game is %d bytes: %v", p.totalBytes, p.game().Files)
			}
			// Its fonts do not keep it from playing with the project.
			worldtest.Equal(t, worldtest.Must(FingerprintOf(game)).Hashes, worldtest.Must(FingerprintOf(gameOf(ed))).Hashes)
			worldtest.Fails(t, worldtest.Must(text.FontOf(game.Scene(), text.Smooth, "")).CheckGlyphs("猫"), "U+732B")
		})
	}
}

func TestOnlyFontsThatAreNeededArePacked(t *testing.T) {
	useFontsIn(t, "/usr/share/fonts/truetype")
	thai := string(worldtest.Must(os.ReadFile("/usr/share/fonts/truetype/noto/NotoSerifThai-Regular.ttf")))
	for _, c := range []struct{ components, want string }{
		{`"Text": {"Text": "Ça va ♥"}`, ""},
		{`"Tilemap": {"Tiles": ["一"]}`, ""},
		{`"Text": {"Font": "bold.ttf"}`, "bold.ttf"},
		{`"Text": {"Font": "pixels/a.fnt"}`, "pixels/a.fnt pixels/page.png"},
		{`"Text": {"Font": "thai.ttf", "Text": "กข"}`, "thai.ttf"},
		{`"Text": {"Text": "กข"}`, "fallback-fonts/mine.ttf"},
		{`"Script": {"File": "a.star"}`, "a.star fallback-fonts/mine.ttf"},
	} {
		dir := folder(t, map[string]string{
			"a.scene.json": with(c.components), "bold.ttf": string(gobold.TTF), "thai.ttf": thai, "fallback-fonts/mine.ttf": thai, "a.star": `words = "กข"`,
			"pixels/a.fnt": "common lineHeight=8\npage id=0 file=\"page.png\"\nchar id=84 width=4 height=4 xadvance=5", "pixels/page.png": "",
		})
		ed := open(t, filepath.Join(dir, "a.scene.json"))
		game, p := shipped(t, ed)
		names := slices.DeleteFunc(p.game().Names(), func(name string) bool { return strings.HasSuffix(name, ".json") })
		worldtest.Equal(t, strings.Join(names, " "), c.want)
		if strings.Contains(c.components, "Text") {
			wantLook, wantHash := played(t, ed.Game)
			look, hash := played(t, game.Game)
			worldtest.Equal(t, slices.Equal(look, wantLook) && hash == wantHash, true)
		}
	}
}

func TestAFontThatMayNotBeEmbeddedIsLeftOut(t *testing.T) {
	font := worldtest.Must(os.ReadFile("/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf"))
	table := binary.BigEndian.Uint32(font[bytes.Index(font, []byte("OS/2"))+8:])
	binary.BigEndian.PutUint16(font[table+8:], 2)
	useFontsIn(t, folder(t, map[string]string{"secret.ttf": string(font)}))
	dir := folder(t, map[string]string{"a.scene.json": with(`"Text": {"Text": "ก"}`)})
	result := worldtest.Must(list(open(t, filepath.Join(dir, "a.scene.json"))))
	worldtest.Equal(t, len(result.Files), 2)
	worldtest.Equal(t, strings.Contains(result.Notes[0], "left out the font secret.ttf, since its license"), true)
}
