package sequence

import (
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/screen"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// System starts the sequences that players use or touch, and advances every run. It comes after all movement, so that
// it sees where the players ended up.
var System = play.System{Name: "Sequences", WhilePaused: true, Start: startScene, Step: stepAll}

// runnerCache lets a step skip the components that have nothing to play, or are only waiting for a time. With it or
// without, a step does the same.
type runnerCache struct {
	structure uint64
	// runners has those on entities that are off too, since a sequence may have to be handed over from one.
	runners []Runner
	awake   scene.AwakeSet[Runner]
	// wakeAt is no later than the earliest time that a sleeping runner waits for.
	wakeAt int
}

var runnerCaches = scene.NewCache[runnerCache]()

func startScene(g *play.Game) error {
	steered := players(g.Scene())
	for _, q := range scene.All[*Sequence](g.Scene()) {
		switch e := q.Entity(); {
		case !e.Alive() || !e.Active(): // An earlier sequence has removed it or turned it off.
		case q.StartsOn == OnUse:
			q.showPrompt(false)
		case q.StartsOn == OnTouch: // A player who arrives on it has not walked into it, and must not be sent straight back.
			q.noteTouches(g, steered)
		case q.StartsOn == OnSceneStart && q.canStart() && (g.IsNew(e) || !isCarried(e)):
			if err := q.start(nil); err != nil {
				return err
			}
		}
	}
	return nil
}

func stepAll(g *play.Game) error {
	s := g.Scene()
	cache := runnerCaches.Of(s)
	if cache.structure != s.Structure() {
		cache.structure, cache.runners = s.Structure(), scene.AllIncludingOff[Runner](s)
	}
	if len(cache.runners) == 0 {
		return nil
	}
	if s.Clock >= cache.wakeAt || g.Held() || g.Leaving() {
		cache.awake, cache.wakeAt = scene.AwakeSet[Runner]{}, math.MaxInt
	}
	err := cache.awake.Each(s, cache.runners, func(c Runner) (idle bool, err error) {
		if err := stepRunner(g, c); err != nil {
			return false, err
		}
		until, idle := c.Playing().sleepsUntil()
		cache.wakeAt = min(cache.wakeAt, until)
		return idle, nil
	})
	if g.Held() { // One that was held back has not had its turn.
		cache.wakeAt = 0
	}
	if err != nil || g.Held() || g.Leaving() {
		return err
	}
	return startByPlayers(g)
}

// sleepsUntil is the earliest time that the runs wait for. It is false if one of them has something to do before that.
func (runs Runs) sleepsUntil() (until int, sleeps bool) {
	until = math.MaxInt
	for i := range runs {
		r := &runs[i]
		if step := r.next(); !r.Begun || step == nil || step.Kind != Wait && step.Kind != Fade {
			return math.MaxInt, false
		}
		until = min(until, r.Until)
	}
	return until, true
}

func stepRunner(g *play.Game, c Runner) error {
	e := c.Entity()
	q, isSequence := c.(*Sequence)
	if isSequence && q.StartsOn == OnSceneStart && q.Times == 0 && q.canStart() && e.Alive() && e.Active() && !g.Held() {
		return q.start(nil) // It was made or turned on after its scene had started.
	}
	for _, r := range *c.Playing() {
		p := playback{game: g, scene: g.Scene(), owner: c}
		if !p.load(r.ID) || e.Component(c.Type()) != scene.Component(c) {
			continue
		}
		if isSequence && !e.Enabled() { // What an enemy's death has started goes on without it.
			if err := p.handOver(isCarried(e)); err != nil {
				return err
			}
		}
		if p.Holds && loading(g) && p.owner.Entity().Active() { // A cutscene that walks the player through a door goes along.
			if err := p.travel(); err != nil {
				return err
			}
		}
		if p.Hid && e.Active() {
			p.Hid = false
			p.store()
		}
		if !p.mayAdvance() {
			continue
		}
		p.countPausedStep()
		if err := advance(g, p.owner, r.ID); err != nil {
			return err
		}
	}
	return nil
}

// mayAdvance is false while the run's entity is off, or the game is paused for it.
func (p *playback) mayAdvance() bool {
	if !p.owner.Entity().Active() && !p.Hid {
		return false
	}
	return p.game.Runs(p.owner) || p.talks() && screen.PausesFor(p.owner)
}

// countPausedStep brings the end of a wait one step nearer while the game is paused, since the clock then stands still.
func (p *playback) countPausedStep() {
	if p.game.PlayPaused() && p.Begun && p.Until > p.scene.Clock {
		p.Until--
		p.store()
	}
}

// startByPlayers starts the sequences that players' entities have used or walked into in this step.
func startByPlayers(g *play.Game) error {
	all := scene.All[*Sequence](g.Scene())
	if len(all) == 0 {
		return nil
	}
	steered := players(g.Scene())
	prompts := slices.ContainsFunc(all, func(q *Sequence) bool { return q.Prompt != 0 })
	var offered []*Sequence
	for _, player := range steered {
		uses := player.Alive() && g.InputOf(player).WentDown("Use")
		if !uses && !prompts {
			continue
		}
		if q := nearestUsable(all, player); q != nil && !uses {
			offered = append(offered, q)
		} else if q != nil {
			if err := q.start(player); err != nil {
				return err
			}
		}
	}
	if prompts {
		for _, q := range all { // Sequences may share a prompt, such as one over the player's head.
			q.showPrompt(slices.ContainsFunc(offered, func(other *Sequence) bool { return other.Prompt == q.Prompt }))
		}
	}
	for _, q := range all {
		if q.StartsOn != OnTouch || !q.Entity().Alive() || !q.Entity().Active() {
			continue
		}
		if player := q.noteTouches(g, steered); player != nil && q.canStart() {
			if err := q.start(player); err != nil {
				return err
			}
		}
	}
	return nil
}

func (q *Sequence) showPrompt(shown bool) {
	if prompt := q.Scene().Entity(q.Prompt); prompt != nil && q.StartsOn == OnUse && prompt.Hidden() == shown {
		prompt.SetHidden(!shown)
	}
}

// nearestUsable is the one sequence that a player's Use starts, or nil.
func nearestUsable(all []*Sequence, player *scene.Entity) (nearest *Sequence) {
	var least fixed.Num
	for _, q := range all {
		if q.StartsOn != OnUse || !q.canStart() || !q.Entity().Alive() || !q.Entity().Active() || q.Entity().Within(player) {
			continue
		}
		if distance, can := q.distanceToUse(player); can && (nearest == nil || distance < least) {
			nearest, least = q, distance
		}
	}
	return nearest
}

// noteTouches stores which players touch the sequence, and returns the first that has only now begun to, or nil.
func (q *Sequence) noteTouches(g *play.Game, steered []*scene.Entity) (newcomer *scene.Entity) {
	var touching field.EntityIDs
	for _, player := range steered {
		if !player.Alive() || q.Entity().Within(player) || !q.touchedBy(g, player) {
			continue
		}
		touching = append(touching, player.ID())
		if newcomer == nil && !q.isTouching(player) {
			newcomer = player
		}
	}
	if !slices.Equal(touching, q.Touching) {
		scene.Modify(q, func() { q.Touching = touching })
	}
	return newcomer
}
