package inspector

import (
	"tilewright/ui"
	"tilewright/world/scene"
)

// entries shows the values that users have named themselves.
func (p *Panel) entries(c scene.Component) {
	lister, lists := c.(scene.EntryLister)
	if !lists {
		return
	}
	for _, entry := range lister.Entries() {
		s := &slot{Field: entry.Field, component: c, key: c.Type().Name + "." + entry.Field.Name, value: entry.Value, set: entry.Set}
		p.row(s, false, func() { ui.Dim("As Text renames, adds and removes these.") })
	}
}
