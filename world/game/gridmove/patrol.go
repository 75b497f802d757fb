package gridmove

import (
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Points are a patrol's stops, in columns right and rows up.
type Points []image.Point

// Kind implements field.Custom.
func (*Points) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (p *Points) Encode(field.Context) field.Value {
	rows := make([]string, len(*p))
	for i, point := range *p {
		rows[i] = fmt.Sprint(point.X, point.Y)
	}
	return field.TextsOf(rows)
}

// Decode implements field.Custom. It takes rows of text, or a list of pairs.
func (p *Points) Decode(v field.Value, c field.Context) error {
	var pairs mapobject.Points
	err := pairs.Decode(v, c)
	for _, pair := range pairs {
		if pair.X%fixed.One != 0 || pair.Y%fixed.One != 0 {
			return v.Errorf("%v %v is not a whole number of columns and of rows, such as 0 2", pair.X, pair.Y)
		}
		*p = append(*p, pair.Floor())
	}
	return err
}

// PatrolMode is what a patrol does after its last point.
type PatrolMode uint8

// The modes.
const (
	Loop PatrolMode = iota
	BackAndForth
	Once
)

// Options implements field.Chooser.
func (PatrolMode) Options() []string { return []string{"Loop", "BackAndForth", "Once"} }

// GridPatrol walks its mover from point to point.
type GridPatrol struct {
	scene.Base

	Points Points     `help:"The points that it walks to, one per line, in columns right and rows up from its start. For example, 0 2 is two rows up."`
	Mode   PatrolMode `help:"What it does after the last point. Loop continues to the start, Back And Forth retraces its route, and Once stops."`
	Wait   fixed.Num  `min:"0" max:"3600" step:"0.05" help:"How long it waits at each point. This is in seconds, or in turns if it has a Turn Taker."`

	Reached scene.Event `help:"Raised with the number of each point that it gets to, from 1. Its start is 0."`

	Begun    bool       `is:"unsaved,readonly,hidden" help:"Whether Home is set."`
	Home     field.Cell `is:"unsaved,readonly,hidden" help:"The cell that it started on."`
	Leg      int        `is:"unsaved,readonly,hidden" help:"How many points it has got to."`
	Underway bool       `is:"unsaved,readonly,hidden" help:"Whether its mover's walk is to the next point."`
	Resumes  int        `is:"unsaved,readonly,hidden" help:"The step, or turn, at which it goes on."`
}

// GridPatrolType describes the component, for the list of components.
var GridPatrolType = scene.Define[GridPatrol]("Movement", "Walks between points, round walls. With a Chaser, it patrols while it has nobody to chase.").Needing(Type.Name)

// PilotsMover implements Pilot.
func (*GridPatrol) PilotsMover() {}

// order lists the numbers of the points in one round of the patrol. Number 0 is the home cell.
func (p *GridPatrol) order() (numbers []int) {
	for n := range p.Points {
		numbers = append(numbers, n+1)
	}
	for n := len(p.Points) - 1; n > 0 && p.Mode == BackAndForth; n-- {
		numbers = append(numbers, n)
	}
	if p.Mode != Once && !slices.Contains(p.Points, image.Point{}) {
		numbers = append(numbers, 0)
	}
	return numbers
}

// stopCells lists the cells of the points in one round of the patrol.
func (p *GridPatrol) stopCells(m *GridMovement) (cells []image.Point) {
	home := m.cache.cell
	if p.Begun {
		home = p.Home.Point
	}
	for _, n := range p.order() {
		cells = append(cells, home)
		if n > 0 {
			cells[len(cells)-1] = home.Add(image.Pt(p.Points[n-1].X, -p.Points[n-1].Y))
		}
	}
	return cells
}

// Start implements play.Starter. It records the home cell now, before a chase can move the mover away.
func (p *GridPatrol) Start(*play.Game) error {
	if m := Of(p); m != nil && m.snapToCell() != nil {
		scene.Modify(p, func() { p.Begun, p.Home.Point = true, m.cache.cell })
	}
	return nil
}

// drive handles arrival at a point, and starts the walk to the next one. It is called while the mover is not walking.
func (p *GridPatrol) drive(m *GridMovement) error {
	now, wait := p.Scene().Clock, (p.Wait * play.StepsPerSecond).Floor()
	if taker := m.siblings().turnTaker; taker != nil {
		now, wait = taker.Round, p.Wait.Floor()
	}
	if len(p.Points) == 0 || now < p.Resumes || p.Mode == Once && p.Leg >= len(p.Points) || !p.Underway && p.Resumes != now && !m.dueToThink() {
		return nil
	}
	boards, order := currentBoards(p.Scene()), p.order()
	scene.Touch(p)
	if !p.Begun {
		p.Begun, p.Home.Point = true, m.cache.cell
	}
	if p.Underway {
		p.Underway, p.Leg, p.Resumes = false, p.Leg+1, now+wait
		boards.acceptChanges()
		if err := scene.Raise(p, "Reached", field.NumberOf(order[(p.Leg-1)%len(order)])); err != nil || wait > 0 || p.Mode == Once && p.Leg >= len(order) {
			return err
		}
	} else {
		boards.acceptChanges()
	}
	if b, stops := m.Board(), p.stopCells(m); b != nil && !m.Walking && len(stops) > 0 {
		goal, reachable := b.nearestReachable(m, stops[p.Leg%len(stops)])
		p.Underway = reachable && m.plan(b, goal)
		if !p.Underway && p.Mode != Once {
			p.Leg++ // Skip a point that walls have shut off.
		}
	}
	return nil
}

// ShiftCells implements tilemap.CellShifter.
func (p *GridPatrol) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if m := Of(p); p.Begun && m != nil && m.Tilemap() == grown.Map() {
		scene.Modify(p, func() { p.Home.Point = p.Home.Add(by) })
	}
}
