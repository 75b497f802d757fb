package field

import (
	"slices"
	"strings"
)

// Is says whether a file's name has one of some endings, in any letter case.
func (p Path) Is(extensions ...string) bool {
	name := strings.ToLower(string(p))
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(name, extension) })
}
