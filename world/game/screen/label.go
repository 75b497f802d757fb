package screen

import (
	"image"

	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/text"
)

// Label is words on a screen.
type Label struct {
	scene.Base

	Text   string         `default:"Label" help:"The text to show. A name in braces is replaced by that value, such as {Count:Coin} or {Game:score}, and \\n starts a new line."`
	Source field.EntityID `help:"The entity whose values it shows. If this is empty, it uses a Carried entity that has the output, or else the first entity that has it."`
	Align  Anchor         `default:"Center" help:"How the text is aligned in its box. Lines that are too long wrap."`
	Lettering

	// drawn has the words in their own color, and in that of a chosen button. It is a pointer so that changing it does
	// not change the component, which undo and rewind copy.
	drawn *[2]words
}

// LabelType describes the component, for the list of components.
var LabelType = scene.Define[Label](category, "Shows text on a screen, which can include values such as a score.",
	field.Method("Shown", "The text that it shows now, with the values filled in."),
).Needing("Layout")

// Init implements scene.Initializer.
func (l *Label) Init() { l.drawn = new([2]words) }

// Shown returns the text with its outputs filled in. An output that cannot be read shows as a question mark.
func (l *Label) Shown() string {
	shown, _ := logic.Expand(l, l.Source, l.Text, "") // Problems and Hints report the error.
	return shown
}

func (l *Label) shownStyle() text.Style {
	style := l.style(l.Scene(), l.Shown())
	style.Align = [...]text.Align{text.Start, text.Center, text.End}[l.Align%3]
	return style
}

func (l *Label) naturalSize(c *stage.Canvas, width int) image.Point {
	return l.drawn[0].set(c, l.shownStyle(), width)
}

func (l *Label) draw(c *stage.Canvas, box image.Rectangle, width int, look buttonLook) {
	drawn := &l.drawn[0]
	if look.chosen != nil {
		style := drawn.key.style
		style.Color, style.Outline = look.chosen.ChosenTextColor, field.Color{}
		drawn = &l.drawn[1]
		drawn.set(c, style, width)
	}
	drawn.draw(c, l.Entity(), l.Align, box, look.fade(field.White))
}

// Problems implements scene.ProblemChecker.
func (l *Label) Problems() []scene.Problem {
	problems := append(l.problems(l.Scene()), scene.FieldProblems("Text", l.checkGlyphs(l.Scene(), l.Shown()))...)
	if _, err := logic.Expand(l, l.Source, l.Text, ""); l.Source != 0 {
		problems = append(problems, scene.FieldProblems("Text", err)...)
	}
	return problems
}

// Hints implements scene.HintProvider. With no Source, what has the output may yet be carried in from another scene.
func (l *Label) Hints() []scene.Problem {
	if _, err := logic.Expand(l, l.Source, l.Text, ""); l.Source == 0 {
		return scene.FieldProblems("Text", err)
	}
	return nil
}
