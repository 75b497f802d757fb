package screen

import (
	"image"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/text"
)

// dialogueWords has the texts that a dialogue box last drew.
type dialogueWords struct {
	speaker, text words
	choices       []words
}

// sampleLine is what the Scene view shows in a dialogue box that is selected.
var sampleLine = Line{Speaker: "Speaker", Text: "This is how the words will look. They wrap, and the box grows to hold them.", Choices: []string{"One choice", "Another"}}

// The arrows that mark the chosen choice, and that there is more to read.
var (
	rightArrow = iconOf("o..", "oo.", "ooo", "oo.", "o..")
	downArrow  = iconOf("ooooo", ".ooo.", "..o..")
)

// The pixels between the box and the screen's edge, and between its parts.
const (
	dialogueMargin = 8
	dialogueGap    = 3
)

// DrawScreen implements stage.ScreenDrawer. The box holds the portrait, and beside it the speaker, the text and the
// choices, from top to bottom. It has room for them all from the start, so that nothing moves as the text is typed.
func (d *DialogueBox) DrawScreen(c *stage.Canvas) {
	line, untyped := Line{d.Speaker, d.Text, d.Portrait, d.Choices, d.Player}, d.untyped()
	if !d.Showing {
		if !c.Editing || c.Selected != d.Entity() {
			return
		}
		line, untyped = sampleLine, 0
	}
	e, panel, drawn := d.Entity(), scene.Get[*Panel](d.Entity()), d.drawn
	var padding, portraitSize image.Point
	if panel != nil {
		padding = pixels(panel.Padding)
	}
	portrait := (&Frames{Image: line.Portrait}).picture(d.Scene(), 0)
	if portrait != nil && !portrait.Bounds().Empty() {
		const largest = 64
		portraitSize = scaledInto(portrait.Size, image.Pt(min(portrait.Size.X, largest), min(portrait.Size.Y, largest)))
	}
	room := image.Rectangle{Max: c.Size}.Inset(dialogueMargin)
	width := min(d.Width, room.Dx())
	indent := portraitSize.X + 2*dialogueGap*min(portraitSize.X, 1)
	height := d.setWords(c, line, untyped, max(width-2*padding.X-indent, 1))
	moved := pixels(e.LocalPosition())
	box := d.Place.place(image.Pt(width, max(max(height, portraitSize.Y)+2*padding.Y, d.Height)), room).Add(image.Pt(moved.X, -moved.Y))

	c.Quads = append(c.Quads, stage.ScreenQuad{Entity: e, Box: box})
	if panel != nil {
		panel.draw(c, box, buttonLook{})
	}
	inside := inset(box, padding)
	if portrait != nil {
		c.Draw(e, Left.place(portraitSize, inside), portrait, portrait.Bounds(), field.White)
	}
	inside.Min.X += indent
	for _, part := range [...]*words{&drawn.speaker, &drawn.text} {
		part.draw(c, e, TopLeft, inside, field.White)
		inside.Min.Y += part.size.Y
	}
	if untyped == 0 {
		d.drawPrompt(c, inside)
	}
}

// setWords brings the box's texts up to date, and returns the height that they take at some width.
func (d *DialogueBox) setWords(c *stage.Canvas, line Line, untyped, width int) (height int) {
	styled := func(words string, accented bool) text.Style {
		style := d.style(d.Scene(), words)
		style.Align, style.Width = text.Natural, width
		if accented {
			style.Color = d.Accent
		}
		return style
	}
	said := styled(line.Text, false)
	said.Hidden = untyped
	height = d.drawn.speaker.set(c, styled(line.Speaker, true), width).Y + d.drawn.text.set(c, said, width).Y
	if len(d.drawn.choices) != len(line.Choices) {
		d.drawn.choices = make([]words, len(line.Choices))
	}
	for i, choice := range line.Choices {
		height += d.drawn.choices[i].set(c, styled(choice, i == d.Choice), max(width-dialogueMargin, 1)).Y
	}
	return height + dialogueGap
}

// drawPrompt draws the choices in what is left of the box or, if there are none, an arrow that bobs.
func (d *DialogueBox) drawPrompt(c *stage.Canvas, inside image.Rectangle) {
	e := d.Entity()
	if len(d.drawn.choices) == 0 {
		bob := d.Scene().Steps / (play.StepsPerSecond / 2) % 2
		c.Draw(e, BottomRight.place(downArrow.Size, inside).Sub(image.Pt(0, bob)), downArrow, downArrow.Bounds(), d.Accent)
	}
	row := inside
	row.Max.Y = row.Min.Y + dialogueGap
	for i := range d.drawn.choices {
		choice := &d.drawn.choices[i]
		row.Min.Y, row.Max.Y = row.Max.Y, row.Max.Y+choice.size.Y
		c.Quads = append(c.Quads, stage.ScreenQuad{Entity: e, Box: row, Catches: true, Part: i + 1})
		if i == d.Choice {
			c.Draw(e, Left.place(rightArrow.Size, row).Add(image.Pt(1, 0)), rightArrow, rightArrow.Bounds(), d.Accent)
		}
		choice.draw(c, e, Right, row, field.White)
	}
}
