package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/field"
)

const (
	// maxJSONDepth allows the deepest scene, where each entity takes two levels.
	maxJSONDepth = 256
	// MaxJSONValues allows for a scene with the most entities and thirty values in each. It bounds memory, since a
	// value takes 96 bytes however short its text is.
	MaxJSONValues = 30_000_000
)

// JSON is a parsed file. It keeps the text, so that an error about a value can be given a line and a column.
type JSON struct {
	field.Value
	Path string
	text []byte
	// skipped has the end of each list that was left unparsed, by its start.
	skipped map[int64]int64
	// dropped counts, while parsing, the bytes so far that the decoder was not given.
	dropped int64
	// rawKeys name the members whose lists are held as text.
	rawKeys []string
	// lines, if set, speeds up locating errors. Copies of a JSON share it.
	lines *lineIndex
}

// ParseJSON parses text that came from a file. The values may share its memory, so it must never change.
func ParseJSON(path string, text []byte) (JSON, error) { return ParseJSONSkipping(path, text, "") }

// ParseJSONSkipping is like ParseJSON, but leaves empty each list of numbers that has a given key. Such a list can be
// huge, and the caller reads its text with Raw.
func ParseJSONSkipping(path string, text []byte, key string) (JSON, error) {
	return parseJSON(path, text, key, nil)
}

// ParseJSONWithRaw is like ParseJSON, but leaves unparsed each list that has one of some keys. The list becomes a number
// whose Text is the list's, so that printing it gives the same text.
func ParseJSONWithRaw(path string, text []byte, keys []string) (JSON, error) {
	return parseJSON(path, text, "", keys)
}

func parseJSON(path string, text []byte, key string, rawKeys []string) (JSON, error) {
	file := JSON{Path: path, text: text, rawKeys: rawKeys, lines: new(lineIndex)}
	if at, found := findExcessValue(text, MaxJSONValues, key); found {
		return file, ErrorAt(path, text, at, fmt.Errorf("a file holds at most %d values", MaxJSONValues))
	}
	var rest []byte
	rest, file.skipped = dropNumberLists(text, key)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(rest))
	var err error
	if file.Value, err = file.readValue(decoder); err == nil {
		if _, more := decoder.ReadToken(); more != io.EOF {
			err = &field.Error{At: decoder.InputOffset() + file.dropped, Err: errors.New("more text follows the end of the JSON")}
		}
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		syntax.ByteOffset += file.dropped
	}
	return file, file.Locate(err)
}

