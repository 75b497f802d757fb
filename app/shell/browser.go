package shell

import (
	"fmt"
	"os/exec"
	"runtime"
)

// openInBrowser shows an address in the user's web browser.
func openInBrowser(address string) error {
	command := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	case "darwin":
		command = exec.Command("open", address)
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("cannot open a browser; go to %s yourself (%w)", address, err)
	}
	go func() { _ = command.Wait() }() // The browser may run for longer than the editor.
	return nil
}
