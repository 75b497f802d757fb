package shell

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/profiler"
	"tilewright/ui/sceneview"
	"tilewright/world/play"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/relief"
	"tilewright/world/tilemap/tilevalue"
)

// status holds the log's line count and the scene's version when the last line was logged. The status bar shows that
// line until the scene changes.
type status struct {
	logTotal int
	version  uint64
}

func (s *Shell) statusText() string {
	var parts []string
	if m, at := s.Editor.Tilemap(), s.view.Pointer; s.view.Hovered && m != nil {
		cell := m.CellSeenAt(at)
		parts = append(parts, fmt.Sprintf("cell %d, %d", cell.X, cell.Y))
		if number := m.GetTile(cell); number != tile.None {
			parts = append(parts, strings.TrimSpace(m.DescribeTiles(tile.ListOf([]int{number}))+" "+m.GetTurn(cell).Describe()))
		} else if cell.In(image.Rectangle{Max: m.Size()}) {
			parts = append(parts, "empty")
		}
		parts = append(parts, cellNotes(m, cell)...)
	} else if s.view.Hovered && !s.Editor.Objects.ShowPixels {
		parts = append(parts, fmt.Sprintf("%.2f, %.2f", at.X.Float(), at.Y.Float()))
	} else if m != nil {
		parts = append(parts, fmt.Sprintf("%d×%d cells", m.Width(), m.Height()))
	}
	if s.view.Hovered && s.Editor.Objects.ShowPixels {
		pixel := s.Editor.Objects.PixelsAt(s.view.Pointer).Floor()
		parts = append(parts, fmt.Sprintf("pixel %d, %d", pixel.X, pixel.Y))
	}
	if box, some := s.Editor.SceneView.SelectionBounds(); some {
		parts = append(parts, fmt.Sprintf("%d×%d selected", box.Dx(), box.Dy()))
	}
	draws := fmt.Sprint(len(s.renderer.List.Batches), " draws")
	if len(s.renderer.List.Batches) == 1 {
		draws = "1 draw"
	}
	return strings.Join(append(parts, sceneview.Percent(s.Editor.SceneView.Zoom()), draws, profiler.Milliseconds(s.profiler.Last().CPU)), "  ·  ")
}

// cellNotes explains the Scene view's marks on a cell.
func cellNotes(m *tilemap.Tilemap, cell image.Point) (notes []string) {
	if m.Surface() != nil {
		notes = append(notes, fmt.Sprint("height ", m.HeightAt(cell)))
	}
	if m.RampAt(cell) != relief.Flat {
		notes = append(notes, "ramp")
	}
	if m.IsPinned(cell) {
		notes = append(notes, "pinned")
	}
	values := m.OwnValues(cell)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		notes = append(notes, ui.Shortened(name+" "+tilevalue.Format(values[name]), ui.Px(140)))
	}
	return notes
}

func (s *Shell) statusBar() {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.PxV(10, 5))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	imgui.PushStyleColorVec4(imgui.ColWindowBg, ui.Backdrop.Vec())
	imgui.InternalBeginViewportSideBar("Status", imgui.MainViewport(), imgui.DirDown, ui.Px(24), imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoScrollWithMouse)
	imgui.PopStyleColor()
	imgui.PopStyleVarV(2)
	defer imgui.End()
	ui.PushFont(ui.Regular, .93)
	defer imgui.PopFont()
	ui.Dim(s.statusText())
	textEnd := imgui.ItemRectMax().X
	buttons := s.bottomPanelButtons()
	log := &s.Editor.Log
	if log.Total != s.status.logTotal {
		s.status = status{log.Total, s.Editor.Scene.Version()}
	}
	if len(log.Lines) == 0 || s.status.version != s.Editor.Scene.Version() {
		return
	}
	line := log.Lines[len(log.Lines)-1]
	first, _, _ := strings.Cut(line.Text, "\n")
	first = ui.Shortened(first, buttons-textEnd-ui.Px(36))
	imgui.SetCursorPos(ui.V(buttons-ui.TextSize(first).X-ui.Px(12), imgui.CursorStartPos().Y))
	ui.ColoredText(map[play.LogLevel]ui.Color{play.Info: ui.DimInk, play.Warning: ui.Caution, play.Failure: ui.Danger}[line.Level], first)
	ui.Tooltip(line.Text, "Click for the Console")
	if imgui.IsItemClicked() {
		s.focus = "Console"
		if imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
			s.editPlaceIn(line.Text)
		}
	}
}

// bottomPanelButtons draws a button for each of the panels under the Scene view at the right of the status bar, and
// returns where the first starts.
func (s *Shell) bottomPanelButtons() (x float32) {
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, ui.Px(2))
	defer imgui.PopStyleVar()
	x = imgui.WindowWidth()
	for _, d := range slices.Backward(s.docked) {
		if d.side == bottom {
			x -= ui.ChipWidth(d.name) + ui.Px(4)
			imgui.SetCursorPos(ui.V(x, ui.Px(3)))
			s.ActionChip(d.name, d.name)
		}
	}
	return x
}
