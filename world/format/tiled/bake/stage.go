package bake

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/world/art"
	"tilewright/world/art/pngfile"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// headerSize is the length of a PNG's signature and its first chunk.
const headerSize = 33

// Stage adds a baked picture to a save, unless its file already holds that picture. Each file starts with a hash of
// its pixels, since encoding them is slow.
func Stage(tx *disk.Transaction, path field.Path, picture *art.Picture) error {
	plain := image.NewNRGBA(picture.Bounds())
	for i, pixel := range picture.Pix {
		if pixel != 0 {
			c := art.Unpremultiply(pixel)
			*(*[4]byte)(plain.Pix[4*i:]) = [4]byte{c.R, c.G, c.B, c.A}
		}
	}
	label := pngfile.Chunk("tEXt", fmt.Appendf(nil, "Comment\x00Baked by Tilewright from pixels %016x", xxh3.Hash(plain.Pix)))
	stored, _ := os.ReadFile(string(path)) // A file that cannot be read is written.
	if len(stored) > headerSize && bytes.HasPrefix(stored[headerSize:], label) {
		return nil
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, plain); err != nil {
		return disk.WithPath(string(path), err)
	}
	return tx.WriteBytes(string(path), slices.Insert(encoded.Bytes(), headerSize, label...))
}
