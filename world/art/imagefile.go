package art

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // Each of these adds a format to image.Decode.
	_ "image/jpeg"
	"image/png"
	"io"
	"iter"
	"slices"

	"golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"tilewright/world/art/aseprite"
	"tilewright/world/disk"
	"tilewright/world/field"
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

// original is an image as it was decoded, with the other parts of its file that saving must write back.
type original struct {
	image.Image
	// from is the file that it was read from, if any.
	from field.Path
	// chunks are a PNG's colour profile, resolution and texts, as they were stored.
	chunks []byte
	// saveError is why the file cannot be saved again without loss, or nil.
	saveError error
}

func (o *original) colorAt(at image.Point) Color64 {
	if straight, ok := o.Image.(*image.NRGBA); ok {
		return Color64Of(field.Color(straight.NRGBAAt(at.X, at.Y)))
	}
	if !at.In(o.Bounds()) {
		return Color64{}
	}
	if opaque, ok := o.Image.(*image.RGBA); ok && opaque.RGBAAt(at.X, at.Y).A == 255 {
		return Color64Of(field.Color(opaque.RGBAAt(at.X, at.Y)))
	}
	return color64From(o.At(at.X, at.Y))
}

// afterHeader is where a PNG's second chunk starts.
const afterHeader = len(pngSignature) + 12 + 13

func decodePixels(path field.Path, file []byte) (*Pixels, error) {
	decoded, size, err := decodeImage(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	o := &original{Image: decoded, from: path}
	if !IsPNG(file) {
		o.saveError = errors.New("only a PNG can be saved again without loss")
		return &Pixels{Size: size, original: o}, nil
	}
	const colorType, hasColor = afterHeader - 8, 2
	for kind, chunk := range pngChunks(file) {
		// A lowercase last letter marks a chunk that stays valid whatever is drawn. A grey image's colour profile is
		// dropped, since it would not fit colours.
		switch {
		case kind == "acTL":
			o.saveError = errors.New("an animated PNG would lose all but its first frame")
		case kind[3] >= 'a', slices.Contains([]string{"gAMA", "cHRM", "sRGB", "cICP"}, kind), kind == "iCCP" && file[colorType]&hasColor != 0:
			o.chunks = append(o.chunks, chunk...)
		}
	}
	return &Pixels{Size: size, original: o}, nil
}

// CannotSave returns why the image's file could not be written back without losing something, or nil.
func (p *Pixels) CannotSave() error { return p.original.saveError }

// Detached returns the same pixels, to be saved as a new PNG file.
func (p *Pixels) Detached() *Pixels {
	if p.original.from == "" {
		return p.allInPatches()
	}
	return &Pixels{p.Size, &original{Image: p.original.Image, from: p.original.from}, p.rows}
}

// indexer finds the indexes of colours in a palette.
type indexer struct {
	palette color.Palette
	known   map[Color64]uint8
}

const mostIndexed = 256

// indexer returns the file's palette with all the drawn colours added. It returns nil if the file has no palette, or if
// they do not fit.
func (p *Pixels) indexer() *indexer {
	indexed, ok := p.original.Image.(*image.Paletted)
	if !ok {
		return nil
	}
	x := &indexer{slices.Clone(indexed.Palette), map[Color64]uint8{}}
	for i, c := range slices.Backward(indexed.Palette) {
		x.known[color64From(c)] = uint8(i)
		if color64From(c).A == 0 {
			x.known[Color64{}] = uint8(i)
		}
	}
	add := func(pixel Color64) bool {
		if _, has := x.known[pixel]; !has {
			x.known[pixel], x.palette = uint8(len(x.palette)), append(x.palette, color.NRGBA(pixel.Color()))
		}
		return len(x.palette) <= mostIndexed
	}
	if p.Bounds() != indexed.Rect && !add(Color64{}) {
		return nil
	}
	for at := range p.drawn() {
		if !add(p.At(at)) {
			return nil
		}
	}
	return x
}

// OutgrewPalette says that the file has a palette with no room for the colours drawn, and so is to be saved in full colour.
func (p *Pixels) OutgrewPalette() bool {
	_, indexed := p.original.Image.(*image.Paletted)
	return indexed && p.indexer() == nil
}

// flattened returns the image to encode. It has the file's bit depth, and the file's palette if the colours still fit.
func (p *Pixels) flattened() image.Image {
	if x := p.indexer(); x != nil {
		was, now := p.original.Image.(*image.Paletted), image.NewPaletted(p.Bounds(), x.palette)
		for at := range Points(p.Bounds()) {
			index := x.known[Color64{}]
			if at.In(was.Rect) {
				index = was.ColorIndexAt(at.X, at.Y)
			}
			now.SetColorIndex(at.X, at.Y, index)
		}
		for at := range p.drawn() {
			now.SetColorIndex(at.X, at.Y, x.known[p.At(at)])
		}
		return now
	}
	switch p.original.Image.(type) {
	case *image.NRGBA64, *image.RGBA64, *image.Gray16:
		deep := image.NewNRGBA64(p.Bounds())
		for at := range Points(p.Bounds()) {
			deep.SetNRGBA64(at.X, at.Y, color.NRGBA64(p.At(at)))
		}
		return deep
	}
	usual := image.NewNRGBA(p.Bounds())
	for at := range Points(p.Bounds()) {
		usual.SetNRGBA(at.X, at.Y, color.NRGBA(p.At(at).Color()))
	}
	return usual
}

func (p *Pixels) writePNG(to io.Writer) error {
	var file bytes.Buffer
	if err := png.Encode(&file, p.flattened()); err != nil {
		return err
	}
	_, err := to.Write(slices.Concat(file.Next(afterHeader), p.original.chunks, file.Bytes()))
	return err
}

const pngSignature = "\x89PNG\r\n\x1a\n"

// IsPNG says whether a file starts as a PNG does.
func IsPNG(file []byte) bool { return bytes.HasPrefix(file, []byte(pngSignature)) }

// pngChunks yields the type and all the bytes of each of a PNG's whole chunks.
func pngChunks(file []byte) iter.Seq2[string, []byte] {
	const around = 12 // A length, a type and a checksum.
	return func(yield func(string, []byte) bool) {
		for rest := file[len(pngSignature):]; len(rest) >= around; {
			length := around + int64(binary.BigEndian.Uint32(rest))
			if length > int64(len(rest)) || !yield(string(rest[4:8]), rest[:length]) {
				return
			}
			rest = rest[length:]
		}
	}
}

// StripPNG returns a PNG with only the chunks that decide its pixels. Any other kind of file is returned as it is.
func StripPNG(file []byte) []byte {
	if !IsPNG(file) {
		return file
	}
	bare := []byte(pngSignature)
	for kind, chunk := range pngChunks(file) {
		if slices.Contains([]string{"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}, kind) {
			bare = append(bare, chunk...)
		}
		if kind == "IEND" {
			break
		}
	}
	return bare
}
