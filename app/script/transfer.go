package script

import (
	"tilewright/world/play"
	"tilewright/world/wire"
)

// WriteState implements scene.StateKeeper. All that a script remembers is in its fields.
func (*Script) WriteState(*wire.Writer) {}

// ReadState implements scene.StateKeeper: one that started on another machine needs its code here.
func (s *Script) ReadState(*wire.Reader) {
	if s.Started {
		s.host.begin(play.Of(s.Scene()))
	}
}
