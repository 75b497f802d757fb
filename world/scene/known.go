package scene

import (
	"slices"

	"tilewright/world/field"
)

// KnownMembers is an entity's data with its keys respelt, less those that this version does not read.
func KnownMembers(data field.Value) field.Value {
	known := field.Object()
	for key, value := range FoldKeys(data, entityKeys).Members {
		if slices.Contains(entityKeys, key) {
			known.Add(key, value)
		}
	}
	return known
}
