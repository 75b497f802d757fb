// Package scene is the tree of entities and their components.
//
// A Scene holds a tree of Entity values, and each holds at most one Component of each registered Type. A component is a
// struct that embeds Base and declares its fields with tags (see package field); hooks.go lists the optional methods
// that it can have. Components talk to each other through an Event, a Hook or Scene.Send.
//
// Every write must be recorded, so that it can be undone or rewound. Scene.Do groups writes into one undo step. Set
// writes a field as a user would, Modify records any write from outside a game step, and Touch is the cheap form for use
// inside a step.
//
// Entity.Describe writes entities as data, and Scene.Build makes them from data. Files, the clipboard, duplicates and
// prefabs all use these two. An entity made from a prefab is a copy of it. The entity in the prefab that it takes its
// values from is its original, a child that came with the prefab is a part, and a value that differs is an override.
//
// The subpackages are history (transactions and undo steps), keyframe (compacting the changes of a game), prefab (prefab
// files and the merging of overrides) and transfer (copying a playing scene to another machine).
package scene
