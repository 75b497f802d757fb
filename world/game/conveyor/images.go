package conveyor

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/scene"
)

// ItemImage is how the items with a name look: as an image, or with none as a color.
type ItemImage struct {
	Name  string
	Image field.Path
	Color field.Color
	// look is the image or color as typed.
	look string
}

func (entry ItemImage) sheet(s *scene.Scene) *art.Sheet {
	if entry.Image == "" {
		return nil
	}
	return s.Art.Sheet(entry.Image, 0, 0)
}

// ItemImages is the field of that name.
type ItemImages []imageRow

// imageRow is a row as typed, and its entries or why it has none.
type imageRow struct {
	text    string
	entries []ItemImage
	fault   string
}

// Kind implements field.Custom.
func (*ItemImages) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom. A row is rewritten only if its images have another path from where it is going.
func (images *ItemImages) Encode(c field.Context) field.Value {
	rows := make([]string, len(*images))
	for i, row := range *images {
		parts, moved := make([]string, len(row.entries)), false
		for j, entry := range row.entries {
			if entry.Image != "" {
				path, err := c.Resolve(entry.look)
				entry.look, moved = c.Relative(entry.Image), moved || err != nil || path != entry.Image
			}
			parts[j] = entry.Name + ": " + entry.look
		}
		rows[i] = row.text
		if moved {
			rows[i] = strings.Join(parts, ", ")
		}
	}
	return field.TextsOf(rows)
}

// nextEntry finds a further entry on one row.
var nextEntry = regexp.MustCompile(`[,;]\s*([^,;:/\\]+:)`)

// Decode implements field.Custom.
func (images *ItemImages) Decode(v field.Value, c field.Context) error {
	rows, err := v.AsRows()
	for _, text := range rows {
		entries, fault := parseImages(text, c)
		row := imageRow{text: text, entries: entries}
		if fault != nil {
			row.fault = fault.Error()
		}
		*images = append(*images, row)
	}
	return err
}

func parseImages(row string, c field.Context) (entries []ItemImage, err error) {
	for text := range strings.Lines(nextEntry.ReplaceAllString(strings.TrimSpace(row), "\n$1")) {
		name, look, _ := strings.Cut(text, ":")
		entry := ItemImage{Name: strings.TrimSpace(name), look: strings.TrimSpace(look)}
		switch {
		case entry.Name == "" || entry.look == "":
			err = errors.New("write an item, a colon, and an image or a color, such as Deck: deck.png")
		case entry.look[0] == '#':
			entry.Color, err = field.ParseColor(entry.look)
		default:
			entry.Image, err = c.Resolve(entry.look)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func (images ItemImages) problems(s *scene.Scene) (problems []scene.Problem) {
	for i, row := range images {
		for _, entry := range row.entries {
			if sheet := entry.sheet(s); sheet != nil && sheet.Err != nil {
				row.fault = sheet.Err.Error()
			}
		}
		if row.fault != "" {
			problems = append(problems, scene.Problem{Field: "ItemImages", Cause: fmt.Sprintf("line %d: %s", i+1, row.fault)})
		}
	}
	return problems
}

// find is the entry with the longest name that an item matches.
func (images ItemImages) find(item string) (best ItemImage, found bool) {
	for _, row := range images {
		for _, entry := range row.entries {
			if len(entry.Name) > len(best.Name) && sim.Matches(entry.Name, item) {
				best, found = entry, true
			}
		}
	}
	return best, found
}
