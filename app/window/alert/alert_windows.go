//go:build cgo

package alert

import (
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

func show(title, message string) {
	text := func(s string) *uint16 { return windows.StringToUTF16Ptr(strings.ReplaceAll(s, "\x00", "")) }
	_, _ = windows.MessageBox(0, text(message), text(title), windows.MB_OK|windows.MB_ICONERROR) // There is no other way to report a failure.
}

// LeaveConsole closes the console that Windows opens for a program started from the desktop. A console that is shared with a
// shell stays open.
func LeaveConsole() {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var ids [2]uint32
	if processes, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids))); processes != 1 {
		return
	}
	var mode uint32
	if windows.GetConsoleMode(windows.Stderr, &mode) == nil {
		_ = os.Stderr.Close() // That tells ShowIfUnseen that nothing printed can be read.
	}
	_, _, _ = kernel.NewProc("FreeConsole").Call() // A failure only leaves the console open.
}
