package network

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
)

// Choice is what a command line says about playing with others. The zero value plays alone.
type Choice struct {
	Hosting bool
	// Address is where to host, or "" for this machine only.
	Address string
	// Delay is nil for the usual one.
	Delay      *int
	Join, Code string
	Player     int
}

// IsAddress reports whether a word that follows --host is its address, which may be left out.
func IsAddress(word string) bool {
	_, port, _ := net.SplitHostPort(word)
	isPort := func(text string) bool { _, err := strconv.ParseUint(text, 10, 32); return err == nil }
	return isPort(port) || isPort(word) || net.ParseIP(word) != nil || strings.EqualFold(word, "localhost")
}

// Validate refuses flags that do not go together.
func (c Choice) Validate() error {
	switch {
	case c.Hosting && c.Join != "":
		return errors.New("give --host or --join, not both")
	case c.Join != "" && c.Code == "":
		return errors.New("--join needs --code, which the host's game shows")
	case c.Join == "" && (c.Code != "" || c.Player != 0):
		return errors.New("--code and --player go with --join")
	case c.Delay != nil && !c.Hosting:
		return errors.New("--delay goes with --host")
	case c.Delay != nil:
		return checkDelay(*c.Delay)
	}
	return nil
}

func checkDelay(steps int) error {
	if steps < 0 || steps > MaxDelay {
		return fmt.Errorf("the delay is from 0 to %d steps, not %d", MaxDelay, steps)
	}
	return nil
}

// Connect hosts or joins, if a valid choice says to. The game is then playing.
func (c Choice) Connect(n Network) error {
	if c.Delay != nil {
		n.state().delay = *c.Delay
	}
	switch {
	case c.Hosting:
		return n.Host(c.Address)
	case c.Join != "":
		return n.Join(c.Join, c.Code, c.Player)
	}
	return nil
}
