package hierarchy

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/scene"
)

// Focused says whether the panel had the keyboard when it was last drawn.
func (p *Panel) Focused() bool { return p.focused }

// SelectAll selects every entity or, during a search, every match.
func (p *Panel) SelectAll(c *ui.Context) {
	if p.scene != c.Editor.Scene || p.search == "" {
		c.Editor.SelectAll()
	} else {
		p.update(p.scene)
		c.Editor.SetSelection(p.between(0, len(p.rows)-1))
	}
	p.revealed = c.Editor.Selected() // The list stays where it is.
}

// between lists the entities from one row to another, but for those that are there only for a match inside them.
func (t *tree) between(from, to int) (entities []*scene.Entity) {
	for i := min(from, to); i <= max(from, to) && len(t.rows) > 0; i++ {
		at := i
		if from > to {
			at = from + to - i
		}
		if !t.rows[at].context {
			entities = append(entities, t.rows[at].entity)
		}
	}
	return entities
}

// pick selects a row's entity: with Shift all the rows from the last one picked without it, and with Ctrl as well as the others.
func (p *Panel) pick(e *scene.Entity) {
	ed, io := p.Editor, imgui.CurrentIO()
	if !ed.IsSelected(p.anchor) {
		p.anchor = ed.Selected()
	}
	switch from := p.index(p.anchor); {
	case e == nil && (io.KeyShift() || io.KeyCtrl()):
	case io.KeyShift() && from >= 0 && io.KeyCtrl():
		ed.SetSelection(append(append([]*scene.Entity(nil), ed.Selection()...), p.between(from, p.index(e))...))
	case io.KeyShift() && from >= 0:
		ed.SetSelection(p.between(from, p.index(e)))
	case io.KeyCtrl():
		ed.ToggleSelected(e)
		p.anchor, p.revealed = e, ed.Selected()
	default:
		ed.Select(e)
		p.anchor = e
	}
}

// carried says whether an entity takes the rest of the selection with it.
func (p *Panel) carried(e *scene.Entity) bool {
	return p.Editor.SeveralSelected() && p.Editor.IsSelected(e)
}

func (p *Panel) dragCaption(e *scene.Entity) string {
	if p.carried(e) {
		return fmt.Sprint(len(p.Editor.Selection()), " entities")
	}
	return ui.Shortened(e.Name(), ui.Px(240))
}

// canHold says whether dragging an entity to a parent would put nothing inside itself.
func (p *Panel) canHold(parent, dragged *scene.Entity) bool {
	for e := parent; e != nil; e = e.Parent() {
		if e == dragged || p.carried(dragged) && p.Editor.IsSelected(e) {
			return false
		}
	}
	return true
}

func (p *Panel) toggleEye(e *scene.Entity) {
	if p.carried(e) {
		p.Report(p.Editor.HideSelection(!e.Hidden()))
	} else {
		e.SetHidden(!e.Hidden())
	}
}
