// Package res says what a game resource is: an identity (a name and a type),
// bytes that are read on demand, and the sources that hold them.
package res

import (
	"cmp"
	"strings"
)

// MaxNameLength is the longest resource name. The engine cuts longer ones in
// silence.
const MaxNameLength = 16

// An ID identifies a resource. IDs made by [NewID] compare with == as they do
// in the engine.
type ID struct {
	Name string // the ResRef, in lower case
	Type Type
}

// NewID returns the identity of the resource with this name and type.
func NewID(name string, t Type) ID { return ID{Fold(name), t} }

// ParseID reads a file name as the engine does: the name ends at the first
// dot, and the rest gives the type. It fails for a type that the engine lacks.
func ParseID(fileName string) (ID, bool) {
	name, ext, _ := strings.Cut(fileName, ".")
	t, ok := TypeOf(ext)
	return NewID(name, t), ok && name != "" && t != PNG
}

// String returns the resource's file name.
func (id ID) String() string { return id.Name + "." + id.Type.String() }

// Compare orders identities by name, then by type.
func (id ID) Compare(other ID) int {
	return cmp.Or(cmp.Compare(id.Name, other.Name), cmp.Compare(id.Type, other.Type))
}

// Fold returns the form in which two spellings of one name are equal: ASCII
// letters in lower case, and no surrounding blanks. Other bytes are kept.
func Fold(name string) string {
	name = strings.Trim(name, " \t\r\n")
	if !strings.ContainsFunc(name, func(r rune) bool { return 'A' <= r && r <= 'Z' }) {
		return name
	}
	folded := []byte(name)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c + 'a' - 'A'
		}
	}
	return string(folded)
}

// IsPlainName reports whether name is fit for a new resource: 1 to 16
// lower-case letters, digits and underscores.
func IsPlainName(name string) bool {
	return name != "" && len(name) <= MaxNameLength && !strings.ContainsFunc(name, isOdd)
}

// Slug turns any text into lower-case letters and digits, with one underscore
// for each run of anything else. It does not shorten the text.
func Slug(text string) string {
	return strings.Join(strings.FieldsFunc(Fold(text), func(r rune) bool { return r == '_' || isOdd(r) }), "_")
}

func isOdd(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' }
