package rules

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
)

var commandMembers = []*field.Member{
	field.Method("AddRule(group=None, fields)", "Adds a rule, with a Rule's fields given by name, at the end of a group or of the last, and gives its ID. A group that is new is added."),
	field.Method("GetRule(id)", "All of a rule's fields, to read by name."),
	field.Method("SetRule(id, fields)", "Changes some of a rule's fields, given by name."),
	field.Method("MoveRule(id, index, group=None)", "Puts a rule at a place in its group, or in another. Earlier rules are tried first, and draw on top."),
	field.Method("DuplicateRule(id)", "Makes a copy of a rule just after it, and gives that one's ID."),
	field.Method("RemoveRule(id)", "Removes a rule."),
	field.Method("AddGroup(name=None)", "Adds an empty group at the end, and gives its name, which no other has."),
	field.Method("RenameGroup(name, to)", "Gives a group another name."),
	field.Method("EnableGroup(name, on=True)", "Turns a group's rules on or off together."),
	field.Method("MoveGroup(name, index)", "Puts a group at a place among the others."),
	field.Method("RemoveGroup(name)", "Removes a group and its rules."),
	field.Method("IsKept(cell)", "Whether a cell of this layer was painted by hand, so that the rules leave it alone."),
	field.Method("Release(x=0, y=0, w=16384, h=16384)", "Gives the cells in a box that were painted by hand back to the rules."),
	field.Method("Dress()", "Runs the rules over the whole layer. Painting, and opening a file that has changed, already do this."),
}

// edit changes a copy of the groups as one undo step, and dresses the layer again if the change could show.
func (r *Rules) edit(label string, change func(*Groups) error) error {
	groups := r.Groups.clone()
	if err := change(&groups); err != nil {
		return err
	}
	if len(groups) > MaxRules || groups.Count() > MaxRules {
		return errManyRules
	}
	if groups.Encode(field.Context{}).Equal(r.Groups.Encode(field.Context{})) {
		return nil
	}
	return r.Scene().Do(label, func() error {
		before := r.Groups
		scene.Modify(r, func() { r.Groups = groups })
		if sameEffect(before, groups) {
			return nil
		}
		return r.Dress()
	})
}

// sameEffect reports whether two sets of rules differ only in their names, and in rules that lay nothing.
func sameEffect(a, b Groups) bool {
	return slices.EqualFunc(a.Active(), b.Active(), func(a, b Rule) bool {
		a.Name = b.Name
		return a.Describe(false).Equal(b.Describe(false))
	})
}

func (r *Rules) editRule(label string, id int, change func(groups Groups, group, index int) error) error {
	return r.edit(label, func(groups *Groups) error {
		group, index, found := groups.Find(id)
		if !found {
			return noRule(id)
		}
		return change(*groups, group, index)
	})
}

func noRule(id int) error { return fmt.Errorf("no rule has the ID %d", id) }

func (groups Groups) indexOrError(name string) (int, error) {
	if i := groups.indexOf(name); i >= 0 {
		return i, nil
	}
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.Name
	}
	return 0, field.Unknown("group", name, names)
}

func (r *Rules) editGroup(label, name string, change func(groups *Groups, i int) error) error {
	return r.edit(label, func(groups *Groups) error {
		i, err := groups.indexOrError(name)
		if err != nil {
			return err
		}
		return change(groups, i)
	})
}

// with is like Rule.With, but fails if the rule would get another rule's ID.
func (groups Groups) with(rule Rule, fields field.Value) (Rule, error) {
	next, err := rule.With(fields)
	if _, _, taken := groups.Find(next.ID); err == nil && next.ID != rule.ID && (taken || next.ID == 0) {
		err = fmt.Errorf("ID: %d is taken", next.ID)
	}
	return next, err
}

// AddRule adds a rule at the end of a group, or with "" of the last, and gives its ID.
func (r *Rules) AddRule(group string, fields field.Value) (id int, err error) {
	err = r.edit("Add Rule", func(groups *Groups) (err error) {
		rule := NewRule()
		rule.ID = r.freeID(*groups)
		if rule, err = groups.with(rule, fields); err != nil {
			return err
		}
		i := len(*groups) - 1
		if group != "" {
			i = groups.indexOf(group)
		}
		if i < 0 {
			i, *groups = len(*groups), append(*groups, Group{Name: groups.freeName(group)})
		}
		id = rule.ID
		(*groups)[i].Rules = append((*groups)[i].Rules, rule)
		return nil
	})
	return id, err
}

// GetRule gives all of a rule's fields.
func (r *Rules) GetRule(id int) (field.Value, error) {
	group, index, found := r.Groups.Find(id)
	if !found {
		return field.Value{}, noRule(id)
	}
	return r.Groups[group].Rules[index].Describe(true), nil
}

