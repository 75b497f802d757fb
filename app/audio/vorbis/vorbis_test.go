//go:build cgo

package vorbis

import (
	"math"
	"os"
	"strings"
	"testing"

	"tilewright/world/game/sound/soundfile"
)

// The file is a second of 440 Hz at half scale on the left, and 660 Hz at a quarter on the right.
const tone = "../../../world/game/sound/soundfile/testdata/tone.ogg"

func TestAFileDecodesFromAnyPlace(t *testing.T) {
	data, err := os.ReadFile(tone)
	if err != nil {
		t.Fatal(err)
	}
	stream, rate, err := Decode(data)
	if err != nil || rate != 44100 {
		t.Fatal(rate, err)
	}
	frames := make([][2]float64, 50_000)
	for _, from := range []int{0, 20_000, 0, 44_000} {
		if err := stream.Seek(from); err != nil {
			t.Fatal(err)
		}
		if count, _ := stream.Stream(frames); count != 44100-from || stream.Position() != stream.Len() {
			t.Fatalf("from %d there are %d frames", from, count)
		}
		for i, frame := range frames[:44100-from] {
			turns := 2 * math.Pi * float64(from+i) / 44100
			if math.Abs(frame[0]-.5*math.Sin(440*turns)) > .08 || math.Abs(frame[1]-.25*math.Sin(660*turns)) > .08 {
				t.Fatalf("from %d, frame %d is %v", from, i, frame)
			}
		}
	}
	if _, _, err := Decode(data[:100]); err == nil || !strings.Contains(err.Error(), "cannot be decoded") {
		t.Errorf("a file with half a header gave %v", err)
	}
}

func TestAFileWithoutItsCommentsDecodesTheSame(t *testing.T) {
	data, err := os.ReadFile(tone)
	if err != nil {
		t.Fatal(err)
	}
	var decoded [2][44100][2]float64
	for i, file := range [][]byte{data, soundfile.Strip(data)} {
		stream, _, err := Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		stream.Stream(decoded[i][:])
	}
	if decoded[0] != decoded[1] {
		t.Error("the samples differ")
	}
}
