package worldtest

import "testing"

// AsOrdinaryUser runs some work. On Windows a read-only file is so to every user.
func AsOrdinaryUser(_ testing.TB, _ string, work func()) { work() }
