package body

// WallLike says whether the collider stops things from every side, as rooms and shadows need.
func (c *Collider) WallLike() bool { return c.On && !c.Trigger && !c.OneWay }
