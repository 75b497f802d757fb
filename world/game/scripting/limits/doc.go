// Package limits keeps a Starlark script from filling memory.
//
// Starlark checks a script's budget only between the interpreter's steps, and a single step such as [0] * n or
// str(x) can take any amount of memory. So such steps are measured, and refused, before they start. Rewrite puts
// checks into a script's syntax tree, and Builtins gives the checked built-in functions to run it with.
// MemoryWatch stops a script that grows over many steps.
package limits
