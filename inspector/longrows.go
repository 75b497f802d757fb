package inspector

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/scene"
)

// unreadRows is how many rows a field has, if that is too many to show unasked, or else 0.
func (p *Panel) unreadRows(s *slot) int {
	const mostShown = 2000
	counter, counts := s.component.(scene.RowCounter)
	if !counts || p.listed == s.key {
		return 0
	}
	if count := counter.RowCount(s.Field); count > mostShown {
		return count
	}
	return 0
}

func (p *Panel) rowCount(s *slot, width float32) {
	if imgui.ButtonV(fmt.Sprintf("Show %d rows###rows", s.unread), ui.V(width, 0)) {
		p.listed = s.key
	}
	ui.Observe("Show " + s.Label + " rows")
	ui.Tooltip("So many rows slow the editor while they show.", "")
}
