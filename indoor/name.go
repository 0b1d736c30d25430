package indoor

import (
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Name is an area's name: a line of the game's dialog.tlk, or texts of its own.
type Name struct {
	StrRef int // -1 for none
	// Texts are keyed by language * 2 + gender, so 0 is English.
	Texts map[int]string

	unknown map[string]jsontext.Value
}

// NewName returns a name with one text, which a build shows in every language.
func NewName(text string) Name { return Name{StrRef: -1, Texts: map[int]string{0: text}} }

// String returns the English text, or else the first other.
func (n Name) String() string {
	for _, key := range slices.Sorted(maps.Keys(n.Texts)) {
		if n.Texts[key] != "" {
			return n.Texts[key]
		}
	}
	return ""
}

type nameFile struct {
	StrRef int                       `json:"stringref"`
	Rest   map[string]jsontext.Value `json:",embed"`
}

// MarshalJSONTo writes the name as the Toolset does.
func (n Name) MarshalJSONTo(encoder *jsontext.Encoder) error {
	file := nameFile{n.StrRef, map[string]jsontext.Value{}}
	maps.Copy(file.Rest, n.unknown)
	for key, text := range n.Texts {
		// Bytes that are not UTF-8 are replaced, which is all that the error says.
		file.Rest[strconv.Itoa(key)], _ = jsontext.AppendQuote(nil, text)
	}
	return json.MarshalEncode(encoder, file, json.Deterministic(true))
}

// UnmarshalJSONFrom reads the Toolset's form, or a plain text.
func (n *Name) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '"' {
		token, err := decoder.ReadToken()
		*n = NewName(token.String())
		return err
	}
	file := nameFile{StrRef: -1}
	if err := json.UnmarshalDecode(decoder, &file); err != nil {
		return err
	}
	*n = Name{StrRef: file.StrRef, Texts: map[int]string{}}
	for key, value := range file.Rest {
		var text string
		if id, err := strconv.ParseUint(key, 10, 16); err == nil && json.Unmarshal(value, &text) == nil {
			n.Texts[int(id)] = text
			delete(file.Rest, key)
		}
	}
	if len(file.Rest) > 0 {
		n.unknown = file.Rest
	}
	return nil
}
