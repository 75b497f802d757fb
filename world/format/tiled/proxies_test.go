package tiled_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// cast is a scene with one of each entity that becomes an object. A world unit is 8 pixels.
func (f folder) cast(shape string) *scene.Scene {
	f.write("npc.prefab.json", `{"name": "Villager", "components": {"Sprite": {"Image": "b.png", "Columns": 4, "Rows": 2, "PixelsPerUnit": 8,
		"Clips": ["Idle 0-1 @4"], "Clip": "Idle"}, "Collider": {"Shape": "Circle"}, "Properties": {"Rows": ["hp: int = 3", "says: string = hi"]}},
		"children": [{"name": "Hat", "position": [0, 1], "components": {"Sprite": {"Tint": "#FF0000"}}}]}`)
	return f.open("m.scene.json", `{"entities": [
		{"name": "L", "components": {"Tilemap": {"Image": "a.png", "Columns": 4, "Rows": 2, "Shape": "`+shape+`", "Solid": false, "Tiles": ["0123", "4567"]}}},
		{"name": "Folk", "position": [1, 0], "children": [
			{"name": "Ann", "position": [0.5, -0.5], "prefab": "npc.prefab.json", "components": {"Properties": {"Rows": ["hp: int = 5", "says: string = hi"]}}}]},
		{"name": "Hero", "position": [2.5, -1.5], "components": {"Sprite": {"Image": "a.png", "Columns": 4, "Rows": 2, "Frame": 5, "PixelsPerUnit": 8, "FlipX": true},
			"Properties": {"Rows": ["gold: int = 7"]}}},
		{"name": "Exit", "position": [3, -1], "components": {"Collider": {"Size": [2, 1], "Trigger": true, "Message": "win"}}},
		{"name": "Start", "position": [0.25, -0.25]},
		{"name": "Eye", "components": {"Camera": {"Follow": "Hero"}}}]}`).Scene
}

// objectText finds the element of the object with a name.
func objectText(text, name string) string {
	return regexp.MustCompile(`(?s)<object id="\d+" name="` + name + `".*?</object>`).FindString(text)
}

func TestEnginesSeeEntitiesAsObjects(t *testing.T) {
	f := newFolder(t)
	text := f.save(f.cast("Square"), "m.tmx")
	f.has(objectText(text, "Ann"), `type="Villager" x="8" y="8" width="8" height="8" gid=`, `"hp" type="int" value="5"`, `"says" value="hi"`, `"prefab" type="file" value="npc.prefab.json"`)
	f.has(objectText(text, "Ann Collider"), `x="8" y="0" width="8" height="8"`, "<ellipse/>", `"collides" type="bool" value="true"`)
	f.has(objectText(text, "Hero"), `x="16" y="16"`, `gid="2147483654"`, `"gold" type="int" value="7"`)
	f.has(objectText(text, "Exit"), `type="Trigger" x="16" y="4" width="16" height="8"`, `"trigger" type="bool" value="true"`, `"message" value="win"`)
	f.has(objectText(text, "Start"), `x="2" y="2"`, "<point/>")
	f.has(text, `<frame tileid="1" duration="250"/>`, `source="square-ff0000.baked-16x16.png"`)
	wt.Equal(t, strings.Count(text, "gold"), 1)
}

func TestObjectsReopenAsTheirEntitiesAndKeepTheirIDs(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric", "Hex", "Staggered"} {
		f := newFolder(t)
		s := f.cast(shape)
		for _, name := range []string{"m.tmx", "m.tmj"} {
			text := f.save(s, name)
			again := f.open(name, text).Scene
			f.same(outline(s), outline(again))
			again.Find("Eye").SetName("Lens")
			f.same(strings.ReplaceAll(text, "Eye", "Lens"), f.save(again, name))
		}
	}
}

