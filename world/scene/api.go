package scene

import "tilewright/world/field"

var _ = field.Declare[*Entity]("Entity", "A named place in the scene that holds components.",
	field.Method("Name", "Its name, which need not be unique."),
	field.Method("ID", "A number that never changes."),
	field.Method("Position", "Where it is in the world. What is inside it moves with it."),
	field.Method("LocalPosition", "Where it is from its parent."),
	field.Method("Parent", "The entity that it is inside, or None. Setting it keeps its place in the world."),
	field.Method("Children", "The entities directly inside it."),
	field.Method("Enabled", "Whether it is on. One that is off is not drawn and takes no part in play."),
	field.Method("Hidden", "Its eye in the Hierarchy. One that is hidden still takes part in play."),
	field.Method("Components", "Its components."),
	field.Method("AddComponent(type, fields)", "Adds a component, with fields given by name, and returns it."),
	field.Method("GetComponent(type)", "Its component of a type, or None."),
	field.Method("RemoveComponent(type)", "Takes a component away."),
	field.Method("Find(name)", "The first entity inside it with a name, or None."),
	field.Method("MoveTo(parent, index)", "Puts it at a place among a parent's children, or with None the scene's."),
	field.Method("Duplicate()", "Makes a copy just after it, and returns that."),
	field.Method("Destroy()", "Takes it, and all inside it, out of the scene."),
)
