package export

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// An ini is the instructions for a patcher. Its keys are all fixed words, and
// its values are plain names or have been through [iniText].
type ini struct{ sections []*section }

type section struct {
	name   string
	lines  []string
	counts map[string]int
}

func (i *ini) section(name string) *section {
	s := &section{name: name, counts: map[string]int{}}
	i.sections = append(i.sections, s)
	return s
}

// named returns the section with this name, which it adds if need be.
func (i *ini) named(name string) *section {
	if at := slices.IndexFunc(i.sections, func(s *section) bool { return s.name == name }); at >= 0 {
		return i.sections[at]
	}
	return i.section(name)
}

func (i *ini) has(name string) bool {
	return slices.ContainsFunc(i.sections, func(s *section) bool { return s.name == name })
}

func (s *section) set(key string, value any) { s.lines = append(s.lines, fmt.Sprint(key, "=", value)) }

// list sets the next of the keys key0, key1 and so on, and returns that key.
func (s *section) list(key, value string) string {
	numbered := key + strconv.Itoa(s.counts[key])
	s.counts[key]++
	s.set(numbered, value)
	return numbered
}

func (i *ini) bytes() []byte {
	var out []byte
	for _, s := range i.sections {
		out = fmt.Appendf(out, "[%s]\r\n%s\r\n\r\n", s.name, strings.Join(s.lines, "\r\n"))
	}
	return out
}

// addField makes parent add a field to a GFF, or without a label a struct to a
// list. path is empty for a field of what parent itself adds.
func (i *ini) addField(parent *section, path string, field gff.Field) *section {
	s := i.section("gff_" + strconv.Itoa(len(i.sections)))
	parent.list("AddField", s.name)
	s.set("FieldType", fieldType(field.Value))
	s.set("Path", path)
	s.set("Label", field.Label)
	switch value := field.Value.(type) {
	case *gff.Struct:
		s.set("TypeId", value.ID)
		for _, inner := range value.Fields {
			i.addField(s, "", inner)
		}
	case gff.List:
		for _, entry := range value {
			i.addField(s, "", gff.Field{Value: entry})
		}
	case gff.LocString:
		s.set("StrRef", value.StrRef)
		for _, text := range value.Substrings {
			s.set(fmt.Sprint("lang", text.ID), text.Text)
		}
	case gff.Float:
		s.set("Value", iniFloats(float32(value)))
	case gff.Vector:
		s.set("Value", iniFloats(value[:]...))
	case gff.Orientation:
		s.set("Value", iniFloats(value[:]...))
	default:
		s.set("Value", value)
	}
	return s
}

func iniFloats(values ...float32) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(float64(value), 'f', -1, 32)
	}
	return strings.Join(texts, "|")
}

func (i *ini) addEdits(document *section, edits []fieldEdit) {
	for _, edit := range edits {
		i.addField(document, edit.path, edit.Field)
	}
}

// fieldType returns the patchers' name for the type of a value, or "" if they have none.
func fieldType(value gff.Value) string {
	switch value.(type) {
	case *gff.Struct:
		return "Struct"
	case gff.List:
		return "List"
	case gff.LocString:
		return "ExoLocString"
	case gff.String:
		return "ExoString"
	case gff.ResRef:
		return "ResRef"
	case gff.Float:
		return "Float"
	case gff.Byte:
		return "Byte"
	case gff.Dword:
		return "DWORD"
	case gff.Int:
		return "Int"
	case gff.Char:
		return "Char"
	case gff.Word:
		return "Word"
	case gff.Short:
		return "Short"
	case gff.Vector:
		return "Position"
	case gff.Orientation:
		return "Orientation"
	}
	return ""
}

// token matches a value that the patchers would take for one of their variables.
var token = regexp.MustCompile(`(?i)^(strref|2damemory)\d`)

// isIniName reports whether name can stand in an ini as it is.
func isIniName(name string) bool { return res.IsPlainName(name) && !token.MatchString(name) }

// maxIniText is far more than a window's title or a door's label shows.
const maxIniText = 100

// spelledOut has what the games' languages need besides accents.
var spelledOut = strings.NewReplacer("’", "'", "ß", "ss", "œ", "oe", "Œ", "Oe", "æ", "ae", "Æ", "Ae", "ł", "l", "Ł", "L")

// iniText returns text as one line of plain ASCII that starts no comment, or
// else fallback. The two patchers read other bytes in different code pages, so
// accents are dropped, and another script cannot be written at all.
func iniText(text, fallback string) string {
	var plain strings.Builder
	for _, r := range norm.NFD.String(spelledOut.Replace(text)) {
		switch {
		case unicode.Is(unicode.Mn, r):
		case r > unicode.MaxASCII && unicode.IsLetter(r):
			return fallback
		case r > '~' || r < ' ' || strings.ContainsRune(`;#"`, r):
			plain.WriteByte(' ')
		default:
			plain.WriteRune(r)
		}
	}
	text = strings.Join(strings.Fields(plain.String()), " ")
	if text == "" || token.MatchString(text) {
		return fallback
	}
	return strings.TrimSpace(text[:min(len(text), maxIniText)])
}
