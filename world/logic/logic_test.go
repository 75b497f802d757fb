package logic_test

import (
	"errors"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func playing(t *testing.T, entities string) *editor.Editor {
	ed := wt.Open(t, entities)
	wt.OK(t, ed.Game.Start())
	return ed
}

func send(t *testing.T, ed *editor.Editor, messages ...string) {
	t.Helper()
	for _, message := range messages {
		wt.OK(t, ed.Scene.Send(message, field.Value{}))
	}
}

func watch(c scene.Component, event string) *[]string {
	heard := new([]string)
	scene.Watch(c, c.Type().Field(event), func(_ scene.Component, value field.Value) error {
		*heard = append(*heard, value.Describe())
		return nil
	})
	return heard
}

func TestSwitchSetsItsTarget(t *testing.T) {
	ed := playing(t, `{"name": "Door"}, {"name": "Sign", "components": {"Sprite": {}}},
		{"name": "Lever", "components": {"Switch": {"Target": "Door", "ToggledBy": "Pull", "TurnedOffBy": "Cut", "Message": "Flipped"}, "Counter": {"Counts": "Flipped"}}},
		{"name": "Relay", "components": {"Switch": {"Target": "Sign", "Field": "flip x", "Invert": true, "TurnedOnBy": "Flipped"}}}`)
	changed := watch(wt.On[*logic.Switch](ed, "Lever"), "Changed")
	state := func() []bool { return []bool{ed.Scene.Find("Door").Enabled(), wt.On[*stage.Sprite](ed, "Sign").FlipX} }
	wt.Equal(t, state(), []bool{false, true})
	wt.OK(t, ed.Game.Step(1))
	send(t, ed, "pull")
	wt.Equal(t, state(), []bool{true, false})
	send(t, ed, "Cut", "Cut", "Other")
	wt.Equal(t, state(), []bool{false, false})
	wt.Equal(t, *changed, []string{"true", "false"})
	wt.Equal(t, wt.On[*logic.Counter](ed, "Lever").Value, 2)
	wt.OK(t, ed.Game.Rewind(1))
	wt.Equal(t, state(), []bool{false, true})
	wt.OK(t, ed.Game.Stop(false))
	wt.Equal(t, state(), []bool{true, false})
}

func TestSwitchFlipsOncePerPressWithinReach(t *testing.T) {
	ed := playing(t, `{"name": "Hero", "position": [1.2, 1.2]}, {"name": "Lever", "components": {"Switch": {"Action": "use", "User": "Hero"}}}`)
	press := func() bool {
		wt.OK(t, errors.Join(ed.Game.Hold("Use"), ed.Game.Step(2), ed.Game.Hold(), ed.Game.Step(1)))
		return wt.On[*logic.Switch](ed, "Lever").On
	}
	wt.Equal(t, press(), false)
	ed.Scene.Find("Hero").SetPosition(fixed.V(1, 1))
	wt.Equal(t, []bool{press(), press()}, []bool{true, false})
}

func TestWiringFaultsAreNamed(t *testing.T) {
	for components, says := range map[string]string{
		`"Sprite": {}, "Switch": {"Field": "Flipz"}`:         "did you mean FlipX?",
		`"Inventory": {}, "Text": {"Output": "Cont"}`:        "did you mean Count?",
		`"Inventory": {}, "Counter": {"Output": "Items"}`:    "needs a number",
		`"Text": {"Source": "E"}`:                            "E has no outputs",
		`"Inventory": {"Items": ["Coin 3"], "Capacity": 2} `: "more than its Capacity",
	} {
		wt.Fails(t, errors.Join(wt.Open(t, `{"name": "E", "components": {`+components+`}}`).Check()...), says)
	}
	ed := playing(t, `{"name": "E", "components": {"Switch": {"ToggledBy": "Echo", "Message": "Echo"}}}`)
	wt.Fails(t, ed.Scene.Send("Echo", field.Value{}), "without end")
	wt.Equal(t, wt.On[*logic.Switch](ed, "E").On, false)
}

func TestCounterGoals(t *testing.T) {
	for _, c := range []struct {
		fields               string
		hits, value, reached int
	}{
		{`"Goal": 3`, 2, 2, 0},
		{`"Goal": 3`, 5, 5, 1},
		{`"Goal": 3, "Amount": 2`, 2, 4, 1},
		{`"Value": 3, "Amount": -1`, 3, 0, 1},
		{`"Goal": 3, "Repeats": true`, 7, 1, 2},
		{`"Goal": 3, "Repeats": true, "Amount": 7`, 1, 1, 2},
		{`"Value": 2, "Amount": -1, "Repeats": true`, 5, 1, 2},
		{`"Goal": 0`, 4, 4, 0},
	} {
		t.Run(c.fields, func(t *testing.T) {
			ed := playing(t, `{"name": "C", "components": {"Counter": {"Counts": "Hit", "ResetBy": "Again", "Message": "Won", `+c.fields+`}}},
				{"name": "Wins", "components": {"Counter": {"Counts": "Won"}}}`)
			counter := wt.On[*logic.Counter](ed, "C")
			first, reached, changed := counter.Value, watch(counter, "Reached"), watch(counter, "Changed")
			for range c.hits {
				send(t, ed, "Hit")
			}
			wt.Equal(t, []int{counter.Value, wt.On[*logic.Counter](ed, "Wins").Value, len(*reached), len(*changed)}, []int{c.value, c.reached, c.reached, c.hits})
			send(t, ed, "Again")
			wt.Equal(t, counter.Value, first)
		})
	}
}

func TestCounterFollowsAnOutput(t *testing.T) {
	ed := playing(t, `{"name": "Bag", "components": {"Inventory": {}}}, {"name": "C", "components": {"Counter": {"Output": "count: Coin", "Goal": 2}}}`)
	counter := wt.On[*logic.Counter](ed, "C")
	reached := watch(counter, "Reached")
	wt.Must(wt.On[*logic.Inventory](ed, "Bag").Add("Coin", 2))
	wt.OK(t, ed.Game.Step(3))
	wt.Equal(t, counter.Value, 2)
	wt.Equal(t, *reached, []string{"2"})
}

func TestInventory(t *testing.T) {
	ed := wt.Open(t, `{"name": "Bag", "components": {"Inventory": {"Capacity": 10, "Items": "Coin 2\r\n\r\nkey\r\ncoin, 1\r\nDeck 17 x2"}}}`)
	bag := wt.On[*logic.Inventory](ed, "Bag")
	changed := watch(bag, "Changed")
	wt.Equal(t, bag.Items, logic.Stacks{{Item: "Coin", Count: 3}, {Item: "key", Count: 1}, {Item: "Deck 17", Count: 2}})
	wt.Equal(t, []bool{wt.Must(bag.Add("Gem", 5)), wt.Must(bag.Add("Gem", 4)), wt.Must(bag.Remove("Coin", 4)), wt.Must(bag.Remove("COIN", 3))}, []bool{false, true, false, true})
	wt.Equal(t, []int{bag.Count("Gem"), bag.Count("Coin"), bag.Total(), bag.Room()}, []int{4, 0, 7, 3})
	wt.Equal(t, *changed, []string{`"Gem"`, `"Coin"`})
	ed.Undo()
	wt.Equal(t, bag.Count("Coin"), 3)
	_, err := bag.Add("Gem", -1)
	wt.Fails(t, err, "from 0")
	wt.Fails(t, scene.Set(bag, "Items", field.TextOf("Coin 1\nGem -2")), "line 2")
}

func TestTextPutsOutputsIn(t *testing.T) {
	for fields, want := range map[string]string{
		`"Text": "Plain {{ and } and {"`:                       "Plain { and } and {",
		`"Text": "Score:", "Source": "Score"`:                  "Score: 4",
		`"Text": "{} coins", "Output": "Count:Coin"`:           "3 coins",
		`"Text": "{Value}/{Goal}\\n{Left}", "Source": "Score"`: "4/9\n5",
		`"Text": "{On}, {Items}"`:                              "Off, Coin 3",
		`"Text": "{Nothing}!"`:                                 "?!",
	} {
		ed := wt.Open(t, `{"name": "Score", "components": {"Counter": {"Value": 4, "Goal": 9}, "Switch": {}, "Inventory": {}}},
			{"name": "Hero", "components": {"Inventory": {"Items": ["Coin 3"]}}, "children": [{"name": "T", "components": {"Text": {`+fields+`}}}]}`)
		wt.Equal(t, wt.On[*logic.Text](ed, "T").Shown(), want)
	}
}

func TestTextIsDrawnOncePerChange(t *testing.T) {
	ed := wt.Open(t, `{"name": "T", "components": {"Counter": {}, "Text": {"Text": "H{Value}", "Color": "#FF0000", "Outline": "#0000FF", "Align": "Left", "Size": 2}}}`)
	text := wt.On[*logic.Text](ed, "T")
	first := text.Drawable(fixed.Vec{})
	pixels := map[uint32]int{}
	for _, pixel := range first.Picture.Pix {
		pixels[pixel]++
	}
	wt.Equal(t, []bool{pixels[0xFFFF0000] > 100, pixels[0xFF0000FF] > 100, pixels[0] > 100}, []bool{true, true, true})
	wt.Equal(t, first.Box.Min.X, 0)
	wt.Equal(t, first.Box.Size().Y.Floor(), 2)
	wt.Equal(t, text.Drawable(fixed.V(1, 1)).Picture == first.Picture, true)
	wt.OK(t, wt.On[*logic.Counter](ed, "T").Add(100))
	wt.Equal(t, text.Drawable(fixed.Vec{}).Picture.Size.X > first.Picture.Size.X, true)
	wt.Set(t, text, "Text", `" "`)
	wt.Equal(t, text.Drawable(fixed.Vec{}).Picture == nil, true)
}

func TestAnIdleCounterAndSwitchWakeWhenTuned(t *testing.T) {
	ed := wt.Open(t, `{"name": "Lever", "components": {"Switch": {}}}, {"name": "Tally", "components": {"Counter": {}}}`)
	lever, tally := wt.On[*logic.Switch](ed, "Lever"), wt.On[*logic.Counter](ed, "Tally")
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(3))
	wt.Set(t, lever, "Action", `"Use"`)
	wt.Set(t, tally, "Source", `"Lever"`)
	wt.Set(t, tally, "Output", `"On"`)
	wt.OK(t, ed.Game.Hold("Use"))
	wt.OK(t, ed.Game.Step(1))
	wt.Equal(t, tally.Value, 1)
}
