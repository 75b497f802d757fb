package export

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/project"
)

// targetOfSystem gives the target for each GOOS.
var targetOfSystem = map[string]project.Target{"linux": project.Linux, "windows": project.Windows, "darwin": project.MacOS, "js": project.Web}

// ThisSystem is the target of the machine that this program runs on.
var ThisSystem = targetOfSystem[runtime.GOOS]

// TargetNames are the targets as people write them.
var TargetNames = map[project.Target]string{project.Linux: "Linux", project.Windows: "Windows", project.MacOS: "macOS", project.Web: "Web"}

// targetOfExtension gives the target that a name asks for. It gives "" for the kinds of file that no export is.
var targetOfExtension = map[string]project.Target{
	".exe": project.Windows, ".app": project.MacOS, ".html": project.Web, ".htm": project.Web, ".zip": project.Web, ".x86_64": project.Linux,
	".wasm": "", ".js": "", ".apk": "", ".ipa": "", ".dmg": "", ".pkg": "", ".msi": "", ".deb": "", ".rpm": "", ".appimage": "", ".gz": "",
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(filepath.Clean(path))) }

// Extension is the one that a target's games must have, or "".
func Extension(target project.Target) string {
	return map[project.Target]string{project.Windows: ".exe", project.MacOS: ".app"}[target]
}

// WithExtension adds a target's Extension to a path that lacks it.
func WithExtension(out string, target project.Target) string {
	out = filepath.Clean(out)
	if extensionOf(out) == Extension(target) {
		return out
	}
	return out + Extension(target)
}

// chooseTarget returns the target that the options and the runtime, which may be nil, agree on.
func chooseTarget(o Options, given *runtimeProgram) (project.Target, error) {
	extension, asked := extensionOf(o.Out), o.Target
	named, known := targetOfExtension[extension]
	if known && named == "" {
		return "", disk.WithPath(o.Out, fmt.Errorf("a game cannot be exported as a %s file; end the name in .exe, .app, .html or .zip, or give it no extension", extension))
	}
	if given != nil {
		if asked != "" && asked != given.target {
			return "", disk.WithPath(o.Runtime, fmt.Errorf("is a runtime for %s, but the target is %s", given.target, asked))
		}
		asked = given.target
	}
	if named != "" && asked != "" && named != asked {
		return "", disk.WithPath(o.Out, fmt.Errorf("a name that ends in %s is for the target %s, not %s; change one", extension, named, asked))
	}
	return cmp.Or(asked, named, ThisSystem), nil
}
