package stage

import (
	"cmp"
	"fmt"
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Sprite draws an image, or one frame of a sheet, at its entity.
type Sprite struct {
	scene.Base

	Image         field.Path `files:"images" help:"The picture, or a sheet of animation frames. Without an image, the sprite is a square in its Tint color."`
	Columns       int        `min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"The number of frames across the image. If this is 0, the number comes from the image's tileset file, or is 1 if there is none."`
	Rows          int        `min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"The number of frames down the image. If this is 0, the number comes from the image's tileset file, or is 1 if there is none."`
	Frame         int        `min:"0" step:"0.1" help:"The frame to show when no clip is playing. Frames are numbered from 0, row by row."`
	PixelsPerUnit fixed.Num  `default:"16" min:"0.01" max:"100000" step:"0.1" help:"How many of the image's pixels make one world unit."`
	Size          fixed.Vec  `min:"0" max:"100000" zero:"Auto" help:"The width and height in world units. If you set this, it overrides Pixels Per Unit."`

	Rotation fixed.Num `step:"0.5" help:"The rotation in degrees, clockwise around the entity. Colliders and child entities do not rotate."`
	Scale    fixed.Vec `default:"1, 1" min:"-1000" max:"1000" step:"0.01" help:"Multiplies the width and the height. A negative number mirrors the picture."`
	Pivot    fixed.Vec `default:"0.5, 0.5" min:"-100" max:"100" step:"0.01" help:"The point of the picture that sits at the entity's position, and that it rotates and scales around. 0, 0 is the top left and 1, 1 is the bottom right."`

	Tint  field.Color `group:"Look" default:"#FFFFFF" help:"Multiplies the picture's colors and opacity."`
	FlipX bool        `group:"Look" help:"Mirrors the picture left to right."`
	FlipY bool        `group:"Look" help:"Turns the picture upside down."`
	Order int         `group:"Look" min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`
	Unlit bool        `group:"Look" help:"Ignores lighting. In a scene with lights, it is drawn at full brightness, on top of everything that is lit."`

	Clips     Clips  `group:"Animation" help:"Named animations, one per line. For example, Walk 4-7 @8 plays frames 4 to 7 at 8 frames per second. Add the word once to stop on the last frame."`
	Clip      string `group:"Animation" help:"The animation that plays during the game. Give the name of one of the Clips, or of a tag in an Aseprite file."`
	ClipStart int    `is:"unsaved,readonly,hidden" help:"The step at which the clip began."`

	cached cachedSheet
	// trails is nil until Rotation or Scale changes during play.
	trails *spriteTrails
}

// cachedSheet is a sprite's sheet, and the values of Columns and Rows that it was cut with.
type cachedSheet struct {
	sheet         *art.Sheet
	columns, rows int
	// tags has a clip for each of its tags.
	tags Clips
}

// SpriteType describes the component, for the list of components.
var SpriteType = scene.Define[Sprite]("Look", "Shows a picture, or one frame of a sprite sheet.",
	field.Method("Play(clip)", "Plays a clip from its start, unless it is already playing."),
	field.Method("ShownFrame", "The frame that is drawn now."),
	field.Method("Finished", "Whether a clip that plays once has reached its end."),
)

var whitePixel = &art.Picture{Pix: []art.Pixel{art.Premultiply(field.White)}, Stride: 1, Size: image.Pt(1, 1)}

// MissingPicture is drawn in place of an image that cannot be read.
var MissingPicture = art.Missing(image.Pt(16, 16), 0)

// Sheet returns the sprite's image cut into frames, or nil if it has no image.
func (s *Sprite) Sheet() *art.Sheet {
	if s.Image == "" {
		return nil
	}
	if c := &s.cached; !c.sheet.Current() || c.sheet.Name != s.Image || c.columns != s.Columns || c.rows != s.Rows {
		sheet := s.Scene().Art.Frames(s.Image, s.Columns, s.Rows)
		*c = cachedSheet{sheet, s.Columns, s.Rows, clipsOfTags(sheet.Tags)}
	}
	return s.cached.sheet
}

// Drawable implements Drawer. Most sprites are neither scaled nor rotated, and skip that work.
func (s *Sprite) Drawable(at fixed.Vec) Drawable {
	picture, size := s.frameAndSize()
	if s.trails == nil && s.Rotation == 0 && s.Scale == (fixed.Vec{X: fixed.One, Y: fixed.One}) && s.Pivot == (fixed.Vec{X: fixed.Half, Y: fixed.Half}) {
		return Drawable{Picture: picture, Box: fixed.Centered(at, size), Tint: s.Tint, FlipX: s.FlipX, FlipY: s.FlipY, Order: int16(s.Order), Unlit: s.Unlit}
	}
	rotation, scale := s.drawnPose()
	drawable := s.scaled(picture, size, at, scale)
	drawable.Rotate(rotation, at)
	return drawable
}

// Upright is the sprite's picture at the origin, with its Scale and Pivot but without its Rotation.
func (s *Sprite) Upright() Drawable {
	picture, size := s.frameAndSize()
	return s.scaled(picture, size, fixed.Vec{}, s.Scale)
}

// frameAndSize returns the picture that shows now, and its size in the world before Scale.
func (s *Sprite) frameAndSize() (*art.Picture, fixed.Vec) {
	picture, size := whitePixel, fixed.Vec{X: fixed.One, Y: fixed.One}
	if sheet := s.Sheet(); sheet != nil {
		picture = cmp.Or(sheet.Tile(s.ShownFrame()), MissingPicture)
		if picture != MissingPicture {
			inUnits := func(pixels int) fixed.Num { return fixed.FromInt(pixels) * fixed.One / s.PixelsPerUnit }
			size = fixed.Vec{X: inUnits(picture.Size.X), Y: inUnits(picture.Size.Y)}
		}
	}
	return picture, fixed.Vec{X: cmp.Or(s.Size.X, size.X), Y: cmp.Or(s.Size.Y, size.Y)}
}

// scaled returns a picture with its Pivot at a point.
func (s *Sprite) scaled(picture *art.Picture, size, at, scale fixed.Vec) Drawable {
	flipX, flipY := s.FlipX != (scale.X < 0), s.FlipY != (scale.Y < 0)
	size = fixed.Vec{X: size.X.Mul(scale.X.Abs()), Y: size.Y.Mul(scale.Y.Abs())}
	at = at.Add(fixed.Vec{X: pivotToMiddle(size.X, s.Pivot.X, flipX), Y: -pivotToMiddle(size.Y, s.Pivot.Y, flipY)})
	return Drawable{Picture: picture, Box: fixed.Centered(at, size), Tint: s.Tint, FlipX: flipX, FlipY: flipY, Order: int16(s.Order), Unlit: s.Unlit}
}

// pivotToMiddle returns how far a picture's middle is from its pivot along one axis. The pivot flips with the picture.
func pivotToMiddle(length, pivot fixed.Num, flipped bool) fixed.Num {
	if flipped {
		return length.Mul(pivot - fixed.Half)
	}
	return length.Mul(fixed.Half - pivot)
}

// HidesField implements scene.FieldHider.
func (s *Sprite) HidesField(f *field.Field) bool {
	return s.Image == "" && (f.Name == "Columns" || f.Name == "Rows" || f.Name == "Frame" || f.Name == "PixelsPerUnit" || f.Group == "Animation")
}

// Problems implements scene.ProblemChecker.
func (s *Sprite) Problems() []scene.Problem {
	sheet := s.Sheet()
	if sheet == nil {
		return nil
	}
	if sheet.Err != nil {
		return scene.FieldProblems("Image", sheet.Err)
	}
	var problems []scene.Problem
	check := func(name, what string, frame int) {
		if frame >= len(sheet.Tiles) {
			problems = append(problems, scene.Problem{Field: name, Cause: fmt.Sprintf("%s needs frame %d, but the last is %d", what, frame, len(sheet.Tiles)-1)})
		}
	}
	check("Frame", "the sprite", s.Frame)
	for _, clip := range s.Clips {
		check("Clips", clip.Name, clip.Last)
	}
	return append(problems, scene.FieldProblems("Clip", s.AllClips().check(s.Clip))...)
}

// SortGroup makes everything on and inside its entity sort as one thing.
type SortGroup struct {
	scene.Base

	Order int `min:"-30000" max:"30000" step:"0.1" help:"The drawing order of the whole group. Within the group, each sprite's own Order applies."`
}

// SortGroupType describes the component, for the list of components.
var SortGroupType = scene.Define[SortGroup]("Look", "Sorts the sprites on and inside this entity as one object, by the bottom of the lowest sprite.")

// FieldChanged implements scene.FieldObserver.
func (s *Sprite) FieldChanged(f *field.Field, before scene.Component) error {
	switch {
	case f.Name == "Clip":
		scene.Modify(s, func() { s.ClipStart = s.Scene().Clock })
	case (f.Name == "Rotation" || f.Name == "Scale") && s.Scene().Recording():
		s.noteChange(before.(*Sprite))
	}
	return nil
}
