package ui

// Edit makes an edit and reports its error: at once or, if it is slow and the Context can, with progress.
func (c *Context) Edit(slow bool, title string, edit func() error) {
	if slow && c.Slowly != nil {
		c.Slowly(title, edit)
	} else {
		c.Report(edit())
	}
}
