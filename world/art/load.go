package art

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // Each of these adds a format to image.Decode.
	_ "image/jpeg"
	_ "image/png"
	"io"

	"golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"tilewright/world/art/aseprite"
	"tilewright/world/disk"
)

// MaxImageSide is the most pixels across, or down, an image.
const MaxImageSide = 16384

// Load reads an image file.
func Load(files disk.FS, path string) (*Picture, error) {
	file, _, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	seekable, ok := file.(io.ReadSeeker)
	if !ok { // A compressed file in a zip can only be read from start to end.
		data, err := io.ReadAll(file)
		if err != nil {
			return nil, disk.WithPath(path, err)
		}
		seekable = bytes.NewReader(data)
	}
	picture, err := decode(seekable)
	return picture, disk.WithPath(path, err)
}

func decode(file io.ReadSeeker) (*Picture, error) {
	decoded, size, err := decodeImage(file)
	if err != nil {
		return nil, err
	}
	picture := FromImage(decoded)
	if picture.Size != size { // A GIF's first frame may cover only part of it.
		whole := NewPicture(size)
		whole.Paste(picture, decoded.Bounds().Min)
		return whole, nil
	}
	return picture, nil
}

func decodeImage(file io.ReadSeeker) (decoded image.Image, size image.Point, err error) {
	buffered := bufio.NewReader(file)
	start, _ := buffered.Peek(16) // A shorter file is reported below.
	isAseprite := aseprite.Matches(start)
	var config image.Config
	if isAseprite {
		config, err = aseprite.DecodeConfig(buffered)
	} else {
		config, _, err = image.DecodeConfig(buffered)
	}
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, size, errors.New("not a PNG, JPEG, GIF, BMP, WebP or Aseprite image")
	case errors.Is(err, bmp.ErrUnsupported):
		return nil, size, errors.New("a compressed or 16-bit BMP cannot be read; save it with 24 bits, or as PNG")
	case err != nil:
		return nil, size, fmt.Errorf("the image is damaged: %w", err)
	case max(config.Width, config.Height) > MaxImageSide || min(config.Width, config.Height) < 1:
		return nil, size, fmt.Errorf("the image is %d×%d; each side must be from 1 to %d pixels", config.Width, config.Height, MaxImageSide)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, size, err
	}
	buffered.Reset(file)
	format := ""
	if isAseprite {
		decoded, err = aseprite.Decode(buffered)
	} else {
		decoded, format, err = image.Decode(buffered)
	}
	if err != nil {
		return nil, size, fmt.Errorf("the image is damaged: %w", err)
	}
	if format == "webp" {
		widenRange(decoded)
	}
	return decoded, image.Pt(config.Width, config.Height), nil
}

// widenRange takes a lossy WebP from video's range, where black is 16, to the full one that package image assumes.
func widenRange(decoded image.Image) {
	planes, lossy := decoded.(*image.YCbCr)
	if withAlpha, ok := decoded.(*image.NYCbCrA); ok {
		planes, lossy = &withAlpha.YCbCr, true
	}
	widen := func(plane []uint8, from, to, span int) {
		for i, value := range plane {
			plane[i] = uint8(min(max(((int(value)-from)*255+to*span+span/2)/span, 0), 255))
		}
	}
	if lossy {
		widen(planes.Y, 16, 0, 219)
		widen(planes.Cb, 128, 128, 224)
		widen(planes.Cr, 128, 128, 224)
	}
}