func TestWhatIsChangedInTiledWins(t *testing.T) {
	swap := func(from, to string) func(string) string {
		return func(object string) string { return strings.Replace(object, from, to, 1) }
	}
	remove := func(string) string { return "" }
	duplicate := func(object string) string {
		return object + strings.Replace(regexp.MustCompile(`^<object id="\d+" name="`).ReplaceAllString(object, `<object id="99" name="New `), ` x="`, ` x="2`, 1)
	}
	collider := func(s *scene.Scene, name string) *body.Collider { return scene.Get[*body.Collider](s.Find(name)) }
	sprite := func(s *scene.Scene, name string) *stage.Sprite { return scene.Get[*stage.Sprite](s.Find(name)) }
	property := func(s *scene.Scene, name, key string) string {
		return fmt.Sprint(scene.Get[*mapobject.Properties](s.Find(name)).Get(key, wt.JSON("-1")).Number)
	}
	for name, c := range map[string]struct {
		object string
		edit   func(string) string
		holds  func(*scene.Scene) bool
	}{
		"move": {"Ann", swap(`x="8"`, `x="24"`), func(s *scene.Scene) bool {
			return s.Find("Ann").Position() == fixed.V(3.5, -.5) && s.Find("Hat").Position() == fixed.V(3.5, .5) && collider(s, "Ann").Offset == fixed.Vec{}
		}},
		"move a part":     {"Hat", swap(`x="8"`, `x="0"`), func(s *scene.Scene) bool { return s.Find("Hat").LocalPosition() == fixed.V(-1, 1) }},
		"move a collider": {"Ann Collider", swap(`x="8"`, `x="12"`), func(s *scene.Scene) bool { return collider(s, "Ann").Offset == fixed.V(.5, 0) }},
		"rename": {"Hero", swap(`"Hero"`, `"Zed"`), func(s *scene.Scene) bool {
			return s.Find("Hero") == nil && scene.Get[*stage.Camera](s.Find("Eye")).Follow == s.Find("Zed").ID()
		}},
		"delete":            {"Ann", remove, func(s *scene.Scene) bool { return len(s.Find("Folk").Children()) == 0 && s.Count() == 6 }},
		"delete a target":   {"Hero", remove, func(s *scene.Scene) bool { return s.Find("Hero") == nil && len(s.Find("Eye").LoadWarnings()) == 0 }},
		"delete a collider": {"Ann Collider", remove, func(s *scene.Scene) bool { return collider(s, "Ann") == nil }},
		"copy": {"Ann", duplicate, func(s *scene.Scene) bool {
			e := s.Find("New Ann")
			return e.Prefab() == s.Find("Ann").Prefab() && e.Parent().Name() == "Folk" && e.Position() == fixed.V(4, -.5) &&
				collider(s, "New Ann") != nil && fmt.Sprint(len(e.Children()), property(s, "New Ann", "hp")) == fmt.Sprint(1, "5")
		}},
		"copy a collider": {"Ann Collider", duplicate, func(s *scene.Scene) bool { return collider(s, "New Ann Collider").Center() == fixed.V(4, -.5) }},
		"override":        {"Ann", swap(`value="5"`, `value="9"`), func(s *scene.Scene) bool { return property(s, "Ann", "hp") == "9" }},
		"drop a property": {"Ann", swap(`<property name="says" value="hi"/>`, ""), func(s *scene.Scene) bool { return property(s, "Ann", "says") == "-1" }},
		"add a property": {"Start", swap("<properties>", `<properties><property name="n" type="int" value="2"/>`), func(s *scene.Scene) bool {
			return property(s, "Start", "n") == "2"
		}},
		"message": {"Exit", swap(`value="win"`, `value="lose"`), func(s *scene.Scene) bool { return collider(s, "Exit").Message == "lose" }},
		"resize": {"Exit", swap(`width="16"`, `width="32"`), func(s *scene.Scene) bool {
			return collider(s, "Exit").Bounds() == fixed.Around(fixed.V(2, -.5), fixed.V(6, -1.5))
		}},
		"tile": {"Hero", swap(`gid="2147483654"`, `gid="2"`), func(s *scene.Scene) bool { return sprite(s, "Hero").Frame == 1 && !sprite(s, "Hero").FlipX }},
		"rotate": {"Hero", swap(` gid=`, ` rotation="90" gid=`), func(s *scene.Scene) bool {
			return sprite(s, "Hero").Rotation == 90*fixed.One && s.Find("Hero").Position() == fixed.V(2.5, -2.5)
		}},
		"hide": {"Hero", swap(` gid=`, ` visible="0" gid=`), func(s *scene.Scene) bool { return s.Find("Hero").Hidden() }},
		"new sprite": {"Hero", func(hero string) string { return hero + `<object id="99" gid="12" x="0" y="8" width="8" height="8"/>` }, func(s *scene.Scene) bool {
			return sprite(s, "b").Frame == 2 && sprite(s, "b").Drawable(s.Find("b").Position()).Box == fixed.Around(fixed.Vec{}, fixed.V(1, -1))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			text := f.save(f.cast("Square"), "m.tmx")
			object := objectText(text, c.object)
			edited := f.open("m.tmx", strings.Replace(text, object, c.edit(object), 1)).Scene
			if !c.holds(edited) || !c.holds(f.reopen(edited, "m.tmx")) {
				t.Fatalf("after editing %s\nthe scene is %s", object, wt.Text(edited))
			}
		})
	}
}

