package objects

import (
	"fmt"

	"tilewright/ui"
	"tilewright/world/editor/paint"
	"tilewright/world/game/mapobject"
)

// Fields draws a chip for each of the selected object's links, paths and points. After a click on one, the next clicks on
// the map fill it in.
func Fields(c *ui.Context) {
	e, painter, drawn := c.Editor.Selected(), c.Editor.SceneView.Painter, 0
	if e == nil || c.Editor.SeveralSelected() {
		return
	}
	chip := func(text string, waiting bool, help string) (chosen bool) {
		ui.FlowAfterFirst(drawn, ui.ChipWidth(text))
		drawn++
		chosen = ui.Chip(fmt.Sprint("field", drawn), text, waiting, help)
		if chosen && waiting {
			painter.Cancel()
		}
		return chosen && !waiting
	}
	links, _ := mapobject.Links(e)
	for _, name := range links {
		request := painter.TargetRequest()
		if chip("Link "+name, request != nil && request.Field == name, "Click this, and then the object that "+name+" should link to.") {
			painter.PickTarget(paint.PropertyRequest(e, name))
		}
	}
	for _, route := range mapobject.Routes(e) {
		if chip("Draw "+route.Name, painter.RouteInHand() == route.Name, "Click this, and then where "+route.Name+" goes on the map.") {
			painter.DrawRoute(e, route.Name)
		}
	}
}
