package editor

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// Objects holds the commands of the object tools, and their settings.
type Objects struct {
	// ShowNames and ShowLinks say whether the Scene view writes objects' names, and draws their links as arrows.
	ShowNames, ShowLinks bool
	// ShowPixels makes the Inspector and the status bar give positions in the file's own pixels.
	ShowPixels bool

	editor   *Editor
	settings paint.ObjectSettings
	marks    marksCache
}

var _ = field.Declare[*Objects]("Objects", "The object tools. Points are in the world, and are snapped as Snap says. New objects go into the selected object layer, and are selected.",
	slices.Concat(objectMembers, arrangeMembers, findMembers)...)

var objectMembers = []*field.Member{
	field.Method("Snap", "What the tools snap to: Cell, HalfCell or Pixel."),
	field.Method("Layer", "The object layer that new objects go into, or None if there is none yet. The first object then adds one."),
	field.Method("Classes", "The names of the classes that can be placed."),
	field.Method("Class", "The class that Place places."),
	field.Method("Prefab", "The prefab that Place places, in place of a class."),
	field.Method("Place(at)", "Places an object of the Class, or a copy of the Prefab."),
	field.Method("DrawRectangle(corner, opposite)", "Draws a rectangle. When snapping to cells, it covers the cells of both points."),
	field.Method("DrawEllipse(corner, opposite)", "Draws an ellipse in such a box."),
	field.Method("DrawPoint(at)", "Draws a point."),
	field.Method("DrawPolygon(points)", "Draws a polygon through three or more points."),
	field.Method("DrawPolyline(points)", "Draws a polyline through two or more points."),
	field.Method("DrawText(at, text)", "Writes a text, from its top left corner."),
	field.Method("Link(entity, target, property=None)", "Links an entity to a target, by its first empty link unless a property is named."),
	field.Method("DrawPath(entity, property, points)", "Gives a path or a point property some points in the world."),
	field.Method("PixelsOf(entity)", "An entity's position as Tiled and LDtk store it: in the map's pixels, right and down from its layer."),
	field.Method("MoveToPixels(entity, pixels)", "Gives an entity a position in those pixels."),
	field.Method("ShowNames", "Whether the Scene view writes objects' names."),
	field.Method("ShowLinks", "Whether the Scene view draws links as arrows, and paths."),
	field.Method("ShowPixels", "Whether the Inspector and the status bar give positions in the file's own pixels."),
}

func newObjects(ed *Editor) *Objects {
	return &Objects{ShowNames: true, ShowLinks: true, editor: ed, settings: paint.ObjectSettings{DisplayScale: 1}}
}

// Settings returns the settings that the tools read.
func (o *Objects) Settings() *paint.ObjectSettings { return &o.settings }

// Snap is what the tools snap to.
func (o *Objects) Snap() mapobject.Snap { return o.settings.Snap }

// SetSnap chooses what the tools snap to.
func (o *Objects) SetSnap(snap mapobject.Snap) { o.settings.Snap = snap }

// Class is the class that Place places, or "".
func (o *Objects) Class() string { return o.settings.Kind.Class }

// SetClass chooses a class to place.
func (o *Objects) SetClass(class string) error {
	if _, err := mapobject.ClassNamed(o.editor.Scene, class); err != nil {
		return err
	}
	o.settings.Kind = paint.Kind{Class: class}
	return nil
}

// Prefab is the prefab that Place places, or "".
func (o *Objects) Prefab() field.Path { return o.settings.Kind.Prefab }

// SetPrefab chooses a prefab to place.
func (o *Objects) SetPrefab(path field.Path) error {
	if _, err := o.editor.Scene.PrefabModel(path); err != nil {
		return err
	}
	o.settings.Kind = paint.Kind{Prefab: path}
	return nil
}

// InUse says whether the user is working on objects and not on tiles: an object tool is in hand, or an object or its
// layer is selected.
func (o *Objects) InUse() bool {
	selected := o.editor.Selected()
	return o.editor.SceneView.Tool().OnObjects() || o.editor.Tilemap() == nil && o.editor.SceneView.Conveyor() == nil &&
		(scene.Above[*mapobject.ObjectLayer](selected) != nil || scene.Get[*mapobject.MapObject](selected) != nil)
}

// Place places an object of the class or the prefab in hand.
func (o *Objects) Place(at fixed.Vec) (*scene.Entity, error) {
	return o.editor.SceneView.Painter.PlaceObject(at)
}

func (o *Objects) gridAt(point fixed.Vec) mapobject.Grid {
	return mapobject.GridAt(o.editor.Scene, o.holderAt(point), o.settings.Snap)
}

func (o *Objects) addDraft(at fixed.Vec, draft mapobject.Draft) (*scene.Entity, error) {
	return o.add(draft.Name(), at, draft.AddTo)
}

// DrawRectangle draws a rectangle between two points.
func (o *Objects) DrawRectangle(corner, opposite fixed.Vec) (*scene.Entity, error) {
	return o.addDraft(corner, o.gridAt(corner).DraftBox(mapobject.Rectangle, corner, opposite))
}

