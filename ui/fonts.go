package ui

// #include <stdlib.h>
import "C"

import (
	"math"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"tilewright/world/stage/text"
)

const fontSize = 15

// Font is one of the theme's typefaces.
type Font int

// The typefaces.
const (
	Regular Font = iota
	Strong
	Mono
)

var fonts [3]*imgui.Font

// fallbackFonts lists system fonts with the characters that the Go fonts lack. The first list is for rarer Latin
// letters and the second is for CJK. From each list, the first file that exists is used.
var fallbackFonts = [][]string{
	{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", `C:\Windows\Fonts\segoeui.ttf`},
	{
		"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc", "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
		"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
		"/System/Library/Fonts/Supplemental/Arial Unicode.ttf", `C:\Windows\Fonts\msyh.ttc`,
	},
}

// fontData is a font file in memory that Go will not move or free.
type fontData struct {
	at   uintptr
	size int32
}

func copyToC(file []byte) fontData { return fontData{uintptr(C.CBytes(file)), int32(len(file))} }

// LoadFonts adds the typefaces to the current ImGui context.
func LoadFonts() {
	shapedLabels, shapedPictures = map[text.Style]*shapedLabel{}, NewPictures()
	requestedFonts, lastSearched = map[*text.File]bool{}, ""
	var fallbacks []fontData
	for _, paths := range fallbackFonts {
		for _, path := range paths {
			if file, err := os.ReadFile(path); err == nil {
				fallbacks = append(fallbacks, copyToC(file))
				break
			}
		}
	}
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(true) // Otherwise ImGui copies each font. The atlas is never destroyed.
	for i, file := range [][]byte{goregular.TTF, gomedium.TTF, gomono.TTF} {
		for n, data := range append([]fontData{copyToC(file)}, fallbacks...) {
			config.SetMergeMode(n > 0)
			fonts[i] = imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(data.at, data.size, fontSize, config, nil)
		}
	}
}

var (
	// requestedFonts has the system's fonts that text boxes have needed. It is true for those that ImGui has been given.
	requestedFonts map[*text.File]bool
	// lastSearched is the last text that was searched for them.
	lastSearched string
)

// requestFontsFor asks for the system's fonts that ImGui needs to draw a text's letters by itself.
func requestFontsFor(s string) {
	if s == lastSearched {
		return
	}
	lastSearched = s
	borrowed := text.Borrowed{}
	borrowed.Add(text.Regular.Font(), s)
	for file, usage := range borrowed {
		for character := range usage.Characters {
			if !requestedFonts[file] && !HasGlyph(character) {
				requestedFonts[file] = false
			}
		}
	}
}

// UpdateFonts gives ImGui the fonts that were asked for, and lets go of old shaped text. It must be called between frames.
func UpdateFonts() {
	const mostLabels = 2048
	shapedPictures.NextFrame()
	if len(shapedLabels) > mostLabels {
		clear(shapedLabels)
	}
	for file, given := range requestedFonts {
		if given {
			continue
		}
		requestedFonts[file] = true
		data, config := copyToC(file.Data), imgui.NewFontConfig()
		config.SetFontDataOwnedByAtlas(true)
		config.SetMergeMode(true)
		config.SetFontNo(uint32(file.Index))
		for _, font := range fonts {
			config.SetDstFont(font)
			imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(data.at, data.size, fontSize, config, nil)
			imgui.InternalImFontAtlasFontDiscardBakes(imgui.CurrentIO().Fonts(), font, 0) // They remember the letters as missing.
		}
		config.Destroy()
	}
}

// PushFont changes typeface, at a multiple of the usual size, until imgui.PopFont.
func PushFont(font Font, size float32) { imgui.PushFont(fonts[font], fontSize*size) }

// HasGlyph reports whether the current typeface, or one of its fallbacks, can draw a character.
func HasGlyph(character rune) bool {
	return character <= math.MaxUint16 && imgui.CurrentFont().IsGlyphInFont(imgui.Wchar(character))
}
