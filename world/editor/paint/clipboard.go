package paint

import (
	"strings"

	"tilewright/world/format/celltext"
	"tilewright/world/format/csvfile"
	"tilewright/world/tilemap"
)

// Clipboard remembers the cells that were copied last. The system's clipboard gets only their top tiles as text, so
// the Clipboard is what keeps their turns, layers and tilesets. The zero Clipboard is empty.
type Clipboard struct {
	clip *Clip
	text string
}

// Set keeps a clip, and returns the text that stands for it on the system's clipboard.
func (c *Clipboard) Set(clip *Clip) string {
	c.clip, c.text = clip, clip.Text()
	return c.text
}

// Get returns the clip to paste on a map, given the text on the system's clipboard. That is the last copy if the text
// is empty or is the copy's own. Any other text is parsed, which may give warnings.
func (c *Clipboard) Get(text string, m *tilemap.Tilemap) (clip *Clip, warnings []string, err error) {
	unixText := strings.Join(celltext.Lines(text), "\n") // The system's clipboard may have changed the line ends.
	if c.clip != nil && (text == "" || strings.TrimSpace(unixText) == strings.TrimSpace(c.text)) {
		return c.clip, nil, nil
	}
	cells, err := celltext.Parse(text, m.Map().Shape == tilemap.Hex)
	if err != nil {
		return nil, nil, err
	}
	return ClipOf(cells), csvfile.HeadingNotes("the pasted text", cells), nil
}

// Slow says whether pasting a text may take long enough to need a progress bar.
func (c *Clipboard) Slow(text string) bool {
	const longText = 1 << 19
	return len(text) > longText || c.clip != nil && c.clip.Slow()
}
