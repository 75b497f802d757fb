package aseprite

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
)

// Limits, set above real use.
const (
	// MaxPixels is the most pixels in a frame's canvas, groups, shown cels and tilesets together.
	MaxPixels = 1 << 29
	// MaxNesting is how deep groups may lie.
	MaxNesting = 64
	maxLayers  = 1 << 16
)

// Matches reports whether a file starts as an Aseprite file does: with its size, and then a magic number.
func Matches(start []byte) bool {
	return len(start) >= 6 && binary.LittleEndian.Uint16(start[4:]) == fileMagic
}

// header starts the file.
type header struct {
	Size          uint32
	Magic, Frames uint16
	Width, Height uint16
	Depth         uint16
	Flags         uint32
	// Speed is the milliseconds of a frame that gives none of its own.
	Speed       uint16
	_           [8]byte
	Transparent uint8
	_           [99]byte
}

// frameHead starts each frame.
type frameHead struct {
	Size                        uint32
	Magic, Chunks, Milliseconds uint16
	_                           [6]byte
}

const fileMagic, frameMagic, chunkHeadSize = 0xA5E0, 0xF1FA, 6

// The header's flags.
const layersHaveOpacity, groupsAreComposed = 1, 2

type layerHead struct {
	Flags, Kind, Level uint16
	_                  [2]uint16
	Blend              blendMode
	Opacity            uint8
	_                  [3]byte
}

// A layer's flags and kinds.
const (
	visible, background, reference = 1, 8, 64
	groupLayer, tilemapLayer       = 1, 2
)

type layer struct {
	layerHead
	index   int
	tileset uint32
	inside  []*layer
	cel     *cel
}

type celHead struct {
	Layer   uint16
	X, Y    int16
	Opacity uint8
	Kind    uint16
	Z       int16
	_       [5]byte
}

// The kinds of cel.
const rawCel, linkedCel, packedCel, tilemapCel = 0, 1, 2, 3

type extent struct{ Width, Height uint16 }

// cel is one layer's picture in one frame.
type cel struct {
	celHead
	// size is in pixels, or on a tilemap in tiles. A linked cel has a frame instead.
	size  extent
	frame uint16
	masks struct {
		Bits                 uint16
		Tile, X, Y, Diagonal uint32
		_                    [10]byte
	}
	data []byte
}

type tilesetHead struct {
	ID, Flags, Count uint32
	Width, Height    uint16
	_                [16]byte
}

// A tileset's flags.
const linksToFile, holdsTiles = 1, 2

type tileset struct {
	tilesetHead
	packed, pixels []byte
}

// sprite is what has been read of a file: its layers with their cels for one frame, its palette and its tilesets.
type sprite struct {
	header
	layers   []*layer
	palette  [256]color.NRGBA
	tilesets map[uint32]*tileset
	// hasPalette is true once a palette with alpha has been read. The older kinds of palette do not replace it.
	hasPalette bool
}

// chunk reads the fields of one of the file's chunks, and remembers the first error.
type chunk struct {
	*bytes.Buffer
	err error
}

func readField[T any](c *chunk) (value T) {
	c.err = cmp.Or(c.err, binary.Read(c, binary.LittleEndian, &value))
	return value
}

func (c *chunk) skipText() { c.Next(int(readField[uint16](c))) }

func readHeader(r io.Reader) (h header, err error) {
	err = binary.Read(r, binary.LittleEndian, &h)
	switch {
	case err != nil:
	case h.Magic != fileMagic:
		err = image.ErrFormat
	case h.Depth != 8 && h.Depth != 16 && h.Depth != 32:
		err = fmt.Errorf("pixels have 8, 16 or 32 bits, not %d", h.Depth)
	}
	return h, err
}

// DecodeConfig reads the canvas's size.
func DecodeConfig(r io.Reader) (image.Config, error) {
	h, err := readHeader(r)
	return image.Config{ColorModel: color.NRGBAModel, Width: int(h.Width), Height: int(h.Height)}, err
}

