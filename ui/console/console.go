// Package console draws the Console (Panel): the editor's log, above a line for typing scripts. A Session runs what is
// typed.
package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/play"
)

// Panel is the Console.
type Panel struct {
	lines
	prompt prompt
	// picked is the text of the entry that was clicked.
	picked string
	// cursor is the entry, among those listed, that the filter's arrow keys are on.
	cursor ui.Cursor
	// following keeps the last line in view. scroll is where the view was in the last frame.
	following bool
	scroll    float32
}

// New makes the panel.
func New(session Session) *Panel { return &Panel{prompt: prompt{session: session}, following: true} }

var levels = [...]struct {
	name  string
	icon  ui.Icon
	color ui.Color
}{
	play.Info:    {"messages", "o 8 8 6;l 8 7.2 8 11.2;d 8 5 0.9", ui.Ink},
	play.Warning: {"warnings", ui.WarningIcon, ui.Caution},
	play.Failure: {"errors", "o 8 8 6;l 5.7 5.7 10.3 10.3;l 10.3 5.7 5.7 10.3", ui.Danger},
}

const textSize = .93

// Draw implements ui.Panel.
func (p *Panel) Draw(c *ui.Context) {
	log := &c.Editor.Log
	ui.PushFont(ui.Mono, textSize)
	letter, height := ui.TextSize("m").X, imgui.TextLineHeight()+ui.Px(3)
	imgui.PopFont()
	p.update(log, max(int((imgui.ContentRegionAvail().X-ui.Px(84))/letter), 20))
	p.toolbar(log)
	ui.Child("log", ui.V(0, -p.prompt.height()), func() { p.drawLog(c, height) })
	if p.prompt.draw(c) {
		p.following = true
	}
}

func (p *Panel) toolbar(log *play.Log) {
	if ui.Chip("clear", "Clear", false, "Empties the Console.") {
		log.Clear()
		p.update(log, p.columns)
	}
	imgui.SameLine()
	if ui.Chip("copy", "Copy", false, "Copies all that is listed. To copy one entry, right-click it.") {
		imgui.SetClipboardText(p.text(log))
	}
	imgui.SameLine()
	ui.Search("filter", &p.filter.search, min(ui.Px(220), imgui.ContentRegionAvail().X/2))
	p.update(log, p.columns)
	p.cursor = ui.SearchCursor(len(p.firstRows))
	if p.cursor.Index >= 0 {
		first := p.rows[p.firstRows[p.cursor.Index]]
		p.picked = log.Lines[first.entry].Text
		if p.cursor.Entered {
			p.open(log, first)
		}
	}
	ui.Tooltip("Shows only the entries that contain these words. Enter opens the script named in the highlighted entry.", "Up and Down")
	for level, style := range levels {
		count, color := fmt.Sprint(p.counts[level]), style.color
		imgui.SameLineV(0, ui.Px(4))
		if imgui.InvisibleButton(style.name, ui.V(ui.TextSize(count).X+ui.Px(34), imgui.FrameHeight())) {
			p.filter.hidden[level] = !p.filter.hidden[level]
		}
		if p.counts[level] == 0 {
			color = ui.DimInk
		}
		fill := ui.Raised
		if p.filter.hidden[level] {
			color, fill = color.Alpha(.4), 0
		}
		ui.FillItem(fill, ui.Hovered, ui.Px(4))
		left := ui.V(imgui.ItemRectMin().X, ui.ItemCenter().Y)
		style.icon.Draw(left.Add(ui.PxV(14, 0)), ui.Px(14), color)
		ui.DrawText(left.Add(ui.PxV(26, 0)), color, count)
		ui.Tooltip("Shows or hides "+style.name+".", "")
	}
}

// open opens the place in a script that a row's line names, or else the nearest line above it in its entry.
func (p *Panel) open(log *play.Log, r row) {
	text := log.Lines[r.entry].Text
	rest, _, _ := strings.Cut(text[r.offset:], "\n")
	for _, line := range slices.Backward(strings.Split(text[:r.offset]+rest, "\n")) {
		if p.prompt.session.OpenPlace(line) {
			return
		}
	}
}

// reveal scrolls to the entry that the cursor has moved to.
func (p *Panel) reveal(height float32) {
	first, end := p.firstRows[p.cursor.Index], len(p.rows)
	if next := p.cursor.Index + 1; next < len(p.firstRows) {
		end = p.firstRows[next]
	}
	imgui.SetScrollYFloat(min(max(imgui.ScrollY(), float32(end)*height-imgui.WindowHeight()), float32(first)*height))
}

