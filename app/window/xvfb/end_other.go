//go:build !linux

package xvfb

import (
	"errors"
	"os/exec"
)

func endWithTests(*exec.Cmd) error { return errors.New("window tests run only on Linux") }
