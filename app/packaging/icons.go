// Package packaging holds the icon, the notices, the desktop's files and the script that makes the packages.
package packaging

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"image"
	"image/png"

	"golang.org/x/image/draw"
)

var (
	//go:embed share/icons/hicolor/48x48/apps/tilewright.png
	small []byte
	//go:embed share/icons/hicolor/128x128/apps/tilewright.png
	large []byte
)

// Notices are the licenses of Tilewright and of its libraries. ./build.sh notices writes the file.
//
//go:embed NOTICES.txt
var Notices []byte

// InfoPlist describes a macOS app, once the words between @ signs have been replaced.
//
//go:embed Info.plist
var InfoPlist string

// Icons are the program's icon, in each size that a window is given.
func Icons() (icons []image.Image) {
	for _, file := range [][]byte{small, large} {
		if icon, err := png.Decode(bytes.NewReader(file)); err == nil {
			icons = append(icons, icon)
		}
	}
	return icons
}

// LargestIcon is the last of Icons.
func LargestIcon() image.Image { return Icons()[1] }

// IconOf fits a picture into the middle of a square. Small pictures are pixel art, and stay sharp.
func IconOf(picture image.Image, side int) *image.NRGBA {
	icon, from := image.NewNRGBA(image.Rect(0, 0, side, side)), picture.Bounds()
	longest := max(from.Dx(), from.Dy(), 1)
	size, scaler := from.Size().Mul(side).Div(longest), draw.NearestNeighbor
	if longest > side {
		scaler = draw.CatmullRom
	}
	source := image.NewNRGBA(from) // The scalers draw nothing from some other types of image.
	draw.Draw(source, from, picture, from.Min, draw.Src)
	scaler.Scale(icon, image.Rectangle{Max: size}.Add(icon.Rect.Max.Sub(size).Div(2)), source, from, draw.Src, nil)
	return icon
}

// MacIcon makes an .icns file. The file, and each PNG in it, is a four-letter type, its whole length, and its content.
func MacIcon(picture image.Image) ([]byte, error) {
	element := func(kind string, content []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(content))), content...)
	}
	var sizes []byte
	for i, kind := range []string{"ic07", "ic08", "ic09"} { // They are 128, 256 and 512 pixels wide.
		var file bytes.Buffer
		if err := png.Encode(&file, IconOf(picture, 128<<i)); err != nil {
			return nil, err
		}
		sizes = append(sizes, element(kind, file.Bytes())...)
	}
	return element("icns", sizes), nil
}
