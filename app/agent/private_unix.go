//go:build unix

package agent

import (
	"io/fs"
	"os"
	"syscall"
)

// isPrivate says whether a file belongs to this user and is closed to all others.
func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid() && info.Mode().Perm()&0o077 == 0
}
