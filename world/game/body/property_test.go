package body_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var shapes = map[string]string{
	"squares":            `"SlopeUpTiles": "2", "SlopeDownTiles": "3"`,
	"odd cells":          `"TileSize": 1.000001, "CellPixels": [23, 17]`,
	"diamonds":           `"Shape": "Isometric"`,
	"odd diamonds":       `"Shape": "Isometric", "CellPixels": [37, 17]`,
	"staggered diamonds": `"Shape": "Staggered", "StaggerIndex": "Even"`,
	"hexagons":           `"Shape": "Hex"`,
	"flat hexagons":      `"Shape": "Hex", "StaggerAxis": "Columns", "HexSide": 0.4`,
}

// maze is a random map cut into rooms by unbroken walls, and the outline of every wall in it.
type maze struct {
	*editor.Editor
	m     *tilemap.Tilemap
	walls []polygon
	r     *rand.Rand
}

const mazeSide, roomSide = 37, 12

func newMaze(t *testing.T, fields string) *maze {
	ed := wt.Open(t, `{"name": "Level", "position": [-7.3, 2.1], "components": {"Tilemap": {`+fields+`}}}`)
	z := &maze{Editor: ed, m: ed.Tilemap(), r: rand.New(rand.NewPCG(7, uint64(len(fields))))}
	for i := range mazeSide * mazeSide {
		cell, number := image.Pt(i%mazeSide, i/mazeSide), 1
		// Two cells thick, since staggered diamonds in one row touch only at their points.
		if cell.X%roomSide > 1 && cell.Y%roomSide > 1 {
			if number = z.r.IntN(24) - 20; number < 1 {
				continue
			}
		}
		wt.OK(t, z.m.SetTile(cell, number, tile.AsDrawn))
		wall := polygonOf(z.m.Geometry().Corners(), z.m.CellCenter(cell))
		if z.m.SlopeUpTiles.Has(number) || z.m.SlopeDownTiles.Has(number) {
			wall = slices.Delete(wall, number-2, number-1)
		}
		z.walls = append(z.walls, wall)
	}
	return z
}

func (z *maze) anywhere() point {
	return pointOf(z.m.PointAt(fixed.V(z.r.Float64()*(mazeSide+4)-2, z.r.Float64()*(mazeSide+4)-2)))
}

func (z *maze) anyWay(size float64) point { return cmplx.Rect(size, z.r.Float64()*2*math.Pi) }

// touches says whether any wall near a point passes a test.
func (z *maze) touches(at point, test func(polygon) bool) bool {
	return slices.ContainsFunc(z.walls, func(wall polygon) bool {
		return math.Abs(real(wall[0]-at)) < 3 && math.Abs(imag(wall[0]-at)) < 3 && test(wall)
	})
}

// inWall allows for a hundredth of a pixel.
func (z *maze) inWall(c *body.Collider) bool {
	const slack = 1e-4
	at := pointOf(c.Center())
	corners := c.Bounds().Grown(-fixed.FromFloat(slack)).Corners()
	hull := polygonOf(corners[:], fixed.Vec{})
	if slant := grid.Slant(z.m.Geometry()).Float(); slant != 0 {
		half := c.Bounds().Size().X.Float()/2 - slack
		hull = polygon{at + complex(half, 0), at + complex(0, half*slant), at - complex(half, 0), at - complex(0, half*slant)}
	} else if c.Shape == body.Circle {
		return z.touches(at, func(wall polygon) bool { return wall.distance(at) < c.Radius.Float()-slack })
	}
	return z.touches(at, hull.overlaps)
}

func (z *maze) spawn(at fixed.Vec, collider, fields string) *body.Collider {
	e := wt.Must(z.Scene.Spawn("Body", nil))
	e.SetPosition(at)
	wt.Must(e.AddComponent("Body", wt.JSON("{"+fields+"}")))
	return wt.Must(e.AddComponent("Collider", wt.JSON("{"+collider+"}"))).(*body.Collider)
}

