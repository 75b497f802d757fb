package platform

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	wt "tilewright/world/editor/worldtest"
)

// The labels are xkeyboard-config's, in the order of these places.
const places = "`-=QWERTYUIOP[]\\ASDFGHJKL;'ZXCVBNM,./"

func TestShortcutsFollowTheLabels(t *testing.T) {
	for name, c := range map[string]struct{ labels, presses, want string }{
		"US":      {places, "=-]W", "=-]W"},
		"Swedish": {"§+´QWERTYUIOPÅ¨'ASDFGHJKLÖÄZXCVBNM,.-", "+-Å¨", "=-[]"},
		"German":  {"^ß´QWERTZUIOPÜ+#ASDFGHJKLÖÄYXCVBNM,.-", "+-Ü´Z", "=-[]Z"},
		"French":  {"²)=AZERTYUIOP^$*QSDFGHJKLMÙWXCVBN,;:!", "AZMW,;)", "AZMW,;-"},
		"Dvorak":  {"`[]',.PYFGCRL/=\\AOEUIDHTNS-;QJKXBMWVZ", "W=-[,", "W=-[,"},
		"Hebrew":  {";-=/'קראטוןםפ][\\שדגכעיחלךף,זסבהנמצתץ.", "'/,.", "WQ'/"},
		"Russian": {"Ё-=ЙЦУКЕНГШЩЗХЪ\\ФЫВАПРОЛДЖЭЯЧСМИТЬБЮ.", "ЦЮ.", "W./"},
	} {
		labels, placeOf := map[glfw.Key]string{}, map[rune]glfw.Key{}
		for i, label := range []rune(c.labels) {
			labels[glfw.Key(places[i])], placeOf[label] = string(label), glfw.Key(places[i])
		}
		l := layoutOf(labels)
		got := strings.Map(func(label rune) rune { return rune(l.keyAt(placeOf[label])) }, c.presses)
		wt.Equal(t, name+" "+got, name+" "+c.want)
		var reachable []glfw.Key
		for _, place := range labelledPlaces {
			reachable = append(reachable, l.keyAt(place))
		}
		wt.Equal(t, slices.Sorted(slices.Values(reachable)), labelledPlaces)
	}
}

func TestAltGrIsToldFromCtrlAndAlt(t *testing.T) {
	const ctrlAlt = glfw.ModControl | glfw.ModAlt
	for name, c := range map[string]struct {
		reported glfw.ModifierKey
		down     []glfw.Key
		want     bool
	}{
		"AltGr on Windows":       {ctrlAlt, []glfw.Key{glfw.KeyRightAlt}, true},
		"AltGr on X11":           {0, []glfw.Key{glfw.KeyRightAlt}, true},
		"a plain right Alt":      {glfw.ModAlt, []glfw.Key{glfw.KeyRightAlt}, false},
		"Ctrl and the left Alt":  {ctrlAlt, []glfw.Key{glfw.KeyLeftControl, glfw.KeyLeftAlt}, false},
		"Ctrl and the right Alt": {ctrlAlt, []glfw.Key{glfw.KeyRightControl, glfw.KeyRightAlt}, false},
		"no modifier":            {},
	} {
		if got := isAltGr(c.reported, func(key glfw.Key) bool { return slices.Contains(c.down, key) }); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
