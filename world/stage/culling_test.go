package stage_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func TestASorterThatRemembersListsWhatAFreshOneDoes(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(4, 4)), t.TempDir()
	sheet := wt.Image(t, dir, "dot.png", 128, 128)
	var dots []string
	for i := range 300 {
		dots = append(dots, fmt.Sprintf(`{"name": "%d", "position": [%d, %d], "components": {"Sprite": {"Image": "dot.png"}}}`, i, random.IntN(60), random.IntN(60)))
	}
	ed := wt.OpenIn(t, dir, `{"name": "Camera", "components": {"Camera": {"SortByY": true}}}, {"name": "Lone", "position": [30, 0], "components": {"Sprite": {"Size": [99, 1]}}},
		{"name": "All", "components": {"SortGroup": {}}, "children": [`+strings.Join(dots, ",")+`]}`)
	list := func(s *stage.Sorter, area fixed.Box) (seen []string) {
		for _, item := range s.Sort(ed.Scene, area, nil) {
			seen = append(seen, fmt.Sprint(item.Entity.Name(), item.Box))
		}
		return seen
	}
	var kept stage.Sorter
	for range 600 {
		e, somewhere := ed.Scene.Find(fmt.Sprint(random.IntN(300))), fixed.V(70*random.Float64()-5, 70*random.Float64()-5)
		switch random.IntN(20) {
		case 0, 1, 2, 3:
			e.SetPosition(somewhere)
		case 4, 5:
			wt.Set(t, scene.Get[*stage.Sprite](e), "Size", "[40, 40]")
		case 6:
			e.Parent().SetPosition(somewhere.Scale(fixed.One / 8))
		case 7:
			e.SetHidden(!e.Hidden())
		case 8:
			ed.Undo()
		case 10, 11:
			wt.Set(t, scene.Get[*stage.Sprite](e), "Rotation", fmt.Sprint(random.IntN(360)))
		case 12:
			wt.Set(t, scene.Get[*stage.Sprite](e), "Scale", "[-5, 0.5]")
		case 9:
			side := 8 << random.IntN(5)
			wt.OK(t, wt.Must(ed.Art.Tileset(sheet)).Slice(side, side, 0, 0))
		}
		area := fixed.Centered(fixed.V(60*random.Float64(), 20*random.Float64()), fixed.V(25, 25))
		wt.Equal(t, list(&kept, area), list(new(stage.Sorter), area))
	}
}
