package art

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // Each of these adds a format to image.Decode.
	_ "image/jpeg"
	_ "image/png"
	"io"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	_ "tilewright/world/art/aseprite"
	"tilewright/world/disk"
)

// MaxImageSide is the most pixels across, or down, an image.
const MaxImageSide = 16384

// Load reads an image file.
func Load(path string) (*Picture, error) {
	file, _, err := disk.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	picture, err := decode(file)
	return picture, disk.Blame(path, err)
}

func decode(file io.ReadSeeker) (*Picture, error) {
	config, _, err := image.DecodeConfig(file)
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("not a PNG, JPEG, GIF, BMP, WebP or Aseprite image")
	case err != nil:
		return nil, fmt.Errorf("the image is damaged: %w", err)
	case max(config.Width, config.Height) > MaxImageSide || min(config.Width, config.Height) < 1:
		return nil, fmt.Errorf("the image is %d×%d; each side must be from 1 to %d pixels", config.Width, config.Height, MaxImageSide)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	return FromImage(decoded), nil
}
