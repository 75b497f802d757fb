package editor_test

import (
	"fmt"
	"image"
	"log"

	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

func orStop(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// withLevel starts an editor with one selected map.
func withLevel(rows ...string) *editor.Editor {
	ed, err := editor.New(".")
	orStop(err)
	level, err := ed.Scene.Spawn("Level", nil)
	orStop(err)
	_, err = level.AddComponent("Tilemap", field.Object().With("Tiles", field.TextsOf(rows)))
	orStop(err)
	ed.Select(level)
	return ed
}

// Make a map, paint on it and take the painting back.
func Example() {
	ed, err := editor.New(".")
	orStop(err)
	_, err = ed.Create.Tilemap(nil)
	orStop(err)
	level := ed.Tilemap()
	orStop(level.SetTile(image.Pt(2, 1), 5, tile.Turn90))
	fmt.Println(level.GetTile(image.Pt(2, 1)), level.GetTurn(image.Pt(2, 1)))
	ed.Undo()
	fmt.Println(level.GetTile(image.Pt(2, 1)))
	// Output:
	// 5 Turn90
	// -1
}

// Fields take what one would type in the Inspector.
func Example_fields() {
	level := withLevel("0").Tilemap()
	orStop(scene.Set(level, "BackgroundTiles", field.TextOf("10-15, 20")))
	fmt.Println(level.BackgroundTiles)
	fmt.Println(scene.Set(level, "Solids", field.BoolOf(true)))
	// Output:
	// 10-15, 20
	// no field Solids; did you mean Solid?
}

// Play a body for a second, go back half of it, and get to the same state again.
func Example_play() {
	ed := withLevel("0")
	ball, err := ed.Scene.Spawn("Ball", nil)
	orStop(err)
	_, err = ball.AddComponent("Body", field.Object().With("Velocity", field.TextOf("4, 0")))
	orStop(err)
	orStop(ed.Game.Start())
	orStop(ed.Game.Step(60))
	hash := ed.Game.Hash()
	orStop(ed.Game.Rewind(30))
	fmt.Println(ball.Position().X)
	orStop(ed.Game.Step(30))
	fmt.Println(ball.Position().X, ed.Game.Hash() == hash)
	// Output:
	// 2
	// 4 true
}

func ExampleEditor_Batch() {
	ed := withLevel("...", "...")
	orStop(ed.Batch(func() error {
		if err := ed.SceneView.PaintLine(0, 0, 2, 1); err != nil {
			return err
		}
		return ed.Tilemap().FloodFill(image.Pt(0, 1), 7, tile.AsDrawn)
	}))
	fmt.Println(ed.Tilemap().Tiles())
	ed.Undo()
	fmt.Println(ed.Tilemap().Tiles())
	// Output:
	// [000 770]
	// [... ...]
}
