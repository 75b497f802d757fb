package palette

import (
	"slices"
	"testing"

	"tilewright/world/editor/paint"
)

func TestEveryToolHasAButton(t *testing.T) {
	for _, tool := range paint.Tools() {
		if !slices.ContainsFunc(slices.Concat(toolIcons, groundTools, objectToolIcons), func(button actionButton) bool { return button.action == tool.Title() }) {
			t.Errorf("toolIcons has no line for %s", tool.Title())
		}
	}
}
