package editor

import (
	"slices"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	"tilewright/world/editor/worlds"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/scene"
)

// worldView is how a tab shows its world.
type worldView struct {
	// overview means that the World view is shown, and not one level for editing.
	overview bool
	// depth is the depth that is shown. It follows the selection: followed is the level that it last followed, at
	// followedDepth.
	depth, followedDepth int
	followed             *level.Level
	// layer is the name of the layer that was last painted, to go on with in the next level.
	layer string
	// unreadable has the levels that could not be loaded, each with the file that was tried.
	unreadable map[*level.Level]field.Path
}

var worldViewMembers = []*field.Member{
	field.Method("EditLevel(level)", "Selects a level's map, or its layer of the same name as the selected one, and frames it in the Scene view."),
	field.Method("Overview", "Whether the World view is shown, in which levels are arranged."),
	field.Method("Depth", "The depth that is shown, and that new levels are added at."),
	field.Method("ShowDepth(depth)", "Shows the levels at another depth."),
	field.Method("LevelAt(point)", "The level under a point at the depth that is shown, or None."),
	field.Method("Neighbors(level)", "The levels at the same depth that touch a level."),
}

// IsOpen reports whether the scene in front is a world.
func (w *World) IsOpen() bool { return w.editor.file.IsWorld() }

// Current is the level that the selected entity is or is inside, or nil.
func (w *World) Current() *level.Level { return level.Of(w.editor.Selected()) }

// Overview reports whether the World view is shown.
func (w *World) Overview() bool { return w.editor.overview && w.IsOpen() }

// SetOverview shows the World view with the whole depth in it, or goes back to editing the current level.
func (w *World) SetOverview(on bool) error {
	if l := w.Current(); !on && l != nil {
		return w.EditLevel(l.Entity())
	}
	w.editor.SceneView.EndDrag()
	w.editor.overview = on
	if !on {
		return nil
	}
	defer w.FrameDepth()
	return w.SelectLevel(w.Current())
}

// SelectLevel loads a level and selects its entity. With nil it selects nothing.
func (w *World) SelectLevel(l *level.Level) error {
	w.rememberLayer()
	if l == nil {
		w.editor.Select(nil)
		return nil
	}
	w.editor.Select(l.Entity())
	return w.editor.file.LoadLevels(l)
}

func (w *World) rememberLayer() {
	if selected := w.editor.Selected(); selected != nil && worlds.IsLayer(selected) {
		w.editor.layer = selected.Name()
	}
}

// OtherLevelAt returns the level that a click at a point would pick in place of the one being edited, or nil. A click
// that makes a link or selects an object picks none, since that may be in any level.
func (w *World) OtherLevelAt(point fixed.Vec) *level.Level {
	current, v := w.Current(), w.editor.SceneView
	if current == nil || current.Box().Contains(point) || v.Tool() == paint.Link || v.Painter.TargetRequest() != nil || v.Painter.WouldSelectAt(point) {
		return nil
	}
	return level.Of(w.LevelAt(point))
}

// adopt puts an entity that the user has just made at the top of the Hierarchy into the level that it lies on.
func (w *World) adopt(e *scene.Entity) error {
	l := level.Of(w.LevelAt(e.Position()))
	if l == nil || !l.Loaded() || e.Parent() != nil || e.Component(level.Type) != nil || worlds.IsLayer(e) {
		return nil
	}
	return e.SetParent(l.Entity())
}

// FrameDepth shows all the levels at the depth that is shown.
func (w *World) FrameDepth() {
	var corners []fixed.Vec
	for _, p := range level.Places(w.editor.Scene) {
		if p.Depth == w.Depth() {
			corners = append(corners, p.Box.Min, p.Box.Max)
		}
	}
	if corners != nil {
		box := fixed.Around(corners...)
		w.editor.SceneView.Frame(box.Grown(box.Size().Longest() / 6)) // There must be room to add a level.
	}
}

// Depth is the depth that is shown. Selecting a level, or moving the selected one, shows its depth.
func (w *World) Depth() int {
	view := &w.editor.worldView
	if l := w.Current(); l != nil && (l != view.followed || l.Depth != view.followedDepth) {
		view.depth, view.followed, view.followedDepth = l.Depth, l, l.Depth
	}
	return view.depth
}

// ShowDepth shows another depth. A level that goes out of view is no longer selected.
func (w *World) ShowDepth(depth int) {
	if l := w.Current(); l != nil && l.Depth != depth {
		w.editor.Select(nil)
	}
	w.editor.depth, w.editor.followed = depth, nil
}

