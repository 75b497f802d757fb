//go:build !windows

package files

import (
	"cmp"
	"os"
	"path/filepath"
)

func drives() []place {
	user := cmp.Or(os.Getenv("USER"), "root")
	return append([]place{{"Computer", "/"}}, mountedIn("/Volumes", filepath.Join("/media", user), filepath.Join("/run/media", user))...)
}
