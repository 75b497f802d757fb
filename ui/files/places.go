package files

import (
	"os"
	"path/filepath"
)

// place is a folder that a Dialog offers a button for.
type place struct{ name, path string }

// places lists the user's home folder and the machine's drives.
func places() (all []place) {
	if home, err := os.UserHomeDir(); err == nil {
		all = append(all, place{"Home", home})
	}
	return append(all, drives()...)
}

// lettered lists the drives in a mask that has bit 0 for A:, as Windows gives it.
func lettered(mask uint32) (all []place) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		if mask>>(letter-'A')&1 != 0 {
			all = append(all, place{string(letter) + ":", string(letter) + `:\`})
		}
	}
	return all
}

// mountedIn lists the drives in the folders where a desktop mounts them. It does not look at them, since one may be slow.
func mountedIn(folders ...string) (all []place) {
	for _, folder := range folders {
		for _, drive := range entriesOf(folder) {
			all = append(all, place{drive.Name(), filepath.Join(folder, drive.Name())})
		}
	}
	return all
}