func TestNoBodyEndsInAWallOrPassesOneAndRewindsAgree(t *testing.T) {
	for name, fields := range shapes {
		t.Run(name, func(t *testing.T) {
			z := newMaze(t, fields)
			roomOf := func(c *body.Collider) image.Point { return z.m.CellAt(c.Center()).Div(roomSide) }
			rooms := map[*body.Collider]image.Point{}
			for len(rooms) < 40 {
				size := .05 + z.r.Float64()*.9
				c := z.spawn(z.m.CellCenter(image.Pt(z.r.IntN(mazeSide), z.r.IntN(mazeSide))),
					fmt.Sprintf(`"Shape": %q, "Size": [%v, %v], "Radius": %v`, body.Box.Options()[z.r.IntN(2)], size, .05+z.r.Float64(), size/2),
					fmt.Sprintf(`"Gravity": %d, "Bounce": %v`, z.r.IntN(2)*40, z.r.IntN(4)/3))
				if z.inWall(c) {
					c.Entity().Destroy()
				} else {
					rooms[c] = roomOf(c)
				}
			}
			wt.OK(t, z.Game.Start())
			for step := range 150 {
				for _, b := range scene.All[*body.Body](z.Scene) {
					if z.r.IntN(4) == 0 {
						wt.OK(t, scene.Set(b, "Velocity", field.VecOf(vecOf(z.anyWay(math.Pow(6000, z.r.Float64()))))))
					}
				}
				wt.OK(t, z.Game.Step(1))
				for c, room := range rooms {
					if z.inWall(c) || roomOf(c) != room {
						t.Fatalf("step %d: a %v of room %v is at %v, in room %v", step, c.Shape.Options()[c.Shape], room, c.Center(), roomOf(c))
					}
				}
			}
			hash := z.Game.Hash()
			wt.OK(t, errors.Join(z.Game.Step(30), z.Game.Rewind(30)))
			wt.Equal(t, z.Game.Hash(), hash)
		})
	}
}

func TestRaysAndOverlapsAgreeWithBruteForce(t *testing.T) {
	for name, fields := range shapes {
		t.Run(name, func(t *testing.T) {
			z := newMaze(t, fields)
			physics := body.PhysicsOf(z.Scene)
			for range 1000 {
				at, move, size := pointOf(vecOf(z.anywhere())), z.anyWay(z.r.Float64()*60), complex(z.r.Float64()*2, z.r.Float64()*2)
				inside, want := z.touches(at, func(wall polygon) bool { return wall.holds(at) }), math.Inf(1)
				for _, wall := range z.walls {
					want = min(want, wall.crossed(at, at+move)*length(move))
				}
				if inside {
					want = 0
				}
				hit := wt.Must(physics.Raycast(vecOf(at), vecOf(move), fixed.FromFloat(length(move)), nil))
				if hit == nil && !math.IsInf(want, 1) || hit != nil && !(math.Abs(hit.Distance.Float()-want) < 1e-3) {
					t.Fatalf("from %v by %v: got %v, want a distance of %v", at, move, hit, want)
				}
				corners := fixed.Centered(vecOf(at), vecOf(size)).Corners()
				wt.Equal(t, []bool{
					len(wt.Must(physics.OverlapPoint(vecOf(at), nil))) > 0, !z.m.IsWalkable(vecOf(at)),
					len(wt.Must(physics.OverlapBox(vecOf(at), vecOf(size), nil))) > 0,
					len(wt.Must(physics.OverlapCircle(vecOf(at), fixed.FromFloat(real(size)/2), nil))) > 0,
				}, []bool{
					inside, inside, z.touches(at, polygonOf(corners[:], fixed.Vec{}).overlaps),
					z.touches(at, func(wall polygon) bool { return wall.distance(at) < real(size)/2 }),
				})
			}
		})
	}
}

// A body pressed against a straight wall of any cells goes along it as fast as it would in the open.
func TestNoBodyCatchesOnASeam(t *testing.T) {
	for _, name := range []string{"squares", "odd cells", "diamonds", "odd diamonds"} {
		t.Run(name, func(t *testing.T) {
			z := &maze{Editor: wt.Open(t, level(shapes[name])), r: rand.New(rand.NewPCG(9, 9))}
			z.m = z.Tilemap()
			wt.OK(t, errors.Join(z.m.FillRect(0, 100, 200, 1, 1, 0), z.m.FillRect(100, 0, 1, 100, 1, 0)))
			for i := range 60 {
				start, way, into := fixed.V(150, 101.8), fixed.V(1, 0), fixed.V(0, -1)
				if i%2 == 0 {
					start, way, into = fixed.V(99.2, 50), fixed.V(0, 1), fixed.V(1, 0)
				}
				along, pressed := fixed.FromFloat(z.r.Float64()*40-20), fixed.FromFloat(math.Pow(10, z.r.Float64()*7-5))
				c := z.spawn(z.m.PointAt(start), fmt.Sprintf(`"Shape": %q, "Size": [%v, 0.4], "Radius": 0.3`, body.Box.Options()[z.r.IntN(2)], .1+z.r.Float64()*.5), "")
				wt.OK(t, z.Game.Start())
				for step := range 100 {
					if step == 0 {
						scene.Get[*body.Body](c.Entity()).Drive(z.m.PointAt(into.Scale(60 * fixed.One)))
					} else {
						scene.Get[*body.Body](c.Entity()).Drive(z.m.PointAt(way.Scale(along).Add(into.Scale(pressed))))
					}
					wt.OK(t, z.Game.Step(1))
				}
				if went := z.m.GridAt(c.Center()).Sub(start).Dot(way) / fixed.One; (went - along*99/60).Abs() > fixed.One/500 {
					t.Fatalf("case %d: went %v of %v", i, went, along*99/60)
				}
				wt.OK(t, z.Game.Stop(false))
				c.Entity().Destroy()
			}
		})
	}
}
