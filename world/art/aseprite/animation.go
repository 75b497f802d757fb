package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
)

// Limits on an animation, set above real use.
const (
	MaxFrames = 4096
	MaxTags   = 1024
	// MaxAnimationPixels is the most pixels in all the frames together.
	MaxAnimationPixels = 1 << 27
)

// Direction is the order in which a tag's frames play.
type Direction uint8

// The directions, numbered as in the file.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse
)

// Tag names a run of frames.
type Tag struct {
	Name string
	Span
}

// Span is a tag's frames, and how they play.
type Span struct {
	From, To  uint16
	Direction Direction
	// Repeat is how many times the frames are gone through, or 0 for no end. Each way of a ping-pong counts as one.
	Repeat uint16
	_      [10]byte
}

// Animation is all the frames of a file.
type Animation struct {
	Frames []*image.NRGBA
	// Milliseconds is how long each frame shows.
	Milliseconds []int
	Tags         []Tag
}

// CheckSize returns an error if an animation is past a limit.
func CheckSize(frames, tags int, size image.Point) error {
	switch {
	case frames > MaxFrames:
		return fmt.Errorf("it has more than the limit of %d frames", MaxFrames)
	case tags > MaxTags:
		return fmt.Errorf("it has more than the limit of %d tags", MaxTags)
	case int64(frames)*int64(size.X)*int64(size.Y) > MaxAnimationPixels:
		return fmt.Errorf("its frames hold more than the limit of %d million pixels", MaxAnimationPixels/1_000_000)
	}
	return nil
}

// storedFrame is a frame that has been read, and not yet flattened.
type storedFrame struct {
	// cels is keyed by layer.
	cels    map[int]*cel
	palette [256]color.NRGBA
}

// DecodeAll flattens every frame. For a file with one frame and no tags, which is just a picture, it returns nil.
func DecodeAll(r io.Reader) (*Animation, error) {
	a, err := decodeAll(r)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return a, err
}

func decodeAll(r io.Reader) (_ *Animation, err error) {
	s := sprite{tilesets: map[uint32]*tileset{}}
	if s.header, err = readHeader(r); err != nil {
		return nil, err
	}
	if s.Frames > 1 {
		err = CheckSize(int(s.Frames), 0, image.Pt(int(s.Width), int(s.Height)))
	}
	var a Animation
	var frames []storedFrame
	for err == nil && len(frames) < int(s.Frames) {
		cels := map[int]*cel{}
		var milliseconds int
		milliseconds, err = eachChunk(r, func(kind uint16, c *chunk) error {
			switch kind {
			case tagsChunk:
				a.Tags = readTags(c)
				return CheckSize(0, len(a.Tags), image.Point{})
			case celChunk:
				read := readCel(c)
				cels[int(read.Layer)] = read
				return nil
			}
			return s.read(kind, c)
		})
		frames, a.Milliseconds = append(frames, storedFrame{cels, s.palette}), append(a.Milliseconds, cmp.Or(milliseconds, int(s.Speed)))
	}
	if err != nil || len(frames) <= 1 && len(a.Tags) == 0 {
		return nil, err
	}
	if a.Frames, err = s.flattenAll(frames); err != nil {
		return nil, err
	}
	return &a, nil
}

func readTags(c *chunk) (tags []Tag) {
	count := readField[uint16](c)
	readField[[8]byte](c)
	for ; count > 0 && c.err == nil; count-- {
		span := readField[Span](c)
		tags = append(tags, Tag{string(c.Next(int(readField[uint16](c)))), span})
	}
	return tags
}

// flattenAll adds up what the frames would cost before it draws any.
func (s *sprite) flattenAll(frames []storedFrame) (pictures []*image.NRGBA, _ error) {
	const perLayer = 16 // Walking through a layer counts as this many pixels.
	pixels := int64(len(frames) * len(s.layers) * perLayer)
	for i := 0; i < len(frames) && pixels <= MaxPixels; i++ {
		top, err := s.showFrame(frames, i)
		if err != nil {
			return nil, err
		}
		pixels += s.area() + s.cost(top)
	}
	if pixels > MaxPixels {
		return nil, errTooManyPixels
	}
	for i := range frames {
		top, _ := s.showFrame(frames, i) // It did not fail above.
		picture, err := s.compose(top)
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
		pictures = append(pictures, picture)
	}
	return pictures, nil
}

// showFrame gives the layers the cels of a frame, and returns those that show.
func (s *sprite) showFrame(frames []storedFrame, index int) ([]*layer, error) {
	s.palette = frames[index].palette
	for i, l := range s.layers {
		l.cel, l.inside = frames[index].cels[i], nil
		if own := l.cel; own != nil && own.Kind == linkedCel && int(own.frame) < len(frames) && frames[own.frame].cels[i] != nil {
			l.cel = new(*frames[own.frame].cels[i])
			l.cel.Z = own.Z
		}
	}
	return s.shown()
}

// Encode returns an Aseprite file with one layer, which holds nothing but the animation.
func (a *Animation) Encode() []byte {
	size := a.Frames[0].Rect.Size()
	var frames bytes.Buffer
	packer := zlib.NewWriter(nil)
	for i, picture := range a.Frames {
		var chunks [][]byte
		if i == 0 {
			tags := append(encoded(uint16(len(a.Tags))), make([]byte, 8)...)
			for _, tag := range a.Tags {
				tags = append(append(append(tags, encoded(tag.Span)...), encoded(uint16(len(tag.Name)))...), tag.Name...)
			}
			chunks = [][]byte{encodedChunk(layerChunk, encoded(layerHead{Flags: visible, Opacity: 255}), encoded[uint16](0)), encodedChunk(tagsChunk, tags)}
		}
		var packed bytes.Buffer
		packer.Reset(&packed)
		_, _ = packer.Write(picture.Pix) // Writing to a buffer cannot fail.
		_ = packer.Close()
		chunks = append(chunks, encodedChunk(celChunk, encoded(celHead{Opacity: 255, Kind: packedCel}), encoded(extent{uint16(size.X), uint16(size.Y)}), packed.Bytes()))
		body := bytes.Join(chunks, nil)
		frames.Write(encoded(frameHead{Size: uint32(binary.Size(frameHead{}) + len(body)), Magic: frameMagic, Chunks: uint16(len(chunks)), Milliseconds: uint16(a.Milliseconds[i])}))
		frames.Write(body)
	}
	head := header{Magic: fileMagic, Frames: uint16(len(a.Frames)), Width: uint16(size.X), Height: uint16(size.Y), Depth: 32}
	head.Size = uint32(binary.Size(head) + frames.Len())
	return append(encoded(head), frames.Bytes()...)
}

func encoded[T any](value T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, value) // It fails only for a type with no fixed size.
	return data
}

func encodedChunk(kind uint16, parts ...[]byte) []byte {
	body := bytes.Join(parts, nil)
	return append(append(encoded(uint32(chunkHeadSize+len(body))), encoded(kind)...), body...)
}
