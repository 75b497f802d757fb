package raster

import (
	"image"

	"tilewright/world/art"
)

// SpanPicture is a picture that knows the visible span of each row, so that drawing skips the transparent ends and
// copies opaque spans without blending.
type SpanPicture struct {
	*art.Picture
	spans []span
}

// span is the part of a row between its transparent ends. If solid is set, it can be copied.
type span struct {
	from, to int32
	solid    bool
}

// FindSpans prepares a picture for drawing.
func FindSpans(p *art.Picture) SpanPicture {
	sp := SpanPicture{p, make([]span, p.Size.Y)}
	for y := range sp.spans {
		row := p.Row(y)
		from, to := 0, len(row)
		for from < to && row[from] == 0 {
			from++
		}
		for from < to && row[to-1] == 0 {
			to--
		}
		const shortestCopied = 4
		sp.spans[y] = span{int32(from), int32(to), to-from > shortestCopied && p.Part(image.Rect(from, y, to, y+1)).Opaque()}
	}
	return sp
}

// Draw blends the picture over another, with its top left at (x, y).
func (sp *SpanPicture) Draw(on *art.Picture, x, y int) {
	for row, end := max(-y, 0), min(len(sp.spans), on.Size.Y-y); row < end; row++ {
		s := sp.spans[row]
		from, to := max(int(s.from), -x), min(int(s.to), on.Size.X-x)
		if from >= to {
			continue
		}
		top, under := sp.Pix[row*sp.Stride+from:row*sp.Stride+to], on.Pix[(y+row)*on.Stride+x+from:]
		if s.solid {
			copy(under, top)
			continue
		}
		for i, p := range top {
			under[i] = art.Over(p, under[i])
		}
	}
}
