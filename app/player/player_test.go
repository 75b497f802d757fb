package player

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"tilewright/app/audio"
	"tilewright/app/network"
	"tilewright/app/runtime"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/format"
)

func TestANetworkGameGoesOnWhileTheDesktopHoldsTheWindowUp(t *testing.T) {
	path := filepath.Clean(string(wt.Write(t, t.TempDir(), "a.scene.json", `{"entities": []}`)))
	open := func() *runtime.Game { return wt.Must(runtime.New(wt.Must(format.Open(path)), path)) }
	p, guest := &Player{Game: open(), Speaker: audio.NewSpeaker(audio.System{})}, open()
	hosting, joining := network.New(p.Game), network.New(guest)
	wt.OK(t, errors.Join(hosting.SetPatience(600), hosting.Host(":0")))
	defer hosting.Leave()
	wt.OK(t, joining.BeginJoin(hosting.Address(), hosting.Code(), 0))
	defer joining.Leave()
	const far = 3 * network.Window // A guest cannot get so far ahead of a host that stands still.
	wt.OK(t, p.Wait(func() {
		for deadline := time.Now().Add(2 * time.Minute); guest.Time.Steps() < far && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			_, _ = guest.Advance(time.Second) // Its end is seen in its steps.
		}
	}))
	wt.Equal(t, []bool{guest.Time.Steps() >= far, joining.Active()}, []bool{true, true})
}

func TestF11AndAltEnterAskForFullScreen(t *testing.T) {
	toggles := 0
	p := &Player{ToggleFullScreen: func() { toggles++ }}
	for _, button := range []string{"F11", "Right Alt", "Enter"} {
		p.SetButton(button, true)
	}
	wt.Equal(t, []bool{toggles == 2, p.Input.Held("Enter")}, []bool{true, false})
	p.SetButton("Right Alt", false)
	p.SetButton("Enter", true)
	wt.Equal(t, []bool{toggles == 2, p.Input.Held("Enter")}, []bool{true, true})
}
