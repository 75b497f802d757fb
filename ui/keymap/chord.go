package keymap

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// chord is a key and the modifiers held with it.
type chord struct{ modifiers, key imgui.Key }

type modifier struct {
	name string
	bit  imgui.Key
}

var modifiers = []modifier{{"Ctrl", imgui.ModCtrl}, {"Shift", imgui.ModShift}, {"Alt", imgui.ModAlt}}

// spellings are used in place of ImGui's names.
var spellings = map[imgui.Key]string{
	imgui.KeyLeftBracket: "[", imgui.KeyRightBracket: "]", imgui.KeyEqual: "=", imgui.KeyMinus: "-", imgui.KeyPeriod: ".", imgui.KeyComma: ",",
	imgui.KeySemicolon: ";", imgui.KeyApostrophe: "'", imgui.KeySlash: "/", imgui.KeyBackslash: `\`, imgui.KeyGraveAccent: "`", imgui.KeyEscape: "Esc",
	imgui.KeyLeftArrow: "Left", imgui.KeyRightArrow: "Right", imgui.KeyUpArrow: "Up", imgui.KeyDownArrow: "Down",
}

// OnMac turns on a Mac's names and habits. Tests set it on other systems.
var OnMac = runtime.GOOS == "darwin"

// LayoutLabels holds what the keyboard's layout prints on keys whose US sign the layout lacks, such as Ü for [. The
// platform package fills it in.
var LayoutLabels = map[imgui.Key]string{}

// keys lists the keys that a chord can end in. F24 is left out because the platform package uses it internally.
var keys = func() (all []imgui.Key) {
	for key := imgui.KeyTab; key <= imgui.KeyKeypadEqual; key++ {
		if (key < imgui.KeyLeftCtrl || key > imgui.KeyRightSuper) && key != imgui.KeyF24 {
			all = append(all, key)
		}
	}
	return all
}()

func nameOf(key imgui.Key) string { return cmp.Or(spellings[key], imgui.KeyName(key)) }

func parse(text string) (c chord, err error) {
	parts := strings.Split(strings.ReplaceAll(text, " ", ""), "+")
	for _, part := range parts[:len(parts)-1] {
		i := slices.IndexFunc(modifiers, func(m modifier) bool {
			return strings.EqualFold(m.name, part) || strings.EqualFold(Spell(m.name), part)
		})
		if i < 0 {
			return c, fmt.Errorf("%q: the modifiers are Ctrl, Shift and Alt, not %q", text, part)
		}
		c.modifiers |= modifiers[i].bit
	}
	name := parts[len(parts)-1]
	i := slices.IndexFunc(keys, func(key imgui.Key) bool {
		return strings.EqualFold(spellings[key], name) || strings.EqualFold(imgui.KeyName(key), name)
	})
	if i < 0 || name == "" {
		return c, fmt.Errorf("%q: no key is named %q", text, name)
	}
	c.key = keys[i]
	return c, nil
}

func parseAll(texts []string) (chords []chord, err error) {
	chords = make([]chord, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		chords[i], err = parse(texts[i])
	}
	return chords, err
}

func (c chord) withKeyName(key string) string {
	var parts []string
	for _, m := range modifiers {
		if c.modifiers&m.bit != 0 {
			parts = append(parts, m.name)
		}
	}
	return strings.Join(append(parts, key), "+")
}

func (c chord) String() string { return c.withKeyName(nameOf(c.key)) }

// labelled returns the chord as this system and this keyboard layout name it.
func (c chord) labelled() string {
	return Spell(c.withKeyName(cmp.Or(LayoutLabels[c.key], nameOf(c.key))))
}

// takenBySystem is true of the chords that macOS never passes on.
func (c chord) takenBySystem() bool {
	return OnMac && slices.Contains([]string{"Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+H", "Ctrl+Alt+H", "Ctrl+M"}, c.String())
}

// Spell names modifiers as this system does.
func Spell(text string) string {
	if OnMac {
		return strings.NewReplacer("Ctrl", "Cmd", "Alt", "Option").Replace(text)
	}
	return text
}

// PressedChord returns the chord that was pressed in this frame, or "".
func PressedChord() string {
	for _, key := range keys {
		if imgui.IsKeyPressedBoolV(key, false) {
			return chord{imgui.Key(imgui.CurrentIO().KeyMods()), key}.String()
		}
	}
	return ""
}
