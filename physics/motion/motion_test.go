package motion_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/motion"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
)

// cells is a tiles.Layer that is never edited.
type cells map[image.Point]tiles.ShapeID

func (cells) Version() uint64                                      { return 0 }
func (cells) ChangedSince(uint64, image.Rectangle) image.Rectangle { return image.Rectangle{} }
func (cells) Joins(image.Point, image.Point) bool                  { return false }

func (c cells) ReadShapes(start image.Point, into []tiles.ShapeID) {
	for i := range into {
		into[i] = c[start.Add(image.Pt(i, 0))]
	}
}

// object is what the test host knows of a body or of the walls. It implements motion.Owner.
type object struct {
	motion.Body
	name  string
	shape motion.Shape
	at    fixed.Vec
	// ground is what the object stood on at the end of its last step, and groundAt is where that was.
	ground   *object
	groundAt fixed.Vec
}

func (o *object) Related(other motion.Owner) bool { return other == o }
func (*object) Aloft() bool                       { return false }
func (o *object) Velocity() fixed.Vec             { return o.Body.Velocity }

// host is the least that a motion.Host can be.
type host struct {
	*motion.World
	objects []*object
}

func newHost(walls *tiles.Grid, objects ...*object) *host {
	h := &host{objects: objects}
	h.World = motion.NewWorld(h)
	h.AddWalls(motion.Walls{Grid: walls, Owner: &object{name: "walls"}})
	h.Reset(len(objects))
	for i, o := range objects {
		h.Bodies[i] = o.Body
		h.Bodies[i].Owner = o
		h.Place(i, o.shape, o.at)
	}
	h.Start()
	return h
}

func (h *host) Moved(i int, by fixed.Vec) { h.objects[i].at = h.objects[i].at.Add(by) }

func (h *host) Stepped(i int, ground motion.Owner) {
	o := h.objects[i]
	o.ground, _ = ground.(*object)
	if o.ground != nil {
		o.groundAt = o.ground.at
	}
}

func (h *host) Refresh() {
	for i, o := range h.objects {
		if o.at != h.Bodies[i].Center() {
			h.Place(i, o.shape, o.at)
			h.Wake(i)
		}
	}
}

func (h *host) GroundTranslation(i int) fixed.Vec {
	return h.objects[i].ground.at.Sub(h.objects[i].groundAt)
}

func (h *host) drive(i int, velocity fixed.Vec) {
	h.Bodies[i].Velocity = velocity
	h.Wake(i)
}

// level makes square walls from a word for each row: # is solid, - is one-way, H is a ladder and / is a slope.
func level(rows string) *tiles.Grid {
	shapes, layer := tiles.NewShapeSet(grid.Square(fixed.V(1, 1))), cells{}
	ids := map[rune]tiles.ShapeID{'#': tiles.Solid, '-': tiles.OneWay, 'H': tiles.Ladder, '/': shapes.AddSlope(fixed.V(1, -1))}
	for y, row := range strings.Fields(rows) {
		for x, letter := range row {
			layer[image.Pt(x, y)] = ids[letter]
		}
	}
	return tiles.NewGrid(tiles.GridDef{Shapes: shapes, Size: image.Pt(16, 16), Layers: []tiles.Layer{layer}})
}

// box is a solid dynamic body, half a cell wide and tall.
func box(x, y float64, b motion.Body) *object {
	b.Type, b.Solid = motion.Dynamic, true
	return &object{Body: b, name: "box", shape: motion.Shape{Size: fixed.V(.5, .5)}, at: fixed.V(x, y)}
}

// platform is a solid kinematic body, three cells wide and one tall.
func platform(x, y float64, b motion.Body) *object {
	b.Type, b.Solid = motion.Kinematic, true
	return &object{Body: b, name: "platform", shape: motion.Shape{Size: fixed.V(3, 1)}, at: fixed.V(x, y)}
}

