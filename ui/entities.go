package ui

import (
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var componentIcons = map[string]Icon{
	"Tilemap": MapIcon, "Sprite": ImageIcon, "Camera": CameraIcon, "Script": ScriptIcon, "SortGroup": LayerIcon, "Light": lightIcon, "AmbientLight": lightIcon,
	"MapObject": objectIcon, "ObjectLayer": LayerIcon, "ImageLayer": ImageIcon, "WorldMap": FolderIcon,
}

const objectIcon Icon = "p 2.5 6 8.5 2.5 13.5 7 11 13.5 4 12.5"

const lightIcon Icon = "p 6 11 4.2 7.5 4.5 4.2 8 2 11.5 4.2 11.8 7.5 10 11;l 6.3 13.7 9.7 13.7"

const gearIcon Icon = "o 8 8 3.4;l 8 2 8 4.5;l 8 11.5 8 14;l 2.8 5 5 6.3;l 11 9.7 13.2 11;l 2.8 11 5 9.7;l 11 6.3 13.2 5"

// IconOfType stands for a kind of component.
func IconOfType(t *scene.Type) Icon {
	if icon, ok := componentIcons[t.Name]; ok {
		return icon
	}
	return gearIcon
}

// IconOfEntity stands for what an entity mainly is.
func IconOfEntity(e *scene.Entity) Icon {
	if e.Prefab() != "" {
		return PrefabIcon
	}
	if m := scene.Get[*tilemap.Tilemap](e); m != nil && m.IsLayer() {
		return LayerIcon
	}
	icon := EntityIcon
	for _, c := range e.Components() {
		if icon == EntityIcon || icon == gearIcon || icon == ScriptIcon && IconOfType(c.Type()) != gearIcon {
			icon = IconOfType(c.Type())
		}
	}
	return icon
}

// Categories lists the kinds of component on offer under each heading, both in order of name.
func Categories() [][]*scene.Type {
	var all [][]*scene.Type
	for _, t := range slices.SortedStableFunc(slices.Values(scene.Types()), func(a, b *scene.Type) int { return strings.Compare(a.Category, b.Category) }) {
		if t.Category == "" {
			continue
		}
		if len(all) == 0 || all[len(all)-1][0].Category != t.Category {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], t)
	}
	return all
}

// HasExtension says whether a file's name ends in one of some extensions, in any letter case.
func HasExtension(path field.Path, extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(end string) bool { return strings.HasSuffix(strings.ToLower(string(path)), end) })
}
