package console

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
)

// Session runs what is typed.
type Session interface {
	// OpenPlace opens the place in a script that a line of text names, and says whether there was one.
	OpenPlace(text string) bool
	Run(source string) error
	// Unfinished says whether more lines must come before these can run.
	Unfinished(source string) bool
	// History is what was run, oldest first.
	History() []string
	// Complete lists the ways to finish the text before the caret. Each replaces it from the byte offset start.
	Complete(before string) (start int, found []Completion)
}

// Completion is one way to finish a word.
type Completion struct{ Text, Signature, Help string }

// echo starts the log's copy of what was typed.
const echo = "› "

// prompt is the script line.
type prompt struct {
	session Session
	// earlierLines holds the lines already entered of a statement that is not finished.
	earlierLines []string
	line         string
	// historyDepth is how many entries back the user has gone with the Up key. unsent is the text that was in the box
	// before that.
	historyDepth int
	unsent       string
	// ran means that an entry has just been run. Its progress dialog takes the keyboard, so the box must take the
	// keyboard back.
	ran bool

	// completions are what Tab steps through. completion is the current index, and offset is the byte at which the
	// completed word starts. They are dropped once the line differs from completedLine.
	completions        []Completion
	completion, offset int
	completedLine      string
}

const maxEarlierLines = 3

func (p *prompt) height() float32 {
	notes := min(len(p.earlierLines), maxEarlierLines)
	if len(p.completions) > 0 {
		notes++
	}
	return imgui.FrameHeightWithSpacing() + float32(notes)*imgui.TextLineHeightWithSpacing()
}

// draw draws the script line, and reports whether it ran something.
func (p *prompt) draw(c *ui.Context) (ran bool) {
	ui.PushFont(ui.Mono, textSize)
	defer imgui.PopFont()
	imgui.IndentV(ui.Px(24))
	for _, line := range p.earlierLines[max(len(p.earlierLines)-maxEarlierLines, 0):] {
		ui.Dim(line)
	}
	if len(p.completions) > 0 {
		p.drawCompletions()
	}
	imgui.UnindentV(ui.Px(24))
	hint, icon := "Run a script. Tab completes; Up recalls.", ui.RightIcon
	if len(p.earlierLines) > 0 {
		hint, icon = "An empty line runs it; Esc drops it.", ui.MoreIcon
	}
	const flags = imgui.InputTextFlagsCallbackAlways | imgui.InputTextFlagsCallbackHistory | imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsEscapeClearsAll
	source, before, io := "", p.line, imgui.CurrentIO()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, ui.Px(24))
	if p.ran && !imgui.IsAnyItemActive() {
		imgui.SetKeyboardFocusHere()
	}
	io.SetConfigInputTextEnterKeepActive(true) // Else the next keys, for a frame or two, would be shortcuts.
	imgui.InputTextWithHint("##script", hint, &p.line, flags, func(box imgui.InputTextCallbackData) int {
		switch {
		case box.EventFlag() == imgui.InputTextFlagsCallbackResize:
		case box.EventFlag() == imgui.InputTextFlagsCallbackHistory:
			setBoxText(box, p.recall(box.Buf(), box.EventKey() == imgui.KeyUpArrow))
		case box.EventFlag() == imgui.InputTextFlagsCallbackCompletion:
			p.complete(box)
		case imgui.IsKeyPressedBool(imgui.KeyEnter), imgui.IsKeyPressedBool(imgui.KeyKeypadEnter):
			source = p.enter(box.Buf())
			setBoxText(box, "")
		case io.KeyCtrl() && imgui.IsKeyPressedBool(imgui.KeyV):
			p.pasteLines(box, before)
		}
		return 0
	})
	io.SetConfigInputTextEnterKeepActive(false)
	imgui.PopStyleVar()
	ui.Observe("script line")
	icon.Draw(ui.V(imgui.ItemRectMin().X+ui.Px(12), ui.ItemCenter().Y), ui.Px(14), ui.Accent)
	if (imgui.IsItemActive() || imgui.IsItemDeactivated()) && imgui.IsKeyPressedBool(imgui.KeyEscape) {
		p.earlierLines, p.historyDepth = nil, 0
	}
	if p.line != p.completedLine {
		p.completions = nil
	}
	p.ran = strings.TrimSpace(source) != ""
	if !p.ran {
		return false
	}
	c.Editor.Log.Print(echo + strings.ReplaceAll(strings.TrimSpace(source), "\n", "\n  "))
	c.Report(p.session.Run(source))
	return true
}

