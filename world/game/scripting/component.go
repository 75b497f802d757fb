package scripting

import (
	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Script runs a Starlark file during play.
type Script struct {
	scene.Base

	File field.Path `files:".star" help:"A Starlark file in the project folder. It may define Start(self), Update(self) and OnMessage(self, message, value)."`
	Seed int        `help:"Where its Random numbers start. With 0, each entity gets different ones."`

	State   field.Value `is:"unsaved,readonly" help:"A dict of what the script remembers. It rewinds."`
	Started bool        `is:"unsaved,readonly,hidden" help:"Whether Start has run."`
	Rolls   int         `is:"unsaved,readonly,hidden" help:"How many Random numbers it has drawn."`

	host *host
	// module is only a cache of the host's, and moduleFor is the File that it was found for.
	module    *module
	moduleFor field.Path
}

// Type is the Script component's entry in the registry.
var Type = scene.Define[Script]("Game", "Runs a Starlark file during play.")

var stateField = Type.Field("State")

// Init implements scene.Initializer.
func (s *Script) Init() { s.host = hostOf(s.Scene()) }

// FieldChanged implements scene.FieldObserver: given another file during play, it starts afresh.
func (s *Script) FieldChanged(f *field.Field, _ scene.Component) error {
	if f.Name == "File" && s.Started {
		scene.Modify(s, func() { s.State, s.Started = noValue, false })
	}
	return nil
}

// code is the file as it is at this point on the timeline.
func (s *Script) code() (*module, error) {
	if m := s.module; m != nil && m.loader == s.host.edition.loader && s.moduleFor == s.File {
		return m, nil
	}
	m, err := s.host.edition.load(s.File)
	if err == nil {
		s.module, s.moduleFor = m, s.File
	}
	return m, err
}

// call runs a function, if there is one, with self and then the other arguments.
func (s *Script) call(fn starlark.Value, args ...starlark.Value) error {
	if fn == nil {
		return nil
	}
	_, err := s.host.run(s, fn, append(starlark.Tuple{s.host.env.ComponentHandle(s)}, args...))
	return err
}

// Start implements play.Starter. A Script that comes later starts in its first step.
func (s *Script) Start(g *play.Game) error {
	if s.Started || s.File == "" || !s.present() {
		return nil
	}
	s.host.begin(g)
	m, err := s.code()
	if err != nil {
		return err
	}
	scene.Modify(s, func() { s.Started = true })
	return s.call(m.start)
}

// present says whether it is still in play: a script that ran before it may have taken it away.
func (s *Script) present() bool {
	e := s.Entity()
	return e.Alive() && e.Active() && e.Component(Type) == scene.Component(s)
}

// Asleep implements play.Sleeper.
func (s *Script) Asleep() bool {
	if !s.Started {
		return s.File == ""
	}
	m, err := s.code()
	return err == nil && m.update == nil
}

// UnsharedBytes implements scene.MemoryEstimator.
func (s *Script) UnsharedBytes(newer scene.Component) int {
	return s.State.UnsharedBytes(&newer.(*Script).State)
}

// Update implements play.Updater.
func (s *Script) Update(g *play.Game) error {
	if !s.Started {
		if err := s.Start(g); err != nil || !s.Started || !s.present() {
			return err
		}
	}
	m, err := s.code()
	if err != nil || m.update == nil {
		return err
	}
	return s.call(m.update)
}

// Receive implements scene.MessageReceiver. During play, a message starts one that listens and has yet to.
func (s *Script) Receive(message string, value field.Value) error {
	if !s.Scene().Recording() || s.File == "" {
		return nil
	}
	g := play.Of(s.Scene())
	s.host.begin(g)
	m, err := s.code()
	if err != nil || m.onMessage == nil {
		return err
	}
	if err := s.Start(g); err != nil || !s.Started || !s.present() {
		return err
	}
	return s.call(m.onMessage, starlark.String(message), s.host.env.Unpack(value))
}

// Handle implements scene.EventHandler.
func (s *Script) Handle(function string, sender scene.Component, value field.Value) error {
	_, err := s.callNamed(function, s.host.env.ComponentHandle(sender), s.host.env.Unpack(value))
	return err
}

// callNamed runs a top-level function, with self first if it takes that. One that a reload took away gives nil.
func (s *Script) callNamed(function string, args ...starlark.Value) (starlark.Value, error) {
	if !s.Started {
		return nil, nil
	}
	m, err := s.code()
	if err != nil {
		return nil, err
	}
	fn, ok := m.globals[function].(*starlark.Function)
	if !ok {
		return nil, nil
	}
	if fn.NumParams() == len(args)+1 {
		args = append(starlark.Tuple{s.host.env.ComponentHandle(s)}, args...)
	}
	return s.host.run(s, fn, args)
}

// HashState implements play.StateHasher, so that games that run different code differ.
func (s *Script) HashState() uint64 {
	if s.Started {
		if code, err := s.host.edition.read(s.File); err == nil {
			return code.sum
		}
	}
	return 0
}

// WriteState implements transfer.StateSerializer. All that a script remembers is in its fields.
func (*Script) WriteState(*wire.Writer) {}

// ReadState implements transfer.StateSerializer: one that started on another machine needs its code here.
func (s *Script) ReadState(*wire.Reader) {
	if s.Started {
		s.host.begin(play.Of(s.Scene()))
	}
}
