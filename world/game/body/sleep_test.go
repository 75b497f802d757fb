package body_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// mixedScene is a map with still, moving and firm colliders on it, some inside others.
func mixedScene(t *testing.T, r *rand.Rand) *editor.Editor {
	kinds := []string{
		`"Collider": {}`, `"Collider": {"Trigger": true}`, `"Body": {}`, `"Collider": {"Size": [0.5, 0.5]}, "Body": {}`,
		`"Collider": {"Size": [0.6, 0.6]}, "Body": {"Velocity": [5, 3], "Bounce": 0}`, `"Collider": {}, "Body": {"Kinematic": true}`,
		`"Collider": {"Trigger": true, "Size": [0.2, 0.2]}, "Body": {}`,
	}
	one := func(side float64, children string) string {
		return fmt.Sprintf(`{"name": "E", "position": [%.2f, %.2f], "components": {%s}, "children": [%s]}`, r.Float64()*side, -r.Float64()*side, kinds[r.IntN(len(kinds))], children)
	}
	entities := level(`"Tiles": ["1"]`)
	for range 25 {
		entities += ", " + one(10, []string{"", "", one(2, "")}[r.IntN(3)])
	}
	return wt.Open(t, entities)
}

func changeAtRandom(t *testing.T, ed *editor.Editor, r *rand.Rand) {
	colliders, bodies := scene.All[*body.Collider](ed.Scene), scene.All[*body.Body](ed.Scene)
	c, b := colliders[r.IntN(len(colliders))], bodies[r.IntN(len(bodies))]
	switch r.IntN(12) {
	case 0, 1:
		c.Entity().SetPosition(fixed.V(r.Float64()*10, -r.Float64()*10))
	case 2:
		wt.OK(t, ed.Tilemap().SetTile(image.Pt(r.IntN(10), r.IntN(10)), r.IntN(3)-1, tile.AsDrawn))
	case 3:
		wt.Set(t, b, "Velocity", []string{"[0, 0]", "[0, 0]", "[-4, 1]", "[90, 0]"}[r.IntN(4)])
	case 4:
		wt.Set(t, c, []string{"On", "Trigger"}[r.IntN(2)], fmt.Sprint(r.IntN(2) == 0))
	case 5:
		wt.Set(t, b, "Kinematic", fmt.Sprint(!b.Kinematic))
	case 6:
		wt.Set(t, ed.Tilemap(), "IgnoreLayers", []string{`[]`, `["Default"]`}[r.IntN(2)])
	case 7:
		wt.Set(t, c, "Size", fmt.Sprintf("[%.2f, 1]", .1+2*r.Float64()))
	}
}

func TestPassingOverIdleCollidersChangesNothing(t *testing.T) {
	for seed := range uint64(12) {
		run := func(lookAtAll bool) (trace []string) {
			r := rand.New(rand.NewPCG(seed, 9))
			ed := mixedScene(t, r)
			wt.OK(t, ed.Game.Start())
			for range 150 {
				changeAtRandom(t, ed, r)
				if lookAtAll {
					ed.Scene.Changes.Invalidate()
				}
				found, err := body.PhysicsOf(ed.Scene).OverlapCircle(fixed.V(r.Float64()*10, -r.Float64()*10), 2*fixed.One, nil)
				wt.OK(t, errors.Join(err, ed.Game.Step(1)))
				trace = append(trace, fmt.Sprint(len(found), ed.Game.Hash()))
			}
			return trace
		}
		quick, naive := run(false), run(true)
		for step := range naive {
			if quick[step] != naive[step] {
				t.Fatalf("seed %d differs in step %d", seed, step)
			}
		}
	}
}
