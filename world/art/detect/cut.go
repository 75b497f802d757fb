package detect

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"

	"tilewright/world/art"
)

// Cut is how an image divides into tiles.
type Cut struct {
	Size            image.Point
	Margin, Spacing int
	Layout          art.Layout
}

var (
	layoutInName = regexp.MustCompile(`(?i)(?:^|tile|[^a-z0-9])(a[1-5]|[b-e]$)(?:[^a-z0-9]|$)`)
	sizeInName   = regexp.MustCompile(`(?i)(\d+)(?:[x×](\d+)|px)`)
)

// String is a short name for the cut.
func (c Cut) String() string {
	switch {
	case c.Layout != art.Plain:
		return "RPG Maker " + c.Layout.Options()[c.Layout]
	case c.Spacing > 0:
		return fmt.Sprintf("%d×%d, %d apart", c.Size.X, c.Size.Y, c.Spacing)
	}
	return fmt.Sprintf("%d×%d", c.Size.X, c.Size.Y)
}

// Guess returns the first of Guesses.
func Guess(p *art.Picture, name string, like image.Point) Cut { return Guesses(p, name, like)[0] }

// Guesses returns a few ways to cut an image, the likeliest first, from its name without the extension, its size and its
// pixels. If like is not zero, it is the size of the tiles that the image will be used with.
func Guesses(p *art.Picture, name string, like image.Point) (cuts []Cut) {
	const most = 5
	offer := func(cut Cut, possible bool) {
		if possible && len(cuts) < most && !slices.Contains(cuts, cut) {
			cuts = append(cuts, cut)
		}
	}
	across, down := profiles(p)
	offer(layoutNamed(name, p.Size))
	offer(gutters(across, down))
	offer(sizeNamed(name, p.Size))
	offer(blocks(p))
	offer(Cut{Size: like}, divides(like, p.Size))
	for i, size := range likelySizes(across, down) {
		// The seams of RPG Maker's autotiles are half a tile apart. Plain tiles of the commonest size are likelier still.
		byProportions, found := layoutOfSize(p.Size)
		offer(byProportions, found && (i > 0 || size.Mul(2) == byProportions.Size && size.X != usualSizes[0]))
		offer(Cut{Size: size}, true)
	}
	offer(Cut{Size: image.Pt(usualSizes[0], usualSizes[0])}, len(cuts) == 0 && min(p.Size.X, p.Size.Y) > 4*usualSizes[0])
	offer(Cut{Size: p.Size}, len(cuts) == 0)
	return cuts
}

// layoutNamed returns the RPG Maker layout that an image's name gives, and whether there is one that fits.
func layoutNamed(name string, pixels image.Point) (Cut, bool) {
	found := layoutInName.FindStringSubmatch(name)
	if found == nil {
		return Cut{}, false
	}
	layout := art.BToE
	if len(found[1]) == 2 {
		layout = art.A1 + art.Layout(found[1][1]-'1')
	}
	side, ok := layoutTileSide(pixels, layout)
	return Cut{Size: image.Pt(side, side), Layout: layout}, ok
}

// layoutOfSize returns the layout of autotiles whose sheets are of this size in some edition of RPG Maker, if there is one.
func layoutOfSize(pixels image.Point) (Cut, bool) {
	for layout := art.A2; layout <= art.A4; layout++ {
		if side, ok := layoutTileSide(pixels, layout); ok && (side == 32 || side == 48) {
			return Cut{Size: image.Pt(side, side), Layout: layout}, true
		}
	}
	return Cut{}, false
}

// sizeNamed returns the tile size that an image's name gives, and whether there is one that fits.
func sizeNamed(name string, pixels image.Point) (Cut, bool) {
	found := sizeInName.FindStringSubmatch(name)
	if found == nil {
		return Cut{}, false
	}
	width, _ := strconv.Atoi(found[1])
	height, _ := strconv.Atoi(found[2])
	size := image.Pt(width, cmp.Or(height, width))
	return Cut{Size: size}, width >= 8 && size != pixels && divides(size, pixels)
}

func divides(size, whole image.Point) bool {
	return size.X > 0 && size.Y > 0 && whole.X%size.X == 0 && whole.Y%size.Y == 0
}

// layoutTileSide returns the tile size with which an image would have an RPG Maker layout, and whether it does fit.
func layoutTileSide(pixels image.Point, layout art.Layout) (side int, ok bool) {
	side = pixels.X / layout.Size().X
	return side, side >= 8 && layout.SizeIn(pixels).Mul(side) == pixels
}

// line sums up one column or row of pixels.
type line struct {
	// change is how much the line differs from the line before. joined counts the positions that are not see-through in
	// either.
	change, joined float64
	// varied is true unless the line is all one colour.
	varied bool
}

// profile sums up all the columns, or all the rows, of an image.
type profile []line

