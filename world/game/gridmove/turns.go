package gridmove

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// TurnTaker lets its entity act only in its turn. In each round the entities that the player controls go first, and
// then all the others go together.
type TurnTaker struct {
	scene.Base

	Moves   int    `default:"1" min:"1" max:"100" step:"0.05" help:"How many steps or attacks it gets in a turn."`
	Every   int    `default:"1" min:"1" max:"100" step:"0.05" help:"It takes a turn once in this many rounds. 2 makes a slow monster."`
	Message string `help:"A message to send when its turn starts. It carries this entity."`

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

// Performer is a component whose action may last longer than a step, as a shot does. The next round waits for it.
type Performer interface{ Performing() bool }

// Allows says whether the entity may act. It can be called on nil, since an entity with no Turn Taker may always act.
func (t *TurnTaker) Allows() bool { return t == nil || t.MovesLeft > 0 }

// IsTurn says whether the entity may act now.
func (t *TurnTaker) IsTurn() bool { return t.Allows() }

// Spend uses one of the turn's moves. It does nothing if called on nil.
func (t *TurnTaker) Spend() {
	if t != nil && t.MovesLeft > 0 {
		scene.Modify(t, func() { t.MovesLeft, t.Acted = t.MovesLeft-1, true })
	}
}

// Hold keeps the turn for one more step, although the entity has done nothing.
func (t *TurnTaker) Hold() { scene.Modify(t, func() { t.Acted = true }) }

// EndTurn gives up the rest of the turn.
func (t *TurnTaker) EndTurn() { scene.Modify(t, func() { t.MovesLeft = 0 }) }

func (t *TurnTaker) isPlayer() bool {
	m := Of(t)
	return m != nil && m.PlayerControlled()
}

func (t *TurnTaker) busy() bool {
	m, performer := Of(t), scene.Get[Performer](t.Entity())
	return m != nil && m.Gliding || performer != nil && performer.Performing()
}

// TurnSystem passes the turn on, once every mover has moved.
var TurnSystem = play.System{Name: "Turns", Start: startTurns, Step: passTurn}

// startTurns begins the first round. It raises no event, since nothing listens yet.
func startTurns(g *play.Game) error {
	for _, t := range scene.All[*TurnTaker](g.Scene()) {
		if t.isPlayer() && g.IsNew(t.Entity()) {
			scene.Modify(t, func() { t.Round, t.MovesLeft = 1, t.Moves })
		}
	}
	return nil
}

// passTurn starts the next turn when no moves are left: that of the other entities after the player's, or else a new
// round.
func passTurn(g *play.Game) error {
	const paceAlone = 15 // The length of a round, in steps, if the player controls nobody.
	all := scene.All[*TurnTaker](g.Scene())
	round := 0
	var anyPlayer, movesLeft, busy bool
	for _, t := range all {
		player, working := t.isPlayer(), t.busy()
		if t.MovesLeft > 0 && !player {
			scene.Touch(t)
			if !t.Acted && !working { // The entity had its chance and did nothing.
				t.MovesLeft = 0
			}
			t.Acted = working
		}
		round = max(round, t.Round)
		anyPlayer = anyPlayer || player
		movesLeft = movesLeft || t.MovesLeft > 0
		busy = busy || working
	}
	othersToGo := slices.ContainsFunc(all, func(t *TurnTaker) bool { return t.Round < round && !t.isPlayer() })
	if movesLeft || !othersToGo && (busy || !anyPlayer && g.Scene().Clock%paceAlone != 0) {
		return nil
	}
	if !othersToGo {
		round++
	}
	for _, t := range all {
		if t.Round < round && t.isPlayer() == (anyPlayer && !othersToGo) {
			if err := t.begin(round); err != nil {
				return err
			}
		}
	}
	return nil
}

// begin starts the entity's turn in a round, unless Every makes it skip that round.
func (t *TurnTaker) begin(round int) error {
	scene.Touch(t)
	t.Round, t.Acted = round, false
	if (round-1)%t.Every != 0 {
		return nil
	}
	t.MovesLeft = t.Moves
	return scene.Announce(t, "TurnStarted", field.NumberOf(round), &t.Message)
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
