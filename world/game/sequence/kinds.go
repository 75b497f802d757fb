package sequence

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"tilewright/world/field"
	"tilewright/world/play"
)

// Kind is what a step does.
type Kind uint8

// The kinds of step, in the order of the Inspector's menu.
const (
	Say Kind = iota
	Choose
	If
	Set
	Wait
	Send
	Call
	Stop
	Give
	Take
	Heal
	Hurt
	Move
	Face
	Show
	Hide
	Remove
	Spawn
	Switch
	SetField
	Sound
	Music
	Fade
	GoToScene
	Save
	Continue
	Restart
	Quit
	kindCount
)

// Part is one setting of a kind of step. Its Name is its key in files and scripts.
type Part struct {
	*field.Field
	// Names says what a text names, so that the Inspector can offer a list and check can look for it.
	Names Naming
	// needed means that the step cannot work while the part is empty.
	needed bool
	// matters, if set, says whether the part has an effect with a step's other settings.
	matters func(*Step) bool
}

// Naming is what a part's text stands for.
type Naming uint8

// What a part can name.
const (
	NamesNothing Naming = iota
	// NamesWords is text for the player, which may show values.
	NamesWords
	NamesSpeaker
	NamesEntity
	NamesValue
	NamesItem
	NamesField
	NamesMessage
	NamesFunction
	NamesSlot
)

type kindInfo struct {
	name, group, help string
	parts             []*Part
}

var stepFields = field.FieldsOf(reflect.TypeFor[Step]())

// part declares a setting that is kept in a field of Step. key is its name in files, and label in the Inspector.
func part(stored, key, label, help string) *Part {
	f := *field.Named(stepFields, stored, func(f *field.Field) string { return f.Name })
	f.Name, f.Label, f.Help = key, label, help
	return &Part{Field: &f}
}

// initially sets the part's default, as a user would type it.
func (p *Part) initially(v field.Value) *Part {
	p.Default = v
	return p
}

func (p *Part) between(least, most float64) *Part {
	p.Min, p.Max = least, most
	return p
}

func (p *Part) naming(what Naming) *Part {
	p.Names, p.needed = what, true
	return p
}

// optional lets a part that names something be empty.
func (p *Part) optional() *Part {
	p.needed = false
	return p
}

func (p *Part) when(matters func(*Step) bool) *Part {
	p.matters = matters
	return p
}

func (p *Part) mattersTo(s *Step) bool { return p.matters == nil || p.matters(s) }

func name(key, label string, what Naming, help string) *Part {
	return part("Name", key, label, help).naming(what)
}

func entity(key string, initial EntityName, help string) *Part {
	return part("Entity", key, "Entity", help).naming(NamesEntity).initially(field.TextOf(string(initial)))
}

func file(key, label string, extensions []string, help string) *Part {
	p := part("File", key, label, help)
	p.Extensions, p.needed = extensions, true
	return p
}

func seconds(key string, initial float64, help string) *Part {
	p := part("Amount", key, "Seconds", help).between(0, play.LongestFade).initially(field.NumberOf(initial))
	p.Step = .02
	return p
}

func count(key, label, help string) *Part {
	return part("Count", key, label, help).between(1, math.Inf(1)).initially(field.NumberOf(1))
}

func flag(key, label, help string) *Part {
	return part("Flag", key, label, help).initially(field.BoolOf(true))
}

// noSettings is the parts of a kind that has nothing to set. There is just one, which files write as true.
func noSettings(key string) []*Part {
	return []*Part{flag(key, "", "").when(func(*Step) bool { return false })}
}

func speech(key string) []*Part {
	words := part("Text", key, "Text", "The text to show. {Count:Key} is replaced by that output's value, and {Game:gold} by that game value.").naming(NamesWords)
	words.needed = key == "Say"
	return []*Part{
		words,
		name("Speaker", "Speaker", NamesSpeaker, "The name that is shown with the words.").optional(),
		file("Portrait", "Portrait", field.ImageExtensions, "A picture that is shown beside the words.").optional(),
	}
}

func items(key string) []*Part {
	return []*Part{
		name(key, "Item", NamesItem, "The item's name."),
		count("Count", "Count", "How many."),
		entity("Entity", Player, "The entity that has the Inventory."),
	}
}

func health(key string) []*Part {
	return []*Part{count(key, "Amount", "How much health."), entity("Entity", Player, "The entity that has the Health.")}
}

