// Package app holds the entry points and the wiring, in its subpackages.
package app
