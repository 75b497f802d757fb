package inspector

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

// stepsState is what the list of steps remembers between frames.
type stepsState struct {
	// open is the step whose parts are shown, and dragged the one that is being dragged.
	open, dragged sequence.Place
	// fresh means that the open step was just added, so its first box takes the keyboard.
	fresh bool
}

// stepList draws a Sequence's steps: a line to each, with the parts of the open one under it.
type stepList struct {
	*Panel
	sequence *sequence.Sequence
	problems []sequence.StepProblem
}

const stepDrag = "step"

func (p *Panel) steps(q *sequence.Sequence) {
	imgui.Dummy(ui.PxV(0, 1))
	stepList{p, q, q.StepProblems()}.list(q.Steps, nil)
}

// list draws the steps of one list, and the button that adds to it. prefix is the list's place.
func (l stepList) list(steps sequence.Steps, prefix sequence.Place) {
	for i := range steps {
		imgui.PushIDInt(int32(i))
		l.step(&steps[i], append(slices.Clip(prefix), i), len(steps))
		imgui.PopID()
	}
	l.addButton(append(slices.Clip(prefix), len(steps)))
}

// store replaces the steps, as one undo step, and opens the step at a place.
func (l stepList) store(label string, steps sequence.Steps, open sequence.Place) {
	if err := l.Editor.Scene.Do(label, func() error { return l.set(steps) }); err != nil {
		l.Report(err)
		return
	}
	l.stepsView.open = open
	clear(l.drafts) // They are kept by place.
	l.Wake()
}

func (l stepList) set(steps sequence.Steps) error {
	return scene.Set(l.sequence, "Steps", steps.Encode(l.sequence.Scene().Context()))
}

// change sets the steps to a copy in which a function has changed one.
func (l stepList) change(place sequence.Place, kind sequence.Kind, edit func(*sequence.Step) error) error {
	found := l.sequence.Steps.At(place)
	if found == nil || found.Kind != kind || !isAttached(l.sequence) { // It went while a file was being picked.
		return nil
	}
	step := *found
	step.Branches = slices.Clone(step.Branches)
	if err := edit(&step); err != nil {
		return err
	}
	return l.set(l.sequence.Steps.Splice(place, 1, step))
}

func (l stepList) step(step *sequence.Step, place sequence.Place, siblings int) {
	open := slices.Equal(l.stepsView.open, place)
	l.heading(step, place, siblings, open)
	if open {
		imgui.IndentV(ui.Px(8))
		l.parts(step, place)
		imgui.UnindentV(ui.Px(8))
	}
	for _, problem := range l.problems {
		if slices.Equal(problem.Place, place) {
			ui.Notice(ui.Caution, problem.Cause)
		}
	}
	for b := range step.Branches {
		imgui.PushIDInt(int32(b))
		l.branch(step, place, b)
		imgui.PopID()
	}
	if step.Kind == sequence.Choose && len(step.Branches) < sequence.MaxOptions {
		imgui.IndentV(ui.Px(8))
		if quietButton("Add Option", "Adds another answer to the question.") {
			l.Report(l.change(place, step.Kind, func(s *sequence.Step) error {
				s.Branches = append(s.Branches, sequence.Branch{Label: fmt.Sprint("Option ", len(s.Branches)+1)})
				return nil
			}))
		}
		imgui.UnindentV(ui.Px(8))
	}
}

// heading draws a step's line. A click opens the step, and a drag moves it.
func (l stepList) heading(step *sequence.Step, place sequence.Place, siblings int, open bool) {
	corner, size := imgui.CursorScreenPos(), ui.V(max(imgui.ContentRegionAvail().X, ui.Px(60)), imgui.FrameHeight())
	if !imgui.IsRectVisible(size) && !imgui.IsPopupOpenStr("menu") && !slices.Equal(l.stepsView.dragged, place) {
		imgui.Dummy(size)
		return
	}
	imgui.SetNextItemAllowOverlap()
	if imgui.InvisibleButton("step", size) {
		l.stepsView.open = place
		if open {
			l.stepsView.open = nil
		}
	}
	label, summary := field.Label(step.Kind.String()), step.Summary()
	ui.Observe("Step " + placeText(place))
	if open {
		ui.FillItem(ui.Selection, ui.Selection, ui.Px(4))
	} else {
		ui.FillItem(ui.Raised.Alpha(.55), ui.Hovered, ui.Px(4))
	}
	if l.sequence.IsAt(step) {
		ui.OutlineItem(ui.Success)
		ui.Observe("playing step")
	}
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	if ui.Drag(stepDrag, func() { ui.Text(ui.Shortened(label+" "+summary, ui.Px(240))) }) {
		l.stepsView.dragged = place
	} else if !open { // It would cover the step's parts.
		ui.Tooltip(step.Kind.Help(), "Click to edit, drag to move")
	}
	middle := corner.Y + size.Y/2
	if imgui.MousePos().Y > middle && len(step.Branches) == 0 {
		l.dropTarget(place.Beside(1), corner.Y+size.Y+ui.Px(1))
	} else {
		l.dropTarget(place, corner.Y-ui.Px(3))
	}
	stepIcons[step.Kind].Draw(ui.V(corner.X+ui.Px(13), middle), ui.Px(14), groupInks[step.Kind.Group()])
	ui.PushFont(ui.Strong, 1)
	ui.DrawText(ui.V(corner.X+ui.Px(26), middle), ui.Ink, label)
	used := ui.Px(32) + ui.TextSize(label).X
	imgui.PopFont()
	ui.DrawText(ui.V(corner.X+used, middle), 0xB4B9C6FF, ui.Shortened(summary, size.X-used-ui.IconButtonWidth()))
	imgui.SameLine()
	imgui.SetCursorScreenPos(corner.Add(ui.V(size.X-ui.IconButtonWidth(), 0)))
	if ui.IconButton("more for step "+placeText(place), ui.MoreIcon, false, "Move, copy or delete this step.") {
		imgui.OpenPopupStr("menu")
	}
	ui.Menu("menu", func() { l.menu(step, place, siblings) })
}

