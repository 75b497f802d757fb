//go:build !unix

package agent

import "io/fs"

// isPrivate is always true on Windows, which has no file modes. A folder in the user's profile inherits an access list
// that keeps other users out.
func isPrivate(fs.FileInfo) bool { return true }
