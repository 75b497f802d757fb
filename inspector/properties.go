package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/scripting"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// propertyKinds has the control for each type of property that has a plain one.
var propertyKinds = map[types.PropertyType]field.Kind{
	types.StringType: field.TextKind, types.IntType: field.IntKind, types.FloatType: field.NumberKind, types.BoolType: field.BoolKind,
	types.ColorType: field.ColorKind, types.FileType: field.FileKind, types.ObjectType: field.EntityKind, types.PointType: field.PairKind,
	types.TileType: field.TileKind,
}

// propertyRows draws the properties of one editor.
type propertyRows struct {
	*Panel
	mapobject.PropertyEditor
	// key starts the keys of the rows' drafts and folds.
	key string
	// component holds the properties. It is nil for a class's defaults.
	component scene.Component
}

func holdsProperties(c scene.Component) bool {
	return c.Type() == mapobject.PropertiesType || c.Type() == mapobject.MapPropertiesType
}

// editorOf returns the editor of the properties in an entity's Properties, Map Properties or Script.
func editorOf(e *scene.Entity, t *scene.Type) mapobject.PropertyEditor {
	if t == scripting.Type {
		return scene.Get[*scripting.Script](e).Editor()
	}
	return mapobject.PropertiesOf(e, t).Editor()
}

// inScript says whether the properties are the fields that a script declares.
func (r propertyRows) inScript() bool {
	return r.component != nil && r.component.Type() == scripting.Type
}

// properties draws a control for each property of a Properties or a Map Properties, and a button that adds one.
func (p *Panel) properties(c scene.Component) {
	if !holdsProperties(c) {
		return
	}
	rows := propertyRows{p, editorOf(c.Entity(), c.Type()), c.Type().Name, c}
	rows.draw(func(types.Slot) bool { return true })
	if p.count > 1 {
		return
	}
	if added, chosen := p.typeChooser("Add Property", "Adds a custom property to this entity only.", imgui.ContentRegionAvail().X); chosen {
		p.closeChooser(rows.Add(added))
	}
}

// draw draws a row for each property that is wanted, but for those inside a class or a list that is folded.
func (r propertyRows) draw(wanted func(types.Slot) bool) {
	foldedAt := math.MaxInt
	for slot := range r.Slots() {
		if depth := len(slot.Path); depth > foldedAt || !wanted(slot) {
			continue
		}
		foldedAt = math.MaxInt
		s := r.bind(slot)
		indent := ui.Px(10) * float32(len(slot.Path)-1)
		indented(indent, func() {
			r.row(s, r.standsOut(slot), func() { r.menu(s, slot) })
			r.points(s, slot)
		})
		if r.folded[s.key] {
			foldedAt = len(slot.Path)
		}
	}
}

func indented(by float32, draw func()) {
	if by > 0 {
		imgui.IndentV(by)
		defer imgui.UnindentV(by)
	}
	draw()
}

// bind makes the field that shows and sets a property.
func (r propertyRows) bind(slot types.Slot) *boundField {
	f := &field.Field{Name: slot.Label, Label: cmp.Or(slot.Name, strconv.Itoa(slot.Path[len(slot.Path)-1])), Kind: propertyKinds[slot.Type], Help: r.help(slot)}
	f.Min, f.Max = slot.Field.Range()
	if r.inScript() {
		f.Label = field.Label(f.Label)
	}
	s := &boundField{Field: f, component: r.component, key: fmt.Sprint(r.key, ".", slot.Path), value: r.Value(slot.Property), tiles: scene.Above[*tilemap.Tilemap](r.On)}
	s.set = func(v field.Value) error { return r.set(slot, v) }
	if r.component != nil && scene.Original(r.component) == nil {
		s.overrideHelp = "This entity sets its own value here. Right-click to reset it."
	}
	enum := r.Scene.Types().Enum(slot.Field.Custom)
	switch {
	case enum != nil && slot.Type <= types.IntType:
		s.draw = func(width float32) { r.enum(s, enum, enum.NamesIn(slot.Property), width) }
	case slot.IsContainer() || slot.Type == types.PathType:
		s.draw = func(width float32) { r.summary(s, slot, width) }
	case slot.Type == types.ObjectType && r.component == nil:
		s.draw = func(float32) { ui.RowText(ui.DimInk, "Set on each object") }
	case slot.Type == types.StringType && strings.Contains(slot.Value, "\n"):
		f.Kind = field.RowsKind
	case slot.Type == types.ColorType && slot.Value == "":
		s.value = field.TextOf(field.Color{}.String())
	case slot.Type == types.PointType && slot.Value == "":
		s.value, f.Step = field.VecOf(fixed.Vec{}), .25
	case slot.Type == types.PointType:
		f.Step = .25
	}
	if slot.Name == "" && len(slot.Path) > 1 {
		r.removable(s, "Removes this item.", func() error { return r.Remove(slot) })
	}
	if err := r.Scene.Types().Check(slot.Field, slot.Property); err != nil {
		s.errs = append(s.errs, err)
	}
	if r.inScript() && len(slot.Path) == 1 && !slot.Declared {
		s.errs = append(s.errs, errors.New("the script does not declare this field; right-click its name to rename or remove it"))
	}
	return s
}

