// Package field describes Go types to the rest of the program. A component declares its fields once, with struct tags, and
// the Inspector, scene files, scripts, agents and the reference all work from that declaration.
//
// A Class is a declared type, a Field is one of its settings, and a Member is a method that scripts can call. A Value is
// data as users write it, shaped like JSON. Fields convert to and from Values in a Context, which resolves paths and the
// names of entities. A field's type is one of the built-in ones, a Chooser or a Custom.
package field
