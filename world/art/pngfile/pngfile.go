// Package pngfile writes PNG files a band of rows at a time, so that a huge picture is never all in memory.
package pngfile

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"

	"tilewright/world/art"
	"tilewright/world/field"
)

// MaxSide is the largest width or height of a picture that is written, in pixels.
const MaxSide = 65536

// Chunk returns a PNG chunk: its length, its four-letter type, its data and its checksum.
func Chunk(kind string, data []byte) []byte {
	whole := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind...), data...)
	return binary.BigEndian.AppendUint32(whole, crc32.ChecksumIEEE(whole[4:]))
}

// dataChunkWriter makes an image data chunk of each write.
type dataChunkWriter struct{ to io.Writer }

func (c dataChunkWriter) Write(data []byte) (int, error) {
	_, err := c.to.Write(Chunk("IDAT", data))
	return len(data), err
}

// Write writes an image that band supplies piece by piece: each call returns one or more rows, starting at row y.
// The standard image/png needs the whole picture at once, and spends most of its time on filters that make tile art
// larger.
func Write(w io.Writer, size image.Point, color func(art.Pixel) field.Color, band func(y int) *art.Picture) error {
	const depth, rgba, noFilter = 8, 6, 0
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	const signature = "\x89PNG\r\n\x1a\n"
	if _, err := w.Write(append([]byte(signature), Chunk("IHDR", append(header, depth, rgba, 0, 0, 0))...)); err != nil {
		return err
	}
	chunks := bufio.NewWriterSize(dataChunkWriter{w}, 1<<16)
	deflate := zlib.NewWriter(chunks)
	line := make([]byte, 1+4*size.X)
	line[0] = noFilter
	for y := 0; y < size.Y; {
		rows := band(y)
		for row := range rows.Size.Y {
			for x, pixel := range rows.Row(row) {
				c := color(pixel)
				copy(line[1+4*x:], []byte{c.R, c.G, c.B, c.A})
			}
			if _, err := deflate.Write(line); err != nil {
				return err
			}
		}
		y += rows.Size.Y
	}
	if err := deflate.Close(); err != nil {
		return err
	}
	if err := chunks.Flush(); err != nil {
		return err
	}
	_, err := w.Write(Chunk("IEND", nil))
	return err
}