// dropNumberLists empties each list of numbers that has a key, since checking their syntax would take longer than reading
// them. It also returns the end in the text of each such list, by its start.
func dropNumberLists(text []byte, key string) (rest []byte, ends map[int64]int64) {
	ends = map[int64]int64{}
	quoted, copied := []byte(`"`+key+`"`), 0
	for at := 0; key != ""; {
		step := bytes.Index(text[at:], quoted)
		if step < 0 {
			break
		}
		escaped := bytes.HasSuffix(text[:at+step], []byte(`\`))
		at += step + len(quoted)
		list := bytes.TrimLeft(text[at:], " \t\r\n:")
		if escaped || !startsNumbers(list) {
			continue
		}
		start, length := len(text)-len(list), bytes.IndexByte(list, ']')
		if length < 0 {
			break
		}
		at = start + length
		if inside := list[1:length]; bytes.IndexByte(inside, '"') < 0 && bytes.IndexByte(inside, '[') < 0 {
			rest, copied, ends[int64(start)] = append(rest, text[copied:start+1]...), at, int64(at+1)
		}
	}
	if len(ends) == 0 {
		return text, ends
	}
	return append(rest, text[copied:]...), ends
}

// findExcessValue returns the offset at which the text exceeds a number of values, not counting the lists that will be
// skipped. It allocates nothing.
func findExcessValue(text []byte, most int, skipKey string) (at int64, found bool) {
	if len(text) <= 2*most {
		return 0, false
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case ',', '[', '{':
			most--
			if most < 0 {
				return int64(i), true
			}
		case '"':
			start := i + 1
			i = closingQuote(text, start)
			if skipKey != "" && string(text[start:i]) == skipKey && startsNumbers(bytes.TrimLeft(text[i:], "\": \t\r\n")) {
				i += max(bytes.IndexByte(text[i:], ']'), 0)
			}
		}
	}
	return 0, false
}

// closingQuote returns the offset of the quote that ends a string, or the length of the text if none does.
func closingQuote(text []byte, from int) int {
	for {
		step := bytes.IndexByte(text[from:], '"')
		if step < 0 {
			return len(text)
		}
		inside := text[from : from+step]
		from += step + 1
		if (len(inside)-len(bytes.TrimRight(inside, `\`)))%2 == 0 {
			return from - 1
		}
	}
}

// Source is the text that was parsed. It must not be changed.
func (j JSON) Source() []byte { return j.text }

// FullyParsed says whether no list was skipped.
func (j JSON) FullyParsed() bool { return len(j.skipped) == 0 }

// Raw is the text of one of the file's values.
func (j JSON) Raw(v field.Value) []byte {
	if end, ok := j.skipped[v.At]; ok {
		return j.text[v.At:end:end]
	}
	raw, _ := jsontext.NewDecoder(bytes.NewBuffer(j.text[v.At:])).ReadValue() // The value has been parsed before, so it is valid.
	return raw
}

var numberList = regexp.MustCompile(`^\[\s*\d`)

func startsNumbers(text []byte) bool { return numberList.Match(text[:min(len(text), 256)]) }

func (j *JSON) readValue(decoder *jsontext.Decoder) (field.Value, error) {
	rest := bytes.TrimLeft(j.text[decoder.InputOffset()+j.dropped:], " \t\r\n,:")
	v := field.Value{At: int64(len(j.text) - len(rest))}
	if end, skipped := j.skipped[v.At]; skipped {
		_, err := decoder.ReadValue()
		v.Shape, j.dropped = field.ListShape, end-decoder.InputOffset()
		return v, err
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return v, err
	}
	// Long rows of cells are most of a large file. They share the text's memory, since copies would double it.
	const long = 1024
	if raw := j.text[v.At : decoder.InputOffset()+j.dropped]; len(raw) > long && token.Kind() == '"' && bytes.IndexByte(raw, '\\') < 0 {
		v.Shape, v.Text = field.TextShape, unsafe.String(&raw[1], len(raw)-2)
		return v, nil
	}
	switch token.Kind() {
	case 't', 'f':
		v.Shape, v.Bool = field.BoolShape, token.Bool()
	case '"':
		v.Shape, v.Text = field.TextShape, token.String()
	case '0':
		v.Shape, v.Text = field.NumberShape, token.String()
		v.Number, _ = strconv.ParseFloat(v.Text, 64) // Too large reads as infinite, which no field takes.
	case '[':
		v.Shape = field.ListShape
		err = j.readItems(decoder, &v, ']')
	case '{':
		v.Shape = field.ObjectShape
		err = j.readItems(decoder, &v, '}')
	}
	return v, err
}

func (j *JSON) readItems(decoder *jsontext.Decoder, into *field.Value, end jsontext.Kind) error {
	if decoder.StackDepth() > maxJSONDepth {
		return into.Errorf("nested more than %d deep", maxJSONDepth)
	}
	for decoder.PeekKind() != end {
		if into.Shape == field.ObjectShape {
			key, err := decoder.ReadToken()
			if err != nil {
				return err
			}
			into.Keys = append(into.Keys, key.String())
			if slices.Contains(j.rawKeys, into.Keys[len(into.Keys)-1]) && decoder.PeekKind() == '[' {
				raw, err := decoder.ReadValue()
				if err != nil {
					return err
				}
				into.Items = append(into.Items, field.Value{Shape: field.NumberShape, Text: string(raw), At: decoder.InputOffset() - int64(len(raw))})
				continue
			}
		}
		item, err := j.readValue(decoder)
		if err != nil {
			return err
		}
		into.Items = append(into.Items, item)
	}
	_, err := decoder.ReadToken()
	return err
}

// CheckFormat refuses a file whose "format" is newer than the newest known. A file may leave it out.
func (j JSON) CheckFormat(newest int) error {
	if j.Shape != field.ObjectShape {
		return j.Locate(j.Wants("an object in { }"))
	}
	at := slices.IndexFunc(j.Keys, func(key string) bool { return strings.EqualFold(key, "format") })
	if at < 0 {
		return nil
	}
	switch format, err := j.Items[at].AsInt(); {
	case err != nil:
		return j.Locate(fmt.Errorf("format: %w", err))
	case format > newest:
		return j.Locate(j.Items[at].Errorf("format %d is newer than this Tilewright, which reads up to format %d; update it", format, newest))
	}
	return nil
}

// wholeNumbers decodes integers as leniently as a scene's fields do, so that 16.0 and "16" both mean 16.
var wholeNumbers = json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, into *int) error {
	if kind := decoder.PeekKind(); kind != '0' && kind != '"' {
		return errors.ErrUnsupported
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if *into, err = strconv.Atoi(token.String()); err != nil {
		*into, err = field.TextOf(token.String()).AsInt()
	}
	if err != nil {
		return errors.New(err.Error()) // The decoder adds the position.
	}
	return nil
}))

// Decode reads a value of the file into a struct, forgiving letter case in its keys.
func Decode[T any](j JSON, v field.Value, into *T) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(j.text[v.At:]))
	err := json.UnmarshalDecode(decoder, into, json.MatchCaseInsensitiveNames(true), wholeNumbers)
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		meaning.ByteOffset += v.At
	}
	return j.Locate(err)
}

// Encode turns a struct into a Value, by its json tags.
func Encode[T any](from T) (field.Value, error) {
	text, err := json.Marshal(from, json.Deterministic(true))
	if err != nil {
		return field.Value{}, err
	}
	parsed, err := ParseJSON("", text)
	return parsed.Value, err
}

func describeKind(kind reflect.Kind) string {
	switch kind {
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object in { }"
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number"
}
