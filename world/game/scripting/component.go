package scripting

import (
	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/game/sequence"
	"tilewright/world/play"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Script runs a Starlark file during play.
type Script struct {
	scene.Base

	File field.Path `files:".star" help:"A Starlark file in the project folder. It may define Start(self), Update(self) and OnMessage(self, message, value)."`
	Seed int        `help:"The seed for this script's Random numbers. If this is 0, each entity gets different numbers."`

	Fields types.PropertyList `is:"hidden" help:"This entity's values for the fields that the script declares, one per line, such as Speed: float = 3. The script reads each by name, as in self.Speed."`

	State   field.Value   `is:"unsaved,readonly" help:"A dict where the script keeps its data. Rewinding the game rewinds it too."`
	Started bool          `is:"unsaved,readonly,hidden" help:"Whether Start has run."`
	Rolls   int           `is:"unsaved,readonly,hidden" help:"How many Random numbers it has drawn."`
	Runs    sequence.Runs `is:"unsaved,readonly,hidden" help:"The steps that it has yet to play."`

	host *host
	// module caches the loaded code, and moduleFor is the File that the cache is valid for.
	module    *module
	moduleFor field.Path
	// onlySelf caches the arguments for Start and Update.
	onlySelf starlark.Tuple
}

// Type is the Script component's entry in the registry.
var Type = scene.Define[Script]("Game", "Runs a Starlark file during play.",
	field.Method("Play(steps)", "Plays a step of a Sequence, or a list of them, while the game goes on. A step is a dict such as {\"Say\": \"Hello\"}, or a function of the script."),
	field.Method("Wait(seconds, then)", "Calls a function of the script, or plays steps, after some seconds."),
	field.Method("IsWaiting", "Whether it has steps left to play."),
	field.Method("Stop()", "Ends all the steps that it is playing."),
)

var stateField = Type.Field("State")

// Init implements scene.Initializer.
func (s *Script) Init() { s.host = hostOf(s.Scene()) }

// FieldChanged starts the script afresh when it is given another file during play.
func (s *Script) FieldChanged(f *field.Field, _ scene.Component) error {
	if f.Name == "File" && s.Started {
		scene.Modify(s, func() { s.State, s.Started, s.Runs = noValue, false, nil })
	}
	return nil
}

// HidesField implements scene.FieldHider. The Inspector lists State entry by entry instead.
func (*Script) HidesField(f *field.Field) bool { return f == stateField }

// code returns the script's file, loaded, in the version that applies at this point on the timeline.
func (s *Script) code() (*module, error) {
	if m := s.module; m != nil && m.loader == s.host.version.loader && s.moduleFor == s.File {
		return m, nil
	}
	m, err := s.host.version.load(s.File)
	if err == nil {
		s.module, s.moduleFor = m, s.File
	}
	return m, s.blame(err)
}

// call runs a function, if there is one, with self and then the other arguments.
func (s *Script) call(fn starlark.Value, args ...starlark.Value) error {
	if fn == nil {
		return nil
	}
	if s.onlySelf == nil || !s.onlySelf[0].(*handle).refersTo(s.Entity()) {
		s.onlySelf = starlark.Tuple{s.host.env.ComponentHandle(s)}
	}
	_, err := s.host.run(s, fn, append(s.onlySelf, args...))
	return err
}

// Start implements play.Starter. A Script that is added during play starts in its first Update instead.
func (s *Script) Start(g *play.Game) error {
	if s.Started || s.File == "" || !s.inPlay() {
		return nil
	}
	s.host.beginPlay(g)
	m, err := s.code()
	if err != nil {
		return err
	}
	scene.Modify(s, func() { s.Started = true })
	return s.call(m.start)
}

// inPlay says whether the component is still on an active entity. A script that ran earlier in the step may have
// removed it.
func (s *Script) inPlay() bool {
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
		if err := s.Start(g); err != nil || !s.Started || !s.inPlay() {
			return err
		}
	}
	m, err := s.code()
	if err != nil {
		return err
	}
	return s.call(m.update)
}

// Receive calls the script's OnMessage, if it has one, during play. A script that has not started yet is started
// first.
func (s *Script) Receive(message string, value field.Value) error {
	if !s.Scene().Recording() || s.File == "" {
		return nil
	}
	g := play.Of(s.Scene())
	s.host.beginPlay(g)
	m, err := s.code()
	if err != nil || m.onMessage == nil {
		return err
	}
	if err := s.Start(g); err != nil || !s.Started || !s.inPlay() {
		return err
	}
	return s.call(m.onMessage, starlark.String(message), s.host.env.FromData(value))
}

// Handle implements scene.EventHandler.
func (s *Script) Handle(function string, sender scene.Component, value field.Value) error {
	_, err := s.callNamed(function, s.host.env.ComponentHandle(sender), s.host.env.FromData(value))
	return err
}

// callNamed runs a top-level function, with self first if the function has a parameter for it. The result is nil if a
// reload has removed the function.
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
		if code, err := s.host.version.read(s.File); err == nil {
			return code.hash
		}
	}
	return 0
}

// WriteState implements transfer.StateSerializer. All that a script remembers is in its fields.
func (*Script) WriteState(*wire.Writer) {}

// ReadState loads the code of a script that was started on another machine of a network game.
func (s *Script) ReadState(*wire.Reader) { s.loadCode(play.Of(s.Scene())) }

// Resume implements play.Resumer.
func (s *Script) Resume(g *play.Game) {
	s.loadCode(g)
	sequence.Continued(s)
}

func (s *Script) loadCode(g *play.Game) {
	if s.Started {
		s.host.beginPlay(g)
	}
}

// Answer implements scene.HookHandler.
func (s *Script) Answer(function string, question field.Value) (field.Value, bool, error) {
	answer, err := s.callNamed(function, s.host.env.FromData(question))
	if answer == nil || err != nil {
		return noValue, false, err
	}
	data, err := s.host.env.ToData(answer)
	return data, true, err
}
