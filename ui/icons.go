package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Icon is a small vector drawing on a 16×16 grid, written as strokes separated by semicolons. A stroke is a letter
// followed by numbers: l and points make an open line, p a closed line and f a filled convex shape; o and d, with a
// center and a radius, make a ring and a disc.
type Icon string

// The icons.
const (
	SelectIcon    Icon = "p 4 2 4 13 7 10.2 9 14.2 10.8 13.3 8.8 9.4 12.8 9.2"
	BrushIcon     Icon = "p 12 2 14 4 8.5 9.5 6.5 7.5;f 5.6 8.4 7.6 10.4 6.5 13 1.5 14.5 3 9.8"
	RectangleIcon Icon = "p 2.5 3.5 13.5 3.5 13.5 12.5 2.5 12.5;f 5 6 11 6 11 10 5 10"
	FillIcon      Icon = "p 7 3 12 8 7 13 2 8;f 2.5 8.5 11.5 8.5 7 13;l 5 1 8 4;d 13.5 12.5 1.6"
	LineIcon      Icon = "l 3 4 11.5 4 11.5 12;d 3 4 1.8;f 8.3 10.5 14.7 10.5 11.5 14.8"
	TurnIcon      Icon = "l 12.5 10.5 10.5 12.8 7.5 13.3 4.5 12 3 9 3.5 6 5.8 3.8 9 3.3 12 5;f 14 2 14 7.5 8.8 7"
	FlipIcon      Icon = "f 6.5 3 6.5 13 1 13;p 9.8 3.5 14.5 12.5 9.8 12.5"
	PlusIcon      Icon = "l 8 3 8 13;l 3 8 13 8"
	CloseIcon     Icon = "l 4 4 12 12;l 12 4 4 12"
	MoreIcon      Icon = "d 3.5 8 1.3;d 8 8 1.3;d 12.5 8 1.3"
	EyeIcon       Icon = "p 1.5 8 4.5 4.8 8 3.8 11.5 4.8 14.5 8 11.5 11.2 8 12.2 4.5 11.2;d 8 8 2.1"
	ShutEyeIcon   Icon = "l 1.5 6.5 4.5 9.3 8 10.2 11.5 9.3 14.5 6.5;l 8 10.2 8 13;l 4.5 9.3 3 11.8;l 11.5 9.3 13 11.8"
	SearchIcon    Icon = "o 7 7 4.2;l 10.2 10.2 14 14"
	PlayIcon      Icon = "f 4.5 2.5 13.5 8 4.5 13.5"
	PauseIcon     Icon = "f 4 3 7 3 7 13 4 13;f 9 3 12 3 12 13 9 13"
	StepIcon      Icon = "f 3 3 10.5 8 3 13;f 11 3 13 3 13 13 11 13"
	StopIcon      Icon = "f 3.5 3.5 12.5 3.5 12.5 12.5 3.5 12.5"
	GridIcon      Icon = "p 2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5;l 8 2.5 8 13.5;l 2.5 8 13.5 8"
	FrameIcon     Icon = "l 2.5 6 2.5 2.5 6 2.5;l 10 2.5 13.5 2.5 13.5 6;l 13.5 10 13.5 13.5 10 13.5;l 6 13.5 2.5 13.5 2.5 10;d 8 8 1.6"
	EntityIcon    Icon = "o 8 8 3.6"
	MapIcon       Icon = "f 2 2 7.3 2 7.3 7.3 2 7.3;f 8.7 8.7 14 8.7 14 14 8.7 14;p 9.3 2.6 13.4 2.6 13.4 6.7 9.3 6.7;p 2.6 9.3 6.7 9.3 6.7 13.4 2.6 13.4"
	LayerIcon     Icon = "p 8 2.5 14 6 8 9.5 2 6;l 2 10 8 13.5 14 10"
	ImageIcon     Icon = "p 2.5 3 13.5 3 13.5 13 2.5 13;f 3 12.5 7 7 11.5 12.5;d 10.6 6.2 1.3"
	CameraIcon    Icon = "p 2 4.5 10.5 4.5 10.5 11.5 2 11.5;f 10.5 8 14.8 4.5 14.8 11.5"
	FolderIcon    Icon = "f 1.5 3 6 3 7.8 5 1.5 5;f 1.5 5 14.5 5 14.5 13 1.5 13"
	FileIcon      Icon = "p 3.5 2 9.5 2 12.5 5 12.5 14 3.5 14;l 9.5 2 9.5 5 12.5 5"
	ScriptIcon    Icon = "l 5.5 4.5 2 8 5.5 11.5;l 10.5 4.5 14 8 10.5 11.5"
	PrefabIcon    Icon = "p 8 2 13.5 5 13.5 11 8 14 2.5 11 2.5 5;l 2.5 5 8 8 13.5 5;l 8 8 8 14"
	WarningIcon   Icon = "p 8 2 14.5 13.5 1.5 13.5;l 8 6 8 9.5;d 8 11.4 0.9"
	UpIcon        Icon = "l 3.5 7.5 8 3 12.5 7.5;l 8 3 8 13.5"
	RightIcon     Icon = "l 6 4 10 8 6 12"
	LockIcon      Icon = "f 3.5 7.5 12.5 7.5 12.5 14 3.5 14;l 5.3 7.5 5.3 4.5 6.5 2.6 9.5 2.6 10.7 4.5 10.7 7.5"
	CopyIcon      Icon = "p 5.5 5.5 13.5 5.5 13.5 13.5 5.5 13.5;l 2.5 10.5 2.5 2.5 10.5 2.5"
	UpendIcon     Icon = "f 3 6.5 13 1 13 6.5;p 3.5 9.8 12.5 9.8 12.5 14.5"
	LinkIcon      Icon = "d 3.5 12.5 2;l 3.5 12.5 11 5;f 14 2 12.5 8.5 7.5 3.5"
	SpeechIcon    Icon = "p 2 3 14 3 14 11 8 11 4.5 14 4.5 11 2 11;l 5 7 11 7"
	DownIcon      Icon = "l 4 6 8 10 12 6"
)

