package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"tilewright/world/disk"
	"tilewright/world/progress"
)

// showProgress shows, on a terminal only, how far the reading of one file and the writing of another have come. That work
// must use the two contexts. Until done is called, an interrupt ends the program at once and leaves nothing half written.
func (s streams) showProgress(in, out string) (reading, writing context.Context, done func()) {
	const quietTime, refresh, clearLine = 400 * time.Millisecond, 100 * time.Millisecond, "\r\x1b[K"
	reading, read := progress.WithMeter(context.Background())
	writing, written := progress.WithMeter(context.Background())
	var tick <-chan time.Time
	if file, ok := s.errs.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		tick = time.After(quietTime)
	}
	interrupt, finished, stopped := make(chan os.Signal, 1), make(chan struct{}), make(chan struct{})
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer close(stopped)
		erase := "" // Nothing needs erasing until a status has been printed.
		for {
			select {
			case <-finished:
				_, _ = fmt.Fprint(s.errs, erase)
				return
			case <-interrupt:
				disk.AbandonWrites()
				_, _ = fmt.Fprintln(s.errs, erase+"tilewright: interrupted")
				os.Exit(exitInterrupted)
			case <-tick:
			}
			name, status := out, written.Status()
			if status.Stage == "" {
				name, status = in, read.Status()
			}
			_, _ = fmt.Fprintf(s.errs, "%s%.40s: %v", clearLine, filepath.Base(name), status)
			erase = clearLine
			tick = time.After(refresh)
		}
	}()
	return reading, writing, sync.OnceFunc(func() {
		close(finished)
		<-stopped
		signal.Stop(interrupt)
	})
}
