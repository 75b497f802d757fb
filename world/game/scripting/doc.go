// Package scripting runs Starlark scripts against a scene.
//
// Script is the component that runs a file during play. All the Scripts of a scene share one host, which holds their
// compiled code. An Env is an interpreter with its globals and its Budget: each host has one, and so does each
// session of editor scripts (see package app/script), which reaches its editor through the Editor interface.
//
// Scripts see Go values through the registry in package field, so a class that is declared there needs no code here.
// The conversions are in toscript.go, fromscript.go and data.go (to and from field.Value).
// What can be known without running a script is in source.go, fields.go (its Inspector fields) and lint.go.
package scripting
