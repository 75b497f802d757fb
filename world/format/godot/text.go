package godot

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/math/f64"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// sceneText is a scene in Godot's text format. A section may refer only to the resources before it.
type sceneText struct {
	external, internal, nodes []*section
}

// section is a heading in square brackets, and the properties under it.
type section struct {
	heading    string
	properties []string
	// cells, if set, is a TileMapLayer's tile_map_data. It is large, so it is turned into text only as it is written.
	cells []byte
	// reference is how a property refers to a resource, and path is a node's path from the root.
	reference, path string
	// childNames and metadataNames are the names that a node has given out.
	childNames, metadataNames disk.UniqueNames
}

func (s *section) set(name, value string) { s.properties = append(s.properties, name+" = "+value) }

// setUnless sets a property that does not have its default value.
func (s *section) setUnless(usual, name, value string) {
	if value != usual {
		s.set(name, value)
	}
}

// addFile adds a resource that is in another file, and returns the reference to it. Godot resolves a relative path from
// the scene's folder.
func (t *sceneText) addFile(class, path string) string {
	id := len(t.external) + 1
	t.external = append(t.external, &section{heading: fmt.Sprintf(`ext_resource type="%s" path=%s id="%d"`, class, quote(path), id)})
	return fmt.Sprintf(`ExtResource("%d")`, id)
}

func (t *sceneText) addResource(class string) *section {
	id := fmt.Sprintf(`"%s_%d"`, class, len(t.internal)+1)
	added := &section{heading: fmt.Sprintf(`sub_resource type="%s" id=%s`, class, id), reference: "SubResource(" + id + ")"}
	t.internal = append(t.internal, added)
	return added
}

// reservedInNames are the characters that String::validate_node_name replaces, and line breaks.
var reservedInNames = regexp.MustCompile(`[.:@/"%[:cntrl:]]`)

// addNode adds a node under a parent, or the root if that is nil. The attributes give its type or its scene.
func (t *sceneText) addNode(parent *section, name, attributes string) *section {
	name = reservedInNames.ReplaceAllString(cmp.Or(strings.TrimSpace(name), "Unnamed"), "_")
	node := &section{path: ".", childNames: disk.UniqueNames{}, metadataNames: disk.UniqueNames{}}
	if parent != nil {
		name = parent.childNames.Take(name)
		node.path = strings.TrimPrefix(parent.path+"/"+name, "./")
		attributes = "parent=" + quote(parent.path) + " " + attributes
	}
	node.heading = "node name=" + quote(name) + " " + attributes
	t.nodes = append(t.nodes, node)
	return node
}

func ofType(class string) string { return `type="` + class + `"` }

var reservedInIdentifiers = regexp.MustCompile(`\W`)

// setMetadata gives a node a value for get_meta, whose names must be ASCII identifiers.
func (s *section) setMetadata(name, value string) {
	name = reservedInIdentifiers.ReplaceAllString(name, "_")
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	s.set("metadata/"+s.metadataNames.Take(name), value)
}

func (t *sceneText) stage(tx *disk.Transaction, path string) error {
	return tx.Write(path, func(to io.Writer) error {
		out := bufio.NewWriterSize(to, 1<<16)
		put := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // Flush reports the error.
		// Format 4, from Godot 4.3 on, allows base64 in a PackedByteArray.
		put("[gd_scene load_steps=%d format=4]\n", len(t.external)+len(t.internal)+1)
		for _, s := range slices.Concat(t.external, t.internal, t.nodes) {
			put("\n[%s]\n", s.heading)
			for _, line := range s.properties {
				put("%s\n", line)
			}
			if s.cells == nil {
				continue
			}
			put(`tile_map_data = PackedByteArray("`)
			var text []byte
			for part := range slices.Chunk(s.cells, 3<<16) { // Parts of three bytes need no padding.
				text = base64.StdEncoding.AppendEncode(text[:0], part)
				_, _ = out.Write(text)
			}
			put("\")\n")
		}
		return out.Flush()
	})
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\x00", "")

func quote(text string) string { return `"` + escapes.Replace(text) + `"` }

// number writes a number with at most six decimals. Adding 0 turns -0 into 0.
func number(n float64) string { return strconv.FormatFloat(math.Round(n*1e6)/1e6+0, 'f', -1, 64) }

// float writes a number that Godot must not take for an integer.
func float(n float64) string {
	text := strconv.FormatFloat(n, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// construct writes a call of a constructor, such as Rect2.
func construct(class string, numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = number(n)
	}
	return class + "(" + strings.Join(texts, ", ") + ")"
}

func vector(p f64.Vec2) string { return construct("Vector2", p[0], p[1]) }

func vectorOfInts(p image.Point) string { return construct("Vector2i", float64(p.X), float64(p.Y)) }

func vectors(points []f64.Vec2) string {
	var numbers []float64
	for _, p := range points {
		numbers = append(numbers, p[0], p[1])
	}
	return construct("PackedVector2Array", numbers...)
}

func rectangle(box image.Rectangle) string {
	return construct("Rect2", float64(box.Min.X), float64(box.Min.Y), float64(box.Dx()), float64(box.Dy()))
}

func color(c field.Color, opacity float64) string {
	return construct("Color", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, float64(c.A)/255*opacity)
}

// These are the default values of common properties.
const (
	zeroInts = "Vector2i(0, 0)"
	zero     = "Vector2(0, 0)"
	one      = "Vector2(1, 1)"
	white    = "Color(1, 1, 1, 1)"
)
