package commands

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/world/field"
)

// command is one line of the palette.
type command struct {
	group, title, keys, help string
	disabled                 bool
	run                      func() error
}

func gather(c *ui.Context) (all []command) {
	ed := c.Editor
	for _, action := range c.Actions.Actions {
		if action.Run != nil && action.Name != popup {
			all = append(all, command{action.Group, action.Name, action.Shortcut(), action.Help, !action.IsEnabled(), action.Run})
		}
	}
	for _, t := range slices.Concat(ui.Categories()...) {
		all = append(all, command{group: "Entity", title: "Create " + field.Label(t.Name), help: t.Help, run: func() error {
			_, err := ed.Create.With(t.Name, nil)
			return err
		}})
		if e := ed.Selected(); e != nil && (e.Component(t) == nil || ed.SeveralSelected()) {
			all = append(all, command{group: "Component", title: "Add " + field.Label(t.Name), help: t.Help, run: func() error {
				c.Slowly("Adding "+field.Label(t.Name), func() error { return ed.AddToSelection(t.Name) })
				return nil
			}})
		}
	}
	for _, path := range c.Files() {
		if name, err := filepath.Rel(ed.Project.Dir, string(path)); err == nil && path.Is(files.OpenedExtensions...) {
			all = append(all, command{group: "Open", title: name, help: "Opens the scene.", run: func() error {
				c.Open(string(path))
				return nil
			}})
		}
	}
	for e := range ed.Scene.Entities() {
		all = append(all, command{group: "Select", title: e.Name(), help: "Selects the entity, and shows it.", run: func() error {
			ed.Select(e)
			ed.SceneView.FrameSelection()
			return nil
		}})
	}
	return all
}

// titles is a fuzzy.Source.
type titles []command

func (t titles) String(i int) string { return t[i].title }
func (t titles) Len() int            { return len(t) }

// rank lists what matches a search: first what can run, then what is named in full, then what
// holds the words whole, then what was run lately, and then the closest match.
func rank(all []command, search string, recent []string) []command {
	const most = 200
	matches := fuzzy.FindFromNoSort(strings.ReplaceAll(search, " ", ""), titles(all))
	for i := 0; search == "" && i < len(all); i++ {
		if i < most || slices.Contains(recent, all[i].title) {
			matches = append(matches, fuzzy.Match{Index: i})
		}
	}
	const tier = 1 << 20
	for i := range matches {
		m, c := &matches[i], &all[matches[i].Index]
		if !c.disabled {
			m.Score += 16 * tier
		}
		if strings.EqualFold(c.title, search) {
			m.Score += 8 * tier
		}
		if ui.Matches(c.title, search) {
			m.Score += 4 * tier
		}
		if at := slices.Index(recent, c.title); at >= 0 {
			m.Score += 2*tier - at*tier/most
		}
	}
	slices.SortFunc(matches, func(a, b fuzzy.Match) int { return cmp.Or(b.Score-a.Score, a.Index-b.Index) })
	found := make([]command, min(len(matches), most))
	for i := range found {
		found[i] = all[matches[i].Index]
	}
	return found
}
