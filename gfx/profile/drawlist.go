package profile

import (
	"fmt"
	"image"
	"slices"

	"tilewright/gfx"
	"tilewright/world/art"
	"tilewright/world/art/blend"
)

// cause is the reason why a new batch had to be started.
type cause uint8

const (
	first cause = iota
	mapAfterSprites
	spritesAfterMap
	largePicture
	textureFull
	otherFilter
	light
	otherBlend
	otherCells
)

// causes describes each cause. The advice is a format for the names of the things drawn before and after the break.
var causes = [...]struct{ why, advice string }{
	first: {"first of the frame", ""},
	mapAfterSprites: {"a map after sprites", "Sprites are drawn between maps, as %q is before %q. " +
		"Set the sprites' Order above the maps', or below, so that each kind is drawn together."},
	spritesAfterMap: {"sprites after a map", ""},
	largePicture: {"a large picture has its own texture", "A picture over 1,024 pixels has a texture to itself, and %q and %q take turns. " +
		"Give all that use it one Order of their own, or make it smaller."},
	textureFull: {"the last texture was full", "The pictures of %q and %q no longer fit one texture. Give each kind one Order, or use fewer or smaller pictures."},
	otherFilter: {"smoothed beside sharp", "%q is shown smaller than it is, so it is smoothed, while %q is sharp. " +
		"Give each kind that is shrunk an Order of its own, or use smaller pictures."},
	light:      {"light is multiplied in", "Light is drawn apart, between %q and %q."},
	otherBlend: {"another blend mode", "%q and %q take turns with different Blend modes. Click the second one's row, then Select Alike, and raise their Order."},
	otherCells: {"another map's cells", "%q and %q are separate maps, or layers with different parallax. Make those that move together layers of one map."},
}

func causeOf(list *gfx.List, i int) cause {
	if i == 0 {
		return first
	}
	before, b := list.Batches[i-1], list.Batches[i]
	switch {
	case b.Multiply != before.Multiply:
		return light
	case b.Blend != before.Blend:
		return otherBlend
	case b.Texture.Pages && before.Texture.Pages && b.Lookup != before.Lookup:
		return otherCells
	case b.Texture == before.Texture:
		return otherFilter
	case b.Texture.Pages && !before.Texture.Pages:
		return mapAfterSprites
	case before.Texture.Pages && !b.Texture.Pages:
		return spritesAfterMap
	case b.Texture.Dedicated || before.Texture.Dedicated:
		return largePicture
	}
	return textureFull
}

// BreakReason says why a batch of a list could not be part of the batch before it.
func BreakReason(list *gfx.List, batch int) string { return causes[causeOf(list, batch)].why }

// Alike lists the batches that are drawn in the same way as one, and so could join it if nothing came between them.
func Alike(list *gfx.List, batch int) (alike []int) {
	for i, other := range list.Batches {
		if b := list.Batches[batch]; other.Texture == b.Texture && other.Smooth == b.Smooth && other.Blend == b.Blend && other.Multiply == b.Multiply {
			alike = append(alike, i)
		}
	}
	return alike
}

// Advice says what change to the scene would save the most batches. It returns "" if there are only a few.
func Advice(list *gfx.List) string {
	const few = 8
	if len(list.Batches) <= few {
		return ""
	}
	var counts, example [len(causes)]int
	var filterBreaks []int
	for i := len(list.Batches) - 1; i > 0; i-- {
		c := causeOf(list, i)
		example[c] = i
		if c == otherFilter {
			filterBreaks = append(filterBreaks, i)
		}
		if c == spritesAfterMap { // The same advice fixes both causes.
			c = mapAfterSprites
		}
		counts[c]++
	}
	if filterBreaks != nil { // The first and last breaks are often just where one Order meets the next, so the middle one is a better example.
		example[otherFilter] = filterBreaks[len(filterBreaks)/2]
	}
	worst := slices.Index(counts[:], slices.Max(counts[:]))
	at := max(example[worst], 1)
	before, after := list.Batches[at-1].To, list.Batches[at].From
	if b := list.Batches[at]; cause(worst) == otherFilter && b.Smooth || cause(worst) == otherBlend && b.Blend == blend.Normal {
		before, after = after, before
	}
	return fmt.Sprintf("%d of %d batches: ", counts[worst], len(list.Batches)) + fmt.Sprintf(causes[worst].advice, before, after)
}

// Overdraw counts the quads that cover each pixel of a frame.
type Overdraw struct {
	// Mean is the average count over all pixels, including those that nothing covers, and Most is the highest.
	Mean float64
	Most int
	// Heat shows each pixel's count as one of HeatColors.
	Heat *art.Picture

	corners []int32
}

// HeatColors has the colors for a pixel that is drawn not at all, once, twice and so on. The last is also for all
// higher counts.
var HeatColors = [...]art.Pixel{0xFF14161B, 0xFF27477D, 0xFF2F9E6B, 0xFFD8C545, 0xFFE8873A, 0xFFE0473F, 0xFFF08CC8, 0xFFFFFFFF}

// Measure counts a list's quads. It marks only the corners of each quad and then sums over the frame, so large quads
// cost no more than small ones.
func (o *Overdraw) Measure(list *gfx.List) {
	size, stride := list.Size, list.Size.X+1
	if o.Heat == nil || o.Heat.Size != size {
		o.Heat, o.corners = art.NewPicture(size), make([]int32, stride*(size.Y+1))
	}
	clear(o.corners)
	for _, q := range list.Quads {
		if box := q.Box().Intersect(image.Rectangle{Max: size}); !box.Empty() {
			o.corners[box.Min.Y*stride+box.Min.X]++
			o.corners[box.Min.Y*stride+box.Max.X]--
			o.corners[box.Max.Y*stride+box.Min.X]--
			o.corners[box.Max.Y*stride+box.Max.X]++
		}
	}
	counts, sum, most := make([]int32, size.X), 0, int32(0)
	for y := range size.Y {
		heat, along := o.Heat.Row(y), int32(0)
		for x, edge := range o.corners[y*stride:][:size.X] {
			along += edge
			counts[x] += along
			sum, most = sum+int(counts[x]), max(most, counts[x])
			heat[x] = HeatColors[min(int(counts[x]), len(HeatColors)-1)]
		}
	}
	o.Mean, o.Most = float64(sum)/float64(max(size.X*size.Y, 1)), int(most)
}
