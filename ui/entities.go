package ui

import (
	"slices"
	"strings"

	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var componentIcons = map[string]Icon{
	"Tilemap": MapIcon, "Sprite": ImageIcon, "Camera": CameraIcon, "Script": ScriptIcon, "SortGroup": LayerIcon, "Light": lightIcon, "AmbientLight": lightIcon,
	"MapObject": objectIcon, "ObjectLayer": LayerIcon, "ImageLayer": ImageIcon, "WorldMap": FolderIcon, "LineTool": LineIcon, "LineTiles": LineIcon,

	"Text":         "l 3.5 5 3.5 3 12.5 3 12.5 5;l 8 3 8 13;l 6 13 10 13",
	"Counter":      "l 6.5 2.5 5 13.5;l 11 2.5 9.5 13.5;l 3 6 13.5 6;l 2.5 10 13 10",
	"Switch":       "p 4.5 4.5 11.5 4.5 14 6.5 14 9.5 11.5 11.5 4.5 11.5 2 9.5 2 6.5;d 10.5 8 2",
	"Inventory":    "p 2.5 6 4.5 3 11.5 3 13.5 6 13.5 13 2.5 13;l 2.5 6 13.5 6;l 6.5 9 9.5 9",
	"Recipe":       "p 2.5 13.5 2.5 6 6.3 8.5 6.3 6 10 8.5 10 2.5 13.5 2.5 13.5 13.5",
	"Conveyor":     "l 2 3.5 14 3.5;l 2 12.5 14 12.5;l 4.5 5.8 6.7 8 4.5 10.2;l 9 5.8 11.2 8 9 10.2",
	"ConveyorPort": "l 8 3 13.5 3 13.5 13 8 13;l 2 8 10 8;l 7 5 10 8 7 11",
	"Collider":     "p 3.5 3.5 12.5 3.5 12.5 12.5 3.5 12.5;d 3.5 3.5 1.6;d 12.5 3.5 1.6;d 12.5 12.5 1.6;d 3.5 12.5 1.6",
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
