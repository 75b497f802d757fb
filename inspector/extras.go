package inspector

import (
	"reflect"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Extra is what the editor adds to the Inspector for one type of component. Every field is optional.
type Extra struct {
	// Tabs come before Settings, which holds the fields and is shown first.
	Tabs []Tab
	// Settings draws what is not a field, above those that are.
	Settings func(c *ui.Context, component scene.Component, toggle Toggle)
	// Below draws more under some fields, by their names, while one entity is selected.
	Below map[string]func(scene.Component)
	// HidesField leaves out fields for reasons that the component cannot know.
	HidesField func(*field.Field) bool
}

// Tab is a page that takes the place of a component's fields.
type Tab struct {
	Name, Help string
	Draw       func(*ui.Context, scene.Component)
}

// Toggle draws a check box that looks like a field's, for a setting that is not part of the scene.
type Toggle func(label, help string, on *bool)

func (p *Panel) toggle(label, help string, on *bool) {
	s := &boundField{
		Field: &field.Field{Name: label, Label: label, Help: help, Kind: field.BoolKind}, key: label, value: field.BoolOf(*on),
		set: func(v field.Value) error { *on = v.Bool; return nil },
	}
	p.row(s, false, func() {
		if ui.MenuItem("Reset", "", "Turns it off.", true) {
			*on = false
		}
	})
}

// otherTab draws a component's row of tabs, if it has any, and the current tab unless that is Settings. It reports
// whether it drew a tab's contents.
func (p *Panel) otherTab(c scene.Component) bool {
	t := c.Type()
	tabs := p.Extras[t].Tabs
	if len(tabs) == 0 {
		return false
	}
	all := append(slices.Clip(tabs), Tab{Name: "Settings", Help: "The component's fields."})
	names, helps := ui.Map(all, func(tab Tab) string { return tab.Name }), ui.Map(all, func(tab Tab) string { return tab.Help })
	if i := form.Chips(names, helps, (p.tabs[t]+len(tabs))%len(all)); i >= 0 {
		p.tabs[t] = (i + 1) % len(all)
	}
	if p.tabs[t] == 0 {
		return false
	}
	imgui.Separator()
	tabs[p.tabs[t]-1].Draw(p.Context, c)
	return true
}

// text is a text box, with a list of likely values if the component knows any.
func (p *Panel) text(s *boundField, width float32) {
	likely := s.likely
	if suggester, ok := s.component.(scene.ValueSuggester); ok {
		likely = suggester.Suggestions(s.Field)
	}
	if len(likely) == 0 {
		p.textBox(s, "value", s.value.Text, width, field.TextOf)
		return
	}
	p.textBox(s, "value", s.value.Text, width-ui.IconButtonWidth()-ui.Px(3), field.TextOf)
	imgui.SameLineV(0, ui.Px(3))
	ui.DropdownButton(s.Label+" suggestions", ui.DownIcon, "Lists values to choose from.", func() {
		names, several := field.Names{s.value.Text}, false
		if !s.Computed && s.component != nil {
			if held, ok := reflect.TypeAssert[field.Names](s.Storage(reflect.ValueOf(s.component))); ok {
				names, several = held, true
			}
		}
		for _, name := range likely {
			if !ui.Row(name, "", name, names.Has(name), 0) {
				continue
			}
			chosen := []string{name}
			if several { // A click puts a name in the list or takes it out.
				chosen = slices.DeleteFunc(slices.Clone(names), field.Names{name}.Has)
				if !names.Has(name) {
					chosen = append(chosen, name)
				}
			}
			p.commit(s, field.TextOf(strings.Join(chosen, ", ")))
		}
	})
}
