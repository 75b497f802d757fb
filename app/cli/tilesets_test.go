package cli

import (
	"regexp"
	"testing"

	"tilewright/world/worldtest"
)

func TestTheTilesetSamplesRun(t *testing.T) {
	for _, page := range []string{"tilesets.md", "griff.md", "resizing.md"} {
		t.Run(page, func(t *testing.T) {
			sample := regexp.MustCompile("```python\n([^`]*)```\n\n```text\n([^`]*)```").FindStringSubmatch(readDoc(t, page))
			t.Chdir(t.TempDir())
			worldtest.Image(t, ".", "land.png", 128, 128)
			writeScript(t, "sample.star", sample[1])
			got, _ := printedBy("script", "sample.star")
			worldtest.Equal(t, got, sample[2])
		})
	}
}
