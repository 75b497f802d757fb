package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Modal draws a dialog in the middle of the window while open is true. Esc sets open to false. The title must not hold
// a user's text.
func Modal(title string, open *bool, width float32, draw func()) {
	if *open && !imgui.IsPopupOpenStr(title) {
		imgui.OpenPopupStr(title)
	}
	imgui.SetNextWindowPosV(imgui.MainViewport().Center(), imgui.CondAlways, V(.5, .5))
	imgui.SetNextWindowSize(V(min(width, imgui.MainViewport().Size().X), 0))
	imgui.SetNextWindowSizeConstraints(V(0, 0), imgui.MainViewport().Size())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, PxV(18, 16))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, Px(1))
	shown := imgui.BeginPopupModalV(title, nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVarV(2)
	if !shown {
		return
	}
	escaped := imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows|imgui.FocusedFlagsNoPopupHierarchy)
	if *open {
		Heading(title, 1.15)
		imgui.Dummy(PxV(0, 2))
		draw()
	}
	if escaped || !*open {
		*open = false
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

// Buttons draws a dialog's right-aligned row of buttons, and returns the index of the pressed button, or -1. The last
// button is the primary one, and Enter presses it too.
func Buttons(labels ...string) int {
	width, pressed := Px(104), -1
	imgui.Dummy(PxV(0, 4))
	AlignRight(float32(len(labels))*(width+Px(6)) - Px(6))
	last := len(labels) - 1
	for i, label := range labels[:last] {
		if Button(label, V(width, 0), "") {
			pressed = i
		}
		imgui.SameLineV(0, Px(6))
	}
	entered := EnterPressed() && !imgui.IsWindowAppearing()
	if PrimaryButton(labels[last], width) || entered && imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows|imgui.FocusedFlagsNoPopupHierarchy) {
		pressed = last
	}
	return pressed
}

// Confirm draws a dialog's Cancel button and its primary button, and reports whether the primary one was pressed.
// Cancel sets open to false.
func Confirm(open *bool, label string) bool {
	pressed := Buttons("Cancel", label)
	*open = *open && pressed != 0
	return pressed == 1
}

// Question is a dialog with a text and a few answers. The last answer is the default.
type Question struct {
	Title, Text string
	Answers     []Answer
	Open        bool
}

// Answer is one of a Question's buttons. Then may be nil, for an answer that only closes the dialog.
type Answer struct {
	Label string
	Then  func()
}

// Draw draws the dialog while it is open. In the frame in which the user answers, Draw returns that answer's Then.
func (q *Question) Draw(width float32) (then func()) {
	if q.Title == "" {
		return nil
	}
	Modal(q.Title, &q.Open, width, func() {
		Wrapped(Ink, q.Text)
		Observe(q.Title)
		chosen := Buttons(Map(q.Answers, func(a Answer) string { return a.Label })...)
		if chosen >= 0 {
			q.Open, then = false, q.Answers[chosen].Then
		}
	})
	return then
}
