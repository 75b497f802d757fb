package stage

import (
	"regexp"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Clip is a named animation: a range of a sprite's frames. With Once, it stops on its last frame.
type Clip struct {
	Name string
	tile.Run
	Once bool
}

// Clips is the type of a Sprite's Clips field, which has a row of text for each clip.
type Clips []Clip

// Kind implements field.Custom.
func (*Clips) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (clips *Clips) Encode(field.Context) field.Value {
	rows := make([]string, len(*clips))
	for i, clip := range *clips {
		rows[i] = clip.Name + " " + clip.String()
		if clip.Once {
			rows[i] += " once"
		}
	}
	return field.TextsOf(rows)
}

var clipRow = regexp.MustCompile(`^(.+?)[\s:,;]+(\d+(?:\s*[-–—]\s*\d+)?(?:[\s,]*@\s*\S+?)?)([\s,]+(?i:once))?$`)

// Decode implements field.Custom.
func (clips *Clips) Decode(v field.Value, _ field.Context) error {
	rows, err := v.AsRows()
	for i, row := range rows {
		row = strings.TrimSpace(row)
		if row == "" {
			continue
		}
		parts := clipRow.FindStringSubmatch(row)
		if parts == nil {
			return v.Row(i).Errorf("line %d: %q is not a clip such as Walk 4-7 @8", i+1, row)
		}
		run, err := tile.ParseRun(parts[2])
		if err != nil {
			return v.Row(i).Errorf("line %d: %w", i+1, err)
		}
		*clips = append(*clips, Clip{parts[1], run, parts[3] != ""})
	}
	return err
}

func (clips Clips) named(name string) *Clip {
	for i := range clips {
		if strings.EqualFold(clips[i].Name, name) {
			return &clips[i]
		}
	}
	return nil
}

func (clips Clips) find(name string) (*Clip, error) {
	if clip := clips.named(name); clip != nil {
		return clip, nil
	}
	names := make([]string, len(clips))
	for i, clip := range clips {
		names[i] = clip.Name
	}
	return nil, field.Unknown("clip", name, names)
}

// Play plays a clip from its start, unless that clip is already playing. An empty name goes back to showing Frame.
func (s *Sprite) Play(name string) error {
	if name != "" {
		if _, err := s.Clips.find(name); err != nil {
			return err
		}
	}
	if !strings.EqualFold(name, s.Clip) || s.Finished() {
		scene.Modify(s, func() { s.Clip, s.ClipStart = name, s.Scene().Clock })
	}
	return nil
}

// FieldChanged implements scene.FieldObserver.
func (s *Sprite) FieldChanged(f *field.Field, _ scene.Component) error {
	if f.Name == "Clip" {
		scene.Modify(s, func() { s.ClipStart = s.Scene().Clock })
	}
	return nil
}

// ShownFrame returns the frame that is drawn now. It is computed from the clock, so a playing clip adds no work to a
// step.
func (s *Sprite) ShownFrame() int {
	clip := s.Clips.named(s.Clip)
	if clip == nil {
		return s.Frame
	}
	played := clip.Played(s.Scene().Clock - s.ClipStart)
	if clip.Once {
		return min(clip.First+played, clip.Last)
	}
	return clip.First + played%clip.Len()
}

// Finished says whether a clip that plays once has reached its end.
func (s *Sprite) Finished() bool {
	clip := s.Clips.named(s.Clip)
	return clip != nil && clip.Once && clip.Played(s.Scene().Clock-s.ClipStart) >= clip.Len()
}
