// Package paint holds the Scene view's tools. A tool is a state machine that is fed presses, moves and releases of
// the pointer, so the editor, the in-game editor, scripts and tests all drive the same tools.
//
// Each tool is a small type in a file of its own that implements the handler interface, and the list in tools.go
// names them all. A [Painter] passes the pointer to the chosen [Tool]. It also holds the brush that the tools paint
// with (see world/game/brush) and the [Selection] of cells. A [Clip] is copied cells.
package paint
