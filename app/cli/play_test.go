package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestNetworkFlags(t *testing.T) {
	for line, want := range map[string]string{
		"a.json --host":                   "a.json hosts on ",
		"--host a.json":                   "a.json hosts on ",
		"a.json --host --delay 5":         "a.json hosts on ",
		"a.json --host 0.0.0.0:7000":      "a.json hosts on 0.0.0.0:7000",
		"--host 7000 a.json":              "a.json hosts on 7000",
		"--host=den a.json":               "a.json hosts on den",
		"a.json --join den --code x":      "a.json joins den",
		"a.json --join den":               "--join needs --code, which the host's game shows",
		"a.json --host --join d --code x": "give --host or --join, not both",
		"a.json --player 2":               "--code and --player go with --join",
		"a.json --delay 0":                "--delay goes with --host",
	} {
		var c playCommand
		_, err := kong.Must(&c, kong.Writers(io.Discard, io.Discard)).Parse(strings.Fields(line))
		got := c.File + " joins " + c.Join
		if err != nil {
			got = err.Error()
		} else if c.Host.given {
			got = c.File + " hosts on " + c.Host.address
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
