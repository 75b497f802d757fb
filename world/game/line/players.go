package line

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// hands are those of players 2 and up on a tool that is shared. The slice is not changed in place.
type hands []hand

// Kind implements field.Custom.
func (*hands) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (h *hands) Encode(c field.Context) field.Value {
	list := field.ListOf()
	for i := range *h {
		list.Items = append(list.Items, (*h)[i].Encode(c))
	}
	return list
}

// Decode implements field.Custom. Only the default, with none, is ever read.
func (*hands) Decode(field.Value, field.Context) error { return nil }

// followAll gives each player a drag of their own. Theirs is the tool's Hand meanwhile, so that handlers see it.
func (t *LineTool) followAll(g *play.Game) error {
	if owner := play.OwnerOf(t.Entity()); owner != 0 {
		return t.follow(g.InputFrom(owner))
	}
	err := t.follow(g.InputFrom(1))
	for i := 0; i+2 <= play.MaxPlayers && err == nil; i++ {
		in := g.InputFrom(i + 2)
		if !in.Present() && (i >= len(t.Others) || !t.Others[i].hovering) {
			continue
		}
		scene.Touch(t)
		t.Others = slices.Concat(t.Others, make(hands, max(i+1-len(t.Others), 0)))
		t.Hand, t.Others[i] = t.Others[i], t.Hand
		err = t.follow(in)
		t.Hand, t.Others[i] = t.Others[i], t.Hand
	}
	return err
}

// inUse says whether a player has the tool. A drag outlasts another player's picking another tool.
func (t *LineTool) inUse(in *play.Input) bool {
	if t.Controllable || !t.Hand.dragging {
		return t.Controllable && in.Present()
	}
	return in.Present() && len(in.Players()) > 1 && play.OwnerOf(t.Entity()) == 0
}

// eachHand visits the hands, and says which is the local player's.
func (t *LineTool) eachHand(visit func(h *hand, local bool)) {
	local := 1
	if g := play.Of(t.Scene()); g != nil {
		local = g.LocalPlayer()
	}
	visit(&t.Hand, local == max(play.OwnerOf(t.Entity()), 1))
	for i := range t.Others {
		visit(&t.Others[i], local == i+2)
	}
}
