// Package console draws the Console (Panel): the editor's log, above a line for typing scripts. A Session runs what is
// typed.
package console

import (
	"fmt"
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
	ui.Tooltip("Lists only the entries with these words.", "")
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
		wantsMenu = wantsMenu || imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight)
		drawRow(r, line, line.Text == p.picked && imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows))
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
	// Scrolling up stops following the log's end, and scrolling back to the end resumes it.
	scroll, end := imgui.ScrollY(), max(float32(len(p.rows))*height-imgui.WindowHeight(), 0)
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
	text  string
	entry int
	first bool
}

type filter struct {
	search string
	hidden [len(levels)]bool
}

// lines is the log broken into rows of one height, so that only those in view need be drawn.
type lines struct {
	filter filter
	rows   []row
	counts [len(levels)]int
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
	for entry, line := range log.Lines {
		l.counts[line.Level] += line.Count
		if l.filter.hidden[line.Level] || l.filter.search != "" && !ui.Matches(line.Text, l.filter.search) {
			continue
		}
		for rest, first := strings.TrimRight(line.Text, "\r\n"), true; first || rest != ""; first = false {
			var text string
			text, rest = wrap(rest, columns)
			l.rows = append(l.rows, row{text, entry, first})
		}
	}
}

// wrap cuts a row off a text: at a line break, else after the last space that fits, else where the row is full.
func wrap(text string, columns int) (row, rest string) {
	for at, character := range text {
		if character == '\n' {
			return text[:at], text[at+1:]
		}
		if columns--; columns < 0 {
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
	for _, r := range l.rows {
		if r.first {
			all.WriteString(log.Lines[r.entry].Text + "\n")
		}
	}
	return all.String()
}
