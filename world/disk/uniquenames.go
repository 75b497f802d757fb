package disk

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var reserved = regexp.MustCompile(`[<>:"/\\|?*[:cntrl:]]`)

// SafeName replaces what a file's name cannot hold.
func SafeName(name string) string { return reserved.ReplaceAllString(name, "_") }

// UniqueNames hands out names that differ from each other by more than letter case. It counts the uses of each name.
type UniqueNames map[string]int

// Take returns a name or, if that has been taken, the name with a number added.
func (u UniqueNames) Take(name string) string {
	free, key := name, strings.ToLower(name)
	for u[strings.ToLower(free)] > 0 {
		u[key]++
		free = fmt.Sprint(name, "_", u[key])
	}
	u[strings.ToLower(free)] = 1
	return free
}

// FileName is Take for a part of a file's name. It makes the name safe, and short enough to add to.
func (u UniqueNames) FileName(name string) string {
	return u.Take(fmt.Sprintf("%.40s", SafeName(cmp.Or(name, "Unnamed"))))
}