func profiles(p *art.Picture) (across, down profile) {
	across, down = make(profile, p.Size.X), make(profile, p.Size.Y)
	for y := range p.Size.Y {
		row, above := p.Row(y), p.Row(max(y-1, 0))
		for x, pixel := range row {
			left := row[max(x-1, 0)]
			across[x].addPixel(pixel, left, above[x])
			down[y].addPixel(pixel, above[x], left)
		}
	}
	return across, down
}

// addPixel counts a pixel, given its neighbor in the line before and its neighbor along the same line.
func (l *line) addPixel(pixel, before, along art.Pixel) {
	if pixel != before {
		l.change += colorOf(pixel).distance(colorOf(before))
	}
	if pixel != 0 && before != 0 {
		l.joined++
	}
	l.varied = l.varied || pixel != along
}

// guttered reports whether the image fits a tile size, margin and spacing: the lines between the tiles are each one
// colour, and no pixels are left over.
func (p profile) guttered(size, margin, spacing int) bool {
	count := (len(p) - margin + spacing) / (size + spacing)
	if rest := len(p) - margin - count*(size+spacing) + spacing; count < 1 || rest != margin && (rest != spacing || margin > 0) {
		return false
	}
	drawn := false
	for i, l := range p {
		inside := i >= margin && (i-margin)%(size+spacing) < size
		if l.varied && !inside {
			return false
		}
		drawn = drawn || l.varied
	}
	return drawn
}

// gutters looks for a margin and spacing between the tiles.
func gutters(across, down profile) (Cut, bool) {
	const widest, largest = 4, 256
	pixels := image.Pt(len(across), len(down))
	for size := 8; size <= largest; size++ {
		for spacing := 1; spacing <= widest; spacing++ {
			step := size + spacing
			// Art that only stops short of its tile's edge is not spacing.
			if (slices.Contains(usualSizes[:7], step) || step%16 == 0) && divides(image.Pt(step, step), pixels) || max(pixels.X, pixels.Y) < step+size {
				continue
			}
			for margin := range widest + 1 {
				if across.guttered(size, margin, spacing) && down.guttered(size, margin, spacing) {
					return Cut{Size: image.Pt(size, size), Margin: margin, Spacing: spacing}, true
				}
			}
		}
	}
	return Cut{}, false
}

// blockTops are the rows of tiles that start a block, in each layout that is all blocks.
var blockTops = map[art.Layout][]int{art.A2: {3, 6, 9}, art.A3: {2, 4, 6}, art.A4: {3, 5, 8, 10, 13}}

// blocks recognizes an RPG Maker autotile sheet by its proportions, and by tiles that are much more like their neighbors
// in the same block than like those in the next.
func blocks(p *art.Picture) (Cut, bool) {
	for layout, tops := range blockTops { // No image has the proportions of two.
		side, ok := layoutTileSide(p.Size, layout)
		if !ok || side < 16 {
			continue
		}
		mean := func(x, y int) color { return meanOf(p, image.Rect(x*side, y*side, (x+1)*side, (y+1)*side)) }
		var within, between [2]float64 // Each sums the differences across, and then those down.
		for _, y := range tops {
			for x := 2; x < layout.Size().X; x += 2 {
				here := mean(x, y-1)
				within[0], between[0] = within[0]+here.distance(mean(x+1, y-1)), between[0]+here.distance(mean(x-1, y-1))
				within[1], between[1] = within[1]+here.distance(mean(x, y-2)), between[1]+here.distance(mean(x, y))
			}
		}
		water := layout == art.A2 && animated(p, side)
		if between[0] <= 2*within[0] && !water || between[1] <= 2*within[1] {
			continue
		}
		if water {
			layout = art.A1
		}
		return Cut{Size: image.Pt(side, side), Layout: layout}, true
	}
	return Cut{}, false
}

// animated says whether a sheet's blocks come in threes of one color, with another after them, as A1's water does.
func animated(p *art.Picture, side int) bool {
	var frames, others float64
	for y := 0; y < 12; y += 3 {
		for x := 0; x < 16; x += 8 {
			block := func(i int) color {
				return meanOf(p, image.Rect((x+2*i)*side, y*side, (x+2*i+2)*side, (y+3)*side))
			}
			frames += max(block(0).distance(block(1)), block(1).distance(block(2)))
			others += block(2).distance(block(3))
		}
	}
	return 3*frames < others
}

// color is blue, green, red and alpha, premultiplied, from 0 to 255.
type color [4]float64

func colorOf(p art.Pixel) color {
	return color{float64(p & 255), float64(p >> 8 & 255), float64(p >> 16 & 255), float64(p >> 24)}
}

func (c color) distance(to color) (sum float64) {
	for i := range c {
		sum += math.Abs(c[i] - to[i])
	}
	return sum
}

func meanOf(p *art.Picture, box image.Rectangle) (mean color) {
	part := p.Part(box)
	share := 1 / float64(part.Size.X*part.Size.Y)
	for y := range part.Size.Y {
		for _, pixel := range part.Row(y) {
			for i, channel := range colorOf(pixel) {
				mean[i] += channel * share
			}
		}
	}
	return mean
}
