package history

// Command repeats one edit that was made from outside a playing game, such as painting a cell or tuning a field.
// Unlike a Change it does not depend on the state that it was made in, so it works in a replay and after Stop.
type Command struct {
	Apply func() error
	// Transient means that a replay needs the command, but that Stop does not offer to keep it.
	Transient bool
}

// CommandLog collects Commands until the game takes them. The game enables it between steps only,
// because a replay makes the changes inside a step again by running the step.
type CommandLog struct {
	enabled bool
	list    []Command
	// transientDepth counts the calls of Transiently that are under way.
	transientDepth int
}

// Enabled reports whether Add keeps commands. Hot paths check it before they build one.
func (l *CommandLog) Enabled() bool { return l.enabled }

// SetEnabled starts or stops keeping commands.
func (l *CommandLog) SetEnabled(on bool) { l.enabled = on }

// Add notes how to repeat an edit.
func (l *CommandLog) Add(repeat func() error) {
	if l.enabled {
		l.list = append(l.list, Command{repeat, l.transientDepth > 0})
	}
}

// AddTransient is Add for an edit that Stop does not keep.
func (l *CommandLog) AddTransient(repeat func() error) {
	_ = l.Transiently(func() error { l.Add(repeat); return nil }) // It cannot fail.
}

// Take returns the commands that were added since the last call.
func (l *CommandLog) Take() []Command {
	commands := l.list
	l.list = nil
	return commands
}

// Transiently runs work whose commands are all Transient. It is for the game's own response to something
// from outside, such as a handler of an event that an editor script raised.
func (l *CommandLog) Transiently(work func() error) error {
	l.transientDepth++
	defer func() { l.transientDepth-- }()
	return work()
}

// Unlogged runs work that adds no commands, because a command that is already in the log repeats it.
func (l *CommandLog) Unlogged(work func()) {
	defer l.SetEnabled(l.enabled)
	l.enabled = false
	work()
}
