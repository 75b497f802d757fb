package window

import (
	"syscall"
	"unsafe"
)

// leaveConsole closes the console that Windows opens for a program started from the desktop. A console that is shared with a
// shell stays open.
func leaveConsole() {
	kernel := syscall.NewLazyDLL("kernel32.dll")
	var ids [2]uint32
	if processes, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids))); processes == 1 {
		_, _, _ = kernel.NewProc("FreeConsole").Call() // A failure only leaves the console open.
	}
}
