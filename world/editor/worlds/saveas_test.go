package worlds_test

import (
	"errors"
	"image"
	"path/filepath"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/sequence"
	"tilewright/world/game/travel"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// snapshot reads some of the files in the world's folder.
func (w world) snapshot(names ...string) (texts []string) {
	for _, name := range names {
		texts = append(texts, w.read(name))
	}
	return texts
}

func TestACopyOfAWorldHasItsOwnLevels(t *testing.T) {
	names := numbered(40) // So many are loaded only when they are needed.
	w := newWorld(t, names...)
	gate := wt.Must(w.Scene.Spawn("Gate", w.level("room1").Entity()))
	for name, fields := range map[string]string{"By File": `{"SceneFile": "room1.scene.json"}`, "By Link": `{"To": "Gate"}`} {
		wt.Must(wt.Must(w.Scene.Spawn(name, w.level("room0").Entity())).AddComponent("Door", wt.JSON(fields)))
	}
	story := wt.Must(gate.AddComponent("Sequence", field.Value{})).(*sequence.Sequence)
	scene.Modify(story, func() { story.Steps = sequence.Steps{{Kind: sequence.GoToScene, File: w.path("game.world")}} })
	w.save()
	files := []string{"game.world", "room0.scene.json", "room1.scene.json", "room39.scene.json"}
	original := w.snapshot(files...)
	w.openLazily()
	wt.OK(t, w.Save(w.path("copy.world")))
	wt.Equal(t, w.Modified(), false)
	for _, name := range names {
		wt.OK(t, w.mapOf(name).SetTile(image.Point{}, 3, tile.AsDrawn))
	}
	wt.OK(t, w.Save(""))
	wt.Equal(t, w.snapshot(files...), original)

	w.open("copy.world")
	wt.OK(t, errors.Join(w.Check()...))
	wt.Equal(t, w.level("room39").File, w.path("copy/room39.scene.json"))
	wt.Equal(t, w.mapOf("room39").GetTile(image.Point{}), 3)
	wt.Equal(t, wt.On[*travel.Door](w.Editor, "By File").SceneFile, w.path("copy/room1.scene.json"))
	wt.Equal(t, wt.On[*sequence.Sequence](w.Editor, "Gate").Steps[0].File, w.path("copy.world"))
	wt.Equal(t, wt.On[*travel.Door](w.Editor, "By Link").To, w.Scene.Find(gate.Name()).ID())
}

func TestUndoAfterSaveAsLeavesTheOriginalAlone(t *testing.T) {
	for name, edit := range map[string]func(world) error{
		"delete": func(w world) error { return w.World.DeleteLevel(w.level("cave").Entity()) },
		"depth":  func(w world) error { return scene.Set(w.level("cave"), "Depth", field.NumberOf(1)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "village", "cave")
			w.save()
			original := w.snapshot("game.world", "cave.scene.json")
			wt.OK(t, errors.Join(edit(w), w.Save(w.path("first.world")), w.Save(w.path("second.world"))))
			w.Undo()
			wt.OK(t, errors.Join(w.mapOf("cave").SetTile(image.Point{}, 3, tile.AsDrawn), w.Save("")))
			wt.Equal(t, w.snapshot("game.world", "cave.scene.json"), original)
			wt.Equal(t, w.level("cave").File, w.path("second/cave.scene.json"))
		})
	}
}

func TestACopyOfAWorldReplacesOnlyThatWorldsLevels(t *testing.T) {
	w := newWorld(t, "cave")
	w.save()
	wt.Write(t, w.dir, "taken/cave.scene.json", "mine")
	wt.Equal(t, w.Save(w.path("taken.world")) != nil, true)
	wt.Fails(t, w.Overwrite(w.path("taken.world")), "would be saved over taken/cave.scene.json")
	wt.Equal(t, w.read("taken/cave.scene.json"), "mine")
	wt.Equal(t, w.level("cave").File, w.path("cave.scene.json"))
	for range 2 {
		w.open("game.world")
		wt.OK(t, w.Save(w.path("copy.world")))
	}
}

func TestACopyOfATiledWorldKeepsItsArtAndItsMissingMaps(t *testing.T) {
	w := newWorld(t)
	wt.Image(t, w.dir, "land.png", 16, 16)
	wt.Write(t, w.dir, "a.tmx", `<map width="2" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" name="land" tilewidth="8" tileheight="8"><image source="land.png"/></tileset>
		<layer name="Rock" width="2" height="1"><data encoding="csv">4,1</data></layer></map>`)
	wt.Write(t, w.dir, "game.world", `{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "gone.tmx", "x": 16, "y": 0}]}`)
	w.open("game.world")
	wt.OK(t, w.Save(w.path("copy.world")))
	w.open("copy.world")
	wt.Equal(t, []field.Path{w.level("a").File, w.level("gone").File}, []field.Path{w.path(filepath.Join("copy", "a.tmx")), w.path("gone.tmx")})
	wt.Equal(t, w.mapOf("a").Image, w.path("land.png"))
	wt.Equal(t, w.mapOf("a").Tiles(), field.Rows{"30"})
}
