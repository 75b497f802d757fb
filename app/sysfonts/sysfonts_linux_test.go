package sysfonts

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	wt "tilewright/world/editor/worldtest"
)

func TestEachScriptGetsTheFontMadeForIt(t *testing.T) {
	dir := t.TempDir()
	for _, pattern := range []string{"noto/Noto*Arabic-*", "noto/Noto*Thai-*", "noto/Noto*Devanagari-*", "dejavu/*", "wqy/wqy-microhei.ttc"} {
		for _, path := range wt.Must(filepath.Glob("/usr/share/fonts/truetype/" + pattern)) {
			wt.OK(t, os.Symlink(path, filepath.Join(dir, filepath.Base(path))))
		}
	}
	fonts := In(dir)
	for characters, want := range map[string]string{
		"بِ": "NotoSansArabic-Regular.ttf", "ก": "NotoSansThai-Regular.ttf", "क": "NotoSansDevanagari-Regular.ttf", "日": "wqy-microhei.ttc", "ש": "DejaVuSans.ttf",
	} {
		if file := fonts.Find([]rune(characters)); file == nil || filepath.Base(file.Path) != want || len(file.Data) == 0 {
			t.Errorf("%s is not drawn with %s", characters, want)
		}
	}
	wt.Equal(t, fonts.Find([]rune("日")) == fonts.Find([]rune("本")), true)
	wt.Equal(t, fonts.Find([]rune("กب")) == nil, true)
}

func TestFoldersAreReadOnlyWhenAFontIsWanted(t *testing.T) {
	dir := t.TempDir()
	fonts := In(dir, filepath.Join(dir, "absent"))
	wt.Write(t, dir, "a.ttf", "no font")
	wt.Write(t, dir, "b.ttf", string(gobold.TTF))
	wt.Write(t, dir, "c/d.TTF", string(goregular.TTF))
	wt.Equal(t, filepath.Base(fonts.Find([]rune("a")).Path), "d.TTF")
}

func BenchmarkFirstSearch(b *testing.B) {
	for b.Loop() {
		In("/usr/share/fonts").Find([]rune("ب"))
	}
}
