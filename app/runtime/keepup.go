package runtime

import (
	"time"

	"tilewright/world/play"
)

// KeepUp calls wait, which may be held up by the desktop: a hidden window can take a second to show a frame, and Windows
// returns from no event while a window is dragged. If it is held up, advance is called on another goroutine, once for each
// step, so that other players need not wait. wait must touch nothing that advance does.
func KeepUp(wait, advance func()) {
	const step = time.Second / play.StepsPerSecond
	waited, stopped := make(chan struct{}), make(chan struct{})
	late := time.AfterFunc(3*step, func() {
		defer close(stopped)
		for tick := time.Tick(step); ; {
			advance()
			select {
			case <-waited:
				return
			case <-tick:
			}
		}
	})
	wait()
	close(waited)
	if !late.Stop() {
		<-stopped
	}
}
