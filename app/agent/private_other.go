//go:build !unix

package agent

import "io/fs"

// private trusts the access list that a folder in the user's profile inherits: Windows has no modes.
func private(fs.FileInfo) bool { return true }
