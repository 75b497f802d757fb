package field

// PartlyOverridable is implemented, on a pointer, by a field type that is made of named values, such as a list of
// properties. A prefab's copy can then override some of the values and inherit the rest.
type PartlyOverridable interface {
	// EncodeOver writes, as an object, how the value differs from an inherited one. If it cannot, it writes the whole value.
	EncodeOver(inherited PartlyOverridable, c Context) Value
	// Overridden returns a new value, which is this one with the differences from EncodeOver applied.
	Overridden(differences Value, c Context) (PartlyOverridable, error)
}
