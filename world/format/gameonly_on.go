//go:build gameonly

package format

const gameOnly = true