func setBoxText(box imgui.InputTextCallbackData, text string) {
	box.DeleteChars(0, box.BufTextLen())
	box.InsertChars(0, text)
	box.ClearSelection()
}

func (p *prompt) whole(line string) string {
	return strings.Join(append(slices.Clip(p.earlierLines), line), "\n")
}

// load stores all but the last line of a text as earlier lines, and returns the last line for the box.
func (p *prompt) load(source string) string {
	rows := strings.Split(strings.ReplaceAll(source, "\r\n", "\n"), "\n")
	p.earlierLines = rows[:len(rows)-1]
	return rows[len(rows)-1]
}

// enter returns the source to run, or "" if the statement needs more lines.
func (p *prompt) enter(line string) string {
	source := p.whole(line)
	p.historyDepth = 0
	if strings.TrimSpace(source) != "" && p.session.Unfinished(source) {
		p.earlierLines = append(p.earlierLines, line)
		return ""
	}
	p.earlierLines = nil
	return source
}

// pasteLines keeps the line breaks that the box has just turned into spaces.
func (p *prompt) pasteLines(box imgui.InputTextCallbackData, before string) {
	if pasted := imgui.ClipboardText(); strings.Contains(pasted, "\n") {
		setBoxText(box, p.load(p.whole(before+pasted)))
	}
}

func (p *prompt) recall(line string, older bool) string {
	history := p.session.History()
	if p.historyDepth == 0 {
		p.unsent = p.whole(line)
	}
	if older {
		p.historyDepth = min(p.historyDepth+1, len(history))
	} else {
		p.historyDepth = min(max(p.historyDepth-1, 0), len(history))
	}
	if p.historyDepth == 0 {
		return p.load(p.unsent)
	}
	return p.load(history[len(history)-p.historyDepth])
}

// complete inserts the first completion of the word at the caret, or the next one if Tab is pressed again. On a blank
// continuation line it indents instead.
func (p *prompt) complete(box imgui.InputTextCallbackData) {
	before := box.Buf()[:box.CursorPos()]
	switch {
	case strings.TrimSpace(before) == "" && len(p.earlierLines) > 0:
		box.InsertChars(box.CursorPos(), "    ")
		return
	case len(p.completions) > 0 && box.Buf() == p.completedLine && len(before) == p.offset+len(p.completions[p.completion].Text):
		p.completion = (p.completion + 1) % len(p.completions)
	default:
		p.completion = 0
		p.offset, p.completions = p.session.Complete(before)
		if len(p.completions) == 0 {
			return
		}
	}
	box.DeleteChars(int32(p.offset), int32(len(before)-p.offset))
	box.InsertChars(int32(p.offset), p.completions[p.completion].Text)
	p.completedLine = box.Buf()
}

// drawCompletions shows the current completion's signature, followed by the next completions or, if there are no
// others, by its help.
func (p *prompt) drawCompletions() {
	const mostShown = 24
	now := p.completions[p.completion]
	rest := now.Help
	if len(p.completions) > 1 {
		rest = ""
		for i := 1; i < min(len(p.completions), mostShown); i++ {
			rest += p.completions[(p.completion+i)%len(p.completions)].Text + "  "
		}
	}
	ui.ColoredText(ui.Accent, now.Signature)
	ui.Tooltip(now.Help, "")
	imgui.SameLineV(0, ui.Px(16))
	ui.Dim(ui.Shortened(rest, imgui.ContentRegionAvail().X))
}
