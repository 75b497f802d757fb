//go:build cgo

// Package alert shows an error in a window of the system's own, for a program that was started from an icon and so has
// nowhere to print. It needs no OpenGL.
package alert

import (
	"io"
	"io/fs"
	"os"
	"runtime"
)

// ShowIfUnseen shows a message that has been printed to errs, if nobody reads that, and waits for it to be dismissed.
func ShowIfUnseen(errs io.Writer, title, message string) {
	const mostRunes = 1200 // The rest of a long call stack would not fit on the screen.
	if runes := []rune(message); len(runes) > mostRunes {
		message = string(runes[:mostRunes]) + "…"
	}
	LeaveConsole()
	if file, ok := errs.(*os.File); ok && unread(file) {
		show(title+" cannot go on", message)
	}
}

// unread reports whether standard error is one of those that desktops give to the programs that they start.
func unread(errs *os.File) bool {
	info, err := errs.Stat()
	if err != nil { // Windows gives none.
		return true
	}
	if info.Mode().IsRegular() { // It is either the session's log, or a file that a shell in a terminal has named.
		return os.Getenv("TERM") == "" && !isWindows
	}
	if info.Mode()&fs.ModeSocket != 0 {
		return os.Getenv("JOURNAL_STREAM") != ""
	}
	null, err := os.Stat(os.DevNull)
	return err == nil && !isWindows && os.SameFile(info, null)
}

const isWindows = runtime.GOOS == "windows"
