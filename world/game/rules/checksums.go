package rules

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"unsafe"

	"github.com/zeebo/xxh3"

	"tilewright/physics/grid"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// checksums returns the Checksums field: a line for the rules, and then a line for each row of the layer, with a hash of
// what the rules read there and a hash of what the row holds.
//
// Another program may edit a file's source layer, its rules or its dressed layer, and the checksums tell which rows it
// touched. Dressing the whole layer on each opening would be slow, and would undo such edits to the dressed layer.
func (r *Rules) checksums() field.Rows {
	source, layer := r.SourceLayer(), r.Layer()
	if source == nil || layer == nil || !r.Dressed {
		return nil
	}
	var cells []tile.Cell
	sum := func(m *tilemap.Tilemap, y int) uint32 {
		if m == nil || y < 0 || y >= m.Height() || m.Width() == 0 {
			return 0
		}
		cells = slices.Grow(cells[:0], m.Width())[:m.Width()]
		m.Cells().Read(grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: len(cells)}, cells)
		return uint32(xxh3.Hash(unsafe.Slice((*byte)(unsafe.Pointer(&cells[0])), len(cells)*int(unsafe.Sizeof(cells[0])))))
	}
	settings := fmt.Append(disk.FormatJSON(r.Groups.Encode(field.Context{})), r.Seed, r.Dice, r.Origin.Floor(), r.shift(), r.Slack)
	lines := field.Rows{fmt.Sprintf("%08x", uint32(xxh3.Hash(settings)))}
	avoided, shift := r.avoided()
	for y := range max(layer.Height(), source.Height()-r.shift().Y) {
		lines = append(lines, fmt.Sprintf("%08x %08x", sum(source, y+r.shift().Y)+3*sum(avoided, y+shift.Y), sum(layer, y)))
	}
	return lines
}

// WithChecksums fills in the Checksums of every Rules in a scene, calls a function that writes the scene's file, and
// clears them again.
func WithChecksums(s *scene.Scene, write func() error) error {
	for _, r := range scene.AllIncludingOff[*Rules](s) {
		r.Checksums = r.checksums()
		defer func() { r.Checksums = nil }()
	}
	return write()
}

// OutsideEdits are what other programs did to a scene's rules and their layers since it was saved.
type OutsideEdits []outsideEdit

type outsideEdit struct {
	*Rules
	// stale is true for each row that must be dressed again, and painted for each row that was itself edited.
	stale, painted []bool
}

// FindOutsideEdits takes the Checksums out of a scene that has just been read, and compares them with its cells.
func FindOutsideEdits(s *scene.Scene) (edits OutsideEdits) {
	for _, r := range scene.AllIncludingOff[*Rules](s) {
		saved := r.Checksums
		r.Checksums = nil
		if len(saved) == 0 {
			continue
		}
		now := r.checksums()
		if now == nil || slices.Equal(saved, now) {
			continue
		}
		height, p := len(now)-1, r.compiled()
		edit, near := outsideEdit{r, make([]bool, height), make([]bool, height)}, p.reach.Y+p.overhang.Y
		for y := range max(height, len(saved)-1) {
			wasRead, wasLaid := checksumsOfRow(saved, y)
			read, laid := checksumsOfRow(now, y)
			if y < height {
				edit.painted[y] = laid != wasLaid
			}
			if read != wasRead || saved[0] != now[0] {
				for row := max(y-near, 0); row <= min(y+near, height-1); row++ {
					edit.stale[row] = true
				}
			}
		}
		edits = append(edits, edit)
	}
	return edits
}

func checksumsOfRow(lines field.Rows, y int) (read, laid string) {
	if y+1 < len(lines) {
		read, laid, _ = strings.Cut(lines[y+1], " ")
	}
	return read, laid
}

// Apply marks the cells that were painted on dressed layers as kept, and dresses the stale rows, as one undo step. It
// reports whether the scene changed.
func (edits OutsideEdits) Apply(s *scene.Scene) (changed bool, err error) {
	if len(edits) == 0 {
		return false, nil
	}
	painted := make([]keptEdits, len(edits))
	for i, edit := range edits { // These come first, since dressing one layer dresses those that read it.
		painted[i] = edit.findPainted()
	}
	version := s.Version()
	err = s.Do("Follow Outside Edits", func() error {
		for i, edit := range edits {
			edit.keep(painted[i])
		}
		for _, edit := range edits {
			edit.dress(edit.rows(func(y int) bool { return edit.stale[y] }), false)
		}
		return nil
	})
	return s.Version() != version, err
}

// rows gives a box for each of the layer's rows that passes a test.
func (edit outsideEdit) rows(test func(y int) bool) (boxes []image.Rectangle) {
	for y := range edit.stale {
		if test(y) {
			boxes = append(boxes, image.Rect(0, y, tile.MaxSide, y+1))
		}
	}
	return boxes
}

var errRollBack = errors.New("the dressing was only tried")

// findPainted finds the cells that another program painted on the dressed layer: those that differ from what the rules
// give. In a stale row the old generated tiles differ too, so there it takes only tiles that no rule lays.
func (edit outsideEdit) findPainted() (kept keptEdits) {
	cells, laid := edit.Layer().Cells(), map[int]bool{tile.None: true}
	for _, rule := range edit.Groups.Active() {
		for _, stamp := range rule.Tiles {
			for _, cell := range stamp.Cells {
				laid[cell.Tile()] = true
			}
		}
	}
	found := cells.Clone()
	_ = edit.Scene().Do("", func() error { // Returning an error rolls this trial dressing back.
		edit.dress(edit.rows(func(y int) bool { return edit.painted[y] && !edit.stale[y] }), false)
		for y, painted := range edit.painted {
			for start := image.Pt(0, y); painted && start.X < found.Size().X; start.X += word {
				kept.mark(start, tile.FilterBits(^uint32(0), start, func(at image.Point) bool {
					return found.At(at) != cells.At(at) || edit.stale[y] && !laid[found.At(at).Tile()]
				}), 0)
			}
		}
		return errRollBack
	})
	return kept
}

// BeforePrefabChange implements scene.PrefabFollower. A copy's own cells override the prefab's, so they are dressed again
// if the rules, or the cells that those read, have changed.
func (r *Rules) BeforePrefabChange() (after func()) {
	before := r.checksums()
	return func() {
		if r.Entity().Alive() && r.Entity().Component(Type) == r && !slices.EqualFunc(before, r.checksums(), sameInput) {
			r.dressAll()
		}
	}
}

// sameInput compares two lines of checksums, but for what the dressed layer holds.
func sameInput(a, b string) bool {
	a, _, _ = strings.Cut(a, " ")
	b, _, _ = strings.Cut(b, " ")
	return a == b
}
