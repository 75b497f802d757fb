package gridmove

import (
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// TurnTaker lets its entity act only in its turn. In each round those that the keys steer go
// first, and then all the others together.
type TurnTaker struct {
	scene.Base

	Moves   int    `default:"1" min:"1" max:"100" step:"0.05" help:"How many steps or attacks it gets in a turn."`
	Every   int    `default:"1" min:"1" max:"100" step:"0.05" help:"It takes a turn once in this many rounds. 2 makes a slow monster."`
	Message string `help:"Sent, with its entity, when its turn starts."`

	TurnStarted scene.Event `help:"Raised with the round's number when its turn starts."`

	Round     int  `is:"unsaved,readonly,hidden" help:"The last round that came to it, from 1."`
	MovesLeft int  `is:"unsaved,readonly,hidden" help:"What is left of its turn."`
	Acted     bool `is:"unsaved,readonly,hidden" help:"Whether it was busy in the last step, and so has yet to choose its next move."`
}

// TurnTakerType describes the component, for the list of components.
var TurnTakerType = scene.Define[TurnTaker]("Movement", "Makes a game turn-based: the player moves, and then all other turn takers do.",
	field.Method("IsTurn", "Whether it may act now."),
	field.Method("EndTurn()", "Gives up the rest of its turn."),
)

// Performer is a component whose act may outlast a step, as a shot does. The next round waits for it.
type Performer interface{ Performing() bool }

// Allows says whether its entity may act. With no Turn Taker it always may.
func (t *TurnTaker) Allows() bool { return t == nil || t.MovesLeft > 0 }

// IsTurn says whether it may act now.
func (t *TurnTaker) IsTurn() bool { return t.Allows() }

// Spend uses one of the turn's moves, if there is a Turn Taker.
func (t *TurnTaker) Spend() {
	if t != nil && t.MovesLeft > 0 {
		scene.Modify(t, func() { t.MovesLeft, t.Acted = t.MovesLeft-1, true })
	}
}

// Hold keeps a turn that would be passed, for one more step.
func (t *TurnTaker) Hold() { scene.Modify(t, func() { t.Acted = true }) }

// EndTurn gives up the rest of its turn.
func (t *TurnTaker) EndTurn() { scene.Modify(t, func() { t.MovesLeft = 0 }) }

func (t *TurnTaker) isPlayer() bool {
	m := Of(t)
	return m != nil && m.playerControlled()
}

func (t *TurnTaker) busy() bool {
	m, performer := Of(t), scene.Get[Performer](t.Entity())
	return m != nil && m.Gliding || performer != nil && performer.Performing()
}

// TurnSystem hands the turn on, once every mover has moved.
var TurnSystem = play.System{Name: "Turns", Start: startTurns, Step: passTurn}

// startTurns begins the first round. Nothing listens yet, so the first round is announced by no event.
func startTurns(g *play.Game) error {
	for _, t := range scene.All[*TurnTaker](g.Scene()) {
		if t.isPlayer() {
			scene.Modify(t, func() { t.Round, t.MovesLeft = 1, t.Moves })
		}
	}
	return nil
}

func passTurn(g *play.Game) error {
	const paceAlone = 15 // steps to a round with no player
	all := scene.All[*TurnTaker](g.Scene())
	round, players, open, busy, behind := 0, false, false, false, false
	for _, t := range all {
		player, working := t.isPlayer(), t.busy()
		if t.MovesLeft > 0 && !player {
			scene.Touch(t)
			if !t.Acted && !working { // It had its chance, and did nothing.
				t.MovesLeft = 0
			}
			t.Acted = working
		}
		round, players, open, busy = max(round, t.Round), players || player, open || t.MovesLeft > 0, busy || working
	}
	for _, t := range all {
		behind = behind || t.Round < round && !t.isPlayer()
	}
	if open || !behind && (busy || !players && g.Scene().Clock%paceAlone != 0) {
		return nil
	}
	if !behind {
		round++
	}
	for _, t := range all {
		if t.Round < round && t.isPlayer() == (players && !behind) {
			if err := t.begin(round); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *TurnTaker) begin(round int) error {
	scene.Touch(t)
	t.Round, t.Acted = round, false
	if (round-1)%t.Every != 0 {
		return nil
	}
	t.MovesLeft = t.Moves
	if err := scene.Raise(t, "TurnStarted", field.NumberOf(round)); err != nil {
		return err
	}
	return t.Scene().Send(t.Message, t.Entity().AsValue())
}

// OutputNames implements logic.Outputter.
func (*TurnTaker) OutputNames() []string { return []string{"Round", "MovesLeft"} }

// ReadOutput implements logic.Outputter.
func (t *TurnTaker) ReadOutput(name, _ string) (field.Value, error) {
	if name == "Round" {
		return field.NumberOf(max(t.Round, 1)), nil
	}
	return field.NumberOf(t.MovesLeft), nil
}
