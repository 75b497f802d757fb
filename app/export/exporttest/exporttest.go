// Package exporttest gives tests the runtimes to export games with, and a real Chromium to play them in.
package exporttest

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var buildRuntimes = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	root := filepath.Dir(strings.TrimSpace(string(module)))
	if printed, err := exec.Command(filepath.Join(root, "build.sh"), "runtimes").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, printed)
	}
	return filepath.Join(root, "bin", "runtimes"), nil
})

// UseRuntimes brings the checkout's runtimes up to date, has exports use them, and returns their folder. Call it before
// changing HOME, under which Go keeps its cache.
func UseRuntimes(t testing.TB) string {
	t.Helper()
	folder, err := buildRuntimes()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TILEWRIGHT_RUNTIMES", folder)
	return folder
}