// set gives a property a value, on every selected entity that has the property.
func (r propertyRows) set(slot types.Slot, v field.Value) error {
	if r.component == nil {
		return r.Set(slot, v)
	}
	return r.Editor.ForSelection("Set "+slot.Label, func(e *scene.Entity) error {
		editor := editorOf(e, r.component.Type())
		if same, has := editor.Find(slot.Label); has {
			return editor.Set(same, v)
		}
		return nil
	})
}

func (r propertyRows) help(slot types.Slot) string {
	help := "A property of the type " + slot.Field.TypeName() + "."
	if slot.Declared && slot.Owner != nil {
		help = "A field of " + slot.Owner.Name + ", of the type " + slot.Field.TypeName() + "."
	}
	help = cmp.Or(slot.Field.Help, help)
	if !r.inScript() && (slot.Type == types.PointType || slot.Type == types.PathType) {
		help += " It is in the map's pixels, right and down from the entity."
	}
	if r.count > 1 {
		help += " Changing it changes every selected entity that has this property."
	}
	return help
}

// inPrefab returns the property as the prefab of a copy has it. differs is false if the entity is no copy.
func (r propertyRows) inPrefab(slot types.Slot) (original types.Property, differs bool) {
	if r.component == nil || scene.Original(r.component) == nil {
		return original, false
	}
	model := scene.Original(r.component)
	path, original := editorOf(model.Entity(), model.Type()).All.Find(slot.Label)
	return original, path != nil && slot.Type != types.ObjectType && !original.Equal(slot.Property)
}

// standsOut says whether a property differs from its prefab or, on an entity that has none, overrides its class.
func (r propertyRows) standsOut(slot types.Slot) bool {
	if r.component == nil || scene.Original(r.component) != nil {
		_, differs := r.inPrefab(slot)
		return differs
	}
	return slot.Declared && slot.Name != "" && r.IsOwn(slot)
}

// revert gives a property the prefab's value. A copy must not store a default that the prefab only inherits, or it
// would stop following the prefab.
func (r propertyRows) revert(slot types.Slot, original types.Property) error {
	model := scene.Original(r.component)
	if slot.Name != "" && !editorOf(model.Entity(), model.Type()).IsOwn(slot) && r.IsOwn(slot) {
		return r.Remove(slot)
	}
	return r.Put(slot, original)
}

func (r propertyRows) menu(s *boundField, slot types.Slot) {
	if original, differs := r.inPrefab(slot); differs && ui.MenuItem("Revert to Prefab", "", "Gives the property the prefab's value again.", true) {
		r.Report(r.revert(slot, original))
	}
	if slot.Type == types.StringType && slot.Custom == "" && ui.MenuItem("Add a Line", "", "Makes room for a text of several lines.", true) {
		r.commit(s, field.TextOf(slot.Value+"\n"))
	}
	label, help := "Remove", "Takes the property away."
	if slot.Declared && slot.Name != "" {
		label, help = "Reset", "Gives the property its default again."
	}
	if ui.MenuItem(label, "", help, r.IsOwn(slot)) {
		r.Report(r.Remove(slot))
	}
	if !slot.Declared && slot.Name != "" && r.IsOwn(slot) {
		imgui.Separator()
		r.nameBox(s.key+" name", slot.Name, "Name", "Type another name, and press Enter.", ui.Px(180), func(name string) error { return r.Rename(slot, name) })
		r.showErrors()
	}
}

