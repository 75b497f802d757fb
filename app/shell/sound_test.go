package shell

import (
	"image"
	"testing"

	"tilewright/ui"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/scene"
)

// endlessPreview is a ui.SoundPreviewer whose sounds never end.
type endlessPreview struct{ file field.Path }

func (p *endlessPreview) Preview(_ *scene.Scene, file field.Path) { p.file = file }
func (p *endlessPreview) Previewing() field.Path                  { return p.file }

func TestASoundIsPreviewedAndDraggedOntoAnEntity(t *testing.T) {
	u, preview := openScene(t, `{"entities": [{"name": "Hero"}]}`), new(endlessPreview)
	speaker := inEditor(func() (was ui.SoundPreviewer) {
		was, running.Sounds = running.Sounds, preview
		return was
	})
	defer running.Call(func() { running.Sounds = speaker })
	jump := wt.Sound(t, u.dir, "jump.wav", 1)
	u.doubleClickAt(u.at("jump.wav"))
	assertEqual(u, "the preview", jump, preview.Previewing)

	u.forgetClicks()
	u.drag(1, u.at("jump.wav"), image.Pt(100, 400), u.at("row Hero"))
	u.assertTree("Hero(jump)")
	assertEqual(u, "its file", jump, func() field.Path { return scene.Get[*sound.SoundEffect](entity("jump")).File })
	u.click("preview")
	assertEqual(u, "the preview", "", preview.Previewing)
	u.keys("ctrl+z")
	u.assertTree("Hero")
}
