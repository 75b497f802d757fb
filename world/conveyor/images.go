package conveyor

import (
	"regexp"
	"strings"

	"tilewright/world/art"
	"tilewright/world/conveyor/sim"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// ItemImage is how the items with a name look: as an image, or with none as a color.
type ItemImage struct {
	Name  string
	Image field.Path
	Color field.Color
}

func (entry ItemImage) sheet(s *scene.Scene) *art.Sheet {
	if entry.Image == "" {
		return nil
	}
	return s.Art.Sheet(entry.Image, 0, 0)
}

// ItemImages is the field of that name.
type ItemImages []ItemImage

// Kind implements field.Custom.
func (*ItemImages) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (images *ItemImages) Encode(c field.Context) field.Value {
	rows := make([]string, len(*images))
	for i, entry := range *images {
		if rows[i] = entry.Name + ": " + c.Relative(entry.Image); entry.Image == "" {
			rows[i] += entry.Color.String()
		}
	}
	return field.TextsOf(rows)
}

// nextEntry finds a further entry on one row.
var nextEntry = regexp.MustCompile(`[,;]\s*([^,;:/\\]+:)`)

// Decode implements field.Custom.
func (images *ItemImages) Decode(v field.Value, c field.Context) error {
	rows, err := v.AsRows()
	for i, row := range rows {
		for text := range strings.Lines(nextEntry.ReplaceAllString(strings.TrimSpace(row), "\n$1")) {
			name, look, _ := strings.Cut(text, ":")
			entry := ItemImage{Name: strings.TrimSpace(name)}
			switch look = strings.TrimSpace(look); {
			case entry.Name == "" || look == "":
				return v.Row(i).Errorf("line %d: write an item, a colon, and an image or a color, such as Deck: deck.png", i+1)
			case look[0] == '#':
				entry.Color, err = field.ParseColor(look)
			default:
				entry.Image, err = c.Resolve(look)
			}
			if err != nil {
				return v.Row(i).Errorf("line %d: %w", i+1, err)
			}
			*images = append(*images, entry)
		}
	}
	return err
}

// find is the entry with the longest name that an item matches.
func (images ItemImages) find(item string) (best ItemImage, found bool) {
	for _, entry := range images {
		if len(entry.Name) > len(best.Name) && sim.Matches(entry.Name, item) {
			best, found = entry, true
		}
	}
	return best, found
}
