package cli

import (
	"regexp"
	"testing"

	"tilewright/world/worldtest"
)

func TestTheTilesetSampleRuns(t *testing.T) {
	sample := regexp.MustCompile("```python\n([^`]*)```\n\n```text\n([^`]*)```").FindStringSubmatch(readDoc(t, "tilesets.md"))
	t.Chdir(t.TempDir())
	worldtest.Image(t, ".", "land.png", 128, 128)
	writeScript(t, "sample.star", sample[1])
	got, _ := printedBy("script", "sample.star")
	worldtest.Equal(t, got, sample[2])
}