type stroke struct {
	kind    string
	numbers []float32
}

var parsedIcons = map[Icon][]stroke{}

func (icon Icon) strokes() []stroke {
	if _, known := parsedIcons[icon]; !known {
		for part := range strings.SplitSeq(string(icon), ";") {
			words := strings.Fields(part)
			s := stroke{kind: words[0]}
			for _, word := range words[1:] {
				n, _ := strconv.ParseFloat(word, 32) // Icons are constants, so a mistake shows at once on the screen.
				s.numbers = append(s.numbers, float32(n))
			}
			parsedIcons[icon] = append(parsedIcons[icon], s)
		}
	}
	return parsedIcons[icon]
}

// Draw draws the icon in a square of a size about a centre, in the current window.
func (icon Icon) Draw(center imgui.Vec2, size float32, color Color) {
	list, unit, ink := imgui.WindowDrawList(), size/16, color.U32()
	at := func(x, y float32) imgui.Vec2 { return V(center.X+(x-8)*unit, center.Y+(y-8)*unit) }
	for _, s := range icon.strokes() {
		n := s.numbers
		switch s.kind {
		case "o":
			list.AddCircleV(at(n[0], n[1]), n[2]*unit, ink, 0, 1.3*unit)
			continue
		case "d":
			list.AddCircleFilled(at(n[0], n[1]), n[2]*unit, ink)
			continue
		}
		for i := 0; i < len(n); i += 2 {
			list.PathLineTo(at(n[i], n[i+1]))
		}
		switch s.kind {
		case "f":
			list.PathFillConvex(ink)
		case "p":
			list.PathStrokeV(ink, imgui.DrawFlagsClosed, 1.3*unit)
		default:
			list.PathStrokeV(ink, imgui.DrawFlagsNone, 1.3*unit)
		}
	}
}

// Inline lays the icon out like a word of text.
func (icon Icon) Inline(color Color) {
	height := imgui.TextLineHeight()
	imgui.Dummy(V(Px(16), height))
	icon.Draw(ItemCenter(), Px(15), color)
}

// Arrow returns the icon for a section that is expanded or collapsed.
func Arrow(expanded bool) Icon {
	if expanded {
		return DownIcon
	}
	return RightIcon
}

// Eye returns the icon for something that is shown or hidden.
func Eye(shown bool) Icon {
	if shown {
		return EyeIcon
	}
	return ShutEyeIcon
}

