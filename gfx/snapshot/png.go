package snapshot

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

// chunkWriter makes one PNG chunk of each write.
type chunkWriter struct {
	to   io.Writer
	kind string
}

func (c chunkWriter) Write(data []byte) (int, error) {
	chunk := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), c.kind...), data...)
	_, err := c.to.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
	return len(data), err
}

// writePNG asks for the rows from y down, as many as band likes to give. image/png needs a
// whole picture at once, and spends most of its time on filters that make tile art larger.
func writePNG(w io.Writer, size image.Point, color func(art.Pixel) field.Color, band func(y int) *art.Picture) error {
	const depth, rgba, noFilter = 8, 6, 0
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	if _, err := io.WriteString(w, "\x89PNG\r\n\x1a\n"); err != nil {
		return err
	}
	if _, err := (chunkWriter{w, "IHDR"}).Write(append(header, depth, rgba, 0, 0, 0)); err != nil {
		return err
	}
	chunks := bufio.NewWriterSize(chunkWriter{w, "IDAT"}, 1<<16)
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
	_, err := chunkWriter{w, "IEND"}.Write(nil)
	return err
}
