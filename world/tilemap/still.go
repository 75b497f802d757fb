package tilemap

// Still is how the layer shows with no animation. It is false if that is just as the layer is painted.
func (m *Tilemap) Still() (Display, bool) {
	rules := &m.Look().rules
	if !rules.joining && !rules.varied && m.Pins.Empty() {
		return Display{}, false
	}
	return m.still(), true
}
