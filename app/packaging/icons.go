// Package packaging holds the icon, the desktop's files and the script that makes the packages.
package packaging

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
)

var (
	//go:embed share/icons/hicolor/48x48/apps/tilewright.png
	small []byte
	//go:embed share/icons/hicolor/128x128/apps/tilewright.png
	large []byte
)

// Icons are the program's icon, in each size that a window is given.
func Icons() (icons []image.Image) {
	for _, file := range [][]byte{small, large} {
		if icon, err := png.Decode(bytes.NewReader(file)); err == nil {
			icons = append(icons, icon)
		}
	}
	return icons
}
