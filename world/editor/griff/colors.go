package griff

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
)

// DefaultColors are offered for every image: greys, then ramps from dark to light.
var DefaultColors = func() (colors []field.Color) {
	for _, rgb := range []uint32{
		0x1B1A26, 0x3C3F54, 0x6B7288, 0xA5ADBD, 0xF3F1EA, 0x4A2E2B, 0x7D4F36, 0xB5824F, 0xE6C48C, 0x7C2638, 0xC9453F, 0xEF8A45, 0xF7D35C,
		0x1F4A42, 0x35784A, 0x62A850, 0xAAD46E, 0x23346B, 0x3566B0, 0x56A5DC, 0xA8E2EC, 0x4B2C69, 0x8E4BA3, 0xD97BB0, 0xF5B9B0, 0x2FA595,
	} {
		colors = append(colors, field.Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255})
	}
	return colors
}()

// maxListed is how many of an image's colors are listed. maxCounted is how many are counted, which matters for a
// photograph.
const maxListed, maxCounted = 60, 4096

// histogram counts an image's pixels by color. After a stroke it counts only the pixels that changed.
type histogram struct {
	of     *art.Pixels
	counts map[field.Color]int
	listed []field.Color
}

func (t *histogram) add(ink art.Color64, count int) {
	c := ink.Color()
	if known, counted := t.counts[c]; known+count <= 0 {
		delete(t.counts, c)
	} else if c.A > 0 && (counted || len(t.counts) < maxCounted) {
		t.counts[c] = known + count
	}
}

// addAll adds each to the count for the color at every point. A run of one color is added at once.
func (t *histogram) addAll(of *art.Pixels, points iter.Seq[image.Point], each int) {
	var last art.Color64
	run := 0
	for at := range points {
		if ink := of.At(at); ink != last {
			t.add(last, run)
			last, run = ink, 0
		}
		run += each
	}
	t.add(last, run)
}

// follow brings the counts and the list up to date with the image's pixels.
func (t *histogram) follow(now *art.Pixels) {
	if now.Related(t.of) {
		changes := now.Changes(t.of, now.Bounds().Union(t.of.Bounds()))
		t.addAll(t.of, changes, -1)
		t.addAll(now, changes, 1)
	} else {
		t.counts = map[field.Color]int{}
		t.addAll(now, art.Points(now.Bounds()), 1)
	}
	t.of, t.listed = now, slices.SortedFunc(maps.Keys(t.counts), func(a, b field.Color) int {
		return cmp.Or(t.counts[b]-t.counts[a], cmp.Compare(sortKey(a), sortKey(b)))
	})
	t.listed = t.listed[:min(len(t.listed), maxListed)]
	slices.SortFunc(t.listed, func(a, b field.Color) int { return cmp.Compare(sortKey(a), sortKey(b)) })
}

// sortKey orders colours as ramps: greys, then eight hues, each from dark to light.
func sortKey(c field.Color) int64 {
	r, g, b := int(c.R), int(c.G), int(c.B)
	high, family := max(r, g, b), 0
	const greyish, hues = 24, 8
	if spread := high - min(r, g, b); spread > greyish {
		degrees := 240 + 60*(r-g)/spread
		switch high {
		case r:
			degrees = 360 + 60*(g-b)/spread
		case g:
			degrees = 120 + 60*(b-r)/spread
		}
		family = 1 + (degrees+30)%360*hues/360
	}
	return int64(family)<<48 | int64(3*r+6*g+b)<<32 | int64(r)<<24 | int64(g)<<16 | int64(b)<<8 | int64(c.A)
}

// Colors lists the colors that the picked tiles' image uses most, as ramps. The list does not change during a stroke.
func (c *Canvas) Colors() ([]field.Color, error) {
	now, err := c.Pixels()
	if err != nil {
		return nil, err
	}
	if now != c.histogram.of && c.stroke == nil {
		c.histogram.follow(now)
	}
	return c.histogram.listed, nil
}

// Prepared says that the image has been read and its colours counted, after which no call takes long.
func (c *Canvas) Prepared() bool {
	now := c.scene.Art.LoadedPixels(c.Path())
	return now != nil && now.Related(c.histogram.of)
}

// firstColor is the index in DefaultColors of a color that shows up on a blank tile and on most art.
const firstColor = 11
