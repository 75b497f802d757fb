//go:build unix

package worldtest

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// AsOrdinaryUser runs some work as a user whom file modes bind, which root is not. That user is given a test's folder.
func AsOrdinaryUser(t testing.TB, dir string, work func()) {
	t.Helper()
	if os.Geteuid() == 0 {
		const nobody = 65534
		OK(t, os.Chmod(filepath.Dir(dir), 0o755))
		OK(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, -1) }))
		OK(t, syscall.Seteuid(nobody))
		defer func() { OK(t, syscall.Seteuid(0)) }()
	}
	work()
}
