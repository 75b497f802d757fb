//go:build linux

package packaging

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/app/manual"
	"tilewright/app/version"
	"tilewright/world/art"
	"tilewright/world/editor/worldtest"
)

func TestTheIconsDecode(t *testing.T) { worldtest.Equal(t, len(Icons()), 2) }

func TestAnIconIsCenteredAndSharp(t *testing.T) {
	wide := art.NewPicture(image.Pt(2, 1))
	wide.Pix[0], wide.Pix[1] = 0xFFFF0000, 0xFF0000FF
	icon := art.FromImage(IconOf(wide, 4))
	worldtest.Equal(t, icon.Pix[2:8], []art.Pixel{0, 0, 0xFFFF0000, 0xFFFF0000, 0xFF0000FF, 0xFF0000FF})
}

// The checkout is linked into a folder of the test's own, where a small program stands in for the two builds.
const setUp = `set -euo pipefail
root=$PWD/root stage=$PWD/stage dist=$PWD system=linux processor=amd64 exe= version=1.2.3
mkdir -p root/bin/runtimes stage
touch root/bin/runtimes/{linux-amd64,windows-amd64.exe,web.wasm.gzip}
for name in "$CHECKOUT"/*; do [[ -e root/${name##*/} || $name == */docs ]] || ln -s "$name" root; done
cp -R "$CHECKOUT/docs" root
cp /bin/true root/bin/tilewright
cp /bin/true root/bin/tilewright-headless
say() { echo "$*"; }
fail() { echo "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
source root/app/packaging/package.sh
`

func TestPackagesHoldAllThatADesktopNeeds(t *testing.T) {
	if _, err := exec.LookPath("dpkg-shlibdeps"); err != nil {
		t.Fatal("needs Debian's dpkg-dev")
	}
	dir := t.TempDir()
	bash := func(script string) string {
		t.Helper()
		run := exec.Command("bash", "-c", script)
		run.Dir, run.Env = dir, append(os.Environ(), "CGO_ENABLED=1", "CHECKOUT="+worldtest.Must(filepath.Abs("../..")))
		printed, err := run.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
		return string(printed)
	}
	bash(setUp + `package_editor; system=darwin package_editor; package_deb; install_into "my 100% prefix"; cp -R my* installed; uninstall_from "my 100% prefix"`)
	files := []string{"bin/tilewright\n", "bin/tilewright-headless", "share/applications/tilewright.desktop", "share/mime/packages/tilewright.xml",
		"48x48/apps/tilewright.png", "scalable/apps/tilewright.svg", "share/doc/tilewright/NOTICES.txt", "share/doc/tilewright/docs/shipping.md",
		"lib/tilewright/runtimes/linux-amd64", "lib/tilewright/runtimes/windows-amd64.exe", "lib/tilewright/runtimes/web.wasm.gzip"}
	for listing, wanted := range map[string][]string{
		"tar tvf tilewright-1.2.3-linux-amd64.tar.gz":           append([]string{"-rwxr-xr-x 0/0"}, files...),
		"dpkg-deb -c tilewright_1.2.3_amd64.deb":                append([]string{"-rwxr-xr-x root/root", "doc/tilewright/copyright"}, files...),
		"find installed":                                        files,
		"dpkg-deb -f tilewright_1.2.3_amd64.deb":                {"Version: 1.2.3\n", "Depends: libc6 (>= ", "libxcursor1"},
		"cat installed/share/applications/tilewright.desktop":   {`Exec="` + dir + `/my 100%% prefix/bin/tilewright" %f`},
		"tar tf tilewright-1.2.3-darwin-amd64.tar.gz":           {"Tilewright.app/Contents/MacOS/tilewright\n", "Contents/Resources/icon.icns", "Contents/Resources/runtimes/web.wasm.gzip"},
		"cat stage/*darwin*/Tilewright.app/Contents/Info.plist": {"<key>CFBundleExecutable</key><string>tilewright<", "<string>" + version.Number + "<"},
		"cat installed/share/doc/tilewright/NOTICES.txt": {"= Go =", "= Dear ImGui =", "= GLFW =", "= stb_vorbis =", "Sean Barrett", "/oto/v3@", "/beep/v2@", "/go-mp3@",
			"from Heaps =", "= The Go fonts =", "= go.starlark.net@", "Permission is hereby granted"},
	} {
		printed := bash(listing)
		for _, want := range wanted {
			if !strings.Contains(printed, want) {
				t.Errorf("%s does not show %q", listing, want)
			}
		}
	}
	for _, program := range []string{"installed/bin", "stage/tilewright-1.2.3-linux-amd64/bin", "stage/deb/debian/tilewright/usr/bin", "stage/tilewright-1.2.3-darwin-amd64/Tilewright.app/Contents/MacOS"} {
		_, err := manual.FindFor(filepath.Join(dir, program, "tilewright"))
		worldtest.OK(t, err)
	}
	worldtest.Equal(t, bash(`find my* -type f -name '*tilewright*'`), "")
}

func TestTheNoticesNameEveryLibrary(t *testing.T) {
	listed, err := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}{{end}}{{end}}", "../cmd/tilewright", "../cmd/runtime").Output()
	worldtest.OK(t, err)
	worldtest.Equal(t, strings.Contains(string(listed), "starlark"), true)
	for module := range strings.FieldsSeq(string(listed)) {
		if !strings.Contains(string(Notices), "= "+module+" =") {
			t.Fatalf("NOTICES.txt lacks %s; run ./build.sh notices", module)
		}
	}
}
