package tileset

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/art/detect"
)

// guesses holds the likely ways to slice a picture, the likeliest first.
type guesses struct {
	of   *art.Picture
	cuts []detect.Cut
	// hovered is the cut that the pointer is on, which the sheet shows in place of its own. It is nil if there is none.
	hovered *detect.Cut
}

// offerGuesses asks whether the guess is right, for an image that nobody has sliced, and offers the runners-up. It reads
// the pixels once for each picture.
func (w *Window) offerGuesses(picture *art.Picture) {
	g, sheet := &w.guesses, w.set.Sheet
	if g.of != picture {
		g.of = picture
		g.cuts, _ = w.commands.Suggestions() // It fails only if there is no picture.
	}
	wasHovered := g.hovered
	g.hovered = nil
	offer := func(index int, clicked bool) {
		if imgui.IsItemHovered() {
			g.hovered = &g.cuts[index]
		}
		if clicked {
			w.showResult(w.commands.Guess(index))
		}
	}
	form.Heading("Guesses")
	current := slices.Index(g.cuts, cutOf(sheet))
	if !sheet.Tileset.HasCut() {
		text, answer := "This looks like "+describeCut(g.cuts[0])+".", "Cut It That Way"
		if current == 0 {
			text, answer = "It is cut as "+describeCut(g.cuts[0])+". Does the grid fit the art?", "Looks Right"
		}
		ui.Notice(ui.Caution, text)
		clicked := ui.PrimaryButton(answer, imgui.ContentRegionAvail().X)
		ui.Tooltip("Cuts the image into tiles this way, for every map that uses it.", "")
		offer(0, clicked)
	}
	for i, cut := range g.cuts {
		ui.FlowAfterFirst(i, ui.ChipWidth(cut.String()))
		offer(i, ui.Chip(fmt.Sprint("guess", i), cut.String(), i == current, "Slices the image as "+describeCut(cut)+". The grid shows it now."))
	}
	if g.hovered != wasHovered {
		w.Wake() // The sheet has already been drawn in this frame.
	}
}

func describeCut(cut detect.Cut) string {
	if cut.Layout != art.Plain {
		return "an RPG Maker " + cut.Layout.Options()[cut.Layout] + " sheet"
	}
	text := fmt.Sprintf("tiles of %d×%d pixels", cut.Size.X, cut.Size.Y)
	if cut.Spacing > 0 {
		text += fmt.Sprintf(", %d apart", cut.Spacing)
	}
	return text
}
