package screen

import (
	"cmp"
	"image"
	"math"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// BarStyle is how a Bar shows its number.
type BarStyle uint8

// The styles.
const (
	Filled BarStyle = iota
	Upright
	Icons
)

// Options implements field.Chooser.
func (BarStyle) Options() []string { return []string{"Bar", "Upright", "Icons"} }

// mostIcons limits the icons of one Bar.
const mostIcons = 400

// Bar shows a number as a length, or as a row of icons.
type Bar struct {
	scene.Base

	Source field.EntityID `help:"The entity whose value it shows. If this is empty, it uses a Carried entity that has the output, or else the first entity that has it."`
	Output string         `default:"Health" help:"The number to show: Health, a Counter's Value, an Inventory's Count:Key, or a game-wide value as Game:coins."`
	Max    fixed.Num      `min:"0" step:"0.1" zero:"Automatic" help:"The value at which the bar is full. If this is 0, it uses Max Health, a Counter's Goal, or else the current value."`

	Style      BarStyle    `group:"Look" help:"A bar that fills from the left, one that fills upward, or a row of icons. With no image, the icons are hearts."`
	Color      field.Color `group:"Look" default:"#E5484D" help:"The color of the full part."`
	EmptyColor field.Color `group:"Look" default:"#14161BB4" help:"The color of the empty part. It tints the image, if there is no Empty Frame."`
	PerIcon    fixed.Num   `group:"Look" default:"1" min:"0.001" step:"0.1" help:"How much each icon is worth. At 2, an odd value shows half an icon."`
	PerRow     int         `group:"Look" default:"10" min:"1" max:"400" step:"0.1" help:"The icons in each row."`
	Frames
	EmptyFrame int `default:"-1" min:"-1" step:"0.1" help:"The frame for the empty part, or -1 for none."`
}

// BarType describes the component, for the list of components.
var BarType = scene.Define[Bar](category, "Shows health or another number on a screen, as a bar or as icons such as hearts.").Needing("Layout")

// heart is the icon of a Bar that has no image. It is white, so that it takes the bar's colors.
var heart = iconOf(
	".###...###.",
	"#ooo#.#ooo#",
	"#oooo#oooo#",
	"#ooooooooo#",
	"#ooooooooo#",
	".#ooooooo#.",
	"..#ooooo#..",
	"...#ooo#...",
	"....#o#....",
	".....#.....",
)

func iconOf(rows ...string) *art.Picture {
	colors := map[rune]art.Pixel{'#': 0xFF302830, 'o': 0xFFFFFFFF}
	icon := art.NewPicture(image.Pt(len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, mark := range row {
			icon.Row(y)[x] = colors[mark]
		}
	}
	return icon
}

func (b *Bar) number(output string) (float64, error) {
	value, err := logic.Read(b, b.Source, output)
	if err != nil || value.Shape == field.NullShape || value.Shape == field.BoolShape && !value.Bool {
		return 0, err
	}
	if value.Bool {
		return 1, nil
	}
	n, err := value.AsNum()
	return n.Float(), err
}

// amounts returns the number to show and the number at which the bar is full. With nothing to show, the Scene view
// gets a sample.
func (b *Bar) amounts(c *stage.Canvas) (value, full float64) {
	value, err := b.number(b.Output)
	full = b.Max.Float()
	if full == 0 && err == nil {
		full = value
		if limit, err := b.number("Max" + strings.TrimSpace(b.Output)); err == nil && limit > 0 {
			full = limit
		} else if counter := scene.Get[*logic.Counter](b.Scene().Entity(b.Source)); counter != nil {
			full = max(full, float64(counter.Goal), float64(counter.First))
		}
	}
	if c.Editing && full <= 0 {
		return 2 * b.PerIcon.Float(), 3 * b.PerIcon.Float()
	}
	full = max(full, 0)
	return min(max(value, 0), full), full
}

func (b *Bar) icon() *art.Picture { return cmp.Or(b.picture(b.Scene(), b.Frame), heart) }

func (b *Bar) iconCount(full float64) int {
	return int(min(math.Ceil(full/b.PerIcon.Float()), mostIcons))
}

// iconBox returns where an icon is, from the bar's top left.
func (b *Bar) iconBox(index int) image.Rectangle {
	size := b.icon().Size
	return image.Rectangle{Max: size}.Add(image.Pt(index%b.PerRow*(size.X+1), index/b.PerRow*(size.Y+1)))
}

func (b *Bar) naturalSize(c *stage.Canvas, _ int) image.Point {
	_, full := b.amounts(c)
	count := b.iconCount(full)
	switch {
	case b.Style == Icons && count == 0:
		return image.Point{}
	case b.Style == Icons:
		return largest(b.iconBox(count-1).Max, b.iconBox(min(count, b.PerRow)-1).Max)
	case b.Image != "":
		return b.icon().Size
	case b.Style == Upright:
		return image.Pt(6, 64)
	}
	return image.Pt(64, 6)
}

func (b *Bar) draw(c *stage.Canvas, box image.Rectangle, _ int, _ buttonLook) {
	value, full := b.amounts(c)
	if b.Style != Icons {
		b.drawShare(c, box, value/cmp.Or(full, 1))
		return
	}
	for i := range b.iconCount(full) {
		b.drawShare(c, b.iconBox(i).Add(box.Min), min(max(value/b.PerIcon.Float()-float64(i), 0), 1))
	}
}

// drawShare draws the bar, or one icon, with a share of it from 0 to 1 full.
func (b *Bar) drawShare(c *stage.Canvas, box image.Rectangle, share float64) {
	e := b.Entity()
	fullBox, emptyBox := b.split(box, share)
	if b.Image == "" && b.Style != Icons {
		c.Fill(e, emptyBox, b.EmptyColor)
		c.Fill(e, fullBox, b.Color)
		return
	}
	full, fullTint, empty, emptyTint := b.icon(), b.Color, b.icon(), b.EmptyColor
	if b.Image != "" {
		fullTint = field.White
	}
	if b.Image != "" && b.EmptyFrame >= 0 {
		empty, emptyTint = b.picture(b.Scene(), b.EmptyFrame), field.White
	}
	fullPart, _ := b.split(full.Bounds(), share)
	_, emptyPart := b.split(empty.Bounds(), share)
	c.Draw(e, emptyBox, empty, emptyPart, emptyTint)
	c.Draw(e, fullBox, full, fullPart, fullTint)
}

// split cuts a box into its full and its empty part. Only 0 looks empty, and only 1 looks full.
func (b *Bar) split(box image.Rectangle, share float64) (full, empty image.Rectangle) {
	part := func(length int) int {
		if share <= 0 || share >= 1 {
			return int(share) * length
		}
		return max(min(int(math.Round(share*float64(length))), length-1), 1)
	}
	full, empty = box, box
	if b.Style == Upright {
		full.Min.Y = box.Max.Y - part(box.Dy())
		empty.Max.Y = full.Min.Y
	} else {
		full.Max.X = box.Min.X + part(box.Dx())
		empty.Min.X = full.Max.X
	}
	return full, empty
}

// HidesField implements scene.FieldHider.
func (b *Bar) HidesField(f *field.Field) bool {
	switch f.Name {
	case "PerIcon", "PerRow":
		return b.Style != Icons
	case "Color":
		return b.Image != ""
	case "EmptyFrame":
		return b.Image == ""
	}
	return b.hides(f.Name)
}

// Suggestions implements scene.ValueSuggester.
func (b *Bar) Suggestions(f *field.Field) []string { return logic.SuggestOutputs(b, b.Source, f) }

// Problems implements scene.ProblemChecker.
func (b *Bar) Problems() []scene.Problem {
	problems := b.problems(b.Scene())
	if _, err := b.number(b.Output); b.Source != 0 {
		problems = append(problems, scene.FieldProblems("Output", err)...)
	}
	return problems
}

// Hints implements scene.HintProvider. With no Source, what has the output may yet be carried in from another scene.
func (b *Bar) Hints() []scene.Problem {
	if _, err := b.number(b.Output); b.Source == 0 {
		return scene.FieldProblems("Output", err)
	}
	return nil
}
