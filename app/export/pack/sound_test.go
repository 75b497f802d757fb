package pack

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/editor/worldtest"
	"tilewright/world/game/sound"
	"tilewright/world/game/sound/soundfile"
	"tilewright/world/project"
)

func TestAGamePlaysTheSoundsThatItPacks(t *testing.T) {
	dir := folder(t, map[string]string{
		"s.scene.json":      with(`"BackgroundMusic": {"File": "music/Theme.WAV"}, "Script": {"File": "a.star"}`),
		"a.star":            "def Start(self):\n    Sound.Play('hit.wav')\n    Sound.Play('step%d.wav' % 2)\n    Instantiate('p/bat.prefab.json')\n",
		project.FileName:    `{"export": {"files": ["step?.wav"]}}`,
		"p/bat.prefab.json": `{"name": "Bat", "components": {"SoundEffect": {"File": "squeak.wav"}}}`,
	})
	for _, name := range []string{"music/Theme.WAV", "hit.wav", "step2.wav", "p/squeak.wav", "voice memo.wav"} {
		worldtest.Sound(t, dir, name, 1, 2, 3)
	}
	game, p := shipped(t, open(t, filepath.Join(dir, "s.scene.json")))
	var packed []string
	for _, file := range p.game().Files {
		packed = append(packed, file.Name)
	}
	worldtest.Equal(t, strings.Join(packed, " "), "a.star hit.wav music/Theme.WAV p/bat.prefab.json p/squeak.wav s.scene.json step2.wav "+project.FileName)
	worldtest.OK(t, os.RemoveAll(dir))
	worldtest.OK(t, game.Start())
	heard := sound.Heard(game.Game)
	worldtest.Equal(t, len(heard), 4)
	for _, file := range heard {
		stream, _, err := soundfile.Open(game.Scene().Loader.FS, string(file), nil)
		worldtest.OK(t, err)
		worldtest.Equal(t, stream.Len(), 3)
	}
}

func TestAMissingSoundStopsAnExport(t *testing.T) {
	dir := folder(t, map[string]string{"s.scene.json": with(`"SoundEffect": {"File": "gone.ogg"}`)})
	_, err := gather(t.Context(), gameOf(open(t, filepath.Join(dir, "s.scene.json"))))
	worldtest.Fails(t, err, "gone.ogg")
}

func TestSoundsArePackedWithoutTheirTags(t *testing.T) {
	dir := folder(t, map[string]string{"s.scene.json": with(`"SoundEffect": {"File": "hit.wav"}`)})
	bare := worldtest.Must(os.ReadFile(string(worldtest.Sound(t, dir, "hit.wav", 1, 2, 3))))
	worldtest.Write(t, dir, "hit.wav", string(bare)+"LIST\x10\x00\x00\x00INFOIART\x04\x00\x00\x00Ann\x00")
	ed := open(t, filepath.Join(dir, "s.scene.json"))
	game, _ := shipped(t, ed)
	worldtest.Equal(t, worldtest.Must(game.Scene().Loader.FS.ReadFile(filepath.Join(game.Scene().Dir, "hit.wav"))), bare)
	worldtest.Equal(t, worldtest.Must(FingerprintOf(game)).Hashes, worldtest.Must(FingerprintOf(gameOf(ed))).Hashes)
}
