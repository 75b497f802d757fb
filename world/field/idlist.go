package field

// EntityIDs is a list of entities that a component keeps during play. It is hashed but never saved.
type EntityIDs []EntityID

// Kind implements Custom.
func (*EntityIDs) Kind() Kind { return DataKind }

// Encode implements Custom.
func (ids *EntityIDs) Encode(Context) Value { return ListFrom(*ids, NumberOf[EntityID]) }

// Decode implements Custom. Only the default, an empty list, is ever read.
func (*EntityIDs) Decode(Value, Context) error { return nil }
