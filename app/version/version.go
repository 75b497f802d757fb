// Package version says which Tilewright this is.
package version

// Number is what --version prints, and what packages are named for.
const Number = "0.1.0"
