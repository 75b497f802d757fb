package texteditor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

// install makes the only programs on the PATH. Each writes its name and its arguments to the file that install returns,
// and then fails, which is how a test learns that it has ended.
func install(t *testing.T, names ...string) (dir, record string) {
	dir = filepath.Join(t.TempDir(), "my programs")
	record = filepath.Join(t.TempDir(), "record")
	wt.OK(t, os.Mkdir(dir, 0o777))
	for _, name := range names {
		source := "#!/bin/sh\nprintf '%s\\0' '" + name + "' \"$@\" > '" + record + "'\nexit 3\n"
		wt.OK(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o777))
	}
	t.Setenv("PATH", dir)
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", "")
	return dir, record
}

func TestCommandsBecomeArguments(t *testing.T) {
	dir, _ := install(t, "code", "Code.exe", "other", "xterm", "sh")
	for _, test := range []struct{ command, want, fails string }{
		{"code", "code|--goto|/p/a b.star:7:1", ""},
		{"code --wait", "code|--wait|--goto|/p/a b.star:7:1", ""},
		{"Code.exe", "Code.exe|--goto|/p/a b.star:7:1", ""},
		{"other", "other|/p/a b.star", ""},
		{`"` + dir + `/other" -l{line} '{file}' C:\x ""`, `other|-l7|/p/a b.star|C:\x|`, ""},
		{"xterm -e vim +{line} {file}", "xterm|-e|vim|+7|/p/a b.star", ""},
		{" ", "code|--goto|/p/a b.star:7:1", ""},
		{`other "x`, "", "a quote is not closed"},
		{`sh -c "other {file}"`, "", "cannot share its quotes"},
		{"{file}", "", "{file} was not found"},
		{dir + "/other", "", "in quotes if that has spaces"},
	} {
		words, err := Command(test.command).Arguments(Place{Path: "/p/a b.star", Line: 7})
		if test.fails != "" {
			wt.Fails(t, err, test.fails)
			continue
		}
		wt.OK(t, err)
		wt.Equal(t, strings.Join(words, "|"), dir+"/"+test.want)
	}
}

func TestAutomaticTakesTheUsersOwnEditorIfItHasAWindow(t *testing.T) {
	install(t, "vim", "other", "emacs", "gedit", "xdg-open")
	const first = "emacs +{line}:{column} {file}"
	for _, test := range []struct{ visual, editor, want string }{
		{"", "", first},
		{"other -w", "gedit", "other -w"},
		{"vim", "gedit", "gedit"},
		{"emacs -nw", "gone", first},
		{`"`, " ", first},
	} {
		t.Setenv("VISUAL", test.visual)
		t.Setenv("EDITOR", test.editor)
		wt.Equal(t, wt.Must(Automatic()), Command(test.want))
	}
	install(t, "xdg-open")
	wt.Fails(t, Command("").Check(), "no text editor was found")
}

func TestAFilesNameIsOneArgumentAndNeverAnOption(t *testing.T) {
	_, record := install(t, "other")
	project := t.TempDir()
	t.Chdir(project)
	names := []string{"-x.star", "+cmd.star", "a b.STAR", "$(echo >made).star", "`echo >made`.star", "a; echo >made #.star", `'"\.star`, "{line}.star", "a\nb.star", "猫.star"}
	for _, name := range names {
		wt.Write(t, project, name, "")
		ended := make(chan error)
		wt.OK(t, Open("other +{line} {file}", Place{Path: name, Line: 2}, func(err error) { ended <- err }))
		wt.Fails(t, <-ended, "other: exit status 3")
		wt.Equal(t, string(wt.Must(os.ReadFile(record))), "other\x00+2\x00"+filepath.Join(project, name)+"\x00")
	}
	wt.Equal(t, len(wt.Must(os.ReadDir(project))), len(names))
}

func TestAProjectCannotChooseWhatRuns(t *testing.T) {
	project, record := install(t, "code", "run.star", "run.sh", "code.cmd")
	t.Chdir(project)
	wt.OK(t, os.Mkdir("folder.star", 0o777))
	wt.Write(t, project, "a&b.star", "")
	for _, test := range []struct{ path, command, file, fails string }{
		{".", "code", "run.star", "code was not found"},
		{".", "", "run.star", "no text editor was found"},
		{"", "./code", "run.star", "./code was not found"},
		{project, "{file}", "run.star", "was not found"},
		{project, "code", "run.sh", "run.sh: not a .star file"},
		{project, "code", "folder.star", "folder.star: not a file"},
		{project, "code", "gone.star", "gone.star: no such file"},
		{project, "code.cmd", "a&b.star", "would misread the name"},
	} {
		t.Setenv("PATH", test.path)
		wt.Fails(t, Open(Command(test.command), Place{Path: test.file}, func(error) {}), test.fails)
	}
	if _, err := os.Stat(record); err == nil {
		t.Error("a program ran")
	}
}

func TestPlacesAreFoundInErrors(t *testing.T) {
	project, working := t.TempDir(), t.TempDir()
	bat, spaced := string(wt.Write(t, project, "bat.star", "")), string(wt.Write(t, project, "old bat.star", ""))
	build := string(wt.Write(t, working, "build.STAR", ""))
	for text, want := range map[string]Place{
		"bat.star:3:7: no field Nme (on Bat)":      {bat, 3, 7},
		"  at old bat.star:12:5 in Update":         {spaced, 12, 5},
		"a.scene.json: A: File: bat.star:4: wrong": {bat, 4, 0},
		"build.STAR:1:2: cannot load bat.star:9:9": {build, 1, 2},
		"  at " + build + ":8:1 in <toplevel>":     {build, 8, 1},
		"gone.star:1:1: x":                         {},
		"bat.star is fine":                         {},
		"level.tmx:2:1: bad":                       {},
	} {
		got, found := PlaceIn(text, project, working)
		if got != want || found != (want != Place{}) {
			t.Errorf("%q gave %v, %v; want %v", text, got, found, want)
		}
	}
}
