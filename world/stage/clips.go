package stage

import (
	"regexp"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Clip is a named animation: a range of a sprite's frames. With Once, it stops on its last frame.
type Clip struct {
	Name string
	tile.Run
	Once bool
	// Tag, if set, is the tag of the sprite's image that the clip stands for. It plays in place of the Run.
	Tag *art.Tag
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
		*clips = append(*clips, Clip{Name: parts[1], Run: run, Once: parts[3] != ""})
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

// check returns an error if a name is neither empty nor that of a clip.
func (clips Clips) check(name string) error {
	if name == "" || clips.named(name) != nil {
		return nil
	}
	return field.Unknown("clip", name, clips.names())
}

func (clips Clips) names() (names []string) {
	for _, clip := range clips {
		names = append(names, clip.Name)
	}
	return names
}

// AllClips lists the sprite's Clips, and then the tags of its image whose names those do not have. It must not be changed.
func (s *Sprite) AllClips() Clips {
	if s.Sheet() == nil || len(s.cached.tags) == 0 {
		return s.Clips
	}
	if len(s.Clips) == 0 {
		return s.cached.tags
	}
	all := slices.Clone(s.Clips)
	for _, clip := range s.cached.tags {
		if s.Clips.named(clip.Name) == nil {
			all = append(all, clip)
		}
	}
	return all
}

func clipsOfTags(tags []art.Tag) (clips Clips) {
	for i, tag := range tags {
		clips = append(clips, Clip{Name: tag.Name, Once: tag.Count > 0, Tag: &tags[i]})
	}
	return clips
}

// PlayingClip returns the clip that Clip names, or nil. It must not be changed.
func (s *Sprite) PlayingClip() *Clip {
	if s.Clip == "" {
		return nil
	}
	if own := s.Clips.named(s.Clip); own != nil || s.Sheet() == nil {
		return own
	}
	return s.cached.tags.named(s.Clip)
}

// Play plays a clip from its start, unless that clip is already playing. An empty name goes back to showing Frame.
func (s *Sprite) Play(name string) error {
	if err := s.AllClips().check(name); err != nil {
		return err
	}
	if !strings.EqualFold(name, s.Clip) || s.Finished() {
		scene.Modify(s, func() { s.Clip, s.ClipStart = name, s.Scene().Clock })
	}
	return nil
}

// ShownFrame returns the frame that is drawn now. It is computed from the clock, so a playing clip adds no work to a
// step.
func (s *Sprite) ShownFrame() int {
	if s.Clip == "" {
		return s.Frame
	}
	frame, _ := s.clipState()
	return frame
}

// Finished says whether a clip that plays once has reached its end.
func (s *Sprite) Finished() bool {
	_, finished := s.clipState()
	return finished
}

func (s *Sprite) clipState() (frame int, finished bool) {
	clip := s.PlayingClip()
	if clip == nil {
		return s.Frame, false
	}
	steps := s.Scene().Clock - s.ClipStart
	if clip.Tag != nil {
		milliseconds := steps * 1000 / tile.StepsPerSecond
		return clip.Tag.FrameAt(milliseconds), clip.Tag.Over(milliseconds)
	}
	played := clip.Played(steps)
	if clip.Once {
		return min(clip.First+played, clip.Last), played >= clip.Len()
	}
	return clip.First + played%clip.Len(), false
}

// Suggestions implements scene.ValueSuggester.
func (s *Sprite) Suggestions(*field.Field) []string { return s.AllClips().names() }
