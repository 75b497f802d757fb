package art

import (
	"math/rand/v2"
	"testing"

	"tilewright/world/art/aseprite"
)

func TestATagPlaysAsAPlayheadWouldWalkIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		milliseconds := make([]int, 6)
		for i := range milliseconds {
			milliseconds[i] = 1 + random.IntN(5)
		}
		first := random.IntN(6)
		last := first + random.IntN(6-first)
		span := aseprite.Span{From: uint16(first), To: uint16(last), Direction: aseprite.Direction(random.IntN(4)), Repeat: uint16(random.IntN(5))}
		tag := newTag(aseprite.Tag{Span: span}, milliseconds)

		start, way := first, 1
		if span.Direction == aseprite.Reverse || span.Direction == aseprite.PingPongReverse {
			start, way = last, -1
		}
		frame, shown, passes, over := start, 0, 0, false
		for now := range 200 {
			if tag.FrameAt(now) != frame || tag.Over(now) != over {
				t.Fatalf("%+v over %v at %d ms: got frame %d and %v, want %d and %v", span, milliseconds, now, tag.FrameAt(now), tag.Over(now), frame, over)
			}
			if shown++; over || shown < milliseconds[frame] {
				continue
			}
			shown = 0
			if frame+way >= first && frame+way <= last {
				frame += way
				continue
			}
			passes++
			switch {
			case passes == int(span.Repeat):
				over = true
			case span.Direction >= aseprite.PingPong && first < last:
				frame, way = frame-way, -way
			default:
				frame = start
			}
		}
	}
}
