package ldtk

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/world/field"
	"tilewright/world/scene"
)

var notInIdentifier = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// freeIdentifier returns a name like the one wanted that LDtk accepts, and that none of some definitions has.
func freeIdentifier(wanted string, taken []field.Value) string {
	name := cmp.Or(notInIdentifier.ReplaceAllString(strings.TrimSpace(wanted), "_"), "_")
	if name[0] >= '0' && name[0] <= '9' {
		name = "_" + name
	}
	for free, n := name, 2; ; free, n = fmt.Sprint(name, n), n+1 {
		if !slices.ContainsFunc(taken, func(def field.Value) bool { return strings.EqualFold(def.Get("identifier").Text, free) }) {
			return free
		}
	}
}

// identifierOf is freeIdentifier for the name of a level or a layer, with a note if the name has to change.
func (w *writer) identifierOf(e *scene.Entity, wanted string, taken []field.Value) string {
	name := freeIdentifier(wanted, taken)
	if name != wanted {
		w.note(e, "it is saved as %s, since LDtk needs a name of its own in letters, digits and _", name)
	}
	return name
}

// uuidFrom returns an id in LDtk's form that depends only on some values.
func uuidFrom(parts ...any) string {
	b := xxh3.HashString128(fmt.Sprintln(parts...)).Bytes()
	b[6], b[8] = b[6]&0x0F|0x80, b[8]&0x3F|0x80 // These bits say that the id is of a custom kind.
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
