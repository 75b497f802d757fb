package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestEveryCommandsHelpHasExamplesThatParse(t *testing.T) {
	quiet := streams{io.Discard, io.Discard}
	for _, command := range append(editorParser(quiet).Model.Leaves(false), new(kong.Node)) {
		help, _ := printedBy(append(strings.Fields(command.Path()), "--help")...)
		if !strings.Contains(help, "Examples:\n\n    tilewright") {
			t.Errorf("the help of %q has no example:\n%s", command.Path(), help)
		}
		for _, example := range helpExamples[command.Path()] {
			parsed, err := editorParser(quiet).Parse(strings.Fields(strings.TrimSuffix(example, " --help")))
			if err != nil && !strings.HasSuffix(example, "--help") || err == nil && !strings.HasPrefix(parsed.Command(), command.Path()) {
				t.Errorf("tilewright %s is no example of %q: %v", example, command.Path(), err)
			}
		}
	}
}