// placeText names a place for tests, as in 2.1.3 for the third step in the first branch of the second.
func placeText(place sequence.Place) (text string) {
	for _, index := range place {
		text += fmt.Sprint(".", index+1)
	}
	return text[1:]
}

// dropTarget lets a dragged step be dropped on the last item. It goes to a place, which a line at a height marks.
func (l stepList) dropTarget(to sequence.Place, y float32) {
	from := l.stepsView.dragged
	if l.sequence.Steps.At(from) == nil || to.Within(from) || !imgui.BeginDragDropTarget() {
		return
	}
	defer imgui.EndDragDropTarget()
	payload := imgui.AcceptDragDropPayloadV(stepDrag, imgui.DragDropFlagsAcceptPeekOnly)
	if payload.CData == nil {
		return
	}
	imgui.WindowDrawList().AddRectFilled(ui.V(imgui.ItemRectMin().X, y), ui.V(imgui.ItemRectMax().X, y+ui.Px(2)), ui.Accent.U32())
	if payload.IsDelivery() {
		l.move(from, to)
	}
}

func (l stepList) move(from, to sequence.Place) {
	steps, now := l.sequence.Steps.Moved(from, to)
	if !slices.Equal(l.stepsView.open, from) {
		now = nil
	}
	l.store("Move Step", steps, now)
}

func (l stepList) menu(step *sequence.Step, place sequence.Place, siblings int) {
	steps := l.sequence.Steps
	ui.Submenu("Add Above", func() { l.kindMenu(place) })
	if ui.MenuItem("Duplicate", "", "Adds a copy of this step below it.", true) {
		l.store("Duplicate Step", steps.Splice(place.Beside(1), 0, *step), place.Beside(1))
	}
	if ui.MenuItem("Copy", "", "Copies this step, so that you can paste it into any list of steps.", true) {
		l.copiedStep = new(*step)
	}
	imgui.Separator()
	if ui.MenuItem("Move Up", "", "Moves this step up, so that it runs earlier.", place.Index() > 0) {
		l.move(place, place.Beside(-1))
	}
	if ui.MenuItem("Move Down", "", "Moves this step down, so that it runs later.", place.Index() < siblings-1) {
		l.move(place, place.Beside(2))
	}
	if ui.MenuItem("Move Out", "", "Moves this step out of its If or Choose, to just after it.", len(place) > 1) {
		l.move(place, place[:len(place)-2].Beside(1))
	}
	if ui.MenuItem("Put in an If", "", "Puts this step inside an If, so that it runs only when a condition is true.", true) {
		outer := sequence.New(sequence.If)
		outer.Branches[0].Steps = sequence.Steps{*step}
		l.store("Add Step", steps.Splice(place, 1, outer), place)
	}
	imgui.Separator()
	if ui.MenuItem("Delete", "", "Deletes this step and any steps inside it.", true) {
		l.store("Delete Step", steps.Splice(place, 1), nil)
	}
}

// quietButton is a dim line with a plus, which does not compete with the steps for the eye.
func quietButton(label, help string) bool {
	pressed := imgui.InvisibleButton(label, ui.V(max(imgui.ContentRegionAvail().X, 1), imgui.TextLineHeight()+ui.Px(2)))
	ui.FillItem(0, ui.Hovered, ui.Px(4))
	at := ui.V(imgui.ItemRectMin().X+ui.Px(13), ui.ItemCenter().Y)
	ui.PlusIcon.Draw(at, ui.Px(11), ui.DimInk)
	ui.DrawLabel(ui.Regular, .93, at.Add(ui.PxV(13, 0)), ui.Px(200), ui.DimInk, label)
	ui.Observe(label)
	ui.Tooltip(help, "")
	return pressed
}