// SetRule changes some of a rule's fields.
func (r *Rules) SetRule(id int, fields field.Value) error {
	return r.editRule("Change Rule", id, func(groups Groups, group, index int) (err error) {
		rule, err := groups.with(groups[group].Rules[index], fields)
		groups[group].Rules[index] = rule
		return err
	})
}

// MoveRule puts a rule at a place in a group, or with "" in its own.
func (r *Rules) MoveRule(id, to int, into string) error {
	return r.editRule("Move Rule", id, func(groups Groups, group, index int) (err error) {
		rule := groups[group].Rules[index]
		groups[group].Rules = slices.Delete(groups[group].Rules, index, index+1)
		if into != "" {
			group, err = groups.indexOrError(into)
		}
		groups[group].Rules = insertNear(groups[group].Rules, to, rule)
		return err
	})
}

// insertNear inserts an item at an index, or at the nearer end if the index is out of range.
func insertNear[T any](list []T, index int, item T) []T {
	return slices.Insert(list, min(max(index, 0), len(list)), item)
}

// DuplicateRule makes a copy of a rule just after it, and gives that one's ID.
func (r *Rules) DuplicateRule(id int) (copyID int, err error) {
	err = r.editRule("Duplicate Rule", id, func(groups Groups, group, index int) error {
		rule := groups[group].Rules[index]
		rule.ID = r.freeID(groups)
		copyID = rule.ID
		groups[group].Rules = slices.Insert(groups[group].Rules, index+1, rule)
		return nil
	})
	return copyID, err
}

// RemoveRule removes a rule.
func (r *Rules) RemoveRule(id int) error {
	return r.editRule("Remove Rule", id, func(groups Groups, group, index int) error {
		groups[group].Rules = slices.Delete(groups[group].Rules, index, index+1)
		return nil
	})
}

// AddGroup adds an empty group, and gives its name.
func (r *Rules) AddGroup(name string) (string, error) {
	name = r.Groups.freeName(name)
	return name, r.edit("Add Rule Group", func(groups *Groups) error {
		*groups = append(*groups, Group{Name: name})
		return nil
	})
}

// RenameGroup gives a group another name.
func (r *Rules) RenameGroup(name, to string) error {
	return r.editGroup("Rename Rule Group", name, func(groups *Groups, i int) error {
		if other := groups.indexOf(to); strings.TrimSpace(to) == "" || other >= 0 && other != i {
			return errors.New("a group needs a name that no other has")
		}
		(*groups)[i].Name = to
		return nil
	})
}

// EnableGroup turns a group on or off.
func (r *Rules) EnableGroup(name string, on bool) error {
	return r.editGroup("Turn Rule Group On or Off", name, func(groups *Groups, i int) error {
		(*groups)[i].Off = !on
		return nil
	})
}

// MoveGroup puts a group at a place among the others.
func (r *Rules) MoveGroup(name string, to int) error {
	return r.editGroup("Move Rule Group", name, func(groups *Groups, i int) error {
		moved := (*groups)[i]
		*groups = insertNear(slices.Delete(*groups, i, i+1), to, moved)
		return nil
	})
}

// RemoveGroup removes a group and its rules.
func (r *Rules) RemoveGroup(name string) error {
	return r.editGroup("Remove Rule Group", name, func(groups *Groups, i int) error {
		*groups = slices.Delete(*groups, i, i+1)
		return nil
	})
}

// IsKept says whether a cell was painted by hand.
func (r *Rules) IsKept(cell image.Point) bool { return r.Kept.bits(cell)&1 != 0 }

// Release gives the cells in a box that were painted by hand back to the rules.
func (r *Rules) Release(x, y, w, h int) error {
	if w < 0 || h < 0 {
		return fmt.Errorf("a box cannot be %d×%d", w, h)
	}
	box := image.Rect(x, y, x+w, y+h).Intersect(everywhere)
	return r.doLogged("Release Cells", func(r *Rules) {
		var freed keptEdits
		for start, word := range r.Kept.within(box) {
			freed.mark(start, 0, word)
		}
		r.keep(freed)
	})
}

// Dress runs the rules over the whole layer.
func (r *Rules) Dress() error { return r.doLogged("Dress Layer", (*Rules).dressAll) }

// doLogged does some work as one undo step. It logs the call itself and not the edits that the work makes, so a replay
// does the work again.
func (r *Rules) doLogged(label string, work func(*Rules)) error {
	return r.Scene().Do(label, func() error {
		scene.LogCommand(r, func(r *Rules) error { return r.doLogged(label, work) })
		r.Scene().Commands.Unlogged(func() { work(r) })
		return nil
	})
}
