package files

import "golang.org/x/sys/windows"

func drives() []place {
	mask, _ := windows.GetLogicalDrives() // After a failure it is 0.
	return lettered(mask)
}
