package shell

import (
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
)

func TestAHugeCopyStaysOffTheClipboardAndStillPastes(t *testing.T) {
	u := openScene(t, blankLevel)
	u.must(inEditor(func() error { return running.Editor.Tilemap().FillRect(0, 0, 2100, 2100, 1, 0) }))
	u.keys("ctrl+c")
	u.eventually("the copy", func() bool { return strings.HasPrefix(inEditor(imgui.ClipboardText), "(Entities too large") })
	u.keys("ctrl+v")
	assertEqual(u, "the pasted map's width", 2100, func() int { return mapNamed("Level 2").Width() })
}
