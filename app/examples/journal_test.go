package examples_test

import (
	"image"
	"testing"

	"tilewright/app/examples"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
)

// The journal previews a game after each edit, and the examples have every kind of play state that could suffer by it.
func TestAPreviewLeavesEachGameAsItWas(t *testing.T) {
	for _, example := range examples.All {
		t.Run(example.Name, func(t *testing.T) {
			dir := t.TempDir()
			wt.OK(t, example.Write(dir))
			play := func(previews bool) (hashes []uint64, kept string) {
				ed := wt.Must(editor.New(dir))
				wt.OK(t, ed.Open(field.Path(example.SceneIn(dir))))
				wt.OK(t, ed.Game.Start())
				for n, action := range []string{"Right", "Down", "Use", "Left", "Up", "Jump"} {
					wt.OK(t, ed.Game.Hold(action))
					wt.OK(t, ed.Game.Step(50))
					hashes = append(hashes, ed.Game.Hash())
					wt.OK(t, ed.Tilemap().SetTile(image.Pt(n, 2), 1, 0))
					if previews {
						wt.OK(t, ed.Game.Preview(func() { kept = wt.Text(ed.Scene) }))
					}
				}
				if !previews {
					wt.OK(t, ed.Game.Stop(true))
					kept = wt.Text(ed.Scene)
				}
				return hashes, kept
			}
			wantHashes, wantKept := play(false)
			hashes, kept := play(true)
			wt.Equal(t, hashes, wantHashes)
			wt.Equal(t, kept == wantKept, true)
		})
	}
}
