package conveyor

// SavedState implements play.StateSaver.
func (c *Conveyor) SavedState() [][]int { return c.Network().SavedState() }

// RestoreState implements play.StateSaver.
func (c *Conveyor) RestoreState(rows [][]int) { c.Network().RestoreState(rows) }

// SavedState implements play.StateSaver. Its one row has the Count, and 1 if the waiting item has been refused.
func (p *ConveyorPort) SavedState() [][]int {
	switch now := p.counters.Now; {
	case now.refused:
		return [][]int{{now.count, 1}}
	case now.count > 0:
		return [][]int{{now.count, 0}}
	}
	return nil
}

// RestoreState implements play.StateSaver.
func (p *ConveyorPort) RestoreState(rows [][]int) {
	if len(rows) == 1 && len(rows[0]) == 2 {
		p.counters.Touch(p.Scene(), p.counters)
		p.counters.Now = counts{max(rows[0][0], 0), rows[0][1] == 1}
	}
}
