package ldtk

import (
	"image"
	"slices"

	"tilewright/world/field"
)

// LDtk repeats some facts in a project, for the games that read it. The functions here keep those in step.

// placement is where an entity is.
type placement struct {
	// link is the four iids by which a field refers to the entity.
	link field.Value
	// corner is the entity's place in its world, and entity is the entity itself.
	corner image.Point
	entity field.Value
	// serial counts the project's entities in the order of the file.
	serial int
}

// placements returns each entity's placement, by its iid.
func (d *document) placements() map[string]placement {
	placed := map[string]placement{}
	for index, levels := range d.worlds {
		world := d.world(index)
		worldIID := world.Get("iid")
		if index == 0 && world.Has("dummyWorldIid") {
			worldIID = world.Get("dummyWorldIid")
		}
		for i, corner := range cornersOf(levels, world.Get("worldLayout").Text) {
			for _, layer := range levels[i].data.Get("layerInstances").Items {
				for _, entity := range layer.Get("entityInstances").Items {
					link := field.Object().With("entityIid", entity.Get("iid")).With("layerIid", layer.Get("iid")).
						With("levelIid", levels[i].data.Get("iid")).With("worldIid", worldIID)
					placed[entity.Get("iid").Text] = placement{link, corner.Add(pointOf(entity.Get("px"))), entity, len(placed)}
				}
			}
		}
	}
	delete(placed, "")
	return placed
}

// followEntities brings each link, each entity's place in its world and the table of contents up to date. before is
// where the entities were.
func (d *document) followEntities(before map[string]placement) {
	now := d.placements()
	relink := func(owner field.Value) field.Value {
		return editEach(owner, "fieldInstances", func(f field.Value) field.Value { return withLinksFollowed(f, before, now) })
	}
	for _, l := range d.levels() {
		l.data = relink(l.data)
	}
	linear := map[*levelDocument]bool{}
	for index, levels := range d.worlds {
		for _, l := range levels {
			linear[l] = isLinear(d.world(index).Get("worldLayout").Text)
		}
	}
	d.editEntities(func(l *levelDocument, _, entity field.Value) field.Value {
		iid := entity.Get("iid").Text
		was, existed := before[iid]
		if at, placed := now[iid]; placed && !linear[l] && (!existed || was.corner != at.corner || !l.data.Get("worldX").Equal(l.first.Get("worldX"))) {
			entity = refresh(refresh(entity, "__worldX", field.NumberOf(at.corner.X)), "__worldY", field.NumberOf(at.corner.Y))
		}
		return relink(entity)
	})
	if d.root.Has("toc") {
		d.root = withList(d.root, "toc", d.contents(before, d.placements()))
	}
}

// withLinksFollowed completes the new links in a field, and follows the entities that have moved or are gone.
func withLinksFollowed(f field.Value, before, now map[string]placement) field.Value {
	follow := func(link field.Value, index int) field.Value {
		iid := link.Get("entityIid").Text
		was, existed := before[iid]
		switch target, exists := now[iid]; {
		case exists && (!link.Has("layerIid") || !was.link.Equal(target.link)):
			return carry(link, link, target.link)
		case existed && !exists:
			if saved := f.Get("realEditorValues"); index < len(saved.Items) {
				f = f.With("realEditorValues", withItem(saved, index, field.Value{}))
			}
			return field.Value{}
		}
		return link
	}
	value := f.Get("__value")
	if value.Has("entityIid") {
		value = follow(value, 0)
	}
	for i, item := range f.Get("__value").Items {
		if item.Has("entityIid") {
			value = withItem(value, i, follow(item, i))
		}
	}
	return refresh(f, "__value", value)
}

// contents returns the table of contents, which lists the entities of each definition that asks for that.
func (d *document) contents(before, now map[string]placement) (table []field.Value) {
	firstDefs := d.file.Get("defs").Get("entities").Items
	for _, def := range d.defs("entities") {
		if !def.Get("exportToToc").Bool {
			continue
		}
		firstDef := find(firstDefs, "uid", def.Get("uid"))
		entry := find(d.root.Get("toc").Items, "identifier", firstDef.Get("identifier"))
		was, rows := rowsOf(firstDef, before), rowsOf(def, now)
		if was.Equal(rows) && firstDef.Get("identifier").Equal(def.Get("identifier")) {
			if entry.Shape != field.NullShape {
				table = append(table, entry)
			}
			continue
		}
		saved := byEntity(entry.Get("instancesData").Items, func(row field.Value) field.Value { return row.Get("iids") })
		links := byEntity(entry.Get("instances").Items, func(link field.Value) field.Value { return link })
		entry = entry.With("identifier", def.Get("identifier"))
		if len(links) > 0 || d.hasFlag("ExportOldTableOfContentData") || !entry.Has("instancesData") {
			entry = entry.With("instances", field.ListFrom(rows.Items, func(row field.Value) field.Value {
				link := links[row.Get("iids").Get("entityIid").Text]
				return carry(link, link, row.Get("iids"))
			}))
		}
		table = append(table, entry.With("instancesData", field.ListFrom(rows.Items, func(row field.Value) field.Value {
			old := saved[row.Get("iids").Get("entityIid").Text]
			return carry(old, old, row)
		})))
	}
	return table
}

