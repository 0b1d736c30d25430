package gamefile

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
)

// Localize returns text that shows in every language, each in its code page.
// texts are keyed by language * 2, plus 1 for the female form. The engine never
// falls back on another language, so one that has no text gets the first that
// is given, unless strRef names a line of dialog.tlk. locale is that
// of the game at hand, and subject is for findings.
func Localize(locale tlk.Locale, subject string, strRef int, texts map[int]string) (gff.LocString, diag.List) {
	all := maps.Clone(texts)
	maps.DeleteFunc(all, func(_ int, text string) bool { return text == "" })
	if len(all) > 0 && strRef < 0 {
		first := all[slices.Min(slices.Collect(maps.Keys(all)))]
		for _, language := range tlk.Languages() {
			id := 2 * int(language)
			all[id] = cmp.Or(all[id], all[id+1], first)
		}
	}

	value := gff.LocString{StrRef: int32(max(strRef, gff.NoStrRef))}
	var findings diag.List
	var lackingLanguages []string
	for _, id := range slices.Sorted(maps.Keys(all)) {
		raw, err := locale.For(tlk.Language(id / 2)).Encode(all[id])
		value.Substrings = append(value.Substrings, gff.Substring{ID: uint32(id), Text: string(raw)})
		if lacking, ok := errors.AsType[*tlk.CharacterError](err); ok && texts[id] != "" {
			findings.Add(lackingCharacter.New(subject, "the %s game lacks %q, so %q shows with question marks", lacking.Language, lacking.Characters, all[id]))
		} else if ok {
			lackingLanguages = append(lackingLanguages, lacking.Language.String())
		}
	}
	if len(lackingLanguages) > 0 && len(findings) == 0 {
		findings.Add(lackingCharacter.New(subject, "the games in %s lack some of its characters, and show question marks for them", strings.Join(lackingLanguages, ", ")).
			WithSeverity(diag.Note).WithRemedy("If it matters, give those languages a text of their own."))
	}
	return value, findings
}

// LocalizeText is [Localize] for one text, taken to be in the game's language.
func LocalizeText(locale tlk.Locale, subject, text string) (gff.LocString, diag.List) {
	return Localize(locale, subject, gff.NoStrRef, map[int]string{2 * int(locale.Language): text})
}

// Texts returns the texts of value, keyed as [Localize] takes them. It leaves
// out those that Localize would fill in again.
func Texts(locale tlk.Locale, value gff.LocString) map[int]string {
	texts := map[int]string{}
	for _, s := range value.Substrings {
		if s.Text != "" {
			texts[int(s.ID)] = locale.For(tlk.Language(s.ID / 2)).Decode([]byte(s.Text))
		}
	}
	if english, ok := texts[0]; ok && value.StrRef < 0 {
		maps.DeleteFunc(texts, func(id int, text string) bool {
			language := locale.For(tlk.Language(id / 2))
			raw, _ := language.Encode(english)
			return id != 0 && id%2 == 0 && texts[id+1] == "" && text == language.Decode(raw)
		})
	}
	return texts
}
