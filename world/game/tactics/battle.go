package tactics

import (
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Tactics runs a battle: the turns, the player's cursor and the computer's moves.
type Tactics struct {
	scene.Base

	Pause   fixed.Num `default:"0.3" min:"0" max:"10" step:"0.01" help:"Seconds between the computer's moves."`
	Message string    `help:"A message to send when the battle ends. It carries the winning team's name."`

	ReachColor  field.Color `group:"Look" default:"#5AB0FFD0" help:"The color of the cells that the selected unit can walk to."`
	RangeColor  field.Color `group:"Look" default:"#FF4A4AE0" help:"The color of the cells that the selected unit can attack."`
	CursorColor field.Color `group:"Look" default:"#FFFFFF" help:"The color of the cursor, and of the path that a unit would take."`
	ReadyColor  field.Color `group:"Look" default:"#FFD84A" help:"The color of the ring around units that can still act."`

	TurnStarted scene.Event `help:"Raised with the name of the team whose turn starts."`
	Ended       scene.Event `help:"Raised with the name of the winning team."`

	Team   string      `is:"unsaved,readonly,hidden" help:"The team whose turn it is."`
	Teams  field.Names `is:"unsaved,readonly,hidden" help:"The teams that have taken part, in turn order."`
	Round  int         `is:"unsaved,readonly,hidden" help:"The number of this round of turns, from 1."`
	Over   bool        `is:"unsaved,readonly,hidden" help:"Whether the battle has ended."`
	Winner string      `is:"unsaved,readonly,hidden" help:"The team that won."`

	Selected field.EntityID `is:"unsaved,readonly,hidden" help:"The unit that the player has picked."`
	Attacker field.EntityID `is:"unsaved,readonly,hidden" help:"The unit that is walking up to attack."`
	Victim   field.EntityID `is:"unsaved,readonly,hidden" help:"The unit that it will attack."`
	Resumes  int            `is:"unsaved,readonly,hidden" help:"The step before which the computer does not move."`

	Cursor  field.Cell `is:"unsaved,readonly,hidden" help:"The cell under the cursor."`
	Pointer fixed.Vec  `is:"unsaved,readonly,hidden" help:"Where the mouse last was."`
	Tap     field.Cell `is:"unsaved,readonly,hidden" help:"A press that has yet to move the cursor."`
	TapAt   int        `is:"unsaved,readonly,hidden" help:"The step of the last press."`

	highlighter *stage.CellHighlighter
}

// TacticsType describes the component, for the list of components.
var TacticsType = scene.Define[Tactics]("Combat", "Runs the battle of the scene's Tactics Units. Play adds one if there is none.",
	field.Method("EndTurn()", "Ends the turn of the team that is playing."),
)

// Init implements scene.Initializer.
func (t *Tactics) Init() { t.highlighter = new(stage.CellHighlighter) }

// battle gives the scene's Tactics. It adds one if the scene has none, and starts the first turn if that has not begun.
func battle(s *scene.Scene) (*Tactics, error) {
	if len(scene.All[*Tactics](s)) == 0 {
		e, err := s.Spawn(TacticsType.Name, nil)
		if err == nil {
			_, err = e.AddComponent(TacticsType.Name, field.Object())
		}
		if err != nil {
			return nil, err
		}
	}
	t := scene.All[*Tactics](s)[0]
	if t.Round == 0 {
		return t, t.nextTurn()
	}
	return t, nil
}

// Start implements play.Starter.
func (t *Tactics) Start(*play.Game) error {
	_, err := battle(t.Scene())
	return err
}

// unit is the unit on an enabled entity, or nil.
func (t *Tactics) unit(id field.EntityID) *TacticsUnit {
	if e := t.Scene().Entity(id); e != nil && e.Active() {
		return scene.Get[*TacticsUnit](e)
	}
	return nil
}

func teamMembers(units []*TacticsUnit, team string) []*TacticsUnit {
	return slices.DeleteFunc(slices.Clone(units), func(u *TacticsUnit) bool { return !combat.SameTeam(u.Team, team) })
}

// waiting lists the units that can still act in this turn.
func (t *Tactics) waiting() []*TacticsUnit {
	return slices.DeleteFunc(teamMembers(livingUnits(t.Scene()), t.Team), func(u *TacticsUnit) bool { return u.IsDone || t.Over })
}

// EndTurn ends the turn of the team that is playing.
func (t *Tactics) EndTurn() {
	for _, u := range t.waiting() {
		u.Wait()
	}
}

// Update implements play.Updater.
func (t *Tactics) Update(g *play.Game) error {
	units := livingUnits(t.Scene())
	if first, err := battle(t.Scene()); first != t || err != nil || t.Over || t.Round == 0 {
		return err
	}
	if len(units) > 0 {
		t.moveCursor(t.activeInput(g), units[0].mover())
	}
	if slices.ContainsFunc(units, func(u *TacticsUnit) bool { return u.mover().IsMoving() }) {
		t.startPause()
		return nil
	}
	if t.Attacker != 0 {
		attacker, victim := t.unit(t.Attacker), t.unit(t.Victim)
		scene.Modify(t, func() { t.Attacker, t.Victim = 0, 0 })
		if attacker == nil {
			return nil
		}
		return attacker.landAttack(victim)
	}
	if len(units) == 0 || len(t.Teams) > 1 && len(teamMembers(units, units[0].Team)) == len(units) {
		return t.finish(units)
	}
	for _, u := range t.waiting() {
		if u.HasMoved && !slices.ContainsFunc(u.enemies(), func(enemy *TacticsUnit) bool { return u.attackPosition(u.reachableCells(0), enemy) >= 0 }) {
			u.Wait()
		}
	}
	if picked := t.unit(t.Selected); picked != nil && picked.IsDone {
		scene.Modify(t, func() { t.Selected = 0 })
	}
	waiting := t.waiting()
	computer := slices.IndexFunc(waiting, func(u *TacticsUnit) bool { return !u.Controllable })
	switch {
	case len(waiting) > 0 && computer < 0:
		in := t.activeInput(g)
		return t.followOrders(in, slices.DeleteFunc(waiting, func(u *TacticsUnit) bool { return !in.MayControl(u.Entity()) }))
	case t.Scene().Clock < t.Resumes:
		return nil
	case computer >= 0:
		return waiting[computer].playTurn()
	}
	return t.nextTurn()
}

// startPause makes the computer wait before its next move.
func (t *Tactics) startPause() {
	scene.Modify(t, func() { t.Resumes = t.Scene().Clock + (t.Pause * play.StepsPerSecond).Floor() })
}

// nextTurn passes the turn to the next team that has units left.
func (t *Tactics) nextTurn() error {
	units, teams := livingUnits(t.Scene()), slices.Clip(t.Teams)
	if len(units) == 0 {
		return nil
	}
	for _, u := range units {
		if name := strings.TrimSpace(u.Team); !teams.Has(name) {
			teams = append(teams, name)
		}
		if u.HasMoved || u.IsDone {
			scene.Modify(u, func() { u.HasMoved, u.IsDone = false, false })
		}
	}
	at, round := slices.Index(teams, t.Team), t.Round
	if round == 0 {
		at = -1
	}
	var team []*TacticsUnit
	for len(team) == 0 {
		at = (at + 1) % len(teams)
		if at == 0 {
			round++
		}
		team = teamMembers(units, teams[at])
	}
	scene.Modify(t, func() {
		t.Teams, t.Team, t.Round, t.Selected = teams, teams[at], round, 0
		if round == 1 && team[0].Controllable {
			t.Cursor.Point = team[0].Cell()
		}
	})
	t.startPause()
	return scene.Raise(t, "TurnStarted", field.TextOf(t.Team))
}

// finish ends the battle. The team of the units that are left wins.
func (t *Tactics) finish(left []*TacticsUnit) error {
	scene.Modify(t, func() {
		t.Over, t.Selected = true, 0
		if len(left) > 0 {
			t.Winner = strings.TrimSpace(left[0].Team)
		}
	})
	if err := scene.Raise(t, "Ended", field.TextOf(t.Winner)); err != nil {
		return err
	}
	return t.Scene().Send(t.Message, field.TextOf(t.Winner))
}

// OutputNames implements logic.Outputter.
func (*Tactics) OutputNames() []string {
	return []string{"Status", "Turn", "Round", "Winner", "Units", "Unit"}
}

// ReadOutput implements logic.Outputter.
func (t *Tactics) ReadOutput(name, argument string) (field.Value, error) {
	units, team := livingUnits(t.Scene()), t.Team
	if t.Round == 0 && len(units) > 0 {
		team = units[0].Team
	}
	switch {
	case name == "Turn":
		return field.TextOf(team), nil
	case name == "Round":
		return field.NumberOf(max(t.Round, 1)), nil
	case name == "Winner":
		return field.TextOf(t.Winner), nil
	case name == "Units" && argument != "":
		return field.NumberOf(len(teamMembers(units, argument))), nil
	case name == "Units":
		return field.NumberOf(len(units)), nil
	case name == "Unit":
		return field.TextOf(t.describe(units)), nil
	case !t.Over:
		return field.TextOf(team + "'s turn"), nil
	case t.Winner == "":
		return field.TextOf("Nobody wins"), nil
	}
	return field.TextOf(t.Winner + " wins"), nil
}
