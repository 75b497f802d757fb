package mapobject

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// DrawOrder decides which of two objects in a layer is on top.
type DrawOrder uint8

// The draw orders.
const (
	TopDown DrawOrder = iota
	AsListed
)

// Options implements field.Chooser.
func (DrawOrder) Options() []string { return []string{"TopDown", "AsListed"} }

// ObjectLayer says how the objects that are its entity's children are drawn.
type ObjectLayer struct {
	scene.Base

	DrawOrder DrawOrder   `help:"Which objects are drawn on top. Top Down puts objects lower on the screen in front. As Listed uses their order in the Hierarchy."`
	Tint      field.Color `default:"#FFFFFF" help:"Multiplies the tiles' colors, and every object's opacity."`
	Blend     blend.Mode  `help:"How the tiles' colors combine with what is under them."`
	Color     field.Color `default:"#A0A0A4" help:"The color that shapes are marked in."`
	Order     int         `min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`
	Locked    bool        `help:"Stops you from selecting this layer's objects in the Scene view, and from adding new ones with the tools."`
	_         bool        `name:"Solid" is:"unsaved" help:"Turns Solid on or off for every object in the layer, except points and texts."`

	Scale    fixed.Num `is:"hidden" default:"1" min:"0.001" max:"1000" help:"Multiplies the size of the objects, as LDtk does on a layer with parallax."`
	Grid     int       `is:"hidden" min:"0" max:"4096" help:"The size in pixels of an LDtk layer's cells. If it is set, scripts get the objects' points as cells."`
	Backdrop bool      `is:"hidden" help:"Marks the layer that holds an LDtk level's background image, which is that level's alone."`

	// sorted is a pointer so that changing this cache does not change the component, which undo and rewind copy.
	sorted *sortedObjects
}

// sortedObjects is the layer's children in their last draw order. It is rebuilt when the scene's structure changes.
type sortedObjects struct {
	structure uint64
	objects   []indexedEntity
}

type indexedEntity struct {
	entity *scene.Entity
	index  int
}

// These describe the components, for the list of components. defaultLayer is used for objects that are in no layer.
var (
	ObjectLayerType = scene.Define[ObjectLayer]("Level", "Holds Map Objects, and says how they are drawn.")
	ImageLayerType  = scene.Define[ImageLayer]("Level", "Shows a picture at the map's scale, with its top left corner at the entity. The picture can repeat.")
	defaultLayer    = ObjectLayerType.Blank().(*ObjectLayer)
)

// IgnoresID implements scene.IDIndependent.
func (*ObjectLayer) IgnoresID() {}

// IgnoresID implements scene.IDIndependent.
func (*ImageLayer) IgnoresID() {}

// Init implements scene.Initializer.
func (l *ObjectLayer) Init() { l.sorted = new(sortedObjects) }

// VisitChildren implements stage.ChildOrderer.
func (l *ObjectLayer) VisitChildren(visit func(*scene.Entity)) {
	s := l.sorted
	if structure := l.Scene().Structure(); s.structure != structure {
		s.structure, s.objects = structure, s.objects[:0]
		for i, e := range l.Entity().Children() {
			s.objects = append(s.objects, indexedEntity{e, i})
		}
	}
	slices.SortFunc(s.objects, func(a, b indexedEntity) int { // Sorting is quick when the objects are already in order.
		if l.DrawOrder == AsListed {
			return a.index - b.index
		}
		return cmp.Or(cmp.Compare(b.entity.LocalPosition().Y, a.entity.LocalPosition().Y), a.index-b.index)
	})
	for _, object := range s.objects {
		visit(object.entity)
	}
}

// OnLockedLayer reports whether an entity is a locked image layer, or is or is inside a locked object layer.
func OnLockedLayer(e *scene.Entity) bool {
	picture, objects := scene.Get[*ImageLayer](e), scene.Above[*ObjectLayer](e)
	return picture != nil && picture.Locked || objects != nil && objects.Locked
}

// ImageLayer is a picture among a map's layers.
type ImageLayer struct {
	scene.Base

	Image    field.Path  `files:"images" help:"The picture."`
	RepeatX  bool        `help:"Repeats the picture left and right without end."`
	RepeatY  bool        `help:"Repeats the picture up and down without end."`
	Tint     field.Color `default:"#FFFFFF" help:"Multiplies the picture's colors and opacity."`
	Blend    blend.Mode  `help:"How the picture's colors combine with what is under it."`
	ColorKey field.Color `help:"A color in the picture to treat as transparent. If this color is itself transparent, it has no effect."`
	Order    int         `min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`
	Locked   bool        `help:"Keeps clicks in the Scene view from picking the picture."`
}

func (l *ImageLayer) picture() *art.Picture {
	if l.Image == "" {
		return nil
	}
	picture, _ := l.Scene().Art.Image(l.Image) // Problems reports the error.
	return cmp.Or(picture, stage.MissingPicture)
}

func (l *ImageLayer) box(picture *art.Picture, at fixed.Vec) fixed.Box {
	return pixelSpaceIn(l.Scene(), l.Entity()).boxInWorld(fixed.Box{Max: fixed.FromPoint(picture.Size)}, at)
}

// Extent implements stage.ViewDrawer.
func (l *ImageLayer) Extent(at fixed.Vec) (fixed.Box, bool) {
	if picture := l.picture(); picture != nil {
		return l.box(picture, at), true
	}
	return fixed.Box{}, false
}

// DrawableInView implements stage.ViewDrawer.
func (l *ImageLayer) DrawableInView(at fixed.Vec, _ *stage.ViewContext) stage.Drawable {
	picture, copies := l.picture(), image.Pt(1, 1)
	if picture == nil {
		return stage.Drawable{}
	}
	const fewestPixels = 256 // A smaller picture is tiled into a larger one, so that covering the screen takes fewer quads.
	repeats := picture != stage.MissingPicture
	if repeats && l.RepeatX {
		copies.X = (fewestPixels-1)/picture.Size.X + 1
	}
	if repeats && l.RepeatY {
		copies.Y = (fewestPixels-1)/picture.Size.Y + 1
	}
	if from := picture; l.ColorKey.A > 0 || copies != image.Pt(1, 1) {
		tiled := slicing{{pixels: from.Size.X * copies.X, span: from.Size.X}, {pixels: from.Size.Y * copies.Y, span: from.Size.Y}}
		picture = pictureCaches.Of(l.Scene()).get(pictureKey{from: from, key: l.ColorKey, slicing: tiled}, func() *art.Picture { return tiled.apply(from).Keyed(l.ColorKey) })
	}
	return stage.Drawable{
		Picture: pictureCaches.Of(l.Scene()).forTint(picture, l.Tint), Box: l.box(picture, at), Tint: l.Tint, Blend: l.Blend, Order: int16(l.Order),
		SortAsLayer: true, RepeatX: repeats && l.RepeatX, RepeatY: repeats && l.RepeatY,
	}
}

// Problems implements scene.ProblemChecker.
func (l *ImageLayer) Problems() []scene.Problem {
	if l.picture() == stage.MissingPicture {
		_, err := l.Scene().Art.Image(l.Image)
		return scene.FieldProblems("Image", err)
	}
	return nil
}
