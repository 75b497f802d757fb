package shell

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/world/field"
	"tilewright/world/scene"
)

const family = `{"entities": [{"name": "A", "children": [{"name": "A1"}, {"name": "A2"}]}, {"name": "B"}, {"name": "C"}]}`

func treeText(entities []*scene.Entity) string {
	var parts []string
	for _, e := range entities {
		parts = append(parts, strings.TrimSuffix(e.Name()+"("+treeText(e.Children())+")", "()"))
	}
	return strings.Join(parts, " ")
}

func (u user) assertTree(tree string) {
	u.Helper()
	assertEqual(u, "the tree", tree, func() string { return treeText(running.Editor.Scene.Roots()) })
}

func (u user) assertSelected(name string) {
	u.Helper()
	assertEqual(u, "the selection", name, func() string {
		if e := running.Editor.Selected(); e != nil {
			return e.Name()
		}
		return ""
	})
}

func TestDraggingRows(t *testing.T) {
	u := openScene(t, family)
	const before, into, after = -9, 0, 9
	for _, c := range []struct {
		row, onto string
		where     int
		tree      string
	}{
		{"C", "B", before, "A(A1 A2) C B"},
		{"C", "A1", into, "A(A1(C) A2) B"},
		{"B", "A", after, "A(B A1 A2) C"},
		{"A1", "A2", after, "A(A2 A1) B C"},
		{"A1", "C", 30, "A(A2) B C A1"},
		{"A", "A2", into, "A(A1 A2) B C"},
	} {
		to := u.at("row " + c.onto).Add(image.Pt(0, c.where))
		u.drag(1, u.at("row "+c.row), to.Add(image.Pt(15, 0)), to)
		u.assertTree(c.tree)
		u.keys("ctrl+z")
		u.assertTree("A(A1 A2) B C")
	}
}

func TestRenamingRows(t *testing.T) {
	u := openScene(t, family)
	u.doubleClickAt(u.at("row B"))
	u.typeLines("50%##b\n")
	u.assertTree("A(A1 A2) 50%##b C")
	u.keys("Down", "F2")
	u.typeText("no")
	u.keys("Escape")
	u.assertTree("A(A1 A2) 50%##b C")
	u.keys("F2")
	u.typeText("D")
	u.click("row A")
	u.assertTree("A(A1 A2) 50%##b D")
}

func TestArrowKeysAndSearchInTheHierarchy(t *testing.T) {
	u := openScene(t, family)
	u.click("row A2")
	u.keys("Left", "Left", "Down")
	u.assertSelected("B")
	u.mustNotSee("row A1")
	u.keys("Up", "Right", "Right")
	u.assertSelected("A1")
	u.click("Finds entities by name.")
	u.typeText("a2")
	u.mustSee("row A", "row A2")
	u.mustNotSee("row A1")
	u.mustNotSee("row B")
	u.keys("Escape")
	u.mustSee("row B")
}

func TestHierarchyMenus(t *testing.T) {
	u := openScene(t, family)
	box := u.box("row B")
	u.clickAt(image.Pt(box.Max.X-12, box.Min.Y+10), 1)
	assertEqual(u, "hidden", true, func() bool { return entity("B").Hidden() })
	for _, choice := range [][]string{{"Create Inside menu", "Create Empty"}, {"Duplicate"}, {"An entity that is off"}, {"Delete"}} {
		u.clickAt(u.at("row B"), 3)
		u.click(choice...)
	}
	u.assertTree("A(A1 A2) B 2(Entity) C")
	u.keys("ctrl+z")
	assertEqual(u, "on", false, func() bool { return entity("B").Enabled() })
	u.click("Entity menu", "Level menu", "A grid of tiles")
	assertEqual(u, "the new map's size", image.Pt(32, 18), func() image.Point { return running.Editor.Tilemap().Size() })
}

func TestPrefabsAndImagesInTheHierarchy(t *testing.T) {
	u := openScene(t, family)
	u.writeSheet("coin.png")
	u.clickAt(u.at("row A"), 3)
	u.click("Make Prefab…")
	u.keys("Return")
	assertEqual(u, "the prefab", field.Path(u.path("A.prefab.json")), func() field.Path { return entity("A").Prefab() })
	u.mustSee("A.prefab.json", "coin.png") // Each moves the other as it arrives.
	u.drag(1, u.at("coin.png"), image.Pt(100, 400), u.at("row B"))
	u.drag(1, u.at("A.prefab.json"), image.Pt(100, 400), u.at("row C"))
	u.assertTree("A(A1 A2) B(coin) C(A(A1 A2))")
	u.keys("ctrl+z", "ctrl+z")
	u.assertTree("A(A1 A2) B C")
}

func TestALongHierarchy(t *testing.T) {
	u := openScene(t, family)
	running.Call(func() {
		for i := range 50_000 {
			_, _ = running.Editor.Scene.Spawn(fmt.Sprintf("Rock %d.", i), entity("B"))
		}
	})
	box := u.box("row B")
	u.clickAt(box.Min.Add(image.Pt(8, 10)), 1)
	u.mustNotSee("row Rock")
	running.Call(func() { running.Editor.Select(entity("Rock 40000.")) })
	u.waitUntilIdle()
	u.hold(1, u.at("row Rock 40000."), image.Pt(100, 300), box.Min.Sub(image.Pt(-80, 60)))
	u.eventually("the list scroll", func() bool { return !u.sees("row Rock 3999") && !u.sees("row Rock 400") })
	u.xdo("mouseup", 1)
	assertEqual(u, "dragged far up", true, func() bool {
		rock := entity("Rock 40000.")
		return rock.Parent() != entity("B") || rock.Index() < 39990
	})
}
