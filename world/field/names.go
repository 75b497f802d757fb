package field

import (
	"errors"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Label is a name as the Inspector shows it: SortByY is "Sort By Y".
func Label(name string) string {
	var label strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			label.WriteByte(' ')
		}
		label.WriteRune(r)
	}
	return label.String()
}

var separators = strings.NewReplacer(" ", "", "_", "", "-", "")

// SameName compares names as people type them, forgiving letter case, spaces, hyphens and underscores.
func SameName(name, typed string) bool {
	return name == typed || strings.EqualFold(separators.Replace(name), separators.Replace(typed))
}

// Named finds the item whose name a user typed, or returns nil. An exact match wins over one by SameName.
func Named[T any](items []*T, typed string, nameOf func(*T) string) *T {
	for _, item := range items {
		if nameOf(item) == typed {
			return item
		}
	}
	for _, item := range items {
		if SameName(nameOf(item), typed) {
			return item
		}
	}
	return nil
}

// Unknown returns the error for a name that is not among the known ones. It suggests a known name if one is close.
func Unknown(what, name string, known []string) error {
	nearest, least := "", len(name)/3+2
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); distance < least {
			nearest, least = candidate, distance
		}
	}
	message := "no " + what + " " + name
	if nearest != "" {
		message += "; did you mean " + nearest + "?"
	}
	return errors.New(message)
}
