package screen

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Line is something to say in the dialogue box, and any choices that follow it.
type Line struct {
	Speaker, Text string
	// Portrait is an image to show beside the words, or "".
	Portrait field.Path
	Choices  []string
	// Player is the one who answers, and whose keys are kept from the game meanwhile. With 0 it is everyone.
	Player int
}

// DialogueBox shows what is said. A scene uses its first, and gets one with the default look if it needs one.
type DialogueBox struct {
	scene.Base

	Place  Anchor `default:"Bottom" help:"Where the box appears on the screen. The entity's position shifts it from there, in pixels."`
	Width  int    `default:"360" min:"32" max:"4096" step:"0.5" help:"Its width in pixels, on a screen that is wide enough."`
	Height int    `default:"52" min:"0" max:"4096" step:"0.5" help:"Its minimum height in pixels. It grows to fit a long text."`
	Speed  int    `default:"45" min:"0" max:"6000" step:"0.2" zero:"At once" help:"How many letters appear per second."`
	Pauses bool   `help:"Pauses the game while it shows, so that nothing hurts a player who is reading."`
	Lettering
	Accent field.Color `group:"Letters" default:"#F2C14E" help:"The color of the speaker's name, the highlighted answer and the arrow."`

	TypeSound  field.Path `group:"Sounds" files:"sounds" help:"Played every few letters as they appear."`
	MoveSound  field.Path `group:"Sounds" files:"sounds" help:"The sound to play when the player moves to another answer."`
	PressSound field.Path `group:"Sounds" files:"sounds" help:"The sound to play when the player continues."`

	Showing  bool       `is:"unsaved,readonly,hidden" help:"Whether it is on the screen."`
	Speaker  string     `is:"unsaved,readonly,hidden" help:"Who is speaking."`
	Text     string     `is:"unsaved,readonly,hidden" help:"All that is being said, typed out yet or not."`
	Portrait field.Path `is:"unsaved,readonly,hidden" files:"images" help:"The speaker's picture."`
	Choices  field.Rows `is:"unsaved,readonly,hidden" help:"The choices on offer."`
	Choice   int        `is:"unsaved,readonly,hidden" help:"The choice that is chosen, from 0."`
	Player   int        `is:"unsaved,readonly,hidden" help:"The player who answers, or 0 for any."`
	Typed    int        `is:"unsaved,readonly,hidden" help:"How much has been typed out, in sixtieths of a letter."`
	Answered bool       `is:"unsaved,readonly,hidden" help:"Whether the player has gone on."`
	Stack    int        `is:"unsaved,readonly,hidden" help:"Its place among the screens."`

	Asker     field.EntityID `is:"unsaved,readonly,hidden" help:"The entity that is waiting for the answer."`
	AskerType string         `is:"unsaved,readonly,hidden" help:"The component of that entity that asked."`
	Unasked   int            `is:"unsaved,readonly,hidden" help:"The steps since it last asked."`

	// drawn is a pointer so that changing it does not change the component, which undo and rewind copy.
	drawn *dialogueWords
}

// DialogueBoxType describes the component, for the list of components.
var DialogueBoxType = scene.Define[DialogueBox](category, "Sets the look, speed and sounds of the dialogue box that Sequences use.").Needing("Layout", "Panel")

// Init implements scene.Initializer.
func (d *DialogueBox) Init() { d.drawn = new(dialogueWords) }

// Ask shows a line in the dialogue box. A component calls it in every step until done is true: the player has then read
// the line and gone on, and choice is the index of what they chose. While the box is another component's, the call waits
// its turn. The box closes by itself once nothing asks.
func Ask(asker scene.Component, line Line) (choice int, done bool, err error) {
	d, err := dialogueBoxOf(asker.Entity().Scene())
	if err != nil {
		return 0, false, err
	}
	isOurs := d.Asker == asker.Entity().ID() && d.AskerType == asker.Type().Name
	if d.Asker != 0 && !isOurs {
		return 0, false, nil
	}
	scene.Touch(d)
	d.Unasked = 0
	if isOurs && d.Answered {
		d.Asker, d.AskerType = 0, ""
		return d.Choice, true, d.pause(false)
	}
	if !isOurs {
		d.Asker, d.AskerType = asker.Entity().ID(), asker.Type().Name
		d.Showing, d.Answered, d.Typed, d.Choice = true, false, 0, 0
		d.Stack = 0 // Its own old place must not count in nextStack.
		d.Stack = nextStack(d.Scene())
	}
	d.Speaker, d.Text, d.Portrait, d.Player = line.Speaker, line.Text, line.Portrait, line.Player
	if !slices.Equal(d.Choices, line.Choices) {
		d.Choices, d.Choice = slices.Clone(line.Choices), 0
	}
	return 0, false, d.pause(d.Pauses)
}

func (d *DialogueBox) pause(on bool) error {
	if on {
		return play.Of(d.Scene()).PausePlay(d)
	}
	return play.Of(d.Scene()).ResumePlay(d)
}

