package archive

import (
	"bytes"
	"io/fs"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestLetterCaseIsIgnoredOnlyWhereTheSystemDoes(t *testing.T) {
	file := bytes.NewBufferString("a program")
	wt.OK(t, Write(file, file.Len(), "game/a.scene.json", map[string][]byte{"game/a.scene.json": []byte("{}")}))
	a := Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	wt.Equal(t, a.Scene, "game/a.scene.json")
	for _, a.ignoreCase = range []bool{true, false} {
		_, err := fs.ReadFile(a, "GAME/A.scene.json")
		wt.Equal(t, err == nil, a.ignoreCase)
	}
}
