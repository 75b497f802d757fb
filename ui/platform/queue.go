package platform

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
)

// event is one piece of input that ImGui has not been given yet.
type event struct {
	send func()
	// startsFrame and endsFrame keep the event apart from those before or after it, so that a quick chord keeps its
	// modifiers and keys keep their order.
	startsFrame, endsFrame bool
	// whileTyping is set for a key that only types. It takes the place of send while a text box has the keyboard, when the
	// key needs no frame of its own.
	whileTyping func()
}

// queue holds input back until a frame can take it. ImGui has a queue too, but whether a letter is a shortcut or text
// is known only once the input before it has been handled.
type queue struct {
	events []event
	// unsettled counts the frames until ImGui's WantTextInput reflects the last key or click.
	unsettled int
}

func (q *queue) add(e event) { q.events = append(q.events, e) }

func imguiHasInput() bool { return imgui.CurrentContext().InputEventsQueue().Size > 0 }

// sendFrame gives ImGui the input for one frame.
func (q *queue) sendFrame() {
	const settleFrames = 3
	if imguiHasInput() {
		return
	}
	q.unsettled = max(q.unsettled-1, 0)
	typing := q.unsettled == 0 && imgui.CurrentIO().WantTextInput()
	for first := true; len(q.events) > 0; first = false {
		e := q.events[0]
		if e.startsFrame && !first {
			return
		}
		if e.whileTyping != nil && e.endsFrame && q.unsettled > 0 && mayStartTyping() {
			return
		}
		q.events = q.events[1:]
		if typing && e.whileTyping != nil {
			e.whileTyping()
			continue
		}
		e.send()
		if e.whileTyping == nil && (e.startsFrame || e.endsFrame) {
			q.unsettled, typing = settleFrames, false
		}
		if e.endsFrame {
			return
		}
	}
}

// mayStartTyping reports whether a text box may be about to get the keyboard, as in a popup that has just opened. Letters
// wait for it, or else the first would be lost.
func mayStartTyping() bool { return ui.PopupOpen() && !imgui.CurrentIO().WantTextInput() }
