package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor/journal"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/project"
)

// saveGuard is the editor's state for protecting work from crashes and from other programs.
type saveGuard struct {
	// JournalFolder, if set, is where the user's editors keep their journals, which show what files they have open.
	JournalFolder journal.Folder
	journaling    bool
	// hadTabs is true once more than one scene has been open at the same time.
	hadTabs bool
}

// originOf records the checksum of a scene's file and, for a Tiled world, of each of its maps.
func originOf(absolute string, worldMaps []field.Path) journal.Origin {
	origin := journal.Origin{Path: absolute, Checksum: disk.ChecksumOf(absolute), Maps: map[string]disk.Checksum{}}
	for _, path := range worldMaps {
		origin.Maps[string(path)] = disk.ChecksumOf(string(path))
	}
	return origin
}

// OpenElsewhere says whether another editor's window has the scene's file open.
func (ed *Editor) OpenElsewhere() bool { return ed.openElsewhere(ed.Path()) }

func (ed *Editor) openElsewhere(path string) bool {
	return ed.JournalFolder != "" && path != "" && ed.JournalFolder.OpenElsewhere(path, ed.journals())
}

// Conflict is the error for a save that would lose someone else's work.
type Conflict struct {
	// Changed lists the files that another program has written since they were read or saved here.
	Changed []string
	// Open, if set, is one of the scene's files that another editor has open or, if InTab is true, another tab.
	Open  string
	InTab bool
	// tabs is true if the files may have been changed by another tab of this editor.
	tabs bool
}

// Explain gives the causes as sentences.
func (c *Conflict) Explain() string {
	var causes []string
	if len(c.Changed) > 0 {
		names := make([]string, len(c.Changed))
		for i, path := range c.Changed {
			names[i] = filepath.Base(path)
		}
		who := "Another program"
		if c.tabs {
			who = "Another tab or program"
		}
		causes = append(causes, fmt.Sprintf("%s has changed %s since the scene was opened or saved here.", who, strings.Join(names, " and ")))
	}
	if c.InTab {
		causes = append(causes, filepath.Base(c.Open)+" is open in another tab.")
	} else if c.Open != "" {
		causes = append(causes, filepath.Base(c.Open)+" is open in another editor.")
	}
	return strings.Join(causes, " ")
}

func (c *Conflict) Error() string {
	return c.Explain() + " Nothing was saved; Editor.Overwrite() saves all the same."
}

// conflict checks every file that saving to a path would write, and returns a *Conflict or nil.
func (ed *Editor) conflict(absolute string) error {
	found := Conflict{tabs: ed.hadTabs}
	check := func(path string, changed bool) {
		if changed || slices.Contains(ed.outdated, path) {
			found.Changed = append(found.Changed, path)
		}
	}
	if ed.has(absolute) {
		check(absolute, journal.Overwritten(absolute, ed.origin.Checksum))
	}
	worldMaps := tiled.SavedWith(ed.Scene, absolute)
	for _, path := range worldMaps {
		check(string(path), journal.Overwritten(string(path), ed.origin.Maps[string(path)]))
	}
	for _, name := range ed.Scene.Art.Unsaved() {
		check(art.SidecarOf(name), ed.Scene.Art.ChangedOnDisk(name))
	}
	for _, image := range ed.Scene.Art.UnsavedImages() {
		check(string(image), ed.Scene.Art.ImageChangedOnDisk(image))
	}
	for _, prefab := range ed.Scene.Prefabs.Unsaved().Keys {
		check(prefab, ed.Scene.Prefabs.ChangedOnDisk(field.Path(prefab)))
	}
	if there := project.Defaults(project.Root(disk.OS, filepath.Dir(absolute))); ed.Project.Changed() && there.Dir == ed.Project.Dir {
		check(there.Path(), ed.Project.ChangedOnDisk())
	} else if _, err := os.Stat(there.Path()); ed.Project.Changed() {
		check(there.Path(), err == nil) // Another project's settings would be replaced.
	}
	for _, written := range append(worldMaps, field.Path(absolute)) {
		inTab := slices.ContainsFunc(ed.tabs, func(t *Tab) bool { return t != ed.front && t.has(string(written)) })
		if inTab || ed.openElsewhere(string(written)) {
			found.Open, found.InTab = string(written), inTab
		}
	}
	if found.Open == "" && found.Changed == nil {
		return nil
	}
	return &found
}
