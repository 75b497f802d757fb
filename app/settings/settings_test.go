package settings

import (
	"os"
	"reflect"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestStoredViewSettingsOpenAndSurviveASave(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	stored, err := os.ReadFile("../testdata/format1d/settings/settings.json")
	must(err)
	name, err := path()
	must(err)
	must(os.WriteFile(name, stored, 0o600))
	want := []any{map[string]bool{"Show Grid": false, "Show Lights": true}, []string{"Project", "Console"}, true}
	for range 2 {
		s, err := Load()
		must(err)
		if got := []any{s.View, s.ClosedPanels, s.Maximized}; !reflect.DeepEqual(got, want) {
			t.Fatalf("the settings are %v, want %v", got, want)
		}
		must(s.Save())
	}
}

func TestAStoredInterfaceScaleOpens(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	wt.OK(t, os.WriteFile(wt.Must(path()), wt.Must(os.ReadFile("../testdata/format1g/settings/settings.json")), 0o600))
	s := wt.Must(Load())
	wt.Equal(t, []float32{s.LayoutScale, s.ExtraScale}, []float32{1.25, .25})
}