// removable puts a button that removes something after a field's control.
func (p *Panel) removable(s *boundField, help string, remove func() error) {
	inner := *s
	inner.key += " inside" // Or both would show the same refusal.
	s.draw = func(width float32) {
		p.control(&inner, width-ui.IconButtonWidth())
		s.errs = append(s.errs, inner.errs...)
		imgui.SameLineV(0, 0)
		if ui.IconButton("remove", ui.CloseIcon, false, help) {
			p.Report(remove())
		}
	}
}

// enum draws a list to choose one of an enum's values from, or for flags any number.
func (p *Panel) enum(s *boundField, enum *types.Enum, chosen []string, width float32) {
	ink := ui.Ink
	if len(chosen) == 0 {
		ink = ui.DimInk
	}
	dropDown("", ink, cmp.Or(strings.Join(chosen, ", "), "None"), width)
	ui.Observe(s.Label + " value")
	ui.Dropdown("list", func() {
		if !enum.Flags {
			matches := func() []string {
				return slices.DeleteFunc(slices.Clone(enum.Values), func(name string) bool { return !ui.Matches(name, p.picker.search) })
			}
			ui.SearchList(&p.picker.search, matches, func(name string) (ui.Icon, string) { return "", name }, func(name string) { p.commit(s, field.TextOf(name)) })
			return
		}
		for i, name := range enum.Values {
			imgui.PushIDInt(int32(i))
			on := slices.Contains(chosen, name)
			if ui.Checkbox(on, false) {
				p.commit(s, field.TextsOf(slices.DeleteFunc(slices.Clone(enum.Values), func(other string) bool {
					return slices.Contains(chosen, other) == (other == name)
				})))
			}
			ui.Observe(name)
			imgui.SameLineV(0, ui.Px(2))
			ui.RowText(ui.Ink, name)
			imgui.PopID()
		}
	})
}

// summary draws the bar that folds a class, a list or a path. The last two have a button that lengthens them.
func (r propertyRows) summary(s *boundField, slot types.Slot, width float32) {
	text, help, add := slot.TypeName(), "", func() error { return r.Append(slot) }
	switch points := slot.Points(); slot.Type {
	case types.ListType:
		text, help = counted(len(slot.Inside), "item"), "Adds an item to the list."
	case types.PathType:
		text, help = counted(len(points), "point"), "Adds a point to the path."
		if !r.inScript() {
			help += " Drag it in the Scene view."
		}
		add = func() error { return r.Put(slot, slot.Extended()) }
	}
	if help != "" {
		width -= ui.IconButtonWidth()
	}
	r.fold(s.key, ui.V(max(width, 1), imgui.FrameHeight()), 0)
	ui.DrawText(ui.V(imgui.ItemRectMin().X+ui.Px(20), ui.ItemCenter().Y), ui.DimInk, ui.Shortened(text, width-ui.Px(22)))
	if help == "" {
		return
	}
	imgui.SameLineV(0, 0)
	if ui.IconButton("add", ui.PlusIcon, false, help) && !r.Report(add()) {
		delete(r.folded, s.key)
	}
}

func counted(count int, thing string) string {
	if count != 1 {
		thing += "s"
	}
	return fmt.Sprint(count, " ", thing)
}

// points draws a row for each point of a path that is not folded.
func (r propertyRows) points(path *boundField, slot types.Slot) {
	if slot.Type != types.PathType || r.folded[path.key] {
		return
	}
	for i, point := range path.value.Items {
		with := func(points ...field.Value) error {
			return path.set(field.ListOf(slices.Replace(slices.Clone(path.value.Items), i, i+1, points...)...))
		}
		s := &boundField{
			Field: &field.Field{Name: fmt.Sprint(path.Name, ".", i), Label: strconv.Itoa(i), Kind: field.PairKind, Min: path.Min, Max: path.Max, Step: .25, Help: path.Help},
			key:   fmt.Sprint(path.key, ".", i), value: point, set: func(v field.Value) error { return with(v) },
		}
		r.removable(s, "Removes this point.", func() error { return with() })
		indented(ui.Px(10), func() {
			r.row(s, false, func() { r.Command("Remove", "Takes the point out of the path.", true, func() error { return with() }) })
		})
	}
}
