package profile

import (
	"image"

	"tilewright/gfx"
	"tilewright/world/art"
)

// Overdraw is how many quads cover each pixel of a frame.
type Overdraw struct {
	// Mean counts every pixel, also those that nothing covers.
	Mean float64
	Most int
	// Heat has a colour from Scale for each pixel.
	Heat *art.Picture

	edges []int32
}

// HeatColors is the colours for a pixel drawn not at all, once, twice and so on. The last is for all higher counts too.
var HeatColors = [...]art.Pixel{0xFF14161B, 0xFF27477D, 0xFF2F9E6B, 0xFFD8C545, 0xFFE8873A, 0xFFE0473F, 0xFFF08CC8, 0xFFFFFFFF}

// Measure counts a list's quads, in time for their number and the frame's size and not for their area.
func (o *Overdraw) Measure(list *gfx.List) {
	size, stride := list.Size, list.Size.X+1
	if o.Heat == nil || o.Heat.Size != size {
		o.Heat, o.edges = art.NewPicture(size), make([]int32, stride*(size.Y+1))
	}
	clear(o.edges)
	for _, q := range list.Quads {
		if box := q.Box().Intersect(image.Rectangle{Max: size}); !box.Empty() {
			o.edges[box.Min.Y*stride+box.Min.X]++
			o.edges[box.Min.Y*stride+box.Max.X]--
			o.edges[box.Max.Y*stride+box.Min.X]--
			o.edges[box.Max.Y*stride+box.Max.X]++
		}
	}
	counts, sum, most := make([]int32, size.X), 0, int32(0)
	for y := range size.Y {
		heat, along := o.Heat.Row(y), int32(0)
		for x, edge := range o.edges[y*stride:][:size.X] {
			along += edge
			counts[x] += along
			sum, most, heat[x] = sum+int(counts[x]), max(most, counts[x]), HeatColors[min(int(counts[x]), len(HeatColors)-1)]
		}
	}
	o.Mean, o.Most = float64(sum)/float64(max(size.X*size.Y, 1)), int(most)
}
