package logic

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/text"
)

// Align is which part of a text is at its entity.
type Align uint8

// The alignments.
const (
	Center Align = iota
	Left
	Right
)

// Options implements field.Chooser.
func (Align) Options() []string { return []string{"Center", "Left", "Right"} }

// Text draws words in the world. It reads its outputs only when it is drawn, so it adds no work to a step.
type Text struct {
	scene.Base

	Text   string         `default:"Text" help:"The text to show. {} is replaced by the Output's value, {Name} by the output with that name, and \\n starts a new line."`
	Source field.EntityID `help:"The entity whose values it shows. If this is empty, the nearest entity that has the output is used."`
	Output string         `help:"The value to show, such as Value or Count:Coin. It replaces {} in the text, or goes at the end if there is no {}."`

	Typeface   text.Typeface `group:"Look" help:"The built-in font to use when no Font is set. Pixel is sharpest when Size equals 8 pixels of the art."`
	Font       field.Path    `group:"Look" files:".ttf .otf .ttc .fnt .png" help:"A font of your own: TrueType, OpenType, BMFont, or an image with 16 columns of characters."`
	Width      fixed.Num     `group:"Look" min:"0" max:"10000" step:"0.05" zero:"No wrapping" help:"The width in world units at which lines wrap."`
	Size       fixed.Num     `group:"Look" default:"1" min:"0.01" max:"1000" step:"0.02" help:"The height of its font in world units."`
	Color      field.Color   `group:"Look" default:"#FFFFFF" help:"The letters' color."`
	Outline    field.Color   `group:"Look" default:"#14161B" help:"The color of the outline around the letters. Make it transparent for no outline."`
	Align      Align         `group:"Look" help:"Whether the text's center, left edge or right edge is at the entity's position."`
	Resolution int           `group:"Look" default:"48" min:"8" max:"256" step:"0.2" help:"The height in pixels that the font is drawn at. Letters are sharpest when this matches their height on screen."`
	Order      int           `group:"Look" default:"1000" min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`

	// cached is a pointer so that changing the cache does not change the component, which undo and rewind copy.
	cached *text.Cache
}

// TextType describes the component, for the list of components.
var TextType = scene.Define[Text]("Logic", "Shows text in the world, which can include values such as a score. Put it inside the camera to keep it on screen.",
	field.Method("Shown", "The text that it shows now, with the values filled in."),
)

// Init implements scene.Initializer.
func (t *Text) Init() { t.cached = new(text.Cache) }

// Shown returns the text with its outputs filled in. An output that cannot be read shows as a question mark.
func (t *Text) Shown() string {
	shown, _ := t.expand() // Problems reports the error.
	return shown
}

// expand fills in the text's outputs, adding its own Output at the end if the text has no place for it.
func (t *Text) expand() (string, error) {
	rest := strings.ReplaceAll(t.Text, `\n`, "\n")
	if !strings.Contains(rest, "{}") && (t.Output != "" || t.Source != 0 && !strings.Contains(rest, "{")) {
		if rest != "" && !strings.HasSuffix(rest, " ") && !strings.HasSuffix(rest, "\n") {
			rest += " "
		}
		rest += "{}"
	}
	return Expand(t, t.Source, rest, t.Output)
}

// Expand replaces each {Name} in a text with the value of that output, as Read finds it, and {} with that of ownOutput.
// {{ becomes { and \n a new line. An output that cannot be read becomes a question mark, and the first such error is returned.
func Expand(reader scene.Component, source field.EntityID, template, ownOutput string) (string, error) {
	rest := strings.ReplaceAll(template, `\n`, "\n")
	var shown strings.Builder
	var firstErr error
	for {
		before, after, _ := strings.Cut(rest, "{")
		output, next, closed := strings.Cut(after, "}")
		switch {
		case strings.HasPrefix(after, "{"):
			shown.WriteString(before + "{")
			rest = after[1:]
			continue
		case !closed:
			return shown.String() + rest, firstErr
		}
		value, err := Read(reader, source, cmp.Or(output, ownOutput))
		firstErr = cmp.Or(firstErr, err)
		if err != nil {
			value = field.TextOf("?")
		}
		shown.WriteString(before + formatOutput(value))
		rest = next
	}
}

func formatOutput(value field.Value) string {
	switch {
	case value.Shape == field.NumberShape:
		return strconv.FormatFloat(math.Round(value.Number*100)/100+0, 'f', -1, 64) // Adding 0 turns -0 into 0.
	case value.Shape == field.ListShape:
		lines := make([]string, len(value.Items))
		for i, item := range value.Items {
			lines[i] = formatOutput(item)
		}
		return strings.Join(lines, "\n")
	case value.Bool:
		return "On"
	case value.Shape == field.BoolShape:
		return "Off"
	}
	return value.Text
}

// style returns the text's look, at a size in pixels that its font can be drawn at.
func (t *Text) style() text.Style {
	font, _ := text.FontOf(t.Scene(), t.Typeface, t.Font) // Problems reports the error.
	style := text.Style{
		Text: strings.ReplaceAll(t.Shown(), "\r", ""), Font: font, Size: font.Fit(float64(t.Resolution)), Color: t.Color, Outline: t.Outline,
		Align: [...]text.Align{Center: text.Center, Left: text.Start, Right: text.End}[t.Align],
	}
	if t.Width > 0 {
		style.Width = int(min(max(float64(t.Width)*style.Size/float64(t.Size), 1), text.MaxLabelSide))
	}
	return style
}

// Drawable implements stage.Drawer.
func (t *Text) Drawable(at fixed.Vec) stage.Drawable {
	style := t.style()
	return stage.Drawable{Picture: t.cached.Label(style), Box: t.box(style, at), Tint: field.White, Order: int16(t.Order), Unlit: true}
}

// Measure implements stage.Measurer.
func (t *Text) Measure(at fixed.Vec) (fixed.Box, bool) {
	style := t.style()
	return t.box(style, at), t.cached.Size(style) != image.Point{}
}

func (t *Text) box(style text.Style, at fixed.Vec) fixed.Box {
	pixels := t.cached.Size(style)
	size := fixed.Vec{X: t.Size * fixed.Num(pixels.X) / fixed.Num(style.Size), Y: t.Size * fixed.Num(pixels.Y) / fixed.Num(style.Size)}
	switch t.Align {
	case Left:
		at.X += size.X / 2
	case Right:
		at.X -= size.X / 2
	}
	return fixed.Centered(at, size)
}

// Problems implements scene.ProblemChecker.
func (t *Text) Problems() []scene.Problem {
	if _, err := t.expand(); err != nil {
		return scene.FieldProblems("Output", err)
	}
	font, err := text.FontOf(t.Scene(), t.Typeface, t.Font)
	if err != nil {
		return scene.FieldProblems("Font", err)
	}
	if size := t.style().LabelSize(); max(size.X, size.Y) > text.MaxLabelSide {
		return scene.FieldProblems("Text", fmt.Errorf("it is cut off at %d pixels; use shorter lines, fewer, or a lower Resolution", text.MaxLabelSide))
	}
	return scene.FieldProblems("Text", font.CheckGlyphs(t.Shown()))
}
