package manual

import (
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"tilewright/world/editor/worldtest"
)

func read(file ...string) string { return string(worldtest.Must(os.ReadFile(filepath.Join(file...)))) }

func TestMarkdownBecomesHTML(t *testing.T) {
	for markdown, want := range map[string]string{
		"[a](rules.md)":                     `<a href="rules.html">`,
		"[a](../README.md#start)":           `<a href="../README.html#start">`,
		"[a](#here)":                        `<a href="#here">`,
		"[a](../LICENSE)":                   `<a href="../LICENSE.txt">`,
		"[a](https://example.invalid/b.md)": `<a href="https://example.invalid/b.md">`,
		"[a][b]\n\n[b]: rules.md":           `<a href="rules.html">`,
		"`[a](rules.md)`":                   `<code>[a](rules.md)</code>`,
		"![A map](map.png)":                 `<img src="map.png" alt="A map">`,
		"| A |\n|---|\n| `b\\|c` |":         `<td><code>b|c</code></td>`,
		"## Cut, copy and `paste_all`":      `<h2 id="cut-copy-and-paste_all">`,
		"## LÖVE and [Godot](engines.md)":   `<h2 id="löve-and-godot">`,
		"## Keys\n## Keys":                  `<h2 id="keys-1">`,
		"# Rock & roll\r\n## Second":        `<title>Rock &amp; roll · `,
		"@TITLE@":                           `<p>@TITLE@</p>`,
		"":                                  `<a href="../README.html">Tilewright manual`,
	} {
		if page := string(worldtest.Must(toHTML("docs/page.md", []byte(markdown)))); !strings.Contains(page, want) {
			t.Errorf("%q lacks %s:\n%s", markdown, want, page)
		}
	}
}

func TestWritingAgainFollowsTheSourceAndRepairsTheCopy(t *testing.T) {
	out := t.TempDir()
	source := fstest.MapFS{Contents: {Data: []byte("old")}, "docs/art/map.png": {Data: []byte("picture")}, "go.mod": {}}
	worldtest.OK(t, Write(source, out))
	source[Contents].Data = []byte("new")
	worldtest.Write(t, out, "docs/art/map.png", "pict")
	worldtest.OK(t, Write(source, out))
	worldtest.Equal(t, strings.Contains(read(out, "README.html"), "<p>new</p>"), true)
	worldtest.Equal(t, read(out, "docs/art/map.png"), "picture")
	worldtest.Equal(t, len(worldtest.Must(os.ReadDir(out))), 2)
}

func TestEveryLinkAnchorAndPictureOfTheRealManualWorks(t *testing.T) {
	out, followed := t.TempDir(), 0
	worldtest.OK(t, Write(os.DirFS("../.."), out))
	links := regexp.MustCompile(`<(?:a href|img src)="([^"]*)"`)
	for _, page := range append(worldtest.Must(filepath.Glob(filepath.Join(out, "docs", "*.html"))), filepath.Join(out, "README.html")) {
		for _, match := range links.FindAllStringSubmatch(read(page), -1) {
			link, target := worldtest.Must(url.Parse(html.UnescapeString(match[1]))), page
			if link.IsAbs() {
				continue
			}
			if link.Path != "" {
				target = filepath.Join(filepath.Dir(page), link.Path)
			}
			followed++
			content, err := os.ReadFile(target)
			if err != nil || link.Fragment != "" && !strings.Contains(string(content), ` id="`+link.Fragment+`"`) {
				t.Errorf("%s links to %s, which is missing", filepath.Base(page), link)
			}
		}
	}
	worldtest.Equal(t, followed > 100, true)
}

func TestTheManualIsFoundWhereverItIsInstalled(t *testing.T) {
	for program, folder := range map[string]string{
		"bin/tilewright":            ".",
		"tilewright.exe":            ".",
		"usr/bin/tilewright":        "usr/share/doc/tilewright",
		"Contents/MacOS/tilewright": "Contents/Resources",
	} {
		dir := t.TempDir()
		worldtest.Write(t, dir, folder+"/README.md", "")
		if found, err := FindFor(filepath.Join(dir, program)); err == nil || !strings.Contains(err.Error(), "the manual was not found") {
			t.Errorf("with only a README, %s finds %q, %v", program, found, err)
		}
		worldtest.Write(t, dir, folder+"/docs/reference.md", "")
		worldtest.Equal(t, worldtest.Must(FindFor(filepath.Join(dir, program))), filepath.Join(dir, folder))
	}
}

func TestAMissingManualOrPageIsExplained(t *testing.T) {
	for folder, want := range map[string]string{t.TempDir(): "TILEWRIGHT_MANUAL is set to", "../..": "has no page docs/nothing.md"} {
		t.Setenv(folderVariable, folder)
		if _, err := Prepare("docs/nothing.md"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileAddressIsEscaped(t *testing.T) {
	worldtest.Equal(t, fileAddress("/home/a b/#1%/x.html"), "file:///home/a%20b/%231%25/x.html")
	worldtest.Equal(t, fileAddress("C:/Users/x.html"), "file:///C:/Users/x.html")
}
