package screen_test

import (
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/screen"
	"tilewright/world/logic"
)

// ask asks as a component does, before each of some steps, and returns the last answer.
func (b board) ask(line screen.Line, steps int, actions ...string) (choice int, done bool) {
	b.T.Helper()
	b.Run(0)
	for ; ; steps-- {
		var err error
		choice, done, err = screen.Ask(wt.On[*logic.Counter](b.Editor, "Yeses"), line)
		wt.OK(b.T, err)
		if done || steps == 0 {
			return choice, done
		}
		b.Run(1, actions...)
	}
}

func TestOnePressShowsTheRestOfALineAndTheNextGoesOn(t *testing.T) {
	b, line := newBoard(t), screen.Line{Speaker: "Elder", Text: strings.Repeat("Wórds ", 30)}
	start := b.heroAt()
	for i, c := range []struct {
		action string
		done   bool
	}{{"Right", false}, {"Use", false}, {"Right", false}, {"Use", true}} {
		if _, done := b.ask(line, 3, c.action); done != c.done {
			t.Fatalf("press %d: done is %v", i, done)
		}
	}
	wt.Equal(t, b.heroAt(), start)
	b.Run(2)
	wt.Equal(t, len(b.quads("Dialogue Box")), 0)
}

func TestAChoiceIsMadeWithTheKeysOrTheMouse(t *testing.T) {
	line := screen.Line{Text: "Well?", Choices: []string{"Yes", "No", "Later"}}
	b := newBoard(t)
	b.ask(line, 30)
	b.ask(line, 2, "Up")
	choice, _ := b.ask(line, 2, "Jump")
	wt.Equal(t, choice, 2)

	b.ask(line, 30)
	if _, done := b.ask(line, 2, "Select"); done {
		t.Fatal("a click beside the choices chose one")
	}
	for _, quad := range b.quads("Dialogue Box") {
		if quad.Part == 2 {
			b.pointAt(quad.Box)
		}
	}
	b.ask(line, 1)
	choice, done := b.ask(line, 2, "Select")
	if !done || choice != 1 {
		t.Errorf("a click on No gave %d, %v", choice, done)
	}
}

func TestTheDialogueBoxGrowsToHoldItsText(t *testing.T) {
	b := newBoard(t)
	b.ask(screen.Line{Text: "Short."}, 1)
	short := b.box("Dialogue Box")
	b.ask(screen.Line{Text: strings.Repeat("A long speech. ", 30)}, 1)
	long := b.box("Dialogue Box")
	if long.Dy() <= short.Dy() || long.Dx() != short.Dx() || long.Max != short.Max {
		t.Errorf("a short text has the box %v, and a long one %v", short, long)
	}
}
