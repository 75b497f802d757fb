package line

// HasMouse implements play.MouseTool.
func (t *LineTool) HasMouse() bool { return t.Controllable }
