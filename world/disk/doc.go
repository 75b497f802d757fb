// Package disk reads and writes users' files.
//
// An FS reads files, from the operating system or from any fs.FS. JSON is a parsed file that can still find
// the line and column of each value, and a FileError names the file, the position and the cause of a problem.
//
// A Transaction writes several files so that either all of them change or none does. It writes each to a
// temporary file first, and then renames them all while it holds a lock on their folders. A commit record in
// each folder lets the next program finish the renaming if the process is killed half way.
package disk
