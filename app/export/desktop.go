package export

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tc-hib/winres"
	winversion "github.com/tc-hib/winres/version"

	"tilewright/app/export/archive"
	"tilewright/app/packaging"
	"tilewright/world/disk"
)

// windowsProgram is the runtime with the game's icon and title, and marked so that Windows opens no console for it.
func (b build) windowsProgram() ([]byte, error) {
	var sizes []image.Image
	for _, side := range []int{16, 24, 32, 48, 64, 256} {
		sizes = append(sizes, packaging.IconOf(b.icon, side))
	}
	var resources winres.ResourceSet
	var about winversion.Info
	icon, err := winres.NewIconFromImages(sizes)
	if err == nil {
		err = resources.SetIcon(winres.Name("GLFW_ICON"), icon) // GLFW gives an icon of this name to its windows.
	}
	if err == nil {
		err = about.Set(winversion.LangDefault, winversion.FileDescription, b.title) // The Task Manager shows this.
	}
	var written bytes.Buffer
	if err == nil {
		resources.SetVersionInfo(about)
		err = resources.WriteToEXE(&written, bytes.NewReader(b.runtime.program), winres.WithAuthenticode(winres.RemoveSignature))
	}
	if err != nil {
		return nil, disk.WithPath(b.runtime.path, err)
	}
	// These are from Microsoft's "PE Format": the optional header follows a signature and the COFF header.
	const signatureOffsetAt, optionalHeaderAt, subsystemAt, windowsGUI = 0x3C, 24, 68, 2
	program := written.Bytes()
	binary.LittleEndian.PutUint16(program[binary.LittleEndian.Uint32(program[signatureOffsetAt:])+optionalHeaderAt+subsystemAt:], windowsGUI)
	return program, nil
}

// macApp lays out an app bundle. The runtime stays as it was built, since codesign refuses a program with more at its end.
func (b build) macApp(out string) (files output, archivePath string, err error) {
	icon, err := packaging.MacIcon(b.icon)
	program, in := fileOf(b.runtime.program), func(name string) string { return filepath.Join(out, "Contents", name) }
	program.executable, archivePath = true, in("Resources/"+archive.FileName)
	return output{
		in("Info.plist"):                       fileOf(b.infoPlist()),
		in("MacOS/game"):                       program,
		in("Resources/icon.icns"):              fileOf(icon),
		in("Resources/" + archive.NoticesFile): fileOf(packaging.Notices),
		archivePath:                            b.archiveAfter(nil),
	}, archivePath, err
}

var notInIdentifiers = regexp.MustCompile(`[^A-Za-z0-9]+`)

func (b build) infoPlist() []byte {
	var title strings.Builder
	_ = xml.EscapeText(&title, []byte(b.title)) // Writing to memory cannot fail.
	identifier := "tilewright.game-" + notInIdentifiers.ReplaceAllString(b.title, "-")
	return []byte(strings.NewReplacer("@NAME@", title.String(), "@IDENTIFIER@", identifier, "@PROGRAM@", "game", "@VERSION@", "1.0").Replace(packaging.InfoPlist))
}
