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

// Sprite draws an image, or one frame of a sheet, centred on its entity.
type Sprite struct {
	scene.Base

	Image         field.Path `files:"images" help:"The picture, or a sheet of frames. With none, the sprite is a square of its tint."`
	Columns       int        `min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"Frames across the image. 0 takes the number from its tileset file, or else 1."`
	Rows          int        `min:"0" max:"4096" step:"0.1" zero:"Automatic" help:"Frames down the image. 0 takes the number from its tileset file, or else 1."`
	Frame         int        `min:"0" step:"0.1" help:"The frame shown while no clip plays, counting along each row from 0."`
	PixelsPerUnit fixed.Num  `default:"16" min:"0.01" max:"100000" step:"0.1" help:"How many of the image's pixels make one world unit."`
	Size          fixed.Vec  `min:"0" max:"100000" zero:"Auto" help:"Width and height in world units, in place of what Pixels Per Unit gives."`

	Tint  field.Color `group:"Look" default:"#FFFFFF" help:"Multiplies the picture's colors and opacity."`
	FlipX bool        `group:"Look" help:"Mirrors the picture left to right."`
	FlipY bool        `group:"Look" help:"Turns the picture upside down."`
	Order int         `group:"Look" min:"-30000" max:"30000" step:"0.1" help:"A higher order draws over a lower."`
	Unlit bool        `group:"Look" help:"In a scene with lights, draws it at full brightness, over all that is lit."`

	Clips     Clips  `group:"Animation" help:"Runs of frames, one to a row, such as Walk 4-7 @8. Add once to stop on the last frame."`
	Clip      string `group:"Animation" help:"The clip that plays while the game runs."`
	ClipStart int    `is:"unsaved,readonly,hidden" help:"The step at which the clip began."`

	cached cachedSheet
}

// cachedSheet is a sprite's sheet, and the values of Columns and Rows that it was cut with.
type cachedSheet struct {
	sheet         *art.Sheet
	columns, rows int
}

// SpriteType describes the component, for the list of components.
var SpriteType = scene.Define[Sprite]("Look", "A picture, or one frame of a sheet.",
	field.Method("Play(clip)", "Plays a clip from its start, unless it is already playing."),
	field.Method("ShownFrame", "The frame that is drawn now."),
	field.Method("Finished", "Whether a clip that plays once has reached its end."),
)

var (
	whitePixel     = &art.Picture{Pix: []art.Pixel{art.Premultiply(field.White)}, Stride: 1, Size: image.Pt(1, 1)}
	missingPicture = art.Missing(image.Pt(16, 16), 0)
)

// Sheet returns the sprite's image cut into frames, or nil if it has no image.
func (s *Sprite) Sheet() *art.Sheet {
	if s.Image == "" {
		return nil
	}
	if c := &s.cached; !c.sheet.Current() || c.sheet.Name != s.Image || c.columns != s.Columns || c.rows != s.Rows {
		*c = cachedSheet{s.Scene().Art.Sheet(s.Image, s.Columns, s.Rows), s.Columns, s.Rows}
	}
	return s.cached.sheet
}

// Drawable implements Drawer.
func (s *Sprite) Drawable(at fixed.Vec) Drawable {
	picture, size := whitePixel, fixed.Vec{X: fixed.One, Y: fixed.One}
	if sheet := s.Sheet(); sheet != nil {
		picture = cmp.Or(sheet.Tile(s.ShownFrame()), missingPicture)
		if picture != missingPicture {
			inUnits := func(pixels int) fixed.Num { return fixed.FromInt(pixels) * fixed.One / s.PixelsPerUnit }
			size = fixed.Vec{X: inUnits(picture.Size.X), Y: inUnits(picture.Size.Y)}
		}
	}
	if s.Size.X > 0 {
		size.X = s.Size.X
	}
	if s.Size.Y > 0 {
		size.Y = s.Size.Y
	}
	return Drawable{Picture: picture, Box: fixed.Centered(at, size), Tint: s.Tint, FlipX: s.FlipX, FlipY: s.FlipY, Order: int16(s.Order), Unlit: s.Unlit}
}

// HidesField implements scene.FieldHider.
func (s *Sprite) HidesField(f *field.Field) bool {
	return s.Image == "" && (f.Group == "" && f.Name != "Image" && f.Name != "Size" || f.Group == "Animation")
}

// Problems implements scene.ProblemChecker.
func (s *Sprite) Problems() []scene.Problem {
	sheet := s.Sheet()
	if sheet == nil {
		return nil
	}
	if sheet.Err != nil {
		return []scene.Problem{{Field: "Image", Cause: sheet.Err.Error()}}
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
	if _, err := s.Clips.find(s.Clip); s.Clip != "" && err != nil {
		problems = append(problems, scene.Problem{Field: "Clip", Cause: err.Error()})
	}
	return problems
}

// SortGroup makes everything on and inside its entity sort as one thing.
type SortGroup struct {
	scene.Base

	Order int `min:"-30000" max:"30000" step:"0.1" help:"The whole group's order. Inside it, each sprite's own order counts."`
}

// SortGroupType describes the component, for the list of components.
var SortGroupType = scene.Define[SortGroup]("Look", "Draws the sprites on and inside this entity together, sorted by their lowest foot.")
