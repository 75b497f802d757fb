package scene

// Copying is what the Entities of a field.Context also are while entities are being built from data.
// A custom field that holds ids asks it, so that among copies they name the copies.
type Copying interface {
	// Twin is the entity that was built for an id in the data, or with none that id.
	Twin(id ID) ID
}

// Twin implements Copying.
func (b *builder) Twin(id ID) ID {
	if twin, built := b.renamed[id]; built {
		return twin
	}
	return id
}
