//go:build cgo

package alert

import "os/exec"

// show passes the texts as arguments, so that they are never read as AppleScript.
func show(title, message string) {
	const script = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv) as critical\nend run"
	_ = exec.Command("/usr/bin/osascript", "-e", script, "--", title, message).Run() // There is no other way to report a failure.
}

// LeaveConsole has nothing to do: only Windows opens one.
func LeaveConsole() {}
