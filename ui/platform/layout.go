package platform

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/ui/keymap"
)

// GLFW names keys by their place on a US keyboard. A game's controls follow that place; shortcuts follow the key's label.

// layout gives the US key that a place stands for in shortcuts. A place that is not in it stands for itself.
type layout map[glfw.Key]glfw.Key

func (l layout) keyAt(place glfw.Key) glfw.Key {
	if key, moved := l[place]; moved {
		return key
	}
	return place
}

func isLetter(key glfw.Key) bool { return glfw.KeyA <= key && key <= glfw.KeyZ }

// labelledPlaces are those whose labels differ between layouts. Digits are not among them, because layouts that need Shift
// for digits still print them there.
var labelledPlaces = slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(place glfw.Key) bool {
	return place <= glfw.KeySpace || place > glfw.KeyGraveAccent || glfw.Key0 <= place && place <= glfw.Key9
})

// keyLabelled returns the US key that has a label. GLFW numbers such keys as ASCII does.
func keyLabelled(label string) (key glfw.Key, found bool) {
	if label == "+" { // It zooms in, as on a US keyboard, where it shares the key of =.
		label = "="
	}
	if len(label) != 1 {
		return 0, false
	}
	return glfw.Key(label[0]), slices.Contains(labelledPlaces, glfw.Key(label[0]))
}

// layoutOf works out a layout from its labels, in upper case. Each US key ends up in exactly one place, so no shortcut is
// lost. A layout with no Latin letters, such as Hebrew, keeps every key in its place, as the Latin letters on its keys are.
func layoutOf(labels map[glfw.Key]string) layout {
	l, placeOf, latin := layout{}, map[glfw.Key]glfw.Key{}, false
	for _, place := range labelledPlaces {
		if key, found := keyLabelled(labels[place]); found && placeOf[key] == 0 {
			l[place], placeOf[key], latin = key, place, latin || isLetter(key)
		}
	}
	if !latin {
		return nil
	}
	for _, place := range labelledPlaces {
		if _, labelled := l[place]; !labelled {
			// Where its own key has gone to another place, it takes the one which that place gave up.
			for l[place] = place; placeOf[l[place]] != 0; {
				l[place] = placeOf[l[place]]
			}
		}
	}
	return l
}

// readLayout reads the keyboard's layout, and tells the key map what to call the signs that it lacks, such as Ü for [.
func (p *Platform) readLayout() {
	labels := map[glfw.Key]string{}
	for _, place := range labelledPlaces {
		labels[place] = strings.ToUpper(glfw.GetKeyName(place, 0))
	}
	p.layout = layoutOf(labels)
	clear(keymap.LayoutLabels)
	for place, key := range p.layout {
		if labels[place] != "" && !isLetter(key) {
			keymap.LayoutLabels[keys[key]] = labels[place]
		}
	}
}
