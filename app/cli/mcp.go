package cli

import (
	"context"
	"errors"
	"os"

	"tilewright/app/agent"
)

type mcpCommand struct {
	levelFlag
	Scene  string `arg:"" optional:"" help:"The scene to work on. With none, an empty one in this folder."`
	Attach bool   `help:"Drive the editor that was opened last."`
}

func (c mcpCommand) Run(to streams) error {
	if c.Attach && c.Scene != "" {
		return usageError{errors.New("mcp --attach works on the open editor's scene, so it takes no file")}
	}
	if c.Attach {
		return agent.Attach(os.Stdin, to.out)
	}
	ed, err := c.headless(context.Background(), ".", c.Scene)
	if err != nil {
		return err
	}
	return agent.Serve(context.Background(), ed, os.Stdin, to.out)
}
