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

// ItemImage says how the items with a name look: as an image or, if there is none, as a color.
type ItemImage struct {
	Name  string
	Image field.Path
	Color field.Color
	// typed is the image or color as the user typed it.
	typed string
}

func (entry ItemImage) sheet(s *scene.Scene) *art.Sheet {
	if entry.Image == "" {
		return nil
	}
	return s.Art.Sheet(entry.Image, 0, 0)
}

// ItemImages is the type of the Conveyor's field ItemImages.
type ItemImages []imageRow

// imageRow is a row as it was typed, with its entries or the reason that it could not be parsed.
type imageRow struct {
	text    string
	entries []ItemImage
	problem string
}

// Kind implements field.Custom.
func (*ItemImages) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom. A row stays as it was typed, unless its relative paths would name other files from
// the folder that it is saved in.
func (images *ItemImages) Encode(c field.Context) field.Value {
	rows := make([]string, len(*images))
	for i, row := range *images {
		parts, moved := make([]string, len(row.entries)), false
		for j, entry := range row.entries {
			if entry.Image != "" {
				path, err := c.Resolve(entry.typed)
				entry.typed, moved = c.Relative(entry.Image), moved || err != nil || path != entry.Image
			}
			parts[j] = entry.Name + ": " + entry.typed
		}
		rows[i] = row.text
		if moved {
			rows[i] = strings.Join(parts, ", ")
		}
	}
	return field.TextsOf(rows)
}

// nextEntry matches the start of a second or later entry in one row.
var nextEntry = regexp.MustCompile(`[,;]\s*([^,;:/\\]+:)`)

// Decode implements field.Custom.
func (images *ItemImages) Decode(v field.Value, c field.Context) error {
	rows, err := v.AsRows()
	for _, text := range rows {
		entries, rowErr := parseImages(text, c)
		row := imageRow{text: text, entries: entries}
		if rowErr != nil {
			row.problem = rowErr.Error()
		}
		*images = append(*images, row)
	}
	return err
}

func parseImages(row string, c field.Context) (entries []ItemImage, err error) {
	for text := range strings.Lines(nextEntry.ReplaceAllString(strings.TrimSpace(row), "\n$1")) {
		name, look, _ := strings.Cut(text, ":")
		entry := ItemImage{Name: strings.TrimSpace(name), typed: strings.TrimSpace(look)}
		switch {
		case entry.Name == "" || entry.typed == "":
			err = errors.New("write an item, a colon, and an image or a color, such as Deck: deck.png")
		case entry.typed[0] == '#':
			entry.Color, err = field.ParseColor(entry.typed)
		default:
			entry.Image, err = c.Resolve(entry.typed)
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
				row.problem = sheet.Err.Error()
			}
		}
		if row.problem != "" {
			problems = append(problems, scene.Problem{Field: "ItemImages", Cause: fmt.Sprintf("line %d: %s", i+1, row.problem)})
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