// PausesFor reports whether the dialogue box has paused the game for a component's line. That component must go on asking.
func PausesFor(asker scene.Component) bool {
	all := scene.All[*DialogueBox](asker.Entity().Scene())
	return len(all) > 0 && all[0].Pauses && all[0].Asker == asker.Entity().ID() && all[0].AskerType == asker.Type().Name
}

// CheckWords returns an error if the scene's dialogue box has no glyph for one of a text's characters.
func CheckWords(s *scene.Scene, words string) error {
	d := DialogueBoxType.Blank().(*DialogueBox)
	if all := scene.All[*DialogueBox](s); len(all) > 0 {
		d = all[0]
	}
	if d.Font == "" && !strings.ContainsFunc(words, func(character rune) bool { return character >= utf8.RuneSelf }) {
		return nil // The built-in fonts have all of ASCII, and the Inspector asks about every line in every frame.
	}
	return d.style(s, words).Font.CheckGlyphs(words)
}

// dialogueBoxOf returns the scene's dialogue box, which it makes if there is none.
func dialogueBoxOf(s *scene.Scene) (*DialogueBox, error) {
	if all := scene.All[*DialogueBox](s); len(all) > 0 {
		return all[0], nil
	}
	e, err := s.Spawn("Dialogue Box", nil)
	if err != nil {
		return nil, err
	}
	e.Attach(LayoutType)
	e.Attach(PanelType)
	return e.Attach(DialogueBoxType).(*DialogueBox), nil
}

// TakesKeys implements play.KeyTaker. If the player who should answer has left, anyone may.
func (d *DialogueBox) TakesKeys(player int) bool {
	forOne := d.Player >= 1 && d.Player <= play.MaxPlayers
	return d.Showing && (!forOne || d.Player == player || !play.Of(d.Scene()).InputFrom(d.Player).Present())
}

// Stacking implements stage.ScreenDrawer.
func (d *DialogueBox) Stacking() int { return d.Stack }

// untyped is how many of the text's letters have yet to appear.
func (d *DialogueBox) untyped() int {
	if d.Speed == 0 {
		return 0
	}
	return max(utf8.RuneCountInString(d.Text)-d.Typed/play.StepsPerSecond, 0)
}

// advance types on for a step, or closes the box if nothing asks any more. While the asker is paused, so is the box.
func (d *DialogueBox) advance(g *play.Game) error {
	if !d.Showing {
		return nil
	}
	if e := d.Scene().Entity(d.Asker); e != nil && e.Active() && !d.Pauses {
		if asker, _ := e.GetComponent(d.AskerType); asker != nil && !g.Runs(asker) { // An unknown type is no component.
			return nil
		}
	}
	scene.Touch(d)
	d.Unasked++
	if d.Unasked > 1 { // One step's grace keeps the box from blinking between two lines.
		d.Showing, d.Asker, d.AskerType, d.Stack = false, 0, "", 0
		return d.pause(false)
	}
	if d.untyped() == 0 {
		return nil
	}
	const soundEvery = 4 // Steps.
	next := []rune(d.Text)[max(d.Typed, 0)/play.StepsPerSecond]
	if d.Typed/d.Speed%soundEvery == 0 && !unicode.IsSpace(next) {
		sound.Play(g, d.TypeSound)
	}
	d.Typed += d.Speed
	return nil
}

// obey gives the box a player's input. A press shows the rest of the text or, once it is all there, goes on.
func (d *DialogueBox) obey(g *play.Game, in *play.Input) {
	if d.Answered {
		return
	}
	clicked := in.ScreenWentDown("Select")
	if d.untyped() > 0 {
		if clicked || confirmed(in) {
			scene.Modify(d, func() { d.Typed = len(d.Text) * play.StepsPerSecond })
		}
		return
	}
	if count := len(d.Choices); count > 0 {
		over := in.Over()
		onChoice := over.Entity == d.Entity().ID() && over.Part >= 1 && over.Part <= count
		clicked = clicked && onChoice
		across, down := wayPressed(in)
		choice := wrap(d.Choice+across+down, count)
		if clicked || onChoice && in.MovedOver() {
			choice = over.Part - 1
		}
		if choice != d.Choice {
			scene.Modify(d, func() { d.Choice = choice })
			sound.Play(g, d.MoveSound)
		}
	}
	if clicked || confirmed(in) {
		scene.Modify(d, func() { d.Answered = true })
		sound.Play(g, d.PressSound)
	}
}

// Problems implements scene.ProblemChecker.
func (d *DialogueBox) Problems() []scene.Problem {
	return slices.Concat(
		d.problems(d.Scene()),
		scene.FieldProblems("TypeSound", sound.CheckFile(d.Scene(), d.TypeSound)),
		scene.FieldProblems("MoveSound", sound.CheckFile(d.Scene(), d.MoveSound)),
		scene.FieldProblems("PressSound", sound.CheckFile(d.Scene(), d.PressSound)),
	)
}