// LevelAt returns the entity of the level under a point, or nil.
func (w *World) LevelAt(point fixed.Vec) *scene.Entity {
	if l := level.At(w.editor.Scene, point, w.Depth()); l != nil {
		return l.Entity()
	}
	return nil
}

// Neighbors lists the entities of the levels that touch a level.
func (w *World) Neighbors(e *scene.Entity) (holders []*scene.Entity, err error) {
	l, err := w.loaded(e)
	if err != nil {
		return nil, err
	}
	for _, other := range l.Neighbors() {
		holders = append(holders, other.Entity())
	}
	return holders, nil
}

// EditLevel leaves the World view, and frames a level for painting.
func (w *World) EditLevel(e *scene.Entity) error {
	if err := w.Pick(e); err != nil {
		return err
	}
	w.editor.overview = false
	box := level.Of(e).Box()
	w.editor.SceneView.Frame(box.Grown(box.Size().Longest() / 12)) // The neighbors' edges show around it.
	return nil
}

// Pick selects a level's map, or its layer of the same name as the last one painted. The view stays as it is.
func (w *World) Pick(e *scene.Entity) error {
	l, err := w.loaded(e)
	if err != nil {
		return err
	}
	picked := l.Entity()
	if m := l.Map(); m != nil {
		picked = m.Entity()
	}
	w.rememberLayer()
	if same := picked.Find(w.editor.layer); same != nil && worlds.IsLayer(same) {
		picked = same
	}
	w.editor.Select(picked)
	return nil
}

// LoadAll loads every level and puts it back in view, for work that needs the whole world. During play it loads none.
func (w *World) LoadAll() error {
	for _, l := range level.All(w.editor.Scene) {
		l.Entity().SetOutOfView(false)
	}
	if w.editor.Playing() {
		return nil
	}
	return w.editor.file.LoadAll()
}

// mostLevelsDrawn is how many levels are drawn with their tiles. A view that holds more shows them as plain boxes.
const mostLevelsDrawn = 250

// Stream gets the world ready to draw a box of it. It leaves out the levels that are not there, and loads those that are,
// for about as long as a time limit. It reports whether there are more to load.
func (w *World) Stream(seen fixed.Box, limit time.Duration) (more bool) {
	ed, depth, current := w.editor, w.Depth(), w.Current()
	inView := level.Touching(ed.Scene, seen.Grown(seen.Size().Longest()/8), depth)
	if len(inView) > mostLevelsDrawn {
		inView = nil
	}
	for _, p := range level.Places(ed.Scene) {
		p.Entity().SetOutOfView(p.Depth != depth || !ed.Playing() && p.Level != current)
	}
	for _, l := range inView {
		l.Entity().SetOutOfView(false)
	}
	if ed.Playing() {
		return false
	}
	if current != nil { // Painting it may run the rules of its neighbors, so they cannot wait.
		w.tryLoading(append(w.linkedLevels(ed.Selected()), current)...)
		w.tryLoading(current.Neighbors()...)
	}
	const batch = 4 // Each call to load also takes time for the levels that are already there.
	began := time.Now()
	for some := range slices.Chunk(slices.DeleteFunc(inView, w.loadedOrFailed), batch) {
		if time.Since(began) > limit {
			return true
		}
		w.tryLoading(some...)
	}
	return false
}

// linkedLevels lists the levels that an entity links into, and that are not loaded.
func (w *World) linkedLevels(e *scene.Entity) (levels []*level.Level) {
	s := e.Scene()
	e.EachReference(func(id scene.ID) {
		if link, unresolved := s.UnresolvedLink(id); unresolved {
			levels = append(levels, slices.DeleteFunc(level.All(s), func(l *level.Level) bool { return l.File != link.File })...)
		}
	})
	return levels
}

// loadedOrFailed reports whether a level is loaded, or its file has already failed to load.
func (w *World) loadedOrFailed(l *level.Level) bool {
	tried, failed := w.editor.unreadable[l]
	return l.Loaded() || failed && tried == l.File
}

// tryLoading loads some levels. One that cannot be loaded is reported once.
func (w *World) tryLoading(levels ...*level.Level) {
	ed := w.editor
	levels = slices.DeleteFunc(slices.Clone(levels), w.loadedOrFailed)
	ed.Log.Report(ed.file.LoadLevels(levels...))
	for _, l := range slices.DeleteFunc(levels, (*level.Level).Loaded) {
		if ed.unreadable == nil {
			ed.unreadable = map[*level.Level]field.Path{}
		}
		ed.unreadable[l] = l.File
	}
}
