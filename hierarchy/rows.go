package hierarchy

import (
	"slices"

	"tilewright/ui"
	"tilewright/world/scene"
)

// row is one line of the tree.
type row struct {
	entity *scene.Entity
	depth  int32
	// open means that its children follow it. context means that it is listed only for a match inside it.
	open, context bool
}

// tree is the scene flattened into rows, made again only when they may have changed.
type tree struct {
	rows   []row
	folded map[*scene.Entity]bool
	search string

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
	}
}

func (t *tree) list(entities []*scene.Entity, depth int32) {
	for _, e := range entities {
		at := len(t.rows)
		t.rows = append(t.rows, row{entity: e, depth: depth, context: t.search != "" && !ui.Matches(e.Name(), t.search)})
		if len(e.Children()) > 0 && (t.search != "" || !t.folded[e]) {
			t.list(e.Children(), depth+1)
		}
		if t.rows[at].open = len(t.rows) > at+1; t.rows[at].context && !t.rows[at].open {
			t.rows = t.rows[:at]
		}
	}
}

func (t *tree) fold(e *scene.Entity, shut bool) {
	if t.folded[e] != shut {
		t.folded[e], t.structure = shut, 0
	}
}

// reveal opens all that an entity is inside.
func (t *tree) reveal(e *scene.Entity) {
	for e = e.Parent(); e != nil; e = e.Parent() {
		t.fold(e, false)
	}
}

// index is an entity's row, or -1.
func (t *tree) index(e *scene.Entity) int {
	return slices.IndexFunc(t.rows, func(r row) bool { return r.entity == e })
}
