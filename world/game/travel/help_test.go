package travel_test

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// memory is a play.SaveStore that counts its writes.
type memory struct {
	slots  map[string][]byte
	aside  [][]byte
	writes int
	full   bool
}

func (m *memory) Slots() ([]string, error)         { return slices.Sorted(maps.Keys(m.slots)), nil }
func (m *memory) Read(slot string) ([]byte, error) { return m.slots[slot], nil }
func (m *memory) Describe(slot string) string      { return slot + ".save.json" }

func (m *memory) Write(slot string, data []byte) error {
	if m.full {
		return errors.New("the disk is full")
	}
	m.slots[slot] = data
	m.writes++
	return nil
}

func (m *memory) SetAside(slot string) error {
	if m.full {
		return errors.New("the disk is full")
	}
	m.aside = append(m.aside, m.slots[slot])
	delete(m.slots, slot)
	return nil
}

// game is an editor on a project, with somewhere to save.
type game struct {
	testing.TB
	*editor.Editor
	dir   string
	store *memory
}

// files are texts by their names. The text of a scene is its entities, with commas between.
type files map[string]string

func newGame(t testing.TB, all files) *game {
	g := &game{TB: t, dir: t.TempDir(), store: &memory{slots: map[string][]byte{}}}
	g.write(files{"tilewright.project.json": "{}"})
	g.write(all)
	return g
}

func (g *game) write(all files) {
	for name, text := range all {
		if strings.HasSuffix(name, ".scene.json") {
			text = `{"entities": [` + text + `]}`
		}
		wt.Write(g.TB, g.dir, name, text)
	}
}

// open opens a file in a new editor, as a new process would.
func (g *game) open(name string) *game {
	g.Helper()
	g.Editor = wt.Must(editor.New(g.dir))
	g.KeepSavesWith(func(*scene.Scene) play.SaveStore { return g.store })
	wt.OK(g.TB, g.Open(field.Path(filepath.Join(g.dir, name))))
	return g
}

func (g *game) start(name string) *game {
	g.Helper()
	wt.OK(g.TB, g.open(name).Game.Start())
	return g
}

// then checks a request, and runs the step that carries it out.
func (g *game) then(err error) {
	g.Helper()
	wt.OK(g.TB, err)
	wt.OK(g.TB, g.Game.Step(1))
}

func (g *game) hold(steps int, actions ...string) {
	g.Helper()
	wt.OK(g.TB, errors.Join(g.Game.Hold(actions...), g.Game.Step(steps), g.Game.Hold()))
}

// walkTo holds an action until the game is in a scene.
func (g *game) walkTo(path, action string) {
	g.Helper()
	for steps := 0; g.Game.ScenePath() != path; steps++ {
		if g.hold(1, action); steps > 600 {
			g.Fatalf("it never came to %s: the hero is at %v in %s", path, g.find("Hero").Position(), g.Game.ScenePath())
		}
	}
}

func (g *game) find(name string) *scene.Entity { return g.Scene.Find(name) }

func (g *game) expect(path string, x, y float64) {
	g.Helper()
	wt.Equal(g.TB, g.Game.ScenePath(), path)
	wt.Near(g.TB, g.find("Hero").Position(), x, y, 0.15)
}

func (g *game) has(item string) int {
	return wt.On[*logic.Inventory](g.Editor, "Hero").Count(item)
}

// state is a value in the State of an entity's script.
func (g *game) state(entity, key string) field.Value {
	c := wt.Must(g.find(entity).GetComponent("Script"))
	return scene.Value(c, c.Type().Field("State")).Get(key)
}

func (g *game) logged(text string) (count int) {
	for _, line := range g.Editor.Log.Lines {
		if strings.Contains(line.Text, text) {
			count += line.Count
		}
	}
	return count
}

const heroComponents = `"Carried": {}, "Inventory": {"Items": ["Key 1"]}, "Collider": {"Size": [0.5, 0.5]}, "TopDownMovement": {}`

func hero(at string) string {
	return `{"name": "Hero", "position": [` + at + `], "components": {` + heroComponents + `}}`
}

const ticker = `
def Start(self):
    self.State["starts"] = self.State.get("starts", 0) + 1
def Update(self):
    self.State["ticks"] = self.State.get("ticks", 0) + 1
`

// village has a door to a cave in another folder, whose door leads back.
var village = files{
	"village.scene.json": hero("0, 0") + `,
		{"name": "Well", "components": {"Script": {"File": "tick.star"}}},
		{"name": "Coin", "position": [1, 5]}, {"name": "Coin", "position": [2, 5]},
		{"name": "Ground", "position": [0, 20], "components": {"Tilemap": {"Tiles": ["000", "000"]}}},
		{"name": "Way In", "anchor": "in", "position": [3, 0], "components": {"Door": {"To": "under/cave.scene.json#out", "Fade": 0}}}`,
	"under/cave.scene.json": `{"name": "Bat", "components": {"Script": {"File": "../tick.star"}}},
		{"name": "Way Out", "anchor": "out", "position": [20, 7], "components": {"Door": {"To": "../village.scene.json#in", "Fade": 0}}}`,
	"tick.star": ticker,
}

const cave = "under/cave.scene.json"
