package mapobject

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	glyphs "golang.org/x/image/math/fixed"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
)

// lettering is a text in a box.
type lettering struct {
	text                                     string
	box                                      fixed.Vec
	color                                    field.Color
	fontSize                                 int
	wrap, bold, italic, underline, strikeout bool
	across                                   Across
	down                                     Down
}

// draw gives nil if there is nothing to see. The picture is finer than the art, so that small letters can be read.
func (l lettering) draw() *art.Picture {
	width, height := l.box.Floats()
	density := min(4, mostPixels/max(width, height, 1), 512/float64(max(l.fontSize, 1)))
	picture := image.NewRGBA(image.Rect(0, 0, int(width*density), int(height*density)))
	if picture.Rect.Empty() || strings.TrimSpace(l.text) == "" {
		return nil
	}
	file := map[[2]bool][]byte{{false, false}: goregular.TTF, {true, false}: gobold.TTF, {false, true}: goitalic.TTF, {true, true}: gobolditalic.TTF}
	typeface, _ := opentype.Parse(file[[2]bool{l.bold, l.italic}])                                             // It is built in.
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(l.fontSize) * density, DPI: 72}) // It cannot fail.
	pen, metrics, room := font.Drawer{Dst: picture, Src: image.NewUniform(color.NRGBA(l.color)), Face: face}, face.Metrics(), glyphs.I(picture.Rect.Dx())
	lines := l.lines(face, room)
	y := metrics.Ascent + (glyphs.I(picture.Rect.Dy())-metrics.Height*glyphs.Int26_6(len(lines)))*glyphs.Int26_6(l.down)/2
	for _, line := range lines {
		const justify = 3 // It is drawn as Left.
		left := (room - pen.MeasureString(line)) * glyphs.Int26_6(l.across%justify) / 2
		pen.Dot = glyphs.Point26_6{X: left, Y: y}
		pen.DrawString(line)
		rule := func(wanted bool, at glyphs.Int26_6) {
			if wanted {
				draw.Draw(picture, image.Rect(left.Round(), at.Round(), pen.Dot.X.Round(), at.Round()+(metrics.Height/16).Ceil()), pen.Src, image.Point{}, draw.Src)
			}
		}
		rule(l.underline, y+metrics.Descent/3)
		rule(l.strikeout, y-metrics.Ascent/3)
		y += metrics.Height
	}
	return art.FromImage(picture)
}

func (l lettering) lines(face font.Face, room glyphs.Int26_6) (lines []string) {
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(l.text, "\t", "    "), "\n") {
		line := ""
		for word := range strings.SplitAfterSeq(paragraph, " ") {
			if l.wrap && line != "" && font.MeasureString(face, strings.TrimRight(line+word, " ")) > room {
				lines, line = append(lines, strings.TrimRight(line, " ")), ""
			}
			line += word
		}
		lines = append(lines, line)
	}
	return lines
}
