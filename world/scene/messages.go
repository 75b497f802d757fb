package scene

import (
	"slices"
	"strings"

	"tilewright/world/field"
)

// Send gives a message to every MessageReceiver that is turned on, in Hierarchy order. An empty message is not sent.
func (s *Scene) Send(message string, value field.Value) error {
	if message == "" {
		return nil
	}
	return s.Signal(message, func() error {
		index := s.receivers()
		named, unfiltered := index.byMessage[messageKey(message)], index.unfiltered
		for len(named)+len(unfiltered) > 0 {
			next := &named
			if len(named) == 0 || len(unfiltered) > 0 && unfiltered[0] < named[0] {
				next = &unfiltered
			}
			receiver := index.all[(*next)[0]]
			*next = (*next)[1:]
			if e := receiver.Entity(); !e.Alive() || !e.Active() || e.Component(receiver.Type()) == nil {
				continue
			}
			if err := s.Commands.Transiently(func() error { return receiver.Receive(message, value) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// MessageNames are the messages that a MessageFilter listens for, as they were typed. Empty ones do not count.
type MessageNames [3]string

// messageKey is the same for names that differ only in letter case or in spaces at their ends.
func messageKey(name string) string { return strings.ToUpper(strings.ToLower(strings.TrimSpace(name))) }

// receiverIndex finds who hears a message, so that sending one does not visit every receiver. Its numbers are indexes into all.
type receiverIndex struct {
	all        []MessageReceiver
	byMessage  map[string][]int
	unfiltered []int
	// names has what each filter listened for when the index was made, and feed tells of those that may have changed since.
	names map[MessageFilter]MessageNames
	feed  ChangeFeed
}

func (s *Scene) receivers() *receiverIndex {
	index := s.indexed()
	if index.receivers == nil || index.receivers.outdated(s) {
		index.receivers = newReceiverIndex(s)
	}
	return index.receivers
}

func newReceiverIndex(s *Scene) *receiverIndex {
	x := &receiverIndex{all: All[MessageReceiver](s), byMessage: map[string][]int{}, names: map[MessageFilter]MessageNames{}}
	x.feed.Skip(s)
	for i, receiver := range x.all {
		filter, filters := receiver.(MessageFilter)
		if !filters {
			x.unfiltered = append(x.unfiltered, i)
			continue
		}
		x.names[filter] = filter.ListensFor()
		for _, name := range x.names[filter] {
			if list := x.byMessage[messageKey(name)]; name != "" && (list == nil || list[len(list)-1] != i) {
				x.byMessage[messageKey(name)] = append(list, i)
			}
		}
	}
	return x
}

func (x *receiverIndex) outdated(s *Scene) (changed bool) {
	renamed := func(c Component) bool {
		filter, filters := c.(MessageFilter)
		if !filters {
			return false
		}
		was, indexed := x.names[filter]
		return indexed && was != filter.ListensFor()
	}
	caughtUp := x.feed.CatchUp(s, func(id ID) {
		if e := s.byID[id]; e != nil && !changed {
			changed = slices.ContainsFunc(e.components, renamed)
		}
	})
	return changed || !caughtUp && slices.ContainsFunc(x.all, func(r MessageReceiver) bool { return renamed(r) })
}
