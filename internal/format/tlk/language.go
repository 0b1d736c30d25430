package tlk

import (
	"cmp"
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

var codePages = map[int]encoding.Encoding{
	874: charmap.Windows874, 932: japanese.ShiftJIS, 936: simplifiedchinese.GBK, 949: korean.EUCKR, 950: traditionalchinese.Big5,
	1250: charmap.Windows1250, 1251: charmap.Windows1251, 1252: charmap.Windows1252, 1253: charmap.Windows1253, 1254: charmap.Windows1254,
	1255: charmap.Windows1255, 1256: charmap.Windows1256, 1257: charmap.Windows1257, 1258: charmap.Windows1258,
}

var usualCodePages = map[Language]int{Polish: 1250, Korean: 949, TraditionalChinese: 950, SimplifiedChinese: 936, Japanese: 932}

// A Locale is a language in a code page. Fan translations, such as the Russian
// ones, say that they are English and use another. The zero value is English.
type Locale struct {
	Language Language
	CodePage int // zero for the language's usual one
}

// CheckCodePage returns an error for a number that a [Locale] cannot have.
func CheckCodePage(number int) error {
	if number != 0 && codePages[number] == nil {
		return fmt.Errorf("%d is not a Windows code page", number)
	}
	return nil
}

// For returns the locale of texts in a language, for a game of this one.
func (l Locale) For(language Language) Locale {
	if language == l.Language {
		return l
	}
	return Locale{Language: language}
}

func (l Locale) encoding() encoding.Encoding {
	return cmp.Or(codePages[l.CodePage], codePages[usualCodePages[l.Language]], codePages[1252])
}

// Decode is [Locale.Decode] in the language's usual code page.
func (l Language) Decode(raw []byte) string { return Locale{Language: l}.Decode(raw) }

// Encode is [Locale.Encode] in the language's usual code page.
func (l Language) Encode(text string) ([]byte, error) { return Locale{Language: l}.Encode(text) }

// Decode returns the text that the game's bytes stand for. A byte that the code
// page lacks becomes U+FFFD.
func (l Locale) Decode(raw []byte) string {
	// These decoders replace what they cannot read, so there is no error.
	text, _ := l.encoding().NewDecoder().Bytes(raw)
	return string(text)
}

// Encode returns text as the game stores it. Each character that the code page
// lacks becomes a question mark, and the error, a [*CharacterError], lists them.
func (l Locale) Encode(text string) ([]byte, error) {
	encoder := l.encoding().NewEncoder()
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
		return raw, &CharacterError{l.Language, lacking.String()}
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
