package rules

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
)

// valueList is the tiles that are painted on the source, the commonest first.
type valueList struct {
	of      *tile.Grid
	version uint64
	tiles   []int
}

// painted returns the tiles on the source layer, commonest first. A large map is sampled, so that this stays quick
// while the map is being painted.
func (w *Window) painted() []int {
	const samplesAcross = 128
	cells, list := w.shown.SourceLayer().Cells(), &w.values
	if list.of == cells && list.version == cells.Version() {
		return list.tiles
	}
	counts, stride := map[int]int{}, cells.Size().Div(samplesAcross).Add(image.Pt(1, 1))
	*list = valueList{of: cells, version: cells.Version()}
	for y := 0; y < cells.Size().Y; y += stride.Y {
		for x := 0; x < cells.Size().X; x += stride.X {
			if number := cells.At(image.Pt(x, y)).Tile(); number != tile.None {
				counts[number]++
				if counts[number] == 1 {
					list.tiles = append(list.tiles, number)
				}
			}
		}
	}
	slices.SortStableFunc(list.tiles, func(a, b int) int { return counts[b] - counts[a] })
	return list.tiles
}

func termOf(number int) rules.Term { return rules.Term{Tiles: tile.ListOf([]int{number})} }

// chosenValue returns what a click on the pattern asks for. At first this is the brush's tile, or the source's
// commonest tile if the source lacks the brush's.
func (w *Window) chosenValue() rules.Term {
	if !w.value.Asks() {
		number := w.Editor.SceneView.Tile()
		if painted := w.painted(); len(painted) > 0 && !slices.Contains(painted, number) {
			number = painted[0]
		}
		w.value = termOf(number)
	}
	return w.value
}

// swatchTerms returns the values that get a swatch: Any, Empty, the chosen value, and those most likely to be wanted.
func (w *Window) swatchTerms() []rules.Term {
	const most = 12
	terms := []rules.Term{w.chosenValue()}
	if w.value.Any {
		terms = nil
	}
	offer := func(t rules.Term) {
		t.Not = false
		if len(t.Tiles) > 0 && len(terms) < most && !slices.ContainsFunc(terms, t.Equal) {
			terms = append(terms, t)
		}
	}
	for _, g := range w.shown.Groups {
		for i := range g.Rules {
			for _, t := range g.Rules[i].Pattern {
				offer(t)
			}
		}
	}
	for _, number := range w.painted() {
		offer(termOf(number))
	}
	slices.SortStableFunc(terms, func(a, b rules.Term) int {
		return a.Tiles[0].First*tile.Count + len(a.Tiles) - b.Tiles[0].First*tile.Count - len(b.Tiles)
	})
	return append([]rules.Term{{Any: true}, {Any: true, Not: true}}, terms...)
}

func swatchSide() float32 { return ui.Px(30) }

// swatch is a square button on a plain background, for its caller to draw on.
func swatch(id int, name, help string, background ui.Color) (pressed bool) {
	pressed = imgui.InvisibleButton(fmt.Sprint(id, name), ui.V(swatchSide(), swatchSide()))
	ui.Observe(name)
	if imgui.IsItemHovered() && background != anyBackground {
		background = ui.Hovered
	}
	imgui.WindowDrawList().AddRectFilledV(imgui.ItemRectMin(), imgui.ItemRectMax(), background.U32(), ui.Px(3), 0)
	ui.Tooltip(help, "")
	return pressed
}

// swatches draws the buttons that choose what a click on the pattern asks for.
func (w *Window) swatches() {
	const across = 3
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(3, 3))
	terms := w.swatchTerms()
	for i, term := range terms {
		background, help := ui.Raised, w.shown.SourceLayer().DescribeTiles(term.Tiles)
		if term.Any && term.Not {
			background, help = forbiddenBackground, "an empty cell"
		} else if term.Any {
			background, help = anyBackground, "any tile"
		}
		if swatch(i, "value "+term.String(), "A click on the pattern asks for "+help+".", background) {
			w.value = term
		}
		w.drawTerm(term, ui.ItemCenter(), ui.V(swatchSide(), swatchSide()).Sub(ui.PxV(6, 6)))
		if term.Equal(w.value) {
			ui.Highlight(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.Accent)
		}
		if i%across != across-1 {
			imgui.SameLine()
		}
	}
	if swatch(-1, "other values", "Chooses a different tile to look for, or several tiles of which any will match.", ui.Raised) {
		imgui.OpenPopupStr("values")
	}
	ui.MoreIcon.Draw(ui.ItemCenter(), ui.Px(16), ui.Ink)
	imgui.PopStyleVar()
	ui.Dropdown("values", func() {
		picked, adds, done := w.sheet(sourceSheet, w.shown.SourceLayer().Appearance(), ui.PxV(280, 220), w.value.Tiles.Has, tile.None)
		hintLine("Drag or Ctrl+click to match several tiles.")
		if !done {
			return
		}
		value := rules.Term{}
		if adds {
			value.Tiles = w.value.Tiles
		} else {
			imgui.CloseCurrentPopup()
		}
		for _, one := range singles(picked) {
			value.Tiles = value.Tiles.Toggled(one.Cells[0].Tile())
		}
		w.value = value
	})
}
