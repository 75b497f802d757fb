package window

import (
	"syscall"
	"unsafe"
)

// leaveConsole closes the console that Windows opens for a program started from the desktop. A shell's own stays.
func leaveConsole() {
	kernel := syscall.NewLazyDLL("kernel32.dll")
	var ids [2]uint32
	if sharers, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids))); sharers == 1 {
		_, _, _ = kernel.NewProc("FreeConsole").Call() // If it stays, it is only in the way.
	}
}
