package tiled

import (
	"cmp"
	"path/filepath"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// ForTransfer implements transfer.Filter. A game needs the classes, which scripts read. Tiled's
// settings stay behind, since they can name the maker's folders.
func (d *TiledData) ForTransfer() scene.Component {
	public := &TiledData{Base: d.Base, Map: d.Map.classOnly(), Layer: d.Layer.classOnly(), Types: d.Types}
	if cmp.Or(public.Map.node, public.Layer.node, public.Types.node) == nil {
		return nil
	}
	return public
}

func (k kept) classOnly() kept {
	if k.node.get("class") == "" {
		return kept{}
	}
	return kept{element(k.node.tag, "class", k.node.get("class")), k.dir}
}

// PublicFields is Public for the component's fields as a file has them, and gives null for nothing. Their
// paths start from dir. Each goes through move, and is then written from movedDir.
func PublicFields(fields field.Value, dir, movedDir string, move func(field.Path) field.Path) (public field.Value, err error) {
	for _, name := range []string{"Map", "Layer", "Types"} {
		var k kept
		if err := k.Decode(fields.Get(name), field.Context{Dir: dir}); err != nil {
			return public, err
		}
		if name != "Types" {
			k = k.classOnly()
		}
		if k.node == nil {
			continue
		}
		for n, attribute := range k.node.paths {
			if path := n.get(attribute); attribute == nameAttr || filepath.IsAbs(path) || startsFrom(dir, path) {
				n.set(attribute, relative(movedDir, move(resolve(dir, path))))
			}
		}
		public.Add(name, k.Encode(field.Context{Dir: dir}))
	}
	return public, nil
}
