//go:build pictures

package shell

import (
	"bytes"
	"flag"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"tilewright/world/art"
)

// `./build.sh pictures [NAME]` retakes the manual's pictures with this test, which only the tag "pictures" compiles.
// To add a picture, add a row to one of the three tables, and show it on its page.

var pictureName = flag.String("picture", "", "the one picture to take, without its ending; with none, all are taken")

const (
	docsFolder = "../../docs"
	// animationName is the README's animation, docs/editor.gif.
	animationName = "editor"
)

// picture says how to take docs/NAME.png. Take starts in a window of 1280×720 with the example open.
type picture struct {
	name, example string
	take          func(u user) *art.Picture
}

func TestRetakePictures(t *testing.T) {
	all := slices.Concat(mapPictures, gamePictures, editorPictures)
	u := user{t, t.TempDir()}
	switch i := slices.IndexFunc(all, func(p picture) bool { return p.name == *pictureName }); {
	case i >= 0:
		u = u.openExample(all[i].example)
		u.savePNG(all[i].name, all[i].take(u))
	case *pictureName == animationName:
		u.saveGIF(animationName, paintAndPlay(u))
	case *pictureName == "":
		for _, p := range all {
			takeInNewEditor(t, p.name)
		}
		takeInNewEditor(t, animationName)
	default:
		t.Fatalf("no picture is named %q; the names are those of the files in docs, without their endings", *pictureName)
	}
}

// takeInNewEditor gives a picture a process of its own, so that no picture depends on what the one before it left behind.
func takeInNewEditor(t *testing.T, name string) {
	t.Run(name, func(t *testing.T) {
		editor := exec.Command(os.Args[0], "-test.run=^TestRetakePictures$", "-test.timeout=5m", "-picture="+name)
		if output, err := editor.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	})
}

func (u user) savePNG(name string, shot *art.Picture) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	u.must(encoder.Encode(&file, shot))
	u.must(os.WriteFile(filepath.Join(docsFolder, name+".png"), file.Bytes(), 0o666))
}
