package scene

import "tilewright/world/field"

// Reset gives a component the settings of a new one, as one undo step. What it borrows stays, and
// so do its computed fields, which hold content such as cells.
func Reset(c Component) error {
	t := c.Type()
	return c.Entity().scene.Do("Reset "+field.Label(t.Name), func() error {
		for _, f := range t.Fields {
			if !f.Computed && !f.ReadOnly && Owner(c, f) == c {
				if err := Set(c, f.Name, f.Default); err != nil {
					return err
				}
			}
		}
		if finisher, ok := c.(Finisher); ok {
			return finisher.Finish(func(name string) bool { return t.Field(name) != nil && t.Field(name).Computed })
		}
		return nil
	})
}
