package xvfb

import (
	"os/exec"
	"syscall"
)

// endWithTests stops the server even if the tests crash.
func endWithTests(server *exec.Cmd) error {
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return nil
}
