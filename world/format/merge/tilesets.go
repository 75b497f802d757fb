package merge

import (
	"slices"

	"tilewright/world/disk"
	"tilewright/world/format/scenefile"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// slots says which tilesets one map had in each version, as indexes into the list that alignTilesets gave them all.
type slots struct {
	id    scene.ID
	lists [][]int
}

// alignTilesets gives a map the same tilesets in every version, so that a number means the same tile in each. The first
// version is the one that the others come from.
func alignTilesets(versions []*version, id scene.ID) (slots, error) {
	base := versions[0].layer(id)
	all, s := base.TilesetRefs(), slots{id: id}
	owners := slices.Repeat([]*version{versions[0]}, len(all))
	for _, v := range versions {
		m := v.layer(id)
		change := tilesets.Compare(m.Appearance().Tilesets, base.Appearance().Tilesets)
		var list []int
		for i, ref := range m.TilesetRefs() {
			slot := change.Successor(i)
			if slot < 0 {
				slot = slices.Index(all, ref)
			}
			if slot < 0 || slices.Contains(list, slot) {
				slot, all, owners = len(all), append(all, ref), append(owners, v)
			}
			list = append(list, slot)
		}
		s.lists = append(s.lists, list)
	}
	for i, v := range versions {
		refs := slices.Clone(all)
		for j, ref := range v.layer(id).TilesetRefs() {
			refs[s.lists[i][j]] = ref
		}
		for slot, ref := range refs {
			if entry := owners[slot].Scene.Art.Entry(ref.Name); !slices.Contains(s.lists[i], slot) && entry.Embedded {
				v.Scene.Art.Embed(ref.Name, entry.Tileset)
			}
		}
		if err := setTilesets(v.layer(id), refs); err != nil {
			return s, err
		}
	}
	return s, nil
}

// setTilesets replaces a map's tilesets, and renumbers its tiles to look the same.
func setTilesets(m *tilemap.Tilemap, refs tilesets.Refs) error {
	if slices.Equal(refs, m.TilesetRefs()) {
		return nil
	}
	before := tilemap.NumberingOf(m.Scene())
	scene.Modify(m, func() {
		m.Image, m.Columns, m.Rows, m.MoreTilesets = refs[0].Name, refs[0].Columns, refs[0].Rows, refs[1:]
	})
	return before.Restore()
}

// shareCuts gives all three versions each tileset that one side has cut anew or relinked, since that can change the
// numbers of the tiles after it. The versions' tilesets must be aligned.
func (m *merger) shareCuts(id scene.ID) error {
	base, ours, theirs := m.base.layer(id).TilesetRefs(), m.ours.layer(id).TilesetRefs(), m.theirs.layer(id).TilesetRefs()
	for _, v := range m.versions() {
		refs := v.layer(id).TilesetRefs()
		for i := range refs {
			if ours[i] == base[i] {
				refs[i] = theirs[i]
			} else if theirs[i] == base[i] {
				refs[i] = ours[i]
			}
		}
		if err := setTilesets(v.layer(id), refs); err != nil {
			return err
		}
	}
	return nil
}

// shareHead gives a version the tilesets that the merged file holds itself.
func (v *version) shareHead(head disk.JSON) error {
	before := tilemap.NumberingOf(v.Scene)
	if err := scenefile.EmbedTilesets(v.Scene, head, head.Get("tilesets")); err != nil {
		return err
	}
	return before.Restore()
}

// settle gives the merged map its tilesets in the merged order. One that a side removed stays if the other has painted with it.
func (s slots) settle(m *tilemap.Tilemap) error {
	var used [1 << 16]bool
	all, sets := m.TilesetRefs(), m.Appearance().Tilesets
	removed := func(slot int) bool {
		return slices.Contains(s.lists[0], slot) && (!slices.Contains(s.lists[1], slot) || !slices.Contains(s.lists[2], slot))
	}
	if slices.ContainsFunc(s.lists[0], removed) {
		for _, layer := range m.Layers() {
			layer.Cells().MarkUsed(&used)
		}
	}
	order, _ := mergeOrder(s.lists[0], s.lists[1], s.lists[2], func(slot int) bool {
		return slot < len(all) && (!removed(slot) || slices.Contains(used[sets[slot].First:min(sets[slot].Next(), tile.Count)], true))
	})
	var refs tilesets.Refs
	for _, slot := range order {
		refs = append(refs, all[slot])
	}
	return setTilesets(m, refs)
}
