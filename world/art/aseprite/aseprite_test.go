package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func le[T any](values ...T) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return data
}

func packed(data ...byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func chunkOf(kind uint16, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(le(uint32(len(body)+6)), le(kind), body)
}

func frameOf(chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	return slices.Concat(le(uint32(len(body)+16)), le[uint16](0xF1FA, uint16(len(chunks)), 100, 0, 0, 0), body)
}

// fileOf is a sprite of 2×1 pixels whose see-through index is 1.
func fileOf(depth uint16, flags uint32, frames ...[]byte) []byte {
	head := make([]byte, 128)
	copy(head[4:], slices.Concat(le(0xA5E0, uint16(len(frames)), 2, 1, depth), le(flags)))
	head[28] = 1
	return slices.Concat(head, slices.Concat(frames...))
}

func layerOf(flags, kind, level uint16, mode blendMode, opacity byte) []byte {
	return chunkOf(0x2004, le(flags, kind, level, 0, 0, uint16(mode)), []byte{opacity, 0, 0, 0, 1, 0, 'L'}, le[uint32](0))
}

func celOf(layer uint16, x, z int16, opacity byte, kind uint16, rest ...[]byte) []byte {
	return chunkOf(0x2005, le(layer), le(x, 0), []byte{opacity}, le(kind), le(z), make([]byte, 5), slices.Concat(rest...))
}

func dot(layer uint16, x int16, pixel ...byte) []byte {
	return celOf(layer, x, 0, 255, 2, le[uint16](1, 1), packed(pixel...))
}

var (
	red, blue, none = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{}
	plainLayer      = layerOf(1, 0, 0, normal, 255)
	redDot          = dot(0, 0, 255, 0, 0, 255)
	colors          = chunkOf(0x2019, le[uint32](2, 0, 1, 0, 0), []byte{1, 0, 255, 0, 0, 255, 1, 0, 'r', 0, 0, 0, 0, 255, 255})
	indexes         = celOf(0, 0, 0, 255, 0, le[uint16](2, 1), []byte{0, 1})
	faintGroup      = frameOf(layerOf(1, 1, 0, normal, 51), layerOf(1, 0, 1, normal, 255), layerOf(1, 0, 1, normal, 255), dot(1, 0, 255, 0, 0, 255), dot(2, 0, 0, 0, 255, 255))
)

func tiled(entry uint32) []byte {
	return fileOf(32, 1, frameOf(
		chunkOf(0x2023, le[uint32](0, 6, 2), le[uint16](2, 1), make([]byte, 18), le[uint32](0), packed(0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 255, 255)),
		layerOf(1, 2, 0, normal, 255),
		celOf(0, 0, 0, 255, 3, le[uint16](1, 1, 32), le[uint32](0x1FFFFFFF, 1<<31, 1<<30, 1<<29), make([]byte, 10), packed(le(entry)...))))
}

var samples = map[string]struct {
	file []byte
	want [2]color.NRGBA
}{
	"placed":          {fileOf(32, 1, frameOf(plainLayer, dot(0, 1, 255, 0, 0, 255))), [2]color.NRGBA{none, red}},
	"off the canvas":  {fileOf(32, 1, frameOf(plainLayer, dot(0, -1, 255, 0, 0, 255))), [2]color.NRGBA{}},
	"first frame":     {fileOf(32, 1, frameOf(plainLayer, redDot), frameOf(dot(0, 1, 0, 0, 255, 255))), [2]color.NRGBA{red}},
	"linked":          {fileOf(32, 1, frameOf(plainLayer, celOf(0, 0, 0, 255, 1, le[uint16](2))), frameOf(dot(0, 1, 9, 9, 9, 9)), frameOf(redDot)), [2]color.NRGBA{red}},
	"grey":            {fileOf(16, 1, frameOf(plainLayer, dot(0, 0, 70, 90))), [2]color.NRGBA{{70, 70, 70, 90}}},
	"indexed":         {fileOf(8, 1, frameOf(colors, plainLayer, indexes)), [2]color.NRGBA{red}},
	"background":      {fileOf(8, 1, frameOf(colors, layerOf(9, 0, 0, normal, 255), indexes)), [2]color.NRGBA{red, blue}},
	"old palette":     {fileOf(8, 1, frameOf(chunkOf(0x11, []byte{1, 0, 0, 1, 63, 0, 0}), plainLayer, indexes)), [2]color.NRGBA{red}},
	"hidden":          {fileOf(32, 1, frameOf(layerOf(0, 0, 0, normal, 255), redDot)), [2]color.NRGBA{}},
	"reference":       {fileOf(32, 1, frameOf(layerOf(65, 0, 0, normal, 255), redDot)), [2]color.NRGBA{}},
	"hidden group":    {fileOf(32, 1, frameOf(layerOf(0, 1, 0, normal, 255), layerOf(1, 0, 1, normal, 255), plainLayer, dot(1, 0, 255, 0, 0, 255), dot(2, 1, 0, 0, 255, 255))), [2]color.NRGBA{none, blue}},
	"opacities":       {fileOf(32, 1, frameOf(layerOf(1, 0, 0, normal, 128), celOf(0, 0, 0, 128, 0, le[uint16](1, 1), []byte{255, 0, 0, 255}))), [2]color.NRGBA{{255, 0, 0, 64}}},
	"before opacity":  {fileOf(32, 0, frameOf(layerOf(1, 0, 0, normal, 0), redDot)), [2]color.NRGBA{red}},
	"composed group":  {fileOf(32, 3, faintGroup), [2]color.NRGBA{{0, 0, 255, 51}}},
	"plain group":     {fileOf(32, 1, faintGroup), [2]color.NRGBA{blue}},
	"cel moved under": {fileOf(32, 1, frameOf(plainLayer, plainLayer, redDot, celOf(1, 0, -1, 255, 0, le[uint16](1, 1), []byte{0, 0, 255, 255}))), [2]color.NRGBA{red}},
	"multiplied":      {fileOf(32, 1, frameOf(plainLayer, layerOf(1, 0, 0, multiply, 255), redDot, dot(1, 0, 51, 51, 51, 255))), [2]color.NRGBA{{51, 0, 0, 255}}},
	"tilemap":         {tiled(1), [2]color.NRGBA{red, blue}},
	"flipped tile":    {tiled(1 | 1<<31), [2]color.NRGBA{blue, red}},
	"empty tile":      {tiled(0), [2]color.NRGBA{}},
}

func TestFlattens(t *testing.T) {
	for name, c := range samples {
		decoded, err := Decode(bytes.NewReader(c.file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if picture := decoded.(*image.NRGBA); [2]color.NRGBA{picture.NRGBAAt(0, 0), picture.NRGBAAt(1, 0)} != c.want {
			t.Errorf("%s: got %v, want %v", name, picture.Pix, c.want)
		}
	}
}

func TestBlendModes(t *testing.T) {
	top, under := color.NRGBA{204, 102, 0, 255}, color.NRGBA{51, 153, 255, 255}
	for mode, want := range map[blendMode][3]uint8{
		multiply: {41, 61, 0}, screen: {214, 194, 255}, overlay: {82, 133, 255}, darken: {51, 102, 0}, lighten: {204, 153, 255},
		dodge: {255, 255, 255}, burn: {0, 0, 255}, hardLight: {173, 122, 0}, softLight: {89, 141, 255}, difference: {153, 51, 255},
		exclusion: {173, 133, 255}, addition: {255, 255, 255}, subtract: {0, 51, 255}, divide: {64, 255, 255},
		hue: {216, 114, 12}, saturation: {51, 153, 255}, colorize: {216, 114, 12}, luminosity: {39, 141, 243},
	} {
		if got := mode.over(top, under); got != (color.NRGBA{want[0], want[1], want[2], 255}) {
			t.Errorf("mode %d: got %v, want %v", mode, got, want)
		}
		if got := mode.over(top, none); got != top {
			t.Errorf("mode %d over nothing: got %v", mode, got)
		}
	}
}

func TestRefuses(t *testing.T) {
	whole := fileOf(32, 1, frameOf(plainLayer, redDot))
	for says, file := range map[string][]byte{
		"unexpected EOF":     whole[:len(whole)-3],
		"not 24":             fileOf(24, 1),
		"on layer 1 of 0":    fileOf(32, 1, frameOf(redDot)),
		"in no group":        fileOf(32, 1, frameOf(layerOf(1, 0, 2, normal, 255))),
		"536 million pixels": fileOf(32, 1, frameOf(plainLayer, celOf(0, 0, 0, 255, 2, le[uint16](65535, 65535), packed()))),
		"blend mode 40":      fileOf(32, 1, frameOf(layerOf(1, 0, 0, 40, 255), redDot)),
	} {
		if _, err := Decode(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range samples {
		random := rand.New(rand.NewPCG(1, uint64(len(c.file))))
		for range 60 {
			damaged := slices.Clone(c.file)
			damaged[128+random.IntN(len(damaged)-128)] = byte(random.Uint32()) >> random.IntN(8)
			f.Add(damaged)
		}
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		config, err := DecodeConfig(bytes.NewReader(file))
		if err != nil || config.Width*config.Height > 1<<16 {
			return
		}
		if picture, err := Decode(bytes.NewReader(file)); err == nil && picture.Bounds() != image.Rect(0, 0, config.Width, config.Height) {
			t.Errorf("the picture is %v, not %v", picture.Bounds(), config)
		}
	})
}

func tagsOf(tags ...[]byte) []byte {
	return chunkOf(0x2018, le(uint16(len(tags))), make([]byte, 8), slices.Concat(tags...))
}

func tagOf(name string, from, to uint16, direction byte, repeat uint16) []byte {
	return slices.Concat(le(from, to), []byte{direction}, le(repeat), make([]byte, 10), le(uint16(len(name))), []byte(name))
}

var film = fileOf(32, 1,
	frameOf(plainLayer, layerOf(0, 0, 0, normal, 255), tagsOf(tagOf("Hop", 1, 3, 3, 2), tagOf("é", 0, 0, 0, 0)), redDot),
	frameOf(dot(0, 1, 0, 0, 255, 255), dot(1, 0, 9, 9, 9, 255)),
	frameOf(),
	frameOf(celOf(0, 0, 0, 255, 1, le[uint16](1))))

func TestEveryFrameAndTagIsReadAndSurvivesEncoding(t *testing.T) {
	file := film
	for range 2 {
		a, err := DecodeAll(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		var got [][2]color.NRGBA
		for _, frame := range a.Frames {
			got = append(got, [2]color.NRGBA{frame.NRGBAAt(0, 0), frame.NRGBAAt(1, 0)})
		}
		tags := []Tag{{"Hop", Span{From: 1, To: 3, Direction: PingPongReverse, Repeat: 2}}, {Name: "é"}}
		if !slices.Equal(got, [][2]color.NRGBA{{red}, {none, blue}, {}, {none, blue}}) || !slices.Equal(a.Tags, tags) || !slices.Equal(a.Milliseconds, []int{100, 100, 100, 100}) {
			t.Fatalf("got %v, %v and %v", got, a.Tags, a.Milliseconds)
		}
		file = a.Encode()
	}
}

func TestAnAnimationThatIsCutShortOrTooLongIsRefused(t *testing.T) {
	for length := range len(film) {
		if _, err := DecodeAll(bytes.NewReader(film[:length])); err == nil {
			t.Fatalf("the first %d bytes were read", length)
		}
	}
	long := slices.Clone(film)
	copy(long[6:], le[uint16](MaxFrames+1))
	if _, err := DecodeAll(bytes.NewReader(long)); err == nil || !strings.Contains(err.Error(), "limit of 4096 frames") {
		t.Errorf("got %v", err)
	}
}
