package profile

import (
	"image"

	"tilewright/gfx"
	"tilewright/world/art"
)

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
