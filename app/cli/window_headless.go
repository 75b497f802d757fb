//go:build !cgo

package cli

import "errors"

const buildKind = ", headless"

var errNoWindow = usageError{errors.New("this is the headless build, which opens no window; give it a command, or run tilewright")}

func (*editCommand) Run() error        { return errNoWindow }
func (*playCommand) Run(streams) error { return errNoWindow }
func (*framesCommand) Run() error      { return errNoWindow }

func runExportedGame([]string, streams) (code int, isGame bool) { return 0, false }
func showIfUnseen(streams, error)                               {}