func TestWhereTheFirstBodyIsAfterTwoSeconds(t *testing.T) {
	type objects = []*object
	const gravity = 20 * fixed.One
	falling, crate := motion.Body{Gravity: gravity}, motion.Body{Pushable: true}
	going := func(x, y float64) motion.Body { return motion.Body{Velocity: fixed.V(x, y)} }
	steered := func(c motion.Control) motion.Body { return motion.Body{Gravity: gravity, Control: &c} }
	for _, c := range []struct {
		name, rows string
		objects    objects
		x, y       float64
		ground     string
	}{
		{"stopped at speed", "....#", objects{box(.5, -.5, going(6000, 0))}, 3.75, -.5, ""},
		{"sliding down a wall", ".# .# .#", objects{box(.5, -.5, going(1, -1))}, .75, -2.5, ""},
		{"bounced", "..#", objects{box(.75, -.5, motion.Body{Velocity: fixed.V(1, 0), Restitution: fixed.Half})}, 1.25, -.5, ""},
		{"landed", ". #", objects{box(.5, 1, falling)}, .5, -.75, "walls"},
		{"up through a one-way tile", ". -", objects{box(.5, -3, motion.Body{Gravity: gravity, Velocity: fixed.V(0, 12)})}, .5, -.75, "walls"},
		{"dropping through a one-way tile", "- . #", objects{box(.5, 1, steered(motion.Control{Drops: true}))}, .5, -1.75, "walls"},
		{"on top of a ladder", "H H #", objects{box(.5, 1, steered(motion.Control{Climbs: true}))}, .5, .25, "walls"},
		{"weightless", "", objects{box(.5, 1, steered(motion.Control{Weightless: true}))}, .5, 1, ""},
		{"still on a slope", "/", objects{box(.25, 1, falling)}, .25, -.25, "walls"},
		{"pushed out of a wall", "###", objects{box(1.5, -.3, falling)}, 1.5, .25, "walls"},
		{"left in a wall while it lies still", "###", objects{box(1.5, -.3, crate)}, 1.5, -.3, ""},
		{"pushing two crates to a wall", "....#", objects{box(.5, -.5, going(3, 0)), box(1.5, -.5, crate), box(2.5, -.5, crate)}, 2.75, -.5, ""},
		{"stopped by what cannot be pushed", "", objects{box(.5, -.5, going(3, 0)), box(1.5, -.5, motion.Body{})}, 1, -.5, ""},
		{"carried up and along", "", objects{box(0, .75, falling), platform(0, 0, going(1, 2))}, 2, 4.75, "platform"},
		{"carried down", "", objects{box(0, .75, falling), platform(0, 0, going(0, -1))}, 0, -1.25, "platform"},
		{"caught by a rising one-way platform", "", objects{
			box(0, 1.2, motion.Body{Gravity: fixed.One}), platform(0, 0, motion.Body{Velocity: fixed.V(0, 9), OneWay: true}),
		}, 0, 18.75, "platform"},
		{"pushed by a platform", "", objects{box(2.5, 0, crate), platform(0, 0, going(1, 0))}, 3.75, 0, ""},
	} {
		h, first := newHost(level(c.rows), c.objects...), c.objects[0]
		for range 2 * fixed.StepsPerSecond {
			h.Step()
		}
		ground := ""
		if first.ground != nil {
			ground = first.ground.name
		}
		if first.at.Sub(fixed.V(c.x, c.y)).Longest() > fixed.One/50 || ground != c.ground {
			t.Errorf("%s: it is at %v on %q, want {%v %v} on %q", c.name, first.at, ground, c.x, c.y, c.ground)
		}
	}
}

func TestASensorSeesABodyComeAndGoAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{6, 3000} {
		sensor := &object{Body: motion.Body{Sensor: true}, shape: motion.CircleShape(fixed.Half), at: fixed.V(3, 0)}
		h := newHost(level(""), sensor, box(0, 0, motion.Body{Velocity: fixed.V(speed, 0)}))
		occupied := []bool{false}
		for range 60 {
			h.Step()
			h.UpdateSensors(func(_ int, visitors []int32) bool {
				occupied = append(occupied, len(visitors) > 0)
				return len(visitors) > 0
			})
		}
		if got := slices.Compact(occupied); !slices.Equal(got, []bool{false, true, false}) {
			t.Errorf("at speed %v the sensor was occupied: %v", speed, got)
		}
	}
}

func TestWhatAQueryFinds(t *testing.T) {
	solid := box(.5, -.5, motion.Body{Layer: "Crates"})
	sensor := &object{Body: motion.Body{Sensor: true}, name: "sensor", shape: solid.shape, at: solid.at}
	h := newHost(level("#"), solid, sensor)
	for _, c := range []struct {
		query motion.Query
		want  string
	}{
		{motion.Query{}, "walls box"},
		{motion.Query{WallsOnly: true}, "walls"},
		{motion.Query{BodiesOnly: true, Sensors: true}, "box sensor"},
		{motion.Query{Except: solid}, "walls"},
		{motion.Query{Filter: tiles.Filter{Only: []string{"Crates"}}}, "box"},
	} {
		var names []string
		for _, owner := range h.Overlap(shape.Point, solid.at, c.query) {
			names = append(names, owner.(*object).name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%+v found %q, want %q", c.query, got, c.want)
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	ball := motion.Body{Velocity: fixed.V(7, 3), Restitution: fixed.One}
	h := newHost(level("##### #...# #...# #####"), box(1.5, -1.5, ball), box(3.5, -2.5, ball))
	steps := func() {
		for range 300 {
			h.Step()
			h.Blocked(h.objects[0].shape, fixed.V(2, -2), motion.Query{})
		}
	}
	if made := testing.AllocsPerRun(3, steps); made != 0 {
		t.Errorf("300 steps made %v allocations", made)
	}
}
