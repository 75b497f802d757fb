// Package runtime holds what every way of playing a game shares. It needs no editor, window, ImGui or cgo.
//
// [Input] turns a window's buttons into the game's actions, and runs the steps that are due.
package runtime
