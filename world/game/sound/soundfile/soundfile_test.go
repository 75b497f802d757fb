package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/gopxl/beep/v2"

	"tilewright/world/disk"
)

// The files in testdata are a second of 440 Hz at half scale on the left, and 660 Hz at a quarter on the right.
func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func open(data []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	files := disk.FromFS(fstest.MapFS{"s": {Data: data}})
	return Open(files, "/s", nil)
}

func decode(t *testing.T, data []byte, from int) [][2]float64 {
	t.Helper()
	stream, _, err := open(data)
	if err == nil && from > 0 {
		err = stream.Seek(from)
	}
	if err != nil {
		t.Fatal(err)
	}
	frames := make([][2]float64, stream.Len()+1)
	count, _ := stream.Stream(frames)
	return frames[:count]
}

func chunk(name, body string) string {
	return name + string(binary.LittleEndian.AppendUint32(nil, uint32(len(body)))) + body + strings.Repeat("\x00", len(body)%2)
}

func formatChunk(encoding, channels, bits uint16, rate uint32, more string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, wavFormat{encoding, channels, rate, 0, channels * bits / 8, bits})
	return chunk("fmt ", string(data)+more)
}

func wav(chunks ...string) []byte { return []byte(chunk("RIFF", "WAVE"+strings.Join(chunks, ""))) }

func TestEveryKindOfWAVIsRead(t *testing.T) {
	mono, stereo, mono16 := [][2]float64{{.5, .5}, {-.25, -.25}}, [][2]float64{{.5, -.25}}, formatChunk(1, 1, 16, 8000, "")
	const samples16, floats = "\x00\x40\x00\xE0", "\x00\x00\x00\x3F\x00\x00\x80\xBE"
	for name, c := range map[string]struct {
		file []byte
		want [][2]float64
	}{
		"8 bits":            {wav(formatChunk(1, 1, 8, 8000, ""), chunk("data", "\xC0\x60")), mono},
		"16 bits":           {wav(mono16, chunk("data", samples16)), mono},
		"24 bits":           {wav(formatChunk(1, 2, 24, 8000, ""), chunk("data", "\x00\x00\x40\x00\x00\xE0")), stereo},
		"32 bits":           {wav(formatChunk(1, 2, 32, 8000, ""), chunk("data", "\x00\x00\x00\x40\x00\x00\x00\xE0")), stereo},
		"floats":            {wav(formatChunk(3, 2, 32, 8000, ""), chunk("data", floats)), stereo},
		"not numbers":       {wav(formatChunk(3, 2, 32, 8000, ""), chunk("data", "\x00\x00\xC0\x7F\x00\x00\x80\xFF")), [][2]float64{{0, -1}}},
		"extensible":        {wav(formatChunk(0xFFFE, 1, 32, 8000, "\x16\x00\x20\x00\x04\x00\x00\x00\x03\x00"+strings.Repeat("-", 14)), chunk("data", floats)), mono},
		"four channels":     {wav(formatChunk(1, 4, 16, 8000, ""), chunk("data", samples16+"abcd")), stereo},
		"among odd chunks":  {wav(chunk("JUNK", "odd"), mono16, chunk("LIST", "x"), chunk("data", samples16), chunk("id3 ", "tags")), mono},
		"written to a pipe": {wav(mono16, "data\x00\xF0\xFF\x7F"+samples16), mono},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, decode(t, c.file, 0), cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) < 1e-4 })); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAnMP3IsItsSoundWithNoSilenceAdded(t *testing.T) {
	file := sample(t, "tone.mp3")
	tagged := slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x01\x00"), bytes.Repeat([]byte{0xFF}, 128), make([]byte, 9), file, []byte("TAG"), make([]byte, 125))
	for _, data := range [][]byte{file, tagged} {
		for _, from := range []int{0, 1, 20_000, 44_000} {
			frames := decode(t, data, from)
			if len(frames) != 44100-from {
				t.Fatalf("from %d there are %d frames", from, len(frames))
			}
			for i, frame := range frames {
				turns := 2 * math.Pi * float64(from+i) / 44100
				if math.Abs(frame[0]-.5*math.Sin(440*turns)) > .05 || math.Abs(frame[1]-.25*math.Sin(660*turns)) > .05 {
					t.Fatalf("from %d, frame %d is %v", from, i, frame)
				}
			}
		}
	}
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	mp3, ogg, mono16 := sample(t, "tone.mp3"), sample(t, "tone.ogg"), formatChunk(1, 1, 16, 8000, "")
	flipped, opus := slices.Clone(ogg), slices.Clone(ogg)
	flipped[len(ogg)-9] ^= 1
	const firstPage = 58
	copy(opus[oggHeaderBytes+1:], "OpusHead")
	binary.LittleEndian.PutUint32(opus[oggChecksumOffset:], oggChecksum(opus[:firstPage]))
	for _, c := range []struct {
		says string
		file []byte
	}{
		{"the file is empty", nil},
		{"not a WAV, MP3 or Ogg Vorbis file", []byte("<html>")},
		{"git lfs pull", []byte("version https://git-lfs.github.com/spec/v1\n")},
		{"not a WAV file", []byte("RIFF\x00\x00\x00\x00WEBP")},
		{"cut short", wav(mono16, chunk("data", "abcdefgh"))[:48]},
		{"holds no sound", wav(mono16, chunk("data", ""))},
		{"compressed, in WAV format 17", wav(formatChunk(17, 1, 4, 8000, ""), chunk("data", "ab"))},
		{"format chunk is damaged", wav(formatChunk(1, 0, 16, 8000, ""), chunk("data", "ab"))},
		{"format chunk is missing", wav(chunk("data", "ab"))},
		{"have 64 bits", wav(formatChunk(3, 1, 64, 8000, ""), chunk("data", "abcdefgh"))},
		{"0 samples a second", wav(formatChunk(1, 1, 16, 0, ""), chunk("data", "ab"))},
		{"damaged or cut short", mp3[:len(mp3)/2]},
		{"16,000 or more", []byte("\xFF\xE3\x18\xC4")},
		{"the MP3 cannot be decoded", mp3[:9]},
		{"cut short", ogg[:len(ogg)-1]},
		{"the file is damaged", flipped},
		{"not Vorbis", opus},
	} {
		if _, _, err := open(c.file); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %s", err, c.says)
		}
	}
	if _, _, err := open(ogg); err != nil {
		t.Error(err)
	}
}

func TestAHugeFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.wav")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, MaxBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Open(disk.OS, path, nil); err == nil || !strings.Contains(err.Error(), "limit of 256 MB") {
		t.Errorf("got %v", err)
	}
}

func TestDamageIsRefusedOrPlaysWithinFullScale(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, whole := range [][]byte{sample(t, "tone.mp3"), wav(formatChunk(3, 2, 32, 8000, ""), chunk("data", strings.Repeat("a", 64)))} {
		for range 60 {
			data := slices.Clone(whole)
			for range 1 + r.IntN(8) {
				data[r.IntN(len(data))] = byte(r.Uint32())
			}
			stream, _, err := open(data)
			if err != nil {
				continue
			}
			frames := make([][2]float64, stream.Len()+1)
			count, _ := stream.Stream(frames)
			if count > stream.Len() || slices.ContainsFunc(frames, func(f [2]float64) bool { return math.IsNaN(f[0]+f[1]) || max(math.Abs(f[0]), math.Abs(f[1])) > 1 }) {
				t.Fatalf("%d frames of %d, or one past full scale", count, stream.Len())
			}
		}
	}
}