func TestARotatedAndScaledSpriteLiesAlikeInTiled(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric"} {
		f := newFolder(t)
		s := f.cast(shape)
		for _, name := range []string{"Hero", "Hat"} {
			for key, value := range map[string]string{"Rotation": "30", "Scale": "[-2, 1.5]", "Pivot": "[0.25, 1]"} {
				wt.Set(t, scene.Get[*stage.Sprite](s.Find(name)), key, value)
			}
		}
		text := f.save(s, "m.tmx")
		f.same(outline(s), outline(f.open("m.tmx", text).Scene))
		for _, edit := range [][2]string{{"", ""}, {`rotation="30"`, `rotation="-100"`}, {`width="16"`, `width="40"`}} {
			edited := strings.ReplaceAll(text, edit[0], edit[1])
			// Without its metadata, the map opens as Tiled shows it: with a tile object for each sprite.
			plain := f.open("plain.tmx", strings.ReplaceAll(edited, `name="tilewright`, `name="other`)).Scene
			again := f.open("m.tmx", edited).Scene
			for _, name := range []string{"Hero", "Hat"} {
				got := scene.Get[*stage.Sprite](again.Find(name)).Drawable(again.Find(name).Position()).Box
				want := fixed.Around(scene.Get[*mapobject.MapObject](plain.Find(name)).Outline()...)
				if gap := max(got.Min.Sub(want.Min).Longest(), got.Max.Sub(want.Max).Longest()); gap > fixed.One/100 {
					t.Errorf("%s, %s after %v: the sprite is in %v and the tile object in %v", shape, name, edit, got, want)
				}
			}
		}
	}
}

func TestACopyInAMapStillFollowsItsPrefab(t *testing.T) {
	f := newFolder(t)
	text := f.save(f.cast("Square"), "m.tmx")
	f.write("npc.prefab.json", strings.NewReplacer("= hi", "= bye", "[0, 1]", "[0, 2]", `"Circle"`, `"Box"`).Replace(f.read("npc.prefab.json")))
	s := f.open("m.tmx", text).Scene
	wt.Equal(t, scene.Get[*mapobject.Properties](s.Find("Ann")).Get("says", wt.JSON("0")).Text, "bye")
	wt.Equal(t, s.Find("Hat").LocalPosition(), fixed.V(0, 2))
	wt.Equal(t, scene.Get[*body.Collider](s.Find("Ann")).Shape, body.Box)
}

func TestSavingListsWhatEnginesMiss(t *testing.T) {
	f := newFolder(t)
	f.cast("Square")
	ed := f.edit("m.scene.json")
	wt.Set(t, layer(ed.Scene, "L"), "SortByY", "true")
	f.ok(ed.Save(wt.Write(t, f.dir, "m.tmx", "")))
	listed := []string{"An engine will not see the Sort By Y field in the Tilemap of L.", "An engine will not see the Camera component of Eye."}
	wt.Equal(t, ed.Unseen(), listed)
	wt.Equal(t, len(ed.Log.Lines), len(listed))
	ed = f.edit("m.tmx")
	f.ok(ed.Save(""))
	wt.Equal(t, ed.Unseen(), listed)
	f.ok(ed.Save(wt.Write(t, f.dir, "again.scene.json", "")))
	wt.Equal(t, len(ed.Unseen()), 0)
}

func TestATagThatPlaysBecomesATilesAnimation(t *testing.T) {
	for _, image := range []string{"slime.aseprite", "sheet.png"} {
		f := newFolder(t)
		s := f.cast("Square")
		f.ok(os.CopyFS(s.Dir, os.DirFS("../../../app/testdata/format1e/effects")))
		wt.Must(s.Find("Start").AddComponent("Sprite", wt.JSON(`{"Image": "`+image+`", "Clip": "Walk"}`)))
		text := f.save(s, "m.tmx")
		f.has(strings.Join(strings.Fields(text), " "), "-frames.baked-16x16.png",
			`<frame tileid="0" duration="200"/> <frame tileid="1" duration="100"/> <frame tileid="2" duration="50"/> <frame tileid="1" duration="100"/>`)
		f.same(outline(s), outline(f.open("m.tmx", text).Scene))
	}
}
