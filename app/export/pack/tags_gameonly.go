//go:build gameonly

package pack

// withoutTags has nothing to do in an exported game, whose sounds were stripped when it was packed.
func withoutTags(sound []byte) []byte { return sound }
