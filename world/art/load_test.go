package art

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"testing"

	"golang.org/x/image/bmp"
)

func TestEveryFormatGivesTheSameWhite(t *testing.T) {
	deep, paletted := image.NewNRGBA64(image.Rect(0, 0, 2, 2)), image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{color.White})
	draw.Draw(deep, deep.Rect, image.White, image.Point{}, draw.Src)
	for name, encode := range map[string]func(io.Writer) error{
		"16-bit PNG":   func(w io.Writer) error { return png.Encode(w, deep) },
		"paletted PNG": func(w io.Writer) error { return png.Encode(w, paletted) },
		"JPEG":         func(w io.Writer) error { return jpeg.Encode(w, deep, nil) },
		"BMP":          func(w io.Writer) error { return bmp.Encode(w, deep) },
		"GIF with a small frame": func(w io.Writer) error {
			corner := paletted.SubImage(image.Rect(1, 1, 2, 2)).(*image.Paletted)
			return gif.EncodeAll(w, &gif.GIF{Image: []*image.Paletted{corner}, Delay: []int{0}, Config: image.Config{Width: 2, Height: 2}})
		},
		"lossy WebP": func(w io.Writer) error {
			_, err := io.Copy(w, base64.NewDecoder(base64.StdEncoding, bytes.NewBufferString("UklGRiQAAABXRUJQVlA4IBgAAAAwAQCdASoCAAIAAUAmJaQAA3AA/vz0AAA=")))
			return err
		},
	} {
		var file bytes.Buffer
		if err := encode(&file); err != nil {
			t.Fatal(err)
		}
		if picture, err := decode(bytes.NewReader(file.Bytes())); err != nil || picture.Size != image.Pt(2, 2) || picture.Row(1)[1] != 0xFFFFFFFF {
			t.Errorf("%s: got %X, %v", name, picture, err)
		}
	}
}
