package platform

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/ui/keymap"
)

// GLFW names keys by their place on a US keyboard. A game's controls follow that place; shortcuts follow the key's label.

func isDigit(key glfw.Key) bool  { return glfw.Key0 <= key && key <= glfw.Key9 }
func isLetter(key glfw.Key) bool { return glfw.KeyA <= key && key <= glfw.KeyZ }

// labelOf is what the keyboard's layout prints on a key, or "" for one that is the same on all. The
// row of digits counts as such, since layouts that need Shift for them still print them there.
func labelOf(place glfw.Key) string {
	if place <= glfw.KeySpace || place > glfw.KeyGraveAccent || isDigit(place) {
		return ""
	}
	return strings.ToUpper(glfw.GetKeyName(place, 0))
}

// labelled is the US key with the same label as the one in a place, or if there is none the US key in that place.
func labelled(place glfw.Key) glfw.Key {
	if label := labelOf(place); len(label) == 1 {
		if _, known := keys[glfw.Key(label[0])]; known { // GLFW numbers such keys as ASCII does.
			return glfw.Key(label[0])
		}
	}
	return place
}

// readLabels tells the key map what to call the signs that this layout has no key for, such as Ü for [.
func readLabels() {
	clear(keymap.Labels)
	for place, known := range keys {
		if label := labelOf(place); label != "" && !isLetter(place) && labelled(place) == place {
			keymap.Labels[known] = label
		}
	}
	for place := range keys {
		if own := labelled(place); own != place {
			delete(keymap.Labels, keys[own])
		}
	}
}
