package tlk

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/norm"
)

// A Language is one that the games were published in. It decides the Windows
// code page of all text: the games never use UTF-8.
type Language uint32

// The languages.
const (
	English            Language = 0
	French             Language = 1
	German             Language = 2
	Italian            Language = 3
	Spanish            Language = 4
	Polish             Language = 5
	Korean             Language = 128
	TraditionalChinese Language = 129
	SimplifiedChinese  Language = 130
	Japanese           Language = 131
)

// Languages returns every language, in the order of their numbers.
func Languages() []Language {
	return []Language{English, French, German, Italian, Spanish, Polish, Korean, TraditionalChinese, SimplifiedChinese, Japanese}
}

// String returns the language's English name.
func (l Language) String() string {
	switch {
	case l <= Polish:
		return [...]string{"English", "French", "German", "Italian", "Spanish", "Polish"}[l]
	case Korean <= l && l <= Japanese:
		return [...]string{"Korean", "traditional Chinese", "simplified Chinese", "Japanese"}[l-Korean]
	}
	return fmt.Sprintf("language %d", uint32(l))
}

func (l Language) codePage() encoding.Encoding {
	switch l {
	case Polish:
		return charmap.Windows1250
	case Korean:
		return korean.EUCKR // with the additions of code page 949
	case TraditionalChinese:
		return traditionalchinese.Big5
	case SimplifiedChinese:
		return simplifiedchinese.GBK
	case Japanese:
		return japanese.ShiftJIS
	}
	return charmap.Windows1252
}

// Decode returns the text that the game's bytes stand for. A byte that the code
// page lacks becomes U+FFFD.
func (l Language) Decode(raw []byte) string {
	// These decoders replace what they cannot read, so there is no error.
	text, _ := l.codePage().NewDecoder().Bytes(raw)
	return string(text)
}

// Encode returns text as the game stores it. Each character that the language
// lacks becomes a question mark, and the error, a [*CharacterError], lists them.
func (l Language) Encode(text string) ([]byte, error) {
	encoder := l.codePage().NewEncoder()
	var raw []byte
	var lacking strings.Builder
	seen := map[rune]bool{}
	// macOS keeps an accent apart from its letter, and no code page does.
	for _, r := range norm.NFC.String(text) {
		if r < utf8.RuneSelf { // the same in every code page
			raw = append(raw, byte(r))
			continue
		}
		encoded, err := encoder.String(string(r))
		if err != nil {
			encoded = "?"
			if !seen[r] {
				lacking.WriteRune(r)
			}
			seen[r] = true
		}
		raw = append(raw, encoded...)
	}
	if lacking.Len() > 0 {
		return raw, &CharacterError{l, lacking.String()}
	}
	return raw, nil
}

// A CharacterError says which characters a language cannot show.
type CharacterError struct {
	Language   Language
	Characters string
}

func (e *CharacterError) Error() string {
	return fmt.Sprintf("the game cannot show %q in %s", e.Characters, e.Language)
}
