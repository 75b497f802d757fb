package text

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// outlineFace is a TrueType or OpenType font.
type outlineFace struct {
	*font.Face
	shaper shaping.HarfbuzzShaper
	raster vector.Rasterizer
	// file is set for a face that stands in for others.
	file *File
}

// parseOutlines reads one of the fonts in a file. Only a collection has more than one.
func parseOutlines(data []byte, index int) (parsed *outlineFace, err error) {
	defer func() {
		if fault := recover(); fault != nil { // The library trusts some of a file's numbers.
			parsed, err = nil, fmt.Errorf("is a damaged font: %v", fault)
		}
	}()
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil || index >= len(loaders) {
		return nil, errors.New("is not a TrueType or OpenType font")
	}
	if !HasOutlines(loaders[index]) {
		return nil, errors.New("has only pictures of its letters, and no outlines")
	}
	loaded, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("is a damaged font: %w", err)
	}
	return &outlineFace{Face: font.NewFace(loaded)}, nil
}

// HasOutlines reports whether a font can be drawn. Some fonts of emoji have pictures in place of outlines.
func HasOutlines(loader *opentype.Loader) bool {
	has := func(table string) bool { return loader.HasTable(opentype.MustNewTag(table)) }
	return (has("glyf") || has("CFF ") || has("CFF2")) && !has("sbix") && !has("CBDT")
}

func (f *outlineFace) has(character rune) bool {
	id, found := f.NominalGlyph(character)
	return found && id != 0
}

// pixels converts a length in the font's own units.
func (f *outlineFace) pixels(units, size float64) fixed.Int26_6 {
	return fixed.Int26_6(math.Round(units * math.Round(size*64) / float64(f.Upem())))
}

func (f *outlineFace) metrics(size float64) metrics {
	e, known := f.FontHExtents()
	if !known || e.Ascender <= e.Descender {
		e = font.FontExtents{Ascender: float32(f.Upem()), Descender: -float32(f.Upem()) / 4}
	}
	return metrics{f.pixels(float64(e.Ascender), size), f.pixels(float64(-e.Descender), size), f.pixels(float64(e.Ascender-e.Descender+max(e.LineGap, 0)), size)}
}

func (f *outlineFace) shape(glyphs []glyph, r run) []glyph {
	// The shaper takes only whole sizes, so it works in the font's own units.
	input := shaping.Input{Text: r.paragraph, RunStart: r.start, RunEnd: r.end, Face: f.Face, Size: fixed.I(int(f.Upem())), Script: r.script}
	if r.level%2 == 1 {
		input.Direction = di.DirectionRTL
	}
	shaped := f.shapeSafely(input)
	if r.level%2 == 1 {
		slices.Reverse(shaped)
	}
	pixels := func(units fixed.Int26_6) fixed.Int26_6 { return f.pixels(float64(units)/64, r.size) }
	for _, g := range shaped {
		glyphs = append(glyphs, glyph{
			face: f, id: uint32(g.GlyphID), size: r.size, index: g.TextIndex(), level: r.level, missing: g.GlyphID == 0,
			advance: pixels(g.Advance), offset: fixed.Point26_6{X: pixels(g.XOffset), Y: -pixels(g.YOffset)},
			above: pixels(g.YOffset + g.YBearing), below: -pixels(g.YOffset + g.YBearing + g.Height),
		})
	}
	return glyphs
}

// shapeSafely gives one missing glyph for a run that the tables of a damaged font cannot shape.
func (f *outlineFace) shapeSafely(input shaping.Input) (shaped []shaping.Glyph) {
	defer func() {
		if recover() != nil {
			shaped = []shaping.Glyph{{ClusterIndex: input.RunStart}} //nolint:staticcheck // The field has no setter.
		}
	}()
	return f.shaper.Shape(input).Glyphs
}

func (f *outlineFace) draw(letters *image.RGBA, g glyph, at fixed.Point26_6) {
	defer func() { _ = recover() }() // A damaged glyph is left blank.
	outline, _ := f.GlyphDataOutline(font.GID(g.id))
	place := func(p font.SegmentPoint) fixed.Point26_6 {
		return at.Add(fixed.Point26_6{X: f.pixels(float64(p.X), g.size), Y: -f.pixels(float64(p.Y), g.size)})
	}
	var box image.Rectangle
	for _, segment := range outline.Segments {
		for _, point := range segment.ArgsSlice() {
			p := place(point)
			box = box.Union(image.Rect(p.X.Floor(), p.Y.Floor(), p.X.Floor()+1, p.Y.Floor()+1))
		}
	}
	if !box.Overlaps(letters.Rect) || max(box.Dx(), box.Dy()) > MaxLabelSide {
		return
	}
	f.raster.Reset(box.Dx(), box.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, point := range segment.ArgsSlice() {
			p := place(point).Sub(fixed.P(box.Min.X, box.Min.Y))
			x[i], y[i] = float32(p.X)/64, float32(p.Y)/64
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			f.raster.ClosePath()
			f.raster.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			f.raster.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			f.raster.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			f.raster.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	f.raster.ClosePath()
	mask := image.NewAlpha(image.Rectangle{Max: box.Size()})
	f.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(letters, box, image.White, image.Point{}, mask, image.Point{}, draw.Over)
}
