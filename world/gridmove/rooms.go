package gridmove

// MovesOnGrid implements rooms.GridMover.
func (*GridMovement) MovesOnGrid() {}
