package art

import (
	"fmt"
	"slices"

	"tilewright/world/art/aseprite"
)

// Tag is an animation that an image's own file names.
type Tag struct {
	Name string
	// Cycle is the frames in the order that they play, until they begin again.
	Cycle []Frame
	// Count is how many frames play before it stops on the last of them, or 0 if it never stops.
	Count int
	// period is the milliseconds that Cycle takes, and length those that Count frames take.
	period, length int
}

// wholeTag names the one tag that an animation with no tags is given.
const wholeTag = "All"

// newTags lays out tags over frames that each show for some milliseconds.
func newTags(from []aseprite.Tag, milliseconds []int) (tags []Tag, _ error) {
	if len(from) == 0 {
		from = []aseprite.Tag{{Name: wholeTag, Span: aseprite.Span{To: uint16(len(milliseconds) - 1)}}}
	}
	for _, tag := range from {
		if tag.From > tag.To || int(tag.To) >= len(milliseconds) {
			return nil, fmt.Errorf("the tag %q is for frames %d to %d, but the last is %d", tag.Name, tag.From, tag.To, len(milliseconds)-1)
		}
		tags = append(tags, newTag(tag, milliseconds))
	}
	return tags, nil
}

func newTag(from aseprite.Tag, milliseconds []int) Tag {
	t := Tag{Name: from.Name}
	for i := int(from.From); i <= int(from.To); i++ {
		t.Cycle = append(t.Cycle, Frame{Tile: i, Milliseconds: max(milliseconds[i], 1)})
	}
	if from.Direction == aseprite.Reverse || from.Direction == aseprite.PingPongReverse {
		slices.Reverse(t.Cycle)
	}
	frames, repeat := len(t.Cycle), int(from.Repeat)
	t.Count = frames * repeat
	if (from.Direction == aseprite.PingPong || from.Direction == aseprite.PingPongReverse) && frames > 1 {
		for i := frames - 2; i > 0; i-- { // The frame at each end shows only once as it turns round.
			t.Cycle = append(t.Cycle, t.Cycle[i])
		}
		t.Count -= max(repeat-1, 0)
	}
	for i, frame := range t.Cycle {
		if i < t.Count%len(t.Cycle) {
			t.length += frame.Milliseconds
		}
		t.period += frame.Milliseconds
	}
	t.length += t.Count / len(t.Cycle) * t.period
	return t
}

// Over reports whether the tag has played to its end after some milliseconds.
func (t *Tag) Over(milliseconds int) bool { return t.Count > 0 && milliseconds >= t.length }

// FrameAt returns the frame that shows after some milliseconds.
func (t *Tag) FrameAt(milliseconds int) int {
	if t.Over(milliseconds) {
		return t.Cycle[(t.Count-1)%len(t.Cycle)].Tile
	}
	i := 0
	for left := max(milliseconds, 0) % t.period; left >= t.Cycle[i].Milliseconds; i++ {
		left -= t.Cycle[i].Milliseconds
	}
	return t.Cycle[i].Tile
}
