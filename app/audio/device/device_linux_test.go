//go:build cgo

package device

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tilewright/app/runtime"
	wt "tilewright/world/editor/worldtest"
)

// A program can open the device only once, so each test runs this one again, to play the scene that the variable names.
const sceneVariable = "TILEWRIGHT_TEST_SCENE"

func TestMain(m *testing.M) {
	if scene := os.Getenv(sceneVariable); scene != "" {
		play(scene)
	}
	os.Exit(m.Run())
}

// play plays a scene until it is killed, or its test has had ample time.
func play(scene string) {
	game, speaker := wt.Must(runtime.Open(context.Background(), os.DirFS(filepath.Dir(scene)), filepath.Base(scene), "")), NewSpeaker()
	err := game.Start()
	for began := time.Now(); err == nil && time.Since(began) < time.Minute; time.Sleep(time.Second / 60) {
		speaker.Follow(game.Game)
		err = game.Step(1)
	}
	fmt.Fprintln(os.Stderr, "ended:", err)
	os.Exit(1)
}

// startGame plays some entities in another process, with some text as the whole of ALSA's configuration. It returns
// what that prints.
func startGame(t *testing.T, dir, entities, alsa string) *bufio.Scanner {
	game := exec.CommandContext(t.Context(), wt.Must(os.Executable()))
	game.Env = append(os.Environ(), "ALSA_CONFIG_PATH="+string(wt.Write(t, dir, "alsa.conf", alsa)),
		sceneVariable+"="+string(wt.Write(t, dir, "s.scene.json", `{"entities": [`+entities+`]}`)))
	printed := bufio.NewScanner(wt.Must(game.StderrPipe()))
	wt.OK(t, game.Start())
	t.Cleanup(func() { _ = game.Wait() }) // The test's end kills it.
	return printed
}

// record returns the first frames that ALSA's file device is given for some entities. Silence is left out: this device
// has no clock, so it is given silence whenever it asks sooner than a real one would.
func record(t *testing.T, dir, entities string, count int) (frames [][2]float32) {
	path := filepath.Join(dir, "samples")
	wt.OK(t, syscall.Mkfifo(path, 0o600))
	pipe := wt.Must(os.OpenFile(path, os.O_RDWR, 0))
	defer func() { wt.OK(t, pipe.Close()) }()
	wt.OK(t, pipe.SetReadDeadline(time.Now().Add(time.Minute)))
	startGame(t, dir, entities, fmt.Sprintf(`pcm.default { type file; slave.pcm { type null }; file %q; format raw }`, path))
	for block := make([][2]float32, 64); len(frames) < count; {
		wt.OK(t, binary.Read(pipe, binary.LittleEndian, block))
		for _, frame := range block {
			if frame != [2]float32{} {
				frames = append(frames, frame)
			}
		}
	}
	return frames[:count]
}

func TestALSAIsGivenTheSamplesOfALoopAtItsVolumeAndPlace(t *testing.T) {
	dir, samples := t.TempDir(), make([]int16, 1000)
	for i := range samples {
		samples[i] = int16(32*i - 15_999)
	}
	wt.Sound(t, dir, "saw.wav", samples...)
	frames := record(t, dir, `{"name": "Camera", "components": {"Camera": {}, "SoundMix": {"Effects": 0.5}}},
		{"name": "Mill", "position": [5, 0], "components": {"SoundEffect": {"File": "saw.wav", "Loop": true, "Fade": 0, "Volume": 2, "Range": 10}}}`, 5500)
	for i, frame := range frames {
		right := float64(samples[i%len(samples)]) / (1 << 15) * 2 * .5 * .5 // The volume, the mix and the distance.
		if math.Abs(float64(frame[0])-right/2) > 1e-6 || math.Abs(float64(frame[1])-right) > 1e-6 {
			t.Fatalf("frame %d is %v, want %v and %v", i, frame, right/2, right)
		}
	}
}

func TestALSAIsGivenMusicInEachFormat(t *testing.T) {
	for _, name := range []string{"tone.mp3", "tone.ogg"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			wt.Write(t, dir, name, string(wt.Must(os.ReadFile("../../../world/game/sound/soundfile/testdata/"+name))))
			// The file is a second of 440 Hz at half scale on the left, and 660 Hz at a quarter on the right. This passes its end.
			frames := record(t, dir, `{"name": "Theme", "components": {"BackgroundMusic": {"File": "`+name+`", "Fade": 0}}}`, 50_000)
			for i, frame := range frames {
				turns := 2 * math.Pi * float64(i) / 44100
				if math.Abs(float64(frame[0])-.5*math.Sin(440*turns)) > .12 || math.Abs(float64(frame[1])-.25*math.Sin(660*turns)) > .12 {
					t.Fatalf("frame %d is %v", i, frame)
				}
			}
		})
	}
}

func TestWithNoDeviceTheGameSaysSoOnceAndRunsOn(t *testing.T) {
	dir := t.TempDir()
	wt.Sound(t, dir, "a.wav", 1)
	wt.Write(t, dir, "s.star", "def Update(self):\n    Sound.Play('a.wav')\n    print('step')\n")
	printed := startGame(t, dir, `{"name": "Ringer", "components": {"Script": {"File": "s.star"}}}`, "")
	var others []string
	for stepsSince := 0; stepsSince < 20 && printed.Scan(); {
		if printed.Text() != "step" {
			others = append(others, printed.Text())
		} else if others != nil {
			stepsSince++
		}
	}
	wt.Equal(t, strings.Join(others, "\n"), "Playing without sound: no sound device could be opened")
}