func (d *document) hasFlag(flag string) bool {
	return slices.ContainsFunc(d.root.Get("flags").Items, field.TextOf(flag).Equal)
}

func byEntity(items []field.Value, linkOf func(field.Value) field.Value) map[string]field.Value {
	found := map[string]field.Value{}
	for _, item := range items {
		found[linkOf(item).Get("entityIid").Text] = item
	}
	return found
}

// rowsOf lists a definition's entities as the table of contents does.
func rowsOf(def field.Value, placed map[string]placement) field.Value {
	var all []placement
	for _, p := range placed {
		if p.entity.Get("defUid").Equal(def.Get("uid")) {
			all = append(all, p)
		}
	}
	slices.SortFunc(all, func(a, b placement) int { return a.serial - b.serial })
	return field.ListFrom(all, func(p placement) field.Value {
		iids, fields := field.Object(), field.Object()
		for _, key := range []string{"worldIid", "levelIid", "layerIid", "entityIid"} {
			iids.Add(key, p.link.Get(key))
		}
		for _, f := range def.Get("fieldDefs").Items {
			if f.Get("exportToToc").Bool {
				fields.Add(f.Get("identifier").Text, find(p.entity.Get("fieldInstances").Items, "defUid", f.Get("uid")).Get("__value"))
			}
		}
		return field.Object().With("iids", iids).With("worldX", field.NumberOf(p.corner.X)).With("worldY", field.NumberOf(p.corner.Y)).
			With("widPx", p.entity.Get("width")).With("heiPx", p.entity.Get("height")).With("fields", fields)
	})
}

// site is a level's place in its world.
type site struct {
	box   image.Rectangle
	depth int
	iid   string
}

func siteOf(data field.Value) site {
	return site{levelBox(data), intOf(data.Get("worldDepth")), data.Get("iid").Text}
}

// followLevels lists each level's neighbors again, in a world where a level has come, gone, moved or changed its size.
func (d *document) followLevels() {
	firstWorlds := append([]field.Value{d.file.Value}, d.file.Get("worlds").Items...)
	for index, levels := range d.worlds {
		sites := make([]site, len(levels))
		for i, l := range levels {
			sites[i] = siteOf(l.data)
		}
		unchanged := slices.EqualFunc(sites, firstWorlds[index].Get("levels").Items, func(now site, was field.Value) bool { return now == siteOf(was) })
		if unchanged || isLinear(d.world(index).Get("worldLayout").Text) {
			continue
		}
		for i, l := range levels {
			l.data = refresh(l.data, "__neighbours", neighborsOf(sites[i], sites, l.data.Get("__neighbours").Items))
		}
	}
}

// neighborsOf lists the levels that overlap one, and then those that touch it.
func neighborsOf(own site, all []site, saved []field.Value) field.Value {
	var overlapping, touching []field.Value
	for _, other := range all {
		list, direction := &touching, ""
		switch apart := other.depth - own.depth; {
		case other == own || apart < -1 || apart > 1:
		case own.box.Overlaps(other.box):
			list, direction = &overlapping, []string{"<", "o", ">"}[apart+1]
		case apart == 0 && own.box.Inset(-1).Overlaps(other.box):
			direction = directionTo(own.box, other.box)
		}
		if direction != "" {
			iid := field.TextOf(other.iid)
			*list = append(*list, find(saved, "levelIid", iid).With("levelIid", iid).With("dir", field.TextOf(direction)))
		}
	}
	return field.ListOf(append(overlapping, touching...)...)
}

// directionTo returns the side or the corner of one box that another touches, as on a compass.
func directionTo(own, other image.Rectangle) (direction string) {
	if other.Max.Y <= own.Min.Y {
		direction = "n"
	} else if other.Min.Y >= own.Max.Y {
		direction = "s"
	}
	if other.Max.X <= own.Min.X {
		return direction + "w"
	} else if other.Min.X >= own.Max.X {
		return direction + "e"
	}
	return direction
}
