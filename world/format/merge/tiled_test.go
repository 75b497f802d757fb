package merge_test

import (
	"os"
	"strings"
	"testing"

	"tilewright/world/editor/worldtest"
)

// These maps are as Tiled saves them, so they have nothing of ours that could say how they were edited.

const tiledMap = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="3" height="2" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="2">
 <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="16" columns="4">
  <image source="ground.png" width="64" height="64"/>
 </tileset>
 <layer id="1" name="Ground" width="3" height="2">
  <data encoding="csv">
1,2,3,
4,5,6
</data>
 </layer>
 <layer id="2" name="Props" width="3" height="2">
  <data encoding="csv">
0,0,0,
0,0,7
</data>
 </layer>
 <objectgroup id="3" name="Things">
  <object id="1" name="Door" x="16" y="0"/>
 </objectgroup>
</map>
`

const groundLayer = " <layer id=\"1\" name=\"Ground\" width=\"3\" height=\"2\">\n  <data encoding=\"csv\">\n1,2,3,\n4,5,6\n</data>\n </layer>\n"

// edited replaces pairs of texts in the map.
func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(tiledMap) }

func mergeTiled(t *testing.T, ours, theirs string) (project, []string) {
	p := newProject(t, ".tmx", level)
	for name, text := range map[string]string{"base": tiledMap, "ours": ours, "theirs": theirs} {
		worldtest.Write(t, p.dir, name+".tmx", text)
	}
	_, reports := p.mergeFiles()
	return p, reports
}

func TestMapsEditedInTiledMergeToTheTextThatTiledWouldSave(t *testing.T) {
	const end = " </objectgroup>"
	resized := edited(`width="3"`, `width="4"`, "1,2,3,\n4,5,6", "0,1,2,3,\n8,4,5,6", "0,0,0,\n0,0,7", "0,0,0,0,\n0,0,0,7", `x="16"`, `x="32"`)
	for name, c := range map[string]struct{ ours, theirs, want string }{
		"cells":                  {edited("1,2,3", "9,2,3"), edited("1,2,3", "1,2,8"), edited("1,2,3", "9,2,8")},
		"resized with an offset": {edited("4,5,6", "4,9,6"), resized, strings.Replace(resized, "8,4,5,6", "8,4,9,6", 1)},
		"objects with one id": {
			edited(`nextobjectid="2"`, `nextobjectid="3"`, end, "  <object id=\"2\" name=\"Cat\" x=\"1\" y=\"2\"/>\n"+end),
			edited(`nextobjectid="2"`, `nextobjectid="3"`, end, "  <object id=\"2\" name=\"Dog\" x=\"3\" y=\"4\" odd=\"kept\"/>\n"+end),
			edited(`nextobjectid="2"`, `nextobjectid="4"`, end, "  <object id=\"2\" name=\"Cat\" x=\"1\" y=\"2\"/>\n  <object id=\"3\" name=\"Dog\" x=\"3\" y=\"4\" odd=\"kept\"/>\n"+end),
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				p, reports := mergeTiled(t, strings.ReplaceAll(c.ours, "\n", lineEnd), c.theirs)
				worldtest.Equal(t, reports, nil)
				worldtest.Equal(t, string(worldtest.Must(os.ReadFile(p.path("ours")))), strings.ReplaceAll(c.want, "\n", lineEnd))
			}
		})
	}
}

func TestPaintFollowsItsLayerWhenTheLowestLayerChanges(t *testing.T) {
	under := strings.NewReplacer(`id="1"`, `id="4"`, "Ground", "Under", "1,2,3,\n4,5,6", "0,0,0,\n0,0,0").Replace(groundLayer)
	p, reports := mergeTiled(t, edited("1,2,3", "9,2,3"), edited(groundLayer, under+groundLayer, `nextlayerid="4"`, `nextlayerid="5"`))
	worldtest.Equal(t, reports, nil)
	if text := string(worldtest.Must(os.ReadFile(p.path("ours")))); !strings.Contains(text, under+strings.Replace(groundLayer, "1,2,3", "9,2,3", 1)) {
		t.Error(text)
	}
	_, reports = mergeTiled(t, edited("1,2,3", "9,2,3"), edited(groundLayer, ""))
	worldtest.Equal(t, reports, []string{"Ground: we changed it, and they deleted it"})
}