// Decode flattens the first frame.
func Decode(r io.Reader) (picture image.Image, err error) {
	s := sprite{tilesets: map[uint32]*tileset{}}
	if s.header, err = readHeader(r); err == nil {
		_, err = eachChunk(r, s.read)
	}
	if err == nil {
		err = s.followLinks(r)
	}
	if err == nil {
		picture, err = s.flatten()
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return picture, err
}

// The kinds of chunk.
const oldPaletteChunk, dimPaletteChunk, layerChunk, celChunk, tagsChunk, paletteChunk, tilesetChunk = 0x0004, 0x0011, 0x2004, 0x2005, 0x2018, 0x2019, 0x2023

// eachChunk reads the next frame, and calls read for each of its chunks. It returns the frame's milliseconds.
func eachChunk(r io.Reader, read func(kind uint16, c *chunk) error) (int, error) {
	var head frameHead
	if err := binary.Read(r, binary.LittleEndian, &head); err != nil {
		return 0, err
	}
	if head.Magic != frameMagic {
		return 0, errors.New("a frame does not start where it should")
	}
	frame := &chunk{Buffer: new(bytes.Buffer)} // The buffer grows as data arrives, so a false size cannot exhaust memory.
	if _, err := io.CopyN(frame, r, int64(head.Size)-int64(binary.Size(head))); err != nil {
		return 0, err
	}
	for frame.Len() > 0 {
		size, kind := int64(readField[uint32](frame))-chunkHeadSize, readField[uint16](frame)
		if frame.err != nil || size < 0 || size > int64(frame.Len()) {
			return 0, errors.New("a chunk does not fit its frame")
		}
		c := &chunk{Buffer: bytes.NewBuffer(frame.Next(int(size)))}
		if err := read(kind, c); err != nil || c.err != nil {
			return 0, cmp.Or(c.err, err)
		}
	}
	return int(head.Milliseconds), nil
}

func (s *sprite) read(kind uint16, c *chunk) error {
	switch kind {
	case layerChunk:
		l := &layer{layerHead: readField[layerHead](c), index: len(s.layers)}
		c.skipText()
		if l.Kind == tilemapLayer {
			l.tileset = readField[uint32](c)
		}
		s.layers = append(s.layers, l)
		if len(s.layers) > maxLayers {
			return fmt.Errorf("more than the limit of %d layers", maxLayers)
		}
	case celChunk:
		read := readCel(c)
		if int(read.Layer) >= len(s.layers) {
			return fmt.Errorf("a cel is on layer %d of %d", int(read.Layer)+1, len(s.layers))
		}
		s.layers[read.Layer].cel = read
	case paletteChunk:
		s.readPalette(c)
	case oldPaletteChunk, dimPaletteChunk:
		s.readOldPalette(c, kind == dimPaletteChunk)
	case tilesetChunk:
		t := &tileset{tilesetHead: readField[tilesetHead](c)}
		c.skipText()
		if t.Flags&linksToFile != 0 {
			readField[[2]uint32](c)
		}
		if t.Flags&holdsTiles != 0 {
			readField[uint32](c) // The length of the rest.
			t.packed, s.tilesets[t.ID] = c.Bytes(), t
		}
	}
	return nil
}

func readCel(c *chunk) *cel {
	read := &cel{celHead: readField[celHead](c)}
	if read.Kind == linkedCel {
		read.frame = readField[uint16](c)
		return read
	}
	read.size = readField[extent](c)
	if read.Kind == tilemapCel {
		c.err = cmp.Or(c.err, binary.Read(c, binary.LittleEndian, &read.masks))
	}
	read.data = c.Bytes()
	return read
}

func (s *sprite) readPalette(c *chunk) {
	s.hasPalette = true
	span := readField[struct{ _, First, Last, _, _ uint32 }](c)
	for i := span.First; i <= span.Last && int64(i) < int64(len(s.palette)) && c.err == nil; i++ {
		named := readField[uint16](c)&1 != 0
		s.palette[i] = readField[color.NRGBA](c)
		if named {
			c.skipText()
		}
	}
}

// readOldPalette reads runs of opaque colours, whose parts in a dim palette go up to 63.
func (s *sprite) readOldPalette(c *chunk, dim bool) {
	at := uint8(0)
	for runs := readField[uint16](c); runs > 0 && c.err == nil && !s.hasPalette; runs-- {
		at += readField[uint8](c)
		for range cmp.Or(int(readField[uint8](c)), len(s.palette)) {
			parts := readField[[3]uint8](c)
			for i := 0; dim && i < len(parts); i++ {
				parts[i] = parts[i]<<2 | parts[i]>>4
			}
			s.palette[at] = color.NRGBA{parts[0], parts[1], parts[2], 255}
			at++
		}
	}
}

// followLinks reads on for the pictures that the first frame's cels take from later frames.
func (s *sprite) followLinks(r io.Reader) error {
	last := uint16(0)
	for _, l := range s.layers {
		if l.cel != nil {
			last = max(last, l.cel.frame)
		}
	}
	for frame := range last {
		_, err := eachChunk(r, func(kind uint16, c *chunk) error {
			if kind != celChunk {
				return nil
			}
			if read := readCel(c); int(read.Layer) < len(s.layers) {
				if l := s.layers[read.Layer]; l.cel != nil && l.cel.Kind == linkedCel && l.cel.frame == frame+1 {
					read.Z, l.cel = l.cel.Z, read
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