func changes() []*Part {
	return []*Part{
		part("Change", "How", "How", "Replaces the value, adds to it, subtracts from it, or flips it between true and false."),
		part("Value", "Value", "Value", "A number, a text, true or false.").initially(field.BoolOf(true)).when(func(s *Step) bool { return s.Change == Replace }),
		part("Amount", "By", "By", "How much is added or subtracted.").initially(field.NumberOf(1)).when(func(s *Step) bool { return s.Change == Add || s.Change == Subtract }),
	}
}

func slot(key string) *Part {
	return name(key, "Slot", NamesSlot, "The saved game's name.").initially(field.TextOf("1"))
}

func sceneFade() *Part {
	return seconds("Seconds", .25, "How long the screen takes to fade out, and again to fade in.")
}

func about(subjects ...Subject) func(*Step) bool {
	return func(s *Step) bool { return slices.Contains(subjects, s.Subject) }
}

var kinds = [kindCount]kindInfo{
	Say:    {"Say", "Talk", "Shows text in the dialogue box, and waits for the player to continue.", speech("Say")},
	Choose: {"Choose", "Talk", "Asks a question, and runs the steps under the answer that the player picks.", speech("Choose")},

	If: {"If", "Logic", "Runs some steps if a condition is true, and other steps if it is not.", []*Part{
		part("Subject", "If", "Look At", "What to check: a game value, an item in an inventory, a Switch, whether an entity is shown, any field, whether this is the sequence's first run, a random chance, whether a saved game exists, or a script's function."),
		entity("Entity", This, "The entity to check.").when(about(IfSwitch, IfShown, IfField)),
		name("Name", "Name", NamesValue, "The game value. One that was never set is false, 0 or empty.").when(about(IfValue)),
		name("Item", "Item", NamesItem, "The item's name.").when(about(IfItem)),
		name("Field", "Field", NamesField, "A field such as Counter.Value, or an output such as Health.").when(about(IfField)),
		part("Amount", "Percent", "Percent", "The chance that the condition is true.").between(0, 100).initially(field.NumberOf(50)).when(about(IfChance)),
		name("Slot", "Slot", NamesSlot, "The saved game's name.").when(about(IfSaved)),
		name("Function", "Function", NamesFunction, "A function of this entity's Script, which returns true or false.").when(about(IfFunction)),
		part("Relation", "Is", "Is", "How it is compared with the value.").when(about(IfValue, IfField)),
		part("Value", "Value", "Value", "A number, a text, true or false.").initially(field.BoolOf(true)).when(about(IfValue, IfField)),
		count("Count", "At Least", "How many must be held.").when(about(IfItem)),
		part("Other", "Holder", "Holder", "The entity that has the Inventory.").naming(NamesEntity).initially(field.TextOf(string(Player))).when(about(IfItem)),
	}},
	Set: {"Set", "Logic", "Changes a game value, which every scene can read.",
		append([]*Part{name("Set", "Name", NamesValue, "The game value's name.")}, changes()...)},
	Wait: {"Wait", "Logic", "Waits for some time before the next step.", []*Part{seconds("Wait", 1, "How long.").between(0, 86400)}},
	Send: {"Send", "Logic", "Sends a message to everything that listens for it.", []*Part{name("Send", "Message", NamesMessage, "The message.")}},
	Call: {"Call", "Logic", "Calls a function of this entity's Script. Steps that it returns play next.",
		[]*Part{name("Call", "Function", NamesFunction, "A function at the top level of the script.")}},
	Stop: {"Stop", "Logic", "Ends the sequence here.", noSettings("Stop")},

	Give: {"Give", "Player", "Puts items in an Inventory, as many as fit.", items("Give")},
	Take: {"Take", "Player", "Takes items out of an Inventory, as many as it has.", items("Take")},
	Heal: {"Heal", "Player", "Gives health back.", health("Heal")},
	Hurt: {"Hurt", "Player", "Takes health away.", health("Hurt")},

	Move: {"Move", "Entities", "Walks an entity to a place. A grid mover finds a path, and anything else moves in a straight line.", []*Part{
		entity("Move", This, "The entity that walks."),
		part("Other", "To", "To", "The entity to walk to. If this is empty, the move is measured from where the walker is now.").naming(NamesEntity).optional(),
		part("Offset", "By", "By", "How far to the right and up from that place.").between(-1e6, 1e6),
		part("Amount", "Speed", "Speed", "The speed in tiles per second. At 0 it arrives instantly. A grid mover always walks at its own speed.").between(0, 1000).initially(field.NumberOf(4)),
		flag("Waits", "Waits", "The next step waits until it is there."),
	}},
	Face: {"Face", "Entities", "Turns an entity toward another.", []*Part{
		entity("Face", This, "The entity that turns."),
		part("Other", "Toward", "Toward", "The entity that it looks at.").naming(NamesEntity).initially(field.TextOf(string(Player))),
	}},
	Show:   {"Show", "Entities", "Turns an entity on.", []*Part{entity("Show", This, "The entity to turn on.")}},
	Hide:   {"Hide", "Entities", "Turns an entity off, so that it is not seen and stops nothing.", []*Part{entity("Hide", This, "The entity to turn off.")}},
	Remove: {"Remove", "Entities", "Takes an entity out of the game.", []*Part{entity("Remove", This, "The entity to remove.")}},
	Spawn: {"Spawn", "Entities", "Places a copy of a prefab, such as what an enemy drops.", []*Part{
		file("Spawn", "Prefab", []string{".prefab.json"}, "The prefab."),
		part("Entity", "At", "At", "The entity at whose position the copy appears.").naming(NamesEntity).initially(field.TextOf(string(This))),
		part("Offset", "By", "By", "How far to the right and up from that place.").between(-1e6, 1e6),
	}},
	Switch: {"Switch", "Entities", "Turns a Switch on or off.", []*Part{
		entity("Switch", This, "The entity that has the Switch."), flag("On", "On", "Whether it is turned on."),
	}},
	SetField: {"SetField", "Entities", "Changes a field of a component, such as a Sprite's Clip.", append([]*Part{
		name("SetField", "Field", NamesField, "The field, such as Sprite.Clip."), entity("Entity", This, "The entity that has the component."),
	}, changes()...)},

	Sound: {"Sound", "Sound and Screen", "Plays a sound effect.", []*Part{
		file("Sound", "File", field.SoundExtensions, "The sound."),
		part("Amount", "Volume", "Volume", "How loud, from 0 to 1.").between(0, 1).initially(field.NumberOf(1)),
	}},
	Music: {"Music", "Sound and Screen", "Changes the music.", []*Part{
		file("Music", "File", field.SoundExtensions, "The music. With none, the music stops.").optional(),
		seconds("Seconds", 1, "How long the old music takes to fade into the new.").between(0, 60),
		flag("Loop", "Loop", "Repeats the music. Turn this off to play it once, such as for an ending."),
	}},
	Fade: {"Fade", "Sound and Screen", "Fades the screen out to black or back in, and waits for it.", []*Part{
		part("Fade", "Fade", "Fade", "Out to black, or back in."), seconds("Seconds", .5, "How long it takes."),
	}},

	GoToScene: {"GoToScene", "Game", "Goes to another scene. The steps after it play there.", []*Part{
		file("GoToScene", "Scene", []string{".scene.json", ".world", ".tmx", ".tmj", ".ldtk"}, "The scene, level or world."),
		name("At", "At", NamesNothing, "The name of the entity in that scene where carried entities arrive.").optional(),
		sceneFade(),
	}},
	Save: {"Save", "Game", "Saves the game.", []*Part{
		slot("Save"),
		part("Flag", "GoesOn", "Goes On", "When the player continues from this save, the steps after this one run too. Leave it off if they only say that the game was saved."),
	}},
	Continue: {"Continue", "Game", "Loads a saved game, if there is one.", []*Part{slot("Continue"), sceneFade()}},
	Restart:  {"Restart", "Game", "Starts the game again, in its first scene.", []*Part{seconds("Restart", .25, sceneFade().Help)}},
	Quit:     {"Quit", "Game", "Ends the game.", noSettings("Quit")},
}

// Kinds lists every kind of step.
func Kinds() []Kind {
	all := make([]Kind, kindCount)
	for i := range all {
		all[i] = Kind(i)
	}
	return all
}

// Options implements field.Chooser.
func (Kind) Options() (names []string) {
	for i := range kinds {
		names = append(names, kinds[i].name)
	}
	return names
}

// String is the kind's name in files and scripts.
func (k Kind) String() string {
	if k >= kindCount {
		return fmt.Sprint("step ", uint8(k))
	}
	return kinds[k].name
}

// Group is the kind's heading in the Inspector's menu.
func (k Kind) Group() string { return kinds[k].group }

// Help says what a step of the kind does.
func (k Kind) Help() string { return kinds[k].help }

// Parts lists the settings of the kind.
func (k Kind) Parts() []*Part { return kinds[k].parts }
