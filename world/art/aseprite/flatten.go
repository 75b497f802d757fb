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
	"slices"
)

var errTooManyPixels = fmt.Errorf("its layers hold more than the limit of %d million pixels", MaxPixels/1_000_000)

func (s *sprite) flatten() (image.Image, error) {
	top, err := s.shown()
	if err != nil {
		return nil, err
	}
	if pixels := s.area() + s.cost(top); pixels > MaxPixels {
		return nil, errTooManyPixels
	}
	return s.compose(top)
}

func (s *sprite) area() int64 { return int64(s.Width) * int64(s.Height) }

// shown returns the visible layers as a tree of groups. Unless the file composes each group separately, the tree is
// flat, and a group can only hide its layers.
func (s *sprite) shown() ([]*layer, error) {
	root := new(layer)
	open := []*layer{root} // For each level, this is the group that layers are added to, or nil if they are hidden.
	for _, l := range s.layers {
		if int(l.Level) >= len(open) || l.Level > MaxNesting {
			return nil, fmt.Errorf("layer %d is in no group, or nested more than %d deep", l.index+1, MaxNesting)
		}
		open = open[:l.Level+1]
		parent := open[l.Level]
		if s.Flags&layersHaveOpacity == 0 || l.Flags&background != 0 {
			l.Opacity = 255
		}
		switch {
		case parent == nil || l.Flags&(visible|reference) != visible:
			parent = nil
		case l.Kind == groupLayer && s.Flags&groupsAreComposed != 0:
			parent.inside, parent = append(parent.inside, l), l
		case l.Kind != groupLayer && l.cel != nil:
			parent.inside = append(parent.inside, l)
		}
		open = append(open, parent)
	}
	return root.inside, nil
}

// cost returns how many pixels must be unpacked to draw some layers. Each layer counts for at most just over the limit,
// so the sum cannot overflow.
func (s *sprite) cost(layers []*layer) (pixels int64) {
	for _, l := range layers {
		if l.Kind == groupLayer {
			pixels += s.area() + s.cost(l.inside)
			continue
		}
		cells := int64(l.cel.size.Width) * int64(l.cel.size.Height)
		if t := s.tilesets[l.tileset]; t != nil && l.cel.Kind == tilemapCel {
			cells = min(cells+int64(t.Count), MaxPixels+1) * max(int64(t.Width)*int64(t.Height), 1)
		}
		pixels += min(cells, MaxPixels+1)
	}
	return pixels
}

func (l *layer) z() int {
	if l.cel == nil {
		return 0
	}
	return int(l.cel.Z)
}

// compose draws some layers, in order, on a new canvas.
func (s *sprite) compose(layers []*layer) (*image.NRGBA, error) {
	slices.SortStableFunc(layers, func(a, b *layer) int { return cmp.Or(a.index+a.z()-b.index-b.z(), a.z()-b.z()) })
	canvas := image.NewNRGBA(image.Rect(0, 0, int(s.Width), int(s.Height)))
	for _, l := range layers {
		if err := s.draw(canvas, l); err != nil {
			return nil, fmt.Errorf("layer %d: %w", l.index+1, err)
		}
	}
	return canvas, nil
}

func (s *sprite) draw(canvas *image.NRGBA, l *layer) (err error) {
	if l.Blend > divide {
		return fmt.Errorf("blend mode %d is unknown", l.Blend)
	}
	opacity := l.Opacity
	put := func(x, y int, top color.NRGBA) {
		if top.A != 0 && image.Pt(x, y).In(canvas.Rect) {
			top.A = scale(top.A, opacity)
			canvas.SetNRGBA(x, y, l.Blend.over(top, canvas.NRGBAAt(x, y)))
		}
	}
	if l.Kind == groupLayer {
		group, err := s.compose(l.inside)
		for i := 0; err == nil && i < int(s.area()); i++ {
			x, y := i%int(s.Width), i/int(s.Width)
			put(x, y, group.NRGBAAt(x, y))
		}
		return err
	}
	c, stride := l.cel, int(s.Depth/8)
	opacity = scale(opacity, c.Opacity)
	visit := func(x, y int, pixel []byte) { put(int(c.X)+x, int(c.Y)+y, s.color(pixel, l)) }
	var data io.Reader = bytes.NewReader(c.data)
	switch c.Kind {
	case rawCel:
	case tilemapCel:
		if visit, err = s.tileDrawer(l, visit); err != nil {
			return err
		}
		stride = int(c.masks.Bits / 8)
		fallthrough
	case packedCel:
		if data, err = zlib.NewReader(data); err != nil {
			return err
		}
	default:
		return errors.New("its cel has no picture of a known kind")
	}
	row := make([]byte, stride*int(c.size.Width))
	for y := 0; y < int(c.size.Height) && len(row) > 0; y++ {
		if _, err := io.ReadFull(data, row); err != nil {
			return err
		}
		for x := range int(c.size.Width) {
			visit(x, y, row[x*stride:][:stride])
		}
	}
	return nil
}

func (s *sprite) color(pixel []byte, on *layer) color.NRGBA {
	switch {
	case s.Depth == 32:
		return color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]}
	case s.Depth == 16:
		return color.NRGBA{pixel[0], pixel[0], pixel[0], pixel[1]}
	case pixel[0] == s.Transparent && on.Flags&background == 0:
		return color.NRGBA{}
	}
	return s.palette[pixel[0]]
}

// tileDrawer turns a function that draws a cel's pixel into one that draws a whole tile of a tilemap layer.
func (s *sprite) tileDrawer(l *layer, draw func(x, y int, pixel []byte)) (func(x, y int, entry []byte), error) {
	t, masks := s.tilesets[l.tileset], l.cel.masks
	if t == nil {
		return nil, errors.New("its tileset is not in the file")
	}
	if masks.Bits != 32 {
		return nil, fmt.Errorf("tiles have 32 bits, not %d", masks.Bits)
	}
	width, height, stride := int(t.Width), int(t.Height), int(s.Depth/8)
	if t.pixels == nil {
		unpacked, err := zlib.NewReader(bytes.NewReader(t.packed))
		var pixels bytes.Buffer
		if err == nil {
			_, err = io.CopyN(&pixels, unpacked, int64(t.Count)*int64(width*height*stride))
		}
		t.pixels = pixels.Bytes()
		if err != nil {
			return nil, err
		}
	}
	return func(column, row int, entry []byte) {
		bits := binary.LittleEndian.Uint32(entry)
		for i := 0; bits&masks.Tile < t.Count && i < width*height; i++ {
			x, y := i%width, i/width
			if bits&masks.X != 0 {
				x = width - 1 - x
			}
			if bits&masks.Y != 0 {
				y = height - 1 - y
			}
			if bits&masks.Diagonal != 0 {
				x, y = y, x
			}
			if x < width && y < height {
				draw(column*width+i%width, row*height+i/width, t.pixels[((int(bits&masks.Tile)*height+y)*width+x)*stride:])
			}
		}
	}, nil
}
