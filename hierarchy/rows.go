package hierarchy

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/scene"
)

// row is one line of the tree.
type row struct {
	entity *scene.Entity
	depth  int32
	// open means that the entity's children are listed below it. ancestorOnly means that the entity is listed only
	// because a descendant matches the search.
	open, ancestorOnly bool
}

// tree is the scene flattened into rows. The rows are rebuilt only when the structure, the search or the folding
// changes.
type tree struct {
	rows   []row
	folded map[*scene.Entity]bool
	search string
	// found are the entities that match the search, best first.
	found []*scene.Entity

	scene     *scene.Scene
	structure uint64
	searched  string
}

// folds keeps what is folded in each tab.
var folds = scene.NewCache[map[*scene.Entity]bool]()

func (t *tree) update(s *scene.Scene) {
	if s != t.scene {
		t.scene, t.folded, t.search, t.structure = s, *folds.Of(s), "", 0
		if t.folded == nil {
			t.folded = map[*scene.Entity]bool{}
			*folds.Of(s) = t.folded
		}
	}
	if t.structure != s.Structure() || t.searched != t.search {
		t.structure, t.searched, t.rows = s.Structure(), t.search, t.rows[:0]
		t.list(s.Roots(), 0)
		t.found = nil
		if t.search != "" {
			t.found = ui.BestFirst(t.between(0, len(t.rows)-1), t.search, (*scene.Entity).Name)
		}
	}
}

func (t *tree) list(entities []*scene.Entity, depth int32) {
	for _, e := range entities {
		at := len(t.rows)
		t.rows = append(t.rows, row{entity: e, depth: depth, ancestorOnly: t.search != "" && !ui.Matches(e.Name(), t.search)})
		if len(e.Children()) > 0 && (t.search != "" || !t.folded[e]) {
			t.list(e.Children(), depth+1)
		}
		t.rows[at].open = len(t.rows) > at+1
		if t.rows[at].ancestorOnly && !t.rows[at].open {
			t.rows = t.rows[:at]
		}
	}
}

func (t *tree) fold(e *scene.Entity, shut bool) {
	if t.folded[e] != shut {
		t.folded[e], t.structure = shut, 0
	}
}

// reveal expands all of an entity's ancestors.
func (t *tree) reveal(e *scene.Entity) {
	for e = e.Parent(); e != nil; e = e.Parent() {
		t.fold(e, false)
	}
}

// index is an entity's row, or -1.
func (t *tree) index(e *scene.Entity) int {
	return slices.IndexFunc(t.rows, func(r row) bool { return r.entity == e })
}

// Focused reports whether the panel had the keyboard when it was last drawn.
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

// between returns the entities from one row to another, in that order. Rows that are only ancestors of a match are
// left out.
func (t *tree) between(from, to int) (entities []*scene.Entity) {
	for i := min(from, to); i <= max(from, to) && len(t.rows) > 0; i++ {
		if !t.rows[i].ancestorOnly {
			entities = append(entities, t.rows[i].entity)
		}
	}
	if from > to {
		slices.Reverse(entities)
	}
	return entities
}

// pick selects a row's entity. Shift selects the range from the anchor, and Ctrl adds to the selection.
func (p *Panel) pick(e *scene.Entity) {
	ed, io := p.Editor, imgui.CurrentIO()
	if !ed.IsSelected(p.anchor) {
		p.anchor = ed.Selected()
	}
	switch from := p.index(p.anchor); {
	case e == nil && (io.KeyShift() || io.KeyCtrl()):
	case io.KeyShift() && from >= 0 && io.KeyCtrl():
		ed.SetSelection(slices.Concat(ed.Selection(), p.between(from, p.index(e))))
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

// actsOnSelection reports whether dragging or hiding an entity applies to the whole selection.
func (p *Panel) actsOnSelection(e *scene.Entity) bool {
	return p.Editor.SeveralSelected() && p.Editor.IsSelected(e)
}

func (p *Panel) dragCaption(e *scene.Entity) string {
	if p.actsOnSelection(e) {
		return fmt.Sprint(len(p.Editor.Selection()), " entities")
	}
	return ui.Shortened(e.Name(), ui.Px(240))
}

// canHold reports whether a dragged entity can be dropped on a parent without ending up inside itself.
func (p *Panel) canHold(parent, dragged *scene.Entity) bool {
	for e := parent; e != nil; e = e.Parent() {
		if e == dragged || p.actsOnSelection(dragged) && p.Editor.IsSelected(e) {
			return false
		}
	}
	return true
}

func (p *Panel) toggleEye(e *scene.Entity) {
	if p.actsOnSelection(e) {
		p.Report(p.Editor.HideSelection(!e.Hidden()))
	} else {
		e.SetHidden(!e.Hidden())
	}
}
