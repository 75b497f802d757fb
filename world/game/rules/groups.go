package rules

import (
	"fmt"
	"slices"

	"tilewright/world/field"
)

// Group is rules that are turned on and off together.
type Group struct {
	Name  string
	Off   bool
	Rules []Rule
}

// Groups is all of a layer's rules, from the one that is tried first and drawn on top. It is never changed in place.
type Groups []Group

// Kind implements field.Custom.
func (*Groups) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (groups *Groups) Encode(field.Context) field.Value {
	list := field.ListOf()
	for _, g := range *groups {
		data, rules := field.Object().With("Name", field.TextOf(g.Name)), field.ListOf()
		if g.Off {
			data.Add("Enabled", field.BoolOf(false))
		}
		for _, r := range g.Rules {
			rules.Items = append(rules.Items, r.Describe(false))
		}
		list.Items = append(list.Items, data.With("Rules", rules))
	}
	return list
}

var errManyRules = fmt.Errorf("a layer has at most %d rules, and as many groups", MaxRules)

// Decode implements field.Custom. Rules with no ID, or one that is taken, get a new one.
func (groups *Groups) Decode(v field.Value, _ field.Context) error {
	if v.Shape != field.ListShape && v.Shape != field.NullShape {
		return v.Wants(`a list of groups, such as [{"Name": "Grass", "Rules": []}]`)
	}
	*groups = nil
	count := 0
	for i, data := range v.Items {
		g, err := decodeGroup(data, MaxRules-count)
		count += len(g.Rules)
		if err == nil && i >= MaxRules {
			err = data.WrapError(errManyRules)
		}
		if err != nil {
			return fmt.Errorf("group %d: %w", i+1, err)
		}
		g.Name = groups.freeName(g.Name)
		*groups = append(*groups, g)
	}
	taken := map[int]bool{0: true}
	for _, g := range *groups {
		for i := range g.Rules {
			if taken[g.Rules[i].ID] {
				g.Rules[i].ID = groups.freeID()
			}
			taken[g.Rules[i].ID] = true
		}
	}
	return nil
}

func decodeGroup(data field.Value, room int) (g Group, err error) {
	if data.Shape != field.ObjectShape {
		return g, data.Wants("a group in { }")
	}
	for key, value := range data.Members {
		switch {
		case field.SameName("Name", key):
			g.Name, err = value.AsText()
		case field.SameName("Enabled", key):
			g.Off, err = value.AsBool()
			g.Off = !g.Off
		case !field.SameName("Rules", key):
			err = value.WrapError(field.Unknown("group field", key, []string{"Name", "Enabled", "Rules"}))
		case value.Shape != field.ListShape:
			err = value.Wants("a list of rules")
		case len(value.Items) > room:
			err = value.WrapError(errManyRules)
		default:
			g.Rules = make([]Rule, len(value.Items))
			for i, item := range value.Items {
				if g.Rules[i], err = NewRule().With(item); err != nil {
					return g, fmt.Errorf("rule %d: %w", i+1, err)
				}
			}
		}
		if err != nil {
			return g, err
		}
	}
	return g, nil
}

func (groups Groups) indexOf(name string) int {
	return slices.IndexFunc(groups, func(g Group) bool { return g.Name == name })
}

// freeName is a name like the one wanted that no group has.
func (groups Groups) freeName(wanted string) string {
	if wanted == "" {
		wanted = "Group"
	}
	if groups.indexOf(wanted) < 0 {
		return wanted
	}
	taken := map[string]bool{}
	for _, g := range groups {
		taken[g.Name] = true
	}
	for n := 2; ; n++ {
		if name := fmt.Sprint(wanted, " ", n); !taken[name] {
			return name
		}
	}
}

func (groups Groups) freeID() (id int) {
	for _, g := range groups {
		for i := range g.Rules {
			id = max(id, g.Rules[i].ID)
		}
	}
	if id < int(RuleClass.Field("ID").Max) {
		return id + 1
	}
	for id = 1; ; id++ {
		if _, _, taken := groups.Find(id); !taken {
			return id
		}
	}
}

// Find is the place of the rule with an ID: its group's, and its own in that.
func (groups Groups) Find(id int) (group, index int, found bool) {
	for group, g := range groups {
		for index := range g.Rules {
			if g.Rules[index].ID == id {
				return group, index, true
			}
		}
	}
	return 0, 0, false
}

// Count is the number of rules.
func (groups Groups) Count() (count int) {
	for _, g := range groups {
		count += len(g.Rules)
	}
	return count
}

// clone is a copy whose groups and rules may be changed.
func (groups Groups) clone() Groups {
	groups = slices.Clone(groups)
	for i := range groups {
		groups[i].Rules = slices.Clone(groups[i].Rules)
	}
	return groups
}