// addButton draws the button at the end of a list.
func (l stepList) addButton(end sequence.Place) {
	if quietButton("Add Step", "Adds a step here. A step can be dragged here too.") {
		imgui.OpenPopupStr("add")
	}
	ui.Observe("Add Step " + placeText(end))
	l.dropTarget(end, imgui.ItemRectMin().Y-ui.Px(3))
	ui.Dropdown("add", func() { l.kindMenu(end) })
}

// kindMenu lists the kinds of step under their headings, in three columns so that all are in sight.
func (l stepList) kindMenu(place sequence.Place) {
	const columns = 3
	insert := func(step sequence.Step) {
		l.store("Add Step", l.sequence.Steps.Splice(place, 0, step), place)
		l.stepsView.fresh = true
	}
	groups := ui.GroupBy(sequence.Kinds(), sequence.Kind.Group)
	if !imgui.BeginTableV("kinds", columns, imgui.TableFlagsSizingFixedFit, ui.V(0, 0), 0) {
		return
	}
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(4))
	for column := range slices.Chunk(groups, (len(groups)+columns-1)/columns) {
		imgui.TableNextColumn()
		for _, kinds := range column {
			ui.ColoredText(groupInks[kinds[0].Group()], kinds[0].Group())
			for _, kind := range kinds {
				if ui.Row(kind.String(), stepIcons[kind], field.Label(kind.String()), false, 0) {
					insert(l.sequence.Steps.NewAt(place, kind))
				}
				ui.Tooltip(kind.Help(), "")
			}
			imgui.Dummy(ui.PxV(110, 2))
		}
	}
	imgui.PopStyleVar()
	imgui.EndTable()
	if copied := l.copiedStep; copied != nil {
		imgui.Separator()
		if ui.Row("paste", ui.CopyIcon, "Paste "+field.Label(copied.Kind.String()), false, 0) {
			insert(*copied)
		}
	}
}

// branch draws a Then, an Else or an option, with its steps set in beside a line.
func (l stepList) branch(step *sequence.Step, place sequence.Place, b int) {
	imgui.IndentV(ui.Px(8))
	if step.Kind == sequence.Choose {
		l.option(step, place, b)
	} else {
		ui.PushFont(ui.Strong, .9)
		ui.ColoredText(groupInks[step.Kind.Group()], step.BranchName(b))
		imgui.PopFont()
	}
	top := imgui.CursorScreenPos()
	imgui.IndentV(ui.Px(7))
	l.list(step.Branches[b].Steps, append(slices.Clip(place), b))
	imgui.UnindentV(ui.Px(7))
	bottom := ui.V(top.X+ui.Px(2), imgui.CursorScreenPos().Y-ui.Px(4))
	imgui.WindowDrawList().AddRectFilled(top, bottom, groupInks[step.Kind.Group()].Alpha(.35).U32())
	imgui.UnindentV(ui.Px(8))
}

// option draws the box for an answer's text, and its menu.
func (l stepList) option(step *sequence.Step, place sequence.Place, b int) {
	edit := func(change func(options []sequence.Branch) []sequence.Branch) error {
		return l.change(place, step.Kind, func(s *sequence.Step) error {
			s.Branches = change(s.Branches)
			return nil
		})
	}
	name := fmt.Sprint("Option ", b+1)
	s := &boundField{
		Field: &field.Field{Name: "Option", Label: name, Kind: field.TextKind, Zero: "The answer"},
		key:   fmt.Sprint("Steps", place, name), value: field.TextOf(step.Branches[b].Label),
		set: func(v field.Value) error {
			return edit(func(options []sequence.Branch) []sequence.Branch {
				options[b].Label = v.Text
				return options
			})
		},
	}
	l.textBox(s, "value", s.value.Text, max(imgui.ContentRegionAvail().X-ui.IconButtonWidth(), ui.Px(40)), field.TextOf)
	ui.Tooltip("An answer that the player can choose. The steps under it run if they choose it.", "")
	imgui.SameLineV(0, 0)
	if ui.IconButton("more for "+name, ui.MoreIcon, false, "Move or delete this option.") {
		imgui.OpenPopupStr("option")
	}
	item := func(label, help string, enabled bool, change func([]sequence.Branch) []sequence.Branch) {
		if ui.MenuItem(label, "", help, enabled) {
			l.stepsView.open = nil
			l.Report(edit(change))
		}
	}
	swapWith := func(other int) func([]sequence.Branch) []sequence.Branch {
		return func(options []sequence.Branch) []sequence.Branch {
			options[b], options[other] = options[other], options[b]
			return options
		}
	}
	ui.Menu("option", func() {
		item("Move Up", "Moves this answer up.", b > 0, swapWith(b-1))
		item("Move Down", "Moves this answer down.", b < len(step.Branches)-1, swapWith(b+1))
		item("Delete", "Deletes this answer and its steps.", len(step.Branches) > 1, func(options []sequence.Branch) []sequence.Branch {
			return slices.Delete(options, b, b+1)
		})
	})
	s.showErrors()
}
