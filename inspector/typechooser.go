package inspector

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/project/types"
)

// chooser is the state of the popup in which a type is chosen.
type chooser struct {
	name string
	list bool
	// done is set once the choice has been used.
	done bool
	err  error
}

// builtInTypes are the types that every project has, in the order that the popup lists them.
var builtInTypes = []struct {
	types.PropertyType
	label, help string
}{
	{types.IntType, "Int", "A whole number."},
	{types.FloatType, "Float", "A number with a fraction."},
	{types.BoolType, "Bool", "On or off."},
	{types.StringType, "Text", "Any text."},
	{types.ColorType, "Color", "A color."},
	{types.FileType, "File", "One of the project's files."},
	{types.TileType, "Tile", "One of a tileset's tiles."},
	{types.PointType, "Point", "A place near the object."},
	{types.PathType, "Path", "A series of points, such as a patrol's route."},
	{types.ObjectType, "Link", "Another object."},
}

// typeLabel names a field's type as the popup does.
func typeLabel(f types.Field) string {
	if f.Item != nil {
		return "List of " + typeLabel(f.Element())
	}
	for _, t := range builtInTypes {
		if t.PropertyType == f.Type && f.Custom == "" {
			return t.label
		}
	}
	return f.TypeName()
}

// typeChooser draws a button that asks for a name and a type. The caller passes the outcome to closeChooser.
func (p *Panel) typeChooser(label, help string, width float32) (f types.Field, chosen bool) {
	if ui.Button(label, ui.V(width, 0), help) {
		p.chooser = chooser{}
		imgui.OpenPopupStr("types")
	}
	ui.Dropdown("types", func() {
		if p.chooser.done {
			imgui.CloseCurrentPopup()
		}
		ui.FocusOnAppear()
		if form.TextBox("new name", "Type a name, then click its type", &p.chooser.name, typeListWidth(), 0) {
			p.chooser.err = nil
		}
		if p.chooser.err != nil {
			ui.OutlineItem(ui.Danger)
			ui.Notice(ui.Danger, p.chooser.err.Error())
		}
		f, chosen = p.typeList()
		f.Name = strings.TrimSpace(p.chooser.name)
	})
	return f, chosen
}

// closeChooser closes the popup, or keeps it open to show why its choice was refused.
func (p *Panel) closeChooser(err error) {
	p.chooser.err, p.chooser.done = err, err == nil
	p.Wake()
}

const typesAcross = 3

func typeButtonWidth() float32 { return ui.Px(84) }

func typeListWidth() float32 { return typesAcross*typeButtonWidth() + (typesAcross-1)*ui.Px(4) }

// typeList draws a button for each type, under a check box that makes it a list.
func (p *Panel) typeList() (f types.Field, chosen bool) {
	if ui.Checkbox(p.chooser.list, false) {
		p.chooser.list = !p.chooser.list
	}
	ui.Tooltip("Holds any number of values of the type.", "")
	imgui.SameLineV(0, ui.Px(2))
	ui.RowText(ui.Ink, "A list of")
	offer := func(i int, typed types.Property, label, help string) {
		ui.SameLineAfterFirst(i%typesAcross, ui.Px(4))
		if imgui.InvisibleButton("type "+typed.TypeName(), ui.V(typeButtonWidth(), imgui.FrameHeight())) {
			f.Property, chosen = typed, true
		}
		ui.FillItem(ui.Raised, ui.Selection, ui.Px(4))
		ui.DrawLabel(ui.Regular, 1, ui.V(imgui.ItemRectMin().X+ui.Px(8), ui.ItemCenter().Y), typeButtonWidth()-ui.Px(12), ui.Ink, label)
		ui.Observe("type " + label)
		ui.Tooltip(help, "")
	}
	for i, t := range builtInTypes {
		offer(i, types.Property{Type: t.PropertyType}, t.label, t.help)
	}
	set := p.Editor.Scene.Types()
	for _, group := range []struct {
		title, help string
		names       []string
	}{{"Enums", "A choice among the values of ", set.EnumNames()}, {"Classes", "All the fields of ", set.ClassNames()}} {
		for i, name := range group.names {
			if i == 0 {
				ui.Dim(group.title)
			}
			offer(i, set.Typed(name), name, group.help+name+".")
		}
	}
	if chosen && p.chooser.list {
		f = types.Field{Property: types.Property{Type: types.ListType}, Item: new(f.Property)}
	}
	return f, chosen
}

// nameBox is a line whose text is used on Enter, or when it is left, and not as it is typed. A text that is refused
// stays, with the reason under it. The hint shows while the box is empty. After Enter, a box whose hint ends in an
// ellipsis is ready for the next name.
func (p *Panel) nameBox(key, name, hint, help string, width float32, use func(string) error) {
	text, d := name, p.drafts[key]
	if d != nil && d.fieldValue.Text == name {
		text = d.text
	} else {
		d = &draft{}
		d.fieldValue.Text = name
	}
	entered := form.TextBox(key, hint, &text, width, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll)
	if imgui.IsItemEdited() {
		d.text, d.err, p.drafts[key] = text, nil, d
	}
	entered = entered || imgui.IsItemDeactivatedAfterEdit()
	ui.Tooltip(help, "")
	if typed := strings.TrimSpace(text); entered && (typed == name || imgui.IsKeyPressedBoolV(imgui.KeyEscape, false)) {
		delete(p.drafts, key)
	} else if entered {
		d.text, d.err, p.drafts[key] = text, use(typed), d
		if d.err == nil {
			delete(p.drafts, key)
		}
		if strings.HasSuffix(hint, "…") && ui.EnterPressed() {
			imgui.SetKeyboardFocusHereV(-1)
		}
		p.Wake()
	}
	if d.err != nil {
		ui.OutlineItem(ui.Danger)
		p.errs = append(p.errs, d.err)
	}
}

// showErrors draws the reasons why the texts in name boxes, and the values in lone controls, were refused.
func (p *Panel) showErrors() {
	for _, err := range p.errs {
		ui.Notice(ui.Danger, err.Error())
	}
	p.errs = nil
}