func (p *Panel) drawLog(c *ui.Context, height float32) {
	log := &c.Editor.Log
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	ui.PushFont(ui.Mono, textSize)
	wantsMenu := false
	ui.Clipped(len(p.rows), height, func(i int) {
		r := p.rows[i]
		line := log.Lines[r.entry]
		imgui.InvisibleButtonV(fmt.Sprint(i), ui.V(max(imgui.ContentRegionAvail().X, 1), height), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
		ui.Observe(r.text)
		if imgui.IsItemActivated() {
			p.picked = line.Text
		}
		if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
			p.open(log, r)
		}
		lit := line.Text == p.picked && imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows)
		if p.cursor.Index >= 0 {
			lit = r.entry == p.rows[p.firstRows[p.cursor.Index]].entry
		}
		wantsMenu = wantsMenu || imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight)
		drawRow(r, line, lit)
	})
	imgui.PopFont()
	imgui.PopStyleVar()
	if wantsMenu {
		imgui.OpenPopupStr("menu")
	}
	ui.Menu("menu", func() {
		if ui.MenuItem("Copy Entry", "", "", true) {
			imgui.SetClipboardText(p.picked)
		}
	})
	if imgui.IsWindowFocused() && p.picked != "" && imgui.IsKeyChordPressed(imgui.KeyChord(imgui.ModCtrl|imgui.KeyC)) {
		imgui.SetClipboardText(p.picked)
	}
	if p.cursor.Moved {
		p.reveal(height)
		p.following = false
		c.Wake()
		return
	}
	// Scrolling up stops following the log's end, and scrolling back to the end resumes it.
	scroll, end := imgui.ScrollY(), max(float32(len(p.rows))*height-imgui.WindowHeight(), 0)
	if n := len(p.firstRows); n > 0 && log.Lines[p.rows[p.firstRows[n-1]].entry].Level == play.Failure {
		end = min(end, float32(p.firstRows[n-1])*height) // A long error's cause is in its first row.
	}
	p.following, p.scroll = scroll >= end-1 || p.following && scroll >= p.scroll, scroll
	if p.following && scroll < end-1 {
		imgui.SetScrollYFloat(end)
		c.Wake()
	}
}

// drawRow draws a log row over the last item.
func drawRow(r row, line play.LogLine, picked bool) {
	style, low, high, middle := levels[line.Level], imgui.ItemRectMin(), imgui.ItemRectMax(), ui.ItemCenter().Y
	if picked {
		imgui.WindowDrawList().AddRectFilled(low, high, ui.Selection.U32())
	} else if line.Level != play.Info {
		imgui.WindowDrawList().AddRectFilled(low, high, style.color.Alpha(.07).U32())
	}
	if strings.HasPrefix(line.Text, echo) && line.Level == play.Info {
		style.color = ui.DimInk
	}
	ui.DrawText(ui.V(low.X+ui.Px(24), middle), style.color, r.text)
	if r.first && line.Level != play.Info {
		style.icon.Draw(ui.V(low.X+ui.Px(11), middle), ui.Px(13), style.color)
	}
	if count := fmt.Sprint("×", line.Count); r.first && line.Count > 1 {
		ui.DrawText(ui.V(high.X-ui.TextSize(count).X-ui.Px(6), middle), ui.DimInk, count)
	}
}

// row is one line on screen: all of an entry, or a part of one that is long.
type row struct {
	text string
	// entry is the index in the log, and offset is where the row starts in that entry's text.
	entry, offset int
	first         bool
}

type filter struct {
	search string
	hidden [len(levels)]bool
}

// lines is the log broken into rows of one height, so that only those in view need be drawn.
type lines struct {
	filter filter
	rows   []row
	// firstRows has the index in rows of each listed entry's first row.
	firstRows []int
	counts    [len(levels)]int
	source
}

// source holds everything that the rows depend on, so that they are rebuilt only when it changes.
type source struct {
	filtered                filter
	total, entries, columns int
}

func (l *lines) update(log *play.Log, columns int) {
	now := source{l.filter, log.Total, len(log.Lines), columns}
	if now == l.source {
		return
	}
	l.source, l.rows, l.counts = now, l.rows[:0], [len(levels)]int{}
	l.firstRows = l.firstRows[:0]
	for entry, line := range log.Lines {
		l.counts[line.Level] += line.Count
		if l.filter.hidden[line.Level] || l.filter.search != "" && !ui.Matches(line.Text, l.filter.search) {
			continue
		}
		l.firstRows = append(l.firstRows, len(l.rows))
		whole := strings.TrimRight(line.Text, "\r\n")
		for rest, first := whole, true; first || rest != ""; first = false {
			r := row{entry: entry, offset: len(whole) - len(rest), first: first}
			r.text, rest = wrap(rest, columns)
			l.rows = append(l.rows, r)
		}
	}
}

// wrap cuts a row off a text: at a line break, else after the last space that fits, else where the row is full.
func wrap(text string, columns int) (row, rest string) {
	for at, character := range text {
		if character == '\n' {
			return text[:at], text[at+1:]
		}
		columns--
		if columns < 0 {
			if space := strings.LastIndexByte(text[:at], ' '); space > at/2 {
				at = space + 1
			}
			return text[:at], text[at:]
		}
	}
	return text, ""
}

// text is every entry that is listed.
func (l *lines) text(log *play.Log) string {
	var all strings.Builder
	for _, first := range l.firstRows {
		all.WriteString(log.Lines[l.rows[first].entry].Text + "\n")
	}
	return all.String()
}