// DrawEllipse draws an ellipse in the box between two points.
func (o *Objects) DrawEllipse(corner, opposite fixed.Vec) (*scene.Entity, error) {
	return o.addDraft(corner, o.gridAt(corner).DraftBox(mapobject.Ellipse, corner, opposite))
}

// DrawPoint draws a point.
func (o *Objects) DrawPoint(at fixed.Vec) (*scene.Entity, error) {
	return o.addDraft(at, o.gridAt(at).DraftPoint(at))
}

// DrawText writes a text from a point.
func (o *Objects) DrawText(at fixed.Vec, text field.Rows) (*scene.Entity, error) {
	return o.addDraft(at, o.gridAt(at).DraftText(text, at, at))
}

// DrawPolygon draws a polygon through some points.
func (o *Objects) DrawPolygon(points []fixed.Vec) (*scene.Entity, error) {
	return o.drawShape(mapobject.Polygon, points)
}

// DrawPolyline draws a polyline through some points.
func (o *Objects) DrawPolyline(points []fixed.Vec) (*scene.Entity, error) {
	return o.drawShape(mapobject.Polyline, points)
}

func (o *Objects) drawShape(shape mapobject.Shape, points []fixed.Vec) (*scene.Entity, error) {
	if len(points) == 0 {
		return nil, errors.New("there are no points to draw through")
	}
	g, snapped := o.gridAt(points[0]), make([]fixed.Vec, len(points))
	for i, point := range points {
		snapped[i] = g.Corner(point)
	}
	return o.addDraft(points[0], g.DraftPath(shape, slices.Compact(snapped)))
}

// Link links an entity to a target by one of its properties or, with "", by the one that the Link tool would fill.
func (o *Objects) Link(e, target *scene.Entity, property string) error {
	if e == nil || target == nil {
		return errors.New("a link needs an entity and a target")
	}
	if property == "" {
		_, property = mapobject.Links(e)
	}
	return mapobject.Link(e, property, target)
}

// DrawPath gives one of an entity's path or point properties some points in the world.
func (o *Objects) DrawPath(e *scene.Entity, property string, points []fixed.Vec) error {
	route, found := mapobject.RouteNamed(e, property)
	if !found {
		return fmt.Errorf("the entity has no path or point named %q", property)
	}
	g, snapped := mapobject.GridAt(o.editor.Scene, e.Parent(), o.settings.Snap), make([]fixed.Vec, len(points))
	for i, point := range points {
		snapped[i] = g.Center(point)
	}
	return route.Set(snapped)
}

var errNoEntity = errors.New("an entity is needed, not None")

// PixelsOf returns an entity's position in the file's own pixels.
func (o *Objects) PixelsOf(e *scene.Entity) (fixed.Vec, error) {
	if e == nil {
		return fixed.Vec{}, errNoEntity
	}
	return mapobject.FilePixelsOf(e).Of(e.Position()), nil
}

// MoveToPixels gives an entity a position in the file's own pixels.
func (o *Objects) MoveToPixels(e *scene.Entity, pixels fixed.Vec) error {
	if e == nil {
		return errNoEntity
	}
	return Place(e, mapobject.FilePixelsOf(e).Position(pixels))
}

// PixelsAt returns a point of the world in the pixels of the layer that an object there would go into.
func (o *Objects) PixelsAt(point fixed.Vec) fixed.Vec {
	return mapobject.FilePixelsIn(o.editor.Scene, o.holderAt(point)).Of(point)
}

// ReturnToTiles is called when the user picks a tool. If it is for cells and an object is selected, the tile layer that
// was painted last is selected again.
func (o *Objects) ReturnToTiles() {
	ed := o.editor
	if ed.SceneView.Tool().OnCells() && o.InUse() {
		if m := o.lastPainted(); m != nil {
			ed.Select(m.Entity())
		}
	}
}

// lastPainted returns the tile layer that was selected last if it belongs to the selection's map, or else that map.
func (o *Objects) lastPainted() *tilemap.Tilemap {
	ed := o.editor
	m := mapobject.NearestMap(ed.Scene, ed.Selected())
	if last := scene.Get[*tilemap.Tilemap](ed.Scene.Entity(ed.lastTileLayer)); last != nil && m != nil && last.Map() == m.Map() {
		return last
	}
	return m
}

// workspace implements paint.Workspace for the scene in front.
type workspace struct{ *Editor }

func (w workspace) CurrentScene() *scene.Scene            { return w.Scene }
func (w workspace) View() view.View                       { return w.SceneView.View }
func (w workspace) ObjectSettings() *paint.ObjectSettings { return &w.Objects.settings }
func (w workspace) HolderAt(at fixed.Vec) *scene.Entity   { return w.Objects.holderAt(at) }

func (w workspace) SelectEntitiesIn(corner, opposite fixed.Vec, add bool) {
	w.SceneView.SelectEntitiesIn(corner, opposite, add)
}

func (workspace) MoveLabel(entities []*scene.Entity) string {
	return "Move " + describeEntities(entities)
}

func (workspace) MoveEntities(entities []*scene.Entity, to func(int) fixed.Vec) error {
	return placeAll(entities, to)
}

func (w workspace) AddObject(name string, at fixed.Vec, add func(*scene.Entity) (*scene.Entity, error)) (*scene.Entity, error) {
	return w.Objects.add(name, at, add)
}
