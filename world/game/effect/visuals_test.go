package effect_test

import (
	"image"
	"math"
	"path/filepath"
	"testing"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/effect"
	"tilewright/world/play"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

var everywhere = fixed.Centered(fixed.Vec{}, fixed.V(1000, 1000))

func sorted(sorter *stage.Sorter, ed *editor.Editor) []*stage.Item {
	sorter.WithEffects = true
	return sorter.Sort(ed.Scene, everywhere, func(*tilemap.Tilemap) bool { return false })
}

// inAir lists the boxes of all that is drawn.
func inAir(ed *editor.Editor) (boxes []fixed.Box) {
	for _, item := range sorted(new(stage.Sorter), ed) {
		boxes = append(boxes, item.Box)
	}
	return boxes
}

func TestAParticleFliesAsSmallStepsWouldTakeIt(t *testing.T) {
	for _, drag := range []float64{0, 3} {
		ed := started(t, `"Particles": {"Count": 1, "Life": 2, "Speed": 6, "Direction": 30, "Spread": 0, "Gravity": 9, "Variation": 0, "Drag": `+fixed.FromFloat(drag).String()+`}`)
		wt.OK(t, ed.Game.Step(59)) // It is a step old when it is first seen.
		const tick = 1e-5
		x, y, across, up := 0., 0., 6*math.Cos(math.Pi/6), 3.
		for range int(1 / tick) {
			x, y, across, up = x+across*tick, y+up*tick, across-drag*across*tick, up-(9+drag*up)*tick
		}
		wt.Near(t, inAir(ed)[0].Center(), x, y, .001)
		wt.Near(t, inAir(ed)[0].Size(), .1875, .1875, .001)
	}
}

func TestABurstOutlivesItsEntityAndRewinds(t *testing.T) {
	ed := started(t, `"Health": {"Max": 1, "OnDeath": "Destroy"}, "Particles": {"Count": 20, "PlayOn": "Event", "Event": "Died"}`)
	wt.OK(t, ed.Game.Step(5))
	wt.Must(wt.On[*combat.Health](ed, "It").Damage(1, nil))
	wt.OK(t, ed.Game.Step(10))
	flying := inAir(ed)
	wt.Equal(t, len(flying), 20)
	wt.Equal(t, stage.ViewContext{}.Pick(ed.Scene, flying[0].Center()) == nil, true)
	wt.OK(t, ed.Game.Step(200))
	wt.Equal(t, len(inAir(ed)), 0)
	wt.OK(t, ed.Game.Rewind(200))
	wt.Equal(t, inAir(ed), flying)
	wt.OK(t, ed.Game.Stop(false))
	wt.Equal(t, len(inAir(ed)), 0)
}

func TestHowManyAStreamHasInTheAir(t *testing.T) {
	for fields, want := range map[string][]int{
		`"Rate": 120`:                  {0, 60, 120, 120},
		`"Rate": 120, "Prewarm": true`: {120, 120, 120, 120},
		`"Rate": 120, "Seconds": 0.5`:  {0, 60, 60, 0},
		`"Rate": 2`:                    {0, 1, 2, 2},
	} {
		ed := started(t, `"Particles": {"Count": 0, "Life": 1, "Variation": 0, `+fields+`}`)
		var got []int
		for range want {
			got = append(got, len(inAir(ed)))
			wt.OK(t, ed.Game.Step(30))
		}
		wt.Equal(t, got, want)
	}
}

func TestAMovingStreamLeavesAnEvenTrail(t *testing.T) {
	ed := started(t, `"Particles": {"Count": 0, "Rate": 240, "Life": 5, "Speed": 0}, "Tween": {"MoveBy": [12, 0], "Ease": "Linear"}`)
	wt.OK(t, ed.Game.Step(30))
	trail := inAir(ed)
	wt.Equal(t, len(trail), 120)
	for i, box := range trail {
		wt.Near(t, box.Center(), .05+.1*float64(i), 0, .001)
	}
}

func TestParticlesAreDrawnBetweenStepsAndStandStillInAPause(t *testing.T) {
	ed := started(t, `"Particles": {"Count": 1, "Life": 9, "Speed": 6, "Direction": 0, "Spread": 0, "Variation": 0}`)
	wt.Must(ed.Game.Advance(time.Second / 50))
	before := inAir(ed)[0].Center().X.Float()
	wt.Must(ed.Game.Advance(time.Second / 200))
	wt.Near(t, inAir(ed)[0].Center(), before+.03, 0, .001)
	wt.OK(t, ed.Game.PausePlay(nil))
	paused := inAir(ed)
	wt.Must(ed.Game.Advance(time.Second / 25))
	wt.Equal(t, inAir(ed), paused)
}

func TestTheAirHoldsOnlySoMany(t *testing.T) {
	ed := started(t, `"Particles": {}`)
	particles := wt.On[*effect.Particles](ed, "It")
	wt.OK(t, particles.Emit(effect.MostParticles, nil))
	wt.Equal(t, len(inAir(ed)), effect.MostParticles)
	wt.Fails(t, particles.Emit(effect.MostParticles+1, nil), "count must be from 0 to 100000")
	wt.OK(t, ed.Game.Step(60))
	wt.OK(t, particles.Emit(3, new(fixed.V(50, 0))))
	wt.Equal(t, len(inAir(ed)), 3)
	wt.Near(t, inAir(ed)[0].Center(), 50, 0, .1)
}

func TestSelectedParticlesShowWhileTheGameIsStopped(t *testing.T) {
	ed := wt.Open(t, `{"name": "It", "components": {"Particles": {"Count": 7}}}`)
	wt.Equal(t, len(inAir(ed)), 0)
	sorter := &stage.Sorter{ViewContext: stage.ViewContext{Selected: ed.Scene.Find("It"), ExtraSteps: 5}}
	wt.Equal(t, []int{len(sorted(sorter, ed)), sorter.StepsUntilChange()}, []int{7, 1})
	wt.Fails(t, wt.On[*effect.Particles](ed, "It").Play(), "not playing")
}

func TestAShakeMovesTheViewButNotTheCameraOrWhatIsInsideIt(t *testing.T) {
	ed := started(t, `"Health": {"Max": 1, "OnDeath": "Destroy"}, "CameraShake": {"Strength": [1, 0], "Seconds": 0.5, "PlayOn": "Event", "Event": "Died"}`,
		`{"name": "Camera", "components": {"Camera": {}}, "children": [{"name": "Heart", "components": {"Sprite": {}}}]}`)
	view := func() fixed.Vec { return stage.WindowViewport(ed.Scene, image.Pt(1024, 576)).View.Box().Center() }
	wt.Must(wt.On[*combat.Health](ed, "It").Damage(1, nil))
	var left, right fixed.Num
	var seen []fixed.Vec
	for range 30 {
		wt.OK(t, ed.Game.Step(1))
		left, right, seen = min(left, view().X), max(right, view().X), append(seen, view())
		wt.Near(t, inAir(ed)[0].Center(), view().X.Float(), 0, 1./32)
		wt.Near(t, ed.Scene.Find("Camera").Position(), 0, 0, 0)
	}
	wt.Equal(t, left < -fixed.One/3 && left >= -fixed.One && right > fixed.One/3 && right <= fixed.One, true)
	wt.Near(t, view(), 0, 0, 0)
	wt.OK(t, ed.Game.Rewind(26))
	wt.Equal(t, view(), seen[3])
}

func TestAnotherPlayersShakeIsNotFelt(t *testing.T) {
	for player, felt := range map[string]bool{"1": true, "2": false} {
		ed := started(t, `"Owner": {"Player": `+player+`}, "CameraShake": {}`, `{"name": "Camera", "components": {"Camera": {}}}`)
		wt.OK(t, ed.Game.Step(1))
		wt.Equal(t, stage.WindowViewport(ed.Scene, image.Pt(1024, 576)).View.Box().Center() != fixed.Vec{}, felt)
	}
}

func TestParticlesStayBehindOnAChangeOfScene(t *testing.T) {
	dir := t.TempDir()
	wt.Write(t, dir, "next.scene.json", `{"entities": [{"name": "Torch", "components": {"Particles": {"Count": 3}}}]}`)
	ed := wt.OpenIn(t, dir, `{"name": "It", "components": {"Particles": {"Count": 50}}}`)
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Request(play.Request{Action: play.Load, File: field.Path(filepath.Join(dir, "next.scene.json"))}))
	wt.OK(t, ed.Game.Step(3))
	wt.Equal(t, len(inAir(ed)), 3)
	wt.OK(t, ed.Game.Rewind(3))
	wt.Equal(t, len(inAir(ed)), 50)
}
