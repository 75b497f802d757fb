package sequence

import (
	"slices"
	"strings"

	"tilewright/world/game/screen"
	"tilewright/world/logic"
)

// talk plays a Say or a Choose. The dialogue box must be asked in every step, until the player has answered.
func (p *playback) talk(step *Step) (done bool, err error) {
	if !p.Begun {
		// The box tells components apart, but not the runs of one, so those take turns here.
		if !p.game.Stepping() || slices.ContainsFunc(*p.owner.Playing(), func(r Run) bool { return r.talks() }) {
			return false, nil
		}
		p.waitFor(0)
	}
	line := screen.Line{Speaker: p.expand(step.Name), Text: p.expand(step.Text), Portrait: step.File, Player: p.player(p.scene)}
	for _, option := range step.Branches {
		line.Choices = append(line.Choices, p.expand(option.Label))
	}
	choice, done, err := screen.Ask(p.owner, line)
	if done {
		p.proceed(step.branch(choice))
	}
	return done, err
}

func (r *Run) talks() bool {
	step := r.next()
	return r.Begun && step != nil && step.Kind.speaks()
}

func (k Kind) speaks() bool { return k == Say || k == Choose }

// expand puts outputs into a text: the player's own if it has them all, or else the nearest, as a Label does.
func (p *playback) expand(text string) string {
	if !strings.ContainsAny(text, `{\`) {
		return text
	}
	if player := p.find(Player); player != nil {
		if shown, err := logic.Expand(p.owner, player.ID(), text, ""); err == nil {
			return shown
		}
	}
	shown, _ := logic.Expand(p.owner, 0, text, "") // What cannot be read shows as a question mark.
	return shown
}
