package text

import (
	"image"
	"strings"

	"golang.org/x/image/math/fixed"

	"tilewright/world/art"
	"tilewright/world/field"
)

// Align places text along one direction.
type Align uint8

// The alignments. Start is the left or the top. Natural is the side on which a paragraph is begun: the right in Arabic
// and Hebrew, and otherwise the left. Justify is Natural, but widens the spaces of each wrapped line in a box to fill it.
const (
	Start Align = iota
	Center
	End
	Natural
	Justify
)

// offset returns how much of the spare room comes before the text.
func (a Align) offset(spare fixed.Int26_6, rightToLeft bool) fixed.Int26_6 {
	switch {
	case a == Center:
		return spare / 2
	case a == End, (a == Natural || a == Justify) && rightToLeft:
		return spare
	}
	return 0
}

// MaxLabelSide is the most pixels across or down a label. The rest of a larger label is cut off.
const MaxLabelSide = 4096

// Style is a text and its look. It can be compared, so that callers can cache pictures by it.
type Style struct {
	Text string
	// Font is the built-in smooth one if it is nil.
	Font *Font
	// Size is the height of the font in pixels. A pixel font is drawn at the nearest size that Font.Fit allows.
	Size                 float64
	Color                field.Color
	Align                Align
	Underline, Strikeout bool
	// Hidden is how many runes at the end of the text are not drawn. They keep their room, so the rest does not move as
	// a dialogue types itself out.
	Hidden int

	// Outline is the color of a line around the letters of a label.
	Outline field.Color
	// Width, if it is not 0, is the width of a label in pixels. Lines wrap to fit it.
	Width int
	// Wrap and VerticalAlign apply to text in a box.
	Wrap          bool
	VerticalAlign Align
}

// LabelSize returns the size in pixels of the whole label, before any of it is cut off.
func (s Style) LabelSize() image.Point {
	facesLock.Lock()
	defer facesLock.Unlock()
	_, size := s.labelLines()
	return size
}

// Lines returns the text of each line of the label.
func (s Style) Lines() (texts []string) {
	facesLock.Lock()
	defer facesLock.Unlock()
	lines, _ := s.labelLines()
	for _, line := range lines {
		texts = append(texts, string(line.text))
	}
	return texts
}

// Margin is the room in pixels on each side of a label, which its outline fills. It is left free even with no outline, so
// that adding one moves nothing.
func (s Style) Margin() int {
	if pixels, ok := s.font().face.(*bitmapFace); ok {
		return pixels.scale(s.Size)
	}
	return max(int(s.Size)/16, 1)
}

// Baseline is how many pixels of a label are above the line on which its first letters stand.
func (s Style) Baseline() int {
	facesLock.Lock()
	defer facesLock.Unlock()
	lines, _ := s.labelLines()
	return s.Margin() + lines[0].ascent.Ceil()
}

func (s Style) labelLines() (lines []line, size image.Point) {
	margins, limit := 2*s.Margin(), noLimit
	if s.Width > 0 {
		limit = fixed.I(min(max(s.Width-margins, 1), MaxLabelSide))
	}
	lines = s.layOut(limit)
	for _, line := range lines {
		size.X = max(size.X, line.width.Ceil())
		size.Y += line.height.Ceil()
	}
	return lines, image.Pt(max(size.X+margins, s.Width), size.Y+margins)
}

// Label draws the text in a picture that just holds it, with each line on whole pixels. It returns nil for a blank text.
func (s Style) Label() *art.Picture {
	if strings.TrimSpace(s.Text) == "" {
		return nil
	}
	facesLock.Lock()
	defer facesLock.Unlock()
	lines, size := s.labelLines()
	letters := image.NewRGBA(image.Rect(0, 0, min(size.X, MaxLabelSide), min(size.Y, MaxLabelSide)))
	margin := s.Margin()
	top := margin
	for _, line := range lines {
		if top >= MaxLabelSide {
			break
		}
		indent := s.Align.offset(fixed.I(letters.Rect.Dx()-2*margin)-line.width, line.rightToLeft).Round()
		if s.font().IsPixel() {
			indent -= indent % margin // The pixels of every line lie on one grid.
		}
		s.drawLine(letters, line, fixed.P(margin+indent, top+line.ascent.Ceil()))
		top += line.height.Ceil()
	}
	var outline *image.Alpha
	if s.Outline.A > 0 {
		outline = dilate(alphaOf(letters), margin, s.font().IsPixel())
	}
	return s.paint(letters, outline)
}

// InBox draws the text in a picture of the given size, as Tiled draws a text object. It returns nil if nothing would show.
func (s Style) InBox(size image.Point) *art.Picture {
	letters := image.NewRGBA(image.Rectangle{Max: size})
	if letters.Rect.Empty() || strings.TrimSpace(s.Text) == "" {
		return nil
	}
	facesLock.Lock()
	defer facesLock.Unlock()
	limit := noLimit
	if s.Wrap {
		limit = fixed.I(size.X)
	}
	lines, spare := s.layOut(limit), fixed.I(size.Y)
	for _, line := range lines {
		spare -= line.height
	}
	top := s.VerticalAlign.offset(spare, false)
	for _, line := range lines {
		if s.Align == Justify {
			line.widenTo(fixed.I(size.X))
		}
		s.drawLine(letters, line, fixed.Point26_6{X: s.Align.offset(fixed.I(size.X)-line.width, line.rightToLeft), Y: top + line.ascent})
		top += line.height
	}
	return s.paint(letters, nil)
}

func (s Style) font() *Font {
	if s.Font == nil {
		return builtIn[Smooth]()
	}
	return s.Font
}

// Cache keeps the last label that was measured or drawn through it.
type Cache struct {
	style   Style
	size    image.Point
	picture *art.Picture
}

// Size returns the size of Label's picture without drawing it. That of a blank text is zero.
func (c *Cache) Size(style Style) image.Point {
	if style != c.style {
		*c = Cache{style: style}
		if strings.TrimSpace(style.Text) != "" {
			whole := style.LabelSize()
			c.size = image.Pt(min(whole.X, MaxLabelSide), min(whole.Y, MaxLabelSide))
		}
	}
	return c.size
}

// Label is Style.Label, drawn again only when the style has changed.
func (c *Cache) Label(style Style) *art.Picture {
	c.Size(style) // This drops the picture if the style has changed.
	if c.picture == nil {
		c.picture = style.Label()
	}
	return c.picture
}
