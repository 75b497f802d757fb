// Package xvfb gives tests an X server of their own, so that they never type into a user's desktop.
package xvfb

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Start starts a server and points DISPLAY at it. It also hides the sound devices, so that tests make no noise.
func Start() (stop func(), err error) {
	// With -r, held keys do not repeat, so input ends when a test stops sending it.
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-r", "-nolisten", "tcp", "-screen", "0", "1400x900x24")
	if err := endWithTests(server); err != nil {
		return nil, err
	}
	announced, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("window tests need Xvfb, which ./build.sh test installs: %w", err)
	}
	stop = func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	}
	display, err := bufio.NewReader(announced).ReadString('\n')
	if err == nil {
		err = errors.Join(os.Setenv("DISPLAY", ":"+strings.TrimSpace(display)), os.Setenv("ALSA_CONFIG_PATH", os.DevNull))
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("starting Xvfb: %w", err)
	}
	return stop, nil
}
