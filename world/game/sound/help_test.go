package sound_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/sound"
)

// game is a scene with a script that sends messages from inside steps, in a folder with some sounds.
type game struct {
	*editor.Editor
	t *testing.T
}

const director = `{"name": "Director", "components": {"Script": {"File": "director.star"}}}`

func newFolder(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"a", "b", "c", "d"} {
		wt.Sound(t, dir, name+".wav", 1, 2, 3)
	}
	wt.Write(t, dir, "director.star", "def Update(self):\n    if Game.Values.get('send'):\n        Send(Game.Values.pop('send'))\n")
	return dir
}

func open(t *testing.T, dir string, entities ...string) game {
	t.Helper()
	return game{wt.OpenIn(t, dir, strings.Join(append(entities, director), ", ")), t}
}

func start(t *testing.T, entities ...string) game {
	t.Helper()
	g := open(t, newFolder(t), entities...)
	wt.OK(t, g.Game.Start())
	return g
}

func entity(name, components string) string {
	return fmt.Sprintf(`{"name": %q, "components": {%s}}`, name, components)
}

func effect(name, fields string) string { return entity(name, `"SoundEffect": {`+fields+`}`) }

func music(name, fields string) string { return entity(name, `"BackgroundMusic": {`+fields+`}`) }

// then checks a call's result, and runs a step.
func (g game) then(err error) {
	g.t.Helper()
	wt.OK(g.t, err)
	wt.OK(g.t, g.Game.Step(1))
}

func (g game) send(message string) {
	g.t.Helper()
	g.then(g.Game.SetValue("send", field.TextOf(message)))
}

func (g game) enable(name string, on bool) {
	g.t.Helper()
	g.then(g.Scene.Do("Enable", func() error { g.Scene.Find(name).SetEnabled(on); return nil }))
}

func stem(file field.Path) string { return strings.TrimSuffix(filepath.Base(string(file)), ".wav") }

func heard(ed *editor.Editor) string {
	var names []string
	for _, file := range sound.Heard(ed.Game) {
		names = append(names, stem(file))
	}
	return strings.Join(names, " ")
}

func (g game) hasHeard(want string) {
	g.t.Helper()
	wt.Equal(g.t, heard(g.Editor), want)
}

func (g game) ongoing() []sound.Held {
	return slices.SortedFunc(maps.Values(sound.Ongoing(g.Game)), func(a, b sound.Held) int { return strings.Compare(string(a.File), string(b.File)) })
}

// plays checks the music and the loops, given as names with their gains, such as "a:1 b:0.5".
func (g game) plays(want string) {
	g.t.Helper()
	var got []string
	for _, held := range g.ongoing() {
		got = append(got, fmt.Sprintf("%s:%.3g", stem(held.File), held.Gain))
	}
	wt.Equal(g.t, strings.Join(got, " "), want)
}