var componentIcons = map[string]Icon{
	"Tilemap": MapIcon, "Sprite": ImageIcon, "Camera": CameraIcon, "Script": ScriptIcon, "SortGroup": LayerIcon, "Light": lightIcon, "AmbientLight": lightIcon,
	"MapObject": objectIcon, "ObjectLayer": LayerIcon, "ImageLayer": ImageIcon, "WorldMap": FolderIcon, "LineTool": LineIcon, "LineTiles": LineIcon,

	"SoundEffect": SoundIcon, "BackgroundMusic": musicIcon, "SoundMix": SoundIcon, "VolumeControl": SoundIcon,

	"Tween":       "l 2 13 5 12.4 7 10.2 9 5.8 11 3.6 14 3;d 2.5 13 1.6;d 13.5 3 1.6",
	"Particles":   "d 8 12.5 2;d 4 8 1.4;d 11.5 7.5 1.4;d 7.5 5 1.1;d 2.8 3.2 .9;d 13 2.8 .9",
	"CameraShake": "p 5 4.5 11 4.5 11 11.5 5 11.5;l 2.6 4 1.4 6.7 2.6 9.3 1.4 12;l 13.4 4 14.6 6.7 13.4 9.3 14.6 12",

	"Text": textIcon, "Label": textIcon, "Image": ImageIcon,

	"Screen":       "p 2 3 14 3 14 11 2 11;l 5.5 13.5 10.5 13.5",
	"Layout":       "l 2.5 6 2.5 2.5 6 2.5;l 10 2.5 13.5 2.5 13.5 6;l 13.5 10 13.5 13.5 10 13.5;l 6 13.5 2.5 13.5 2.5 10",
	"Panel":        "p 2.5 3.5 13.5 3.5 13.5 12.5 2.5 12.5",
	"Bar":          "p 2 5.5 14 5.5 14 10.5 2 10.5;f 2 5.5 9.5 5.5 9.5 10.5 2 10.5",
	"Button":       "p 3.5 4.5 12.5 4.5 14 6 14 10 12.5 11.5 3.5 11.5 2 10 2 6;l 5.5 8 10.5 8",
	"DialogueBox":  "p 2.5 3 13.5 3 13.5 10.5 8 10.5 5 13.5 5 10.5 2.5 10.5",
	"Sequence":     SpeechIcon,
	"Counter":      "l 6.5 2.5 5 13.5;l 11 2.5 9.5 13.5;l 3 6 13.5 6;l 2.5 10 13 10",
	"Switch":       "p 4.5 4.5 11.5 4.5 14 6.5 14 9.5 11.5 11.5 4.5 11.5 2 9.5 2 6.5;d 10.5 8 2",
	"Inventory":    "p 2.5 6 4.5 3 11.5 3 13.5 6 13.5 13 2.5 13;l 2.5 6 13.5 6;l 6.5 9 9.5 9",
	"Recipe":       "p 2.5 13.5 2.5 6 6.3 8.5 6.3 6 10 8.5 10 2.5 13.5 2.5 13.5 13.5",
	"Conveyor":     "l 2 3.5 14 3.5;l 2 12.5 14 12.5;l 4.5 5.8 6.7 8 4.5 10.2;l 9 5.8 11.2 8 9 10.2",
	"Placer":       "p 2.5 2.5 10.5 2.5 10.5 10.5 2.5 10.5;l 12.5 10 12.5 15;l 10 12.5 15 12.5",
	"Door":         "l 3.5 13.5 3.5 2.5 12.5 2.5 12.5 13.5;l 1.5 13.5 14.5 13.5;d 10 8.5 1",
	"Carried":      "p 2.5 5.5 13.5 5.5 13.5 13.5 2.5 13.5;l 5.5 5.5 5.5 2.5 10.5 2.5 10.5 5.5",
	"Footprint":    "p 2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5;l 8 2.5 8 13.5;l 2.5 8 13.5 8",
	"Attack":       "l 13.5 2.5 3 13;l 3.5 8.5 7.5 12.5;l 10.5 2.5 13.5 2.5 13.5 5.5",
	"FreeChaser":   "d 12 4 2;l 2.5 13.5 8.5 7.5;l 4.5 7.5 8.5 7.5 8.5 11.5",
	"ConveyorPort": "l 8 3 13.5 3 13.5 13 8 13;l 2 8 10 8;l 7 5 10 8 7 11",
	"Collider":     "p 3.5 3.5 12.5 3.5 12.5 12.5 3.5 12.5;d 3.5 3.5 1.6;d 12.5 3.5 1.6;d 12.5 12.5 1.6;d 3.5 12.5 1.6",
}

const textIcon Icon = "l 3.5 5 3.5 3 12.5 3 12.5 5;l 8 3 8 13;l 6 13 10 13"

const objectIcon Icon = "p 2.5 6 8.5 2.5 13.5 7 11 13.5 4 12.5"

const lightIcon Icon = "p 6 11 4.2 7.5 4.5 4.2 8 2 11.5 4.2 11.8 7.5 10 11;l 6.3 13.7 9.7 13.7"

const gearIcon Icon = "o 8 8 3.4;l 8 2 8 4.5;l 8 11.5 8 14;l 2.8 5 5 6.3;l 11 9.7 13.2 11;l 2.8 11 5 9.7;l 11 6.3 13.2 5"

// IconOfType returns the icon for a type of component.
func IconOfType(t *scene.Type) Icon {
	if icon, ok := componentIcons[t.Name]; ok {
		return icon
	}
	return gearIcon
}

// IconOfEntity returns the icon of an entity's most telling component, or the icon for a prefab or a layer.
func IconOfEntity(e *scene.Entity) Icon {
	if e.Prefab() != "" {
		return PrefabIcon
	}
	if m := scene.Get[*tilemap.Tilemap](e); m != nil && m.IsLayer() {
		return LayerIcon
	}
	icon := EntityIcon
	for _, c := range e.Components() {
		needsOthers := c.Type().Category == "Screen" && len(c.Type().Needs) > 0 // A button says more than its panel does.
		if icon == EntityIcon || icon == gearIcon || needsOthers || icon == ScriptIcon && IconOfType(c.Type()) != gearIcon {
			icon = IconOfType(c.Type())
		}
	}
	return icon
}

// Categories returns the component types that users can add, grouped by category. Categories and types are sorted by
// name.
func Categories() [][]*scene.Type {
	types := slices.DeleteFunc(slices.Clone(scene.Types()), func(t *scene.Type) bool { return t.Category == "" })
	slices.SortStableFunc(types, func(a, b *scene.Type) int { return strings.Compare(a.Category, b.Category) })
	return GroupBy(types, func(t *scene.Type) string { return t.Category })
}
